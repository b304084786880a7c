"""How percentages combine: price x (rate + points) x (1 + quirks + DropShip), then any factors."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, NamedTuple

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.core.values import Flag, OneOf, Text, Whole, between
from owxl.core.working import Step
from owxl.systems.outworlds.rules import chaos
from owxl.systems.outworlds.rules.tables import Contract, Tables

LOWEST_LEVEL, HIGHEST_LEVEL = -2, 3

Level = Annotated[Whole, between(LOWEST_LEVEL, HIGHEST_LEVEL)]
Maintenance = Annotated[Level, "The DropShip's Maintenance level for this type of unit, -2 to 3"]
Simulators = Annotated[Level, "The DropShip's Simulators level, -2 to 3"]
ContractName = Annotated[Text, OneOf("outworlds.contracts"), "The scenario's contract, A to D"]
Rush = Annotated[Flag, "Yes to pay double and save a scenario, under Timetables"]

_NO_CONTRACT = Contract.model_construct(objectives=Fraction(1), salvage=Fraction(1), coverage=Fraction(0))


class PriceChange(NamedTuple):
    label: str
    share: Fraction
    rule: str


_UNCOVERED = PriceChange("", Fraction(0), "")


def discount(category: str, level: int, step: Fraction) -> PriceChange:
    return PriceChange(
        f"{category} {level}", Fraction(-level * step.numerator, step.denominator), f"4.3 {category}"
    )


def maintenance_discount(tables: Tables, level: int) -> PriceChange:
    return discount("Maintenance", level, tables.in_edition.maintenance_step)


def priced(
    tables: Tables,
    cost: Exact,
    rate: Fraction,
    rule: str,
    changes: Iterable[PriceChange] = (),
    points: Iterable[PriceChange] = (),
) -> Quote:
    """`points` add to the rate. `changes` add to each other, and then scale the bill."""
    quote = Quote.share(rate, cost, rule)
    if points:
        quote = _changed(quote, points, cost, Step.POINTS)
    if tables.discounts_as_points:
        quote = _changed(quote, changes, cost, Step.POINTS)
    else:
        quote = _changed(quote, changes, quote.amount, Step.CHANGES)
    return quote.becomes("Never below 0", 0, "") if quote.amount.numerator < 0 else quote


def _changed(quote: Quote, changes: Iterable[PriceChange], base: Exact, step: Step) -> Quote:
    for label, share, rule in changes:
        if share:
            quote = quote.plus(label, share * base, rule, step, share)
    return quote


def terms(tables: Tables, contract: str) -> Contract:
    return tables.contracts.row(contract, "contract", "contract")[1] if contract else _NO_CONTRACT


def coverage(
    tables: Tables, contract: str, support: Fraction, battle_support: Fraction, replacing: bool = False
) -> PriceChange:
    """What an employer takes off a bill to repair or recruit, or else to replace."""
    if not (support or battle_support):
        return (
            PriceChange("Coverage", -terms(tables, contract).coverage, "Contracts")
            if contract
            else _UNCOVERED
        )
    chaos.require_no_contract(contract)
    if battle_support or replacing:
        return PriceChange("Battle Support", -battle_support if replacing else Fraction(-1), chaos.RULE)
    return PriceChange("Straight Support", -support, chaos.RULE)


def rushed(tables: Tables, bill: Quote, rush: bool) -> Quote:
    return bill.times("Rush", tables.rush_factor, "Timetables") if rush else bill
