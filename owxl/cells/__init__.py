"""The registry of cell functions, and the ways to call one."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from owxl.cells.columns import single
from owxl.cells.registry import EXPLAIN, WORKBOOK, families, find, signatures
from owxl.core.errors import RuleError
from owxl.core.quote import Answer, Quote, shown
from owxl.core.signature import Argument, Signature
from owxl.systems.kinds import kind_named

__all__ = ["Argument", "Signature", "call", "call_cell", "explain", "families", "find", "signatures"]

_working = attrgetter("exact_working")


def call(name: str, /, *cells: Any, **named: Any) -> Any:
    """What the cell would show. Raises `RuleError` where any cell would show an error.

    Arguments go by position, as in a cell, or by name. `rules` may be a dict of house rules.
    A list of rows in place of any single value gives a list of rows, with "" for a blank one.
    """
    if name.upper() == EXPLAIN.name:
        return _working_or_refusal(cells or [named.pop("function", "")], named)
    return _with_refusals(find(name).evaluate(cells, named, shown))


def explain(name: str, /, *cells: Any, **named: Any) -> Any:
    """The working of a call, or rows of workings. Raises `RuleError` when any part of it is refused."""
    return _with_refusals(find(name).evaluate(cells, named, _working))


def call_cell(name: str, cells: Sequence[Any], error: object = None) -> Any:
    """The hosts' one entry. Each argument is a value or rows of values.

    The answer is a float, a text, or rows of them that are all of one length, with "" for a blank.
    A refused call raises `RuleError`. So does one refused element, unless the host gives as `error` the value
    that it shows as a real error, which then takes that element's place.
    """
    if name == WORKBOOK.name:
        from owxl.records.live import recalculate  # A single function never pays for the import.

        return recalculate(kind_named, *cells)
    cells = [*map(single, cells)]
    if name == EXPLAIN.name:
        return _working_or_refusal(cells, {})
    if isinstance(results := find(name).evaluate(cells, {}, _in_cell), list):
        return _with_refusals(results, None if error is None else lambda _: error)
    return results


def _with_refusals(results: Any, show_refusal: Callable[[RuleError], Any] | None = None) -> Any:
    """Each refused element is shown, or else the first is raised."""
    if not isinstance(results, list):
        return results

    def element(result: Any, row: int, column: int) -> Any:
        if not isinstance(result, RuleError):
            return result
        if show_refusal:
            return show_refusal(result)
        place = f"Row {row}, column {column}" if len(results[0]) > 1 else f"Row {row}"
        raise RuleError(f"{place} of the range: {result}", result.field)

    return [
        [element(result, row, column) for column, result in enumerate(across, 1)]
        for row, across in enumerate(results, 1)
    ]


def _in_cell(result: Quote | Answer) -> float | str:
    if isinstance(result, Quote):
        return float(result.amount)
    value = shown(result)
    return value if isinstance(value, str) else float(value)


def _refusal(error: RuleError) -> str:
    return f"Refused. {error}"


def _working_or_refusal(cells: Sequence[Any], named: dict[str, Any]) -> Any:
    name, *arguments = cells or [""]
    try:
        if isinstance(name := single(name), list | tuple):
            raise RuleError('Give the name of one function first, in quotes, such as "OW_REPAIR".')
        return _with_refusals(find(str(name or "")).evaluate(arguments, named, _working), _refusal)
    except RuleError as error:
        return _refusal(error)
