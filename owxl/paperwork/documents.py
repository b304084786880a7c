"""Fills every form that suits one report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.paperwork.checking import Checked
from owxl.paperwork.forms import Form
from owxl.paperwork.output import checksum, fit_name
from owxl.records.layout import Report


class Document(NamedTuple):
    name: str  # Its file's, without the ending.
    title: str  # Its bookmark in the binder.
    data: bytes
    origin: str = ""  # Stands for the workbook and the form that gave it.
    owner: str = ""  # Whose folder and whose chapter of the binder it is in. The league's own have none.


@dataclass
class DocumentSet:
    """All the documents of one report, and all that is wrong with it."""

    owner: str = ""
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)  # Of each form that gave all it should, even if none.


def documents_of(checked: Checked, forms: Sequence[Form], league_name: str) -> DocumentSet:
    found = DocumentSet(problems=[f"{checked.source}: {problem}" for problem in checked.problems])
    if not checked.report:
        return found
    report, of_items = _without_private_sheets(checked.report, checked), []
    found.owner = "" if checked.is_standings else report.name
    source = checked.path.resolve() if checked.path else f"{checked.source}|{found.owner}"
    for form in (each for each in forms if each.suits(checked.kind)):
        origin = checksum(f"{source}|{form.path.stem}".encode(errors="replace"))
        try:
            filled = [] if report.omits(form.path.stem) else list(form.fill(report, league_name))
        except RuleError as error:
            found.problems.append(f"{checked.source}: {form.path.name} cannot be filled. {error}")
            continue
        found.origins.append(origin)
        for item, data in filled:
            if item:
                name = f"{form.path.stem} - {fit_name(item)}"
                of_items.append(Document(name, f"{form.title}: {item}", data, origin))
            else:
                found.documents.append(Document(form.path.stem, form.title, data, origin))
    found.documents += of_items
    return found


def _without_private_sheets(report: Report, checked: Checked) -> Report:
    problems = [
        each._replace(sheet="Another sheet") if each.sheet in checked.private_sheets else each
        for each in report.problems
    ]
    return replace(report, problems=problems)
