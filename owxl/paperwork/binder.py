"""Joins the documents' PDFs into one, with a bookmark for each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import IndirectObject


class Binder:
    def __init__(self, title: str, bookmarks: Sequence[tuple[str, str]]) -> None:
        """Each document has a chapter and a title. With no chapter, its bookmark stands alone."""
        self._title, self._bookmarks, self._writer = title, bookmarks, PdfWriter()
        self.pages = [0] * len(bookmarks)  # Of each document. It has none until a sound PDF is added.

    def add(self, pdfs: Mapping[int, bytes]) -> None:
        """Each goes in the place of its number, whatever has been added before it."""
        for place, pdf in pdfs.items():
            before = len(self._writer.pages)
            with suppress(OSError, PyPdfError):
                self._writer.merge(sum(self.pages[:place]), PdfReader(BytesIO(pdf)), import_outline=False)
            self.pages[place] = len(self._writer.pages) - before

    def finish(self) -> bytes | None:
        """None if it has no pages."""
        if not self._writer.pages:
            return None
        chapters: dict[str, IndirectObject] = {}
        first = 0
        for (chapter, title), pages in zip(self._bookmarks, self.pages, strict=True):
            if pages:
                if chapter and chapter not in chapters:
                    chapters[chapter] = self._writer.add_outline_item(
                        title=chapter, page_number=first, is_open=False
                    )
                self._writer.add_outline_item(title=title, page_number=first, parent=chapters.get(chapter))
            first += pages
        self._writer.add_metadata({"/Title": self._title})
        self._writer.page_mode = "/UseOutlines"
        self._writer.write(file := BytesIO())
        return file.getvalue()
