"""Reads the rows of a Rules sheet, each a key, a value and a start, as a league's house rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from owxl.core import exact
from owxl.core.errors import Problem, RuleError
from owxl.core.quote import shown
from owxl.core.values import DATE_SERIALS, day, entered, text
from owxl.houserules import book_figures
from owxl.houserules.book_figures import Rulebooks
from owxl.houserules.league import HouseRule, League
from owxl.records.columns import DECIMAL, Column
from owxl.records.rows import Grid, Record, Source, Typed, header, typed_rows

RULES_SHEET = "Rules"


class RuleRow(Record):
    key: Annotated[
        Any, Column("Key", width=50, aliases=("Rule", "Name")), "Choose one from the Printed sheet"
    ] = ""
    value: Annotated[Any, Column("Value", DECIMAL, 16), "Your league's figure. Here 0 is a real value"] = ""
    since: Annotated[
        Any,
        Column("From", DECIMAL, 13, aliases=("Since", "From scenario", "From date")),
        "The round or date from which it applies. With no league, a round is a scenario. Blank means always",
    ] = ""
    note: Annotated[Any, Column("Note", width=80)] = ""


def typed_rules(grid: Grid, books: Rulebooks, problems: list[Problem]) -> list[Typed]:
    """The rows of a Rules sheet or range, which need no header."""
    index, columns = header(grid, RuleRow)
    if not {"key", "value"} <= columns.keys():
        rows = [row[:3] for row in grid.rows] if grid.format else grid.rows  # Without our notes.
        grid = replace(grid, rows=[("Key", "Value", "From"), *rows], top=grid.top - 1)
    elif "since" not in columns:
        problems.extend(_unread_starts(grid, index, columns))
    elif any(
        book_figures.find(str(cell), books) for row in grid.rows[:index] for cell in row if "." in str(cell)
    ):
        # A sort took the header down among the rules.
        grid = replace(grid, rows=[grid.rows[index], *grid.rows], top=grid.top - 1)
    typed = typed_rows(replace(grid, format=0), RuleRow, problems)
    return [(source, cells) for source, cells in typed if cells.get("key") or cells.get("value")]


def _unread_starts(grid: Grid, index: int, columns: dict[str, int]) -> Iterator[Problem]:
    """With no column headed From, another that holds numbers or dates may have been that one."""
    others = (
        across
        for row in grid.rows[index + 1 :]
        for across, cell in enumerate(row)
        if across not in columns.values() and _is_start(cell)
    )
    if (across := next(others, None)) is not None or grid.format:
        message = 'No column is headed "From", which says when each rule starts. Type that heading again.'
        yield grid.problem(message, index, columns["value"] + 1 if across is None else across)


def _is_start(cell: Any) -> bool:
    try:
        return _since(cell) is not None
    except RuleError:
        return False


def read_league(grid: Grid, books: Rulebooks, problems: list[Problem]) -> League:
    """The league of the good rows. Each bad row is a problem."""
    rules: dict[tuple[book_figures.Path, object], tuple[HouseRule, Source]] = {}
    for source, cells in typed_rules(grid, books, problems):
        try:
            rule = _rule(cells, books)
            if earlier := rules.get((rule.path, rule.since)):
                cure = "Change that row, or say in From when this one starts."
                raise RuleError(f"{rule.key} is already set in row {earlier[1].row}. {cure}", "key")
            rules[rule.path, rule.since] = rule, source
        except RuleError as error:
            problems.append(source.problem(str(error), error.field))
    sources = {rule: source for rule, source in rules.values() if not _as_printed(rule, books)}
    while misfits := dict(_misfits(league := League.of(sources))):
        for rule, reason in misfits.items():
            problems.append(sources.pop(rule).problem(f"{rule.key}: {reason}", "value"))
    return league


def _rule(cells: dict[str, Any], books: Rulebooks) -> HouseRule:
    field = "key"
    try:
        path = book_figures.resolve(text(entered(cells.get(field)) or ""), books)
        field = "value"
        if (value := entered(cells.get(field))) is None or isinstance(value, list | tuple | dict):
            raise RuleError(f"{'.'.join(path)} has no value. Type one, or clear the row.")
        field = "since"
        value = text(value) if isinstance(value, bool) else value
        return HouseRule(books[path[0]](), path, value, _since(cells.get(field)))
    except RuleError as error:
        raise RuleError(str(error), field) from None


def _as_printed(rule: HouseRule, books: Rulebooks) -> bool:
    """Most rows of a Rules sheet only stand ready, and leaving them out saves rebuilding the tables."""
    figure = book_figures.find(rule.key, books)
    return not rule.since and figure is not None and rule.value in (figure.value, shown(figure.value))


def _since(cell: Any) -> int | date | None:
    if not (since := entered(cell)):
        return None
    try:
        scenario = exact.whole(since)
    except RuleError:
        return day(since)
    if scenario < 0:
        raise RuleError("From cannot be negative. Type a scenario's number or a date.")
    return day(scenario) if scenario >= DATE_SERIALS.start else scenario or None


def _misfits(league: League) -> Iterator[tuple[HouseRule, str]]:
    """The rules that the tables refuse, at the first stage of the season where any is refused."""
    rules = league.rules
    ends = [
        end
        for end in range(1, len(rules) + 1)
        if end == len(rules) or rules[end].since != rules[end - 1].since
    ]
    for end in ends:
        for book in {rule.book for rule in rules[:end]}:
            try:
                League(rules[:end]).tables(book)
            except book_figures.BadFiguresError as error:
                for path, reason in error.reasons.items():
                    yield _to_blame(rules[:end], path), reason
                return


def _to_blame(rules: Sequence[HouseRule], path: book_figures.Path) -> HouseRule:
    def shared_steps(rule: HouseRule) -> int:
        return max(depth for depth in range(len(path) + 1) if rule.path[:depth] == path[:depth])

    return max(rules[::-1], key=shared_steps)
