"""The id that a unit carries into MegaMek or MekBay, and back.

An export changes no workbook. So a unit that has no id from an import gets one that can be worked out again,
from the force's name and the name under which the unit joined it.
"""

import re
from collections import Counter
from uuid import NAMESPACE_OID, uuid5

from owxl.core.names import fold
from owxl.records.imported import ImportedForce

_WORKED_OUT = re.compile(r"\w{8}-\w{4}-5")  # The other programs make UUIDs of versions 4 and 7.


def give_ids(force: ImportedForce) -> None:
    """A copied row has its original's id, which only the first keeps. Several units may share a label."""
    taken, uses = {""}, Counter[str]()
    for entry in force.entries:
        if entry.megamek_id in taken:
            uses[name := fold(entry.first_label or entry.label)] += 1
            entry.megamek_id = str(uuid5(NAMESPACE_OID, f"owxl/{fold(force.name)}/{name}/{uses[name]}"))
        taken.add(entry.megamek_id)


def is_from_an_export(megamek_id: str) -> bool:
    return bool(_WORKED_OUT.match(megamek_id))
