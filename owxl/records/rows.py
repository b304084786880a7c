"""The one parser: a grid of cells, from a live range or a saved file, becomes typed records."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, InstanceOf, ValidationError

from owxl.core import exact
from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.names import closest_name, fold
from owxl.core.values import ZERO_OR_BLANK, entered, faults, is_error
from owxl.records.columns import shown_fields
from owxl.records.headings import columns_in, fields_in, heading

MOST_ROWS = 20_000
_HEADER_SEARCH = 50  # Rows that may stand above a header.
_TYPING_SLIP = 0.85
# Folded labels such as "Total BV" and "Fire lance total". "Total War" may be a name.
_FOOTER = re.compile(
    r"(grand|sub|.*(lance|star|company|force|army|roster)(sub)?|bv|cost)?(totals?|sum|averages?)"
    r"((adjusted|base)?(bv|pv|battlevalue|value|points|cost|price|cbills|tons|tonnage)|\d*units)?"
)
ROW_ORDER = "row_order"  # The field whose column is numbered in advance.
ENTRY = "Your entry"  # The heading above a form's values.


@dataclass(frozen=True)
class Grid:
    """Rows of cells, and where they stand."""

    sheet: str
    rows: Sequence[Sequence[Any]]
    top: int = 1
    left: int = 0  # Columns before the first.
    format: int = 0  # Of the owxl workbook that has this sheet, which starts at its header. Otherwise 0.
    notice: str = ""  # What the user should know of how the file was read.

    def problem(self, message: str, down: int, across: int = 0) -> Problem:
        return Problem(message, self.sheet, self.top + down, letters(self.left + across))

    @staticmethod
    def live(sheet: str, cells: Any, top: int = 1, left: int = 0, format: int = 0) -> "Grid":
        """A range from a spreadsheet."""
        rows = cells if isinstance(cells, list | tuple) else [cells]
        rows = [row if isinstance(row, list | tuple) else [row] for row in rows]
        return Grid(sheet, rows, top, left, format)


def letters(column: int) -> str:
    """The name of a column, counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=1024)
def column_number(column: str) -> int:
    """Counted from 1."""
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(column)))


class Source(NamedTuple):
    """Where a record was typed: its sheet and row, and each field's row offset and column."""

    sheet: str = ""
    row: int = 0
    cells: Mapping[str, tuple[int, int]] = {}

    def problem(self, message: str, field: str = "") -> Problem:
        down, column = self.cells.get(field, (0, 0))
        return Problem(message, self.sheet, self.row + down, letters(column))


class Record(BaseModel):
    """What a user typed in one row or form. Every field has a default, which a blank or a bad cell leaves."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    source: InstanceOf[Source] = Source()
    faulty: bool = False  # A cell was refused, and reported.


R = TypeVar("R", bound=Record)
Typed = tuple[Source, dict[str, Any]]


def header(grid: Grid, model: type[Record]) -> tuple[int, dict[str, int]]:
    """The index of the row that reads most like the header, and each field's column in it."""
    filled = (index for index, row in enumerate(grid.rows) if any(row))
    best: tuple[int, dict[str, int]] = (0, {})
    for index, _ in zip(filled, range(_HEADER_SEARCH), strict=False):
        if len(columns := columns_in(grid.rows[index], model, grid.format)) > len(best[1]):
            best = index, columns
        if len(columns) == len(fields_in(model, grid.format)):
            break
    return best


