"""The steps by which units join or leave a force, and money changes hands."""

from owxl.core.errors import RuleError
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.core.units import UnitType
from owxl.systems.outworlds.rules import bays, crews, market, pay, quirks
from owxl.systems.outworlds.rules.pricing import terms
from owxl.systems.outworlds.workbook import bills, events, slim_resources
from owxl.systems.outworlds.workbook.force import MOST_UNITS, Force
from owxl.systems.outworlds.workbook.names import TRAITS, Option
from owxl.systems.outworlds.workbook.report import Wreck
from owxl.systems.outworlds.workbook.required import needed
from owxl.systems.outworlds.workbook.unit import Crew, Unit


def _require_one(event: events.NewUnit | events.SellSalvage | events.Sell) -> None:
    if event.quantity not in (0, 1):
        cure = "Clear Count, and give each unit a row of its own. A squad's troops go under Of."
        raise RuleError(f"{event.action} is for one unit. {cure}", "count")


def _described(force: Force, event: events.NewUnit | events.SellSalvage, troops: int = 0) -> Unit:
    """The unit that an event describes, with no more than its price depends on."""
    name = needed(event, fold(event.designation) and event.designation, "the unit's name under What", "what")
    _require_one(event)
    traits = frozenset(trait for trait in TRAITS if trait in event.trait)
    unit = Unit(name, event.unit_type, Crew(0, 0), traits=traits)
    unit = unit._replace(troops=troops if unit.is_infantry else 0)
    if Option.CUSTOM in event.trait:  # Its price is no other unit's.
        return unit._replace(cost=max(event.cost, 0))
    return force.priced(unit, event.cost)


def _newcomer(force: Force, event: events.NewUnit) -> Unit:
    """The unit that would join, if it may."""
    unit = _described(force, event, event.troops)
    unit = unit._replace(
        crew=force.new_crew(unit, force.tables.new_skills),
        bv=event.bv,
        pv=event.pv,
        tons=event.tons,
        quirks=event.quirks,
        omni=event.omni or Option.OMNI in event.trait,
        joined_in=force.played,
    )
    needed(event, unit.unit_type, "the unit's Type", "unit_type")
    needed(event, unit.bv, "the unit's BV", "bv")
    if unit.is_infantry:
        needed(event, unit.tons, "the whole unit's weight under Tons, for its bay", "tons")
    if len(force.units) >= MOST_UNITS:
        raise RuleError(f"A force holds at most {MOST_UNITS} units. Sell one first.")
    crew = unit.crew
    skills = event.gunnery or crew.gunnery, event.piloting or crew.piloting
    if isinstance(event, events.GainUnit):
        crews.require_fit(force.tables, *skills, unit.fixed_piloting)
        unit = unit._replace(crew=crew._replace(gunnery=skills[0], piloting=skills[1]))
    elif skills != (crew.gunnery, crew.piloting):
        raise RuleError(
            f"A new unit comes with a {crew.gunnery}/{crew.piloting} crew. "
            "Clear the skills, and add a Train row.",
            "gunnery",
        )
    bays.require_allowed(force.tables, unit.unit_type, unit.tons)
    quirks.recognized(force.tables, force.quirks(unit))
    for trait in event.trait:
        require_trait(force, unit, trait)
    force.require_room(unit)
    return unit


def require_trait(force: Force, unit: Unit, trait: Option) -> None:
    if trait is Option.UNIQUE:
        force.require_unique_place(unit)
    if trait is Option.CONSCRIPTS:
        force.require("conscripts", "option")
        best, crew = force.tables.best_conscript_skills, unit.crew
        if (
            unit.unit_type is not UnitType.INFANTRY
            or crew.spas
            or crews.past(best, crew.gunnery, crew.piloting)
        ):
            raise RuleError(
                f"Conscripts are foot infantry no better than {best.gunnery}/{best.piloting}, with no SPA. "
                "Use the standard rules for this unit.",
                "option",
            )


def _joins(force: Force, unit: Unit, change: Quote) -> Quote:
    unit = force.add(unit)
    return change if unit.name == unit.designation else change + Quote.note(f"Joins as {unit.name}")


