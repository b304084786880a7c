"""A table of units: a MekBay export, a price list, or the unit columns of someone's roster."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import PlainValidator

from owxl.core import exact
from owxl.core.designs import Unit, classified, full_name, key, squad_size
from owxl.core.errors import Problem, RuleError, quoted
from owxl.core.names import fold
from owxl.core.units import UnitType
from owxl.core.values import Flag, Text
from owxl.records.columns import Column
from owxl.records.headings import heading
from owxl.records.imported import listing
from owxl.records.rows import Grid, Record, Typed, checked, header, typed_rows

LONGEST_NAME = 200
_NAMING = {"unit", "name", "chassis", "model", "megamek_name"}
_UNKNOWN = {"", "na", "unknown", "none", "null", "tbd", "-1"}
_CURRENT_AND_BASE = re.compile(r"[\d,. ]{1,12}\(([\d,. ]{1,12})\)")
_QUIRK_BREAK = re.compile(r"::|[;,|\n]")
_SUIT_WEIGHTS = {0.2, 0.4, 0.75, 0.8, 1, 1.5, 2}
_HANGAR_HEADINGS = {"assignedto", "techcrew", "crewstate", "repairs", "parts"}
_PROBLEMS_SHOWN, _COLUMNS_SHOWN = 5, 30


def _figure(cell: object) -> exact.Exact | None:
    if cell == -1 or (isinstance(cell, str) and not cell.isdecimal() and fold(cell) in _UNKNOWN):
        return None
    if (figure := exact.amount(cell)) < 0:
        raise RuleError(f"{quoted(cell)} is below 0. Type the figure, or leave it blank if unknown.")
    return figure or None


def _whole(cell: object) -> int | None:
    """MegaMek works some prices out to a fraction of a C-bill."""
    return exact.nearest(figure) or None if (figure := _figure(cell)) else None


def _tons(cell: object) -> float | None:
    return exact.plain(figure) if (figure := _figure(cell)) else None


def _base_bv(cell: object) -> int | None:
    both = _CURRENT_AND_BASE.fullmatch(cell) if isinstance(cell, str) else None
    return exact.whole(figure) if (figure := _figure(both[1] if both else cell)) else None


def _year(cell: object) -> int | None:
    """Dates of introduction may be vague, as in "~3050" or "Pre-Spaceflight"."""
    return int(found[0]) if (found := re.search(r"[1-3][0-9]{3}", re.sub("[,. ]", "", str(cell)))) else None


Figure = Annotated[int | None, PlainValidator(_whole)]


class UnitRow(Record):
    zeros: ClassVar[Mapping[str, Any]] = {}  # What a 0 means in the columns where it is not a blank.

    unit: Annotated[Text, Column("Unit", aliases=("Unit name", "Design", "Mech", "BattleMech", "Mek"))] = ""
    name: Annotated[Text, Column("Name")] = ""
    chassis: Annotated[Text, Column("Chassis")] = ""
    model: Annotated[Text, Column("Model", aliases=("Variant", "Config", "Configuration"))] = ""
    type: Annotated[Text, Column("Type", aliases=("Unit type", "TP"))] = ""
    subtype: Annotated[Text, Column("Subtype")] = ""
    motive: Annotated[Text, Column("Motive", aliases=("moveType", "Motive type"))] = ""
    tons: Annotated[
        float | None, PlainValidator(_tons), Column("Tons", aliases=("Tonnage", "Weight", "Mass"))
    ] = None
    bv: Annotated[
        int | None, PlainValidator(_base_bv), Column("Base BV", aliases=("BV", "BV2", "Battle Value"))
    ] = None
    pv: Annotated[
        int | None, PlainValidator(_base_bv), Column("PV", aliases=("Point Value", "Points Value", "Base PV"))
    ] = None
    cost: Annotated[Figure, Column("Cost", aliases=("C-bills", "Price", "C-bill cost", "List price"))] = None
    quirks: Annotated[Text, Column("Quirks", aliases=("Design quirks",))] = ""
    omni: Annotated[Flag | None, Column("Omni")] = None
    troops: Annotated[Figure, Column("Troops", aliases=("Troopers",))] = None
    year: Annotated[
        int | None, PlainValidator(_year), Column("Year", aliases=("Intro year", "Introduced", "Intro"))
    ] = None
    tech: Annotated[Text, Column("Tech base", aliases=("Technology", "Tech"))] = ""
    level: Annotated[Text, Column("Rules level", aliases=("Level", "Rules"))] = ""
    megamek_name: Annotated[Text, Column("MegaMek name")] = ""
    link_id: Annotated[Text, Column("MekBay id")] = ""
    link_uuid: Annotated[Text, Column("MekBay UUID")] = ""
    mul_id: Annotated[Figure, Column("MUL id", aliases=("mul1id",))] = None

    @cached_property
    def design(self) -> str:
        """The full name, from whichever of the naming columns the table has."""
        if self.name and self.chassis and key(self.name).startswith(key(self.chassis)) and not self.unit:
            start = self.name
        else:
            start = self.chassis or self.unit or self.name
        start, model = full_name(start), self.model and full_name("", self.model)
        if " " in model and key(model).startswith(key(start)):
            return model or self.megamek_name
        is_whole = not model or f" {start}".casefold().endswith(f" {model}".casefold())
        return start if is_whole else full_name(start, model)

    def facts(self) -> Unit:
        name = self.design or self.megamek_name
        if len(name) > LONGEST_NAME:
            place = self.source.problem(f"A unit's name has at most {LONGEST_NAME} characters. Shorten it.")
            raise RuleError(str(place))
        unit_type = classified(self.type, self.subtype, self.motive, name, self.tons)
        troops, tons = self.troops or squad_size(name), self.tons
        # The Master Unit List weighs one suit, but a bay carries the squad, as MekBay weighs it.
        if (
            unit_type is UnitType.BATTLE_ARMOR
            and tons in _SUIT_WEIGHTS
            and tons != troops
            and not self.subtype
        ):
            tons = exact.plain(exact.number(tons) * troops) if troops else None
        return Unit(
            name,
            unit_type,
            tons,
            self.bv,
            self.cost,
            quirk_list(self.quirks),
            self.omni,
            troops,
            self.year,
            self.tech,
            self.level,
            self.subtype or self.type,
            self.chassis and full_name(self.chassis),
            self.megamek_name and full_name(self.megamek_name),
            self.link_id,
            self.mul_id,
            self.link_uuid,
            self.pv,
        )


def quirk_list(quirks: str) -> str:
    return "; ".join(filter(None, map(str.strip, _QUIRK_BREAK.split(quirks))))


Row = TypeVar("Row", bound=UnitRow)


class Unread(NamedTuple):
    """What a table holds besides its units."""

    columns: list[str]
    rows: list[int]
    sheets: list[str]
    notice: str

    def remarks(self) -> list[str]:
        return [
            *listing("Columns not imported", self.columns, _COLUMNS_SHOWN),
            *filter(None, [self.notice]),
            *listing("Rows that name no unit", self.rows),
            *listing("Sheets not imported", self.sheets),
        ]


def is_hangar(grids: list[Grid]) -> bool:
    """Whether this is the table of units that MekHQ exports, whose BV includes the crew's skills."""
    headers = (
        {fold(str(cell)) for cell in grid.rows[header(grid, UnitRow)[0]]} for grid in grids if grid.rows
    )
    return any(len(headings & _HANGAR_HEADINGS) > 1 for headings in headers)


