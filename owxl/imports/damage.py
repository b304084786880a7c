"""The damage in one .mul entity. The file has no flag for a destroyed unit, so that is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from owxl.core.designs import TROOPS, VEHICLES
from owxl.core.units import UnitType
from owxl.imports import crews, locations
from owxl.imports.locations import CENTER_TORSO, HEAD, SIDE_TORSOS, Places
from owxl.imports.unknowns import unknowns
from owxl.imports.xml_tree import integer, is_true, number
from owxl.records.imported import Entry, ImportedDamage, listing, some_of

_FATAL_HITS = 3  # To an engine, or to a ProtoMech's torso.
_COCKPIT_SLOT = 3
# MegaMek does not name a system's slot. In the center torso the size of the gyro decides which is which.
_ALWAYS_ENGINE, _ALWAYS_GYRO = (1, 2, 3), (4, 5)
_USUALLY_ENGINE = (*_ALWAYS_ENGINE, 8, 9, 10)
# An aerospace fighter is built with at least this much.
_LEAST_INTEGRITY, _TONS_TO_A_POINT, _LEAST_HEAT_SINKS = 5, 10, 10
_FIGURES_LEFT = {
    ("structural", "integrity"): "structural integrity {}",
    ("heat", "sinks"): "{} heat sinks",
    ("kf", "integrity"): "K-F drive integrity {}",
    ("sail", "integrity"): "sail integrity {}",
}
_NAMES_SHOWN = 3


@dataclass(frozen=True)
class Evidence:
    entity: Element
    unit_type: UnitType | None
    tons: float | None = None
    by_mekbay: bool = False
    survived: bool = False  # A record lists it as still in play, which settles many a doubt.


def assess(evidence: Evidence) -> ImportedDamage:
    entity, unit_type = evidence.entity, _laid_out_as(evidence)
    dead = list(map(crews.is_dead, crews.members(entity)))
    damage = ImportedDamage(crew_dead=bool(dead) and all(dead), abandoned=crews.has_ejected(entity))
    places, strange = locations.places(entity, unit_type, trust_indexes=not evidence.by_mekbay)
    strange = {name: place for name, place in strange.items() if _has_structure_damage(place) or _hits(place)}
    if unit_type in TROOPS:
        _troops(evidence, places, damage)
    else:
        _machine(entity, places | strange, damage)
    if unit_type is UnitType.MECH:
        _mech(evidence, places, damage)
    elif unit_type in VEHICLES:
        _vehicle(evidence, places, damage)
    elif unit_type is UnitType.PROTOMECH:
        _protomech(places.get(locations.TORSO), damage)
    elif unit_type is UnitType.AEROSPACE:
        _fighter(evidence, places, damage)
    if damage.abandoned and not damage.destroyed:
        damage.doubts.append("The crew left it: it is lost only if you did not hold the field.")
    if any(dead) and not damage.crew_dead:
        damage.doubts.append("Only some of its crew died.")
    if (unread := [*strange, *dict.fromkeys(unknowns(entity))]) and not damage.destroyed:
        what = some_of(unread, _NAMES_SHOWN)
        damage.doubts.append(f"The file has {what}, which owxl does not know for this unit. Is it damage?")
    return damage


def _laid_out_as(evidence: Evidence) -> UnitType | None:
    """A support vehicle may be an aeroplane, and a ship has no type."""
    if evidence.unit_type in (UnitType.SUPPORT, None):
        shown = locations.types_shown(evidence.entity)
        if evidence.entity.find("structural") is not None or shown[:1] == (UnitType.AEROSPACE,):
            return UnitType.AEROSPACE
    return evidence.unit_type


def _points(place: Element | None, layer: str) -> int | None:
    """What is left of a layer, if it was damaged."""
    for armor in () if place is None else place.findall("armor"):
        if (armor.get("type") or "front").lower() == layer:
            return 0 if armor.get("points", "").lower() == "destroyed" else number(armor, "points")
    return None


def _is_lost(place: Element | None) -> bool:
    return place is not None and (
        is_true(place, "isdestroyed") or _points(place, "internal") == 0 or place.find("blownoff") is not None
    )


def _is_breached(place: Element | None) -> bool:
    return place is not None and place.find("breached") is not None


def _has_structure_damage(place: Element) -> bool:
    return _is_lost(place) or _is_breached(place) or _points(place, "internal") is not None


def _hits(place: Element | None) -> list[Element]:
    return [] if place is None else [part for part in place if is_true(part, "ishit")]


def _system_hits(place: Element | None) -> list[int | None]:
    return [number(slot, "index") for slot in _hits(place) if slot.get("type", "").lower() == "system"]


def _holds(slot: Element, system: str) -> bool:
    """MekBay names a system's slot, as in "XL Fusion Engine"."""
    return system in slot.get("type", "").lower().split()


