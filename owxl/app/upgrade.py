"""Writes a workbook anew, for this release, another program or more rows, and keeps the user's work."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from owxl.app.new import leagues_rules
from owxl.app.program import Program
from owxl.catalog import store
from owxl.catalog.sheet import with_technology
from owxl.records.imported import Summary
from owxl.sheets.book import Book, book_in
from owxl.sheets.contents import UNITS_SHEET
from owxl.sheets.edits import Change, NoRoomError
from owxl.xlsx.carry import Notes, upgraded_file, with_empty_rows
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.patch import patched
from owxl.xlsx.starter import workbook


class Upgraded(NamedTuple):
    data: bytes
    notes: list[str]  # What could not be carried over, and what needs a look.


def upgraded(
    book: Book[SavedWorkbook], program: Program, league: Path | None = None, spare_rows: int = 0
) -> Upgraded:
    fresh, notes = _fresh_workbook(book, program, league, spare_rows), Notes()
    data = program.renew(upgraded_file(book, fresh, program.call_prefix, notes), fresh, notes.lost)
    return Upgraded(data, list(notes.lines()))


def _fresh_workbook(
    book: Book[SavedWorkbook], program: Program, league: Path | None, spare_rows: int
) -> bytes:
    """A new workbook with the same entries."""
    contents = book.contents() | leagues_rules(league, book.kind)
    if (units := contents.get(UNITS_SHEET)) and not any("tech" in unit for unit in units):
        contents[UNITS_SHEET] = with_technology(units, store.chosen(None))
    fresh = workbook(book.kind, with_empty_rows(book, contents), spare_rows, program.runs_on_the_web)
    # Only a program that marks owxl's calls changes the cells. Any other gets its code from `renew`.
    return program.adapt(fresh) if program.call_prefix else fresh


def changed_copy(
    book: Book[SavedWorkbook], change: Callable[[Book[SavedWorkbook]], Change], program: Program, moves: bool
) -> tuple[Upgraded, Summary]:
    """A copy with a change made. It is upgraded first only if it `moves` to another program or lacks room."""
    rows = 0
    try:
        edits, summary = change(book)
        if book.workbook and not moves:
            return Upgraded(patched(book.workbook, edits), []), summary
    except NoRoomError as lack:
        rows = lack.rows
    data, notes = upgraded(book, program, spare_rows=rows)
    notes += ["The workbook lacked room for this, so the copy is also upgraded."] * bool(rows)
    edits, summary = change(book_in(saved := SavedWorkbook(data)))
    return Upgraded(patched(saved, edits), notes), summary
