"""Brings the old workbook's list of sheets, its defined names and its settings up to date."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from itertools import count

from owxl.core.errors import Problem
from owxl.sheets.references import references
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.carry.ownership import defined_names, global_names, marked_as_yours
from owxl.xlsx.saved_file import (
    MAIN,
    ON,
    RELATED,
    WORKBOOK,
    Element,
    SavedFile,
    keep_saved_values,
    remove,
    section,
)

_ORDER = (
    *("sheets", "functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize"),
    *("customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)
_SCOPE = "localSheetId"
_LAID_OUT_ANEW = "_xlnm.print_titles", "_xlnm._filterdatabase"


def sheet_entries(file: SavedFile) -> list[Element]:
    return list(file.xml(WORKBOOK).iterfind(f"{MAIN}sheets/*"))


def rename_clashes(file: SavedFile, fresh: SavedFile, rewriter: FormulaRewriter) -> None:
    """Find other names for the user's sheets and defined names that are called as owxl's new ones are."""
    ownership, to_look_at = rewriter.ownership, rewriter.notes.to_look_at
    old, new = ([each.get("name") for each in sheet_entries(book)] for book in (file, fresh))
    for name in old:
        if name in ownership.owxl_sheets:
            rewriter.new_titles |= (
                {name.casefold(): ownership.owxl_sheets[name]} if name != ownership.owxl_sheets[name] else {}
            )
        elif name in ownership.retired:
            rewriter.new_titles[name.casefold()] = marked_as_yours(name, [*old, *new], "old")
        elif name.casefold() in map(str.casefold, new):
            rewriter.new_titles[name.casefold()] = other = marked_as_yours(name, [*old, *new])
            to_look_at.append(Problem(f"This is your sheet {name}, as owxl now has one of that name.", other))
    taken = global_names(file) | global_names(fresh)
    for name in (each.get("name") for each in defined_names(file) if each.get(_SCOPE) is None):
        if name.casefold() in global_names(fresh).keys() - ownership.owxl_names:
            rewriter.new_names[name.casefold()] = other = _unused(f"{name}_yours", taken)
            to_look_at.append(Problem(f"Your name {name} is now {other}, as owxl has one like it."))
    for name, text in global_names(file).items():
        for area in references(text) if name in ownership.owxl_names else ():
            if (move := rewriter.moves.get(area.sheet.casefold())) and len(
                move.columns.runs(area.columns)
            ) > 1:
                rewriter.reshaped.add(name)


def _unused(name: str, taken: Collection[str]) -> str:
    return next(
        each for number in count(1) if (each := name + str(number) * (number > 1)).casefold() not in taken
    )


def update(file: SavedFile, fresh: SavedFile, rewriter: FormulaRewriter) -> None:
    before = sheet_entries(file)
    users = _users_names(file, rewriter)
    for entry in before:
        entry.set("name", rewriter.new_titles.get(entry.get("name").casefold(), entry.get("name")))
    _add_sheets(file, fresh)
    retired = set(map(rewriter.title, rewriter.ownership.retired))
    section(file.xml(WORKBOOK), "sheets", _ORDER).extend(
        each for each in before if each.get("name") in retired
    )
    numbers = {each.get("name"): str(number) for number, each in enumerate(sheet_entries(file))}
    ours = list(map(deepcopy, defined_names(fresh)))
    views = file.xml(WORKBOOK).findall(f"{MAIN}bookViews/*")
    _renumber(users, _SCOPE, before, numbers)
    _renumber(views, "activeTab", before, numbers)
    _renumber(ours, _SCOPE, sheet_entries(fresh), numbers)
    section(file.xml(WORKBOOK), "definedNames", _ORDER)[:] = [*ours, *users]
    _update_settings(file, rewriter)
    _make_tables_unique(file)


def _users_names(file: SavedFile, rewriter: FormulaRewriter) -> list[Element]:
    sheets, users = [each.get("name") for each in sheet_entries(file)], []
    for name in defined_names(file):
        key, scope = name.get("name").casefold(), name.get(_SCOPE)
        home = sheets[int(scope)] if scope else ""
        ours = home in rewriter.ownership.owxl_sheets or not home
        if key in rewriter.ownership.is_result.names or (
            ours and key in (*rewriter.ownership.owxl_names, *_LAID_OUT_ANEW)
        ):
            continue
        if key.startswith("_xlnm."):  # A print area is good in any shape.
            name.text = rewriter.rewritten(name.text or "", home).text
        else:
            name.text = rewriter.rewrite(name.text or "", home, Problem(f"The name {name.get('name')}: "))
        name.set("name", rewriter.new_names.get(key, name.get("name")))
        users.append(name)
    return users


def _add_sheets(file: SavedFile, fresh: SavedFile) -> None:
    """Each sheet that is new goes after the one that it follows in a new workbook."""
    entries = {each.get("name"): each for each in sheet_entries(file)}
    links, position = {link.id: link for link in fresh.links(WORKBOOK)}, 0
    sheets = section(file.xml(WORKBOOK), "sheets", _ORDER)
    for entry in map(deepcopy, sheet_entries(fresh)):
        if entry.get("name") not in entries:
            link = file.adopt(WORKBOOK, fresh, links[entry.get(f"{RELATED}id")])
            entry.set(f"{RELATED}id", link.id)
            entry.set("sheetId", str(1 + max(int(each.get("sheetId")) for each in sheets)))
            sheets.insert(position, entry)
            for view in file.xml(link.target).iter(f"{MAIN}sheetView"):
                view.set("tabSelected", "0")
        position = sheets.index(entries.get(entry.get("name"), entry)) + 1


def _renumber(
    elements: list[Element], attribute: str, sheets: list[Element], numbers: Mapping[str, str]
) -> None:
    """Change an attribute from a position among `sheets` to that sheet's position in the new order."""
    for element in elements:
        if (number := element.get(attribute, "0" if attribute == "activeTab" else None)) and int(
            number
        ) < len(sheets):
            element.set(attribute, numbers[sheets[int(number)].get("name")])


def _update_settings(file: SavedFile, rewriter: FormulaRewriter) -> None:
    root = file.xml(WORKBOOK)
    calculation = section(root, "calcPr", _ORDER)
    calculation.attrib.pop("calcMode", None)  # By hand, it would leave the banner out of date.
    keep_saved_values(calculation)
    for link in file.links(WORKBOOK, "calcChain"):  # Excel makes its list of the formulas again.
        file.unlink(WORKBOOK, link)
    for views in root.findall(f"{MAIN}customWorkbookViews"):
        remove(views)
        rewriter.notes.lost.append(Problem("the custom views."))
    for settings in root.iterfind(f"{MAIN}workbookPr"):
        if settings.attrib.pop("date1904", None) in ON:
            message = (
                "The workbook no longer counts dates from 1904. Add 1462 to the dates in your own cells."
            )
            rewriter.notes.to_look_at.append(Problem(message))


def _make_tables_unique(file: SavedFile) -> None:
    """Change a table's number or name that is taken. The fresh workbook's come last, so the user's stay."""
    used = {table for sheet in file.linked(WORKBOOK) for table in file.linked(sheet, "table")}
    tables = [file.xml(part) for part in file.parts if part in used]
    numbers, names = set(), set(global_names(file))
    for table in tables:
        if table.get("id") in numbers:
            table.set("id", str(1 + max(int(each.get("id")) for each in tables)))
        if (name := _unused(table.get("displayName"), names)) != table.get("displayName"):
            table.attrib.update({"name": name, "displayName": name})
        numbers.add(table.get("id"))
        names.add(name.casefold())