def _troops(evidence: Evidence, places: Places, damage: ImportedDamage) -> None:
    """The file gives a platoon's survivors and a squad's dead. On MekBay a trooper is the last armor pip."""
    suits = (places[name] for name in locations.SUITS if name in places)
    damage.troops_lost = sum(
        _is_lost(suit) or (evidence.by_mekbay and _points(suit, "front") == 0) for suit in suits
    )
    platoon = places.get(locations.TROOPERS)
    damage.troops_left = 0 if _is_lost(platoon) else _points(platoon, "internal")
    if damage.troops_left == 0:
        damage.destroyed = "no troops left"


def _machine(entity: Element, places: Places, damage: ImportedDamage) -> None:
    for name, place in places.items():
        structure, hits = _has_structure_damage(place), len(_hits(place))
        if structure or hits:
            damage.sections.append(name)
        if hits:
            damage.hits[name] = hits
        damage.structure |= structure
    for lock, turret in ("turretlock", locations.TURRET), ("turret2lock", "front turret"):
        if entity.find(lock) is not None:
            damage.hits[turret] = damage.hits.get(turret, 0) + 1
            if turret not in damage.sections:
                damage.sections.append(turret)
    if hit := _hits_outside_sections(entity):
        damage.hits[", ".join(hit)] = sum(hit.values())
    damage.motive = _has_motive_damage(entity)
    if not any(map(_is_lost, places.values())) and (wrecked := _wrecked_without_a_hit(entity)):
        damage.doubts.append(f"Its {some_of(wrecked, _NAMES_SHOWN)} is destroyed or gone, with no hit shown.")


def _hits_outside_sections(entity: Element) -> dict[str, int]:
    """Together these count as one section. For a fighter or a ship, gear="none" means that it is gone."""
    hit = {}
    for tag, unharmed in ("tcriticals", "none"), ("acriticals", ""), ("dcriticals", ""):
        for system, state in (pair for each in entity.findall(tag) for pair in each.attrib.items()):
            if (count := integer(state)) is None:
                count = 0 if state.lower() in ("", "false", unharmed) else 1
            if count > 0:
                hit[system[:40]] = count
    if bays := sum(bool((each.text or "").strip("0. \t\r\n")) for each in entity.findall("*/damage")):
        hit["bay"] = bays
    return hit


def _has_motive_damage(entity: Element) -> bool:
    """Older files give every vehicle's speed, harmed or not."""
    if (motive := entity.find("motive")) is not None:
        return bool(number(motive, "damage") or number(motive, "penalty"))
    return any(each.get("speed", "").lower() == "immobile" for each in entity.findall("movement"))


def _wrecked_without_a_hit(entity: Element) -> list[str]:
    """One hit marks every slot of its equipment as destroyed."""
    slots = entity.findall("location/slot")
    hit = {slot.get("type") for slot in slots if is_true(slot, "ishit")}
    gone = (slot for slot in slots if is_true(slot, "isdestroyed") or is_true(slot, "ismissing"))
    return list(dict.fromkeys(slot.get("type", "slot")[:40] for slot in gone if slot.get("type") not in hit))


def _mech(evidence: Evidence, places: Places, damage: ImportedDamage) -> None:
    sure, usual, possible = _engine_hits(evidence.entity, places)
    cockpit = _COCKPIT_SLOT in _system_hits(places.get(HEAD)) or any(
        _holds(slot, "cockpit") for place in places.values() for slot in _hits(place)
    )
    # Ejecting wrecks the cockpit, but leaves a 'Mech that is only abandoned.
    headless = _is_lost(places.get(HEAD)) or (cockpit and not damage.abandoned)
    damage.crew_dead |= headless and not damage.abandoned
    if _is_lost(places.get(CENTER_TORSO)):
        damage.destroyed = "center torso destroyed"
    elif (sure if evidence.survived else usual) >= _FATAL_HITS:
        damage.destroyed = "three engine hits"
    elif headless:
        damage.destroyed = "head or cockpit destroyed"
        if evidence.survived:
            damage.doubts.append("It is among the survivors: with a cockpit in its torso it is only Damaged.")
    elif evidence.survived:
        return
    elif lost := [name for name in SIDE_TORSOS if _is_lost(places.get(name))]:
        # A side torso holds three slots of an Inner Sphere XL engine, and two of a Clan XL or light one.
        fatal = "an XL or light" if usual or len(lost) > 1 else "an Inner Sphere XL"
        damage.doubts.append(f"It lost its {' and '.join(lost)}: with {fatal} engine it is Destroyed.")
    elif possible >= _FATAL_HITS:
        damage.doubts.append("The file does not name the systems hit: with 3 engine hits it is Destroyed.")
    elif any(_is_breached(places.get(name)) for name in (HEAD, CENTER_TORSO, *SIDE_TORSOS)):
        damage.doubts.append("It was breached: it is Destroyed if that took its cockpit or its engine.")


