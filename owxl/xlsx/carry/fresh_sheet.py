"""A sheet of the fresh workbook. Most of its rows are never touched, so they stay the text that they were."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from lxml import etree

from owxl.xlsx import cell_text
from owxl.xlsx.cell_text import WrittenCell
from owxl.xlsx.saved_file import Element
from owxl.xlsx.sheet_xml import with_rows
from owxl.xlsx.worksheet import Place, Worksheet, address, areas_in


class FreshSheet(Worksheet):
    """Its `rows` and `cells` are only those of the rows that have been asked for, to be changed."""

    def __init__(self, frame: Element, text: bytes, formats: Mapping[bytes, bytes]) -> None:
        """`formats` has the number of each of its formats in the file that it goes to."""
        super().__init__(frame)
        self._text, self._formats = text, formats
        self._written: dict[int, dict[int, WrittenCell]] = {}
        self.corner: Place = areas_in(self.section("dimension").get("ref"))[0].end[:2]

    @cached_property
    def _spans(self) -> dict[int, slice]:
        return cell_text.row_spans(self._text)

    def written(self, row: int) -> dict[int, WrittenCell]:
        """A row's cells before any change."""
        if row not in self._written:
            self._written[row] = cell_text.cells_in(self._text[self._spans.get(row, slice(0))])
        return self._written[row]

    def format_at(self, place: Place) -> str:
        if place[0] in self.rows:
            return super().format_at(place)
        cell = self.written(place[0]).get(place[1])
        return self._formats[cell.format.encode()].decode() if cell and cell.format else "0"

    def row(self, number: int) -> Element:
        if number not in self.rows and number in self._spans:
            (row,) = etree.fromstring(with_rows(b"<sheetData/>", self._unchanged(self._spans[number])))
            self.section("sheetData").append(row)
            self._take_in(number, row)
        return super().row(number)

    def tidy(self) -> None:
        super().tidy()
        corner = max(self.corner[0], *self.rows, 1), max(self.corner[1], *(each[1] for each in self.cells), 1)
        self.section("dimension").set("ref", f"A1:{address(corner)}")

    def xml_of_rows(self) -> Iterator[bytes]:
        if not self.rows:
            yield self._unchanged(slice(None))
            return
        for number in sorted(self._spans.keys() | self.rows.keys()):
            changed = number in self.rows
            yield etree.tostring(self.rows[number]) if changed else self._unchanged(self._spans[number])

    def _unchanged(self, span: slice) -> bytes:
        return cell_text.with_formats(self._text[span], self._formats)
