"""The table of units that MekHQ exports from its hangar.

Its BV includes the crew's skills, its Value is what a sale would bring, and its Quirks and Crew are counts.
So none of those is read.
"""

import re
from functools import cached_property
from typing import Annotated

from owxl.catalog.table import UnitRow, read_table
from owxl.core.designs import family, full_name
from owxl.core.names import fold
from owxl.core.values import Text
from owxl.records.columns import Column
from owxl.records.imported import Entry, ImportedDamage, ImportedForce, check_unit_count
from owxl.records.rows import Grid

# A name may have a twin's number and a nickname after it. A dash in brackets is the model's own.
_NAME = re.compile(r"(.*?)(?: #\d+| ID:\d+)?(?: [-–] (?![^()]{0,40}\))(.*))?")
_MARKUP = re.compile(r"<[^<>]*>")


class HangarRow(UnitRow):
    bv: int | None = None
    quirks: str = ""
    pilot: Annotated[Text, Column("Assigned to")] = ""
    formations: Annotated[Text, Column("Force", aliases=("Formation",))] = ""  # From its own up.
    status: Annotated[Text, Column("Status")] = ""
    condition: Annotated[Text, Column("Condition")] = ""  # Older releases have it under Status.

    @cached_property
    def design(self) -> str:
        return full_name(_design_and_nickname(self.name)[0])


def read_hangar(grids: list[Grid], origin: str) -> ImportedForce:
    rows, unread = read_table(grids, origin, HangarRow)
    check_unit_count(len(rows))
    tops = {row.formations.rpartition(", ")[2] for row in rows if row.formations}
    remarks = ["A hangar has no skills, so each crew is 4/5. The campaign's own file has them."]
    name = tops.pop() if len(tops) == 1 else ""
    return ImportedForce(list(map(_entry, rows)), name, [*remarks, *unread.remarks()])


def _design_and_nickname(name: str) -> tuple[str, str]:
    found = _NAME.fullmatch(" ".join(name.split()))
    assert found
    return found[1], found[2] or ""


def _entry(row: HangarRow) -> Entry:
    _, nickname = _design_and_nickname(row.name)
    plain = {
        "type": row.type.removeprefix("Omni"),
        "omni": row.type.startswith("Omni") or None,
        "tech": "Clan" if fold(row.tech).startswith("clan") else "",
        "level": "Introductory" if "intro" in fold(row.tech) else "",
    }
    unit, pilot = row.model_copy(update=plain).facts(), " ".join(_MARKUP.sub("", row.pilot).split())
    entry = Entry(unit, family(unit.type), nickname, pilot, formations=tuple(row.formations.split(", ")[:-1]))
    entry.crewed = bool(pilot) or "pilot" not in row.source.cells
    entry.stored = fold(row.status) == "mothballed"
    entry.damage = _damage(row.condition or row.status)
    return entry


def _damage(condition: str) -> ImportedDamage:
    word = fold(condition)
    if word == "salvage":
        return ImportedDamage(destroyed="beyond repair")
    if word in ("crippled", "inoperable"):
        return ImportedDamage(structure=True, doubts=[f"MekHQ calls it {word}: it may be Destroyed."])
    if word.endswith("damage"):
        return ImportedDamage(doubts=[f"MekHQ says {condition[:40]}, which may be to its armor alone."])
    return ImportedDamage()
