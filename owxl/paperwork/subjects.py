"""What a form can be about. A placeholder's first word names a report, or the items of one of its lists."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from owxl.core.annotations import extras, field_types, item_type
from owxl.records.layout import Each, Report
from owxl.records.standings import Standings
from owxl.systems.kinds import CALCULATOR, KINDS, SYSTEM_OF, kind_named
from owxl.xlsx.forms.placeholders import Placeholder, placeholders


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
        report = _report(self.kind)
        item = {self.each: item_type(field_types(report)[self.each])} if self.each else {}
        return {self.kind: report, **item}

    @property
    def placeholders(self) -> dict[str, Placeholder]:
        return placeholders(self.roots)


def _standings() -> dict[str, Standings]:
    return {each.standings.name: each.standings for each in SYSTEM_OF.values() if each.standings}


def _report(kind: str) -> type[Report]:
    return kind_named(kind).report if kind in (*KINDS, CALCULATOR) else _standings()[kind].report


@cache
def subjects_of(kind: str) -> list[Subject]:
    """The whole report, and then its lists. Unlike `subjects`, this loads no other rule system's sheets."""
    lists = (name for name, hint in field_types(_report(kind)).items() if _is_each(hint))
    return [Subject(kind, each) for each in ("", *lists)]


def kinds() -> Iterator[str]:
    """The first word of each report. The standings come last, since naming them loads them."""
    # A workbook for xlwings Lite carries only its own kind.
    yield from (name for name in KINDS if name not in SYSTEM_OF or SYSTEM_OF[name].has("workbook.layout"))
    yield from _standings()


@cache
def subjects() -> list[Subject]:
    """No two have the same first word."""
    return [subject for kind in kinds() for subject in subjects_of(kind)]


@cache
def all_placeholders() -> dict[str, Placeholder]:
    return {path: each for subject in subjects() for path, each in subject.placeholders.items()}


def _is_each(hint: object) -> bool:
    return any(mark is Each or isinstance(mark, Each) for mark in extras(hint))
