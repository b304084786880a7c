"""The Line-up sheet: the units that are ticked, and those with which owxl fills the rest."""

from collections.abc import Iterator, Mapping

from owxl.core.exact import counted
from owxl.records.boards import CHOSEN
from owxl.records.layout import Inputs
from owxl.records.rows import Typed
from owxl.systems.outworlds.night.desk import Desk
from owxl.systems.outworlds.night.inputs import LIMITS, LINE_UP, TICKS, Limits, Tick
from owxl.systems.outworlds.night.report import Candidate, FieldedUnit, LineUpReport
from owxl.systems.outworlds.workbook import lineups
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Format
from owxl.systems.outworlds.workbook.report import UnitLine


def line_up(inputs: Inputs, force: Force, units: list[UnitLine]) -> LineUpReport:
    desk, lines = Desk(inputs, LINE_UP), {line.name: line for line in units}
    if not desk.sections:
        return LineUpReport(line=desk.line(()))
    limits = desk.record(LIMITS, Limits)
    in_pv, slots = limits.format is Format.PV, desk.slots(TICKS)
    listed = _listed(force, slots)
    in_use = {source.row for source, _ in listed.values()}
    for source, cells in slots:
        if cells and source.row not in in_use:
            desk.problems.append(source.problem("There is no unit in this row. Clear it.", "fielded"))
    ticks = {name: desk.part_of(typed, Tick) for name, typed in listed.items() if typed[1]}
    chosen = _chosen(desk, force, limits, ticks)
    points = {name: each or None for name, each in chosen.points.items()}
    for name in lines.keys() - points.keys():
        points[name] = lines[name].pv if in_pv else force.adjusted_bv([force.unit(name)]).get(name)

    def candidate(name: str, row: int) -> Candidate:
        line, is_ticked = lines[name], name in ticks and ticks[name].fielded
        how = f"{CHOSEN}{'Ticked' if is_ticked else 'Added by owxl'}. " if name in chosen.points else ""
        skills = f"{line.gunnery}/{line.piloting}"
        return Candidate(row, name, line.pilot, skills, points[name], desk.fault_in(row) or how + line.status)

    rows = {source.row: candidate(name, source.row) for name, (source, _) in listed.items()}
    faulty = {each.row for each in desk.problems} - rows.keys()
    measure = lineups.measure_of(in_pv)
    summary = list(_summary(chosen, limits, measure))
    if more := len(force.units) - len(listed):
        summary.append(f"No row to tick for {counted(more, 'unit')}: insert rows among the others.")
    return LineUpReport(
        line=desk.line(summary),
        rows=[*rows.values(), *(Candidate(row, working=desk.fault_in(row)) for row in faulty)],
        units=[_fielded(force, lines[name], points[name]) for name in chosen.points],
        limit=limits.limit or None,
        format=limits.format or measure,
        total=chosen.total,
        notes=" ".join([*(each.message for each in desk.problems), *chosen.notes]),
        _faults=desk.faults,
        _typed=desk.sections,
    )


def _listed(force: Force, slots: list[Typed]) -> dict[str, Typed]:
    """Each unit's row, by its name. Ready or not, a unit keeps its row, so that a tick stays with it."""
    units = sorted(force.units.values(), key=lambda unit: unit.place)
    if units and units[-1].place > len(slots):  # There is no room for gaps.
        return {unit.name: slot for unit, slot in zip(units, slots, strict=False)}
    return {unit.name: slots[unit.place - 1] for unit in units}


def _chosen(desk: Desk, force: Force, limits: Limits, ticks: Mapping[str, Tick]) -> lineups.LineUp:
    in_pv, pinned = limits.format is Format.PV, []
    for name, tick in ticks.items():
        if tick.fielded and force.is_ready(force.unit(name)):
            pinned.append(name)
        elif tick.fielded:
            desk.refuse(tick, f"{name} cannot take the field. Mend it, or clear this tick.", "fielded")
    chosen = lineups.of(force, pinned, in_pv=in_pv)
    barred = [name for name, tick in ticks.items() if not tick.fielded]
    with desk.checking(limits):
        lineups.require_within(chosen, limits.limit or None, limits.units, in_pv)
        if limits.fill and not limits.limit:
            desk.refuse(limits, "owxl fills up to a limit. Type the game's.", "limit")
        elif limits.fill:
            chosen = lineups.best(
                force, limits.limit, in_pv=in_pv, most_units=limits.units, pinned=pinned, barred=barred
            )
    return chosen


def _summary(chosen: lineups.LineUp, limits: Limits, measure: str) -> Iterator[str]:
    if not chosen.points:
        yield "No line-up yet. Put an x beside each unit, or type the Limit and yes under Fill the rest."
        return
    yield counted(len(chosen.points), "unit")
    yield f"{chosen.total:,} {measure}"
    if limits.limit:
        spare = limits.limit - chosen.total
        yield f"{spare:,} under the limit of {limits.limit:,}" if spare else "Right on the limit"
    yield from chosen.notes


def _fielded(force: Force, line: UnitLine, points: int | None) -> FieldedUnit:
    unit = force.unit(line.name)
    status = line.status if line.wounds or not unit.is_whole else ""
    notes = status, line.abilities, unit.network and f"C3 {unit.network}"
    return FieldedUnit(
        line.name, line.pilot, line.gunnery, line.piloting, ", ".join(filter(None, notes)), points
    )
