"""Cell formulas that call owxl: writing one, and finding one that forgets the house rules."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from owxl.cells.function import CellFunction
from owxl.cells.registry import find
from owxl.core.errors import RuleError
from owxl.core.quote import shown
from owxl.systems import SYSTEMS

_CALL = rf"(?<![A-Z0-9])((?:{'|'.join(system.prefix for system in SYSTEMS.values())})_[A-Z0-9_]+)\("
_TOKEN = re.compile(rf'"[^"]*"|{_CALL}|[()]|\w*Rules\b', re.IGNORECASE)


def literal(value: Any) -> str:
    """A value as a formula spells it. None is a skipped argument."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list | tuple):
        return "{" + ";".join(",".join(map(literal, row)) for row in value) + "}"
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else str(value)


def in_cell_order(function: CellFunction, named: Mapping[str, Any]) -> list[Any]:
    """Named arguments as a cell gives them, up to `options`, with None for those skipped."""
    positions = [argument.name for argument in function.signature.arguments[:-2]]
    options = [f"{name}={shown(value)}" for name, value in named.items() if name not in positions]
    return [*map(named.get, positions), "; ".join(options) or None]


def written(function: CellFunction, named: Mapping[str, Any], rules: str = "") -> str:
    """The call as a user would type it, without its equals sign."""
    cells = map(literal, in_cell_order(function, named))
    return f"{function.name}({','.join([*cells, rules]).rstrip(',')})"


def calls_without_rules(formula: str) -> Iterator[str]:
    """The names of the owxl functions that a formula calls without passing the Rules that they would obey."""
    open_calls: list[str] = []  # Each open bracket's function, until it is seen to pass Rules.
    for token in _TOKEN.finditer(formula):
        if token[0].endswith("("):
            open_calls.append((token[1] or "").upper())
        elif not open_calls or token[0].startswith('"'):
            continue
        elif token[0] != ")":
            open_calls[-1] = ""
        elif (name := open_calls.pop()) and _obeys_house_rules(name):
            yield name


def _obeys_house_rules(name: str) -> bool:
    try:
        return find(name).obeys_house_rules
    except RuleError:  # Such as OW_EXPLAIN, which passes them on.
        return True
