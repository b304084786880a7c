"""A form is a template file and its subject, which decides what fills it and how often."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from owxl.core.errors import Problem, RuleError
from owxl.core.files import MEGABYTE, bundled, read_bytes
from owxl.paperwork.subjects import Subject, all_placeholders, kinds, subjects, subjects_of
from owxl.records.layout import Report
from owxl.systems.kinds import SYSTEM_OF
from owxl.xlsx.forms.placeholders import Paper
from owxl.xlsx.forms.template import Template
from owxl.xlsx.package import unpack

LARGEST_TEMPLATE = 10 * MEGABYTE
_SPREADSHEETS = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods")  # Most, to be told how to save them.
# The last is a footer's code for the date or the time.
_VOLATILE = re.compile(rb"(?:TODAY|NOW|RAND|RANDBETWEEN|RANDARRAY)\(|&amp;[DT]")
_FIRST_WORD = re.compile(rb"\{\{(\w+)")


class Form:
    """Its template is read when it is first needed, as most runs need few of the stock forms."""

    def __init__(self, path: Path, logo: bytes | None = None) -> None:
        self.path, self._logo = path, logo
        self.title = path.stem.replace("-", " ").replace("_", " ").capitalize()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process reads the template for itself."""
        return type(self), (self.path, self._logo)

    @cached_property
    def template(self) -> Template:
        if self.path.suffix.lower() in (".xlsm", ".xltx"):
            raise RuleError(
                "A template is a plain workbook. Use Save As, with the type Excel Workbook (.xlsx)."
            )
        return Template(read_bytes(self.path, LARGEST_TEMPLATE), all_placeholders(), self._logo)

    @cached_property
    def subject(self) -> Subject:
        """The subject that has the most of its placeholders, among those whose first word it uses."""
        paths = {use.path for use in self.template.uses}
        return max(
            self._named_subjects() or subjects(), key=lambda each: len(paths & each.placeholders.keys())
        )

    @cached_property
    def faults(self) -> list[Problem]:
        """While there is one, the form cannot be filled."""
        try:
            template = self.template
        except RuleError as error:
            return [Problem(str(error))]
        if not template.first_words - {"paper"}:
            message = "No placeholder says which workbooks fill this form. Add one, such as {{force.name}}."
            return [*template.faults, Problem(message)]
        every = all_placeholders()
        known = self.subject.placeholders if self._named_subjects() else every
        # Each placeholder of another subject, at its first use.
        foreign = {path: place for path, place in template.uses[::-1] if path in every and path not in known}
        cure = f"cannot share a form with those of {self.subject.first_word}. Give it a form of its own."
        return [
            *template.faults,
            *template.unfillable({path: every[path] for path in foreign} | known),
            *(place._replace(message=f"{{{{{path}}}}} {cure}") for path, place in foreign.items()),
        ]

    @cached_property
    def changes_by_itself(self) -> bool:
        """Whether it shows the day or a random number, so that no earlier document of it stays true."""
        return bool(_VOLATILE.search(self._xml()))

    def warnings(self) -> list[Problem]:
        """What its documents will lack."""
        return [] if self.faults else self.template.warnings()

    def suits(self, kind: str) -> bool:
        """Whether a report of this kind fills it."""
        return not self.faults and self.subject.kind == kind

    def fill(self, report: Report, league_name: str) -> Iterator[tuple[str, bytes]]:
        """Each document of one report, with its item's name if it has one."""
        if self.faults:
            raise RuleError(str(self.faults[0]))
        kind, each = self.subject
        if not each:
            yield "", self.template.fill(Paper(league_name, report.name, report.problems), {kind: report})
            return
        for item in getattr(report, each):
            paper = Paper(league_name, f"{report.name}, {item.name}", report.problems)
            yield str(item.name), self.template.fill(paper, {kind: report, each: item}, list_problems=False)

    def blank(self, league_name: str) -> bytes:
        return self.template.fill(Paper(league_name, blank=" "), {})

    def _xml(self) -> bytes:
        parts = unpack(read_bytes(self.path, LARGEST_TEMPLATE))
        return b"".join(part for name, part in parts.items() if name.endswith(".xml"))

    def _named_subjects(self) -> list[Subject]:
        return [each for each in subjects() if each.first_word in self.template.first_words]


class StockForm(Form):
    """The tests show it to be sound, so it needs no checks, and none of the other kinds' placeholders."""

    @cached_property
    def template(self) -> Template:
        return Template(read_bytes(self.path), self.subject.placeholders, self._logo)

    @cached_property
    def subject(self) -> Subject:
        kind = next(kind for kind in kinds() if kind in self._first_words)
        return [each for each in subjects_of(kind) if each.first_word in self._first_words][-1]

    @cached_property
    def faults(self) -> list[Problem]:
        return []

    def warnings(self) -> list[Problem]:
        return []

    def suits(self, kind: str) -> bool:
        return any(each.first_word in self._first_words for each in subjects_of(kind))

    @cached_property
    def _first_words(self) -> set[str]:
        """Found far sooner than a `Template` is read."""
        return {word.decode() for word in set(_FIRST_WORD.findall(self._xml()))}


def templates_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise RuleError(f"There is no folder {folder}. Make one with: owxl templates copy -o FOLDER")
    found = (path for path in folder.iterdir() if path.suffix.lower() in _SPREADSHEETS)
    return sorted(path for path in found if not path.name.startswith((".", "~$")))


def template_paths(own: Path | None = None) -> list[Path]:
    """The stock templates, and a league's own, each of which replaces the stock one of its name."""
    folders = [
        bundled("templates"),
        *(each.templates for each in SYSTEM_OF.values() if each.templates.is_dir()),
    ]
    found = [path for folder in (*folders, own) if folder for path in templates_in(folder)]
    by_name = {path.name.casefold(): path for path in found}
    return [by_name[name] for name in sorted(by_name)]


def forms_in_use(own: Path | None, logo: bytes | None) -> list[Form]:
    stock = bundled("templates")
    return [(StockForm if path.parent == stock else Form)(path, logo) for path in template_paths(own)]
