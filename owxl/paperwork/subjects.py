"""What a form can be about. A placeholder's first word names a report, or the items of one of its lists."""

from functools import cache
from typing import NamedTuple

from owxl.core.annotations import extras, field_types, item_type
from owxl.paperwork.standings import STANDINGS
from owxl.records.layout import Each
from owxl.systems.kinds import KINDS, SYSTEM_OF, kind_named
from owxl.xlsx.forms.placeholders import Placeholder, placeholders

# A workbook for xlwings Lite carries only its own kind.
_KINDS = [name for name in KINDS if name not in SYSTEM_OF or SYSTEM_OF[name].has("workbook.layout")]
_REPORTS = {name: kind_named(name).report for name in _KINDS} | {
    standings.name: standings.report for standings in STANDINGS.values()
}


class Subject(NamedTuple):
    """What one document is about: a whole report, or each item of one of its lists."""

    kind: str
    each: str = ""

    @property
    def first_word(self) -> str:
        return self.each or self.kind

    @property
    def roots(self) -> dict[str, type]:
        """The type behind each first word that its forms may use."""
        report = _REPORTS[self.kind]
        item = {self.each: item_type(field_types(report)[self.each])} if self.each else {}
        return {self.kind: report, **item}

    @property
    def placeholders(self) -> dict[str, Placeholder]:
        return placeholders(self.roots)


@cache
def subjects() -> list[Subject]:
    """No two have the same first word."""
    return [
        Subject(kind, each)
        for kind, report in _REPORTS.items()
        for each in ("", *(name for name, hint in field_types(report).items() if _is_each(hint)))
    ]


@cache
def all_placeholders() -> dict[str, Placeholder]:
    return {path: each for subject in subjects() for path, each in subject.placeholders.items()}


def _is_each(hint: object) -> bool:
    return any(mark is Each or isinstance(mark, Each) for mark in extras(hint))
