"""Builds the starting force from the Roster, and checks it against the rules of Force Construction."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from owxl.core.errors import Problem, RuleError
from owxl.core.exact import Exact
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.records.layout import Inputs
from owxl.records.rows import MOST_ROWS, ROW_ORDER
from owxl.systems.outworlds.rules import bays, crews, quirks
from owxl.systems.outworlds.workbook import event_force
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.inputs import ROSTER, ListedUnit, LogRow, StartingUnit
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.report import RosterLine
from owxl.systems.outworlds.workbook.trade import require_trait
from owxl.systems.outworlds.workbook.unit import Crew, Unit

StartingUnits = list[tuple[StartingUnit, Unit]]

_CHECKS = {
    "unit_type": "bays and 'Mech BV (Type)",
    "bv": "the BV limits (BV)",
    "gunnery": "Gunnery, taken as 4",
    "piloting": "Piloting, taken as 5",
    "tons": "weight limits and infantry bays (Tons)",
    "unique": "the limit on unique units (Unique)",
    "cost": "prices (Cost)",
}


def add_units(inputs: Inputs, force: Force) -> tuple[StartingUnits, list[StartingUnit]]:
    """Every row becomes a unit, whatever is wrong with it. Row order tells twins apart.

    Also gives the rows that wait until the force has joined the league, in the order in which they then come.
    """
    rows = list(enumerate(_rows(inputs)))
    by_row_order = sorted(rows, key=lambda pair: pair[1].row_order or inf)
    waiting = {index: row for index, row in by_row_order if row.after_event and force.at_event}
    force.waiting = tuple(map(_unit, waiting.values()))
    units, place = {}, 0
    for index, row in by_row_order:
        if index not in waiting:
            place = max(place + 1, int(row.row_order))
            units[index] = force.add(_unit(row)._replace(place=place))
    starting = [(row, units[index]) for index, row in rows if index in units]
    force.units = {fold(unit.name): unit for _, unit in starting}
    force.share_prices(units.values())
    return starting, list(waiting.values())


def joined(force: Force, waiting: Sequence[StartingUnit]) -> StartingUnits:
    """The waiting rows with their units, which are the last of a force that has just joined the league."""
    return list(zip(reversed(waiting), reversed(force.units.values()), strict=False))[::-1]


def _rows(inputs: Inputs) -> Sequence[StartingUnit]:
    grid = inputs.grids.get(ROSTER.name)
    if not grid or grid.format:
        return inputs.rows(ROSTER)
    rows: list[StartingUnit] = []
    for row in inputs.rows(replace(ROSTER, model=ListedUnit)):
        assert isinstance(row, ListedUnit)
        if len(rows) + row.count > MOST_ROWS:
            inputs.refuse(row, f"A roster lists at most {MOST_ROWS:,} units. Check this number.", "count")
            break
        rows += [row.with_skills_apart()] * row.count
    return _without_totals(inputs, rows)


def _without_totals(inputs: Inputs, rows: Sequence[StartingUnit]) -> list[StartingUnit]:
    """Asks about each row that looks like a lance's or the force's total, under a label of the user's own."""
    units: list[StartingUnit] = []
    lance: Counter[str] = Counter()  # Since the last gap, which a total or an empty row leaves.
    whole: Counter[str] = Counter()
    for row in rows:
        figures = {name: figure for name in ("bv", "cost") if (figure := getattr(row, name))}
        adds_up = (sums["units"] > 1 and figures.items() <= sums.items() for sums in (lance, whole))
        if figures and not row.unit_type and any(adds_up):
            cure = "If it is a total, call it Total. If not, move it up."
            inputs.refuse(row, f"This row is the sum of those above. {cure}", "unit")
            continue
        if units and row.source.row > units[-1].source.row + 1:
            lance.clear()
        units.append(row)
        lance.update(figures, units=1)
        whole.update(figures, units=1)
    return units


def require_twins_told_apart(inputs: Inputs, starting: StartingUnits, log: Iterable[LogRow]) -> None:
    """Of two unlike twins with one Row order, a sort would change which one the Log means."""
    named = {fold(name) for row in log for name in (row.unit, row.what)}
    firsts: dict[tuple[str, Exact], tuple[StartingUnit, Unit]] = {}
    for row, unit in starting:
        first, twin = firsts.setdefault((fold(row.unit), row.row_order), (row, unit))
        if (
            twin is unit
            or ROW_ORDER not in row.source.cells
            or not named & (unit.former_names | twin.former_names | unit.short_names | twin.short_names)
        ):
            continue
        if row.model_copy(update={"source": first.source}) != first:
            message = f"This and row {first.source.row} are twins. Give each a number of its own here"
            inputs.refuse(row, f"{message}: the lower one is {twin.name}.", ROW_ORDER)


def _unit(row: StartingUnit) -> Unit:
    traits = {Option.UNIQUE: row.unique, Option.ANTI_MECH: row.anti_mech, Option.CONSCRIPTS: row.conscripts}
    return Unit(
        row.unit if fold(row.unit) else "Unnamed unit",
        row.unit_type,
        Crew(row.gunnery, row.piloting, row.pilot),
        bv=row.bv,
        pv=row.pv,
        cost=row.cost,
        tons=row.tons,
        quirks=row.quirks,
        omni=row.omni,
        troops=row.troops,
        traits=frozenset(trait for trait, held in traits.items() if held),
        tag=row.tag,
        network=row.network,
        megamek_id=row.megamek_id,
    )