def purchase(force: Force, event: events.Purchase) -> Quote:
    unit = _newcomer(force, event)
    slim_resources.purchase(force, force.price(unit))
    return _joins(
        force, unit, force.afford(market.purchase(force.tables, force.price(unit), force.quirks(unit)))
    )


def gain_unit(force: Force, event: events.GainUnit) -> Quote:
    if Option.CUSTOM in event.trait:
        raise RuleError("A custom unit never passes to another force. Remove this row.", "option")
    reason = needed(event, event.reason, "its reason under Note", "note")
    return _joins(force, _newcomer(force, event), Quote.note(reason, "Reward or transfer"))


def _require_wreck(force: Force, keeping: bool) -> None:
    current, wrecks = force.current, force.current.scenario.wrecks
    if 0 < wrecks <= len(current.wrecks):
        raise RuleError(f"All {wrecks} wrecks of this scenario are taken. Check Wrecks in the game's row.")
    contract, rights = current.contract, current.salvage_rights
    if keeping and (terms(force.tables, contract).salvage if rights is None else rights) < 1:
        if not wrecks:
            raise RuleError("Your contract limits the wrecks that you keep. Type Wrecks in the game's row.")
        most = market.wrecks_kept(force.tables, wrecks, contract, salvage_rights=rights).amount
        if sum(wreck.kept for wreck in current.wrecks) >= most:
            raise RuleError(f"Your contract lets you keep {most} of {wrecks} wrecks. Sell this one instead.")


def keep_salvage(force: Force, event: events.KeepSalvage) -> Quote:
    unit, shop = _newcomer(force, event), force.level(Option.MACHINE_SHOP)
    _require_wreck(force, keeping=True)
    bill = market.salvage(
        force.tables,
        force.price(unit),
        force.quirks(unit),
        shop,
        extinct=Option.EXTINCT in event.trait,
        custom=Option.CUSTOM in event.trait,
        conscripts=force.conscripted(unit),
    )
    change = _joins(force, unit, force.afford(bill))
    force.current.wrecks.append(Wreck(unit.designation, event.row, kept=True))
    return change


def sell_salvage(force: Force, event: events.SellSalvage) -> Quote:
    unit, shop = _described(force, event), force.level(Option.MACHINE_SHOP)
    _require_wreck(force, keeping=False)
    sale = market.salvage_sale(
        force.tables,
        force.price(unit),
        shop,
        contract=force.current.contract,
        salvage_rights=force.current.salvage_rights,
        conscripts=force.conscripted(unit),
    )
    force.current.wrecks.append(Wreck(unit.designation, event.row, kept=False))
    return sale


def sell(force: Force, event: events.Sell) -> Quote:
    unit = force.unit(event.unit)
    _require_one(event)
    sale = bills.if_sold(force, force.priced(unit, event.cost))
    force.remove(unit)
    force.current.sold[fold(unit.name)] = unit
    return sale


def lose_unit(force: Force, event: events.LoseUnit) -> Quote:
    force.remove(force.unit(event.unit))
    return Quote.note("Leaves the force")


def agreed(event: events.Payment) -> int:
    """An amount that people settled on, as against a price that a unit's name under What filled in."""
    if event.what and (event.unit_type or event.bv):
        raise RuleError(
            "A unit under What fills in its price. Clear What, and type the amount under C-bills.", "what"
        )
    amount = needed(event, event.amount, "its amount under C-bills", "cost")
    if amount.denominator != 1:
        raise RuleError("Type a whole number of C-bills.", "cost")
    return amount.numerator


def _reasoned(event: events.ExplainedPayment, rule: str) -> Quote:
    amount = agreed(event)
    return Quote.of(needed(event, event.reason or event.what, "its reason under Note", "note"), amount, rule)


def ruling(force: Force, event: events.Ruling) -> Quote:
    return _reasoned(event, "Organizer's ruling")


def transfer(force: Force, event: events.Transfer) -> Quote:
    change = _reasoned(event, "5.10.3, agreed transfer")
    return force.afford(-change) if change.amount < 0 else change


def game_master(force: Force, event: events.GameMasterPay) -> Quote:
    paid = abs(agreed(event))
    if event.players:
        return pay.game_master_pay(force.tables, paid, event.players)
    return Quote.of("As agreed", paid, "5.7 Game Master")
