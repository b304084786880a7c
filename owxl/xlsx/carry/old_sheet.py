"""One of owxl's sheets in the user's file. Its rows are parsed a stretch at a time, to save memory."""

import re
from collections.abc import Iterator
from functools import lru_cache
from sys import intern

from owxl.xlsx.saved_file import ON, Element, SavedFile
from owxl.xlsx.sheet_xml import cut_at_cells
from owxl.xlsx.worksheet import Place, SharedFormulas, Worksheet

STRETCH = 30_000  # Bytes.
_SETTINGS = "customHeight", "customFormat", "hidden"
_ROW_END = re.compile(rb"</(?:\w+:)?row>")


class OldSheet(Worksheet):
    """The rows are cut from the file's part. So `root` is what lay around them, and `cells` stays empty."""

    def __init__(self, file: SavedFile, part: str) -> None:
        self._part, self._xml = part, file.parts[part]
        before, _, after = cut_at_cells(self._xml)
        # Two closing tags are all that a stretch needs of what follows the rows.
        self._frame = before, after[: after.find(b">") + 1] + after[after.rfind(b"</") :]
        file.cut_rows(part)
        super().__init__(file.xml(part))
        self.formats: dict[Place, str] = {}  # Of every cell, in the sheet's order.
        self.row_settings: dict[int, dict[str, str]] = {}  # Of the rows that have any.
        self._formulas: dict[Place, str] = {}
        self._shared: SharedFormulas = {}
        self._stretch_of: dict[int, tuple[int, int, int]] = {}
        self._parsed = lru_cache(maxsize=1)(self._parse)
        last_row = 0
        for start, end in self._spans(len(before), len(self._xml) - len(after)):
            stretch = self._parsed(start, end, last_row)
            self._stretch_of |= dict.fromkeys(stretch.rows, (start, end, last_row))
            for number, row in stretch.rows.items():
                if any(row.get(each) in ON for each in _SETTINGS):
                    self.row_settings[number] = dict(row.items())
            self.formats |= {place: intern(cell.get("s", "0")) for place, cell in stretch.cells.items()}
            self._formulas |= {place: intern(text) for place, text in stretch.formulas().items()}
            last_row = next(reversed(stretch.rows), last_row)
        self._parsed.cache_clear()

    def formulas(self) -> dict[Place, str]:
        return self._formulas

    def format_at(self, place: Place) -> str:
        return self.formats.get(place, "0")

    def element_at(self, place: Place) -> Element:
        """Asking in the sheet's order parses each stretch at most once more."""
        return self._parsed(*self._stretch_of[place[0]]).cells[place]

    def _spans(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        while start < stop:
            end = found.end() if (found := _ROW_END.search(self._xml, start + STRETCH, stop)) else stop
            yield start, end
            start = end

    def _parse(self, start: int, end: int, last_row: int) -> Worksheet:
        alone = SavedFile({self._part: self._xml[start:end].join(self._frame)})
        return Worksheet(alone.xml(self._part), last_row, self._shared)
