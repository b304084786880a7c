"""The Bargaining Pool, and the prices that a player looks up (Bargaining System)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, down, figure, percent, up
from owxl.core.names import Name, fold
from owxl.core.quote import Answer, Quote
from owxl.core.values import Flag, Quantity, Size, between, named
from owxl.systems.mercenaries.rules.names import AverageQuality, Quality
from owxl.systems.mercenaries.rules.payment import Employer
from owxl.systems.mercenaries.rules.rating import Points
from owxl.systems.mercenaries.rules.tables import Tables

PERCENTAGE_POINT = Fraction(1, 100)
_PERIPHERY = "Periphery"


class CommandRights(Name):
    INDEPENDENT = "Independent"
    LIAISON = "Liaison"
    HOUSE = "House"
    INTEGRATED = "Integrated"


class SalvageRights(Name):
    FULL = "Full"
    SHARED = "Shared"
    EXCHANGE = "Exchange"
    NONE = "None"


class Level(Name):
    """A level of command rights or of salvage rights."""

    INDEPENDENT = "Independent"
    LIAISON = "Liaison"
    HOUSE = "House"
    INTEGRATED = "Integrated"
    FULL = "Full"
    SHARED = "Shared"
    EXCHANGE = "Exchange"
    NONE = "None"

    @classmethod
    def aliases(cls) -> Mapping[str, "Level"]:
        return {"No salvage": cls.NONE}


_COMMANDED = (Level.HOUSE, Level.INTEGRATED)
Target = Annotated[Size, between(1, 12)]
NegotiatorQuality = Annotated[Quality, named(Quality), "The negotiator's quality"]


def negotiator_target(
    tables: Tables, quality: NegotiatorQuality, freelance: Annotated[Flag, "Yes for a freelancer"] = False
) -> Quote:
    """The skill target of a command's negotiator (Negotiators)."""
    target = Quote.of(quality, tables.bargaining.targets[quality], "Negotiator Table")
    return target.plus("Freelance", tables.bargaining.freelance_penalty * freelance, "Negotiators")


def negotiator_fee(tables: Tables, quality: NegotiatorQuality) -> Quote:
    """A freelance negotiator's fee for one contract (Negotiator Table)."""
    return Quote.of(f"{quality} freelancer", tables.bargaining.freelance_fees[quality], "Negotiator Table")


def _is_periphery(tables: Tables, employer: str) -> bool:
    rolled = (row.get(_PERIPHERY) or "" for row in tables.rolls.offers.employers.known().values())
    name = fold(employer.removeprefix("The ").removeprefix("the "))
    named_so = fold(_PERIPHERY) in name or name in map(fold, filter(None, rolled))
    return named_so or bool(tables.bargaining.periphery.get(name))


def opposing_target(tables: Tables, quality: Quality, employer: str) -> Quote:
    """The target of any employer's negotiator."""
    target, modifiers = negotiator_target(tables, quality), tables.bargaining.employer_modifiers
    if employer not in modifiers and _is_periphery(tables, employer):
        employer = f"{_PERIPHERY} states"
    if employer in modifiers:
        return target.plus(*modifiers.row(employer), "Employer Negotiator Modifiers Table")
    return target


def employer_target(
    tables: Tables,
    quality: Annotated[AverageQuality, "The mercenary command's average quality"],
    employer: Annotated[Employer, "Such as Lyran Alliance. Blank for one without a modifier"] = "",
) -> Quote:
    """The skill target of an employer's negotiator (Negotiators)."""
    target = opposing_target(tables, quality, employer)
    if employer and len(target.lines) == 1 and employer not in tables.bargaining.employer_modifiers:
        tables.employers.name(employer, "employer", "employer")  # Refuses a misspelling.
    return target


def bargaining_pool(
    tables: Tables,
    points: Points,
    skill: Annotated[Target, "The skill target of the command's negotiator"],
    employer_skill: Annotated[Target, "The skill target of the employer's negotiator"],
) -> Quote:
    """The Bargaining Pool with which a negotiation opens. The lower skill target is the better
    (Bargaining Pool)."""
    table = tables.bargaining
    lead = skill - employer_skill if table.higher_target_wins else employer_skill - skill
    pool = Quote.of("Rating points", points, "Bargaining Pool").at_least("The pool starts at 0", 0, "")
    change = max(lead * table.per_skill_point, Fraction(-1))
    return pool.scaled(f"Target {skill} against {employer_skill}", change, "").rounded(down)


def agenda_cost(tables: Tables, seized: Annotated[Size, "Which seizure in a row this is, from 1"]) -> Quote:
    """Bargaining Points to seize the agenda and choose the next right (Setting the Agenda)."""
    return Quote.of(f"Seizure {seized} in a row", seized * tables.bargaining.agenda, "Setting the Agenda")


def buyback(
    tables: Tables,
    offered: Annotated[Level, named(Level), "The level of command or salvage rights that is offered"],
    wanted: Annotated[Level, named(Level), "The level that the command wants instead"],
) -> Quote:
    """Bargaining Points to buy better command or salvage rights. A negative result is points gained by
    accepting worse (Command Rights, Salvage Rights)."""
    is_command = bool(CommandRights.match(offered))
    if is_command != bool(CommandRights.match(wanted)):
        choices = ", ".join(CommandRights if is_command else SalvageRights)
        raise RuleError(f"{offered} and {wanted} are different rights. Choose from: {choices}.", "wanted")
    if wanted in _COMMANDED and offered not in _COMMANDED:
        raise RuleError(
            f"An employer who offers {offered} cannot be made to provide a commander. Keep the offer.",
            "wanted",
        )
    start, end = tables.bargaining.levels[offered], tables.bargaining.levels[wanted]
    rule = "Command Rights" if is_command else "Salvage Rights"
    gap, sums = start.cost - end.cost, f"{start.cost} {'-' if end.cost >= 0 else '+'} {abs(end.cost)}"
    if gap > 0:
        sums = f"({sums}) x {figure(start.buy_back)}"
    return Quote.of(f"{offered} to {wanted}, {sums}", gap * start.buy_back if gap > 0 else gap, rule)


def signing_bonus(
    tables: Tables,
    points: Annotated[Quantity, "The Bargaining Points left"],
    renegotiated: Annotated[Flag, "Yes if a right was renegotiated"] = False,
) -> Answer[Exact]:
    """The signing bonus that leftover points buy, as a share of the total payment (Signing Bonus)."""
    table = tables.bargaining
    counted: Exact = points * table.renegotiation_keeps if renegotiated else points
    bonus = up(counted / table.points_per_bonus) * PERCENTAGE_POINT
    halved = f", {figure(counted)} after renegotiating," if renegotiated else ""
    return Answer(bonus, f"{figure(points)} points{halved} buy a bonus of {percent(bonus)} (Signing Bonus)")