def _header_problems(
    grid: Grid, model: type[Record], index: int, columns: dict[str, int]
) -> Iterator[Problem]:
    row = grid.rows[index] if grid.rows else ()
    absent = {each.column.title: each for each in fields_in(model, grid.format) if each.name not in columns}
    for across, cell in enumerate(row):
        if not isinstance(cell, str) or across in columns.values():
            continue
        found = heading(cell, model, grid.format)
        if found and found.field.name in columns:
            if fold(cell) == fold(row[columns[found.field.name]]):
                message = f"Two columns are headed {quoted(cell)}. Rename or remove one."
                yield grid.problem(message, index, across)
        elif found:
            absent.pop(title := found.field.column.title, None)
            message = (
                f"{quoted(cell)} may not be the plain {title} that owxl needs. "
                f'Head it "{title}" if it is. If not, add that column, or rename this one.'
            )
            yield grid.problem(message, index, across)
        elif absent and (meant := closest_name(cell, absent, _TYPING_SLIP)):
            del absent[meant]
            message = f'Unknown column {quoted(cell)}. Rename it, to "{meant}" if you meant that.'
            yield grid.problem(message, index, across)
    if grid.format:
        yield from _lost_headings(grid, model, index, columns, list(absent))
    elif lacking := [title for title, field in absent.items() if field.column.required]:
        message = f"No column is headed {' or '.join(lacking)}. Add the heading above its column."
        yield grid.problem(message, index)


def _lost_headings(
    grid: Grid, model: type[Record], index: int, columns: dict[str, int], lost: list[str]
) -> Iterator[Problem]:
    """An owxl sheet needs each heading that it was made with. Its place is after the one before it."""
    across = -1
    unclaimed = [each for each in range(len(grid.rows[index])) if each not in columns.values()]
    for field in fields_in(model, grid.format):
        across = columns.get(field.name, across + 1)
        if (title := field.column.title) not in lost:
            continue
        place = min(unclaimed, key=lambda each: abs(each - across), default=across)
        if across in unclaimed:
            message = f'The heading "{title}" is gone, so its column is not read. Type it here again.'
        elif unclaimed:  # An older format may have its columns in another order.
            cure = "If this was its column, type it here again. If you deleted the column, undo that."
            message = f'The heading "{title}" is gone. {cure}'
        else:
            cure = "Undo that, or insert a column with that heading among the cream ones."
            message = f'The column "{title}" was deleted, or moved out of the cream ones. {cure}'
        yield grid.problem(message, index, place)


def typed_rows(grid: Grid, model: type[Record], problems: list[Problem]) -> list[Typed]:
    """What each row holds, by field and not yet checked. Empty rows, repeated headers and totals are left."""
    index, columns = header(grid, model)
    if grid.format and (
        2 * len(columns) < len(fields_in(model, grid.format)) or any(map(any, grid.rows[:index]))
    ):
        cure = "Undo what deleted, moved or sorted them, or copy them from a new workbook."
        problems.append(
            grid.problem(f"The headings are gone from this row, so the sheet is not read. {cure}", 0)
        )
        return []
    problems.extend(_header_problems(grid, model, index, columns))
    places = {name: (0, grid.left + column) for name, column in columns.items()}
    ordered = sorted(columns.items(), key=lambda entry: entry[1])
    headings = (heading(grid.rows[index][column], model, grid.format) for column in columns.values())
    scales = {each.field.name: each.scale for each in headings if each and each.scale > 1}
    numbered = columns.get(ROW_ORDER)
    found: list[Typed] = []
    for down, row in enumerate(grid.rows[index + 1 :], index + 1):
        if not any(row if numbered is None else (*row[:numbered], *row[numbered + 1 :])):
            continue  # Most prepared rows are empty.
        cells = {
            name: row[column] for name, column in ordered if column < len(row) and not _blank(row[column])
        }
        typed = any(cell for name, cell in cells.items() if name != ROW_ORDER)
        if not typed or row == grid.rows[index] or _is_footer(cells):
            continue
        if any(row[len(grid.rows[index]) :]):
            message = "This row has more values than there are headings. Put quotes round any with a comma."
            problems.append(grid.problem(message, down))
            cells = dict(list(cells.items())[:1])  # The rest may have slipped into the wrong columns.
        if len(found) == MOST_ROWS:
            message = f"This sheet has over {MOST_ROWS:,} rows, which is the limit. Split it in two."
            problems.append(grid.problem(message, down))
            return []
        for name in scales.keys() & cells.keys():
            cells[name] = _scaled(cells[name], scales[name])
        found.append((Source(grid.sheet, grid.top + down, places), cells))
    return found


