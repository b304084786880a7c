"""Answers cells inside xlwings Lite, and has Excel calculate them once it can.

Excel shows #NAME? until the functions are registered. So that takes only their saved signatures, and pydantic
and a system's rules are loaded by the first call that needs them.
"""

import asyncio
import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from owxl.core.signature import Argument, Signature
from owxl.hosts.xlwings_function import wrap

SIGNATURES = Path(__file__).with_name("signatures.json")  # Only the copy of owxl that Lite gets has it.
FIRST_PAUSE = 2.0  # Seconds. Each later one is twice the last.
_TRIES = 5
# Given the text "#VALUE!", xlwings would leave it as text for an older Excel, and SUM would skip it.
_ERROR = {"type": "Error", "errorType": "Value"}
# What xlwings sends for App.calculate. That needs a Book, and opening one would disturb a running script.
_CALCULATE = '{"actions": [{"func": "calculate", "args": []}]}'
_called = asyncio.Event()


def cell(stub: Callable[..., Any]) -> Callable[..., Any]:
    """Puts owxl's function, with its help, in the place of an empty one of the same name."""
    return wrap(_signatures()[stub.__name__], stub.__module__, call_from_lite)


@cache
def _signatures() -> dict[str, Signature]:
    return {
        name: Signature(name, help, tuple(map(Argument._make, arguments)))
        for name, help, arguments in json.loads(SIGNATURES.read_bytes())
    }


@cache
def _loaded() -> tuple[Callable[..., Any], int]:
    from owxl.cells import call_cell
    from owxl.core.values import ZERO_OR_BLANK

    return call_cell, ZERO_OR_BLANK


def call_from_lite(name: str, cells: Sequence[Any]) -> Any:
    call_cell, zero_or_blank = _loaded()
    _called.set()
    if _sends_blanks_as_zero([row for rows in cells if isinstance(rows, list) for row in rows]):
        cells = [
            [[zero_or_blank if cell == 0 else cell for cell in row] for row in rows]
            if isinstance(rows, list)
            else rows
            for rows in cells
        ]
    return call_cell(name, cells, _ERROR)


def _sends_blanks_as_zero(rows: list[list[Any]]) -> bool:
    """Some versions of Excel do. A row of nothing but 0 suggests it, unless a true blank came too.

    Empty text is no such sign, as a formula gives it in any version.
    """
    has_row_of_zeros = any(len(row) > 1 and row.count(0) == len(row) for row in rows)
    return has_row_of_zeros and not any(None in row for row in rows)


@cache  # Lite runs main.py several times, and the event loop alone would not keep the task alive.
def calculate_when_ready() -> "asyncio.Future[None]":
    """Runs the Self-test, and mends any #NAME? from an edit made while Lite was starting."""
    return asyncio.ensure_future(_calculate())


async def _calculate() -> None:
    """Lite offers the functions to Excel just after it runs main.py. Only a call shows that it has."""
    import js

    pause = asyncio.ensure_future(asyncio.sleep(FIRST_PAUSE))
    await asyncio.sleep(FIRST_PAUSE / 2)
    _loaded()  # While there is nothing else to do, so that the first call blocks for less long.
    await pause
    _called.clear()
    for wait in range(1, _TRIES + 1):
        await js.xlwings.runActions(_CALCULATE)
        await asyncio.sleep(FIRST_PAUSE * 2**wait)
        if _called.is_set():
            return
