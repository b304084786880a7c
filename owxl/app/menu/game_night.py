"""What the commands of game night share: each changes the open workbook, and says what it did."""

from collections.abc import Callable
from typing import Any

from owxl.app.game_night import Done
from owxl.app.menu.steps import Apply, GetWorkbook, GoTo, Message, Opened, Steps
from owxl.sheets.book import Book, book_in


def carried_out(use_case: Callable[[Book[Any]], Done]) -> Steps[None]:
    opened: Opened = yield GetWorkbook()
    edits, words, cursor = use_case(book_in(opened.workbook))
    if edits:
        yield Apply(edits)
    if cursor:
        yield GoTo(*cursor)
    if words:
        yield Message(words)
