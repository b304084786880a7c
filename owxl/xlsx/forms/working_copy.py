"""A copy of a template in openpyxl, which is changed to suit one shape of document and then compiled."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.cell import Cell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.datetime import WINDOWS_EPOCH
from openpyxl.workbook.child import avoid_duplicate_name

from owxl.core.errors import RuleError
from owxl.records.columns import DECIMAL, TEXT
from owxl.xlsx.forms.compiled import CompiledTemplate, RowPlan, Slot, slot_text
from owxl.xlsx.forms.list_blocks import ListBlock
from owxl.xlsx.forms.placeholders import PLACEHOLDER, Data, Placeholder, path_in
from owxl.xlsx.forms.row_height import CellSize
from owxl.xlsx.forms.source import DAMAGED, TemplateSource
from owxl.xlsx.forms.template_sheet import TemplateSheet, text_of
from owxl.xlsx.package import saved

_INDENT = 8  # Points.
_LONGEST_TITLE = 28  # A tab holds 31 characters, and a second of one name gets a number.
_LONGEST_IN_HEADER = 70  # A page's header holds 255 in all.


class WorkingCopy:
    def __init__(self, source: TemplateSource) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # `unsupported.py` names what openpyxl warns of.
                self.workbook = load_workbook(BytesIO(source.data), rich_text=True)
            self.sheets = {
                each.title: TemplateSheet(
                    each, source.merged.get(each.title, ()), source.plain.get(each.title, ())
                )
                for each in self.workbook.worksheets
            }
        except Exception as error:  # openpyxl has no one error for a file that it cannot read.
            raise RuleError(DAMAGED) from error
        self.workbook.epoch = WINDOWS_EPOCH
        self.row_plans = {title: RowPlan() for title in self.sheets}
        self._slots: list[Slot] = []

    def add_sheet(self, title: str) -> TemplateSheet:
        title = avoid_duplicate_name(self.workbook.sheetnames, title[:_LONGEST_TITLE])
        self.sheets[title] = TemplateSheet(self.workbook.create_sheet(title))
        self.row_plans[title] = RowPlan()
        return self.sheets[title]

    def open_at(self, sheet: TemplateSheet) -> None:
        if sheet.worksheet.sheet_state == "visible":
            self.workbook.active = sheet.worksheet
            for each in self.workbook.worksheets:
                each.sheet_view.tabSelected = each is sheet.worksheet

    def slot(self, value: Slot) -> str:
        """Text to stand for a value that differs from one document to the next."""
        self._slots.append(value)
        return slot_text(len(self._slots) - 1)

    def compiled(
        self, known: Mapping[str, Placeholder], blocks: list[ListBlock], skipped: Mapping[str, int]
    ) -> CompiledTemplate:
        """Put a slot in place of each placeholder, and save.

        `skipped` is how many of its list's items come before the block of each continuation sheet.
        """
        visible = [title for title, sheet in self.sheets.items() if sheet.worksheet.sheet_state == "visible"]
        for title, sheet in self.sheets.items():
            counts = {
                "paper.page": visible.index(title) + 1 if title in visible else 0,
                "paper.pages": len(visible),
            }
            own = [block for block in blocks if block.sheet == title]
            _SlotWriter(self, sheet, known, own, skipped.get(title, 0), counts).write()
        # As if from an old Excel, so that a new one works out the formulas.
        self.workbook.calculation.calcId = 0
        return CompiledTemplate(saved(self.workbook), self.row_plans, self._slots)


class _SlotWriter:
    """Turns the placeholders of one sheet into slots."""

    def __init__(
        self,
        working: WorkingCopy,
        sheet: TemplateSheet,
        known: Mapping[str, Placeholder],
        blocks: list[ListBlock],
        skipped: int,
        counts: Mapping[str, int],
    ) -> None:
        self.working, self.sheet, self.known = working, sheet, known
        self.skipped, self.counts = skipped, counts
        self.starts = {
            (block.path, row): block.starts for block in blocks for row in range(block.first, block.last + 1)
        }

    def write(self) -> None:
        for cell in self.sheet.filled():
            if PLACEHOLDER.search(text_of(cell)):
                self._write_cell(cell)
        for caption in self.sheet.captions():
            if PLACEHOLDER.search(caption.text):
                setattr(caption.owner, caption.attribute, self._sentence(caption.text, 0, caption.on_page))

    def _write_cell(self, cell: Cell) -> None:
        text = text_of(cell)
        if alone := PLACEHOLDER.fullmatch(text.strip()):
            placeholder = self.known[path_in(alone)]
            if placeholder.format and cell.number_format in (DECIMAL, TEXT):
                cell.number_format = placeholder.format
            cell.value = self.working.slot(self._slot(alone, cell.row, placeholder.value))
        elif isinstance(cell.value, CellRichText) and not splits_placeholder(cell.value):
            runs: list[Any] = [(run, self._sentence(str(run), cell.row)) for run in cell.value]
            cell.value = CellRichText(
                [TextBlock(run.font, words) if isinstance(run, TextBlock) else words for run, words in runs]
            )
        else:
            cell.value = self._sentence(text, cell.row)
            cell.data_type = "s"
        if cell.alignment.wrap_text and not cell.alignment.text_rotation:
            width, height = self.sheet.size(self.sheet.extent(cell.row, cell.column))
            width -= _INDENT * cell.alignment.indent
            size = CellSize(width, height, self.sheet.height(cell.row), cell.font.sz or 11, bool(cell.font.b))
            self.working.row_plans[self.sheet.title].heights[cell.coordinate] = size.row_height

    def _sentence(self, text: str, row: int, in_header: bool = False) -> str:
        def slot(found: re.Match[str]) -> str:
            words = self._slot(found, row, self.known[path_in(found)].text)
            if in_header:  # There, an ampersand starts a code.
                return self.working.slot(
                    lambda data, _: str(words(data, 0))[:_LONGEST_IN_HEADER].replace("&", "&&")
                )
            return self.working.slot(words)

        return PLACEHOLDER.sub(slot, text)

    def _slot(self, found: re.Match[str], row: int, read: Callable[[Data, int], object]) -> Slot:
        path = path_in(found)
        if count := self.counts.get(path):
            return lambda data, copy: count
        if not (starts := self.starts.get((self.known[path].source, row))):
            return read
        index = self.skipped + bisect_right(starts, row) - 1
        return lambda data, copy: read(data, index + copy)


def splits_placeholder(text: CellRichText) -> bool:
    """Whether the lettering changes in the middle of a placeholder."""
    return sum(len(PLACEHOLDER.findall(str(run))) for run in text) != len(PLACEHOLDER.findall(str(text)))
