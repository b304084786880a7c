"""A .mul file from MegaMek or MekBay: a list of units, or the record of a battle."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from xml.etree.ElementTree import Element

from owxl.catalog.index import grouped
from owxl.core.designs import Unit, key, other_names
from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE
from owxl.core.units import UnitType
from owxl.imports import crews
from owxl.imports.damage import Evidence, assess
from owxl.imports.entities import entry_of
from owxl.imports.xml_tree import Limits, is_true, tree
from owxl.records.imported import MOST_UNITS, Entry, ImportedDamage, check_unit_count, listing
from owxl.xlsx.grids import decoded

LARGEST_MUL = 10 * MEGABYTE
_LIMITS = Limits(elements=200_000, kept=200_000, depth=32)

LISTED, SURVIVORS, ALLIES, RETREATED = "unit", "survivors", "allies", "retreated"
SALVAGE, DEVASTATED = "salvage", "devastated"
ELSEWHERE = "elsewhere"  # In a section that owxl does not know.
OUR_SECTIONS = (LISTED, SURVIVORS)
_SECTIONS = (LISTED, SURVIVORS, ALLIES, SALVAGE, RETREATED, DEVASTATED)
_HOLD_NO_UNITS = ("kills", "pilot", "crew", "totalgenericbattlevalue")
_ON_FOOT = re.compile(
    r"pilot|me(ch|k)warrior|vehicle crew|(spacecraft crew|pods/lifeboats)( from.*)?", re.IGNORECASE
)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,10};)")  # MegaMek leaves one in a name as it is.
_AFTER_A_NAME = re.compile(r" \(| #\d| ID:|$")
_MEKBAY_OMITS = (
    "MekBay's .mul leaves out wounds, ejections, and the critical and motive hits of all but 'Mechs. "
    "Add any that there were."
)


@dataclass
class Entity:
    """A unit in a .mul. The file does not say whose it is."""

    entry: Entry
    element: Element
    section: str
    by_mekbay: bool = False
    among_wrecks: bool = False  # Its list may be the one that MegaMek saves of both sides' wrecks.
    kills: int = 0  # Of its design.
    killed_by_us: bool = False
    on_foot: ImportedDamage = field(default_factory=ImportedDamage)  # What befell its crew after ejecting.

    @property
    def is_on_our_side(self) -> bool:
        return self.section in OUR_SECTIONS and not self.among_wrecks

    @property
    def was_deployed(self) -> bool:
        """MekBay marks every unit as never deployed, so its mark says nothing."""
        return self.by_mekbay or not is_true(self.element, "neverdeployed")

    def assessed(self, unit_type: UnitType | None) -> Entry:
        """The entry with its damage. The same XML means different things for a tank and for a platoon."""
        entry, survived = self.entry, self.section in (SURVIVORS, ALLIES, RETREATED)
        unit_type = unit_type or (None if entry.unit.kind else next(iter(entry.types), None))
        damage = assess(Evidence(self.element, unit_type, entry.unit.tons, self.by_mekbay, survived))
        damage.crew_dead |= self.on_foot.crew_dead
        damage.crew_captured = self.on_foot.crew_captured and not damage.crew_dead
        if self.section == DEVASTATED:
            damage.destroyed, damage.doubts = damage.destroyed or "beyond salvage", []
        entry.damage = damage
        return entry


@dataclass
class Mul:
    entities: list[Entity]
    on_foot: list[Entry]  # Crews that were killed or captured, whose units are not in the file.
    code: str  # The same for the same file, however it is saved again.
    name: str  # Of the force, if the file has one.
    remarks: list[str]


def read_mul(data: bytes, origin: str) -> Mul:
    try:
        root = _parsed(data)
        placed = _placed(root)
        check_unit_count(len(placed), cure="")
        by_mekbay = root.get("version", "").lower().startswith("mekbay")
        entities = [Entity(entry_of(element), element, section, by_mekbay) for element, section in placed]
    except RuleError as error:
        raise RuleError(f"{origin}: {error} Save the units again, from MegaMek or MekBay.") from None
    on_foot = [entity for entity in entities if _is_on_foot(entity)]
    units = [entity for entity in entities if not _is_on_foot(entity)]
    _count_kills(units, root)
    mark_kills(units)
    if root.tag == LISTED and not by_mekbay:
        _mark_list_of_wrecks(units, origin)
    sections = () if root.tag == "entity" else dict.fromkeys(each.tag for each in root)
    unknown = [f"<{tag[:40]}>" for tag in sections if tag not in (*_SECTIONS, *_HOLD_NO_UNITS, "entity")]
    remarks = listing("Parts of the file that owxl does not know", unknown)
    if by_mekbay:
        remarks.append(_MEKBAY_OMITS)
    return Mul(units, _follow_crews(units, on_foot), _code(root), _name_groups(units), remarks)


def _parsed(data: bytes) -> Element:
    if len(data) > LARGEST_MUL:
        raise RuleError(f"This is over the limit of {LARGEST_MUL // MEGABYTE} MB for a .mul.")
    text = decoded(data).encode(errors="replace").decode()  # The parser takes no lone surrogate.
    root = tree([_BARE_AMPERSAND.sub("&amp;", text)], _LIMITS)
    if root.tag not in (LISTED, "record", "entity"):
        raise RuleError("This XML is not a MegaMek unit list.")
    return root


def _placed(root: Element) -> list[tuple[Element, str]]:
    """Each entity, with its section."""
    if root.tag == "entity":
        return [(root, LISTED)]
    sections = {"entity": LISTED} | {section: section for section in _SECTIONS}
    return [(entity, sections.get(part.tag, ELSEWHERE)) for part in root for entity in part.iter("entity")]


def _code(root: Element) -> str:
    digest = sha256()
    for element in root.iter():
        words = f"{element.text or ''} {element.tail or ''}".split()
        digest.update(repr((element.tag, sorted(element.attrib.items()), words)).encode())
    return f"mul-{digest.hexdigest()[:8]}"


def _is_on_foot(entity: Entity) -> bool:
    return bool(_ON_FOOT.fullmatch(entity.element.get("chassis", "")))


def _count_kills(units: list[Entity], root: Element) -> None:
    """A kill is a unit's name, perhaps without its Clan name, and then perhaps "#2", "ID:7" and an owner."""
    names = {entity.entry.unit.name for entity in units}
    designs = {key(other): name for name in names for other in other_names(name)[:1]}
    designs |= {key(name): name for name in names}
    kills: Counter[str] = Counter()
    for kill in root.findall("kills/kill")[:MOST_UNITS]:
        killed = kill.get("killed", "")[:300]
        starts = [key(killed[: found.start()]) for found in islice(_AFTER_A_NAME.finditer(killed), 8)]
        kills[next((designs[start] for start in reversed(starts) if start in designs), "")] += 1
    for entity in units:
        entity.kills = kills[entity.entry.unit.name]


