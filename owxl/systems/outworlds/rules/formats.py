"""Figures needed during a game: Alpha Strike, Battlefield Support and the VIP."""

from fractions import Fraction
from typing import Annotated

from owxl.core.exact import down, nearest, percent
from owxl.core.quote import Quote
from owxl.core.values import Count, Size
from owxl.systems.outworlds.rules.crews import BaseBV, Gunnery, Piloting, adjusted_bv
from owxl.systems.outworlds.rules.tables import Tables

_LOWEST_ROLL = 2


def alpha_strike_skill(tables: Tables, gunnery: Gunnery, piloting: Piloting) -> Quote:
    """A crew's Alpha Strike skill: the average of its two skills, rounded down (5.1)."""
    return Quote.of(
        f"Average of {gunnery} and {piloting}", Fraction(gunnery + piloting, 2), "5.1 Scenario Formats"
    ).rounded(down)


def asset_skill(tables: Tables, gunnery: Gunnery, piloting: Piloting) -> Quote:
    """A crew's skill as an Asset. Cards give BV for 5 and 6 only, so a better crew may play at 5 (5.5.2)."""
    return alpha_strike_skill(tables, gunnery, piloting).plus(
        "Asset", tables.support.asset_skill, "5.5.2 Assets"
    )


def asset_threshold(
    tables: Tables, destroy_check: Annotated[Size, "The card's Destroy Check number"]
) -> Quote:
    """The Destroy Check number at which an Asset counts as damaged (5.5.2)."""
    added = tables.support.asset_damage
    return Quote.of(
        f"Half of {destroy_check} + {added}", Fraction(destroy_check + added, 2), "5.5.2 Assets"
    ).rounded(down)


def support_points(
    tables: Tables,
    limit: Annotated[Size, "The scenario's Battlefield Support Points"],
    unused_bv: Annotated[Count, "BV left over from choosing your force"],
) -> Quote:
    """Your Battlefield Support Points in all, with those that unused BV buys (5.5.1)."""
    support = tables.support
    points = Quote.of("The limit", limit, "5.5.1 Battlefield Support")
    points = points.plus(
        f"{unused_bv:,} unused BV", unused_bv // support.bv_per_point, "5.5.1 Battlefield Support"
    )
    most = limit + down(support.most_extra * limit)
    return points.at_most(f"At most {percent(support.most_extra)} more", most, "5.5.1 Battlefield Support")


def counter_battery(
    tables: Tables, spotted: Annotated[Count, "Strikes by this artillery unit whose impact your side saw"]
) -> Quote:
    """The target number of Counter-Battery Support (5.5.1)."""
    target = Quote.of("Target number", tables.support.counter_battery, "5.5.1 Battlefield Support")
    return target.plus("Strikes seen", -spotted, "5.5.1 Battlefield Support").at_least(
        "The lowest roll", _LOWEST_ROLL, ""
    )


def vip_bv(tables: Tables, bv: BaseBV) -> Quote:
    """The BV that the VIP's 'Mech counts against the defender's limit (5.10.1 Assassination)."""
    adjusted = adjusted_bv(tables, bv, tables.vip_skills.gunnery, tables.vip_skills.piloting)
    return adjusted.scaled("VIP", tables.vip_rate - 1, "5.10.1 Primary Objectives").rounded(nearest)
