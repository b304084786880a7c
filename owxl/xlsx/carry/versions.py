"""What the old and the new version of one of owxl's sheets held before any change."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from owxl.core.names import fold
from owxl.records.rows import Grid
from owxl.xlsx.carry.fresh_sheet import FreshSheet
from owxl.xlsx.carry.old_sheet import OldSheet
from owxl.xlsx.cell_text import WrittenCell
from owxl.xlsx.worksheet import Place, Worksheet

S = TypeVar("S", bound=Worksheet, covariant=True)


@dataclass(frozen=True)
class SheetVersion(Generic[S]):
    name: str
    part: str
    sheet: S
    corner: Place  # No value lies beyond it.
    values: Mapping[Place, Any]
    formulas: Mapping[Place, str]
    results: Collection[Place]  # The cells that show one of owxl's results.

    def label(self, place: Place) -> str:
        """A cell's words, as they are compared. All formulas are alike."""
        return "=" if place in self.formulas else fold(str(self.values.get(place, "")))

    def labels_across(self, row: int) -> dict[int, str]:
        columns = range(1, self.corner[1] + 1)
        return {column: label for column in columns if (label := self.label((row, column)))}

    def labels_down(self, column: int, rows: int = 0) -> dict[int, str]:
        numbers = range(1, (rows or self.corner[0]) + 1)
        return {row: label for row in numbers if (label := self.label((row, column)))}

    def grid(self) -> Grid:
        rows, columns = (range(1, last + 1) for last in self.corner)
        return Grid(self.name, [[self.values.get((row, column), "") for column in columns] for row in rows])

    def last_result_row(self) -> int:
        rows, columns = range(self.corner[0], 0, -1), range(1, self.corner[1] + 1)
        return next(row for row in rows if any((row, column) in self.results for column in columns))


OldVersion = SheetVersion[OldSheet]
NewVersion = SheetVersion[FreshSheet]


def old_version(part: str, sheet: OldSheet, grid: Grid, is_result: Callable[[str], bool]) -> OldVersion:
    height, width = corner = len(grid.rows), max(map(len, grid.rows), default=0)
    within = (place for place in sheet.formats if place[0] <= height and place[1] <= width)
    values = {
        place: value
        for place in within
        if (value := grid.rows[place[0] - 1][place[1] - 1]) != "" and str(value).strip()
    }
    formulas = sheet.formulas()
    results = {place for place, formula in formulas.items() if is_result(formula)}
    return SheetVersion(grid.sheet, part, sheet, corner, values, formulas, results)


def new_version(name: str, part: str, sheet: FreshSheet, is_result: Callable[[str], bool]) -> NewVersion:
    return SheetVersion(
        name,
        part,
        sheet,
        sheet.corner,
        _ReadOnDemand(sheet, lambda cell: cell.value),
        _ReadOnDemand(sheet, lambda cell: cell.formula or None),
        _ReadOnDemand(sheet, lambda cell: cell.formula if cell.formula and is_result(cell.formula) else None),
    )


class _ReadOnDemand(Mapping[Place, Any]):
    """Something of each cell, where that is not None. A row is read only when it is asked about."""

    def __init__(self, sheet: FreshSheet, pick: Callable[[WrittenCell], Any]) -> None:
        self._sheet, self._pick = sheet, pick

    def get(self, place: Place, default: Any = None) -> Any:
        cell = self._sheet.written(place[0]).get(place[1])
        return default if cell is None or (found := self._pick(cell)) is None else found

    def __contains__(self, place: Any) -> bool:
        return self.get(place) is not None

    def __getitem__(self, place: Place) -> Any:
        if (found := self.get(place)) is None:
            raise KeyError(place)
        return found

    def __iter__(self) -> Iterator[Place]:
        for row in range(1, self._sheet.corner[0] + 1):
            cells = self._sheet.written(row).items()
            yield from ((row, column) for column, cell in cells if self._pick(cell) is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)
