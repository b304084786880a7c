"""Turns one of owxl's old sheets into its new version, with all that the user added to it."""

from owxl.core.errors import Problem
from owxl.xlsx.carry import drawings
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.carry.fresh_sheet import FreshSheet
from owxl.xlsx.carry.matching import SheetPair
from owxl.xlsx.carry.range_settings import RangeSettingsCarrier
from owxl.xlsx.carry.tables import TableCarrier
from owxl.xlsx.carry.user_cells import CellCarrier
from owxl.xlsx.saved_file import MAIN, ON, SavedFile, insert, section, tag_of
from owxl.xlsx.styles import Palette, Styles
from owxl.xlsx.worksheet import SHEET_ORDER, tidy_lists

_REWRITTEN = "dimension", "sheetViews", "sheetFormatPr", "cols"
_KEPT_IF_THERE = "sheetPr", "pageMargins", "pageSetup"
_OUTDATED = "autoFilter", "sortState", "customSheetViews", "colBreaks", "ignoredErrors"
_PROTECTION = "sheetProtection", "protectedRanges"


def upgrade_sheet(
    pair: SheetPair,
    file: SavedFile,
    fresh: SavedFile,
    rewriter: FormulaRewriter,
    styles: Styles,
    palette: Palette,
) -> None:
    old, new, move, unread = pair
    CellCarrier(old, new, move, unread, rewriter, styles, palette.markings).carry()
    RangeSettingsCarrier(old, new, move, rewriter, styles, palette.effects).carry()
    TableCarrier(pair, file, rewriter).carry(fresh)
    drawings.move_drawings(file, old.part, move)
    drawings.add_owxl_charts(file, old.part, old.sheet, fresh, new.part)
    if any(each.get("sheet") in ON for each in old.sheet.root.iterfind(f"{MAIN}sheetProtection")):
        rewriter.notes.lost.append(Problem("the protection, which would lock the cream cells.", old.name))
    new.sheet.tidy()
    replace_cells(file, old.part, new.sheet)


def replace_cells(file: SavedFile, part: str, new: FreshSheet) -> None:
    """Give the new one's cells to an old sheet whose rows were cut out. Whatever else it holds stays."""
    root, views = file.xml(part), f"{MAIN}sheetViews/*"
    selected = any(each.get("tabSelected") in ON for each in root.iterfind(views))
    root[:] = [each for each in root if tag_of(each) not in (*_REWRITTEN, *_OUTDATED, *_PROTECTION)]
    for each in new.root.iterchildren(*(MAIN + tag for tag in (*_REWRITTEN, *_KEPT_IF_THERE))):
        if root.find(each.tag) is None:
            insert(root, each, SHEET_ORDER)
    section(root, "sheetData", SHEET_ORDER)
    root.find(views).set("tabSelected", str(int(selected)))
    tidy_lists(root)
    file.rows[part] = new.xml_of_rows
