"""An owxl workbook or someone's own roster, saved or open, ready to replay."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

from owxl.cells.formula import calls_without_rules
from owxl.core.errors import Problem, RuleError
from owxl.core.values import UNSAVED
from owxl.houserules import book_figures
from owxl.houserules.league import League
from owxl.records.boards import Board, look_ups
from owxl.records.columns import shown_fields
from owxl.records.layout import InputSheet, Kind, Report, Table, typed_in
from owxl.records.live import FORMAT, INPUT, ResultBlock, known_format, read_layout
from owxl.records.rows import Grid, Typed, header, letters, typed_rows
from owxl.records.rules_sheet import RULES_SHEET, RuleRow, typed_rules
from owxl.sheets import ranges
from owxl.sheets.calls import PREFIXES
from owxl.sheets.contents import (
    CALC_SHEET,
    CREDIT,
    SELF_TEST_SHEET,
    UNIT_FACTS,
    UNITS_SHEET,
    UnitFacts,
    UnitRow,
    is_look_up,
)
from owxl.sheets.references import Reference, parsed
from owxl.sheets.workbook import CellFormula, Workbook
from owxl.systems import RULEBOOKS
from owxl.systems.kinds import KINDS, kind_named

W = TypeVar("W", bound=Workbook)
_LOOK_UP_1 = re.compile(rf"VLOOKUP\(\$[A-Z]+(\d+),{UNIT_FACTS}", re.IGNORECASE)


@dataclass
class Book(Generic[W]):
    kind: Kind
    grids: dict[str, Grid]  # Each input sheet, whole from its header down.
    workbook: W | None = None  # A CSV file has none.
    problems: list[Problem] = field(default_factory=list)
    areas: dict[str, Reference | None] = field(default_factory=dict)  # Those that its formulas read.

    @property
    def inputs(self) -> list[InputSheet]:
        """The input sheets that it has, which in an earlier format may not be today's."""
        return [sheet for sheet in (*self.kind.inputs, *self.kind.retired) if sheet.name in self.grids]

    @property
    def boards(self) -> list[Board]:
        return [board for board in self.kind.boards if board.name in self.grids]

    def board_grid(self, board: Board) -> Grid:
        """A board's input range, which is empty if the workbook has none."""
        return self._live[0].get(board.name) or Grid(board.name, ())

    def report(self, league: League | None = None) -> Report:
        """The replay, under the workbook's own house rules unless a league's are given."""
        grids, strays = self._live
        report = self.kind.run(grids, league)
        missing = [each for each in self.problems if each.sheet not in self.areas]
        forgetful = forgetful_formulas(self.workbook) if self.workbook and self.league.changes() else ()
        return replace(report, problems=[*missing, *strays, *report.problems, *forgetful])

    @cached_property
    def _live(self) -> tuple[dict[str, Grid], list[Problem]]:
        """The cells that the live call reads, and what is wrong with their places."""
        grids, problems = dict(self.grids), []
        for name, area in self.areas.items():
            if not (self.workbook and area and area.sheet in self.workbook.sheets):
                problems.append(Problem(ranges.GONE, name))
                grids.pop(name, None)
                continue
            sheet = self.grids[name]
            if area.sheet.casefold() != name.casefold():
                problems.append(Problem(ranges.RENAMED, name))
                sheet = replace(self.workbook.grid(area.sheet), format=sheet.format)
            grids[name] = ranges.live_grid(name, sheet, area)
            problems += ranges.grey_among_cream(grids[name], self.kind.grey_headings(name))
            if self.kind.ends_in_rows(name):
                problems += ranges.typed_below(name, sheet, area)
            problems += self._stray_look_ups(name) if sheet.format == 1 else ()
        return grids, problems

    def _stray_look_ups(self, name: str) -> Iterator[Problem]:
        """In format 1, a look-up follows the cell that names its unit when that is cut and pasted."""
        for cell in self.formulas(name) if self.workbook and UNITS_SHEET in self.workbook.sheets else ():
            if (found := _LOOK_UP_1.search(cell.text)) and found[1] != str(cell.row + 1):
                message = "This looks up another row's unit, after a cut and paste. Use owxl's Upgrade."
                yield Problem(message, name, cell.row + 1, letters(cell.column))
                return

    @cached_property
    def league(self) -> League:
        return self.kind.league(self._live[0], [])

    def typed(self) -> dict[str, list[Typed]]:
        """Each input sheet's rows as typed. A sheet that cannot be read whole is refused."""
        problems = list(self.problems)
        typed = {sheet.name: typed_in(sheet, self.grids[sheet.name], problems) for sheet in self.inputs}
        for board in self.boards:
            typed[board.name] = list(chain(*self.typed_on(board, problems).values()))
        if RULES_SHEET in self.grids:
            typed[RULES_SHEET] = typed_rules(self.grids[RULES_SHEET], self.kind.rulebooks, problems)
        if problems:
            raise RuleError(str(problems[0]))
        return typed

    def typed_on(self, board: Board, problems: list[Problem]) -> dict[str, list[Typed]]:
        """The rows of each of a board's sections, with any that were typed below the prepared ones."""
        grid, area = self.board_grid(board), self.areas.get(board.name)
        if area and grid.rows and self.kind.ends_in_rows(board.name):
            sheet = self.grids[board.name]
            if area.is_on(sheet.sheet):
                grid = ranges.live_grid(board.name, sheet, ranges.with_rows_below(sheet, area))
        return board.typed(grid, problems)

    @property
    def is_blank(self) -> bool:
        """Whether none of its tables has a row yet."""
        tables = (each for each in self.inputs if isinstance(each, Table))
        return not any(typed_rows(self.grids[table.name], table.model, []) for table in tables)

    def contents(self) -> dict[str, list[dict[str, Any]]]:
        """All that a reissue carries over. A look-up is left out, to be written anew."""
        typed = self.typed()
        contents = {sheet: self._without_look_ups(sheet, rows) for sheet, rows in typed.items()}
        retired = [sheet.name for sheet in self.kind.retired if sheet.name in typed]
        if self.kind.migration and retired:
            migrated = self.kind.migration.convert(lambda sheet: typed.get(sheet.name, []))
            contents = {sheet: rows for sheet, rows in contents.items() if sheet not in retired}
            contents |= {sheet: [cells for _, cells in rows] for sheet, rows in migrated.items()}
        for board in self.boards:
            del contents[board.name]
            contents |= self.board_contents(board)
        if self.workbook and (area := named_range(self.workbook, UNIT_FACTS)) and (units := self.units()):
            grid = self.workbook.grid(area.sheet)
            contents[UNITS_SHEET] = units
            contents[CREDIT] = [{"text": row[0]} for row in grid.rows[2:3] if header(grid, UnitRow)[0] > 2]
        return contents

    def board_contents(self, board: Board) -> dict[str, list[dict[str, Any]]]:
        """The rows of each of a board's sections, the empty ones too."""
        sections = self.typed_on(board, [])
        return {name: self._without_look_ups(board.name, rows) for name, rows in sections.items()}

    def _without_look_ups(self, sheet: str, rows: list[Typed]) -> list[dict[str, Any]]:
        formulas = self.formulas(sheet) if rows else ()
        looked_up = {(cell.row + 1, cell.column) for cell in formulas if is_look_up(cell.text)}
        return [
            {
                name: cell
                for name, cell in cells.items()
                if (source.row, source.cells[name][1]) not in looked_up
            }
            for source, cells in rows
        ]

    @cached_property
    def typed_units(self) -> list[Typed]:
        return _units(self.workbook) if self.workbook else []

    def units(self) -> list[dict[str, Any]]:
        return [cells for _, cells in self.typed_units]

    def blocks(self) -> list[ResultBlock]:
        """What each stretch of the live call's results holds."""
        table = self.workbook.grid(CALC_SHEET).rows if self.workbook else ()
        marker, *rows = (list(row[: len(ResultBlock._fields)]) for row in table if row[0])
        for row in rows:  # These two are formulas, which may have no saved value.
            grid = self._live[0].get(row[1]) if row[0] == INPUT else None
            row[2:4] = (grid.top, grid.left + 1) if grid else (0, 0)
        return read_layout([marker, *rows])[2]

    def formulas(self, sheet: str) -> Iterator[CellFormula]:
        if self.workbook:
            yield from self.workbook.formulas(self.grids[sheet].sheet)


