"""An imported force as a mercenary command: its machines, their crews and its ships."""

from typing import Any

from owxl.core.designs import TROOPS, VEHICLES
from owxl.core.exact import number
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.houserules.league import League
from owxl.records.imported import BattleLog, Entry, ImportedForce, Importer, Rows, sheet_row
from owxl.systems.mercenaries.battle_rows import battle_rows, units_today
from owxl.systems.mercenaries.rules.rating import quality_of
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.rules.upkeep import crew
from owxl.systems.mercenaries.workbook.inputs import (
    COMMAND,
    EQUIPMENT,
    PEOPLE,
    SHIPS,
    Condition,
    Status,
    Vessel,
)

_POSITIONS: dict[UnitType | None, str] = {
    **dict.fromkeys((UnitType.MECH, UnitType.PROTOMECH), "MechWarrior"),
    **dict.fromkeys(VEHICLES, "Vehicle Crewman"),
    UnitType.AEROSPACE: "Aerospace Pilot",
    UnitType.INFANTRY: "Regular Infantry",
    UnitType.BATTLE_ARMOR: "Battle Armor",
}


def command_contents(force: ImportedForce) -> dict[str, Rows]:
    tables = League().tables(Tables)
    contents: dict[str, Rows] = {COMMAND.name: [{"name": force.name}], PEOPLE.name: [], EQUIPMENT.name: []}
    for entry in force.entries:
        if vessel := next((each for each in Vessel if fold(each) in fold(entry.unit.kind)), None):
            ship = {"name": entry.label or entry.unit.name, "vessel": vessel.value}
            contents.setdefault(SHIPS.name, []).append(ship)
        else:
            contents[PEOPLE.name].append(_crew(entry, tables))
            contents[EQUIPMENT.name].append(_machine(entry))
    force.remarks.append("People has each unit's crew. Add your technicians and other staff.")
    return contents


def _crew(entry: Entry, tables: Tables) -> dict[str, Any]:
    unit, (gunnery, piloting) = entry.unit, entry.skills
    count: int | None = 1
    if unit.type in TROOPS:
        count = entry.damage.troops_left or (unit.troops and max(unit.troops - entry.damage.troops_lost, 1))
    elif unit.type in VEHICLES:
        count = int(crew(tables, number(unit.tons)).amount) if unit.tons else None
    if count is None:
        entry.notes.append("Type the size of its crew on People.")
    return {
        "name": entry.pilot or f"{entry.label or unit.name} {'pilot' if count == 1 else 'crew'}",
        "position": _POSITIONS.get(unit.type),
        # On the sheet a skill of 0 is a blank, which gives no quality.
        "quality": None if gunnery and piloting else str(quality_of(tables, gunnery, piloting).value),
        "count": None if count == 1 else count,
        "lance": entry.group,
        "gunnery": gunnery,
        "piloting": piloting,
        "status": Status.DEAD.value if entry.damage.crew_dead else None,
    }


def _machine(entry: Entry) -> dict[str, Any]:
    unit, damage, facts = entry.unit, entry.damage, sheet_row(entry.unit)
    entry.mark_missing(type=unit.type, tons=unit.tons or unit.type in TROOPS, technology=unit.technology)
    if unit.type is UnitType.BATTLE_ARMOR:
        entry.mark_missing(armor=None)
    entry.notes += damage.doubts
    status = Condition.DESTROYED if damage.destroyed else Condition.DAMAGED if damage.needs_repair else None
    return {
        "name": unit.name,
        "unit_type": facts["type"] or unit.kind,
        "tons": unit.tons,
        "omni": facts["omni"],
        "troops": unit.troops if unit.type is UnitType.BATTLE_ARMOR else None,
        "tech": facts["tech"],
        "price": unit.cost,
        "lance": entry.group,
        "pilot": entry.pilot,
        "status": status and status.value,
        "note": " ".join([entry.label, *entry.notes]).strip(),
    }


IMPORTER = Importer(command_contents, BattleLog(units_today, battle_rows))
