"""Finds the documents that a workbook gave last time, so that their templates need not even be read.

They are taken only while the workbook, the league, every template and owxl itself are as they were.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from owxl.core.errors import RuleError
from owxl.core.files import read_bytes, replace_file
from owxl.paperwork.checking import LeagueBook
from owxl.paperwork.documents import Document
from owxl.paperwork.forms import Form
from owxl.paperwork.output import by_checksum, checksum

_INDEX = ".owxl-filled"
_PACKAGE = Path(__file__).parents[1]

Listing = list[tuple[str, str, str, str]]  # Each document's name, title, checksum and item.


class EarlierDocuments:
    def __init__(self, folder: Path, league: LeagueBook, forms: Sequence[Form]) -> None:
        self._folder, self._files = folder, by_checksum(folder)
        self._index: Mapping[str, Listing] = {}
        with suppress(OSError, ValueError, TypeError):
            self._index = dict(json.loads((folder / _INDEX).read_bytes()))
        code = sorted(
            (str(path), path.stat().st_mtime_ns)
            for path in _PACKAGE.rglob("*")
            if path.suffix in (".py", ".toml")
        )
        templates = [_stamp(form.path) for form in forms]
        self._setting = checksum(ascii((code, templates, league, league.logo)).encode())

    def key(self, workbook: Path) -> str:
        return checksum(ascii((self._setting, _stamp(workbook))).encode())

    def find(self, key: str) -> list[Document] | None:
        """None unless each is still in the folder as it was written."""
        documents = []
        try:
            for name, title, written, item in self._index[key]:
                if checksum(data := self._files[written].read_bytes()) != written:
                    return None
                documents.append(Document(name, title, data, item))
        except (KeyError, OSError, ValueError, TypeError):
            return None
        return documents

    def remember(self, index: Mapping[str, Listing]) -> None:
        with suppress(RuleError):  # The next run then only takes longer.
            replace_file(self._folder / _INDEX, json.dumps(index).encode())


def listing(documents: Sequence[Document]) -> Listing:
    return [(each.name, each.title, checksum(each.data), each.item) for each in documents]


def _stamp(path: Path) -> tuple[str, str]:
    """A file that cannot be read is left for its reader to refuse."""
    try:
        return path.name, checksum(read_bytes(path))
    except RuleError:
        return path.name, ""