def forgetful_formulas(workbook: Workbook) -> Iterator[Problem]:
    """Each call of the user's that is not given the house rules."""
    for name in workbook.sheets:
        ours = name in (CALC_SHEET, SELF_TEST_SHEET, UNITS_SHEET)
        for cell in () if ours else workbook.formulas(name, PREFIXES):
            for function in calls_without_rules(cell.text):
                message = f"{function} here ignores your house rules. Give it Rules as its last argument."
                yield Problem(message, name, cell.row + 1, letters(cell.column))


def book_in(workbook: W) -> Book[W]:
    return owxl_book(workbook) or bare_roster([workbook.grid(name) for name in workbook.sheets], workbook)


def owxl_book(workbook: W) -> Book[W] | None:
    """None for a workbook that owxl did not make."""
    if not (declared := _declared(workbook)):
        return None
    kind, format, inputs, expected = declared
    book = Book(kind, {}, workbook)
    # A copy of the values alone has no live call, and no program keeps its names true.
    names = workbook.names if format and next(workbook.formulas(CALC_SHEET), None) else {}
    # In a workbook that was made without a board, a sheet of that name is the user's own.
    boards = (board for board in kind.boards if board.name in expected)
    sheets: list[InputSheet | Board] = [*inputs, *boards, Table(RULES_SHEET, "", RuleRow, 0)]
    for sheet in sheets:
        area = parsed(names.get(key := ranges.cells_name(sheet.name).casefold(), ""))
        if key in names:
            book.areas[sheet.name] = area
        if name := _sheet_named(workbook, sheet.name) or _sheet_named(workbook, area.sheet if area else ""):
            grid = _with_look_ups(workbook, name, sheet)
            top = area.start.row - 1 if area and area.sheet == name else _first_row(grid, sheet)
            book.grids[sheet.name] = Grid(name, grid.rows[top:], top + 1, format=format)
        elif sheet.name in expected and not isinstance(sheet, Board):  # An upgrade makes a board anew.
            message = "This sheet is missing. If you renamed it, give it this name again."
            book.problems.append(Problem(message, sheet.name))
    return book