def _engine_hits(entity: Element, places: Places) -> tuple[int, int, int]:
    """How many there are for certain, with a standard gyro, and at most."""
    named = sum(
        _holds(slot, "engine") and is_true(slot, "isdestroyed" if _is_lost(place) else "ishit")
        for place in places.values()
        for slot in place
    )
    center = _system_hits(places.get(CENTER_TORSO))
    sides = sum(len(_system_hits(places.get(name))) for name in SIDE_TORSOS)
    flies = entity.find("fuel") is not None  # A Land-Air 'Mech has landing gear and avionics there.
    return (
        named + sum(slot in _ALWAYS_ENGINE for slot in center),
        named + sum(slot in _USUALLY_ENGINE for slot in center) + (0 if flies else sides),
        named + sum(slot not in _ALWAYS_GYRO for slot in center) + sides,
    )


def _vehicle(evidence: Evidence, places: Places, damage: ImportedDamage) -> None:
    lost = [name for name, place in places.items() if _is_lost(place) and name != locations.BODY]
    if fatal := [name for name in lost if name != locations.ROTOR]:
        damage.destroyed = f"{fatal[0]} destroyed"
    elif evidence.survived:
        return
    elif lost:
        damage.doubts.append("It lost its rotor: it is Destroyed if it crashed.")
    elif any(map(_is_breached, places.values())):
        damage.doubts.append("It was breached: it is Destroyed if that was under water or in a vacuum.")


def _protomech(torso: Element | None, damage: ImportedDamage) -> None:
    if _is_lost(torso) or len(_system_hits(torso)) >= _FATAL_HITS:
        damage.destroyed = "torso destroyed"


def _fighter(evidence: Evidence, places: Places, damage: ImportedDamage) -> None:
    """MekBay writes structural integrity only if it is down. MegaMek writes what is left, but not of what."""
    entity, is_fighter = evidence.entity, evidence.unit_type is UnitType.AEROSPACE
    integrity, sinks = number(entity.find("structural"), "integrity"), number(entity.find("heat"), "sinks")
    engine_hits = number(entity.find("acriticals"), "engine") or 0
    pierced = any(_points(places.get(side), "front") == 0 for side in locations.FIGHTER_SIDES)
    if _is_lost(places.get(locations.INTEGRITY)) or (integrity is not None and integrity <= 0):
        damage.destroyed = "no structural integrity left"
    elif engine_hits >= _FATAL_HITS and evidence.unit_type:  # A ship has no type, and takes more.
        damage.destroyed = "three engine hits"
    elif evidence.by_mekbay:
        return
    elif integrity is None:
        if pierced:
            damage.doubts.append("Its armor was pierced: it is Damaged if it lost structural integrity.")
    elif is_fighter and integrity < (evidence.tons or 0) // _TONS_TO_A_POINT:
        damage.structure = True
        damage.sections.append(locations.INTEGRITY)
    elif pierced or (is_fighter and integrity < _LEAST_INTEGRITY):
        damage.doubts.append(f"It is Damaged if its full structural integrity is over {integrity}.")
    elif is_fighter and 0 < (sinks or 0) < _LEAST_HEAT_SINKS:
        damage.doubts.append(f"It took Critical hits if it had over {sinks} heat sinks.")
    else:
        damage.to_check = _figures_left(entity)


def _figures_left(entity: Element) -> str:
    """MegaMek gives what is left of each of these, but not the full figure."""
    found = ((words, number(entity.find(tag), name)) for (tag, name), words in _FIGURES_LEFT.items())
    return ", ".join(words.format(figure) for words, figure in found if figure is not None)


def left_to_check(entries: Iterable[Entry]) -> list[str]:
    """A remark on the figures that were taken to be whole."""
    figures = [
        f"{each.label or each.unit.name} ({each.damage.to_check})" for each in entries if each.damage.to_check
    ]
    return listing("Taken as whole, so check on the record sheet", figures)