def mark_kills(entities: Iterable[Entity]) -> None:
    """Only enemies are kills. With as many kills of a design as wrecks, none of those is ours."""
    wrecks = (entity for entity in entities if entity.section in (SALVAGE, DEVASTATED))
    for alike in grouped((entity.entry.unit.name, entity) for entity in wrecks).values():
        for entity in alike:
            entity.killed_by_us = entity.kills >= len(alike)


def _mark_list_of_wrecks(units: list[Entity], origin: str) -> None:
    """Only its state and name tell such a list from a player's own. Not every wreck shows why it is one."""
    damages = [entity.assessed(None).damage for entity in units]
    mostly_wrecks = all(damages) and 2 * sum(damage.may_be_wreck for damage in damages) >= len(damages)
    for entity in units:
        entity.among_wrecks = mostly_wrecks or origin.lower().startswith("salvage")


def _follow_crews(units: list[Entity], on_foot: list[Entity]) -> list[Entry]:
    """What befalls a crew after ejecting is on an entity of its own. Gives those who have no unit here."""

    def identities(entity: Entity) -> list[str]:
        ids = (member.get("externalid", "") for member in crews.members(entity.element))
        return [name for name in dict.fromkeys((*ids, key(entity.entry.pilot))) if name not in ("", "-1")]

    def is_friendly(entity: Entity) -> bool:
        return entity.section in (*OUR_SECTIONS, ALLIES)

    owners = grouped((name, entity) for entity in units for name in identities(entity))
    sides = {entity.entry.megamek_id: is_friendly(entity) for entity in units}
    strays = []
    for crew in on_foot:
        name = crew.entry.pilot = crew.entry.pilot or crew.element.get("model", "")
        state, captor = crew.assessed(UnitType.INFANTRY).damage, crew.element.get("pickupid", "")
        fate = ImportedDamage(
            crew_dead=bool(state.crew_dead or state.destroyed),
            crew_captured=captor not in ("", "-1") and sides.get(captor) != is_friendly(crew),
        )
        if not fate:
            continue
        found = next((owners[name] for name in identities(crew) if name in owners), [])
        if len(found := [unit for unit in found if crews.has_ejected(unit.element)] or found) == 1:
            found[0].on_foot = fate
        else:
            strays.append(Entry(Unit(""), pilot=name, damage=fate))
    return strays


def _name_groups(units: list[Entity]) -> str:
    """Gives the force's name. A unit's formations are written from the top down, as "Name|1||Lance|2||"."""
    ours = [entity for entity in units if entity.section in OUR_SECTIONS]
    spelt = ("".join(each.get("force", "") for each in unit.element.findall("force")) for unit in ours)
    chains = [[link.partition("|")[0].strip() for link in each.split("||") if link] for each in spelt]
    tops = {chain[0] if chain else "" for chain in chains}
    name = tops.pop() if len(tops) == 1 else ""
    for entity, chain in zip(ours, chains, strict=True):
        entity.entry.formations = tuple(reversed(chain[1:] if name else chain))
    return name
