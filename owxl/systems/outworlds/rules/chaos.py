"""Chaos Campaign contracts, with Outworlds Wastes as their logistics (edition 3.1)."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from owxl.core.errors import RuleError
from owxl.core.exact import figure, nearest, percent, up
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.core.values import Count, Percentage, Share
from owxl.systems.outworlds.rules.tables import Tables

RULE = "Chaos Campaign"


def _none_as_zero(cell: object) -> object:
    return 0 if isinstance(cell, str) and fold(cell) == "none" else cell


Support = Annotated[Share, "A Chaos contract's Straight Support: it comes off repair and recruit only"]
BattleSupport = Annotated[
    Share, "A Chaos contract's Battle Support: it comes off replace, and makes repair and recruit free"
]
SalvageRights = Annotated[
    Annotated[Share, BeforeValidator(_none_as_zero)] | None,
    "A Chaos contract's Salvage Rights, such as 60%. For 0%, type none",
]
SupplyPoints = Annotated[Count, "Chaos Campaign Supply Points"]


class Terms(NamedTuple):
    """A contract. The defaults are the one that changes nothing."""

    base_pay: Fraction = Fraction(1)
    support: Fraction = Fraction(0)
    battle_support: Fraction = Fraction(0)
    salvage_rights: Fraction = Fraction(1)
    transport: Fraction = Fraction(1)

    def __str__(self) -> str:
        kind, support = ("Battle", self.battle_support) if self.battle_support else ("Straight", self.support)
        return (
            f"Base Pay {percent(self.base_pay)}, {kind} Support {percent(support)}, "
            f"Salvage Rights {percent(self.salvage_rights)}, Transport {percent(self.transport)}"
        )


def require_no_contract(contract: str) -> None:
    if contract:
        raise RuleError("Chaos Campaign terms rule out contracts A to D. Remove the contract.", "contract")


def supply_points(tables: Tables, points: SupplyPoints) -> Quote:
    """C-bills for Supply Points: 3,500,000 for 1,000 (edition 3.1, Chaos Campaign)."""
    each = tables.chaos_campaign.supply_point
    return Quote.of(f"{points:,} Supply Points at {figure(each)}", points * each, RULE).rounded(nearest)


def base_pay(tables: Tables, share: Annotated[Percentage, "The contract's Base Pay, such as 80%"]) -> Quote:
    """C-bills that a contract's Base Pay adds to a scenario's pay. Under 100% the answer is negative, as the
    force pays the rest of its running costs (edition 3.1, Chaos Campaign)."""
    cost = tables.chaos_campaign.operating_cost
    label = f"{'Running costs at' if share < 1 else 'Surplus from'} {percent(share)} Base Pay"
    return Quote.of(label, (share - 1) * cost, RULE).rounded(nearest)


def transport(
    tables: Tables,
    points: Annotated[SupplyPoints, "The journey's cost in Supply Points"],
    covered: Annotated[Share, "The contract's Transportation Terms, such as 50%"],
) -> Quote:
    """C-bills that the force pays for a journey, after the employer's share (edition 3.1, Chaos Campaign)."""
    return supply_points(tables, points).scaled("the employer's share", -covered, RULE).rounded(up)
