"""One match: how it is won, what it yields and what its loser forfeits."""

from collections import Counter
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import figure
from owxl.core.quote import Answer, Quote
from owxl.core.values import Count, Flag, Size, named
from owxl.systems.mwmel.rules.names import (
    AnyResource,
    GameType,
    Limit,
    MatchResult,
    Modality,
    Operation,
    ShipSize,
    Tons,
)
from owxl.systems.mwmel.rules.ships import Ships, read_fleet, weight
from owxl.systems.mwmel.rules.tables import Tables

Sizes = Counter[ShipSize]
AnyOperation = Annotated[Operation, named(Operation), "Neutralization, Extraction, Depletion or Skirmish"]
DropsWon = Annotated[Count, "The drops that you won"]
DropsLost = Annotated[Count, "The drops that you lost"]
Reinforced = Annotated[Flag, "Yes for a reinforced battalion, which fights seven drops"]


def games(operation: Operation, modality: Modality) -> tuple[GameType, ...]:
    """The game types in which an operation is fought, apart from extra Coop drops (§13)."""
    if operation in (Operation.DEPLETION, Operation.SKIRMISH):
        return GameType.BATTLE, GameType.DESTRUCTION
    if modality is Modality.CCFC:
        return tuple(GameType)
    if operation is Operation.EXTRACTION:
        return (GameType.BATTLE,)
    return (GameType.MISSION if modality is Modality.UNITS else GameType.DESTRUCTION,)


def scheduled_drops(tables: Tables, operation: Operation, reinforced: bool) -> int:
    if operation is Operation.SKIRMISH:
        return tables.skirmish_drops
    return (tables.reinforced if reinforced else tables.battalion).drops


def result(
    tables: Tables,
    operation: AnyOperation,
    won: DropsWon,
    lost: DropsLost,
    drawn: Annotated[Count, "The drops that nobody won"] = 0,
    reinforced: Reinforced = False,
) -> Answer[MatchResult]:
    """How a raid or a skirmish stands: Won, Lost, Drawn or Unfinished (§13)."""
    fought, scheduled = won + lost + drawn, scheduled_drops(tables, operation, reinforced)
    if fought < scheduled:
        return Answer(MatchResult.UNFINISHED, f"{fought} of {scheduled} drops fought (§13)")
    return Answer(MatchResult.of(won, lost), f"{won} drops won, {lost} lost (§13)")


def ccfc(
    tables: Tables,
    operation: Annotated[AnyOperation, "Neutralization, Extraction or Depletion"],
    used: Annotated[Count, "The CCFC's 'Mechs used"],
    neutralized: Annotated[Count, "The opponents' 'Mechs neutralized"],
    won: Annotated[Count, "The drops won, which a Depletion Raid counts too"] = 0,
    lost: DropsLost = 0,
    reinforced: Reinforced = False,
    *,
    drawn: Annotated[Count, "The drops that nobody won"] = 0,
) -> Answer[MatchResult]:
    """How a raid by a Casual Combined Forces Contingent stands: Won, Lost or Unfinished (§13)."""
    if operation is Operation.SKIRMISH:
        return result(tables, operation, won, lost, drawn)
    depletion = operation is Operation.DEPLETION
    if reinforced and not depletion:
        raise RuleError("A CCFC is reinforced only for a Depletion Raid. Clear this.", "reinforced")
    needs = tables.reinforced if reinforced else tables.battalion
    if used < needs.mechs and not (depletion and won + lost + drawn >= needs.drops):
        return Answer(MatchResult.UNFINISHED, f"{used} of {needs.mechs} 'Mechs used (§13)")
    succeeded = neutralized >= needs.neutralized and (won > lost or not depletion)
    working = f"{neutralized} neutralized, {needs.neutralized} needed"
    if depletion:
        working += f"; drops {won} to {lost}"
    return Answer(MatchResult.WON if succeeded else MatchResult.LOST, f"{working} (§13)")


def skirmish_force(
    tables: Tables, warriors: Annotated[Size, "The MechWarriors connected for each team"]
) -> Answer:
    """What each team fields in a drop of a skirmish (§13)."""
    force = "Reinforced lance" if warriors > tables.skirmish_warriors else "Lance"
    return Answer(force, f"{warriors} a team; more than {tables.skirmish_warriors} reinforce the lance (§13)")


