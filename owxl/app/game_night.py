"""Start game, Record game, the plan and Apply plan, for a workbook that is saved or open."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.records import live
from owxl.records.game_night import GameNight, Proposal
from owxl.sheets.book import Book
from owxl.sheets.edits import Formula, Values, appended, entered_on_boards


class Done(NamedTuple):
    edits: list[Values | Formula]
    words: str
    cursor: tuple[str, str] | None


def game_started(book: Book[Any]) -> Done:
    return _done(book, _game_night(book).start)


def game_recorded(book: Book[Any]) -> Done:
    """Raises `NoRoomError` if the workbook must be upgraded first, as `plan_applied` does."""
    return _done(book, _game_night(book).record)


def plan_applied(book: Book[Any]) -> Done:
    return _done(book, _game_night(book).apply_plan)


def with_terms(book: Book[Any], reserve: Exact | None = None) -> Book[Any]:
    """The book as it would be with this reserve. One that has no Plan sheet is planned for all the same."""
    board = _game_night(book).plan
    if reserve is None and board.name in book.grids:
        return book
    section = board.sections[0].name
    terms = next(iter(book.board_contents(board)[section]), {}) | {"reserve": reserve}
    areas = {name: area for name, area in book.areas.items() if name != board.name}
    return replace(book, grids=book.grids | {board.name: board.grid({section: [terms]})}, areas=areas)


def planned(book: Book[Any]) -> tuple[list[str], list[Any]]:
    """The plan in words, and every option with its cost and gain. What keeps it from being made is raised."""
    night, report = _game_night(book), book.report()
    night.apply_plan(report)
    plan = live.part(report, night.plan.part)
    words = [*(row.working for row in plan.rows), plan.line, *map(str, report.problems)]
    return list(filter(None, words)), plan.listed


def _game_night(book: Book[Any]) -> GameNight:
    if not book.kind.game_night:
        raise RuleError(f"This is for a force workbook, and yours is a {book.kind.name} workbook.")
    return book.kind.game_night


def _done(book: Book[Any], propose: Callable[[Any], Proposal]) -> Done:
    rows, entries, words, cursor = propose(book.report())
    # The rows go first, so that nothing is lost if a host stops half way.
    return Done([*appended(book, rows), *entered_on_boards(book, entries)], words, cursor)
