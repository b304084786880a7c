"""Skills: what they are worth, what they cost, and special abilities."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from owxl.core.dice import TwoD6
from owxl.core.errors import RuleError
from owxl.core.exact import figure, nearest, percent, up
from owxl.core.quote import Answer, Quote
from owxl.core.units import UnitType
from owxl.core.values import Count, Flag, Size, Skill, Whole, between, named
from owxl.systems.outworlds.rules.pricing import Simulators, discount
from owxl.systems.outworlds.rules.repair import Conscripts
from owxl.systems.outworlds.rules.tables import Skills, Tables

Gunnery = Annotated[Skill, between(1, 8), "Gunnery skill, 1 to 8"]
Piloting = Annotated[Skill, between(1, 8), "Piloting, Driving or Anti-'Mech skill, 1 to 8"]
BaseBV = Annotated[Size, "The unit's BV at 4/5"]
HasSPA = Annotated[Flag, "Yes if the crew has a Special Pilot Ability"]
TypeOfUnit = Annotated[UnitType, named(UnitType), "The type of unit, such as 'Mech or Combat Vehicle"]

FATAL_HITS = 6  # A pilot's, in Total Warfare.

_CHARTS = {
    UnitType.MECH: "'Mech",
    UnitType.PROTOMECH: "ProtoMech",
    UnitType.VTOL: "Airborne Unit",
    UnitType.AEROSPACE: "Airborne Unit",
    UnitType.BATTLE_ARMOR: "Infantry",
    UnitType.INFANTRY: "Infantry",
}


class UnprovenError(RuleError):
    """Training that only a unit from the last scenario may have."""


def multiplier(tables: Tables, gunnery: int, piloting: int) -> Fraction:
    return tables.skill_multipliers[gunnery][piloting]


def adjusted_bv(
    tables: Tables,
    bv: BaseBV,
    gunnery: Gunnery,
    piloting: Piloting,
    tag: Annotated[Count, "BV added for TAG"] = 0,
    network_bv: Annotated[Count, "The total BV of its C3 network, before skills"] = 0,
) -> Quote:
    """A unit's BV, adjusted for TAG, then C3, then skill (Force BV Adjustments)."""
    rule, c3_rate = "BV Adjustments", tables.construction.c3_rate
    quote = Quote.of("Base BV", bv, rule).plus("TAG", tag, rule)
    if network_bv:
        quote = quote.plus(f"C3, {percent(c3_rate)} of {network_bv:,}", c3_rate * network_bv, rule)
    factor = multiplier(tables, gunnery, piloting)
    return quote.times(f"Skills {gunnery}/{piloting}, x{figure(factor)}", factor, rule).rounded(nearest)


def bv_by_network(tables: Tables, bv: int, gunnery: int, piloting: int, tag: int) -> Callable[[int], int]:
    """Gives `adjusted_bv` for any `network_bv`, without the working: a search asks for thousands."""
    c3_top, c3_bottom = tables.construction.c3_rate.as_integer_ratio()
    top, bottom = multiplier(tables, gunnery, piloting).as_integer_ratio()
    own, bottom = (bv + tag) * c3_bottom, bottom * c3_bottom
    return lambda network_bv: (2 * top * (own + c3_top * network_bv) + bottom) // (2 * bottom)


def train(
    tables: Tables,
    gunnery: Gunnery,
    piloting: Piloting,
    new_gunnery: Annotated[Gunnery, "Gunnery afterwards"],
    new_piloting: Annotated[Piloting, "Piloting afterwards"],
    simulators: Simulators = 0,
    *,
    unproven: Annotated[Flag, "Yes if the unit is new, or missed the last scenario"] = False,
    fixed_piloting: Annotated[Flag, "Yes for a ProtoMech, or infantry without anti-'Mech equipment"] = False,
    conscripts: Conscripts = False,
) -> Quote:
    """C-bills to train a crew: 500,000 times the gain in BV skill multiplier. Lowering a skill is free (4.1
    Train)."""
    caps = [
        (True, tables.best_skills, "No unit trains", RuleError),
        (conscripts, tables.best_conscript_skills, "Conscripts do not train", RuleError),
        (unproven, tables.best_unproven_skills, "A unit that is new or sat out cannot train", UnprovenError),
    ]
    for applies, best, who, refusal in caps:
        if applies and (skill := past(best, new_gunnery, new_piloting, gunnery, piloting)):
            raise refusal(
                f"{who} past {best.gunnery}/{best.piloting}. Choose a higher {skill}.", f"new_{skill}"
            )
    require_fit(tables, new_gunnery, new_piloting, fixed_piloting)
    # A lowered skill refunds nothing, so it is lowered before the other is trained.
    before = multiplier(tables, max(gunnery, new_gunnery), max(piloting, new_piloting))
    gain = max(multiplier(tables, new_gunnery, new_piloting) - before, Fraction(0))
    rule = f"4.1 Train, {gunnery}/{piloting} to {new_gunnery}/{new_piloting}"
    bill = Quote.of(f"{figure(gain)} x {figure(tables.train_cost)}", gain * tables.train_cost, rule)
    label, share, _ = discount("Simulators", simulators, tables.in_edition.simulators_step)
    return bill.scaled(label, max(share, Fraction(-1)), "4.3 Simulators").rounded(up)


