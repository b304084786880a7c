"""The last two arguments of every function: `options` and `rules`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.values import ZERO_OR_BLANK, entered, text
from owxl.houserules.book_figures import BadFiguresError
from owxl.houserules.league import PRINTED, HouseRule, League
from owxl.systems import RULEBOOKS, SYSTEMS

# A comma between digits belongs to a number.
_SEPARATOR = re.compile(r"[;\n]|(?<!\d),|,(?!\d)")


def _rows(cells: Any) -> list[Any]:
    if isinstance(cells, Mapping):
        return list(cells.items())
    return list(cells) if isinstance(cells, list | tuple) else [cells]


def differ_by_element(options: Any, height: int) -> bool:
    """Beside other ranges, a range of options has a text for each element, unless it is names and values."""
    if not options or not isinstance(options, list | tuple):
        return False
    if len(_rows(options[0])) != 2:
        return True
    names = {str(name) for row in options for name in _rows(row)[:1] if name}
    if 0 < len(names) < len(options) == height:
        raise RuleError(
            "options: These two columns may be meant for each row, or as names and values for all. "
            "Give one column of text, or names and values with no blank row.",
            "options",
        )
    return False


def read_options(cells: Any) -> list[tuple[str, Any]]:
    """Names and values, from text such as "extinct, custom_level=3" or rows of name and value."""
    options: list[tuple[str, Any]] = []
    for row in _rows(cells) if cells else ():
        name, *values = [cell if cell is ZERO_OR_BLANK else entered(cell) for cell in _rows(row)] or [None]
        if name == "Key" or (values and "." in str(name)):
            raise RuleError("options: This looks like Rules. Put one more comma before it.", "options")
        if any(values[1:]):
            raise RuleError("options: A range of options has two columns, name and value.", "options")
        if values and name:
            options.append((text(name), values[0]))
        elif any(values):
            raise RuleError(f"options: The value {quoted(values[0])} has no name beside it.", "options")
        elif name:
            parts = (part.partition("=") for part in _SEPARATOR.split(text(name)) if part.strip())
            options += [
                (word.strip(), value.strip(' "') if equals else True) for word, equals, value in parts
            ]
    return options


@lru_cache(maxsize=32)
def in_edition(league: League, edition: str) -> League:
    """The option `edition` is one more house rule, which wins over those of Rules."""
    books = [system.rulebook for system in SYSTEMS.values() if system.editions]
    chosen = League((*league.rules, *(HouseRule(book, (book.system, "edition"), edition) for book in books)))
    try:
        for book in books:
            chosen.tables(book)
    except BadFiguresError as error:
        raise RuleError(f"edition: {' '.join(error.reasons.values())}", "edition") from None
    return chosen


def league_of(cells: Any) -> League:
    """The league of a Rules range or a dict of house rules. Any bad row refuses the call."""
    if not cells:
        return PRINTED
    try:
        if isinstance(cells, str):
            raise TypeError
        rows = _rows(cells)
        league = _league(tuple(map(len, rows)), *chain.from_iterable(rows))
    except TypeError:
        raise RuleError("rules: Give the Rules range: rows of key and value.", "rules") from None
    if isinstance(league, Problem):
        raise RuleError(f"House rules, row {league.row}: {league.message}", "rules")
    return league


@lru_cache(maxsize=32, typed=True)  # Each cell is an argument of its own, or TRUE and 1 would be one key.
def _league(widths: tuple[int, ...], *cells: Any) -> League | Problem:
    from owxl.records.rows import Grid
    from owxl.records.rules_sheet import RULES_SHEET, read_league  # The printed rules need no parser.

    unread = iter(cells)
    rows = [tuple(islice(unread, width)) for width in widths]
    problems: list[Problem] = []
    league = read_league(Grid.live(RULES_SHEET, rows), RULEBOOKS, problems)
    return problems[0] if problems else league
