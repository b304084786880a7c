"""Lists what a template may ask for, from type hints alone. A placeholder is looked up, never evaluated.

Its path is the text between the braces, such as force.totals.balance. The first word names a root: a report,
an item of one of its lists, or `paper`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from datetime import date
from functools import cache
from inspect import getmembers
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from owxl.core.annotations import bare, extra, field_types
from owxl.core.errors import Problem
from owxl.core.exact import Exact
from owxl.core.quote import Answer, Quote, shown
from owxl.records.columns import DATE, DECIMAL, TEXT, Column
from owxl.records.rows import Record

PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
NUMBER = "#"

Data = Mapping[str, Any]  # Each root by its name, and each list in use by its path.


@dataclass(frozen=True)
class Paper:
    """The root that every template has."""

    league: Annotated[str, "The league's name"] = ""
    subject: Annotated[str, "Whom or what the document is about"] = ""
    problems: Annotated[list[Problem], "All that is wrong with the workbook"] = field(default_factory=list)
    logo: Annotated[None, "The league's logo, fitted to the cell or the merged cells"] = None
    page: Annotated[None, "This sheet's number in the document"] = None
    pages: Annotated[None, "How many sheets the document has"] = None
    blank: Annotated[str, "A space on a blank form, so that a list's hidden row appears there"] = ""

    @property
    def incomplete(self) -> str:
        """A warning when the workbook has problems, and otherwise nothing"""
        if not (count := len(self.problems)):
            return ""
        more = f" (And {count - 1:,} more.)" if count > 1 else ""
        return f"INCOMPLETE: totals may be wrong. {self.problems[0]}{more}"


class Placeholder(NamedTuple):
    source: str  # The root, or the path of the list to whose items it belongs.
    steps: tuple[str, ...]  # The attributes that lead from there to the value.
    listed: bool  # Whether it has a value for each item of a list.
    format: str
    help: str

    def value(self, data: Data, index: int) -> object:
        found = data.get(self.source)
        if self.listed:
            if found is None or index >= len(found):
                return None
            if self.steps == (NUMBER,):
                return index + 1
            found = found[index]
        return shown(attribute_at(found, self.steps))

    def text(self, data: Data, index: int) -> str:
        """The value as it reads within a sentence."""
        value = self.value(data, index)
        if not isinstance(value, int | float):
            return "" if value is None else str(value)
        if self.format.endswith("%"):
            return f"{100 * value:.5g}%"
        # A year such as 3025 has no separator.
        grouping = "," if "," in self.format or abs(value) >= 10_000 else ""
        if ".00" in self.format:
            return f"{value:{grouping}.2f}"
        return f"{value:{grouping}.3f}".rstrip("0").rstrip(".")


def attribute_at(found: Any, steps: Sequence[str]) -> Any:
    for step in steps:
        found = getattr(found, step, None)
    return found


def path_in(match: re.Match[str]) -> str:
    """The path of a placeholder that `PLACEHOLDER` found. Spaces and case do not count."""
    return "".join(match[1].split()).lower()


def asks_for(text: str, path: str) -> bool:
    return path in map(path_in, PLACEHOLDER.finditer(text))


def placeholders(roots: Mapping[str, type]) -> dict[str, Placeholder]:
    """All that may be asked of these roots and of `paper`."""
    every = {**roots, "paper": Paper}
    return {
        path: each for root, model in every.items() for path, each in placeholders_under(root, model).items()
    }


@cache
def placeholders_under(root: str, model: type) -> dict[str, Placeholder]:
    """Every placeholder that begins with one root, by its path."""
    return dict(_walk(Placeholder(root, (), False, "", ""), model, ()))


class _Line(NamedTuple):
    """What a template may show of a line of working."""

    label: str
    amount: Exact
    rule: str


def _walk(at: Placeholder, annotation: Any, within: tuple[type, ...]) -> Iterator[tuple[str, Placeholder]]:
    path, kind, column = ".".join((at.source, *at.steps)), bare(annotation), extra(annotation, Column)
    about = ". ".join(filter(None, (column.title if column else None, extra(annotation, str)))) or at.help
    options = [bare(each) for each in get_args(kind)] if get_origin(kind) in (Union, UnionType) else [kind]
    if get_origin(kind) is list:
        if not at.listed:
            yield f"{path}.{NUMBER}", Placeholder(path, (NUMBER,), True, "", "The item's number in the list")
            yield from _walk(Placeholder(path, (), True, "", about), get_args(kind)[0], within)
        return
    if members := {} if kind in (Quote, Answer) else _members(kind):
        within = (*within, kind)
    elif get_origin(kind) not in (dict, set, frozenset, tuple):
        format = column.format if column and column.format not in (TEXT, DECIMAL) else DATE * (kind is date)
        yield path, at._replace(format=format, help=about)
        if Quote in options or Answer in options:
            members["working"] = Annotated[str, "How it was worked out"]
        if Quote in options:
            members["lines"] = list[_Line]
    for name, member in members.items():
        if bare(member) not in within:
            yield from _walk(at._replace(steps=(*at.steps, name), help=""), member, within)


def _members(model: Any) -> dict[str, Any]:
    """The fields and typed properties of a report's part, or nothing for a plain value."""
    if hasattr(model, "_fields"):
        found = get_type_hints(model, include_extras=True)
    elif is_dataclass(model) or hasattr(model, "model_fields"):
        found = dict(field_types(model))
    else:
        return {}
    for name, member in getmembers(model, lambda member: isinstance(member, property)):
        if not hasattr(Record, name) and not name.startswith("_"):
            returned = get_type_hints(member.fget, include_extras=True)["return"]
            found[name] = Annotated[returned, member.__doc__] if member.__doc__ else returned
    inherited = Record.model_fields if issubclass(model, Record) else ()
    return {name: each for name, each in found.items() if name not in inherited and not name.startswith("_")}
