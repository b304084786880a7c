"""What the Force and DropShip sheets show of a force: its units, bays, levels and rules."""

from collections.abc import Callable

from owxl.core.errors import Problem, RuleError
from owxl.core.exact import Exact, counted, figure, percent
from owxl.core.quirks import COMPACT, listed
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.systems.outworlds.rules import dropship, formats
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.rules.pricing import HIGHEST_LEVEL
from owxl.systems.outworlds.workbook import bills
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.inputs import LOG
from owxl.systems.outworlds.workbook.names import CATEGORIES, FACILITIES, MAINTENANCE, Option
from owxl.systems.outworlds.workbook.report import BayLine, Cargo, CategoryLine, RulesInForce, UnitLine
from owxl.systems.outworlds.workbook.unit import Fate, Unit

UNIT_BAYS = "Unit bays"
_SPELLED = {
    "spas": "SPAs",
    "dropship": "DropShip",
    "full_dropship": "Full DropShip",
    "anti_mech_costs": "Anti-'Mech Costs",
}


def rules_in_force(force: Force) -> RulesInForce:
    tables = force.tables
    on = [
        _SPELLED.get(name, name.replace("_", " ").title()) + ("" if value is True else f" {value}")
        for name, value in tables.optional
        if value
    ]
    return RulesInForce(str(tables.edition), ", ".join(on) or ("Event play" if force.at_event else "None"))


def _amount(bill: Callable[[Force, Unit], Quote], force: Force, unit: Unit) -> Exact | None:
    """None where the Log would refuse, as for an unknown price."""
    try:
        return bill(force, unit).amount
    except RuleError:
        return None


def _to_mend(force: Force, unit: Unit) -> Quote:
    if not unit.troops_lost:
        return bills.to_repair(force, unit)
    recruits = bills.to_recruit(force, unit, unit.troops_lost)
    return recruits + bills.to_repair(force, unit) if unit.needs_repair else recruits


def open_damage(inputs: Inputs, force: Force) -> Exact:
    total: Exact = 0
    for unit in (unit for unit in force.units.values() if not unit.is_whole):
        try:
            total += (bills.to_replace if unit.destroyed else _to_mend)(force, unit).amount
        except RuleError as error:
            if unit.cost and not unit.destroyed:  # An unknown price has its own remark.
                inputs.remarks.append(Problem(f"Open damage leaves out {unit.name}. {error}", LOG.name))
    return total


def _status(force: Force, unit: Unit) -> str:
    states = {
        "destroyed": unit.destroyed,
        "damaged": unit.damage and not unit.destroyed,
        f"crew {unit.crew.fate}": unit.crew.fate is not Fate.ABOARD and not unit.is_infantry,
        f"{unit.troops - unit.troops_lost} of {unit.troops} troops": unit.troops_lost and not unit.destroyed,
        f"in the shop for {unit.in_shop_until - force.played}": unit.in_shop_until > force.played,
    }
    status = ", ".join(state for state, holds in states.items() if holds).capitalize() or "Ready"
    hits = force.hits(unit.crew, force.played + 1)
    return f"{status}, pilot has {counted(hits, 'hit')}" if hits else status


def _notes(force: Force, unit: Unit) -> str:
    costly = (name for name in listed(force.quirks(unit)) if name in force.tables.quirks or name == COMPACT)
    notes = [
        *unit.crew.spas,
        *sorted(unit.traits),
        f"Custom level {unit.custom_level}" if unit.custom_level else "",
        f"Gives {unit.supports}" if unit.supports else "",
        f"C3 {unit.network}" if unit.network else "",
        *costly,
        *unit.bought_quirks,
    ]
    return ", ".join(dict.fromkeys(filter(None, notes)))


