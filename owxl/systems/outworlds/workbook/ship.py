"""The steps that customize the DropShip."""

import re

from owxl.core.errors import RuleError
from owxl.core.quote import Quote
from owxl.systems.outworlds.rules import dropship
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.rules.pricing import HIGHEST_LEVEL, LOWEST_LEVEL
from owxl.systems.outworlds.workbook import events, hull
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import CATEGORIES, MAINTENANCE, SUPPORT_BAYS, Option


def unserved(force: Force) -> list[Option]:
    """The Maintenance categories for which the force has no unit."""
    served = {unit.maintained_by for unit in force.units.values() if not unit.destroyed}
    return [category for category in MAINTENANCE if category not in served]


def _new_level(force: Force, event: events.LevelChange, direction: int) -> tuple[Option, int, int]:
    """The category, its new level and the points that this costs."""
    if event.category is None or event.category not in CATEGORIES:
        raise RuleError("Choose the DropShip category under Option.", "option")
    category, level = event.category, force.levels[event.category]
    new_level = level + direction * event.levels
    lowest = min(level, 0) if force.hull or category is Option.BAY_LIMITS else LOWEST_LEVEL
    if not lowest <= new_level <= HIGHEST_LEVEL:
        raise RuleError(
            f"{category} is at {level} and runs from {lowest} to {HIGHEST_LEVEL}. "
            "Count is how many levels to move.",
            "count",
        )
    if force.has_points and new_level and category in unserved(force):
        raise RuleError(
            f"The force has no unit for {category}, so it can only return to 0. Get one first.", "option"
        )
    return category, new_level, int(dropship.points(force.tables, level, new_level).amount)


def raise_level(force: Force, event: events.RaiseLevel) -> Quote:
    category, new_level, points = _new_level(force, event, +1)
    if force.hull:
        return hull.set_level(force, category, new_level)
    current = force.current
    freed = current.freed_points if current.raised in (None, category) else 0
    if points > (spendable := force.points - current.freed_points + freed):
        cure = "A reallocation raises one category only" if current.raised else "Lower another level first"
        raise RuleError(f"Points needed: {points}; free to spend: {spendable}. {cure}.", "option")
    if current.reallocation_row is not None and not current.raised:
        current.raised = category
    current.freed_points -= min(freed, points)
    force.points -= points
    force.levels[category] = new_level
    return Quote.note(f"Now level {new_level}. Points spent: {points}, left: {force.points}", "4.3 DropShip")


def lower_level(force: Force, event: events.LowerLevel) -> Quote:
    category, new_level, points = _new_level(force, event, -1)
    if force.hull:
        return hull.set_level(force, category, new_level)
    current = force.current
    if current.raised:
        raise RuleError(
            f"Row {current.reallocation_row} was this scenario's one reallocation. "
            "Move this row beside it, or wait for the next scenario.",
            "action",
        )
    if category is Option.BAY_LIMITS:
        _require_shifts(force, force.shifts, new_level, "Shift a limit back first")
    fee = dropship.reallocation(force.tables, force.levels[category], new_level)
    bill = Quote()
    if current.reallocation_row is None:
        bill, current.reallocation_row = force.afford(fee), event.row
    current.freed_points -= points
    force.points -= points
    force.levels[category] = new_level
    return bill + Quote.note(f"Now level {new_level}. Points earned: {-points}, in all: {force.points}")


def _require_shifts(force: Force, shifts: dict[BayType, int], level: int, cure: str) -> None:
    shifted, allowed = (
        sum(max(shift, 0) for shift in shifts.values()),
        level * force.tables.dropship.shifts_per_level,
    )
    if shifted > allowed:
        raise RuleError(
            f"Bay Limits at level {level} shifts {allowed} of the limits, not {shifted}. {cure}.", "action"
        )


def shift_bay(force: Force, event: events.ShiftBayLimit) -> Quote:
    if force.hull:
        raise RuleError(hull.NO_LIMITS, "action")
    names = re.split(r"\s+to\s+", " ".join(event.shift.split()), flags=re.IGNORECASE)
    source, target = map(BayType.match, names) if len(names) == 2 else (None, None)
    if not source or not target or source is target:
        raise RuleError(f'Under What, type such as "Mech to Aerospace", using: {", ".join(BayType)}.', "what")
    count, space = event.bays, force.bay_space()
    shifts = force.shifts | {
        source: force.shifts.get(source, 0) - count,
        target: force.shifts.get(target, 0) + count,
    }
    _require_shifts(force, shifts, force.levels[Option.BAY_LIMITS], "Raise it first")
    if space.used(source) > (left := space.limit(source) - count):
        raise RuleError(
            f"You fill {space.used(source)} {source} bays and this leaves {left}. Shift another type.", "what"
        )
    force.shifts = shifts
    return Quote.note(
        f"{source} limit {left}, {target} limit {force.bay_space().limit(target)}", "4.3 DropShip"
    )


def support_bay(force: Force, event: events.SupportBay) -> Quote:
    unit = force.surviving(event)
    if unit.bay is not BayType.VEHICLE or event.category not in SUPPORT_BAYS:
        raise RuleError(
            "Name a recovery vehicle with the Option Machine Shop, or a MASH vehicle with Medical Bay.",
            "option",
        )
    if rival := next((other for other in force.units.values() if other.supports is event.category), None):
        raise RuleError(
            f"{rival.name} already gives the one extra level of {event.category}. Remove this row.", "unit"
        )
    unit = unit._replace(supports=event.category)
    force.require_room(unit)
    force.put(unit)
    return force.afford(dropship.support_bay(force.tables, force.price(unit)))


def end_support_bay(force: Force, event: events.EndSupportBay) -> Quote:
    unit = force.unit(event.unit)
    if not unit.supports:
        raise RuleError(f"{unit.name} is not a support bay. Check the name.", "unit")
    force.put(unit._replace(supports=None))
    return Quote.note("Shares a bay again")
