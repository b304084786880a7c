"""Tells what kind of source a link or a file is, and reads it as a force or as a battle."""

from pathlib import Path

from owxl.catalog.index import Catalog
from owxl.catalog.sources import opens_with
from owxl.catalog.table import is_hangar
from owxl.core.errors import RuleError
from owxl.core.files import read_bytes
from owxl.imports.campaign import is_campaign, read_campaign
from owxl.imports.damage import left_to_check
from owxl.imports.hangar import read_hangar
from owxl.imports.link import is_link, read_link
from owxl.imports.mul import DEVASTATED, ELSEWHERE, OUR_SECTIONS, SALVAGE, Mul, read_mul
from owxl.imports.resolve import resolve
from owxl.imports.roster import read_roster
from owxl.records.imported import ImportedForce, listing
from owxl.xlsx.grids import decoded, read_grids

_LONGEST_SAVED_LINK = 500_000


def read_force(source: str, catalog: Catalog) -> ImportedForce:
    if is_link(source):
        return _resolved(read_link(source), catalog)
    force = _force_in(path := Path(source), catalog)
    force.name = force.name or path.stem
    return force


def _force_in(path: Path, catalog: Catalog) -> ImportedForce:
    if is_campaign(path):
        return read_campaign(path, catalog)
    if _is_mul(path, data := read_bytes(path)):
        return _our_side(read_mul(data, path.name), catalog)
    may_be_link = len(data) < _LONGEST_SAVED_LINK and opens_with(data, b"h", b"w", b"m", b'"')
    if may_be_link and is_link(text := decoded(data)):
        return _resolved(read_link(text), catalog)
    if is_hangar(grids := read_grids(path)):
        return _resolved(read_hangar(grids, path.name), catalog)
    return read_roster(grids, path.name, catalog)


def _resolved(force: ImportedForce, catalog: Catalog) -> ImportedForce:
    for entry in force.entries:
        resolve(entry, catalog)
    return force


def read_battle(source: str) -> Mul:
    path = Path(source)
    if is_link(source) or is_campaign(path) or not _is_mul(path, data := read_bytes(path)):
        raise RuleError("A battle is read from the .mul file that MegaMek saves after it. Give that one.")
    return read_mul(data, path.name)


def _is_mul(path: Path, data: bytes) -> bool:
    return path.suffix.lower() == ".mul" or opens_with(data, b"<")


def _our_side(mul: Mul, catalog: Catalog) -> ImportedForce:
    """Of a battle's record: the player's survivors, and each wreck that may be the player's."""
    force, others = ImportedForce([], mul.name, [*mul.remarks], mul.code), []
    for entity in mul.entities:
        resolve(entity.entry, catalog)
        entry = entity.assessed(entity.entry.unit.type)
        entry.damage.count_troops(entry.unit.troops)
        among_wrecks = entity.section in (SALVAGE, DEVASTATED) and not entity.killed_by_us
        if among_wrecks and entry.damage.may_be_wreck:
            entry.damage.destroyed, entry.damage.doubts = entry.damage.destroyed or "a wreck", []
            entry.notes.append("The file does not say whose wreck this is: delete it if it is not yours.")
        elif entity.section == ELSEWHERE or (entity.among_wrecks and entry.damage.destroyed):
            entry.notes.append("The file does not say whose this is: delete it if it is not yours.")
        elif entity.section not in OUR_SECTIONS:
            others.append(entry.unit.name)
            continue
        force.entries.append(entry)
    force.remarks += [*listing("Left out as allies or enemies", others), *left_to_check(force.entries)]
    return force
