"""What a scenario pays."""

from fractions import Fraction
from math import isclose
from typing import Annotated, NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, down, figure, nearest, percent
from owxl.core.quote import Answer, Quote
from owxl.core.values import Count, Flag, Money, OneOf, Quantity, Share, Size, Text
from owxl.core.working import Step
from owxl.systems.outworlds.rules.pricing import ContractName, terms
from owxl.systems.outworlds.rules.tables import Tables

Limit = Annotated[Size, "One side's BV limit, or its PV limit with the option pv"]
InPV = Annotated[Flag, "Yes if the limit is in Alpha Strike PV"]
Era = Annotated[Text, OneOf("outworlds.eras"), "The era, in a league that scales pay by it"]
Mission = Annotated[
    Text, OneOf("outworlds.objectives"), "One of the eight casual missions, Victory points or Instant Action"
]
Scored = Annotated[
    Quantity,
    "Your buildings, turns, loads, teams, 'Mechs or points. A tied turn is 0.5; an Assassination is 1, "
    "or 0.5 if the VIP is crippled",
]
Available = Annotated[
    Count,
    "All that could be scored, in a Supply Raid, Extraction, Recovery, Victory points or Instant Action",
]
Secondary = Annotated[Quantity, "Secondary objectives completed. 0.5 is half of one"]
Award = Annotated[Money, "Objective pay that a scenario pack names in C-bills. The limit does not scale it"]
Players = Annotated[Count, "Players a side, 1 or 2"]

_WON = "Instant Action, won"
INSTANT_ACTION = _WON, "Instant Action, not won"


class Circumstances(NamedTuple):
    """All that a scenario's pay depends on but the objectives."""

    limit: int
    pv: bool = False
    players: int = 0
    allegiance: bool = False
    era: str = ""
    contract: str = ""


def base_pay(tables: Tables, bv: Limit, *, pv: InPV = False, players: Players = 0) -> Quote:
    """C-bills for a scenario in which no objective was completed: 2,000 for each 10 BV of your part of the
    limit, and at least 600,000 (5.7 Base Pay)."""
    typical_limit(tables, pv, players)  # Refuses a number of players that the league does not know.
    limit = bv * tables.bv_per_pv if pv else bv
    steps = Fraction(limit, players or 1) // tables.base_pay_step
    label = f"Base pay for {f'1/{players} of ' * (players > 1)}{figure(limit)} BV"
    pay = Quote.of(label, steps * tables.base_pay, "5.7 Base Pay")
    return pay.at_least("The minimum", tables.base_pay_minimum, "5.7 Base Pay").rounded(nearest)


def payout(
    tables: Tables,
    bv: Limit,
    primary: Annotated[Share, "Your share of the primary objective, 0 to 1"],
    secondary: Secondary,
    allegiance: Annotated[Flag, "Yes if the force has declared allegiance"] = False,
    era: Era = "",
    fielded: Annotated[Share, "Under High Risk, the share of the force's BV that you brought"] = Fraction(0),
    *,
    pv: InPV = False,
    players: Players = 0,
    contract: ContractName = "",
    equipment: Annotated[Flag, "Yes if an objective awarded equipment, which rules out base pay"] = False,
    award: Award = 0,
) -> Quote:
    """C-bills for a scenario: objectives, scaled to its size, or else base pay (5.2, 5.7 to 5.9)."""
    game = Circumstances(bv, pv, players, allegiance, era, contract)
    won = objective_pay(tables, game, share_of(primary, tables.primary_pay), secondary, award)
    return scenario_pay(tables, game, won, equipment, fielded)


def share_of(share: Exact, primary_pay: Exact) -> Quote:
    return Quote().plus(f"{_share_in_words(share)} of the primary", share * primary_pay, "5.7 Objectives")


def _share_in_words(share: Exact) -> str:
    """4/7 reads better than 57.143%, also once a spreadsheet has made 15 decimals of it."""
    if (share * 1000).denominator == 1:
        return percent(share)
    simple = Fraction(share).limit_denominator(100)
    return str(simple) if isclose(simple, share) else percent(share)