def past(best: Skills, gunnery: int, piloting: int, old_gunnery: int = 8, old_piloting: int = 8) -> str:
    """The skill that has improved beyond its cap, if either has."""
    if gunnery < min(best.gunnery, old_gunnery):
        return "gunnery"
    return "piloting" if piloting < min(best.piloting, old_piloting) else ""


def require_fit(tables: Tables, gunnery: int, piloting: int, fixed_piloting: bool) -> None:
    if fixed_piloting and piloting != tables.fixed_piloting:
        raise RuleError(
            f"ProtoMechs, and infantry without anti-'Mech equipment, have Piloting {tables.fixed_piloting}. "
            "Type that, or mark the infantry as Anti-'Mech.",
            "piloting",
        )
    if abs(gunnery - piloting) > tables.skill_gap:
        raise RuleError(
            f"Skills of {gunnery}/{piloting} differ by more than {tables.skill_gap}. Bring them closer.",
            "piloting",
        )


def retrain(tables: Tables, gunnery: Gunnery, piloting: Piloting, spa: HasSPA = False) -> Quote:
    """C-bills to move one crew to another unit of the same type (4.3 Retrain)."""
    regular = multiplier(tables, tables.new_skills.gunnery, tables.new_skills.piloting)
    gain = max(multiplier(tables, gunnery, piloting) - regular, Fraction(0))
    label = f"{figure(gain)} x {figure(tables.retrain_cost)}"
    bill = Quote.of(label, gain * tables.retrain_cost, f"4.3 Retrain, {gunnery}/{piloting}")
    return bill.plus("SPA", spa * tables.retrain_spa_cost, "4.3 Retrain").rounded(up)


def wounds(
    tables: Tables,
    hits: Annotated[Whole, between(0, FATAL_HITS - 1), "The pilot's hits at the end of a scenario"],
    scenarios: Annotated[Count, "How many scenarios later: 1 is the next"],
) -> Quote:
    """Hits with which a wounded pilot starts a later scenario: one heals between any two (edition 3.1,
    Timetables)."""
    healed = min(scenarios * tables.hits_healed, hits)
    return Quote.of("Hits", hits, "Timetables").plus("Healed", -healed, "Timetables")


def spa_roll(tables: Tables, roll: TwoD6, spa: HasSPA = False, simulators: Simulators = 0) -> Answer[bool]:
    """Whether a surviving unit's roll earns a Special Pilot Ability: yes or no (4.3 SPAs)."""
    result = Quote.of("Roll", roll, "4.3 SPAs").plus("Has an SPA", -spa * tables.spa_penalty, "4.3 SPAs")
    result = result.plus("Simulators", tables.dropship.spa_bonus.at(simulators), "4.3 Simulators")
    return Answer(result.amount >= tables.spa_target, f"{result.working}; needs {tables.spa_target}")


def ability(
    tables: Tables,
    unit_type: TypeOfUnit,
    roll: Annotated[Whole, "The D666: three dice in order, such as 352"],
) -> Answer[str]:
    """The Special Pilot Ability for a D666 roll (4.3 Special Pilot Abilities)."""
    dice = str(roll)
    if len(dice) != 3 or not set(dice) <= set("123456"):
        raise RuleError(f"{roll} is not a D666. Type three dice in order, such as 352.", "roll")
    first, second, third = map(int, dice)
    common, rare = (110 if second <= 3 else 140) + third, 611 if second <= 4 else 650 + third
    row = common if first < 6 else rare
    chart = _CHARTS.get(unit_type, "Combat Vehicle")
    name = tables.spa_charts[chart][row]
    return Answer(name, f"{roll} on the {chart} chart (SPAs): {name}")
