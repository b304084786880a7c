"""What a scenario pays."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, down, figure, nearest, percent
from owxl.core.quote import Answer, Quote
from owxl.core.values import Count, Flag, Money, OneOf, Quantity, Share, Size, SmallCount, Text
from owxl.systems.outworlds.rules.pricing import ContractName, terms
from owxl.systems.outworlds.rules.tables import Tables

Limit = Annotated[Size, "One side's BV limit, or its PV limit with the option pv"]
InPV = Annotated[Flag, "Yes if the limit is in Alpha Strike PV"]
Era = Annotated[Text, OneOf("outworlds.eras"), "The era, in a league that scales pay by it"]
Mission = Annotated[Text, OneOf("outworlds.objectives"), "One of the eight primary objectives"]
Scored = Annotated[
    Quantity,
    "Your buildings, turns, loads, teams or 'Mechs. A tied turn is 0.5; an Assassination is 1, or 0.5 if the "
    "VIP is crippled",
]
Available = Annotated[Count, "All the loads, teams or 'Mechs, in a Supply Raid, Extraction or Recovery"]


def base_pay(tables: Tables, bv: Limit, *, pv: InPV = False) -> Quote:
    """C-bills for a scenario in which no objective was completed: 2,000 for each 10 BV, and at least 600,000
    (5.7 Base Pay)."""
    limit = bv * tables.bv_per_pv if pv else bv
    pay = Quote.of(
        f"Base pay for {figure(limit)} BV", limit // tables.base_pay_step * tables.base_pay, "5.7 Base Pay"
    )
    return pay.at_least("The minimum", tables.base_pay_minimum, "5.7 Base Pay").rounded(nearest)


def payout(
    tables: Tables,
    bv: Limit,
    primary: Annotated[Share, "Your share of the primary objective, 0 to 1"],
    secondary: Annotated[SmallCount, "Secondary objectives completed"],
    allegiance: Annotated[Flag, "Yes if the force has declared allegiance"] = False,
    era: Era = "",
    fielded: Annotated[Share, "Under High Risk, the share of the force's BV that you brought"] = Fraction(0),
    *,
    pv: InPV = False,
    players: Annotated[Count, "Players a side, 1 or 2"] = 0,
    contract: ContractName = "",
    equipment: Annotated[Flag, "Yes if an objective awarded equipment, which rules out base pay"] = False,
) -> Quote:
    """C-bills for a scenario: objectives, scaled to its size, or else base pay (5.2, 5.7 to 5.9)."""
    pay = objective_pay(tables, bv, primary, secondary, allegiance, era, pv, players, contract)
    if not equipment and (allegiance or not (primary or secondary)):
        pay += base_pay(tables, bv, pv=pv)
    if not pay.lines:
        return Quote.of("The equipment is the reward", 0, "5.7 Base Pay")
    bonus = max((fielded - tables.high_risk_above) // tables.high_risk_step, 0) * tables.high_risk_bonus
    return pay.scaled("High Risk", bonus, "5.9 High Risk").rounded(nearest)


def objective_pay(
    tables: Tables,
    limit: int,
    primary: Exact,
    secondary: int,
    allegiance: bool,
    era: str,
    pv: bool,
    players: int,
    contract: str,
) -> Quote:
    """The objectives' part of a scenario's pay, not yet rounded."""
    part = (
        percent(primary) if (primary * 1000).denominator == 1 else primary
    )  # 4/7 reads better than 57.143%.
    pay = Quote().plus(f"{part} of the primary", primary * tables.primary_pay, "5.7 Objectives")
    pay = pay.plus(f"{secondary} secondary", secondary * tables.secondary_pay, "5.7 Objectives")
    usual = typical_limit(tables, pv, players)
    if tables.always_scale or abs(limit - usual) > tables.scale_beyond * usual:
        pay = pay.times(
            f"Limit of {limit:,} against {usual:,}", Fraction(limit, usual), "5.2 Scenario Forces"
        )
    if era:
        name, factor = tables.eras.row(era, "era", "era")
        pay = pay.times(f"{name}, x{figure(factor)}", factor, "5.8 Scoring Scaling")
    share = terms(tables, contract).objectives
    pay = pay.scaled("Contract", share - 1, "Contracts")
    if allegiance:
        pay = pay.scaled("Allegiance", tables.allegiance_rate - 1, "4.3 Allegiance")
    return pay


def typical_limit(tables: Tables, pv: bool, players: int) -> int:
    limits = tables.typical_pv if pv else tables.typical_bv
    return limits.row(players or 1, "number of players a side", "players")[1]


def objective_share(tables: Tables, mission: Mission, scored: Scored, available: Available = 0) -> Quote:
    """Your share of the primary objective, from your score in one of the eight casual missions (5.10.1)."""
    name, objective = tables.objectives.row(mission, "mission", "mission")
    if not (parts := objective.parts or available):
        raise RuleError(f"{name} pays a share of all that was on the map. Give that number too.", "available")
    if objective.capped and scored > parts:
        raise RuleError(
            f"The best score in this {name} is {parts}, not {figure(scored)}. Check it.", "scored"
        )
    return Quote.of(
        f"{name}, {figure(scored)} of {parts}", Fraction(scored, parts), "5.10.1 Primary Objectives"
    )


def objective(tables: Tables, mission: Mission, scored: Scored, available: Available = 0) -> Quote:
    """C-bills for your score in one of the eight casual missions, at the typical limit (5.10.1)."""
    ((label, share, rule, *_),) = objective_share(tables, mission, scored, available).lines
    return Quote.of(label, share * tables.primary_pay, rule).rounded(nearest)


def secondary_objective(tables: Tables, roll: Annotated[Size, "A roll from 1 to 10"]) -> Answer:
    """The secondary objective for a roll (5.10.2)."""
    task = tables.secondary_objectives.row(roll, "roll", "roll")[1]
    return Answer(task, f"Roll of {roll} (Secondary Objectives): {task}")


def game_master_pay(
    tables: Tables,
    paid: Annotated[Money, "What the scenario paid all its players together"],
    players: Annotated[Size, "How many players there were"],
    maximum: Annotated[Money, "The most that the scenario could pay one player"] = 0,
) -> Quote:
    """C-bills for running a scenario's third party: the players' average pay (5.7)."""
    pay = Quote.of(f"{figure(paid)} among {players} players", Fraction(paid, players), "5.7 Game Master")
    return pay.at_most("The scenario's maximum", maximum or pay.amount, "5.7 Game Master").rounded(nearest)


def fame(tables: Tables, pay: Annotated[Money, "Objective pay in one scenario"]) -> Quote:
    """Fame from one scenario: 1 for each whole 1,000,000 of objective pay (League play)."""
    earned = Quote.of(f"{figure(pay)} of objective pay", Fraction(pay, tables.fame_pay), "League play")
    return earned if tables.fractional_fame else earned.rounded(down)