def unit_lines(force: Force, adjusted: dict[str, int]) -> list[UnitLine]:
    space, order = force.bay_space(()), [*BayType, None]
    return [
        UnitLine(
            name=unit.name,
            unit_type=unit.unit_type,
            pilot=unit.crew.name if unit.crew.fate is Fate.ABOARD else "",
            gunnery=unit.crew.gunnery,
            piloting=unit.crew.piloting,
            skill=formats.alpha_strike_skill(force.tables, unit.crew.gunnery, unit.crew.piloting).amount,
            status=_status(force, unit),
            adjusted_bv=adjusted.get(unit.name),
            pv=unit.pv or None,
            bay=unit.bay,
            space=space.taken_by(unit) or None,
            cost=force.price(unit) if unit.cost else None,
            repair=None if unit.destroyed else _amount(_to_mend, force, unit),
            replace=_amount(bills.to_replace, force, unit),
            sell=_amount(bills.if_sold, force, unit),
            notes=_notes(force, unit),
            designation=unit.designation,
            bv=unit.bv or None,
            megamek_id=unit.megamek_id,
            joined_as=unit.joined_as,
            ready=force.is_ready(unit),
            abilities=", ".join(unit.crew.spas),
            damaged=bool(unit.damage) and not unit.destroyed,
            destroyed=unit.destroyed,
            troops=unit.troops,
            troops_lost=unit.troops_lost,
            wounds=force.hits(unit.crew, force.played + 1),
            last_wounds=force.hits(unit.crew, force.played),
        )
        for unit in sorted(force.units.values(), key=lambda unit: order.index(unit.bay))
    ]


def bay_lines(force: Force, units: list[UnitLine]) -> list[BayLine]:
    space = force.bay_space()
    aboard = {bay: [unit for unit in units if unit.bay is bay] for bay in BayType}
    return [
        BayLine(
            name=bay,
            units=len(lines),
            used=space.used(bay),
            limit=None if force.at_event else space.limit(bay),
            tons=space.tons(bay) if space.hull else None,
            shifted=force.shifts.get(bay, 0),
            adjusted_bv=sum(line.adjusted_bv or 0 for line in lines),
            cost=sum(line.cost or 0 for line in lines),
        )
        for bay, lines in aboard.items()
    ]


def cargo(force: Force) -> Cargo | None:
    if not (hull := force.hull):
        return None
    free = force.bay_space().tons_free
    return Cargo(hull.cargo, hull.cargo - hull.in_levels - free, hull.cargo - free, free)


def _hull_lines(force: Force, tons: Cargo) -> list[CategoryLine]:
    space = force.bay_space()
    built = ", ".join(f"{space.limit(bay)} {bay}" for bay in BayType if space.limit(bay))
    words = f"{built}; {figure(tons.free)} of {figure(tons.tons)} tons free"
    return [
        *(
            CategoryLine(each, force.level(each), None, None, force.tons_in(each), _effect(force, each))
            for each in FACILITIES
        ),
        CategoryLine(UNIT_BAYS, None, None, None, tons.in_bays, words),
    ]


def category_lines(force: Force) -> list[CategoryLine]:
    if tons := cargo(force):
        return _hull_lines(force, tons)

    def line(category: Option) -> CategoryLine:
        tables, bought = force.tables, force.levels[category]
        return CategoryLine(
            name=category,
            level=force.level(category),
            points=dropship.points(tables, 0, bought).amount,
            next_level=dropship.points(tables, bought, bought + 1).amount if bought < HIGHEST_LEVEL else None,
            tons=None,
            benefit=_effect(force, category),
        )

    return [line(category) for category in CATEGORIES]


def _effect(force: Force, category: Option) -> str:
    tables, level = force.tables, force.level(category)
    if not level:
        return ""
    edition = tables.in_edition

    def change(step: Exact) -> str:
        return percent(-level * step, signed=True)

    if category in MAINTENANCE:
        free = dropship.free_repairs(tables, level).amount
        return f"Repair, replace and refit {change(edition.maintenance_step)}; free repairs: {free}"
    if category is Option.MACHINE_SHOP:
        step = edition.machine_shop_step
        return f"Keeping salvage {change(step)}; selling it {change(-step)}"
    if category is Option.MEDICAL_BAY:
        target = tables.dropship.survival.get(level)
        survival = f"; vehicle and ProtoMech crews survive on {target}+" if target else ""
        return f"Ejection PSRs {dropship.ejection(tables, level).amount:+}{survival}"
    if category is Option.QUARTERS:
        return f"Recruiting {change(edition.quarters_step)}"
    if category is Option.SIMULATORS:
        bonus = tables.dropship.spa_bonus.at(level)
        return f"Training {change(edition.simulators_step)}" + (f"; SPA rolls +{bonus}" if bonus else "")
    return (
        ", ".join(f"{bay} bays {shift:+}" for bay, shift in force.shifts.items() if shift)
        or "None shifted yet"
    )