def read_table(grids: list[Grid], origin: str, model: type[Row]) -> tuple[list[Row], Unread]:
    """The rows that name a unit, from the sheet most like a list of them. A bad cell is refused."""
    rows, unread = rows_in_turn(grids, origin, model)
    return list(rows), unread


def rows_in_turn(grids: list[Grid], origin: str, model: type[Row]) -> tuple[Iterator[Row], Unread]:
    """The same for a long list, whose rows need not all be held. Bad cells are refused after the last."""
    headed = [(grid, *header(grid, model)) for grid in grids]
    if not (tables := [table for table in headed if _NAMING & table[2].keys()]):
        raise RuleError(f"{origin} has no column of units. Head one Unit or Name, or two Chassis and Model.")
    grid, top, columns = max(tables, key=lambda table: len(table[2]))
    problems: list[Problem] = []
    typed = typed_rows(grid, model, problems)
    # A stranger's table has columns of its own, such as Mode, which is no slip for Model.
    strangers = {
        grid.problem("", top, across).where
        for across, cell in enumerate(grid.rows[top])
        if cell and not heading(cell, model, grid.format)
    }
    problems = [problem for problem in problems if problem.where not in strangers]
    unread = Unread(
        [str(cell) for index, cell in enumerate(grid.rows[top]) if cell and index not in columns.values()],
        [source.row for source, cells in typed if _NAMING.isdisjoint(cells)],
        [other.sheet for other, _, _ in tables if other is not grid],
        grid.notice,
    )
    return _checked_rows(typed, model, origin, problems), unread


def _checked_rows(
    typed: list[Typed], model: type[Row], origin: str, problems: list[Problem]
) -> Iterator[Row]:
    rows = (_row(each, model, problems) for each in typed if not _NAMING.isdisjoint(each[1]))
    yield from (row for row in rows if any(map(str.isalnum, row.design + row.megamek_name)))
    if problems:
        more = [f"…and {len(problems) - _PROBLEMS_SHOWN:,} more."] if len(problems) > _PROBLEMS_SHOWN else []
        lines = [f"{origin} has cells to mend first:", *map(str, problems[:_PROBLEMS_SHOWN]), *more]
        raise RuleError("\n".join(lines) if len(problems) > 1 else str(problems[0]))


def _row(typed: Typed, model: type[Row], problems: list[Problem]) -> Row:
    source, cells = typed
    texts = {name: str(cells.get(name)).strip().casefold() for name in model.zeros}
    known = {name: cell for name, cell in cells.items() if texts.get(name) not in ("?", "n/a")}
    row = checked((source, known), model, problems)
    zeros = {name: zero for name, zero in model.zeros.items() if texts[name] in ("0", "0.0")}
    return row.model_copy(update=zeros) if zeros else row
