"""Works out how one of owxl's sheets has moved, from the headings and labels of its old and new versions.

In a table or the list of units, columns are found by their headings, and rows keep their order. On any other
sheet the rows are found by their labels, and then each column by what it holds in those rows.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain, product
from typing import Any, NamedTuple

from owxl.core.names import fold
from owxl.records.boards import Board
from owxl.records.columns import shown_fields
from owxl.records.layout import FormSheet, Listing, Table
from owxl.records.rows import Typed, header
from owxl.records.rules_sheet import RULES_SHEET, typed_rules
from owxl.sheets.book import Book
from owxl.sheets.contents import PROBLEMS_SHEET, UNITS_SHEET, UnitRow
from owxl.sheets.look import HEADER_ROW
from owxl.systems import RULEBOOKS
from owxl.xlsx.carry.moves import SheetMove, renumbered_columns, renumbered_rows
from owxl.xlsx.carry.versions import NewVersion, OldVersion
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.worksheet import Place

_WIDEST_GAP = 1_000  # Empty rows between two records, beyond which they are closed up.
_ROWS_SAMPLED = 200
_HEADER_SEARCH = 60


class SheetPair(NamedTuple):
    """One of owxl's sheets, in the file being changed and in the fresh workbook."""

    old: OldVersion
    new: NewVersion
    move: SheetMove
    unread: set[Place]  # The old cells with a value that was not read as input.


def pair_of(book: Book[SavedWorkbook], typed: Sequence[Typed], old: OldVersion, new: NewVersion) -> SheetPair:
    entries = ((each.row + down, across + 1) for each, _ in typed for down, across in each.cells.values())
    return SheetPair(old, new, _move_of(book, typed, old, new), set(old.values).difference(entries))


def record_rows(book: Book[SavedWorkbook], table: Table[Any], typed: Sequence[Typed]) -> dict[int, int]:
    """The new row of a table's header and of each record. Empty rows stay, as the user may have used them."""
    grid = book.grids[table.name]
    old, new = grid.top + header(grid, table.model)[0], HEADER_ROW
    rows = {old: new}
    for source, _ in typed:
        old, new = source.row, new + min(source.row - old, _WIDEST_GAP)
        rows[old] = new
    return rows


def _move_of(
    book: Book[SavedWorkbook], typed: Sequence[Typed], old: OldVersion, new: NewVersion
) -> SheetMove:
    layout = next((each for each in book.kind.sheets if each.name == new.name), None)
    if isinstance(layout, Table):
        rows = record_rows(book, layout, typed)
        grid, fields = book.grids[new.name], shown_fields(layout.model)
        found = header(grid, layout.model)[1]
        inputs = {fold(each.column.title): found.get(each.name, -1) + 1 for each in fields}
        return _table_move(old, new, rows, inputs)
    if isinstance(layout, Listing) or new.name == PROBLEMS_SHEET:
        return _table_move(old, new, {_header_row(old, new): HEADER_ROW}, {})
    if new.name == UNITS_SHEET and typed:
        return _units_move(old, new, typed)
    labels, known = new.labels_down(1), {}
    if isinstance(layout, FormSheet):
        titles = {each.name: fold(each.column.title) for each in shown_fields(layout.model)}
        known = {
            source.row + down: titles[name] for source, _ in typed for name, (down, _) in source.cells.items()
        }
    elif isinstance(layout, Board) and typed:
        # Its grey cells all look alike, so a row is known by its place in its section.
        laid_out = layout.grid(book.board_contents(layout), HEADER_ROW, left=1)
        known = _section_labels(book.typed_on(layout, []))
        labels |= _section_labels(layout.typed(laid_out, []))
    elif new.name == RULES_SHEET:
        known, labels = _rule_labels(typed), labels | _rule_labels(typed_rules(new.grid(), RULEBOOKS, []))
    return _labelled_move(old, new, known, labels)


def _header_row(old: OldVersion, new: NewVersion) -> int:
    """The old row that has most of the new sheet's headings."""
    headings = set(new.labels_across(HEADER_ROW).values())
    return max(range(1, _HEADER_SEARCH), key=lambda row: len(headings & {*old.labels_across(row).values()}))


def _units_move(old: OldVersion, new: NewVersion, units: Sequence[Typed]) -> SheetMove:
    """The new sheet lists the same units without gaps, so none of its thousands of rows need be read."""
    top, fields, places = _header_row(old, new), shown_fields(UnitRow), units[0][0].cells
    columns = {places[each.name][1] + 1: to for to, each in enumerate(fields, 1) if each.name in places}
    head = _matching_rows(old.labels_down(min(columns), top), new.labels_down(1, HEADER_ROW))
    listed = {source.row: row for row, (source, _) in enumerate(units, HEADER_ROW + 1)}
    rows, displaced = renumbered_rows(
        _head_rows(top, head) | {top: HEADER_ROW} | listed, range(1, HEADER_ROW)
    )
    return SheetMove(new.name, rows, renumbered_columns(columns, len(fields)), columns, gone_rows=displaced)


def _section_labels(sections: Mapping[str, Sequence[Typed]]) -> dict[int, str]:
    return {
        source.row: f"{name} {number}"
        for name, rows in sections.items()
        for number, (source, _) in enumerate(rows)
    }


def _rule_labels(rules: Sequence[Typed]) -> dict[int, str]:
    return {source.row: f"{fold(str(rule.get('key')))} {rule.get('since')}" for source, rule in rules}


