"""What is known of one design, and the spellings of its name."""

import re
from collections.abc import Collection
from typing import NamedTuple

from owxl.core.names import fold, printable
from owxl.core.units import UnitType

VEHICLES = (UnitType.VEHICLE, UnitType.VTOL, UnitType.WIGE, UnitType.NAVAL, UnitType.SUPPORT)
TROOPS = (UnitType.INFANTRY, UnitType.BATTLE_ARMOR)
VEHICLE_MOTIVES = {
    "vtol": UnitType.VTOL,
    "wige": UnitType.WIGE,
    **dict.fromkeys(("naval", "hydrofoil", "submarine"), UnitType.NAVAL),
    **dict.fromkeys(("tracked", "wheeled", "hover", "hovercraft"), UnitType.VEHICLE),
}
_TYPE_WORDS: dict[str, UnitType | None] = {
    "ship|station|smallcraft|advancedaero": None,
    "supportveh|advancedsupport|wingsupport": UnitType.SUPPORT,
    "battlearmo": UnitType.BATTLE_ARMOR,
    "proto": UnitType.PROTOMECH,
}
_OTHER_TYPES = {"im": UnitType.MECH, "cf": UnitType.AEROSPACE, "infantryunspecified": UnitType.INFANTRY}
_TECHNOLOGY = {
    "^clan": "Clan",
    "mixed|standard|advanced|experimental|level[23]": "Level 2",
    "intro|level1": "Level 1",
}
_HEAVIEST_FIGHTER = 100
_SQUAD = re.compile(r"Sqd ?(\d)", re.IGNORECASE)
_SPACED_SQUAD = re.compile(r"(?:(?<=[)\]])|(?<= [A-Z])) (?=\(Sqd)")  # MegaMek writes "[Laser](Sqd4)".
# Where a model starts. A 'Mech's brackets hold its Clan name, and a platoon's first ones its army.
_CODE = r"[^\s(]*\d|[A-HJ-UW-Z]{1,2}\b|[A-Z]+-[A-Z]+\b|Prime\b|\""
_MODELS: dict[UnitType | None, re.Pattern[str]] = {
    UnitType.MECH: re.compile(rf" (?:{_CODE})"),
    UnitType.INFANTRY: re.compile(r" \([^()]*\)$"),
}
_OTHER_MODEL = re.compile(rf" (?:[(\[]|{_CODE})")
_PLAIN_MODEL = re.compile(r" ?\(Standard\)$", re.IGNORECASE)
_MARK_TWO_C = re.compile(r"\bII C\b", re.IGNORECASE)  # The Marauder II C is not the Marauder IIC.
_NOT_A_MECH = re.compile(r"Platoon|Infantry|Point|Squad|Armor|Tank|Transport|APC", re.IGNORECASE)
_TWO_NAMES = re.compile(r"([^()\d]+) \((?!Standard|Omni)([^()]+)\)(.*)")


class Unit(NamedTuple):
    """A figure that nobody gave is None, never 0."""

    name: str
    type: UnitType | None = None
    tons: float | None = None
    bv: int | None = None
    cost: int | None = None
    quirks: str = ""  # As the source spells them, joined by semicolons.
    omni: bool | None = None
    troops: int | None = None
    year: int | None = None
    tech: str = ""
    level: str = ""
    kind: str = ""  # The source's own word for the type, which also covers ships.
    chassis: str = ""
    megamek_name: str = ""
    link_id: str = ""
    mul_id: int | None = None
    link_uuid: str = ""  # What MekBay's newer links hold in place of `link_id`.
    pv: int | None = None  # For Alpha Strike.

    @property
    def technology(self) -> str:
        """Clan, Level 2 or Level 1, which the lists now call Introductory. Empty if they do not tell."""
        words = fold(f"{self.tech} {self.level}")
        return next((name for pattern, name in _TECHNOLOGY.items() if re.search(pattern, words)), "")

    def completed_by(self, listed: "Unit") -> "Unit":
        """These figures under a listed unit's name, with its figures filling the gaps."""
        given = self._replace(name="", chassis="", type=_specific(self.type, listed.type))
        return Unit._make(
            theirs if ours in (None, "") else ours for ours, theirs in zip(given, listed, strict=True)
        )

    @property
    def is_anti_mech(self) -> bool:
        """Whether it is a platoon that is named for its anti-'Mech equipment."""
        return self.type is UnitType.INFANTRY and "antimech" in fold(self.name)

    def could_be(self, types: Collection[UnitType]) -> bool:
        if self.type is None:
            return not types or UnitType.AEROSPACE in types or not self.kind
        return not types or self.type in types


