"""Keeps the user's own sheets, and every chart and pivot table, pointing at the same cells of owxl's."""

import re
from html import escape, unescape

from owxl.core.errors import Problem
from owxl.sheets.contents import is_look_up
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.references import parsed, sheet_prefix
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.saved_file import MAIN, WORKBOOK, SavedFile, remove, tag_of
from owxl.xlsx.worksheet import VALUE, Place, Worksheet, keep_value_only, tidy_lists, write_text

_POINTS_AT_CELLS = re.compile(rb"<(?:\w+:)?(?:f|formula\d|cfRule|hyperlink|control|tablePart)\b")
_CONTROL = re.compile(rb"(<(?:\w+:)?Fmla(?:Link|Range)>)([^<]+)")
_RETIRED = "owxl no longer reads this sheet, as its entries have moved to new ones. You may delete it."
_WHAT = {
    "chart": "A chart",
    "chartEx": "A chart",
    "drawing": "A drawing",
    "ctrlProp": "A control",
    "conditionalFormatting": "A conditional format",
    "dataValidations": "A validation",
    "hyperlinks": "A link",
}


def rewrite_formulas(file: SavedFile, part: str, name: str, rewriter: FormulaRewriter) -> None:
    if not _POINTS_AT_CELLS.search(file.parts[part]) and name not in rewriter.ownership.retired:
        return  # A large sheet of plain data is never parsed.
    sheet, title = Worksheet(file.xml(part)), rewriter.title(name)
    tables = [file.xml(each) for each in file.linked(part, "table")]
    is_result = rewriter.ownership.is_result
    if name in rewriter.ownership.retired:
        _retire(sheet, title, rewriter)
    elif any(is_result(formula) for place, formula in sheet.formulas().items() if _in_banner(place)):
        _keep_as_backup(sheet, title, rewriter)
    for formula in [each for table in tables for each in table.iter(f"{MAIN}calculatedColumnFormula")]:
        if is_result(formula.text or ""):
            remove(formula)
    for place in sheet.formulas():
        rewriter.rewrite_cell(sheet.cells[place], name, place)
    for each in *sheet.root.iterchildren("{*}*"), *tables:
        if tag_of(each) != "sheetData":
            rewriter.rewrite_within(each, name, Problem(f"{_WHAT.get(tag_of(each), 'A rule')}: ", title))


def _in_banner(place: Place) -> bool:
    return place[0] < HEADER_ROW and place[1] == 1


def _retire(sheet: Worksheet, title: str, rewriter: FormulaRewriter) -> None:
    """The sheet stays whole, so that nothing of the user's is lost. Its banner says that it is not read."""
    for place in [place for place in sheet.formulas() if _in_banner(place)][:1]:
        write_text(sheet.cells[place], _RETIRED)
    _keep_values(sheet, rewriter)
    message = f"{_RETIRED} Your own cells and formulas are still here, and references to it still lead here."
    rewriter.notes.to_look_at.append(Problem(message, title))


def _keep_as_backup(sheet: Worksheet, title: str, rewriter: FormulaRewriter) -> None:
    """A sheet with owxl's banner is a copy of one of owxl's. Its formulas would now show other cells."""
    unsaved = _keep_values(sheet, rewriter)
    fate = "had no saved values, and are now empty" if unsaved else "now hold the values that they showed"
    rewriter.notes.to_look_at.append(
        Problem(f"This is a copy of one of owxl's sheets. Its results {fate}.", title)
    )


def _keep_values(sheet: Worksheet, rewriter: FormulaRewriter) -> bool:
    """Replace owxl's formulas with their values. Returns whether any had none."""
    ownership, unsaved = rewriter.ownership, False
    for place, formula in sheet.formulas().items():
        if _in_banner(place) or ownership.is_result(formula) or is_look_up(formula):
            cell = sheet.cells[place]
            unsaved = unsaved or (not cell.findtext(VALUE) and cell.get("t") != "str")
            keep_value_only(cell)
    for validations in sheet.root.findall(f"{MAIN}dataValidations"):
        validations[:] = [
            each for each in validations if not ownership.is_result(each.findtext("{*}formula1", ""))
        ]
    tidy_lists(sheet.root)
    return unsaved


def rewrite_drawings(file: SavedFile, part: str, name: str, rewriter: FormulaRewriter) -> None:
    def rewrite(found: re.Match[bytes]) -> bytes:
        where = Problem("A control: ", rewriter.title(name))
        return found[1] + escape(rewriter.rewrite(unescape(found[2].decode()), name, where), False).encode()

    for owner in part, *file.linked(part, "drawing"):
        for jump in file.jumps(owner):
            place, where = jump.get("Target")[1:], Problem("A link: ", rewriter.title(name))
            jump.set("Target", "#" + rewriter.rewrite(place, name, where))
        for link in file.links(owner):
            if link.kind in _WHAT and link.target in file.parts:
                where = Problem(f"{_WHAT[link.kind]}: ", rewriter.title(name))
                rewriter.rewrite_within(file.xml(link.target), name, where)
    for outlines in file.linked(part, "vmlDrawing"):
        file.parts[outlines] = _CONTROL.sub(rewrite, file.parts[outlines])


def rewrite_pivot_tables(file: SavedFile, rewriter: FormulaRewriter) -> None:
    """They find their columns by their headings, so a range may change its shape."""
    for part in file.linked(WORKBOOK, "pivotCacheDefinition"):
        for source in file.xml(part).iterfind(f"{MAIN}cacheSource/{MAIN}worksheetSource[@sheet][@ref]"):
            text = rewriter.rewritten(sheet_prefix(source.get("sheet")) + source.get("ref"), "").text
            if area := parsed(text):
                source.attrib.update({"sheet": area.sheet, "ref": str(area._replace(qualified=False))})
            else:
                rewriter.notes.to_look_at.append(Problem("A pivot table read cells that are gone. Mend it."))
