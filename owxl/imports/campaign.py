"""A MekHQ campaign, .cpnx or .cpnx.gz: its units, its people and its funds.

Most of such a file is parts, markets and history. It is read as a stream, and those are never held.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from io import TextIOWrapper
from pathlib import Path
from xml.etree.ElementTree import Element

from owxl.catalog.index import Catalog
from owxl.core.designs import TROOPS
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.files import MEGABYTE
from owxl.core.names import fold, twin_name
from owxl.imports import personnel
from owxl.imports.damage import Evidence, assess, left_to_check
from owxl.imports.entities import entry_of
from owxl.imports.finances import FINANCES, read_finances
from owxl.imports.resolve import resolve
from owxl.imports.xml_tree import Limits, Wanted, integer, leaves, tree, words
from owxl.records.imported import Entry, ImportedForce, check_unit_count, listing
from owxl.records.imported_people import Member, Role

LARGEST_CAMPAIGN = 200 * MEGABYTE  # Unpacked.
LIMITS = Limits(elements=6_000_000, kept=1_000_000, depth=64)
MOST_PEOPLE = 10_000
_GZIP = b"\x1f\x8b"
_CURE = "Save the campaign from MekHQ again, or export a part of it there."

_SEATS = ("gunnerid", "driverid", "navigatorid", "techofficerid", "vesselcrewid")
_UNIT: Wanted = leaves(*_SEATS, "fluffname", "mothballed", "salvaged") | {
    "entity": None,
    "tempcrewmap": {"tempcrew": leaves("role", "count")},
}
_UNITS: dict[str, Wanted] = {"unit": _UNIT}
# Newer releases call a force a formation, and keep the people under human resources.
_FORMATIONS: dict[str, Wanted] = {}
_FORMATION: Wanted = {
    "name": {},
    "units": leaves("unit"),
    "subforces": _FORMATIONS,
    "subformations": _FORMATIONS,
}
_FORMATIONS.update(force=_FORMATION, formation=_FORMATION)
_POOLS = {"astechpool": ("Astech pool", Role.ASTECH), "medicpool": ("Medic pool", Role.MEDIC)}
_PERSONNEL: Wanted = {"person": personnel.PERSON}
_CAMPAIGN: Wanted = {
    "info": leaves("name", "calendar", *_POOLS),
    "units": _UNITS,
    "playerbases": {"playerbase": {"basehangar": _UNITS | {"units": _UNITS}}},
    "personnel": _PERSONNEL,
    "humanresources": leaves(*_POOLS) | {"personnel": _PERSONNEL},
    "forces": _FORMATIONS,
    "formations": _FORMATIONS,
    "finances": FINANCES,
    "missions": leaves("mission"),
    "skilltypes": {"skilltype": personnel.SKILL_TYPE},
}


def is_campaign(path: Path) -> bool:
    """By its name or its first bytes. A file that cannot be read is left for its reader to refuse."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(4096)
            by_name = path.name.lower().removesuffix(".gz").endswith(".cpnx")
            return by_name or head.startswith(_GZIP) or b"<campaign" in head.replace(b"\0", b"").lower()
    return False


def read_campaign(path: Path, catalog: Catalog) -> ImportedForce:
    try:
        root = tree(_pieces(path), LIMITS, _CAMPAIGN)
        if root.tag != "campaign" or root.find("info") is None:
            raise RuleError("This is not a MekHQ campaign.")
        return _force(root, catalog)
    except (OSError, EOFError, zlib.error):
        raise RuleError(f"{path.name} is damaged or cut short. {_CURE}") from None
    except UnicodeError:
        raise RuleError(f"{path.name} is not in UTF-8, as MekHQ saves it. {_CURE}") from None
    except RuleError as error:
        raise RuleError(f"{path.name}: {error} {_CURE}") from None


def _pieces(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file
        stream.seek(LARGEST_CAMPAIGN)  # Unpacking alone is quick, and holds nothing.
        if stream.read(1):
            raise RuleError(f"This is over the limit of {LARGEST_CAMPAIGN // MEGABYTE} MB, unpacked.")
        stream.seek(0)
        with TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4])) as text:
            yield from iter(lambda: text.read(MEGABYTE), "")


