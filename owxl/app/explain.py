"""Says how one cell's figure was reached, or why there is none."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from owxl.cells import find
from owxl.cells.columns import BLANK, single
from owxl.cells.formula import literal
from owxl.cells.registry import EXPLAIN, WORKBOOK
from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.quote import Answer, Quote, in_words, shown
from owxl.core.values import UNSAVED, is_error
from owxl.records import live
from owxl.records.columns import shown_fields
from owxl.records.layout import Report
from owxl.records.rows import Grid
from owxl.records.rules_sheet import RULES_SHEET, read_league
from owxl.sheets import results
from owxl.sheets.book import Book, house_rules_in, owxl_book
from owxl.sheets.calls import PREFIXES, Call, Cells, calls
from owxl.sheets.contents import CALC_SHEET, SELF_TEST_SHEET, is_look_up
from owxl.sheets.workbook import CellFormula, Workbook
from owxl.systems import RULEBOOKS

Result = Quote | Answer | RuleError
_RETYPING = "In Calc or an older Excel, first select all the formula's cells, and end with Ctrl+Shift+Enter."


class Part(NamedTuple):
    """One thing to say: a heading, and the lines under it."""

    heading: str
    lines: tuple[str, ...] = ()


def explained(workbook: Workbook, sheet: str, row: int, column: int) -> list[Part]:
    """Nothing, if owxl has no hand in the cell. Rows and columns count from 1."""
    formula = next((each for each in workbook.formulas(sheet) if (row - 1, column - 1) in each.places), None)
    if formula and _priced(formula.text):
        return list(
            _Formula(workbook, sheet, formula).parts(row - 1 - formula.row, column - 1 - formula.column)
        )
    book = owxl_book(workbook)
    return list(_own_cell(book, sheet, row, formula.text if formula else "")) if book else []


def cells_in_error(workbook: Workbook) -> Iterator[str]:
    """The cells of the user's that call owxl and show an error."""
    for sheet in (each for each in workbook.sheets if each not in (CALC_SHEET, SELF_TEST_SHEET)):
        formulas = [each for each in workbook.formulas(sheet, PREFIXES) if _priced(each.text)]
        grid = workbook.grid(sheet) if formulas else Grid(sheet, ())
        for row, column in (place for formula in formulas for place in formula.places):
            if is_error(_at(grid, row, column)):
                yield grid.problem("", row, column).where


def _at(grid: Grid, row: int, column: int) -> Any:
    return grid.rows[row][column] if row < len(grid.rows) and column < len(grid.rows[row]) else ""


def _priced(formula: str) -> list[Call]:
    return [call for call in calls(formula) if call.name not in (EXPLAIN.name, WORKBOOK.name)]


