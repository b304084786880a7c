"""Works out the figures and the problems of saved files, or of one workbook that is already read.

Checking one workbook needs only pydantic, so all that reads a file is imported where it is used.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from owxl.app.paths import Paths, as_paths
from owxl.core.errors import Problem
from owxl.core.quote import shown
from owxl.paperwork.checking import Checked, LeagueBook, replayed
from owxl.records.layout import Report
from owxl.sheets.book import Book


@dataclass(frozen=True)
class FileResult:
    """One file's figures. Its problems and remarks include what the league's audit found in it."""

    path: Path
    kind: str  # Such as "force". It is empty for a file that cannot be read.
    name: str
    totals: dict[str, Any]  # Each as a cell would show it.
    problems: list[Problem]
    remarks: list[Problem]


@dataclass(frozen=True)
class CheckResult:
    files: list[FileResult] = field(default_factory=list)
    standings: dict[str, Report] = field(default_factory=dict)  # By the first word of their placeholders.

    @property
    def ok(self) -> bool:
        """Whether there is no problem at all."""
        reports = self.standings.values()
        return not any(each.problems for each in self.files) and not any(each.problems for each in reports)


def check(paths: Paths) -> CheckResult:
    """Replay and audit workbooks, CSV rosters and folders, as `owxl check` does.

    A file that cannot be read has that as its problem. `RuleError` is raised only if there is no
    workbook at all, or if the league's own workbook cannot be read or is there twice.
    """
    files: dict[Path, FileResult] = {}
    standings = {}
    for checked in check_each(paths):
        if checked.path:
            files[checked.path] = _file_result(checked.path, checked)
        elif checked.report:
            standings[checked.kind] = checked.report
        for path, problem, is_remark in checked.comparison.findings if checked.comparison else ():
            (files[path].remarks if is_remark else files[path].problems).append(problem)
    return CheckResult(list(files.values()), standings)


def check_each(paths: Paths) -> Iterator[Checked]:
    """The whole report of each file and then the standings, one at a time, as a league's are large."""
    from owxl.paperwork.folder import LeagueFiles
    from owxl.paperwork.standings import standings_of

    found, summaries = LeagueFiles.among(as_paths(paths)), []
    for checked in found.checked():
        summaries.append(checked.summary)
        yield checked
    yield from standings_of(summaries, found.league, found.printed())


def check_book(book: Book[Any], name: str) -> Checked:
    """One workbook, saved or open, under its own rules. `name` is what the user calls the workbook."""
    return replayed(book, name, LeagueBook())


def _file_result(path: Path, checked: Checked) -> FileResult:
    report = checked.report
    totals = {name: shown(value) for name, value in vars(report.totals).items()} if report else {}
    name = report.name if report else ""
    return FileResult(path, checked.kind, name, totals, list(checked.problems), list(checked.remarks))
