"""Damage and wrecks as rows of a force's Log."""

from collections.abc import Iterator, Mapping
from typing import Any

from owxl.core.designs import TROOPS, Unit, family
from owxl.core.errors import RuleError
from owxl.core.exact import counted, number
from owxl.records.events import Event
from owxl.records.imported import Entry, ImportedBattle, ImportedDamage, Rows, Summary, known_quirks, listing
from owxl.records.rows import Grid, read_rows
from owxl.systems.outworlds.rules.bays import BayType
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.battle import WITHOUT_PILOT
from owxl.systems.outworlds.workbook.inputs import LOG, SCENARIOS
from owxl.systems.outworlds.workbook.names import Action
from owxl.systems.outworlds.workbook.report import ForceReport, UnitLine

Happening = tuple[Event, str]  # With what the file shows of it.
_CAPTURED = "Its crew was picked up, it seems by an enemy. Delete this row unless they were captured."


def battle_rows(
    battle: ImportedBattle, report: ForceReport, grids: Mapping[str, Grid], scenario: int | None
) -> tuple[dict[str, Rows], Summary]:
    """The rows that a battle proposes for the ends of Scenarios and the Log."""
    games = [game.number for game in report.games]
    log = read_rows(grids[LOG.name], LOG.model, []) if LOG.name in grids else []
    logged = max((row.scenario for row in log), default=0)
    number = scenario or max([*games, logged + 1])
    rows = [
        *(row for entry in battle.losses for row in loss_rows(entry)),
        *_wound_rows(battle, report, is_new=number not in games),
        *(events.Fielded(name).cells() for name in battle.fielded),
        *map(salvage_row, battle.wrecks),
    ]
    remarks = [
        *listing("Already destroyed, and left so", battle.already_destroyed),
        *listing("Neither yours nor salvage", battle.passed_over),
    ]
    if not rows:
        return {}, Summary("Nothing to add to the Log.", [], remarks)
    if number < logged:
        raise RuleError(f"The Log has gone on to scenario {logged}. Import into a copy from before it.")
    added = {LOG.name: [{"scenario": number, **row} for row in rows]}
    if number not in games:
        added[SCENARIOS.name] = [{"number": number}]
        remarks.append(f"Scenario {number} is new: fill it in on Scenarios.")
    if LOG.name in grids and grids[LOG.name].format == 1:  # Its Setup has no cell for the file's code.
        added[LOG.name].append({"note": f"Imported {battle.file_code}"})
        remarks.append("Keep the Log's last note: by it, this older workbook knows the file again.")
    undecided = [row for row in rows if row.get("undecided")]
    questions = (
        f"{row.get('unit') or row.get('what') or 'Unknown unit'}: {row['undecided']}" for row in undecided
    )
    summary = f"Added {counted(len(rows), 'Log row')} for scenario {number}, {len(undecided):,} to decide."
    return added, Summary(summary, list(dict.fromkeys(questions)), remarks)


def units_today(report: ForceReport) -> list[Entry]:
    return list(map(_entry, report.units))


def _wound_rows(battle: ImportedBattle, report: ForceReport, is_new: bool) -> Iterator[dict[str, Any]]:
    """The file shows all of a pilot's hits, with those brought to the game, which may be new to Scenarios."""
    lost = {entry.label for entry in battle.losses if entry.damage.destroyed and not entry.damage.abandoned}
    for line in report.units if report.keeps_wounds else ():
        hits, earlier = battle.wounds.get(line.name, 0), line.wounds if is_new else line.last_wounds
        died_with_it = line.bay is BayType.PROTOMECH and line.name in lost
        if hits > earlier and line.bay not in WITHOUT_PILOT and not died_with_it:
            note = f"{counted(hits, 'hit')} in all, less the {earlier} in the Log" if earlier else ""
            yield events.Wounded(line.name, hits - earlier).cells() | {"note": note}


def _entry(line: UnitLine) -> Entry:
    return Entry(
        Unit(line.designation, line.unit_type, troops=line.troops or None),
        family(line.unit_type),
        line.name,
        line.pilot,
        line.gunnery,
        line.piloting,
        wounds=line.wounds,
        megamek_id=line.megamek_id,
        damage=ImportedDamage(
            destroyed="earlier" if line.destroyed else "",
            structure=line.damaged,
            troops_lost=line.troops_lost,
        ),
        first_label=line.joined_as,
        absence="" if line.ready else line.status.lower(),
    )


def loss_rows(entry: Entry) -> Rows:
    """The first row asks what became of the unit, and every row whose unit it is."""
    rows: Rows = []
    for event, shown in _happenings(entry):
        doubts = [_CAPTURED] if isinstance(event, events.CrewCaptured) else []
        doubts += [] if rows else entry.damage.doubts
        note = f"{entry.described} {shown}".strip() if entry.whose else shown.capitalize()
        rows.append(event.cells() | {"note": note, "undecided": " ".join([entry.whose, *doubts]).strip()})
    return rows


def _happenings(entry: Entry) -> Iterator[Happening]:
    unit, damage = entry.label, entry.damage
    if damage.destroyed:
        yield events.Abandoned(unit) if damage.abandoned else events.Destroyed(unit), damage.destroyed
    elif damage.abandoned:
        yield events.Abandoned(unit), "its crew left it"
        yield from _harm(unit, damage)
    elif harm := list(_harm(unit, damage)):
        yield from harm
    elif damage.doubts and entry.unit.type in TROOPS:
        yield events.TroopsLost(unit), "perhaps some were lost"
    elif damage.doubts:
        yield events.Damaged(unit), "perhaps damaged"
    if damage.crew_dead and entry.unit.type not in TROOPS:
        yield events.CrewKilled(unit), ""
    if damage.crew_captured:
        yield events.CrewCaptured(unit), ""


def _harm(unit: str, damage: ImportedDamage) -> Iterator[Happening]:
    """Under Granular Repair a Damaged row counts its sections, and a Critical hits row is one section."""
    if damage.structure:
        yield events.Damaged(unit, sections=len(damage.sections)), ", ".join(damage.sections)
    for place, hits in damage.hits.items():
        if not (damage.structure and place in damage.sections):
            yield events.CriticalHits(unit, hits), place
    if damage.motive:
        yield events.MotiveHits(unit, hits=1), "at least one hit"
    if damage.troops_lost or damage.troops_left:
        yield events.TroopsLost(unit, lost=damage.troops_lost), ""


def salvage_row(entry: Entry) -> dict[str, Any]:
    """A sale, with the figures that keeping the wreck would need too."""
    unit = entry.unit
    kept = events.KeepSalvage(
        unit.name,
        cost=unit.cost or 0,
        unit_type=unit.type,
        bv=unit.bv or 0,
        pv=unit.pv or 0,
        tons=number(unit.tons or 0),
        troops=unit.troops or 0,
        omni=bool(unit.omni),
        quirks=known_quirks(unit.quirks),
    )
    choice = f"May you take it? Choose {Action.SELL_SALVAGE} or {Action.SALVAGE}, or delete the row."
    return {
        **kept.cells(),
        **events.SellSalvage(unit.name).cells(),
        "note": " ".join([f"{(entry.damage.destroyed or 'a wreck').capitalize()}.", *entry.notes]),
        "undecided": " ".join([*entry.damage.doubts, choice]),
    }