def objectives(tables: Tables, primary: Quote, secondary: Exact) -> Quote:
    return primary.plus(f"{figure(secondary)} secondary", secondary * tables.secondary_pay, "5.7 Objectives")


def objective_pay(
    tables: Tables, game: Circumstances, primary: Quote, secondary: Exact, award: Exact
) -> Quote:
    """The objectives' part of a scenario's pay, not yet rounded."""
    pay = objectives(tables, primary, secondary)
    limit, usual = game.limit, typical_limit(tables, game.pv, game.players)
    if tables.always_scale or abs(limit - usual) > tables.scale_beyond * usual:
        pay = pay.times(
            f"Limit of {limit:,} against {usual:,}", Fraction(limit, usual), "5.2 Scenario Forces"
        )
    pay = pay.plus("Award", award, "5.7 Objectives")
    if game.era:
        name, factor = tables.eras.row(game.era, "era", "era")
        pay = pay.times(f"{name}, x{figure(factor)}", factor, "5.8 Scoring Scaling")
    pay = pay.scaled("Contract", terms(tables, game.contract).objectives - 1, "Contracts")
    if game.allegiance:
        pay = pay.scaled("Allegiance", tables.allegiance_rate - 1, "4.3 Allegiance")
    return pay


def scenario_pay(tables: Tables, game: Circumstances, won: Quote, equipment: bool, fielded: Exact) -> Quote:
    """Objective pay, with any base pay and High Risk."""
    pay = won
    if not equipment and (game.allegiance or not won.lines):
        pay += base_pay(tables, game.limit, pv=game.pv, players=game.players)
    if not pay.lines:
        return Quote.of("The equipment is the reward", 0, "5.7 Base Pay")
    bonus = max((fielded - tables.high_risk_above) // tables.high_risk_step, 0) * tables.high_risk_bonus
    return pay.scaled("High Risk", bonus, "5.9 High Risk").rounded(nearest)


def typical_limit(tables: Tables, pv: bool, players: int) -> int:
    limits = tables.typical_pv if pv else tables.typical_bv
    return limits.row(players or 1, "number of players a side", "players")[1]


def mission_pay(tables: Tables, mission: str, scored: Exact, available: int, primary_pay: Exact) -> Quote:
    """What a score earns of a primary objective that is worth so much, not yet rounded."""
    name, objective = tables.objectives.row(mission, "mission", "mission")
    if not (parts := objective.parts or available):
        raise RuleError(
            f"{name} pays a share of all that could be scored. Give that number too.", "available"
        )
    if objective.capped and scored > parts:
        raise RuleError(f"The best score in this game is {parts}, not {figure(scored)}. Check it.", "scored")
    share = Fraction(scored, parts)
    if name not in INSTANT_ACTION or not (scored or name == _WON):
        label = f"{name}, {figure(scored)} of {parts}"
        return Quote.of(label, share * primary_pay, "5.10.1 Primary Objectives")
    prize = tables.winners_share * primary_pay
    label = f"{figure(scored)}/{parts} of {figure(primary_pay - prize)}"
    pay = Quote().plus(label, share * (primary_pay - prize), "Instant Action", Step.SHARE)
    return pay.plus("Winner's bonus", prize * (name == _WON), "Instant Action")


def objective_share(tables: Tables, mission: Mission, scored: Scored, available: Available = 0) -> Quote:
    """Your share of the primary objective, from your score in a casual mission, in victory points or in
    Instant Action (5.10.1)."""
    return mission_pay(tables, mission, scored, available, 1)


def objective(tables: Tables, mission: Mission, scored: Scored, available: Available = 0) -> Quote:
    """C-bills for your score in a casual mission, in victory points or in Instant Action, at the typical
    limit (5.10.1)."""
    return mission_pay(tables, mission, scored, available, tables.primary_pay).rounded(nearest)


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
