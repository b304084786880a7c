"""One unit as MegaMek writes it, in a .mul or in a MekHQ campaign."""

import re
from xml.etree.ElementTree import Element

from owxl.catalog.table import LONGEST_NAME, quirk_list
from owxl.core.designs import TROOPS, VEHICLE_MOTIVES, VEHICLES, Unit, family, full_name, squad_size
from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from owxl.imports import crews, locations
from owxl.records.imported import Entry

_FIGHTERS = (UnitType.AEROSPACE, UnitType.SUPPORT)
_WALKERS = (UnitType.MECH, UnitType.PROTOMECH)
_TYPES_WITH = {"structural": _FIGHTERS, "motive": VEHICLES, "movement": VEHICLES, "tcriticals": VEHICLES}
_SHIPS_WITH = {"kf": "JumpShip", "transportbay": "DropShip", "dcriticals": "DropShip"}
_TYPES_MOVING = {
    "leg|jump|motori|umu|scuba|beast": TROOPS,
    "aerodyne|spheroid|aerospace": _FIGHTERS,
    "biped|quad|tripod|lam|airme": _WALKERS,
    "rail|maglev|airship|station": (UnitType.SUPPORT,),
}


def entry_of(entity: Element) -> Entry:
    chassis = entity.get("chassis", "")
    name = full_name(chassis, entity.get("model", ""))
    if not chassis or len(name) > LONGEST_NAME:
        raise RuleError(f"A unit has no chassis, or a name of over {LONGEST_NAME} characters.")
    quirks, external_id = quirk_list(entity.get("quirks", "")), entity.get("externalid", "")
    entry = Entry(
        Unit(name, chassis=full_name(chassis), quirks=quirks, troops=squad_size(name)),
        pilot=crews.name(entity),
        megamek_id="" if external_id == "-1" else external_id,
    )
    entry.gunnery, entry.piloting = crews.skills(entity, name)
    mode = entity.get("type", "").lower()
    ships = (ship for tag, ship in _SHIPS_WITH.items() if entity.find(tag) is not None)
    entry.ship = next(ships, "DropShip" if mode == "spheroid" else "")
    shown, moving = _types_shown(entity), _types_moving(mode)
    # The mode can mislead: a landed fighter is Wheeled, and a QuadVee may be Tracked.
    fitting = () if shown == _FIGHTERS else tuple(each for each in moving if each in shown)
    entry.types = fitting or shown or moving
    entry.possible_types = shown or tuple(UnitType)
    if squad_size(name) or "battle armor" in name.lower() or locations.named(entity) & {*locations.SUITS}:
        entry.types = entry.possible_types = family(UnitType.BATTLE_ARMOR)
    return entry


def _types_shown(entity: Element) -> tuple[UnitType, ...]:
    """What the unit can be, if its elements or its locations say."""
    by_element = (types for tag, types in _TYPES_WITH.items() if entity.find(tag) is not None)
    return next(by_element, locations.types_shown(entity))


def _types_moving(mode: str) -> tuple[UnitType, ...]:
    """What moves in this way, the likeliest first."""
    if mode in VEHICLE_MOTIVES:
        return (*family(VEHICLE_MOTIVES[mode]), *TROOPS, UnitType.PROTOMECH)
    return next((types for pattern, types in _TYPES_MOVING.items() if re.search(pattern, mode)), ())
