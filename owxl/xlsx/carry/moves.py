"""Where each row and each column of one of owxl's old sheets stands on the new one."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count

from owxl.sheets.look import HEADER_ROW
from owxl.sheets.references import LAST_COLUMN, LAST_ROW, Reference
from owxl.xlsx.worksheet import Place

NOWHERE: Place = 0, 0


class Renumbering:
    """The new number of every row, or of every column. No two get the same."""

    def __init__(self, numbers: Mapping[int, int], limit: int) -> None:
        """`numbers` maps old to new, with no gap from 1 on. Any later number shifts as the last one does."""
        self.limit = limit
        self._starts: list[int] = []  # The first old number of each run that shifts by the same amount.
        self._shifts: list[int] = []
        for old, new in sorted(numbers.items()):
            if self._shifts[-1:] != [new - old]:
                self._starts.append(old)
                self._shifts.append(new - old)

    def __call__(self, old: int) -> int:
        return min(old + self._shifts[bisect_right(self._starts, old) - 1], self.limit)

    @property
    def moves(self) -> bool:
        return self._shifts != [0]

    def runs(self, span: range) -> list[range]:
        """A span of old numbers, cut into the runs that stay together."""
        cuts = self._starts[
            bisect_right(self._starts, span.start) : bisect_right(self._starts, span.stop - 1)
        ]
        return list(map(range, [span.start, *cuts], [*cuts, span.stop]))


def renumbered_rows(matched: Mapping[int, int], taken: Collection[int]) -> tuple[Renumbering, set[int]]:
    """A row that is not `matched` stays under the row above it.

    If that place is `taken` or matched, the row goes to the end. Those rows are also returned.
    """
    numbers, used = dict(matched), {*taken, *matched.values()}
    shift, last = 0, max(matched, default=0)
    end = foot = max(used, default=0)
    for row in count(1):
        if row not in matched:
            numbers[row] = end + 1 if row + shift in used else row + shift
            used.add(numbers[row])
        shift = numbers[row] - row
        if row > last and numbers[row] > end:
            break
        end = max(end, numbers[row])
    return Renumbering(numbers, LAST_ROW), {row for row in range(1, last) if numbers[row] > foot}


def renumbered_columns(matched: Mapping[int, int], width: int) -> Renumbering:
    """Columns that are not `matched` keep their order, to the right of the `width` that owxl's take."""
    others = (column for column in range(1, max(matched, default=0) + 2) if column not in matched)
    return Renumbering({**matched, **dict(zip(others, count(width + 1)))}, LAST_COLUMN)


@dataclass(frozen=True)
class SheetMove:
    """Gives the new place of any cell or range of one old sheet."""

    sheet: str  # Its new name.
    rows: Renumbering
    columns: Renumbering
    owxl_columns: Collection[int]  # The old columns that are owxl's, and that the new sheet has too.
    gone_columns: Collection[int] = ()
    gone_rows: Collection[int] = ()  # Their cells in owxl's columns have no place on the new sheet.
    header_row: int = 0  # A table's on the old sheet. Any other sheet has 0.
    last_row: int = 0  # A table's last prepared row on the old sheet.
    foot_row: int = 0  # The old row that goes right under the new prepared ones.
    new_last_row: int = 0
    banner_column: int = 1  # The old column of the title and the banner, which go to column A.

    def place(self, old: Place) -> Place:
        row, column = self.rows(old[0]), self.columns(old[1])
        if old[0] < self.header_row and row < HEADER_ROW:
            return row, {self.columns(self.banner_column): 1, 1: self.columns(self.banner_column)}.get(
                column, column
            )
        return row, column

    def is_gone(self, place: Place) -> bool:
        row, column = place
        return (column in self.gone_columns and row >= self.header_row) or (
            row in self.gone_rows and column in self.owxl_columns
        )

    def area(self, old: Reference, read_at: Place = NOWHERE) -> Reference:
        """Where a range now is. One that reached the last prepared row still does.

        `read_at` is the new cell of a formula on this sheet. A running total still ends in its own row,
        and no range grows over the formula that reads it.
        """
        rows, columns = [old.start.row, old.end.row], [old.start.column, old.end.column]
        if len(old.columns) < LAST_COLUMN:
            columns = sorted(self.place((old.end.row, column))[1] for column in columns)
        if len(old.rows) < LAST_ROW:
            grows = old.start.row < old.end.row and self.last_row <= old.end.row < self.foot_row
            rows = sorted(map(self.rows, rows))
            stays = rows[1] <= read_at[0] <= self.new_last_row and (
                not old.end.fixed_row or columns[0] <= read_at[1] <= columns[1]
            )
            rows[1] = max(rows[1], self.new_last_row) if grows and not stays else rows[1]
        return old._replace(
            sheet=self.sheet,
            start=old.start._replace(row=rows[0], column=columns[0]),
            end=old.end._replace(row=rows[1], column=columns[1]),
        )

    def keeps_shape(self, area: Reference) -> bool:
        """Whether a range holds the same cells in the same order, apart from further empty rows."""
        cuts = [] if len(area.rows) == LAST_ROW else self.rows.runs(area.rows)[1:]
        return (
            len(self.columns.runs(area.columns)) == 1
            and all(run.start == self.foot_row for run in cuts)
            and not any(column in area.columns for column in self.gone_columns)
        )

    def spans(self, columns: range) -> list[range]:
        """Columns, cut into those that stay side by side and are all owxl's or all the user's."""
        edges = {
            each
            for each in {*self.owxl_columns} ^ {column + 1 for column in self.owxl_columns}
            if each in columns
        }
        starts = sorted(edges | {run.start for run in self.columns.runs(columns)})
        spans = map(range, starts, [*starts[1:], columns.stop])
        # Columns that are pushed off the sheet's edge hold nothing.
        return [span for span in spans if self.columns(span[0]) < LAST_COLUMN]
