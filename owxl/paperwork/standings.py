"""Compares a league's workbooks, for the reports that no single one can give, such as the standings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from owxl.core.errors import Problem
from owxl.core.names import fold
from owxl.paperwork import printed_rounds
from owxl.paperwork.checking import Checked
from owxl.paperwork.printed_rounds import Printed
from owxl.records.standings import FileSummary, Finding, LeagueFacts
from owxl.systems.kinds import LEAGUE, SYSTEM_OF

STANDINGS = {kind: system.standings for kind, system in SYSTEM_OF.items() if system.standings}
_UNREADABLE = "owxl cannot read it, so a force may be missing. Mend it, or move it out of the folder."


def standings_of(files: Sequence[FileSummary], league: LeagueFacts, printed: Printed) -> Iterator[Checked]:
    """The standings of each rule system that has enough of these files to compare."""
    for kind, standings in STANDINGS.items():
        if standings.is_due(files, league):
            yield compared(kind, files, league, printed)


def compared(kind: str, files: Sequence[FileSummary], league: LeagueFacts, printed: Printed) -> Checked:
    """The standings of one kind of workbook, whose report tells what was found in each file."""
    standings, twice = STANDINGS[kind], list(_superseded(kind, files))
    set_aside, files = {finding.path for finding in twice}, current(files)
    comparison = standings.compare(files, league)
    changes = (each for file in files if file.kind == kind for each in printed_rounds.changes(file, printed))
    findings = [*twice, *comparison.findings, *changes]
    problems = [_in_its_file(each) for each in findings if not each.is_remark]
    problems += [file.warning for file in files if file.problems and file.kind == LEAGUE]
    problems += [Problem(_UNREADABLE, file.path.name) for file in files if not file.kind]
    report = replace(
        comparison.report,
        problems=problems + comparison.report.problems,
        remarks=[_in_its_file(each) for each in findings if each.is_remark] + comparison.report.remarks,
    )
    comparison = comparison._replace(report=report, findings=findings, set_aside=set_aside)
    return Checked(standings.name, None, standings.name, report, comparison=comparison)


def current(files: Sequence[FileSummary]) -> list[FileSummary]:
    """Without the workbooks that a later one has replaced."""
    replaced = {finding.path for kind in STANDINGS for finding in _superseded(kind, files)}
    return [file for file in files if file.path not in replaced]


def _superseded(kind: str, files: Sequence[FileSummary]) -> Iterator[Finding]:
    """Of several workbooks with one name, all but the latest."""
    namesakes = defaultdict(list)
    for file in (file for file in files if file.kind == kind and file.digest):
        namesakes[fold(file.name)].append(file)
    for group in namesakes.values():
        latest = _latest(group)
        for file in (file for file in group if file is not latest):
            other = latest.path if latest.path.name == file.path.name else latest.path.name
            if all(each.saved for each in group) and latest.saved > file.saved:
                reason = " and was saved later, so this one is left out."
            else:
                reason = ". The files do not tell which was saved later, and this one is left out."
            message = f"{other} is also {file.name}{reason} Move the wrong one out of the folder."
            yield Finding(file.path, Problem(message))


def _latest(namesakes: Sequence[FileSummary]) -> FileSummary:
    """By the time noted in each, or else the most rows. A file's own date changes when it is copied."""
    are_dated = all(file.saved for file in namesakes)

    def lateness(file: FileSummary) -> tuple[str, int, str]:
        return file.saved if are_dated else "", len(file.digest.rows) if file.digest else 0, file.path.stem

    return max(namesakes, key=lateness)


def _in_its_file(finding: Finding) -> Problem:
    name, sheet = finding.path.name, finding.problem.sheet
    return finding.problem._replace(sheet=f"[{name}]{sheet}" if sheet else name)
