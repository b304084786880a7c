"""How a system compares the workbooks of a league's folder, for a report that no single one can give."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from owxl.core.errors import Problem
from owxl.core.exact import Exact
from owxl.houserules.league import League
from owxl.records.layout import Report
from owxl.records.league.inputs import Standing
from owxl.records.league.report import ForceLine, LeagueReport, ListedGame
from owxl.records.rows import Grid

Grids = Mapping[str, Grid]


class ListPrice(NamedTuple):
    cost: Exact
    troops: int  # Of the squad that costs this, or 0.


@dataclass(frozen=True)
class LeagueFacts:
    """What the league's workbook gives to all the others. It is empty where there is no league."""

    rules: League | None = None
    report: LeagueReport | None = None
    prices: Mapping[str, ListPrice] = field(default_factory=dict, repr=False)  # By folded name.

    @property
    def name(self) -> str:
        return self.report.name if self.report else ""

    @property
    def forces(self) -> list[ForceLine]:
        return self.report.forces if self.report else []

    @property
    def schedule(self) -> list[ListedGame]:
        return self.report.schedule() if self.report else []


class RoundRow(NamedTuple):
    """A row of a workbook, as it must stay once its round is printed."""

    scenario: int  # The one that it is in or after. 0 is before the first.
    round: int
    sheet: str
    row: int
    cells: Mapping[str, str]  # In words, by heading, without the blank ones.


class Digest(NamedTuple):
    """The little of one workbook that the league needs, so that a large league takes little memory."""

    season: Any  # Whatever its system's `compare` needs.
    rows: Sequence[RoundRow] = ()
    rounds: Mapping[str, int] = {}  # Of each item that gets a form to itself, by its name. 0 is none.


class FileSummary(NamedTuple):
    path: Path
    kind: str  # Empty for a file that cannot be read.
    name: str
    problems: int
    digest: Digest | None  # None where there is nothing to rank, as for a roster alone.
    saved: str = ""  # The time that a spreadsheet program noted in the file, which copying leaves alone.

    @property
    def warning(self) -> Problem:
        """What the standings say of it while it has problems."""
        return Problem("It has problems, so the standings may change. Mend it.", self.path.name)


def seasons_among(files: Sequence[FileSummary], kind: str) -> list[Any]:
    """The `season` of each workbook of one kind that can be ranked."""
    return [file.digest.season for file in files if file.kind == kind and file.digest]


class Finding(NamedTuple):
    """What the comparison has to say about one file."""

    path: Path
    problem: Problem
    is_remark: bool = False


class Comparison(NamedTuple):
    report: Report  # Its problems and remarks do not yet include the findings.
    findings: Sequence[Finding] = ()
    set_aside: Collection[Path] = ()  # The workbooks that a later one has replaced.
    latest_round: int = 0  # That has been played.
    # The rest is for the league's own workbook.
    places: Sequence[Standing] = ()
    new_games: Sequence[ListedGame] = ()  # The next round, unless the Games sheet lists it already.
    awaited: Sequence[Problem] = ()  # Reports that would change no rank yet, as their forces have none.


@dataclass(frozen=True)
class Standings:
    """A system's `STANDINGS`."""

    name: str  # The first word of the report's placeholders.
    report: type[Report]
    digest: Callable[[Any, Path, Grids, LeagueFacts], Digest]  # Of one workbook's report.
    is_due: Callable[[Sequence[FileSummary], LeagueFacts], bool]  # Whether a folder has enough to compare.
    compare: Callable[[Sequence[FileSummary], LeagueFacts], Comparison]
    # Only where the league plays in rounds: each game's round as its report counts, and as the league does.
    rounds: Callable[[Any, LeagueFacts], list[tuple[int, int]]] | None = None
