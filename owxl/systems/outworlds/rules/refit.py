"""Changing a unit's variant, design or size."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, up
from owxl.core.quote import Quote
from owxl.core.values import Cost, Flag, Size
from owxl.systems.outworlds.rules.pricing import Maintenance, Rush, maintenance_discount, priced, rushed
from owxl.systems.outworlds.rules.quirks import Quirks, quirk_changes
from owxl.systems.outworlds.rules.tables import Refit, Tables

NewCost = Annotated[Cost, "The new variant's list price in C-bills"]
Advanced = Annotated[Flag, "Yes for a variant that is unique, experimental or on another faction's list"]


def refit(
    tables: Tables,
    cost: Cost,
    new_cost: NewCost,
    quirks: Quirks = "",
    maintenance: Maintenance = 0,
    *,
    advanced: Advanced = False,
    rush: Rush = False,
) -> Quote:
    """C-bills to refit a unit to another variant: the difference in price, up or down, or twice that for an
    Advanced Refit. There is a minimum (4.1 Refit, 4.3 Advanced Refit)."""
    terms, rule = (tables.advanced_refit, "4.3 Advanced Refit") if advanced else (tables.refit, "4.1 Refit")
    return _conversion(tables, terms, rule, cost, new_cost, quirks, maintenance, rush)


def customize(
    tables: Tables,
    cost: Cost,
    new_cost: Annotated[Cost, "The custom design's computed price in C-bills"],
    quirks: Quirks = "",
    maintenance: Maintenance = 0,
    *,
    rush: Rush = False,
) -> Quote:
    """C-bills to customize a unit: twice the difference in price, with a minimum (4.3 Custom Units)."""
    return _conversion(
        tables, tables.custom_refit, "4.3 Custom Units", cost, new_cost, quirks, maintenance, rush
    )


def omni_refit(tables: Tables, cost: Cost, new_cost: NewCost) -> Quote:
    """C-bills to field an Omni unit as another variant for one scenario: nothing, but a dearer variant is
    refused (4.1 Omni Refit)."""
    if new_cost > cost:
        raise RuleError(
            f"That variant costs {figure(new_cost - cost)} more than yours. Refit to it instead.", "new_cost"
        )
    return Quote.of("A variant that costs no more is free", 0, "4.1 Omni Refit")


def resize(
    tables: Tables,
    cost: Cost,
    troops: Annotated[Size, "Its troops now"],
    new_troops: Annotated[Size, "Its troops afterwards"],
    advanced: Annotated[Flag, "Yes if the unit is not on your faction's list"] = False,
    *,
    rush: Rush = False,
) -> Quote:
    """C-bills to resize an infantry or battle armor unit. Shrinking is free (4.3 Advanced Refit)."""
    if new_troops <= troops:
        return Quote.of(f"From {troops} troops to {new_troops} is free", 0, "4.3 Advanced Refit")
    return refit(tables, cost, cost * Fraction(new_troops, troops), advanced=advanced, rush=rush)


def _conversion(
    tables: Tables,
    terms: Refit,
    rule: str,
    cost: Exact,
    new_cost: Exact,
    quirks: str,
    maintenance: int,
    rush: bool,
) -> Quote:
    changes = [*quirk_changes(tables, quirks, "refit"), maintenance_discount(tables, maintenance)]
    bill = priced(tables, abs(Fraction(new_cost - cost)), terms.rate, f"{rule}, difference in price", changes)
    bill = bill.at_least("The minimum", min(terms.minimum, terms.minimum_rate * cost), rule)
    return rushed(tables, bill, rush).rounded(up)