def _sheet_named(workbook: Workbook, name: str) -> str | None:
    """Only the case may differ, as in a spreadsheet: a backup called (Log) is not the Log."""
    return next((each for each in workbook.sheets if each.casefold().strip() == name.casefold()), None)


def _first_row(grid: Grid, sheet: InputSheet | Board) -> int:
    return header(grid, sheet.model)[0] if isinstance(sheet, Table) else 0


def _declared(workbook: Workbook) -> tuple[Kind, int, list[InputSheet], list[str]] | None:
    """A workbook's kind, its format, that format's input sheets and the names of those that it must have.

    They come from its Calc sheet, or else from its sheets' names.
    """
    layout = workbook.grid(CALC_SHEET).rows if CALC_SHEET in workbook.sheets else []
    if marker := next((row for row in layout if len(row) > 2 and row[0] == "owxl"), None):
        format, kind = known_format(marker[2]), kind_named(str(marker[1]))
        return kind, format, kind.inputs_in(format), [str(row[1]) for row in layout if row[0] == INPUT]
    for kind in map(kind_named, KINDS if _sheet_named(workbook, RULES_SHEET) else ()):
        for inputs in map(kind.inputs_in, range(FORMAT, 0, -1)):
            if all(_sheet_named(workbook, each.name) for each in inputs):
                return kind, 0, inputs, []
    return None


def named_range(workbook: Workbook, name: str) -> Reference | None:
    """The cells that a defined name stands for, if it stands for any."""
    area = parsed(workbook.names.get(name.casefold(), ""))
    return area if area and area.sheet in workbook.sheets else None


def house_rules_in(workbook: Workbook) -> Grid | None:
    """The range called Rules, unless the user gave that name to something else."""
    if not (area := named_range(workbook, RULES_SHEET)):
        return None
    grid = ranges.live_grid(area.sheet, workbook.grid(area.sheet), area)
    headed = {"key", "value"} <= header(grid, RuleRow)[1].keys()
    keyed = any(book_figures.find(str(row[0]), RULEBOOKS) for row in grid.rows if row)
    return grid if headed or keyed else None


def bare_roster(grids: list[Grid], workbook: W | None = None) -> Book[W]:
    """The table that reads most like a roster, under the workbook's house rules if it was given some."""
    kind = next(kind for kind in map(kind_named, KINDS) if kind.bare_sheet)
    rules = house_rules_in(workbook) if workbook else None
    prices = named_range(workbook, UNIT_FACTS) if workbook else None
    grids = [grid for grid in grids if not (prices and prices.is_on(grid.sheet))]
    model = next(sheet.model for sheet in kind.inputs if sheet.name == kind.bare_sheet)
    grid = max(grids, key=lambda grid: len(header(grid, model)[1]), default=None)
    if grid is None or len(header(grid, model)[1]) < 2:
        raise RuleError(
            "This is neither an owxl workbook nor a roster. "
            "A roster has a header row with Type, Unit, Gunnery, Piloting and BV."
            " For other files, use owxl's Import."
        )
    return Book(kind, {kind.bare_sheet: grid} | ({RULES_SHEET: rules} if rules else {}), workbook)


def _units(workbook: Workbook) -> list[Typed]:
    """Without owxl's name for its range, a sheet called Units is the user's own."""
    area = named_range(workbook, UNIT_FACTS)
    return typed_rows(workbook.grid(area.sheet), UnitRow, []) if area else []


def _with_look_ups(workbook: Workbook, name: str, sheet: InputSheet | Board) -> Grid:
    """A sheet's grid. Only a look-up that lost its saved value has the Units sheet read."""
    grid = workbook.grid(name)
    if not any(UNSAVED in row for row in grid.rows) or UNIT_FACTS.casefold() not in workbook.names:
        return grid
    rows, facts = list(map(list, grid.rows)), UnitFacts([cells for _, cells in _units(workbook)])
    source_at = _look_up_sources(grid, sheet)
    for row, column, text, *_ in workbook.formulas(name):
        if (source := source_at(row, column)) and is_look_up(text) and rows[row][column] == UNSAVED:
            rows[row][column] = facts.look_up(rows[row][source[0]], source[1])
    return Grid(name, rows)


def _look_up_sources(grid: Grid, sheet: InputSheet | Board) -> Callable[[int, int], tuple[int, str] | None]:
    """Gives the column that names a cell's unit, and the figure that the cell would look up."""
    if isinstance(sheet, Board):
        cells = {(each.row - 1, each.column): (each.naming, each.title) for each in look_ups(sheet, grid)}
        return lambda row, column: cells.get((row, column))
    columns = header(grid, sheet.model)[1]
    sources = {
        columns.get(each.name): (columns[source[0]], source[1])
        for each in shown_fields(sheet.model)
        if (source := each.column.catalog) and source[0] in columns
    }
    return lambda _, column: sources.get(column)
