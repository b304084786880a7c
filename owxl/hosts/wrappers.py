"""The registry as functions for classic xlwings."""

from collections.abc import Callable, Sequence
from typing import Any

from owxl.cells import call_cell, signatures
from owxl.cells.registry import WORKBOOK
from owxl.core.names import shortened
from owxl.hosts.xlwings_function import AS_ROWS, wrap

__all__ = ["AS_ROWS", "call_from_vba", "wrappers"]


def call_from_vba(name: str, cells: Sequence[Any], error: object = None) -> Any:
    """`call_cell` for Excel on Windows, which turns a whole array into #VALUE! if a text in it is long."""
    answer = call_cell(name, cells, error)
    if not isinstance(answer, list) or name == WORKBOOK.name:  # That one cuts its own.
        return answer
    return [[shortened(each) if isinstance(each, str) else each for each in row] for row in answer]


def wrappers(module: str) -> dict[str, Callable[..., Any]]:
    """Every cell function by name, made to look as if `module` defined it."""
    return {signature.name: wrap(signature, module, call_from_vba) for signature in signatures()}
