"""Design quirks, and buying more of them (4.3)."""

from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import up
from owxl.core.names import fold, unknown
from owxl.core.quirks import listed, real_quirk, real_quirks
from owxl.core.quote import Quote
from owxl.core.tables import Lookup
from owxl.core.values import Cost, Count, OneOf, Text
from owxl.systems.outworlds.rules.pricing import PriceChange, priced
from owxl.systems.outworlds.rules.tables import QuirkPoints, Tables

Quirks = Annotated[Text, "Its design quirks, by name or MegaMek code, with commas or semicolons between"]


def recognized(tables: Tables, quirks: str) -> list[str]:
    """The quirks, each once: MegaMek lists Ubiquitous for both tech bases."""
    for name in listed(quirks):
        if name not in tables.quirks and not real_quirk(name):
            raise unknown(name, [*tables.quirks, *real_quirks()], "quirk", "quirks")
    return list({fold(name): name for name in listed(quirks)}.values())


def quirk_changes(tables: Tables, quirks: str, work: str) -> list[PriceChange]:
    """What the quirks do to one cost: `work` is a column of the quirks table."""
    if not quirks:
        return []
    costly = (name for name in recognized(tables, quirks) if name in tables.quirks)
    return [PriceChange(name, getattr(tables.quirks[name], work), "4.3 Design Quirks") for name in costly]


def custom_quirk(
    tables: Tables,
    cost: Cost,
    quirk: Annotated[Text, OneOf("outworlds.positive_quirks"), "The positive quirk to add"],
    flaws: Annotated[Text, "The negative quirks that offset it, with commas between"] = "",
    points: Annotated[Count, "The positive quirk's points, where they vary"] = 0,
    flaw_points: Annotated[Count, "The points of a negative quirk whose points vary"] = 0,
) -> Quote:
    """C-bills to add a positive quirk, which negative quirks of as many points must offset (4.3 Custom
    Design Quirks)."""
    bought = positive_points(tables, quirk, points)
    offset = sum(_points(tables.negative_quirks, flaw, flaw_points, "flaw_points") for flaw in listed(flaws))
    if offset < bought:
        raise RuleError(
            f"{quirk} is worth {bought} and its negative quirks {offset}. "
            f"Add negative quirks worth {bought - offset} more.",
            "flaws",
        )
    return priced(tables, cost, bought * tables.quirk_point_rate, "4.3 Custom Design Quirks").rounded(up)


def positive_points(tables: Tables, quirk: str, points: int) -> int:
    return _points(tables.positive_quirks, real_quirk(quirk) or quirk, points, "points")


def _points(table: Lookup[QuirkPoints], quirk: str, typed: int, field: str) -> int:
    name, worth = table.row(quirk, "quirk to add", "quirk" if field == "points" else "flaws")
    if worth.least == worth.most:
        return worth.least
    if typed < worth.least or 0 < worth.most < typed:
        span = f"{worth.least} to {worth.most}" if worth.most else f"{worth.least} or more"
        raise RuleError(f"The points of {name} vary. Give them: {span}.", field)
    return typed
