"""Carries what the user typed, and their colours and sizes, to the new version of one of owxl's sheets."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from typing import Any

from owxl.core.errors import Problem, quoted
from owxl.core.quote import shown
from owxl.core.values import serial_number
from owxl.sheets.contents import is_look_up
from owxl.sheets.look import CREAM, HEADER_ROW
from owxl.sheets.references import filled
from owxl.xlsx.carry.formulas import FormulaRewriter
from owxl.xlsx.carry.moves import SheetMove
from owxl.xlsx.carry.notes import problem_at
from owxl.xlsx.carry.versions import NewVersion, OldVersion
from owxl.xlsx.saved_file import MAIN, ON
from owxl.xlsx.styles import Marking, Styles
from owxl.xlsx.worksheet import FORMULA, Place

_TITLE = 1, 1


@dataclass
class CellCarrier:
    old: OldVersion
    new: NewVersion
    move: SheetMove
    unread: Collection[Place]  # The old cells with a value that was not read as input.
    rewriter: FormulaRewriter
    styles: Styles
    palette: Collection[Marking]  # The fills and letterings that owxl gives its cells. Others are the user's.

    def carry(self) -> None:
        old, move, anew = self.old, self.move, self._written_anew()
        marked = {
            each for each in {*old.sheet.formats.values()} if self.styles.marking_of(each) not in self.palette
        }
        for place, format in old.sheet.formats.items():
            row, column = place
            is_users = place not in anew and (place in old.values or place in old.formulas)
            if column in move.owxl_columns or (column == move.banner_column and row < move.header_row):
                if format in marked and not move.is_gone(place):
                    self._carry_marking(place)
                if is_users:
                    self._carry_in_owxl_column(place)
            # An empty cell's format is the user's too, unless it is that of a band across the sheet's top.
            elif is_users or (place not in anew and (format in marked or move.rows(row) >= HEADER_ROW)):
                self._copy(place)
        self._fill_down()
        self._carry_rows()
        self._carry_columns()

    def _written_anew(self) -> set[Place]:
        """The old cells that the new sheet writes anew: results, look-ups, entries and a table's end."""
        old, move = self.old, self.move
        found = {
            place for place in old.results if place[1] in move.owxl_columns or place[1] in move.gone_columns
        }
        ours = (place for place in old.formulas if place[1] in move.owxl_columns)
        found |= {place for place in ours if is_look_up(old.formulas[place])}
        found |= {(move.header_row, column) for column in move.gone_columns}
        constants = [each for each in old.values if each[1] in move.owxl_columns and each not in old.formulas]
        found |= {place for place in constants if place not in self.unread}
        if move.header_row:
            worded = {row for row, column in constants if isinstance(old.values[row, column], str)}
            spare = set(range(move.header_row + 1, move.foot_row)) - worded
            found |= {place for place in constants if place[0] in spare and self._is_cream(old, place)}
            problems = max(move.owxl_columns, key=move.columns, default=0)
            endings = [each for each in constants if each[0] >= move.last_row and each[1] == problems]
            found.update(sorted(endings, key=lambda place: place[0] == move.last_row)[:1])
        return found

    def _carry_in_owxl_column(self, place: Place) -> None:
        """Copy a cell, or note that it is lost, unless it is one of owxl's labels or its help."""
        old, new, to = self.old, self.new, self.move.place(place)
        formula, before, after = old.formulas.get(place, ""), old.values.get(place), new.values.get(to)
        if before == after and not formula and to not in new.formulas and not self.move.is_gone(place):
            return
        is_entry = self._is_cream(new, to)
        differs = before != after and _as_text(before) != _as_text(after)
        if self.move.is_gone(place):
            was_ours = any((place[0], column) in old.results for column in self.move.owxl_columns)
            if not was_ours or self._is_cream(old, place):
                self._note_lost(place)
        elif to in new.results:
            # A copy of the values alone has no formulas, and format 1 had other formulas in its banner.
            if old.results and (to[0] >= HEADER_ROW or not formula):
                self._note_lost(place)
        elif to in new.formulas:
            if is_entry:
                self._copy(place)
        elif to not in new.values and (formula or self.move.header_row or not is_entry):
            self._copy(place)
        elif formula or is_entry or to == _TITLE:
            if differs and not str(after).startswith(f"{before} · "):  # The menu gives a shorter title.
                self._note_lost(place)
            elif formula:
                self._copy(place)

    def _is_cream(self, version: OldVersion | NewVersion, place: Place) -> bool:
        return self.styles.marking_of(version.sheet.format_at(place)).fill == CREAM

    def _copy(self, place: Place) -> None:
        to = self.move.place(place)
        self.rewriter.rewrite_cell(
            self.new.sheet.put(to, self.old.sheet.element_at(place)), self.old.name, to
        )

    def _note_lost(self, place: Place) -> None:
        formula = self.old.formulas.get(place)
        what = f"the formula {quoted(f'={formula}')}" if formula else quoted(_as_text(self.old.values[place]))
        self.rewriter.notes.lost.append(problem_at(self.old.name, place, f"{what}, as owxl needs its place."))

    def _carry_marking(self, place: Place) -> None:
        target = self.new.sheet.cell(self.move.place(place))
        target.set("s", self.styles.marked_like(target, self.old.sheet.element_at(place)))

    def _fill_down(self) -> None:
        """A column of the user's whose formula ran to the last prepared row goes on in the new ones."""
        move, last = self.move, self.move.last_row
        for row, column in self.old.formulas:
            if row != last or column in move.owxl_columns or (last - 1, column) not in self.old.formulas:
                continue
            bottom, across = move.place((row, column))
            model = deepcopy(self.new.sheet.cell((bottom, across)))
            if formula := model.findtext(FORMULA):
                model[:] = [model.find(FORMULA)]
                model.attrib.pop("t", None)
                for down in range(1, move.new_last_row - bottom + 1):
                    if len(self.new.sheet.cell((bottom + down, across))):
                        continue  # The user filled it, in a row typed below the prepared ones.
                    cell = self.new.sheet.put((bottom + down, across), model)
                    cell[0].text = filled(formula, down)
                    if cell[0].get("ref"):
                        cell[0].set("ref", cell.get("r"))

    def _carry_rows(self) -> None:
        for number, row in self.old.sheet.row_settings.items():
            for flag, detail in ("customHeight", "ht"), ("customFormat", "s"):
                if row.get(flag) in ON and row.get(detail):
                    target = self.new.sheet.row(self.move.rows(number))
                    if target.get(flag) not in ON:
                        target.attrib.update({flag: "1", detail: row[detail]})
        if any(row.get("hidden") in ON for row in self.old.sheet.row_settings.values()):
            self.rewriter.notes.lost.append(Problem("the hiding or filtering of rows.", self.old.name))

    def _carry_columns(self) -> None:
        """The user's columns keep their widths, and any column stays hidden."""
        columns = self.new.sheet.section("cols")
        fresh = {int(each.get("min")): each for each in columns}
        for old in self.old.sheet.root.iterfind(f"{MAIN}cols/*"):
            for span in self.move.spans(range(int(old.get("min")), int(old.get("max")) + 1)):
                moved = range(self.move.columns(span[0]), self.move.columns(span[-1]) + 1)
                targets = [each for number, each in fresh.items() if number in moved]
                if span[0] not in self.move.owxl_columns and span[0] not in self.move.gone_columns:
                    columns[:] = [*(each for each in columns if each not in targets), deepcopy(old)]
                    columns[-1].attrib.update({"min": str(moved[0]), "max": str(moved[-1])})
                elif old.get("hidden") in ON:
                    for each in targets:
                        each.set("hidden", "1")
        columns[:] = sorted(columns, key=lambda each: int(each.get("min")))


def _as_text(value: Any) -> str:
    value = serial_number(value) if isinstance(value, date) else shown(value)
    return f"{value:.14g}" if isinstance(value, int | float) else str(value)