def _force(root: Element, catalog: Catalog) -> ImportedForce:
    units = [*root.findall("units/unit"), *root.findall("playerbases//unit")]
    check_unit_count(len(units), cure="")
    force = ImportedForce([], words(root, "info/name"))
    with suppress(ValueError):
        force.day = date.fromisoformat(words(root, "info/calendar")[:10])
        force.remarks.append(f"This is the campaign as it stood on {force.day}.")
    members = _add_people(root, force)
    tops = (*root.findall("forces/*"), *root.findall("formations/*"))
    formations = {unit: chain for top in tops for unit, chain in _formations_of_units(top, ())}
    for unit in units:
        if (entity := unit.find("entity")) is None:
            raise RuleError("A unit has no design.")
        entry = _entry(unit, entity, catalog)
        entry.formations = formations.get(unit.get("id", ""), ())
        _give_crew(entry, unit, members, force)
        force.entries.append(entry)
    force.funds, left_out = read_finances(root)
    if missions := root.findall("missions/mission"):
        left_out.append(f"{counted(len(missions), 'mission')}, with any contract")
    left_out.append("ranks, salaries, spare parts and history")
    force.remarks += [f"Not imported: {'; '.join(left_out)}.", *left_to_check(force.entries)]
    return force


def _add_people(root: Element, force: ImportedForce) -> dict[str, Member]:
    """Gives the force its people, and returns them by id."""
    skill_types = {fold(words(each, "name")): each for each in root.findall("skilltypes/skilltype")}
    members, left_out, taken, twins = {}, Counter[str](), set[str](), dict[str, int]()
    for person in root.iter("person"):
        if isinstance(member := personnel.member_of(person, skill_types), str):
            left_out[member] += 1
            continue
        if len(force.people) == MOST_PEOPLE:
            raise RuleError(f"This is over the limit of {MOST_PEOPLE:,} people who serve.")
        member.name = twin_name(member.name, taken, twins)  # A unit knows its crew by name.
        taken.add(fold(member.name))
        force.people.append(member)
        members[person.get("id") or words(person, "id")] = member
        if words(person, "commander") == "true":
            force.commander = member.name
    for tag, (name, role) in _POOLS.items():
        if (count := integer(words(root, f"*/{tag}")) or 0) > 0:
            force.people.append(Member(name, role, count=count))
    force.remarks += listing(
        "People left out", [f"{why} ({count:,})" for why, count in left_out.most_common()]
    )
    return members


def _formations_of_units(formation: Element, chain: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each unit's id, with its formations from its own up."""
    yield from ((unit.get("id", ""), chain) for unit in formation.findall("units/unit"))
    for part in (*formation.findall("subforces/*"), *formation.findall("subformations/*")):
        yield from _formations_of_units(part, (words(part, "name"), *chain))


def _entry(unit: Element, entity: Element, catalog: Catalog) -> Entry:
    entry = entry_of(entity)
    resolve(entry, catalog)
    entry.label, entry.stored = words(unit, "fluffname"), words(unit, "mothballed") == "true"
    if entry.unit.type not in TROOPS:  # For those, MekHQ writes an unfilled place as a loss.
        entry.damage = assess(Evidence(entity, entry.unit.type, entry.unit.tons))
        entry.damage.crew_dead = False
    if words(unit, "salvaged") == "true":
        entry.damage.destroyed, entry.damage.doubts = entry.damage.destroyed or "being stripped for parts", []
    return entry


def _give_crew(entry: Entry, unit: Element, members: dict[str, Member], force: ImportedForce) -> None:
    """The unit goes by its first gunner's name and gunnery, and its first driver's piloting."""
    seats = {seat: [(each.text or "").strip() for each in unit.findall(seat)] for seat in _SEATS}
    seated = {seat: [members[each] for each in ids if each in members] for seat, ids in seats.items()}
    crew = [member for each in seated.values() for member in each]
    entry.pilot = crew[0].name if crew else ""
    entry.gunnery = next((member.gunnery for member in seated["gunnerid"]), None)
    entry.piloting = next((member.piloting for member in seated["driverid"]), None)
    for extra in unit.findall("tempcrewmap/tempcrew"):
        job, count = personnel.job_of(words(extra, "role")), integer(words(extra, "count")) or 0
        if job and count > 0:
            crew.append(Member(f"{entry.label or entry.unit.name} crew", job.role, count=count))
            force.people.append(crew[-1])
    for member in crew:
        member.formations = entry.formations
