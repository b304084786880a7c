"""What the Log's events do to machines and ships."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, percent
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules import payment, prices
from owxl.systems.mercenaries.rules.names import NONE
from owxl.systems.mercenaries.workbook import transport_costs
from owxl.systems.mercenaries.workbook.career import Career, States, changed, state_of
from owxl.systems.mercenaries.workbook.inputs import Condition, Machine, Ship, Tenure, Vessel
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow
from owxl.systems.mercenaries.workbook.personnel import placed

Hardware = Machine | Ship
_SOUND = (Condition.ACTIVE, Condition.STORED)
_DAMAGED = (Condition.DAMAGED, Condition.LAID_UP)
_WHOLE = (*_SOUND, *_DAMAGED)
_IN_STORE = {Condition.ACTIVE: Condition.STORED, Condition.DAMAGED: Condition.LAID_UP}
_LOST = (Condition.DESTROYED, Condition.ABANDONED)
_FACTS = ("price", "unit_type", "tons", "tech", "omni", "troops", "armor")
_VARIANT = re.compile(r" (Drop|Jump|War)Ship\b| *\(.*\)$")  # As in Invader JumpShip (2631).
VESSELS: dict[Action | None, Vessel] = {
    Action.BUY_DROPSHIP: Vessel.DROPSHIP,
    Action.BUY_JUMPSHIP: Vessel.JUMPSHIP,
    Action.BUY_WARSHIP: Vessel.WARSHIP,
}
# For each kind of harm: what it can befall, and what it leaves.
HARMS: dict[Action | None, tuple[States, Condition]] = {
    Action.DAMAGED: (_WHOLE, Condition.DAMAGED),
    Action.DESTROYED: (_WHOLE, Condition.DESTROYED),
    Action.ABANDONED: ((*_WHOLE, Condition.DESTROYED), Condition.ABANDONED),
}


def billed(row: LogRow, things: Sequence[Hardware], price_of: Callable[[Any], Quote]) -> Quote:
    """The row's C-bills if it has any, or else the rule's price for each thing."""
    if row.amount is not None:
        return Quote.of(str(row.action), row.amount, "as typed")
    if unpriced := next((each for each in things if not each.price), None):
        name = unpriced.label or unpriced.name
        raise RuleError(f"{name} has no list price. Type it under Price, or the sum under C-bills.", "price")
    return Quote.total(price_of(each).times(f"x{each.count}", each.count, "") for each in things)


def _facts(row: LogRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _FACTS if getattr(row, name)}


def _named(career: Career, row: LogRow) -> list[Any]:
    """The group that a row names. It keeps any figure that it lacked and the row gives."""
    parts = career.hardware(row.name)
    if row.action is Action.REFIT:
        return list(parts)  # The row's figures are the new variant's.
    if row.price and (known := parts[0].price) not in (0, row.price):
        cure = "Clear the Price. A bill of another amount goes under C-bills."
        raise RuleError(f"{parts[0].label} has a list price of {figure(known)}. {cure}", "price")
    if lacking := {name: fact for name, fact in _facts(row).items() if not getattr(parts[0], name, True)}:
        whole = sum(each.count for each in parts)
        career.change(list[Any](parts), whole, list(Condition), lambda each: changed(each, **lacking))
    return list(career.hardware(row.name))


def _owned(career: Career, row: LogRow) -> list[Any]:
    parts = _named(career, row)
    if isinstance(ship := parts[0], Ship) and ship.tenure not in (None, Tenure.OWNED):
        raise RuleError(f"{ship.label} is not yours. Release it, or log an Expense.", "name")
    return parts


def newcomer(row: LogRow, status: Condition | None = None) -> Machine:
    if not (name := row.what or row.name):
        raise RuleError("Type the unit under What.", "what")
    crew = row.name if row.what else ""
    facts = {"name": name, "pilot": crew, "count": row.count or 1, "status": status}
    return changed(Machine(source=row.source), **facts, **_facts(row), **placed(row))


def buy(career: Career, row: LogRow) -> Quote:
    return _bought(row, career.add(newcomer(row)))


def _bought(row: LogRow, thing: Hardware) -> Quote:
    price = billed(row, [thing], lambda each: Quote.of("List price", each.price, ""))
    return -price + Quote.note(f"It joins as {thing.label}")


def class_of(design: str) -> str:
    return _VARIANT.sub("", design)


def _new_ship(row: LogRow, **facts: Any) -> Ship:
    if not (row.name or row.what):
        raise RuleError("Type the ship's class under What.", "what")
    if not row.count and facts["vessel"] is not Vessel.WARSHIP:
        load = "lances and platoons" if facts["vessel"] is Vessel.DROPSHIP else "DropShips"
        raise RuleError(f"Type under Count how many {load} it carries.", "count")
    source = row.source._replace(cells={"dropship": row.source.cells.get("what", (0, 0))})
    facts |= {"name": row.name, "dropship": class_of(row.what), "capacity": row.count}
    return changed(Ship(source=source), price=row.price, **facts)


def buy_ship(career: Career, row: LogRow) -> Quote:
    return _bought(row, career.add(_new_ship(row, vessel=VESSELS[row.action])))


def charter(career: Career, row: LogRow) -> Quote:
    """C-bills are its rate for one jump."""
    ship = career.add(_new_ship(row, vessel=Vessel.DROPSHIP, tenure=Tenure.CHARTERED, rate=row.amount or 0))
    rate = transport_costs.charter(career.tables, ship, 1)
    return Quote.note(f"{ship.label} is paid for at the next Sign or Travel. One jump: {rate.working}")


def _ship(career: Career, row: LogRow) -> Ship:
    if not isinstance(ship := career.hardware(row.name)[0], Ship):
        raise RuleError(f"{row.action} is for a ship. Name one.", "name")
    return ship


def release(career: Career, row: LogRow) -> Quote:
    if (ship := _ship(career, row)).tenure in (None, Tenure.OWNED):
        raise RuleError(f"{ship.label} is your own. Sell it or Store it.", "name")
    _part_with(career, ship)
    return Quote.note(
        f"{ship.label} leaves" + ". Its charter is not refunded" * (ship.paid and ship.chartered)
    )


def _part_with(career: Career, ship: Ship) -> None:
    career.change([ship], 1, list(Condition), lambda each: changed(each, status=Condition.SOLD))


def stay_behind(career: Career, row: LogRow) -> Quote:
    ship = _ship(career, row)
    career.ships[fold(ship.label)] = (changed(ship, stays=True),)
    return Quote.note(f"{ship.label} sits out {'this' if career.service else 'the next'} journey")


def ships_of(career: Career) -> list[Ship]:
    return [ship for (ship,) in career.ships.values()]


def set_out(career: Career) -> None:
    """Mark the ships whose journey has been paid for."""
    career.ships = {key: (changed(ship, paid=True),) for key, (ship,) in career.ships.items()}


def arrive(career: Career) -> None:
    """The journey is over, and so are its charters."""
    for ship in ships_of(career):
        if ship.paid and ship.chartered:
            _part_with(career, ship)
        elif ship.paid:
            career.ships[fold(ship.label)] = (changed(ship, paid=False, stays=False),)


def travel(career: Career, row: LogRow) -> Quote:
    """Jumps that no employer pays for. Under contract, it bills only the ships that joined after signing."""
    if row.amount is not None:
        bill = Quote.of("Travel", row.amount, "as typed")
    elif row.count:
        bill = transport_costs.passage(career.tables, ships_of(career), row.count)
    else:
        raise RuleError("Type the jumps under Count, or the fare under C-bills.", "count")
    set_out(career)
    if not career.service:
        arrive(career)
    return -bill


def _cover(career: Career) -> Fraction:
    return career.service.terms.battle_loss if career.service else NONE


def harm(career: Career, row: LogRow) -> Quote:
    states, condition = HARMS[row.action]
    parts = _named(career, row)

    def harmed(each: Hardware) -> Hardware:
        stays_stored = state_of(each) in _IN_STORE.values()
        status = _IN_STORE.get(condition, condition) if stays_stored else condition
        return changed(each, status=status, cover=_cover(career))

    career.change(parts, row.count, states, harmed)
    return Quote.note(f"{parts[0].label}: {condition.lower()}")


def mend(career: Career, row: LogRow) -> Quote:
    """Repair or Replace. Either is enough alone: the harm is then taken to be today's."""
    parts, repairing = _owned(career, row), row.action is Action.REPAIR
    present = {state_of(each) for each in parts}
    wanted = (*_DAMAGED, Condition.DESTROYED) if repairing else (*_LOST, *_DAMAGED)
    states = [state for state in wanted if state in present][:1] or [Condition.ACTIVE]
    after = Condition.STORED if states[0] is Condition.LAID_UP else None
    mended = career.change(parts, row.count, states, lambda each: changed(each, status=after, cover=NONE))
    rule = prices.repair if repairing and states[0] not in _LOST else prices.replacement
    bill = billed(row, mended, lambda each: rule(career.tables, each.price))
    covers = (
        each.count * (_cover(career) if states[0] is Condition.ACTIVE else each.cover) for each in mended
    )
    if cover := Fraction(sum(covers), sum(each.count for each in mended)):
        paid = payment.battle_loss(career.tables, bill.amount, cover).amount
        return -bill.plus(f"{percent(cover)} battle loss", -paid, "")
    return -bill


