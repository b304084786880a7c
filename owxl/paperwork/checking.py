"""Replays one workbook under its league's rules. This needs only pydantic, so it also runs inside Excel."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from owxl.core import exact
from owxl.core.errors import Problem, RuleError
from owxl.core.names import fold
from owxl.houserules.league import League
from owxl.records.layout import Report
from owxl.records.league.report import LeagueReport
from owxl.records.rules_sheet import RULES_SHEET
from owxl.records.standings import Comparison, Digest, FileSummary, LeagueFacts, ListPrice, Standings
from owxl.sheets.book import Book
from owxl.systems.kinds import LEAGUE, SYSTEM_OF

_LISTED_KEYS = 3


@dataclass(frozen=True)
class LeagueBook(LeagueFacts):
    logo: bytes | None = field(default=None, repr=False)
    logo_problem: str = ""  # Why the league's picture is not printed.

    @staticmethod
    def of(book: Book[Any]) -> "LeagueBook":
        """Empty for a workbook of any other kind. It has no logo, as a `Book` holds only cells."""
        if book.kind.name != LEAGUE:
            return LeagueBook()
        return LeagueBook(book.league, cast(LeagueReport, book.report()), dict(_prices(book)))

    def require_sound(self) -> None:
        if self.report and self.report.problems:
            raise RuleError(f"Mend the league's workbook first. {self.report.first_problem}")


def _prices(book: Book[Any]) -> Iterator[tuple[str, ListPrice]]:
    """The first row of a name holds, as in a look-up. A price that is blank or no number is unknown."""
    for unit in reversed(book.units()):
        with suppress(RuleError):
            price = ListPrice(exact.number(unit.get("cost") or 0), exact.whole(unit.get("troops") or 0))
            if price.cost > 0:
                yield fold(str(unit.get("name", ""))), price


@dataclass(frozen=True)
class Checked:
    """The report of one workbook or of a league's standings, or else the reason why there is none."""

    source: str  # How a message names it.
    path: Path | None = None  # An open workbook has none, and neither have standings.
    kind: str = ""  # The first word of its placeholders, such as "force" or "standings".
    report: Report | None = None
    refusal: str = ""
    private_sheets: Collection[str] = ()  # The user's own, whose names must not be printed.
    is_roster_alone: bool = False  # Such as a CSV file, which is never ranked.
    digest: Digest | None = None  # Of a saved workbook that is ranked.
    saved: str = ""  # When that was saved, if the file says.
    comparison: Comparison | None = None  # Behind standings.

    @property
    def summary(self) -> FileSummary:
        """What the standings need of a saved file."""
        assert self.path
        name = self.report.name if self.report else ""
        return FileSummary(self.path, self.kind, name, len(self.problems), self.digest, self.saved)

    @property
    def problems(self) -> list[Problem]:
        return self.report.problems if self.report else [Problem(self.refusal)]

    @property
    def remarks(self) -> list[Problem]:
        return self.report.remarks if self.report else []


def standings_for(book: Book[Any]) -> Standings | None:
    system = SYSTEM_OF.get(book.kind.name)
    return system.standings if system else None


def rules_for(book: Book[Any], league: LeagueFacts) -> League | None:
    """The league's rules as a workbook should have them, each starting at the league's round."""
    if not league.rules or book.kind.name == LEAGUE:
        return None
    is_numbered = any(isinstance(rule.since, int) for rule in league.rules.rules)
    if is_numbered and (standings := standings_for(book)) and standings.rounds:
        return league.rules.renumbered(standings.rounds(book.report(league.rules), league))
    return league.rules


def replayed(book: Book[Any], name: str, league: LeagueBook) -> Checked:
    """`name` is the workbook's own, which also serves for a force that its sheets leave unnamed."""
    try:
        report = book.report(rules := rules_for(book, league))
        if rules:
            report = _with_differences(report, book, rules)
            report = replace(report, problems=[*_bad_league_rules(league), *report.problems])
    except RuleError as error:
        return Checked(name, refusal=str(error))
    report = replace(report, name=report.name or name)
    unread = set(book.workbook.sheets if book.workbook else ()) - {grid.sheet for grid in book.grids.values()}
    is_alone = book.grids.keys() <= {book.kind.bare_sheet, RULES_SHEET}
    return Checked(name, kind=book.kind.name, report=report, private_sheets=unread, is_roster_alone=is_alone)


def _bad_league_rules(league: LeagueBook) -> list[Problem]:
    """A league's bad rule is left out, which may misprice any of its forces."""
    faults = (each for each in (league.report.problems if league.report else ()) if each.sheet == RULES_SHEET)
    return [Problem(f"The league workbook's {fault.where} needs mending first.") for fault in faults][:1]


def differing_keys(book: Book[Any], league: League) -> list[str]:
    """Where a workbook's own Rules sheet is not as the league's."""
    rules = book.league.differences(league) if RULES_SHEET in book.grids else []
    return list(dict.fromkeys(rule.key for rule in rules if rule.path[0] in book.kind.systems))


def _with_differences(report: Report, book: Book[Any], league: League) -> Report:
    """The league's rules price the workbook. Its own are a problem only once they give other figures."""
    if not (keys := differing_keys(book, league)):
        return report
    more = f" and {len(keys) - _LISTED_KEYS} more" if keys[_LISTED_KEYS:] else ""
    gap = f"It differs from the league's on {', '.join(keys[:_LISTED_KEYS])}{more}"
    cure = "Use Bring the league up to date, or owxl league update."
    if replace(book.report(), remarks=report.remarks) == report:
        remark = Problem(f"{gap}, which changes no figure yet. {cure}", RULES_SHEET)
        return replace(report, remarks=[remark, *report.remarks])
    return replace(report, problems=[Problem(f"{gap}. {cure}", RULES_SHEET), *report.problems])
