"""Fills every form that suits one report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.paperwork.checking import Checked
from owxl.paperwork.forms import Form
from owxl.paperwork.output import fit_name
from owxl.records.layout import Report


class Document(NamedTuple):
    name: str  # Its file's, without the ending.
    title: str  # Its bookmark in the binder.
    data: bytes
    item: str = ""  # The name of what it is about, if that is one item of a list.
    owner: str = ""  # Whose folder and whose chapter of the binder it is in. The league's own have none.
    round: int = 0  # Whose binder it is in.
    changes_by_itself: bool = False  # So neither it nor its PDF can be used again.


@dataclass
class DocumentSet:
    """All the documents of one report, and all that is wrong with it."""

    source: Path | str = ""  # The workbook, or the name of a report that has no file.
    owner: str = ""
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_whole: bool = True  # Else something failed, so what the source gave before is kept.


def documents_of(checked: Checked, forms: Sequence[Form], league_name: str) -> DocumentSet:
    problems = [f"{checked.source}: {problem}" for problem in checked.problems]
    found = DocumentSet(checked.path or checked.source, problems=problems, is_whole=bool(checked.report))
    if not checked.report:
        return found
    report = _without_private_sheets(checked.report, checked)
    if checked.comparison:
        found.notes = list(map(str, report.remarks))
    else:
        found.owner = report.name
        notes = [report.unrecorded, *(report.remarks if checked.is_roster_alone else ())]
        found.notes = [f"{checked.source}: {note}" for note in notes if note]
    for form in (each for each in forms if each.suits(checked.kind)):
        try:
            filled = [] if report.omits(form.path.stem) else list(form.fill(report, league_name))
        except RuleError as error:
            found.problems.append(f"{checked.source}: {form.path.name} cannot be filled. {error}")
            found.is_whole = False
            continue
        for item, data in filled:
            name = f"{form.path.stem} - {fit_name(item)}" if item else form.path.stem
            title = f"{form.title}: {item}" if item else form.title
            found.documents.append(
                Document(name, title, data, item, changes_by_itself=form.changes_by_itself)
            )
    found.documents.sort(key=lambda each: bool(each.item))  # Those of the whole report come first.
    return found


def _without_private_sheets(report: Report, checked: Checked) -> Report:
    problems = [
        each._replace(sheet="Another sheet") if each.sheet in checked.private_sheets else each
        for each in report.problems
    ]
    return replace(report, problems=problems)