def _scaled(cell: Any, scale: int) -> Any:
    try:
        return exact.plain(exact.number(cell) * scale)
    except RuleError:
        # Digits with two readings must not pass as a plain amount. The rest is refused, or means unknown.
        return f"{cell} x {scale:,}" if any(map(str.isdigit, str(cell))) else cell


def typed_form(grid: Grid, model: type[Record], problems: list[Problem]) -> Typed:
    """What a sheet of labels holds. Each value stands under "Your entry", or else beside its label."""
    cells: dict[str, Any] = {}
    places: dict[str, tuple[int, int]] = {}
    entries = next((row.index(ENTRY) for row in grid.rows if ENTRY in row), None)
    for down, row in enumerate(grid.rows):
        labels = (
            (across, heading(cell, model, grid.format))
            for across, cell in enumerate(row)
            if across != entries
        )
        across, found = next((label for label in labels if label[1]), (0, None))
        if not found or found.doubtful:
            continue
        name, across = found.field.name, across + 1 if entries is None else entries
        value = row[across] if across < len(row) else None
        if name not in cells or not cells[name]:
            places[name] = down, grid.left + across
            cells |= {} if _blank(value) else {name: value}
        elif value and value != cells[name]:
            message = f"{found.field.column.title} is already in row {grid.top + places[name][0]}. Clear one."
            problems.append(grid.problem(message, down, across))
    if grid.format and entries is None:
        message = f'The heading "{ENTRY}" is gone from above the cream cells. Undo that, or type it again.'
        problems.append(grid.problem(message, 0, 1))
    down = 0
    for field in fields_in(model, grid.format):
        down = places[field.name][0] if field.name in places else down + 1
        if field.name not in places and (grid.format or field.column.required):
            message = f'No row is labelled "{field.column.title}". Type that label again, or insert its row.'
            problems.append(grid.problem(message, down))
    return Source(grid.sheet, grid.top, places), cells


def _blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _is_footer(cells: dict[str, Any]) -> bool:
    texts = (cell for cell in cells.values() if isinstance(cell, str) and any(map(str.isalpha, cell)))
    words = [cell for cell in texts if not is_error(cell)]  # One bad cell above spoils a sum.
    return len(words) == 1 and bool(_FOOTER.fullmatch(fold(words[0][:80])))


@cache
def _required(model: type[Record]) -> list[str]:
    return [field.name for field in shown_fields(model) if field.column.required]


def checked(typed: Typed, model: type[R], problems: list[Problem]) -> R:
    """A record of the good cells. Each bad cell is a problem, and marks the record as faulty."""
    source, cells = typed
    values, refused = {}, {}
    for name, cell in cells.items():
        try:
            if value := entered(cell):
                values[name] = value
            elif (
                value is not None
                and cell is not ZERO_OR_BLANK
                and (default := model.model_fields[name].default)
            ):
                raise RuleError(f"0 is not allowed. Type another value, such as the usual {default}.")
        except RuleError as error:
            refused[name] = str(error)
    for name in _required(model):
        if name in source.cells and name not in values:
            is_text = model.model_fields[name].annotation is str
            refused.setdefault(name, f"This is {'blank' if is_text else 'blank or 0'}. Fill it in.")
    faulty = bool(refused) or any(name not in values for name in _required(model))
    try:
        record = model.model_validate({**values, "source": source, "faulty": faulty})
    except ValidationError as error:
        refused |= {str(place[0]): reason for place, reason in faults(error)}
        good = {name: value for name, value in values.items() if name not in refused}
        record = model.model_validate({**good, "source": source, "faulty": True})
    if refused:
        titles = {field.name: field.column.title for field in shown_fields(model)}
        problems.extend(source.problem(f"{titles[name]}: {why}", name) for name, why in refused.items())
    return record


def read_rows(grid: Grid, model: type[R], problems: list[Problem]) -> list[R]:
    return [checked(typed, model, problems) for typed in typed_rows(grid, model, problems)]


def read_form(grid: Grid, model: type[R], problems: list[Problem]) -> R:
    return checked(typed_form(grid, model, problems), model, problems)
