"""The crew of a .mul entity: its members, their skills and their wounds."""

from xml.etree.ElementTree import Element

from owxl.core.errors import RuleError, quoted
from owxl.imports.xml_tree import integer, is_true, number

FATAL_WOUNDS = 6
_NAMELESS = ("Unnamed", "Unnamed Person")
_WITH_A_GUNNER = ("dual", "quadvee", "tripod", "superheavy_tripod")  # Who has the second seat.
_GUNNERY_BY_WEAPON = ("gunneryl", "gunnerym", "gunneryb")


def members(entity: Element) -> list[Element]:
    """Each member, with what the crew's own element says of them all."""
    shared = entity.find("crew")
    if shared is None:
        return entity.findall("pilot")
    seats = shared.findall("crewmember")
    return [Element(member.tag, shared.attrib | member.attrib) for member in seats] or [shared]


def is_dead(member: Element) -> bool:
    return member.get("hits", "").lower() == "dead" or (number(member, "hits") or 0) >= FATAL_WOUNDS


def wounds(entity: Element) -> int:
    """The pilot's hits, or 0 for one who is dead."""
    crew = members(entity)
    return max(number(crew[0], "hits") or 0, 0) if crew and not is_dead(crew[0]) else 0


def has_ejected(entity: Element) -> bool:
    return any(is_true(member, "ejected") for member in members(entity))


def name(entity: Element) -> str:
    names = (" ".join(member.get("name", "").split()) for member in members(entity))
    return next((each for each in names if each and each not in _NAMELESS), "")


def skills(entity: Element, unit: str) -> tuple[int | None, int | None]:
    """The gunner's gunnery and the pilot's piloting."""
    if not (crew := members(entity)):
        return None, None
    gunners = (each for each in crew[1:] if each.get("crewtype", "").lower() in _WITH_A_GUNNER)
    gunner = next(gunners, crew[0])
    gunnery = _skill(gunner, "gunnery", unit)
    by_weapon = [skill for each in _GUNNERY_BY_WEAPON if (skill := _skill(gunner, each, unit)) is not None]
    if gunnery is None and by_weapon:
        gunnery = sum(by_weapon) // len(by_weapon)  # As MegaMek itself reads them.
    return gunnery, _skill(crew[0], "piloting", unit)


def _skill(member: Element, skill: str, unit: str) -> int | None:
    if not (typed := member.get(skill)):
        return None
    if (found := integer(typed)) is None or not 0 <= found < 100:
        raise RuleError(f"The {skill} of {unit} is {quoted(typed)}, which is not a skill.")
    return found
