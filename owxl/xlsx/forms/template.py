"""Reads a template and checks it once, and then fills it many times."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from openpyxl.cell.rich_text import CellRichText

from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.names import closest_name
from owxl.xlsx.forms import incomplete
from owxl.xlsx.forms.calculation import calculated
from owxl.xlsx.forms.compiled import CompiledTemplate
from owxl.xlsx.forms.continuation import Continuation
from owxl.xlsx.forms.formulas import lists_drawn, point_at_whole_lists
from owxl.xlsx.forms.list_blocks import ListBlock, blocks_of, totals_under_lists
from owxl.xlsx.forms.logo_cell import place_logo
from owxl.xlsx.forms.placeholders import (
    NUMBER,
    PLACEHOLDER,
    Data,
    Paper,
    Placeholder,
    attribute_at,
    path_in,
)
from owxl.xlsx.forms.source import source_of
from owxl.xlsx.forms.template_sheet import TemplateSheet, formula_of, text_of
from owxl.xlsx.forms.unsupported import unsupported_features
from owxl.xlsx.forms.working_copy import WorkingCopy, splits_placeholder
from owxl.xlsx.package import pack, unpack
from owxl.xlsx.saved_file import SavedFile


class PlaceholderUse(NamedTuple):
    """One placeholder in a template, and its place as a problem with no message."""

    path: str
    place: Problem


class _Shape(NamedTuple):
    """How a document differs from its template, other than in its values."""

    continued: tuple[int, ...]  # The blocks, by number, whose lists are too long for them.
    incomplete: bool
    list_problems: bool
    empty_charted: frozenset[str]  # The lists that leave a chart with nothing to draw.
    unused_sheets: tuple[str, ...]  # Those that would print nothing but empty lists.


class Template:
    """A template can be filled if it has no `faults`, and no placeholder that is `unfillable`.

    Documents of one shape differ only in their values, so each shape is compiled once, when it is first met.
    """

    def __init__(self, data: bytes, known: Mapping[str, Placeholder], logo: bytes | None = None) -> None:
        file = SavedFile(unpack(data))
        self._source, self.known, self.logo = source_of(file), known, logo
        self._compiled: dict[_Shape, CompiledTemplate] = {}
        self._untouched = [original := WorkingCopy(self._source)]
        self.uses: list[PlaceholderUse] = []
        self.faults: list[Problem] = []  # While there is one, it cannot be filled.
        self._lost = list(unsupported_features(file))
        for sheet in original.sheets.values():
            for cell in sheet.filled():
                self._note_placeholders(text_of(cell), sheet.problem("", cell))
                if PLACEHOLDER.search(formula_of(cell)):
                    message = (
                        "A formula cannot hold a placeholder. Give it a cell of its own, and refer to that."
                    )
                    self.faults.append(sheet.problem(message, cell))
                if isinstance(cell.value, CellRichText) and splits_placeholder(cell.value):
                    message = "The cell's mixed lettering is lost. Give each placeholder one lettering."
                    self._lost.append(sheet.problem(message, cell))
            for caption in sheet.captions():
                self._note_placeholders(caption.text, sheet.problem(""))
        self._find_lists(list(original.sheets.values()))

    def working_copy(self) -> WorkingCopy:
        """A copy to change. The first is the one that was checked, as loading takes longer than filling."""
        return self._untouched.pop() if self._untouched else WorkingCopy(self._source)

    def _note_placeholders(self, text: str, place: Problem) -> None:
        self.uses += [PlaceholderUse(path_in(found), place) for found in PLACEHOLDER.finditer(text)]
        if re.search(r"\{\{|\}\}", PLACEHOLDER.sub("", text)):
            message = (
                f"The braces in {quoted(text)} do not pair up. Write a placeholder as {{{{force.name}}}}."
            )
            self.faults.append(place._replace(message=message))

    @property
    def first_words(self) -> set[str]:
        return {use.path.partition(".")[0] for use in self.uses}

    def unfillable(self, known: Mapping[str, Placeholder]) -> Iterator[Problem]:
        """Each placeholder that cannot be filled from those known, at its first use."""
        named = set()
        for path, place in self.uses:
            if path not in known and path not in named:
                named.add(path)
                match = closest_name(path, (each for each in known if not each.endswith(NUMBER)))
                advice = f"Did you mean {{{{{match}}}}}?" if match else "Run: owxl templates placeholders"
                yield place._replace(message=f"Unknown placeholder {{{{{path[:80]}}}}}. {advice}")
            elif path in known and known[path].listed and not place.row:
                yield place._replace(message=f"{{{{{path}}}}} belongs to a list. Put it in the list's rows.")

    def _find_lists(self, sheets: list[TemplateSheet]) -> None:
        self._blocks = [block for sheet in sheets for block in blocks_of(sheet, self.known)]
        self._lists = {
            path: path.split(".") for path in (incomplete.PROBLEMS, *(each.path for each in self._blocks))
        }
        self._charted = {
            path for sheet in sheets for chart in sheet.charts for path in lists_drawn(chart, self._blocks)
        }
        # The sheets that print only if one of these placeholders has a value.
        self._optional = {
            sheet.title: [
                *totals,
                *(f"{each.path}.{NUMBER}" for each in self._blocks if each.sheet == sheet.title),
            ]
            for sheet in sheets[1:]
            if (totals := totals_under_lists(sheet, sheets[0], self._blocks)) is not None
        }
        self._calculates = any(formula_of(cell) for sheet in sheets for cell in sheet.filled())

    def fill(self, paper: Paper, roots: Mapping[str, object], list_problems: bool = True) -> bytes:
        """One document. `roots` has the object behind each first word, and one that is left out prints blank.

        Without `list_problems`, they get a sheet only if the template has no place for the incomplete mark.
        """
        document = self._uncalculated(paper, roots, list_problems)
        return calculated(document)[0] if self._calculates else document

    def warnings(self) -> list[Problem]:
        """What its documents will lack, and what its formulas and charts cannot do, found by trying them."""
        working = self.working_copy()
        problems = point_at_whole_lists(
            working, self._blocks, [Continuation(working, block) for block in self._blocks]
        )
        uncalculated = calculated(self._uncalculated(Paper(), {}))[1] if self._calculates else []
        return [*self._lost, *problems, *uncalculated]

    def _uncalculated(self, paper: Paper, roots: Mapping[str, object], list_problems: bool = True) -> bytes:
        data = {**roots, "paper": paper}
        data |= {
            path: attribute_at(data.get(root), steps) or () for path, (root, *steps) in self._lists.items()
        }
        empty = frozenset(path for path in self._charted if not data[path])
        shape = _Shape(
            self._continued(data),
            bool(paper.problems),
            list_problems,
            empty,
            self._unused_sheets(data) if roots else (),
        )
        if shape not in self._compiled:
            self._compiled[shape] = self._compile(shape)
        return pack(self._compiled[shape].fill(data))

    def _continued(self, data: Data) -> tuple[int, ...]:
        return tuple(at for at, block in enumerate(self._blocks) if len(data[block.path]) > len(block.starts))

    def _unused_sheets(self, data: Data) -> tuple[str, ...]:
        return tuple(
            title
            for title, paths in self._optional.items()
            if not any(self.known[path].value(data, 0) for path in paths)
        )

    def _compile(self, shape: _Shape) -> CompiledTemplate:
        working = self.working_copy()
        own = list(working.sheets.values())
        for title in shape.unused_sheets:
            working.sheets[title].worksheet.sheet_state = "hidden"
        working.open_at(own[0])
        for block in self._blocks:
            working.row_plans[block.sheet].spare.update(range(block.first, block.last + 1))
        for sheet in own:
            for chart in sheet.charts:
                if (drawn := lists_drawn(chart, self._blocks)) and drawn <= shape.empty_charted:
                    sheet.remove(chart)
        continuations = [Continuation(working, self._blocks[at]) for at in shape.continued]
        if problems := point_at_whole_lists(working, self._blocks, continuations):
            raise RuleError(str(problems[0]))
        blocks: list[ListBlock] = [*self._blocks, *(each.write() for each in continuations)]
        if self.logo:
            for sheet in own:
                place_logo(sheet, self.logo)
        if shape.incomplete:
            unmarked = [sheet for sheet in own if incomplete.warn_in_header(sheet)]
            listed = any(block.path.endswith(".problems") for block in self._blocks)
            if unmarked or (shape.list_problems and not listed):
                incomplete.add_problems_sheet(working, opened_first=bool(unmarked))
        skipped = {each.sheet.title: each.printed for each in continuations if not each.whole}
        return working.compiled(self.known, blocks, skipped)