def family(unit_type: UnitType | None) -> tuple[UnitType, ...]:
    """The types that people and their tools lump together with this one, which comes first."""
    if unit_type is None:
        return ()
    return (unit_type, *next((group for group in (VEHICLES, TROOPS) if unit_type in group), ()))


def _specific(given: UnitType | None, listed: UnitType | None) -> UnitType | None:
    """The given type, unless the listed one is a sort of it: many lists call a VTOL a combat vehicle."""
    sorts = {UnitType.VEHICLE: VEHICLE_MOTIVES.values(), UnitType.INFANTRY: TROOPS}
    return listed if given is None or listed in sorts.get(given, ()) else given


def classified(kind: str, subtype: str, motive: str, name: str, tons: float | None) -> UnitType | None:
    """Our type for a source's own words. A ship has none."""
    words = fold(f"{kind} {subtype}")
    for pattern, named in _TYPE_WORDS.items():
        if re.search(pattern, words):
            return named
    spellings = (UnitType.match(word) or _OTHER_TYPES.get(fold(word)) for word in (kind, subtype))
    found = next(filter(None, spellings), VEHICLE_MOTIVES.get(fold(kind)))
    if found is UnitType.VEHICLE:
        return VEHICLE_MOTIVES.get(fold(motive), found)
    if found in (UnitType.INFANTRY, None) and squad_size(name):
        return UnitType.BATTLE_ARMOR
    return None if found is UnitType.AEROSPACE and (tons or 0) > _HEAVIEST_FIGHTER else found


def squad_size(name: str) -> int | None:
    return int(found[1]) or None if (found := _SQUAD.search(name)) else None


def full_name(chassis: str, model: str = "") -> str:
    return " ".join(printable(f"{chassis} {_PLAIN_MODEL.sub('', model)}").split())


def chassis_and_model(unit: Unit) -> tuple[str, str]:
    """The two halves of its name as MegaMek spells it. Where no list has said, they are guessed."""
    name = unit.megamek_name or _SPACED_SQUAD.sub("", unit.name)
    if unit.chassis and f"{name} ".startswith(f"{unit.chassis} "):
        return unit.chassis, name.removeprefix(unit.chassis).strip()
    model = _MODELS.get(unit.type, _OTHER_MODEL).search(name)
    return (name[: model.start()], name[model.start() + 1 :]) if model else (name, "")


def key(name: str) -> str:
    """A name's letters and digits, which are all that a MekBay link keeps."""
    return fold(_MARK_TWO_C.sub("IIxC", name)).replace("-", "").replace(".", "")


def other_names(name: str) -> list[str]:
    """A 'Mech named "Mad Cat (Timber Wolf) A" is also "Mad Cat A" and "Timber Wolf A"."""
    if not (found := _TWO_NAMES.fullmatch(name)):
        return []
    first, second, model = found.groups()
    return [first + model, second + model, f"{second} ({first}){model}"]


def spellings(unit: Unit) -> list[str]:
    """Every name that means just this unit. Only the brackets in a 'Mech's chassis hold a second name."""
    names = [name for name in dict.fromkeys((unit.name, unit.megamek_name)) if name]
    mech = unit.type is UnitType.MECH if unit.type else not _NOT_A_MECH.search(unit.name)
    if mech and ("(" in unit.chassis if unit.chassis else not unit.name.endswith(")")):
        names += [other for name in names for other in other_names(name)]
    return [*names, *(_PLAIN_MODEL.sub("", name) for name in names if _PLAIN_MODEL.search(name))]
