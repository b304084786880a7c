"""The hidden Calc sheet: the one call that replays a workbook, and the cells that show its results."""

from typing import NamedTuple

from owxl.cells.registry import MOST_SHEETS, WORKBOOK
from owxl.records import live
from owxl.records.layout import Kind, Report
from owxl.records.live import RESULTS_COLUMN, ResultBlock
from owxl.records.rows import letters
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets.contents import CALC_SHEET
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import cells_name, identifier
from owxl.sheets.references import area
from owxl.xlsx.starter.new_workbook import Formula, NewWorkbook, Page


def stamped(workbook: NewWorkbook, kind: Kind) -> Page:
    """The Calc sheet, headed with the workbook's kind and format version."""
    page = workbook.page(CALC_SHEET, hidden=True)
    for column, value in enumerate(("owxl", kind.name, live.FORMAT)):
        page.put(1, column, value)
    return page


class Stretch(NamedTuple):
    """The results of one block, under a defined name."""

    name: str
    block: ResultBlock
    values: list[float | str]
    row: int  # In the layout table.

    def fixed(self, item: int, field: str) -> Formula:
        return self.fixed_down(range(item, item + 1), field)[0]

    def fixed_down(self, items: range, field: str) -> list[Formula]:
        width, start = len(self.block.names), self.block.names.index(field)
        indexes = (item * width + start for item in items)
        return [Formula(f"INDEX({self.name},{index + 1})", self.values[index]) for index in indexes]

    def beside(self, row: int, field: str) -> Formula:
        return self.beside_down(range(row, row + 1), field)[0]

    def beside_down(self, rows: range, field: str) -> list[Formula]:
        """Each row's own result, by a formula that is the same in every row and so survives an insertion."""
        width, index = len(self.block.names), self.block.names.index(field)
        down = f"(ROW()-{CALC_SHEET}!${letters(ResultBlock._fields.index('top'))}${self.row})"
        text = f'IF({down}<{self.block.rows},INDEX({self.name},{down}*{width}+{index + 1}),"")'
        return [Formula(text, self.values[(row - HEADER_ROW) * width + index]) for row in rows]


class Calc:
    def __init__(self, workbook: NewWorkbook, kind: Kind, report: Report) -> None:
        self.workbook, self.kind, self.report = workbook, kind, report
        self.stretches: list[Stretch] = []

    def add(self, role: str, sheet: str, part: str, rows: int, fields: list[str], left: int = 0) -> Stretch:
        block = ResultBlock(role, sheet, HEADER_ROW, left + 1, part, rows, " ".join(fields))
        name = f"{identifier(sheet)}_results_{len(self.stretches) + 1}"
        self.stretches.append(
            Stretch(name, block, live.results(self.report, [block]), len(self.stretches) + 2)
        )
        return self.stretches[-1]

    def write(self) -> None:
        page = stamped(self.workbook, self.kind)
        start = 1
        for name, block, _, row in self.stretches:
            corner = f"INDEX({cells_name(block.sheet)},1,1)"
            place = (
                Formula(f"IFERROR(ROW({corner}),0)", block.top),
                Formula(f"IFERROR(COLUMN({corner}),0)", block.left),
            )
            for column, value in enumerate(
                (*block[:2], *(place if block.role == live.INPUT else (0, 0)), *block[4:])
            ):
                page.put(row, column, value)
            page.name(name, area(start, RESULTS_COLUMN, start + block.size - 1, RESULTS_COLUMN))
            start += block.size
        sheets = [each.block.sheet for each in self.stretches if each.block.role == live.INPUT]
        assert len(sheets) <= MOST_SHEETS + 1, "Raise MOST_SHEETS: no host would pass the last ones"
        layout = f"A1:{letters(len(ResultBlock._fields) - 1)}{len(self.stretches) + 1}"
        ranges = [layout, RULES_SHEET, *(cells_name(sheet) for sheet in sheets if sheet != RULES_SHEET)]
        values = [value for stretch in self.stretches for value in stretch.values]
        page.put_array(1, RESULTS_COLUMN, f"{WORKBOOK.name}({','.join(ranges)})", values)
