"""A MekBay force export, or a roster in someone's own layout."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from owxl.catalog.index import Catalog
from owxl.catalog.table import Figure, UnitRow, read_table
from owxl.core.designs import Unit, family, key
from owxl.core.units import UnitType
from owxl.core.values import Count, Flag, Skill, Text
from owxl.imports.crews import FATAL_WOUNDS
from owxl.imports.resolve import resolve
from owxl.records.columns import Column
from owxl.records.imported import (
    Entry,
    ImportedDamage,
    ImportedForce,
    check_unit_count,
    with_single_skill,
)
from owxl.records.own_rosters import QUANTITY, ReversedSkills, Skills
from owxl.records.rows import Grid


class RosterRow(UnitRow):
    zeros: ClassVar[Mapping[str, Any]] = {"gunnery": 0, "piloting": 0, "skills": (0,), "count": 0}

    pilot: Annotated[
        Text, Column("Pilot name", aliases=("Pilot", "MechWarrior", "Warrior", "Pilot/Crew", "Crew"))
    ] = ""
    gunnery: Annotated[Skill | None, Column("Gunnery", aliases=("Gunnery skill", "Gun", "G"))] = None
    piloting: Annotated[
        Skill | None, Column("Piloting", aliases=("Piloting skill", "Pilot skill", "Driving", "Pil", "P"))
    ] = None
    skills: Skills = ()
    reversed_skills: ReversedSkills = ()
    group: Annotated[Text, Column("Group", aliases=("Lance", "Star", "Formation"))] = ""
    count: Annotated[Count | None, QUANTITY] = None
    tag_bv: Annotated[Figure, Column("TAG BV")] = None
    c3_bv: Annotated[Figure, Column("C3 BV", aliases=("C3Tax",))] = None
    wounds: Annotated[Count, Column("Wounds")] = 0
    internal: Annotated[Count, Column("Internal damage")] = 0
    structure: Annotated[Count, Column("Structure damage")] = 0  # On an Alpha Strike card.
    armor: Annotated[Count, Column("Armor damage")] = 0
    destroyed: Annotated[Flag, Column("Destroyed")] = False
    note: Annotated[Text, Column("Note", aliases=("Notes", "Comment", "Comments"))] = ""


def read_roster(grids: list[Grid], origin: str, catalog: Catalog) -> ImportedForce:
    rows, unread = read_table(grids, origin, RosterRow)
    check_unit_count(sum(1 if row.count is None else row.count for row in rows))
    force = ImportedForce(
        [_entry(row, catalog) for row in rows for _ in range(1 if row.count is None else row.count)]
    )
    is_export = rows and "subtype" in rows[0].source.cells  # Nobody misses its forty other columns.
    force.remarks += (unread._replace(columns=[]) if is_export else unread).remarks()
    return force


def _entry(row: RosterRow, catalog: Catalog) -> Entry:
    unit = row.facts()
    entry = Entry(unit, family(unit.type), pilot=row.pilot, formations=(row.group,), tag_bv=row.tag_bv)
    entry.notes = [row.note] if row.note else []
    entry.label = next((name for name in (row.name, row.unit) if key(name) not in key(unit.name)), "")
    skills = row.skills or row.reversed_skills[::-1]
    if len(skills) == 1 and row.gunnery is None:
        with_single_skill(entry, skills[0])
    elif len(skills) == 2:
        entry.gunnery, entry.piloting = skills
    if row.gunnery is not None:
        entry.gunnery = row.gunnery
    if row.piloting is not None:
        entry.piloting = row.piloting
    if row.piloting is None and "gunnery" in row.source.cells and re.fullmatch("[0-8]", row.pilot):
        entry.pilot, entry.piloting = "", int(row.pilot)  # Beside Gunnery, "Pilot" may head the skill.
    if row.c3_bv:
        entry.notes.append("It is in a C3 network: name the network.")
    resolve(entry, catalog)
    entry.damage = _damage(row, entry.unit)
    return entry


def _damage(row: RosterRow, unit: Unit) -> ImportedDamage:
    """An export adds up the marked pips. A platoon's are its troops, and a suit's include its wearer."""
    damage = ImportedDamage(crew_dead=row.wounds >= FATAL_WOUNDS)
    if row.destroyed:
        damage.destroyed = "the export says so"
    elif unit.type is UnitType.INFANTRY and row.internal:
        damage.troops_lost = row.internal
        damage.count_troops(unit.troops)
    elif unit.type is UnitType.BATTLE_ARMOR and (pips := row.armor + row.internal) and not row.structure:
        damage.doubts.append(f"It has {pips} damage, but the export does not say if a trooper died.")
    elif pips := row.internal or row.structure:
        damage.doubts.append(f"It has {pips} structure damage, but the export does not say where.")
    return damage
