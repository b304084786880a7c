"""An imported force as an Outworlds Wastes workbook."""

from typing import Any

from owxl.core.names import fold
from owxl.houserules.league import PRINTED
from owxl.records.imported import BattleLog, Entry, ImportedForce, Importer, Rows, sheet_row
from owxl.records.layout import Inputs
from owxl.records.rows import Grid
from owxl.systems.outworlds.battle_rows import battle_rows, loss_rows, units_today
from owxl.systems.outworlds.workbook.inputs import LOG, ROSTER, SCENARIOS, SETUP
from owxl.systems.outworlds.workbook.replay import play


def force_contents(force: ImportedForce) -> dict[str, Rows]:
    setup = {"name": force.name, "imported_files": force.file_code}
    contents: dict[str, Rows] = {SETUP.name: [setup], ROSTER.name: list(map(_starting_unit, force.entries))}
    if force.funds is not None:
        force.remarks.append("A force has no staff and no funds of its own. For those, import a command.")
    if not any(entry.damage for entry in force.entries):
        return contents
    names = [["Unit"], *([entry.unit.name] for entry in force.entries)]
    season = play(Inputs({ROSTER.name: Grid(ROSTER.name, names)}, PRINTED))
    log: Rows = []
    for entry, line in zip(force.entries, season.roster, strict=True):
        entry.label = line.name  # The Log tells twins apart by a number.
        log += [{"scenario": 1, **row} for row in loss_rows(entry)]
    force.remarks.append("Its damage is in the Log, under scenario 1. Fill that game in on Scenarios.")
    return contents | {SCENARIOS.name: [{"number": 1}], LOG.name: log}


def _starting_unit(entry: Entry) -> dict[str, Any]:
    unit, facts = entry.unit, sheet_row(entry.unit)
    entry.mark_missing(type=unit.type, BV=unit.bv, cost=unit.cost, tons=unit.tons)
    return {name: facts[name] for name in ("bv", "pv", "cost", "tons", "quirks", "omni", "troops")} | {
        "unit": unit.name,
        "unit_type": facts["type"] or unit.kind,
        "pilot": entry.pilot,
        "gunnery": entry.gunnery,
        "piloting": entry.piloting,
        "unique": "yes" if fold(unit.level) == "experimental" else None,
        "anti_mech": "yes" if unit.is_anti_mech else None,
        "tag": entry.tag_bv,
        "note": " ".join([entry.label, *entry.notes]).strip(),
        "megamek_id": entry.megamek_id,
    }


IMPORTER = Importer(force_contents, BattleLog(units_today, battle_rows))