def inspect(inputs: Inputs, force: Force, starting: StartingUnits) -> list[RosterLine]:
    """Check the force as it sets out, when the Log may have shifted its bay limits."""
    starting = [(row, force.unit(unit.name)) for row, unit in starting]
    columns = set(starting[0][0].source.cells) if starting else set()
    if columns & {"skills", "reversed_skills"}:
        columns |= {"gunnery", "piloting"}
    if starting and (skipped := [check for name, check in _CHECKS.items() if name not in columns]):
        message = f"Not checked, for lack of columns: {'; '.join(skipped)}."
        inputs.remarks.append(Problem(message, starting[0][0].source.sheet))
    for row, unit in starting:
        if not row.faulty:
            _inspect_unit(inputs, force, row, unit, columns)
    adjusted = force.adjusted_bv()
    _inspect_limits(inputs, force, starting, adjusted)
    if force.at_event and starting:
        _inspect_for_event(inputs, force, starting)
    return [RosterLine(row.source.row, adjusted.get(unit.name), unit.name) for row, unit in starting]


def _inspect_unit(inputs: Inputs, force: Force, row: StartingUnit, unit: Unit, columns: set[str]) -> None:
    tables, best = force.tables, force.tables.construction.skills
    for name, title in ("unit_type", "Type"), ("bv", "BV"):
        if name in columns and not getattr(row, name):
            inputs.refuse(row, f"The {title} of {unit.name} is unknown. Fill it in.", name)
    if "cost" in columns and not unit.cost:
        inputs.remark(
            row, f"The price of {unit.name} is unknown. Type it before you repair or sell it.", "cost"
        )
    if "tons" in columns and unit.is_infantry and not unit.tons:
        inputs.remark(row, "Type the whole unit's weight under Tons, to check the infantry bays.", "tons")
    with inputs.checking(row):
        bays.require_allowed(tables, unit.unit_type, unit.tons)
    with inputs.checking(row):
        quirks.recognized(tables, force.quirks(unit))
    with inputs.checking(row):
        if skill := crews.past(best, row.gunnery, row.piloting):
            raise RuleError(
                f"Starting skills are no better than {best.gunnery}/{best.piloting}. Raise the number.", skill
            )
        fixed = unit.fixed_piloting and ("anti_mech" in columns or unit.unit_type is UnitType.PROTOMECH)
        crews.require_fit(tables, row.gunnery, row.piloting, fixed)
    if row.conscripts:
        try:
            require_trait(force, unit, Option.CONSCRIPTS)
        except RuleError as error:
            inputs.refuse(row, str(error), "conscripts")


def _inspect_for_event(inputs: Inputs, force: Force, starting: StartingUnits) -> None:
    limits, (first, _) = force.tables.event, starting[0]
    worst = limits.worst_skills
    for row, unit in starting:
        with inputs.checking(row):
            event_force.require_allowed(unit)
            if row.gunnery > worst.gunnery or row.piloting > worst.piloting:
                raise RuleError(
                    f"Starting skills are no worse than {worst.gunnery}/{worst.piloting}. Lower the number.",
                    "gunnery" if row.gunnery > worst.gunnery else "piloting",
                )
    for row, _ in starting[limits.units : limits.units + 1]:
        cure = "Drop the rest, or mark them under After event."
        inputs.refuse(row, f"A force at an event has at most {limits.units} units. {cure}", "unit")
    with inputs.checking(first):
        event_force.require_combined_arms(force)
        if not event_force.has_plain_carrier(force):
            message = "With no Omni 'Mech or vehicle to carry it, the battle armor needs magnetic clamps."
            inputs.remark(first, message)


def _inspect_limits(inputs: Inputs, force: Force, starting: StartingUnits, adjusted: dict[str, int]) -> None:
    """Each limit is reported once, at the row that passes it."""
    rules = force.tables.construction
    units, listed = force.units.values(), {unit.name for _, unit in starting}
    from_event = [unit for unit in units if unit.name not in listed]
    mechs = {unit.name: adjusted.get(unit.name, 0) for unit in units if unit.unit_type is UnitType.MECH}
    unique = {unit.name: 1 for unit in units if force.is_unique(unit)}
    for amounts, most, what, column in (
        (adjusted, rules.bv, "adjusted BV", "bv"),
        (mechs, rules.mech_bv, "adjusted BV in 'Mechs", "bv"),
        (unique, rules.unique_units, "unique or experimental units", "unique"),
    ):
        total, running = sum(amounts.values()), sum(amounts.get(unit.name, 0) for unit in from_event)
        for row, unit in starting:
            if (running := running + amounts.get(unit.name, 0)) > most:
                message = (
                    f"The force has {total:,} {what} and may start with {most:,}: {total - most:,} over."
                )
                inputs.refuse(row, f"{message} Drop or change a unit.", column)
                break
    space, whole, reported = force.bay_space(from_event), force.bay_space(), set()
    for row, unit in starting:
        space.load(unit)
        if unit.bay and (excess := space.excess(unit.bay)) and excess.bay not in reported:
            reported.add(excess.bay)
            final = whole.excess(unit.bay) or excess
            inputs.refuse(
                row,
                f"The force fills {(final if final.bay == excess.bay else excess).words}. Drop a unit.",
                "unit_type",
            )
