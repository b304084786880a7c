"""A file that lists units becomes a catalogue: MekBay's JSON, the Master Unit List's, or a table."""

import json
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any

from owxl.catalog.index import Catalog
from owxl.catalog.table import UnitRow, is_hangar, rows_in_turn
from owxl.core.errors import RuleError
from owxl.core.files import MEGABYTE, read_bytes
from owxl.records.imported import listing
from owxl.records.rows import MOST_ROWS, Source, checked
from owxl.xlsx.grids import decoded, read_grids

LARGEST_LIST = 100 * MEGABYTE
MEGAMEK_CREDIT = "Data by the MegaMek Team, CC BY-NC-SA 4.0."
MUL_CREDIT = "Data from the Master Unit List."
_MOST_JSON_VALUES = 10_000_000  # Keeps parsing within memory, at over three times MekBay's list.
_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # Byte-order marks, and space in any Unicode encoding.

Entry = dict[str, Any]


def opens_with(data: bytes, *marks: bytes) -> bool:
    return data[:4096].lstrip(_PADDING).startswith(marks)


def read_catalog(path: Path) -> Catalog:
    data = read_bytes(path, LARGEST_LIST)
    if opens_with(data, b"{") or path.suffix.lower() == ".json":
        return from_json(data, path.name)
    if is_hangar(grids := read_grids(path)):
        raise RuleError(f"{path.name} is a MekHQ hangar, which has no list prices. Import it as a force.")
    rows, unread = rows_in_turn(grids, path.name, UnitRow)
    if not (first := next(rows, None)):
        raise RuleError(f"{path.name} lists no units. Put them in the rows below its header.")
    columns, credits = first.source.cells.keys(), [f"From {path.name}."]
    if columns & {"link_id", "megamek_name", "subtype"}:
        credits.append(MEGAMEK_CREDIT)
    if {"mul_id", "name"} <= columns:
        credits.append(MUL_CREDIT)
    # A slip in a heading would lose every price. Nobody misses the other columns of a whole list.
    lost = listing("Columns not read", unread.columns if not {"bv", "cost"} <= columns else [])
    return Catalog(
        map(UnitRow.facts, chain([first], rows)), credits, " ".join([unread.notice, *lost]).strip()
    )


def from_json(data: bytes, origin: str) -> Catalog:
    cure = "Save MekBay's units.json, or a Master Unit List reply, again."
    if data.count(b",") + 3 * (data.count(b"{") + data.count(b"[")) > _MOST_JSON_VALUES:
        raise RuleError(f"{origin} is over the limit of {_MOST_JSON_VALUES:,} values. {cure}")
    try:
        document = json.loads(decoded(data))
    except (ValueError, RecursionError):
        raise RuleError(f"{origin} is not JSON, or it is cut short. {cure}") from None
    for field, (cells, credit) in _LAYOUTS.items():
        entries = document.get(field) if isinstance(document, dict) else None
        if not isinstance(entries, list):
            continue
        if len(entries) > MOST_ROWS:
            raise RuleError(f"{origin} is over the limit of {MOST_ROWS:,} units. Save a shorter list.")
        rows = (_row(cells(entry), origin) for entry in entries if isinstance(entry, dict))
        if units := [row.facts() for row in rows if row.design]:
            return Catalog(units, [credit])
    raise RuleError(f"{origin} lists no units. {cure}")


def _row(cells: Entry, origin: str) -> UnitRow:
    """Nobody can mend a published list, so a figure that makes no sense is unknown, and is asked for."""
    given = {name: cell for name, cell in cells.items() if isinstance(cell, str | int | float)}
    for name, cell in given.items():
        if isinstance(cell, str):  # JSON can spell half a character, which no file can hold.
            given[name] = cell.encode(errors="replace").decode()
    return checked((Source(origin), given), UnitRow, [])


def _mekbay(entry: Entry) -> Entry:
    squads, size, quirks = entry.get("squads"), entry.get("squadSize"), entry.get("quirks")
    same = ("chassis", "model", "year", "tons", "bv", "cost", "level", "type", "subtype", "omni")
    return {name: entry.get(name) for name in same} | {
        "pv": card.get("PV") if isinstance(card := entry.get("as"), dict) else None,
        "link_id": entry.get("name"),
        "link_uuid": entry.get("uuid"),
        "mul_id": entry.get("mul1id") or entry.get("id"),
        "tech": "Mixed" if entry.get("mixed") is True else entry.get("techBase"),
        "motive": entry.get("moveType"),
        "troops": squads * size or None if isinstance(squads, int) and isinstance(size, int) else None,
        "quirks": ";".join(map(str, quirks)) if isinstance(quirks, list) else quirks,
    }


def _master_unit_list(entry: Entry) -> Entry:
    def label(field: str) -> Any:
        return found.get("Name") if isinstance(found := entry.get(field), dict) else found

    moves = str(entry.get("BFMove") or "")
    return {
        "name": entry.get("Name"),
        "chassis": entry.get("Class"),
        "model": None if entry.get("Name") else entry.get("Variant"),
        "type": label("Type"),
        "motive": {"v": "VTOL", "g": "WiGE", "n": "Naval", "s": "Submarine"}.get(moves[-1:]),
        "tons": entry.get("Tonnage"),
        "bv": entry.get("BattleValue"),
        "pv": entry.get("BFPointValue"),
        "cost": entry.get("Cost"),
        "year": entry.get("DateIntroduced"),
        "tech": label("Technology"),
        "level": entry.get("Rules"),
        "mul_id": entry.get("Id"),
        "omni": "OMNI" in str(entry.get("BFAbilities")).replace(" ", "").split(",") or None,
    }


_LAYOUTS: dict[str, tuple[Callable[[Entry], Entry], str]] = {
    "units": (_mekbay, f"From MekBay. {MEGAMEK_CREDIT}"),
    "Units": (_master_unit_list, MUL_CREDIT),
}
