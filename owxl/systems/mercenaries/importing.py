"""An imported force as a mercenary command: its people, machines, ships and funds."""

from typing import Any

from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.records.imported import BattleLog, Entry, ImportedForce, Importer, Rows, sheet_row
from owxl.systems.mercenaries.battle_rows import battle_rows, units_today
from owxl.systems.mercenaries.imported_people import Organization, crews_of, people_rows
from owxl.systems.mercenaries.workbook.inputs import (
    COMMAND,
    EQUIPMENT,
    NOTHING,
    PEOPLE,
    SHIPS,
    Condition,
    Vessel,
)
from owxl.systems.mercenaries.workbook.log_inputs import LOG
from owxl.systems.mercenaries.workbook.ships import class_of


def command_contents(force: ImportedForce) -> dict[str, Rows]:
    ships = [(entry, vessel) for entry in force.entries if (vessel := _vessel(entry))]
    machines = [entry for entry in force.entries if not _vessel(entry)]
    people, organization = force.people, Organization(force.entries)
    if force.funds is None:  # It is no campaign, so it has no list of people.
        people = crews_of(machines)
        force.remarks.append("People has each unit's crew. Add your technicians and other staff.")
    identity = {
        "name": force.name,
        "commander": force.commander,
        "war_chest": NOTHING if force.funds == 0 else force.funds,
        "imported_files": force.file_code,
    }
    return {
        COMMAND.name: [identity],
        PEOPLE.name: people_rows(people, machines, organization),
        EQUIPMENT.name: [_machine(entry) | organization.place(entry.formations) for entry in machines],
        SHIPS.name: [_ship(entry, vessel) for entry, vessel in ships],
        LOG.name: [{"date": force.day, "note": "The campaign so far"}] if force.day else [],
    }


def _vessel(entry: Entry) -> Vessel | None:
    return next((each for each in Vessel if fold(each) in fold(entry.unit.kind)), None)


def _condition(entry: Entry) -> str | None:
    damage = entry.damage
    entry.notes += damage.doubts
    if damage.destroyed:
        return Condition.DESTROYED.value
    if entry.stored:
        return (Condition.LAID_UP if damage.needs_repair else Condition.STORED).value
    return Condition.DAMAGED.value if damage.needs_repair else None


def _ship(entry: Entry, vessel: Vessel) -> dict[str, Any]:
    unit, status = entry.unit, _condition(entry)
    entry.notes.append("Type its Capacity on Ships.")
    return {
        "name": entry.label or unit.name,
        "vessel": vessel.value,
        "dropship": class_of(unit.name),
        "price": unit.cost,
        "status": status,
    }


def _machine(entry: Entry) -> dict[str, Any]:
    unit, facts, status = entry.unit, sheet_row(entry.unit), _condition(entry)
    if unit.type is UnitType.BATTLE_ARMOR:
        entry.mark_missing(armor=None)
    elif unit.type is not UnitType.INFANTRY:
        entry.mark_missing(type=unit.type, tons=unit.tons, technology=unit.technology)
    return {
        "name": unit.name,
        "unit_type": facts["type"] or unit.kind,
        "tons": unit.tons,
        "omni": facts["omni"],
        "troops": unit.troops,
        "tech": facts["tech"],
        "price": unit.cost,
        "pilot": entry.pilot,
        "status": status,
        "note": " ".join([entry.label, *entry.notes]).strip(),
    }


IMPORTER = Importer(command_contents, BattleLog(units_today, battle_rows), takes_campaigns=True)
