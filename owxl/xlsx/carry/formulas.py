"""Rewrites the user's formulas so that each still reads the same cells, and names those that cannot."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from owxl.cells import signatures
from owxl.core.errors import Problem
from owxl.sheets.calls import PREFIXES
from owxl.sheets.references import BROKEN, Name, Reference, filled, parsed, rewritten, sheet_prefix
from owxl.xlsx.carry.moves import NOWHERE, SheetMove
from owxl.xlsx.carry.notes import Notes, problem_at
from owxl.xlsx.carry.ownership import HIDDEN_SHEETS, Ownership
from owxl.xlsx.saved_file import Element, tag_of
from owxl.xlsx.worksheet import FORMULA, VALUE, Place, keep_value_only

_HOLD_FORMULAS = "f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula"
_ATTRIBUTES = "location", "textlink", "fmlaLink", "fmlaRange"
_HOST_MARKS = re.compile(r"^(_xl[a-z]+[._])+", re.IGNORECASE)  # What Excel puts before an add-in's function.
_COLUMN = re.compile(r"\[((?:'.|[^\[\]'])+)\]")
_GONE = "It read cells of owxl's that the new layout lacks"
_RESHAPED = "It reads a range whose columns or rows have changed places. Check any position that it counts."
_IN_TEXT = "It names cells in text, as INDIRECT does, and those cells may have moved. Check it."


class Rewritten(NamedTuple):
    text: str
    broken: bool  # It read cells that are gone.
    doubt: str  # Why the user should check it, if there is a reason.


@dataclass
class FormulaRewriter:
    """Is first told what has moved or been renamed. Its mappings go by the old names, in lower case."""

    ownership: Ownership
    notes: Notes
    call_prefix: str  # What the new file's host puts before owxl's functions.
    moves: dict[str, SheetMove] = field(default_factory=dict)
    new_titles: dict[str, str] = field(default_factory=dict)  # For the sheets that are renamed.
    new_names: dict[str, str] = field(default_factory=dict)  # Likewise for defined names.
    new_headings: dict[str, Mapping[str, str]] = field(default_factory=dict)  # For each table.
    reshaped: set[str] = field(default_factory=set)  # The tables and names whose columns have moved.

    def title(self, sheet: str) -> str:
        """What an old sheet is now called."""
        return self.new_titles.get(sheet.casefold(), sheet)

    def rewritten(self, formula: str, home: str, place: Place = NOWHERE) -> Rewritten:
        """`home` is the old name of the formula's sheet, and `place` its new cell. This leaves no note."""
        faults: set[str] = set()
        text = rewritten(
            formula,
            home,
            lambda each: self._reference(each, place if each.is_on(home) else NOWHERE, faults),
            lambda each: self._name(each, faults),
        )
        if '"' in formula and self._names_cells_in_text(formula.casefold(), home.casefold()):
            faults.add(_IN_TEXT)
        return Rewritten(text, _GONE in faults, min(faults - {_GONE}, default=""))

    def rewrite(self, formula: str, home: str, where: Problem) -> str:
        """The new text of a formula outside the cells. Any note about it starts with `where`."""
        text, broken, doubt = self.rewritten(formula, home)
        if broken or doubt:
            self.notes.to_look_at.append(
                where._replace(message=where.message + (doubt or f"{_GONE}. Mend it."))
            )
        return text

    def rewrite_cell(self, cell: Element, home: str, place: Place) -> None:
        """`place` is where the cell now stands."""
        if (formula := cell.find(FORMULA)) is None or not formula.text:
            return
        formula.text, broken, doubt = self.rewritten(formula.text, home, place)
        where = problem_at(self.title(home), place)
        if array := parsed(formula.get("ref", "")):
            formula.set(
                "ref", filled(formula.get("ref"), place[0] - array.start.row, place[1] - array.start.column)
            )
        if broken:
            fate = "holds its last value" if cell.findtext(VALUE) else "is empty"
            self.notes.to_look_at.append(where._replace(message=f"{_GONE}, so it now {fate}."))
            keep_value_only(cell)
        elif doubt:
            self.notes.to_look_at.append(where._replace(message=doubt))

    def rewrite_within(self, root: Element, home: str, where: Problem) -> None:
        """Rewrite each formula in a chart, a rule, a link or the like."""
        for element in root.iter("{*}*"):
            if element.text and tag_of(element) in _HOLD_FORMULAS:
                element.text = self.rewrite(element.text, home, where)
            for name in (*_ATTRIBUTES, "val") if tag_of(element) == "cfvo" else _ATTRIBUTES:
                if element.get(name):
                    element.set(name, self.rewrite(element.get(name), home, where))

    def _reference(self, reference: Reference, read_at: Place, faults: set[str]) -> str | None:
        sheet = reference.sheet.casefold()
        if ":" in sheet and any(move.columns.moves or move.rows.moves for move in self.moves.values()):
            faults.add(_RESHAPED)
        if self.ownership.owxl_sheets.get(reference.sheet) in HIDDEN_SHEETS:
            faults.add(_GONE)
            return BROKEN
        if not (move := self.moves.get(sheet)):
            return str(reference._replace(sheet=self.new_titles[sheet])) if sheet in self.new_titles else None
        if (reference.single and move.is_gone(reference.start[:2])) or all(
            column in move.gone_columns for column in reference.columns
        ):
            faults.add(_GONE)
            return BROKEN
        if not move.keeps_shape(reference):
            faults.add(_RESHAPED)
        moved = move.area(reference, read_at)
        return None if moved == reference else str(moved)

    def _name(self, name: Name, faults: set[str]) -> str:
        key = name.name.casefold()
        if name.is_call:
            plain = _HOST_MARKS.sub("", name.name).upper()
            return f"{self.call_prefix}{plain}(" if _is_owxl_function(plain) else str(name)
        if key in self.ownership.is_result.names:
            faults.add(_GONE)
            return BROKEN
        headings = self.new_headings.get(key, {})
        used = [each for each in _COLUMN.findall(name.suffix) if not each.startswith("#")]
        if key in self.reshaped and len(used) != 1:
            faults.add(_RESHAPED)
        if any(headings.get(_column_name(each)) == "" for each in used):
            faults.add(_GONE)
            return BROKEN
        suffix = _COLUMN.sub(
            lambda found: _bracketed(headings.get(_column_name(found[1]))) or found[0], name.suffix
        )
        sheet = self.new_titles.get(name.prefix.strip("'!").replace("''", "'").casefold())
        return str(
            Name(sheet_prefix(sheet) if sheet else name.prefix, self.new_names.get(key, name.name), suffix)
        )

    def _names_cells_in_text(self, formula: str, home: str) -> bool:
        if "indirect(" not in formula and "hyperlink(" not in formula:
            return False
        moved = {sheet for sheet, move in self.moves.items() if move.columns.moves or move.rows.moves}
        words = " ".join(formula.split('"')[1::2])
        return any(
            sheet in words or (sheet == home and "indirect(" in formula)
            for sheet in moved | self.new_titles.keys()
        )


@cache
def _is_owxl_function(name: str) -> bool:
    # The prefix is tried first, as listing the functions loads every rule system.
    return name.startswith(tuple(PREFIXES)) and any(each.name == name for each in signatures())


def _column_name(column: str) -> str:
    return re.sub("'(.)", r"\1", column).casefold()


def _bracketed(heading: str | None) -> str:
    return "[" + re.sub(r"(['#\[\]])", r"'\1", heading) + "]" if heading else ""