def refit(career: Career, row: LogRow) -> Quote:
    parts = _owned(career, row)
    if not row.what or isinstance(parts[0], Ship):
        raise RuleError("Name a machine, and its new variant under What. For a ship, log an Expense.", "what")
    before = parts[0]
    changes = _facts(row) | {"name": row.what, "price": row.price}
    changes["first_label"] = before.first_label or before.label
    made = career.remake(parts, row.count, _SOUND, lambda each: changed(each, **changes))
    if fold(before.label) not in career.machines:
        career.nicknames[fold(before.label)] = fold(made[0].label)
    if row.amount is None and not before.price:
        raise RuleError(f"{before.label} has no list price. Type the bill under C-bills.", "amount")
    bill = billed(row, made, lambda each: prices.refit(career.tables, before.price, each.price))
    return -bill + Quote.note(f"It is now {made[0].label}")


def sell(career: Career, row: LogRow) -> Quote:
    """Of a group, the worst go first."""
    states = (Condition.DESTROYED, *reversed(_WHOLE))
    sold = career.change(
        _owned(career, row), row.count, states, lambda each: changed(each, status=Condition.SOLD)
    )
    return billed(
        row, sold, lambda each: prices.sale(career.tables, each.price, state_of(each) not in _SOUND)
    )


def store(career: Career, row: LogRow) -> Quote:
    """Of a group, the damaged go first."""
    label = _move(career, row, dict(reversed(_IN_STORE.items())))
    return Quote.note(f"{label} is stored: it needs no upkeep, and counts in no rating")


def reactivate(career: Career, row: LogRow) -> Quote:
    label = _move(career, row, {stored: state for state, stored in _IN_STORE.items()})
    return Quote.note(f"{label} is back in service")


def _move(career: Career, row: LogRow, moves: dict[Any, Condition]) -> str:
    parts = _owned(career, row)
    career.change(parts, row.count, list(moves), lambda each: changed(each, status=moves[state_of(each)]))
    return str(parts[0].label)


def mending_price(career: Career, thing: Hardware) -> Exact | None:
    """What it would cost to put a damaged or wrecked thing right."""
    if not thing.price or state_of(thing) in _SOUND:
        return None
    rule = prices.replacement if thing.status in _LOST else prices.repair
    return rule(career.tables, thing.price).amount * thing.count
