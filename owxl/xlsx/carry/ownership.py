"""Tells owxl's sheets, names and formulas in an old workbook from the user's, by their roles."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import count

from owxl.core.errors import Problem
from owxl.sheets.book import Book
from owxl.sheets.contents import CALC_SHEET, LISTS_SHEET
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import identifier
from owxl.sheets.references import names, references
from owxl.xlsx.carry.fresh_sheet import FreshSheet
from owxl.xlsx.carry.notes import problem_at
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.saved_file import MAIN, WORKBOOK, Element, SavedFile
from owxl.xlsx.sheet_xml import formulas

HIDDEN_SHEETS = CALC_SHEET, LISTS_SHEET
_LONGEST_TITLE = 31
_MAY_BE_RESULT = re.compile(rf"_\d|{CALC_SHEET}", re.IGNORECASE)
_LAST_NUMBER = re.compile(r",\d+\)$")


def defined_names(file: SavedFile) -> list[Element]:
    return list(file.xml(WORKBOOK).iter(f"{MAIN}definedName"))


def global_names(file: SavedFile) -> dict[str, str]:
    """What each name of the whole workbook stands for. Names ignore case."""
    found = (each for each in defined_names(file) if each.get("localSheetId") is None)
    return {each.get("name").casefold(): each.text or "" for each in found}


def marked_as_yours(name: str, taken: Collection[str], mark: str = "yours") -> str:
    """Another name for a sheet or a column of the user's, whose own name owxl now needs."""
    endings = (f" ({mark})" if number == 1 else f" ({mark} {number})" for number in count(1))
    others = (name[: _LONGEST_TITLE - len(ending)] + ending for ending in endings)
    return next(each for each in others if each.casefold() not in map(str.casefold, taken))


class ResultTest:
    """Says whether a formula is one of owxl's results, which read the hidden sheets of its workbook."""

    def __init__(self, defined: Mapping[str, str], has_calc: bool) -> None:
        self.has_calc = has_calc
        # A numbered name stands for other cells in each layout, so nothing that uses one can be carried.
        self.names = {
            name
            for name, sheets in _sheets_named(defined).items()
            if has_calc and re.search(r"_\d+$", name) and sheets <= set(HIDDEN_SHEETS)
        }
        self._reads_hidden_sheets = cache(self._parsed)

    def __call__(self, formula: str) -> bool:
        if not _MAY_BE_RESULT.search(formula):
            return False
        # The rows of a list differ only in their last number, so one of them is parsed for all.
        return self._reads_hidden_sheets(_LAST_NUMBER.sub(")", formula))

    def _parsed(self, formula: str) -> bool:
        return any(each.name.casefold() in self.names for each in names(formula)) or (
            self.has_calc and any(each.is_on(CALC_SHEET) for each in references(formula))
        )


def _sheets_named(defined: Mapping[str, str]) -> dict[str, set[str]]:
    """The sheets that each name points at."""
    return {name: {each.sheet for each in references(text)} for name, text in defined.items()}


class Ownership:
    """Which of the old workbook's sheets and names are owxl's. All others are the user's."""

    def __init__(
        self,
        book: Book[SavedWorkbook],
        old: SavedWorkbook,
        fresh: SavedFile,
        sheets: Mapping[str, FreshSheet],
    ) -> None:
        layout = old.grid(CALC_SHEET).rows if CALC_SHEET in old.sheets else ()
        self._old, self._sheets = old, sheets
        self.is_result = ResultTest(old.names, has_calc=any("owxl" in row for row in layout))
        before, after = _sheets_named(old.names), _sheets_named(global_names(fresh))
        shared = before.keys() & after.keys()
        self._named_sheets = {sheet for name in shared for sheet in before[name] & after[name]}
        retired = {sheet.name for sheet in book.kind.retired}
        # The old input sheets whose entries have moved to other sheets. They stay, as the user's.
        self.retired = {grid.sheet for name, grid in book.grids.items() if name in retired}
        # The old sheets that are owxl's, each with its new name.
        self.owxl_sheets = {grid.sheet: name for name, grid in book.grids.items() if name not in retired}
        for name in sheets:
            if name not in self.owxl_sheets.values() and (found := next(self._candidates(name), None)):
                self.owxl_sheets[found] = name
        calls = formulas(old.sheets[CALC_SHEET]) if self.is_result.has_calc else ()
        called = {each.name.casefold() for cell in calls for each in names(cell.text)}
        in_place = {name for name in shared if set(map(self.owxl_sheets.get, before[name])) <= after[name]}
        # The old defined names that are owxl's.
        self.owxl_names = self.is_result.names | in_place | (shared & called)

    def uses_owxl_names(self, formula: str) -> bool:
        return any(each.name.casefold() in self.owxl_names for each in names(formula))

    def users_lists(self, sheet: str) -> Iterator[Problem]:
        """What the user typed beside owxl's lists on their hidden sheet, which is replaced whole."""
        defined = self._old.names
        areas = [each for name in self.owxl_names for each in references(defined[name]) if each.is_on(sheet)]
        ours = {column for area in areas for column in area.columns}
        for row, cells in enumerate(self._old.grid(sheet).rows if ours else (), 1):
            for column in (each for each, value in enumerate(cells, 1) if value != "" and each not in ours):
                yield problem_at(sheet, (row, column), "your own list. Keep it on a sheet of your own.")

    def _candidates(self, name: str) -> Iterator[str]:
        """The old sheets that may be one of the new workbook's computed sheets."""
        # The bytes are searched, as a user's large sheet would otherwise be parsed for each of owxl's.
        results = re.compile(rf"\b{identifier(name)}_results_\d".encode(), re.IGNORECASE)
        for old, xml in self._old.sheets.items():
            if old in self.owxl_sheets:
                continue
            if old.casefold() == name.casefold():
                if old in self._named_sheets or results.search(xml) or self._titled_alike(old, name):
                    yield old
            elif (
                name not in self._old.sheets and name.casefold() not in old.casefold() and results.search(xml)
            ):
                yield old  # It was renamed. A name such as "Force (2)" marks a copy instead.

    def _titled_alike(self, old: str, new: str) -> bool:
        title = self._sheets[new].written(1)[1].value
        return any(title in row for row in self._old.grid(old).rows[:HEADER_ROW])
