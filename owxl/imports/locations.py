"""Which part of a unit a .mul's location is.

The loose text beside a location decides, as its index cannot be trusted: MekBay writes 0 for all but a
'Mech's, and MegaMek's differ for a superheavy tank and between releases for a ProtoMech.
"""

from xml.etree.ElementTree import Element

from owxl.core.designs import VEHICLES
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.imports.xml_tree import number

HEAD, CENTER_TORSO, TORSO = "head", "center torso", "torso"
SIDE_TORSOS = ("right torso", "left torso")
BODY, TURRET, ROTOR = "body", "turret", "rotor"
INTEGRITY, SQUAD, TROOPERS, FIELD_GUNS = "structural integrity", "squad", "troopers", "field guns"
SUITS = tuple(f"trooper {suit}" for suit in range(1, 7))
FIGHTER_SIDES = ("nose", "left wing", "right wing", "aft")

_ARMS = ("right arm", "left arm")
_QUAD_LEGS = ("front right leg", "front left leg", "rear right leg", "rear left leg")
_HULL = (BODY, "front", "right side", "left side", "rear")
_SUPERHEAVY_SIDES = ("front right", "front left", "rear right", "rear left")
_SHIP_SIDES = ("left front side", "right front side", "aft left side", "aft right side")

# Each type's places. The first ones are in the order of MegaMek's indexes.
_PLACES: dict[UnitType | None, tuple[str, ...]] = {
    **dict.fromkeys(VEHICLES, (*_HULL, TURRET, "front turret", "rear turret", ROTOR, *_SUPERHEAVY_SIDES)),
    UnitType.MECH: (
        HEAD, CENTER_TORSO, *SIDE_TORSOS, *_ARMS, "right leg", "left leg", "center leg", *_QUAD_LEGS
    ),
    UnitType.AEROSPACE: (*FIGHTER_SIDES, "wings", "fuselage", INTEGRITY, "hull", *_HULL, *_SHIP_SIDES),
    UnitType.PROTOMECH: (BODY, HEAD, TORSO, *_ARMS, "legs", "main gun"),
    UnitType.BATTLE_ARMOR: (SQUAD, *SUITS, TROOPERS, FIELD_GUNS),
    UnitType.INFANTRY: (TROOPERS, FIELD_GUNS, SQUAD, *SUITS),
}  # fmt: skip
_OTHER_SPELLINGS = {
    **dict(zip(("BD", "FR", "RS", "LS", "RR"), _HULL, strict=True)),
    **dict(zip(("FRRS", "FRLS", "RRRS", "RRLS"), _SUPERHEAVY_SIDES, strict=True)),
    **dict(zip(("NOS", "LWG", "RWG", "AFT"), FIGHTER_SIDES, strict=True)),
    **dict(zip(("FLS", "FRS", "ALS", "ARS"), _SHIP_SIDES, strict=True)),
    **{f"T{suit}": name for suit, name in enumerate(SUITS, 1)},
    "Right": "right side",
    "Left": "left side",
    "TU": TURRET,
    "FT": "front turret",
    "RO": ROTOR,
    "T": TORSO,
    "L": "legs",
    "MG": "main gun",
    "Point": SQUAD,
    "Men": TROOPERS,
    "Platoon": TROOPERS,
}
_NAMED = {fold(name): name for names in _PLACES.values() for name in names} | {
    fold(spelling): name for spelling, name in _OTHER_SPELLINGS.items()
}

Places = dict[str, Element]


def _label(location: Element) -> str:
    """MegaMek writes it inside the element, or after one that is empty."""
    words = (location.text or "").strip() or ("" if len(location) else location.tail or "")
    return " ".join(words[:200].split()).removesuffix(" has been blown off.")[:40]


def named(entity: Element) -> set[str]:
    return {name for each in entity.findall("location") if (name := _NAMED.get(fold(_label(each))))}


def types_shown(entity: Element) -> tuple[UnitType, ...]:
    """The types that have every location that is named, if any is. A support vehicle may be an aeroplane."""
    names = named(entity)
    types = tuple(unit_type for unit_type in UnitType if names and names <= set(_PLACES[unit_type]))
    return (*types, UnitType.SUPPORT) if types == (UnitType.AEROSPACE,) else types


def places(entity: Element, unit_type: UnitType | None, trust_indexes: bool) -> tuple[Places, Places]:
    """Its locations by name, and apart from them those that this type of unit is not known to have."""
    names, known, unknown = _PLACES.get(unit_type, ()), {}, {}
    by_index = _by_index(names, unit_type, entity.get("type", "").lower()) if trust_indexes else {}
    for location in entity.findall("location"):
        label, index = _label(location), number(location, "index")
        name = _NAMED.get(fold(label)) or by_index.get(index)
        if name in names and name not in known:
            known[name] = location
        else:
            unknown[name or label or f"location {location.get('index', '')[:9]}".strip()] = location
    return known, unknown


def _by_index(names: tuple[str, ...], unit_type: UnitType | None, mode: str) -> dict[int | None, str]:
    if unit_type is UnitType.MECH and mode.startswith("quad"):
        names = (*names[:4], *_QUAD_LEGS)
    elif unit_type is UnitType.VTOL or (unit_type in VEHICLES and mode == "vtol"):
        names = (*_HULL, ROTOR, TURRET)
    elif unit_type in VEHICLES:
        names = names[:7]
    return dict(enumerate(names))
