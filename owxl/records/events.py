"""Typed events, for a log whose columns mean something else for each action.

An action is a frozen dataclass whose fields say which column each is typed in, and what it means there:

    @dataclass(frozen=True)
    class TroopsLost(Event):
        action = Action.TROOPS_LOST
        unit: str
        lost: Annotated[int, Cell("count"), "Troops lost"] = 0

That one declaration reads a row, writes a row, and tells a sheet which cells the action asks for.
"""

from dataclasses import MISSING, dataclass, field, fields
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self, get_origin

from owxl.core.annotations import bare, cached_by_type, extra
from owxl.core.errors import RuleError
from owxl.core.exact import Exact
from owxl.core.names import Name
from owxl.core.quote import shown
from owxl.records.layout import title_of
from owxl.records.rows import Record


class Cell(NamedTuple):
    """Where an event's field is typed. Without this, it is in the column of its own name."""

    column: str  # The field of the row.
    choices: tuple[Name, ...] = ()  # All that it takes from a dropdown. A bool is whether its one is chosen.
    stray: bool = False  # The action does not ask for it, and reads it only to forgive or refuse a slip.


class _Field(NamedTuple):
    name: str
    cell: Cell
    kind: Any
    meaning: str
    required: bool


@dataclass(frozen=True)
class Event:
    action: ClassVar[Name]
    row: int = field(default=0, kw_only=True, compare=False, repr=False)  # Where it was typed, if it was.

    @classmethod
    def from_row(cls, row: Record) -> Self:
        """A blank cell leaves its field's default."""
        values: dict[str, Any] = {}
        for name, (column, choices, _), kind, _, required in _fields(cls):
            value = getattr(row, column)
            if choices and isinstance(value, tuple):
                value = cls._chosen(tuple(each for each in value if each in choices), kind, column)
            elif choices and kind is bool:
                value = value in choices
            elif kind is int and type(value) is Fraction:
                value = cls.whole(value, type(row), column)
            if required or value:
                values[name] = value
        return cls(**values, row=row.source.row)

    @classmethod
    def _chosen(cls, names: tuple[Name, ...], kind: Any, column: str) -> object:
        """What a field takes from a cell that may name several choices."""
        if kind is bool:
            return bool(names)
        if get_origin(kind) is tuple:
            return names
        if names[1:]:
            raise RuleError(f"{cls.action} takes one of these at a time. Give each a row of its own.", column)
        return names[0] if names else None

    @classmethod
    def whole(cls, number: Exact, model: type[Record], column: str) -> int:
        """A number from a column that takes fractions too, where this action does not."""
        if number.denominator != 1:
            title = title_of(model, column)
            raise RuleError(f"{cls.action} takes a whole number under {title}. Type one.", column)
        return number.numerator

    def cells(self) -> dict[str, Any]:
        """The cells of the row that says this, by column, without the blank ones."""
        cells = {"action": shown(self.action)}
        for name, cell, kind, _, _ in _fields(type(self)):
            if (value := getattr(self, name)) and cell.choices:
                chosen = cell.choices if kind is bool else value if isinstance(value, tuple) else (value,)
                cells[cell.column] = ", ".join(filter(None, (cells.get(cell.column), *chosen)))
            elif value:
                cells[cell.column] = shown(value)
        return cells

    @classmethod
    def columns(cls) -> dict[str, str]:
        """Each column that the action asks for, and what it means here if the heading does not say."""
        return {each.cell.column: each.meaning for each in _fields(cls) if not each.cell.stray}

    @classmethod
    def choices(cls, column: str) -> list[Name]:
        """What the action accepts from a column's dropdown."""
        return [name for each in _fields(cls) if each.cell.column == column for name in each.cell.choices]


@cached_by_type
def _fields(event: type) -> tuple[_Field, ...]:
    return tuple(
        _Field(
            each.name,
            extra(each.type, Cell) or Cell(each.name),
            bare(each.type),
            extra(each.type, str) or "",
            each.default is MISSING,
        )
        for each in fields(event)
        if each.name != "row"
    )
