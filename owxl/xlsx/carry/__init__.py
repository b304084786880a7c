"""Upgrades a workbook while keeping all that the user added to it.

The result is the old file with owxl's own cells, names and formats replaced by those of a fresh workbook. So
whatever owxl knows nothing of, such as a theme, a text box or a pivot table, stays without being asked for.

Throughout, `old` is the user's workbook and `new` or `fresh` the one just made from the same entries.
`ownership` finds which sheets are owxl's, `matching` pairs each with its new version and finds how its cells
move, and `formulas` rewrites the user's formulas to suit. `old_sheet`, `fresh_sheet` and `versions` hold a
sheet without a tree of all its cells. The other modules each carry one kind of thing.
"""

from typing import Any

from openpyxl import Workbook

from owxl.core.errors import RuleError
from owxl.core.names import printable
from owxl.records.layout import Table
from owxl.records.rows import Grid
from owxl.sheets.book import Book
from owxl.sheets.contents import LISTS_SHEET, UNITS_SHEET, Contents
from owxl.sheets.look import HEADER_ROW
from owxl.xlsx import package
from owxl.xlsx.carry import sheet_list, user_sheets
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.carry.fresh_sheet import FreshSheet
from owxl.xlsx.carry.matching import pair_of, record_rows
from owxl.xlsx.carry.notes import Notes
from owxl.xlsx.carry.old_sheet import OldSheet
from owxl.xlsx.carry.ownership import HIDDEN_SHEETS, Ownership, ResultTest, global_names
from owxl.xlsx.carry.owxl_sheets import replace_cells, upgrade_sheet
from owxl.xlsx.carry.tables import TableCarrier
from owxl.xlsx.carry.versions import new_version, old_version
from owxl.xlsx.cell_text import without_spills
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.saved_file import MAIN, WORKBOOK, SavedFile
from owxl.xlsx.sheet_xml import require_within_limits, sheet_parts
from owxl.xlsx.styles import Palette, Styles

__all__ = ["Notes", "upgraded_file", "with_empty_rows"]


def with_empty_rows(book: Book[SavedWorkbook], contents: Contents) -> Contents:
    """`contents` with the empty rows that the book has among its records. Any added rows come last."""
    found, typed = dict(contents), book.typed()
    for table in book.kind.inputs:
        if isinstance(table, Table) and table.name in typed:
            rows = list(record_rows(book, table, typed[table.name]).values())[1:]
            records = dict(zip(rows, contents[table.name], strict=False))
            kept = (records.get(row, {}) for row in range(HEADER_ROW + 1, max(rows, default=0) + 1))
            found[table.name] = [*kept, *contents[table.name][len(rows) :]]
    return found


def upgraded_file(book: Book[SavedWorkbook], fresh_data: bytes, call_prefix: str, notes: Notes) -> SavedFile:
    """`fresh_data` is a new workbook made from the book's contents `with_empty_rows`."""
    old, fresh = book.workbook or _as_workbook(*book.grids.values()), SavedFile(package.unpack(fresh_data))
    file = SavedFile(old.parts)
    if not file.xml(WORKBOOK).tag.startswith(MAIN):
        raise RuleError(f"This is a Strict Open XML workbook. {package.SAVE_AS}.")
    sheets, styles, palette = _in_shared_formats(file, fresh)
    rewriter = FormulaRewriter(ownership := Ownership(book, old, fresh, sheets), notes, call_prefix)
    parts, fresh_parts, typed = sheet_parts(old.parts), sheet_parts(fresh.parts), book.typed()
    typed[UNITS_SHEET] = [
        each for each in book.typed_units if ownership.owxl_sheets.get(each[0].sheet) == UNITS_SHEET
    ]
    pairs, is_new_result = [], ResultTest(global_names(fresh), has_calc=True)
    for name, title in ownership.owxl_sheets.items():
        part = parts[name]
        if title in HIDDEN_SHEETS:
            notes.lost += ownership.users_lists(name) if title == LISTS_SHEET else ()
            file.cut_rows(part)
            replace_cells(file, part, sheets[title])
            continue
        before = old_version(part, OldSheet(file, part), old.grid(name), ownership.is_result)
        after = new_version(title, fresh_parts[title], sheets[title], is_new_result)
        pairs.append(pair_of(book, typed.get(title, ()), before, after))
    rewriter.moves = {pair.old.name.casefold(): pair.move for pair in pairs}
    sheet_list.rename_clashes(file, fresh, rewriter)
    for pair in pairs:
        TableCarrier(pair, file, rewriter).note_columns()
    for name, part in parts.items():
        user_sheets.rewrite_drawings(file, part, name, rewriter)
        if name not in ownership.owxl_sheets and part in file.parts:
            user_sheets.rewrite_formulas(file, part, name, rewriter)
    user_sheets.rewrite_pivot_tables(file, rewriter)
    for pair in pairs:
        upgrade_sheet(pair, file, fresh, rewriter, styles, palette)
    sheet_list.update(file, fresh, rewriter)
    return file


def _as_workbook(roster: Grid) -> SavedWorkbook:
    """A CSV file's table, so that its other columns are carried as a sheet's are."""
    workbook = Workbook()
    sheet: Any = workbook.active
    sheet.title = roster.sheet
    for row, texts in enumerate(roster.rows, 1):
        for column, text in enumerate(texts, 1):
            if text:
                sheet.cell(row, column, printable(text)).data_type = "s"
    return SavedWorkbook(package.pack(package.saved(workbook)))


def _in_shared_formats(file: SavedFile, fresh: SavedFile) -> tuple[dict[str, FreshSheet], Styles, Palette]:
    """Add the fresh workbook's formats to the old one's, and give its sheets their numbers there."""
    for kind in "styles", "sheetMetadata":
        for link in () if file.linked(WORKBOOK, kind) else fresh.links(WORKBOOK, kind):
            file.adopt(WORKBOOK, fresh, link)
    styles, ours = (Styles(each.xml(each.linked(WORKBOOK, "styles")[0])) for each in (file, fresh))
    cells, conditions = styles.adopt_all(ours)
    spills = any(
        file.xml(each).find(f"{MAIN}cellMetadata") is not None
        for each in file.linked(WORKBOOK, "sheetMetadata")
    )
    sheets, formats = {}, {b"%d" % number: each.encode() for number, each in enumerate(cells)}
    for name, part in sheet_parts(fresh.parts).items():
        rows = fresh.cut_rows(part)
        sheets[name] = sheet = FreshSheet(fresh.xml(part), rows if spills else without_spills(rows), formats)
        require_within_limits(name, rows, sheet.corner)
        fresh.rows[part] = sheet.xml_of_rows
        for rule in sheet.root.iterfind(f".//{MAIN}cfRule"):
            rule.set("dxfId", conditions[int(rule.get("dxfId"))])
    return sheets, styles, Palette(set(map(styles.marking_of, cells)), set(map(styles.effect, conditions)))
