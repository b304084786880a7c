"""Makes cell edits in a copy of a saved workbook, and leaves all else in it as it was.

The saved values of owxl's own formulas are renewed, so that the copy reads right before it is recalculated.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from lxml import etree

from owxl.core.names import printable
from owxl.records import live
from owxl.sheets.book import Book, book_in
from owxl.sheets.contents import CALC_SHEET, PROBLEMS_SHEET, is_look_up
from owxl.sheets.edits import Formula, Values
from owxl.sheets.results import ALERT, BANNER, result_shown
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.saved_file import MAIN, WORKBOOK, Element, SavedFile, keep_saved_values
from owxl.xlsx.sheet_xml import sheet_parts
from owxl.xlsx.worksheet import FORMULA, VALUE, Worksheet, write_text


def patched(saved: SavedWorkbook, edits: Sequence[Values | Formula]) -> bytes:
    file, parts = SavedFile(saved.parts), sheet_parts(saved.parts)
    sheet_named = cache(lambda name: Worksheet(file.xml(parts[name])))
    for edit in edits:
        for place, value in edit.each():
            _write(cell := sheet_named(edit.sheet).cell(place), "" if isinstance(edit, Formula) else value)
            if isinstance(edit, Formula):
                etree.SubElement(cell, FORMULA).text = edit.text
    look_ups = []
    for name in dict.fromkeys(edit.sheet for edit in edits):
        sheet_named(name).tidy()
        rows = {row for edit in edits if edit.sheet == name for (row, _), _ in edit.each()}
        formulas = sheet_named(name).formulas().items()
        look_ups += [(name, place) for place, text in formulas if place[0] in rows and is_look_up(text)]
    for name, place in look_ups:
        _save_value(sheet_named(name).cell(place), None)  # Reading the book then looks it up anew.
    for link in file.links(WORKBOOK, "calcChain"):  # Excel calls one that lists a former formula damage.
        file.unlink(WORKBOOK, link)
    book = book_in(SavedWorkbook(file.packed()))
    grids = {grid.sheet: grid for grid in book.grids.values()}
    for name, (row, column) in look_ups:
        found = grids[name].rows[row - grids[name].top][column - 1]
        _save_value(sheet_named(name).cell((row, column)), found)
    if book.areas:
        own = {*grids, *(sheet.name for sheet in book.kind.sheets), PROBLEMS_SHEET} & parts.keys()
        _renew_results(book, sheet_named(CALC_SHEET), map(sheet_named, own))
        for calculation in file.xml(WORKBOOK).iterfind(f"{MAIN}calcPr"):
            keep_saved_values(calculation)
    return file.packed()


def _write(cell: Element, value: float | str) -> None:
    write_text(cell, value if isinstance(value, str) else "")
    if not isinstance(value, str):
        etree.SubElement(cell, VALUE).text = f"{value:.15g}"


def _save_value(cell: Element, value: object) -> None:
    cell[:] = cell.findall(FORMULA)
    cell.attrib.pop("t", None)
    if isinstance(value, str):
        cell.set("t", "str")
        # LibreOffice recalculates a formula whose saved text is empty, which fails without the add-in.
        (saved := etree.SubElement(cell, VALUE)).text = printable(value) or " "
        saved.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    elif value is not None:
        etree.SubElement(cell, VALUE).text = f"{value:.15g}"


def _renew_results(book: Book[SavedWorkbook], calc: Worksheet, sheets: Iterable[Worksheet]) -> None:
    report, blocks = book.report(), book.blocks()
    results = [live.results(report, [block]) for block in blocks]
    for row, result in enumerate(chain.from_iterable(results), 1):
        _save_value(calc.cell((row, live.RESULTS_COLUMN + 1)), result)
    value: float | str
    for sheet in calc, *sheets:
        for (row, column), text in sheet.formulas().items():
            if BANNER.search(text):
                value = report.banner
            elif ALERT.search(text):
                value = report.first_problem
            elif place := result_shown(text, row, blocks):
                number, index = place
                value = results[number][index] if 0 <= index < len(results[number]) else ""
            else:
                continue
            _save_value(sheet.cells[row, column], value)