def recovery(
    tables: Tables,
    own: Annotated[Tons, "Tons of your 'Mechs neutralized in the drop"],
    enemy: Annotated[Tons, "Tons of the opponent's 'Mechs neutralized"],
    won: Annotated[Flag, "Yes if you won the drop"] = False,
    ccfc_tons: Annotated[Tons, "In a CCFC drop, the tons that your MechWarriors piloted"] = 0,
) -> Quote:
    """The mechanized tons recovered from a drop. Its winner takes both sides' wrecks; in a CCFC, its own
    wrecks and the weight of its 'Mechs (§10)."""
    if not won:
        return Quote.of("Only the winner recovers", 0, "§10")
    wrecks = Quote.of("Own wrecks", own, "§10").plus("'Mechs piloted", ccfc_tons, "§10")
    if ccfc_tons and not tables.ccfc_takes_enemy_wrecks:
        return wrecks
    return wrecks.plus("Enemy wrecks", enemy, "§10")


def extraction(tables: Tables, resource: AnyResource, limit: Limit, drops_won: DropsWon) -> Quote:
    """The tons that the winner of an Extraction Raid takes. For a drop swapped for a conquered planet's
    resource, count one drop (§14)."""
    rate = tables.extraction[resource]
    return Quote.of(
        f"{drops_won} × {figure(limit)} × {figure(rate)} {resource}", drops_won * limit * rate, "§14"
    )


def bounty(tables: Tables, ships: Annotated[Ships, "The DropShips that the loser gave up"]) -> Quote:
    """The multipurpose tons that the winner of a Neutralization Raid earns (§14)."""
    if jumpers := set(read_fleet(tables, ships)) & set(tables.jumpships):
        raise RuleError(f"A {min(jumpers)} is a JumpShip, which a raid never takes. Remove it.", "ships")
    return weight(tables, ships).times("House rule", tables.bounty_rate, "§14")


def ccfc_reward(tables: Tables, limit: Limit, drops_won: DropsWon) -> Quote:
    """The multipurpose tons that each unit of a CCFC earns for its drops won (§14)."""
    reward = Quote.of(f"{drops_won} × {figure(limit)}", drops_won * limit, "§14")
    return reward.times("House rule", tables.ccfc_rate, "§14")


def wave_bonus(
    tables: Tables,
    limit: Limit,
    drops: Annotated[Count, "Drops in which the match's winner won every wave, or its loser won any"],
) -> Quote:
    """The multipurpose tons for waves won, paid once a match (§14)."""
    if drops < tables.wave_drops:
        return Quote.of(f"Waves in {drops} drops, of {tables.wave_drops} needed", 0, "§14")
    return Quote.of(f"Waves in {drops} drops", limit * tables.wave_rate, "§14")


def forfeit_terms(
    tables: Tables, drops_lost: int, wiped_out: bool, flawless: bool
) -> tuple[list[Sizes], Sizes]:
    """The loser's choices from the table, and what a rout adds to them."""
    row = tables.forfeits.at(drops_lost)
    choices = [Sizes({size: count}) for size in ShipSize if (count := getattr(row, size))]
    rout = {ShipSize.HEAVY: tables.wiped_out_forfeit, ShipSize.COLOSSAL: tables.flawless_forfeit * flawless}
    return choices, +Sizes(rout if wiped_out else {})


def fair_forfeits(choices: list[Sizes], rout: Sizes, assigned: Sizes) -> list[Sizes]:
    """What a loser may give up: a rout's ships, and from the rest a whole choice or else part of one."""
    routed, left = rout & assigned, assigned - rout
    whole = [choice for choice in choices if choice <= left]
    partial = [part for choice in choices if (part := choice & left)]
    return [choice + routed for choice in whole or partial or [Sizes()]]


def in_words(sizes: Sizes) -> str:
    return " and ".join(f"{count} {size}" for size, count in sizes.items()) or "nothing"


def forfeit(
    tables: Tables,
    drops_lost: Annotated[Count, "The drops that the match's loser lost"],
    wiped_out: Annotated[Flag, "Yes if it lost every 'Mech that it used"] = False,
    flawless: Annotated[Flag, "Yes if, besides, the winner lost none"] = False,
) -> Answer:
    """The DropShips that the loser of a Neutralization or Extraction Raid picks from those that it assigned
    (§13)."""
    choices, rout = forfeit_terms(tables, drops_lost, wiped_out, flawless)
    terms = [" or ".join(map(in_words, choices)), in_words(rout) if rout else ""]
    words = "; also ".join(filter(None, terms)) or "nothing"
    return Answer(words, f"{drops_lost} drops lost{', wiped out' if wiped_out else ''}: {words} (§13)")