def _table_move(
    old: OldVersion, new: NewVersion, records: Mapping[int, int], inputs: Mapping[str, int]
) -> SheetMove:
    """`inputs` has the old column under each heading of what is typed, or 0 if there was none."""
    top = min(records)
    computed = _computed_columns(old, top)
    titled = [
        column for (row, column), value in old.values.items() if row < top and value == new.values[1, 1]
    ]
    # A copy of the values alone has lost owxl's formulas, and a bare roster never had any.
    headings = {
        label: column
        for column, label in reversed(old.labels_across(top).items())
        if column not in inputs.values() and (column in computed or (titled and not old.results))
    }
    wanted = new.labels_across(HEADER_ROW)
    columns = {
        found: column for column, label in wanted.items() if (found := {**headings, **inputs}.get(label))
    }
    prepared = [row for row, column in old.results if column in computed]
    if titled and not old.results:
        formatted = old.sheet.formats
        prepared = [
            row for row in {row for row, _ in formatted} if all((row, each) in formatted for each in columns)
        ]
    last = max([*records, *prepared])  # A user may have typed on below the prepared rows.
    new_last = new.last_result_row()
    shift = records[max(records)] - max(records)
    banner_column = min(titled or {*columns, *computed}, default=1)
    aligned = _matching_rows(old.labels_down(banner_column, top), new.labels_down(1, HEADER_ROW))
    head = _head_rows(top, aligned) if titled or old.results else {}
    # A bare roster's total goes right under the prepared rows, as any lower would be a problem.
    totals = () if prepared else (row for row, column in old.values if row > last and column in columns)
    foot = min(totals, default=last + 1)
    rows, displaced = renumbered_rows(
        {**head, **records, foot: max(foot - 1 + shift, new_last) + 1}, range(1, HEADER_ROW)
    )
    across, gone = renumbered_columns(columns, max(wanted)), computed - columns.keys()
    old_last = max(prepared, default=last)
    return SheetMove(
        new.name, rows, across, columns, gone, displaced, top, old_last, foot, new_last, banner_column
    )


def _computed_columns(old: OldVersion, top: int) -> set[int]:
    """The columns in which most of what stands below a row is owxl's results."""
    results = Counter(column for row, column in old.results if row > top)
    others = Counter(place[1] for place in old.values.keys() - old.results if place[0] > top)
    return {column for column, count in results.items() if count > others[column]}


def _head_rows(top: int, aligned: Mapping[int, int]) -> dict[int, int]:
    """The rows of the title and the banner are known by their places, unless rows came or went among them."""
    if top == HEADER_ROW:
        return {row: row for row in range(1, top)}
    return {old: new for old, new in aligned.items() if old < top and new < HEADER_ROW}


def _labelled_move(
    old: OldVersion, new: NewVersion, known: Mapping[int, str], labels: Mapping[int, str]
) -> SheetMove:
    wanted = set(new.labels_down(1).values()) - {"="}
    votes = Counter(
        place[1] for place in old.values if place[0] <= _ROWS_SAMPLED and old.label(place) in wanted
    )
    had = old.labels_down(max(votes, key=votes.__getitem__, default=1)) | dict(known)
    rows = _matching_rows(had, labels)
    # A heading that was reworded is known by the first label under it.
    unmatched = labels.keys() - rows.values()
    headings = had.keys() - rows.keys() - known.keys() - {row for row, _ in old.results}
    rows |= {row: rows[row + 1] - 1 for row in headings if rows.get(row + 1, 0) - 1 in unmatched}
    if rows.get(HEADER_ROW) == HEADER_ROW:
        below = {row: to for row, to in rows.items() if min(row, to) >= HEADER_ROW}
        rows = below | _head_rows(HEADER_ROW, {})
    columns = _matching_columns(old, new, rows)
    numbers, displaced = renumbered_rows(rows, labels)
    with_results = {row for row, column in old.results if column in columns}
    dropped = (had.keys() & with_results | known.keys()) - rows.keys()
    # Anything that stood below a list of rules would be read as one of them.
    gone = dropped | (displaced if new.name == RULES_SHEET else set())
    width = max((column for _, column in chain(new.values, new.results)), default=0)
    return SheetMove(new.name, numbers, renumbered_columns(columns, width), columns, gone_rows=gone)


def _matching_rows(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """The new row that has each old row's label. Neighbours, and then order, decide for a repeated label."""
    olds, news = sorted(old), sorted(new)
    matcher = SequenceMatcher(None, [old[row] for row in olds], [new[row] for row in news], autojunk=False)
    rows = {
        olds[a + each]: news[b + each] for a, b, size in matcher.get_matching_blocks() for each in range(size)
    }
    spare: dict[str, list[int]] = {}
    for row in sorted(new.keys() - rows.values()):
        spare.setdefault(new[row], []).append(row)
    return rows | {row: spare[old[row]].pop(0) for row in olds if row not in rows and spare.get(old[row])}


def _matching_columns(old: OldVersion, new: NewVersion, rows: Mapping[int, int]) -> dict[int, int]:
    def alike(before: Place, after: Place) -> bool:
        if before in old.formulas and after in new.formulas:
            return (before in old.results) == (after in new.results)
        return before in old.values and old.values[before] == new.values.get(after)

    votes = Counter(
        pair
        for row in sorted(rows)[:_ROWS_SAMPLED]
        for pair in product(old.labels_across(row), new.labels_across(rows[row]))
        if alike((row, pair[0]), (rows[row], pair[1]))
    )
    columns: dict[int, int] = {}
    for before, after in sorted(votes, key=lambda pair: (-votes[pair], pair)):
        if before not in columns and after not in columns.values():
            columns[before] = after
    return columns
