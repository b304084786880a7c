"""Every cell function, by its public name. A system's module is loaded when it is first asked for."""

from collections.abc import Iterable
from functools import cache, lru_cache

from owxl.cells.function import CellFunction
from owxl.core.names import unknown
from owxl.core.signature import Argument, Signature
from owxl.systems import SYSTEMS
from owxl.systems.function import Family, Function

MOST_ARGUMENTS = 12
MOST_SHEETS = 18  # Of input in one kind of workbook. VBA allows a declaration only so many lines.

EXPLAIN = Signature(
    "OW_EXPLAIN",
    "The working of any owxl function, or why the call is refused.",
    (
        Argument("function_name", 'The function\'s name in quotes, such as "OW_REPAIR"'),
        *(
            Argument(f"arg{number}", f"That function's argument {number}", optional=True)
            for number in range(1, MOST_ARGUMENTS + 1)
        ),
    ),
)
WORKBOOK = Signature(
    "OW_WORKBOOK",
    "Replays a whole owxl workbook. Its hidden Calc sheet calls this once; you never type it.",
    (
        Argument("layout", "The table on the Calc sheet that says where each result goes"),
        Argument("rules", "The house rules"),
        *(
            Argument(f"sheet{number}", f"The cells of input sheet {number}", optional=True)
            for number in range(1, MOST_SHEETS + 1)
        ),
    ),
)


@cache
def families(system: str) -> tuple[Family[CellFunction], ...]:
    def callable_from_cells(each: Function) -> CellFunction:
        return CellFunction(each.name, each.rule, each.example, each.answer, SYSTEMS[system])

    return tuple(
        Family(title, tuple(map(callable_from_cells, own))) for title, own in SYSTEMS[system].families
    )


def functions(systems: Iterable[str] = SYSTEMS) -> list[CellFunction]:
    return [function for system in systems for family in families(system) for function in family.functions]


def signatures() -> list[Signature]:
    """All that a host must offer."""
    return [*(function.signature for function in functions()), EXPLAIN, WORKBOOK]


@lru_cache(maxsize=512)
def find(name: str) -> CellFunction:
    public = name.strip().upper()
    likely = (system.name for system in SYSTEMS.values() if public.startswith(f"{system.prefix}_"))
    if function := next((each for each in functions(likely) if each.name == public), None):
        return function
    raise unknown(name, (function.name for function in functions()), "function")
