"""Holds a force to the limits of Event play, and turns it into a league force."""

from collections.abc import Callable

from owxl.core.errors import RuleError
from owxl.core.exact import figure
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.records.events import Event
from owxl.systems.outworlds.rules import event_play
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.workbook import events, mending
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.unit import Unit


def enter(force: Force) -> None:
    force.league_tables, force.tables = force.tables, event_play.at_event(force.tables)
    force.balance = force.tables.construction.balance


def require_allowed(unit: Unit) -> None:
    if unit.unit_type is UnitType.AEROSPACE:
        raise RuleError("An event allows no aerospace unit. Choose another.", "unit_type")
    if Option.UNIQUE in unit.traits:
        raise RuleError("An event allows no unique or experimental unit. Choose another.", "unique")


def require_combined_arms(force: Force) -> None:
    units = force.units.values()
    needs = {
        "a 'Mech": any(unit.unit_type is UnitType.MECH for unit in units),
        "battle armor, or else infantry": any(unit.is_infantry for unit in units),
    }
    if all(unit.unit_type for unit in units) and (lacks := [need for need, met in needs.items() if not met]):
        raise RuleError(f"A force at an event needs {' and '.join(lacks)}. Add such a unit.")


def has_plain_carrier(force: Force) -> bool:
    """Any 'Mech carries battle armor that has magnetic clamps, but the Roster does not show those."""
    return any(
        unit.bay is BayType.VEHICLE or (unit.omni and unit.bay is BayType.MECH)
        for unit in force.units.values()
    )


def play(force: Force, event: Event, step: Callable[[Force, Event], Quote]) -> Quote:
    """Play a step at an event. One that leaves the force past a limit is refused if it made matters worse."""
    if isinstance(event, events.Refit):
        raise RuleError("An event has no refits. An Omni may use Omni refit for a cheaper variant.")
    if isinstance(event, events.Transfer):
        raise RuleError("Only C-bills earned at the event are spent there. Remove this row.")
    units_before, bv_before, limits = len(force.units), sum(force.adjusted_bv().values()), force.tables.event
    change = step(force, event)
    if not force.at_event:
        return change
    if isinstance(event, events.NewUnit):
        require_allowed(next(reversed(force.units.values())))
    if isinstance(event, events.Mark):
        require_allowed(force.unit(event.unit))
    if len(force.units) > max(units_before, limits.units):
        raise RuleError(
            f"A force at an event has at most {limits.units} units. Sell a unit or a wreck first."
        )
    if (bv := sum(force.adjusted_bv().values())) > max(bv_before, limits.most_bv):
        raise RuleError(
            f"That is {bv:,} BV, and an event allows {limits.most_bv:,}. Lower a skill, or sell a unit."
        )
    return change


def join_league(force: Force, event: events.JoinLeague) -> Quote:
    if force.league_tables is None:
        raise RuleError("The force is not at an event. Remove this row, or set Starts at an event on Setup.")
    force.tables, force.league_tables, force.played_at_event = force.league_tables, None, force.played
    wrecks = [unit for unit in force.units.values() if unit.destroyed]
    damaged = [unit for unit in force.units.values() if not (unit.destroyed or unit.is_whole)]
    for unit in wrecks:
        force.remove(unit)
    for unit in damaged:
        mending.restore(force, unit._replace(troops_lost=0))
    gained = [force.add(unit) for unit in force.waiting]
    force.share_prices(gained)
    force.waiting = ()
    balance = event_play.league_balance(force.tables, force.balance).amount
    change = Quote().plus(
        f"{figure(balance)} less the {figure(force.balance)} in hand",
        balance - force.balance,
        event_play.RULE,
    )
    for words, units in ("Mended free", damaged), ("Wrecks left behind", wrecks), ("Joined by", gained):
        change += Quote.note(f"{words}: {', '.join(unit.name for unit in units)}") if units else Quote()
    return change if change.lines else Quote.note("Now a league force")