class _Formula:
    def __init__(self, workbook: Workbook, sheet: str, formula: CellFormula) -> None:
        self.formula, self.cells = formula, Cells(workbook, sheet, formula.row + 1)

    def parts(self, down: int, across: int) -> Iterator[Part]:
        """Each call's working, for one of the cells that the formula fills."""
        text, shape = self.formula.text, (self.formula.rows, self.formula.columns)
        for call in (found := _priced(text)):
            rows = self._results(call)
            is_whole = call.end - call.start == len(text.strip())
            if (len(rows), len(rows[0])) == (1, 1):
                result = rows[0][0]
            elif is_whole and (down >= len(rows) or across >= len(rows[0])):
                yield Part(f"{call.name} has no answer for this cell, as its ranges are too short.")
                continue
            elif is_whole or (len(rows), len(rows[0])) == shape:
                result = rows[down][across]
            else:
                each_answer = (f"{number}. {_line(each)}" for number, each in enumerate(chain(*rows), 1))
                yield Part(f"{call.name} gives an answer for each cell of its range:", tuple(each_answer))
                continue
            yield _worked(call.name, result)
            if is_whole:
                yield from self._doubts(rows, result, down, across)
        yield from self._forgotten_rules(found)

    def _results(self, call: Call) -> list[list[Result]]:
        try:
            found = find(call.name).evaluate([single(self._value(each)) for each in call.arguments], {})
        except _UnreadableError:
            raise
        except RuleError as error:
            return [[error]]
        return found if isinstance(found, list) else [[found]]

    def _value(self, argument: str) -> Any:
        with suppress(LookupError):
            return self.cells.plain(argument)
        if argument.casefold() == RULES_SHEET.casefold():
            raise RuleError(
                "This workbook has no range called Rules. Choose Add house rules in the owxl menu."
            )
        text = argument
        while inner := _priced(text):
            text = text[: inner[0].start] + _as_constant(self._results(inner[0])) + text[inner[0].end :]
        try:
            with suppress(LookupError):
                return self.cells.plain(text)
            from owxl.xlsx.expressions import worked_out  # Pyodide and Windows on ARM cannot load this.

            return worked_out(text, self.cells)
        except (ImportError, LookupError):
            cure = "Look for a misspelt name in it. Or give it a cell of its own, and use that cell here."
            raise _UnreadableError(f"owxl cannot work out {quoted(argument)} by itself. {cure}") from None

    def _doubts(self, rows: list[list[Result]], result: Result, down: int, across: int) -> Iterator[Part]:
        """Where a cell that holds only this call does not show what it should."""
        row, column = self.formula.row + down, self.formula.column + across
        sheet = self.cells.grid(self.cells.sheet)
        seen, refused = (
            _at(sheet, row, column),
            [each for each in chain(*rows) if isinstance(each, RuleError)],
        )
        if isinstance(result, RuleError):
            return
        if refused and is_error(seen):
            yield Part(f"Another cell of the range is refused, and takes this one with it. {refused[0]}")
        elif seen not in (UNSAVED, "") and in_words(seen) != in_words(result):
            cure = "Recalculate: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice."
            yield Part(f"But the cell shows {in_words(seen)}. {cure}")
        if len(rows) > self.formula.rows == 1 and _at(sheet, row + 1, column) == "":
            cure = "select that many cells from this one down. Then press F2, Space and Ctrl+Shift+Enter."
            yield Part(f"This is the first of {len(rows):,} answers. To see them all, {cure}")

    def _forgotten_rules(self, found: list[Call]) -> Iterator[Part]:
        """Counting commas is hard, so this gives the whole call."""
        rules = house_rules_in(self.cells.workbook)
        matters = rules and read_league(rules, RULEBOOKS, []).changes()
        retyping = (_RETYPING,) if self.formula.rows * self.formula.columns > 1 else ()
        for call in found:
            others = [each for each in call.arguments if each.casefold() != RULES_SHEET.casefold()]
            with suppress(RuleError):  # An unknown name has been told of.
                function = find(call.name)
                before = len(function.signature.arguments) - 1
                is_misplaced = others != call.arguments and len(others) != before
                is_forgotten = matters and function.obeys_house_rules and others == call.arguments
                if (is_misplaced or is_forgotten) and not any(others[before:]):
                    mended = ",".join([*[*others, *[""] * before][:before], RULES_SHEET])
                    yield Part(f"To obey your house rules, write {call.name}({mended}).", retyping)


class _UnreadableError(RuleError):
    """It is no refusal of the call: only owxl's own reading of the formula has failed."""


def _as_constant(rows: list[list[Result]]) -> str:
    def written(result: Result) -> str:
        return "#VALUE!" if isinstance(result, RuleError) else literal(shown(result))

    text = ";".join(",".join(map(written, row)) for row in rows)
    return text if len(rows) == len(rows[0]) == 1 else f"{{{text}}}"


def _line(result: Result) -> str:
    return f"Refused. {result}" if isinstance(result, RuleError) else result.working or "Blank"


def _worked(name: str, result: Result) -> Part:
    if isinstance(result, RuleError):
        return Part(f"{name} is refused. {result}")
    if result is BLANK:
        return Part(f"{name} gives nothing here, as this row of its range is blank.")
    return Part(f"{name} gives {in_words(result)}.", _working(result))


def _working(result: Quote | Answer) -> tuple[str, ...]:
    return tuple(map(str, result.lines)) if isinstance(result, Quote) else (result.working,)


def _own_cell(book: Book[Any], sheet: str, row: int, formula: str) -> Iterator[Part]:
    report, blocks = book.report(), book.blocks()
    if results.BANNER.search(formula) or results.ALERT.search(formula):
        yield Part(report.banner, tuple(map(str, report.problems)))
    elif is_look_up(formula):
        yield Part("This is looked up on the Units sheet, by the unit's name. You may type over it.")
    elif place := results.result_shown(formula, row, blocks):
        yield from _own_result(report, blocks[place[0]], place[1])
    yield from (Part(each.message) for each in live.notes(report) if (each.sheet, each.row) == (sheet, row))


def _own_result(report: Report, block: live.ResultBlock, index: int) -> Iterator[Part]:
    number, name = index // len(block.names), block.names[index % len(block.names)].partition(":")[0]
    item = live.item_at(report, block, number)
    field = next((each for each in shown_fields(type(item)) if each.name == name), None) if item else None
    if isinstance(item, Problem):
        yield Part(str(item))
    elif not field:
        yield Part("owxl fills this cell in, and has nothing for it so far.")
    elif isinstance(value := getattr(item, name), Quote | Answer):
        yield Part(f"{field.column.title}: {in_words(value)}", _working(value))
    else:
        working = getattr(item, "working", "")
        about = field.help, f"This row's working: {working}" if working and name != "working" else ""
        yield Part(f"{field.column.title}: {in_words(value)}", tuple(filter(None, about)))
