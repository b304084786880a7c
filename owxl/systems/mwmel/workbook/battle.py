"""A match's drops, checked and counted."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure
from owxl.core.quote import Quote
from owxl.systems.mwmel.rules import raids
from owxl.systems.mwmel.rules.names import GameType, MatchResult, Modality, Operation, Result
from owxl.systems.mwmel.rules.tables import Tables
from owxl.systems.mwmel.workbook.choices import Stock, Waves
from owxl.systems.mwmel.workbook.match_inputs import Drop, Match


def is_ccfc(match: Match) -> bool:
    """A skirmish is always fought as a CCFC, whoever the opponent is (§13)."""
    return match.modality is Modality.CCFC or match.operation is Operation.SKIRMISH


def _piloted(match: Match, drop: Drop) -> Exact:
    """A skirmish's one lance weighs the limit, unless its tons are typed."""
    return drop.piloted or (match.limit if match.operation is Operation.SKIRMISH else 0)


def recovered(tables: Tables, match: Match, drop: Drop) -> Quote:
    """The mechanized tons of one drop."""
    if drop.swap and match.operation is not Operation.EXTRACTION:
        return Quote.note("Swapped for a conquered planet's resource", "§14")
    won = drop.result is Result.WON
    return raids.recovery(tables, drop.tons_lost, drop.tons_killed, won, _piloted(match, drop))


def check_drop(tables: Tables, match: Match, drop: Drop) -> None:
    for lost, used, tons, field in (
        (drop.lost, drop.used, drop.tons_lost, "lost"),
        (drop.kills, drop.enemy, drop.tons_killed, "kills"),
    ):
        if lost > used:
            raise RuleError(f"{lost} 'Mechs are lost of {used} that took the field. Check both.", field)
        if bool(lost) != bool(tons):
            raise RuleError("Type both the number of 'Mechs lost and their tons, or neither.", field)
    # Opponents that the game controls keep to no limit.
    limited = ["tons_lost", "piloted"]
    if match.modality is Modality.UNITS and match.operation is not Operation.NEUTRALIZATION:
        limited.append("tons_killed")
    for field in limited:
        if (tons := getattr(drop, field)) > match.limit:
            raise RuleError(
                f"{figure(tons)} tons is over the match's limit of {figure(match.limit)}. Check both.", field
            )
    if drop.result is not Result.WON:
        if drop.swap:
            raise RuleError("Only a drop won has benefits to swap. Clear this.", "swap")
        return
    ccfc = is_ccfc(match)
    if ccfc != bool(_piloted(match, drop)):
        cure = (
            "Type the tons that your MechWarriors piloted." if ccfc else "This match is no CCFC. Clear this."
        )
        raise RuleError(cure, "piloted")
    wrecks = drop.tons_lost + (0 if ccfc and not tables.ccfc_takes_enemy_wrecks else drop.tons_killed)
    if (other := drop.foreign + drop.universal + drop.alternative) > wrecks:
        raise RuleError(f"The wrecks weigh {figure(wrecks)} tons, not {figure(other)}. Type less.", "foreign")
    if drop.foreign and (ccfc or not match.market):
        cure = "In a CCFC these are Universal tons." if ccfc else "Fill in Opponent's market for this match."
        raise RuleError(cure, "foreign")
    if drop.swap and not match.origin:
        raise RuleError("Name the conquered planet under Launched from, on the Matches sheet.", "swap")


@dataclass(frozen=True)
class Battle:
    tables: Tables
    match: Match
    operation: Operation
    drops: list[Drop]

    def total(self, field: str) -> int:
        return sum(getattr(drop, field) for drop in self.drops)

    def count(self, result: Result) -> int:
        return sum(drop.result is result for drop in self.drops)

    @cached_property
    def games(self) -> list[GameType]:
        """Each drop's game type."""
        allowed = raids.games(self.operation, self.match.modality)
        usual = self.match.game or (allowed[0] if len(allowed) == 1 else None)
        found = []
        for number, drop in enumerate(self.drops, 1):
            game = drop.game or usual
            if not game or (game not in allowed and not (game is GameType.COOP and self._takes_coop(number))):
                raise RuleError(
                    f"Drop {number} must be fought in {' or '.join(allowed)}. Choose that.", "game"
                )
            found.append(game)
        return found

    def _takes_coop(self, number: int) -> bool:
        usual, match = self.tables.battalion.drops, self.match
        depleting = self.operation is Operation.DEPLETION and match.modality is not Modality.UNITS
        return depleting and not match.reinforced and usual < number <= usual + self.tables.coop_drops

    @cached_property
    def result(self) -> MatchResult:
        tables, match, operation = self.tables, self.match, self.operation
        won, lost, drawn = (self.count(result) for result in Result)
        if match.modality is Modality.CCFC and operation is not Operation.SKIRMISH:
            used, kills = self.total("used"), self.total("kills")
            return raids.ccfc(tables, operation, used, kills, won, lost, match.reinforced, drawn=drawn).value
        most = raids.scheduled_drops(tables, operation, match.reinforced)
        if any(game is not GameType.COOP for game in self.games[most:]):
            cure = "Check their Match numbers" + ", or mark it Reinforced" * (
                operation is not Operation.SKIRMISH
            )
            raise RuleError(f"This match has {most} drops, not {len(self.drops)}. {cure}.", "number")
        return raids.result(tables, operation, won, lost, drawn, match.reinforced).value

    @property
    def finished(self) -> bool:
        return self.result is not MatchResult.UNFINISHED

    @property
    def tons_stranded(self) -> Exact:
        """Of our own 'Mechs. After a win, the tons typed are the opponent's."""
        return self.match.stranded if self.result is MatchResult.LOST else 0

    @property
    def victories(self) -> list[GameType]:
        """The game types in which more drops were won than lost (§2)."""
        tally = Counter((game, drop.result) for game, drop in zip(self.games, self.drops, strict=True))
        return [game for game in GameType if tally[game, Result.WON] > tally[game, Result.LOST]]

    @property
    def wave_drops(self) -> int:
        counted = {MatchResult.WON: (Waves.ALL,), MatchResult.LOST: (Waves.ALL, Waves.SOME)}
        return sum(drop.waves in counted.get(self.result, ()) for drop in self.drops)

    def wrecks(self, own: Stock) -> dict[Stock, Exact]:
        """The mechanized tons recovered, by market."""
        found: dict[Stock, Exact] = dict.fromkeys(Stock, 0)
        theirs = Stock(self.match.market or own)
        for drop in self.drops:
            if tons := recovered(self.tables, self.match, drop).amount:
                others = (
                    (theirs, drop.foreign),
                    (Stock.UNIVERSAL, drop.universal),
                    (Stock.ALTERNATIVE, drop.alternative),
                )
                found[own] += tons - sum(part for _, part in others)
                for stock, part in others:
                    found[stock] += part
        return found
