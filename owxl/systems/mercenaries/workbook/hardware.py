"""What the Log's events do to machines, and to ships as far as they are damaged, mended, stored or sold."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, percent
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules import payment, prices
from owxl.systems.mercenaries.rules.names import NONE
from owxl.systems.mercenaries.workbook.career import Career, States, changed, state_of
from owxl.systems.mercenaries.workbook.inputs import Condition, Machine, Ship, Tenure
from owxl.systems.mercenaries.workbook.log_inputs import Action, LogRow
from owxl.systems.mercenaries.workbook.personnel import move_crew, placed

MachineOrShip = Machine | Ship
_SOUND = (Condition.ACTIVE, Condition.STORED)
_DAMAGED = (Condition.DAMAGED, Condition.LAID_UP)
_WHOLE = (*_SOUND, *_DAMAGED)
_IN_STORE = {Condition.ACTIVE: Condition.STORED, Condition.DAMAGED: Condition.LAID_UP}
_LOST = (Condition.DESTROYED, Condition.ABANDONED)
_FACTS = ("price", "unit_type", "tons", "tech", "omni", "troops", "armor")
# For each kind of harm: what it can befall, and what it leaves.
HARMS: dict[Action | None, tuple[States, Condition]] = {
    Action.DAMAGED: (_WHOLE, Condition.DAMAGED),
    Action.DESTROYED: (_WHOLE, Condition.DESTROYED),
    Action.ABANDONED: ((*_WHOLE, Condition.DESTROYED), Condition.ABANDONED),
}


def billed(row: LogRow, things: Sequence[MachineOrShip], price_of: Callable[[Any], Quote]) -> Quote:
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


def newcomer(row: LogRow, status: Condition | None = None, crew: str = "") -> Machine:
    if not (name := row.what or row.name):
        raise RuleError("Type the unit under What.", "what")
    facts = {"name": name, "pilot": crew, "count": row.count or 1, "status": status}
    return changed(Machine(source=row.source), **facts, **_facts(row), **placed(row))


def buy(career: Career, row: LogRow) -> Quote:
    machine = career.add(newcomer(row, crew=row.name if row.what else ""))
    if machine.pilot:
        move_crew(career, machine)
    return bought(row, machine)


def bought(row: LogRow, thing: MachineOrShip) -> Quote:
    price = billed(row, [thing], lambda each: Quote.of("List price", each.price, ""))
    return -price + Quote.note(f"It joins as {thing.label}")


def _battle_loss_share(career: Career) -> Fraction:
    return career.service.terms.battle_loss if career.service else NONE


def harm(career: Career, row: LogRow) -> Quote:
    states, condition = HARMS[row.action]
    parts = _named(career, row)

    def harmed(each: MachineOrShip) -> MachineOrShip:
        stays_stored = state_of(each) in _IN_STORE.values()
        status = _IN_STORE.get(condition, condition) if stays_stored else condition
        return changed(each, status=status, cover=_battle_loss_share(career))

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
    cover = Fraction(sum(each.count * each.cover for each in mended), sum(each.count for each in mended))
    note = Quote()
    if states[0] is Condition.ACTIVE:
        cover, note = _battle_loss_share(career), Quote.note(f"{parts[0].label} had no damage in the Log")
    paid = payment.battle_loss(career.tables, bill.amount, cover).amount
    return -bill.plus(f"{percent(cover)} battle loss", -paid, "") + note


def compensated(career: Career, row: LogRow) -> Quote:
    """A claim that names a wreck uses up its cover, so that replacing it is not compensated again."""
    named = fold(row.name or row.what)
    parts: list[Any] = list(career.machines.get(named) or career.ships.get(named) or ())
    if not (wrecks := [each for each in parts if state_of(each) in _LOST and each.cover]):
        return Quote()
    parts.sort(key=lambda each: not each.cover)
    count = row.count or int(sum(each.count for each in wrecks) == 1)
    career.change(parts, count, _LOST, lambda each: changed(each, cover=NONE))
    return Quote.note(f"Replacing {parts[0].label} is now at your own cost")


def refit(career: Career, row: LogRow) -> Quote:
    parts = _owned(career, row)
    if not row.what or isinstance(parts[0], Ship):
        raise RuleError("Name a machine, and its new variant under What. For a ship, log an Expense.", "what")
    before = parts[0]
    changes = _facts(row) | {"name": row.what, "price": row.price}
    changes["first_label"] = before.first_label or before.label
    made = career.remake(parts, row.count, _SOUND, lambda each: changed(each, **changes))
    if fold(before.label) not in career.machines:
        career.nickname(before.label, made[0].label)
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


def mending_price(career: Career, thing: MachineOrShip) -> Exact | None:
    """What it would cost to put a damaged or wrecked thing right."""
    if not thing.price or state_of(thing) in _SOUND:
        return None
    rule = prices.replacement if thing.status in _LOST else prices.repair
    return rule(career.tables, thing.price).amount * thing.count
