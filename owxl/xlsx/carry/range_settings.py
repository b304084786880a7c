"""Carries what covers ranges of one of owxl's sheets: conditional formats, validation, merges and links."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import product

from owxl.core.errors import Problem
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets.references import Reference, filled
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.carry.moves import SheetMove
from owxl.xlsx.carry.notes import problem_at
from owxl.xlsx.carry.versions import NewVersion, OldVersion
from owxl.xlsx.saved_file import MAIN, Element, remove
from owxl.xlsx.styles import Styles
from owxl.xlsx.worksheet import address, areas_in

_RULE_FORMULAS = "{*}formula", "{*}formula1", "{*}formula2"


@dataclass
class RangeSettingsCarrier:
    """Changes the old sheet's own XML, which becomes the new sheet's."""

    old: OldVersion
    new: NewVersion
    move: SheetMove
    rewriter: FormulaRewriter
    styles: Styles
    effects: Collection[object]  # What owxl's own conditional formats do.

    def carry(self) -> None:
        self._carry_conditions()
        self._carry_validations()
        self._carry_merges()
        self._carry_links()
        root = self.old.sheet.root
        for controls in root.iterchildren("{*}AlternateContent", "{*}controls"):
            self._rewrite(controls, "A control")
        for each in root.iterfind(f"{MAIN}rowBreaks/*"):
            each.set("id", str(self.move.rows(int(each.get("id", 0)) + 1) - 1))
        for extension in root.iterfind(f"{MAIN}extLst"):
            self._rewrite(extension, "A rule or a sparkline")
            for cells in extension.iter("{*}sqref"):
                cells.text = self._new_addresses(cells.text)

    def _rewrite(self, element: Element, what: str) -> None:
        self.rewriter.rewrite_within(element, self.old.name, Problem(f"{what}: ", self.new.name))

    def _pieces(self, cells: str) -> Iterator[Reference]:
        """Old ranges, cut into those whose columns stay side by side."""
        for area in areas_in(cells, self.old.name):
            for span in self.move.spans(area.columns):
                start, end = area.start._replace(column=span[0]), area.end._replace(column=span[-1])
                yield area._replace(start=start, end=end)

    def _new_address(self, piece: Reference) -> str:
        area = self.move.area(piece)
        corners = dict.fromkeys(address(corner[:2]) for corner in (area.start, area.end))
        return ":".join(corners)

    def _new_addresses(self, cells: str) -> str:
        return " ".join(map(self._new_address, self._pieces(cells)))

    def _split(self, rule: Element) -> Iterator[tuple[Reference, Element]]:
        """A copy of a rule for each piece of its cells, with its formulas written for that piece."""
        pieces = list(self._pieces(rule.get("sqref", "")))
        for piece in pieces:
            part = deepcopy(rule)
            part.set("sqref", self._new_address(piece))
            down = piece.start.row - min(each.start.row for each in pieces)
            across = piece.start.column - min(each.start.column for each in pieces)
            for formula in part.iter(*_RULE_FORMULAS):
                formula.text = filled(formula.text or "", down, across)
            yield piece, part

    def _carry_conditions(self) -> None:
        sheet, tag = self.old.sheet, f"{MAIN}conditionalFormatting"
        fresh, users = self.new.sheet.root.findall(tag), []
        for group in sheet.root.findall(tag):
            remove(group)
            group[:] = [
                rule
                for rule in group
                if rule.get("type") != "expression"
                or self.styles.effect(rule.get("dxfId")) not in self.effects
            ]
            for _, part in self._split(group) if len(group) else ():
                self._rewrite(part, "A conditional format")
                users.append(part)
        # owxl's come first, so that nothing hides the red of a problem.
        rules = [sheet.add(group) for group in (*fresh, *users)]
        ahead = sum(map(len, fresh))
        for rule in (rule for group in rules[len(fresh) :] for rule in group):
            rule.set("priority", str(ahead + int(rule.get("priority", 1))))

    def _carry_validations(self) -> None:
        """A cell can have only one, so owxl's replaces any other."""
        validations, ownership = self.old.sheet.section("dataValidations"), self.rewriter.ownership
        fresh = self.new.sheet.root.findall(f"{MAIN}dataValidations/*")
        guided = [area for each in fresh for area in areas_in(each.get("sqref"))]
        users = []
        for rule in validations:
            choices = rule.findtext(f"{MAIN}formula1", "")
            is_guide = rule.get("type", "none") == "none" or ownership.uses_owxl_names(choices)
            for piece, part in self._split(rule):
                if ownership.is_result(choices) or (
                    is_guide and piece.start.column in self.move.owxl_columns
                ):
                    continue
                if any(map(self.move.area(piece).overlaps, guided)):
                    if self.new.name == RULES_SHEET and choices.startswith('"'):
                        continue  # The menu spells out the list that a new workbook names.
                    message = "your validation, as owxl's own guides these cells."
                    self.rewriter.notes.lost.append(problem_at(self.old.name, piece.start[:2], message))
                else:
                    self._rewrite(part, "A validation")
                    users.append(part)
        validations[:] = [*fresh, *users]

    def _carry_merges(self) -> None:
        for merge in self.old.sheet.root.findall(f"{MAIN}mergeCells/*"):
            for area in areas_in(merge.get("ref"), self.old.name):
                moved = self.move.area(area)
                size = len(moved.rows), len(moved.columns)
                in_table = (
                    area.start.column in self.move.owxl_columns
                    and area.end.row >= self.move.header_row > 0
                    and area.start.row < self.move.foot_row
                )
                if size == (len(area.rows), len(area.columns)) and not in_table and not self._hides(moved):
                    merge.set("ref", self._new_address(area))
                else:
                    remove(merge)
                    self.rewriter.notes.lost.append(
                        problem_at(self.old.name, area.start[:2], "the merging of cells.")
                    )

    def _hides(self, merged: Reference) -> bool:
        """Whether merging cells of the new sheet would hide something of owxl's."""
        new, (bottom, right) = self.new, self.new.corner
        rows = range(merged.start.row, min(merged.end.row, bottom) + 1)
        places = product(rows, range(merged.start.column, min(merged.end.column, right) + 1))
        return any(
            each != merged.start[:2] and (each in new.values or each in new.results) for each in places
        )

    def _carry_links(self) -> None:
        """The calculator's links to its own sheets are written anew."""
        links = self.old.sheet.section("hyperlinks")
        for link in links:
            link.set("ref", self._new_addresses(link.get("ref")).partition(" ")[0])
            self._rewrite(link, "A link")
        fresh = {each.get("ref"): each for each in self.new.sheet.root.iterfind(f"{MAIN}hyperlinks/*")}
        links[:] = [*fresh.values(), *(each for each in links if each.get("ref") not in fresh)]
