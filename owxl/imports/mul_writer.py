"""Writes a force as a .mul, which MegaMek and MekBay both load.

Each finds a design by its name in its own data. A workbook does not know where a machine was hit, so only
lost troops and a pilot's wounds are written as damage.
"""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from owxl.core.designs import chassis_and_model
from owxl.core.names import printable
from owxl.core.units import UnitType
from owxl.imports.locations import SUITS
from owxl.records.imported import Entry

# Neither program reads the mode. It tells owxl the type of a unit that no catalogue has.
_MODES: dict[UnitType | None, str] = {
    UnitType.MECH: "Biped",
    UnitType.PROTOMECH: "Biped",
    UnitType.VEHICLE: "Tracked",
    UnitType.VTOL: "VTOL",
    UnitType.WIGE: "WiGE",
    UnitType.NAVAL: "Naval",
    UnitType.AEROSPACE: "Aerodyne",
    UnitType.BATTLE_ARMOR: "Jump",
    UnitType.INFANTRY: "Leg",
}
_UNSAFE = re.compile(r'[|\\<"]')  # MegaMek splits a formation's name at these, or saves them unescaped.


def mul_of(name: str, entries: list[Entry]) -> bytes:
    root = Element("unit", version="owxl")
    formations: dict[tuple[str, ...], int] = {}
    for entry in entries:
        entity = _entity(root, entry)
        names = (_UNSAFE.sub("", printable(each)).strip() for each in (name, *reversed(entry.formations)))
        chain = tuple(filter(None, names))
        links = [
            f"{each}|{formations.setdefault(chain[:depth], len(formations))}||"
            for depth, each in enumerate(chain, 1)
        ]
        if links:
            SubElement(entity, "Force", force="".join(links))
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _entity(root: Element, entry: Entry) -> Element:
    unit, (chassis, model), (gunnery, piloting) = entry.unit, chassis_and_model(entry.unit), entry.skills
    facts = {"chassis": chassis, "model": model, "type": _MODES.get(unit.type, ""), "neverDeployed": "true"}
    facts["externalId"] = entry.megamek_id
    entity = SubElement(root, "entity", {name: printable(fact) for name, fact in facts.items()})
    pilot = SubElement(
        entity, "pilot", name=printable(entry.pilot), gunnery=str(gunnery), piloting=str(piloting)
    )
    if entry.wounds:
        pilot.set("hits", str(entry.wounds))
    if unit.troops and (lost := entry.damage.troops_lost):
        if unit.type is UnitType.INFANTRY:
            (place := SubElement(entity, "location", index="0")).text = " Troopers "
            SubElement(place, "armor", points=str(unit.troops - lost), type="Internal")
        else:
            for suit in range(unit.troops - lost + 1, min(unit.troops, len(SUITS)) + 1):
                SubElement(entity, "location", index=str(suit), isDestroyed="true").text = f" Trooper {suit} "
    return entity
