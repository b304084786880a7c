"""Holds purchases and refits to what the organizer allows under Slim Resources."""

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, figure
from owxl.systems.outworlds.workbook.force import Force


def purchase(force: Force, price: Exact) -> None:
    force.current.purchases += 1
    _require_allowed(force, "purchase", force.current.purchases, force.tables.slim_resources.purchases, price)


def refit(force: Force, price: Exact = 0) -> None:
    force.current.refits += 1
    _require_allowed(force, "refit", force.current.refits, force.tables.slim_resources.refits, price)


def _require_allowed(force: Force, what: str, made: int, most: int, price: Exact) -> None:
    if not force.tables.optional.slim_resources:
        return
    if made > most:
        raise RuleError(
            f"Slim Resources allows {counted(most, what)} after a scenario. "
            f"Wait, or ask the organizer to set outworlds.slim_resources.{what}s."
        )
    if 0 < (highest := force.tables.slim_resources.highest_price) < price:
        raise RuleError(
            f"Under Slim Resources nothing dearer than {figure(highest)} is to be had. Choose another.",
            "cost",
        )
