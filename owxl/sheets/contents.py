"""All that is typed in a workbook, apart from how it is laid out."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from owxl.core.names import fold
from owxl.records.boards import LookUp
from owxl.records.columns import DECIMAL, TEXT, WHOLE, Column, shown_fields
from owxl.records.rows import Record, letters
from owxl.sheets.references import area

# Rows by sheet, and in each row the values as typed by field. A form is one row.
Contents = Mapping[str, Sequence[Mapping[str, Any]]]

UNITS_SHEET = "Units"
CREDIT = "Credit"  # One row, whose `text` credits the source of the Units sheet.
LOGO = "Logo"  # One row, whose `image` holds a picture's bytes.
UNIT_FACTS = "UnitFacts"  # The name of the range that look-ups read.
UNIT_NAMES = "UnitNames"  # The name of its first column.

CALC_SHEET = "Calc"
LISTS_SHEET = "Lists"
PRINTED_SHEET = "Printed"
PROBLEMS_SHEET = "Problems"
SELF_TEST_SHEET = "Self-test"

# How `look_up` starts and ends in each format, whichever program saved it.
_LOOK_UP_START = re.compile(r'IF\((?:INDEX\([^"]*|[^",(]*)="",\s*"",\s*IFERROR\(', re.IGNORECASE)
_LOOK_UP_END = re.compile(
    rf',\s*{UNIT_FACTS},\s*\d+,\s*(?:FALSE(?:\(\))?|0)\)(?:&""|\)),\s*""\)\)$', re.IGNORECASE
)


class UnitRow(Record):
    name: Annotated[Any, Column("Name", width=48)] = ""
    type: Annotated[Any, Column("Type", width=16)] = ""
    tons: Annotated[Any, Column("Tons", DECIMAL)] = ""
    bv: Annotated[Any, Column("BV", WHOLE)] = ""
    cost: Annotated[Any, Column("Cost", WHOLE, 14)] = ""
    quirks: Annotated[Any, Column("Quirks", width=50)] = ""
    omni: Annotated[Any, Column("Omni", width=8)] = ""
    troops: Annotated[Any, Column("Troops", WHOLE)] = ""
    # New columns go last, since saved look-ups count the columns.
    pv: Annotated[Any, Column("PV", WHOLE, since=2)] = ""
    tech: Annotated[Any, Column("Tech", width=8, since=2)] = ""


def facts_column(title: str) -> int:
    """A figure's column in the range that look-ups read, counted from 1."""
    return [each.column.title for each in shown_fields(UnitRow)].index(title) + 1


def look_up(title: str, column: int, top: int, bottom: int) -> str:
    """The formula for one figure of the unit that its row names in `column`, under a heading in row `top`."""
    # A reference to the name's own cell would follow it to another row when it is cut and pasted.
    name = f"INDEX({area(top, column, bottom, column)},ROW()-ROW(${letters(column)}${top})+1)"
    found = f"VLOOKUP({name},{UNIT_FACTS},{facts_column(title)},FALSE)"
    # An unknown figure shows as a blank, never as 0.
    is_text = shown_fields(UnitRow)[facts_column(title) - 1].column.format == TEXT
    found = f'{found}&""' if is_text else f'IF({found}=0,"",{found})'
    return f'IF({name}="","",IFERROR({found},""))'


def is_look_up(formula: str) -> bool:
    """Whether a formula is owxl's own look-up. One that the user wrote or changed is theirs."""
    return bool(_LOOK_UP_START.match(formula) and _LOOK_UP_END.search(formula))


def board_look_up(cell: LookUp) -> str:
    return look_up(cell.title, cell.naming, cell.rows.start - 1, cell.rows.stop)


class UnitFacts:
    """What the Units sheet's native look-up gives, worked out without a spreadsheet."""

    def __init__(self, units: Sequence[Mapping[str, Any]]) -> None:
        self._units = {str(unit.get("name", "")).casefold(): unit for unit in reversed(units)}

    def look_up(self, name: object, title: str) -> Any:
        return self._units.get(str(name or "").casefold(), {}).get(fold(title)) or ""
