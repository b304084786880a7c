"""Sets the commanders' reports of each game side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from owxl.core.errors import Problem, quoted
from owxl.core.exact import percent
from owxl.core.names import fold
from owxl.core.quote import in_words
from owxl.records.league.inputs import MOST_PLAYERS
from owxl.records.league.report import ListedGame
from owxl.records.standings import Finding, ListPrice
from owxl.systems.outworlds import price_audit
from owxl.systems.outworlds.rounds import by_identifier, names_opponent
from owxl.systems.outworlds.season import Season
from owxl.systems.outworlds.workbook.inputs import LOG, SCENARIOS
from owxl.systems.outworlds.workbook.report import Game

_AGREED = {"limit": "limit", "format": "format", "players": "number of players a side", "date": "date"}
_ROUNDING = Fraction(1, 10**9)  # A spreadsheet's 4/7 and 3/7 may add up to a hair over 1.


class Account(NamedTuple):
    """One force's report of one game."""

    force: Season
    game: Game

    @property
    def identifier(self) -> str:
        return self.force.identifier(self.game)

    @property
    def round(self) -> int:
        return self.force.rounds.get(self.game.number, self.game.number)

    def names(self, other: "Account") -> bool:
        return names_opponent(self.game, other.force.name)

    def finding(self, message: str, is_remark: bool = False) -> Finding:
        return Finding(self.force.path, Problem(message, SCENARIOS.name, self.game.row), is_remark)

    def __str__(self) -> str:
        return f"{self.force.name} ({SCENARIOS.name} row {self.game.row})"


Side = Sequence[Account]


def games(seasons: Sequence[Season]) -> list[list[Account]]:
    """The accounts of each game: those with one identifier, or else of the same meeting of two forces."""
    found: dict[object, list[Account]] = defaultdict(list)
    for season in seasons:
        meetings: Counter[str] = Counter()
        for game in season.games:
            identifier, opponent = fold(season.identifier(game)), fold(game.opponent)
            meetings[opponent] += not identifier
            meeting = frozenset((fold(season.name), opponent)), meetings[opponent]
            found[identifier or meeting].append(Account(season, game))
    return list(found.values())


def sides(accounts: Side, listed: ListedGame | None = None) -> tuple[Side, Side]:
    """As the league lists them. Else those that best fit whom each names, and who shares whose objectives."""
    if listed and all(fold(each.force.name) in map(fold, listed.forces) for each in accounts):
        ours = [each for each in accounts if fold(each.force.name) in map(fold, listed.side)]
        theirs = [each for each in accounts if fold(each.force.name) in map(fold, listed.opponents)]
        return (ours, theirs) if ours else (theirs, ours)

    def fit(split: tuple[Side, Side]) -> tuple[int, int]:
        named = sum(one.names(other) + other.names(one) for one in split[0] for other in split[1])
        return named, -sum(len({each.game.primary for each in side}) for side in split)

    if len(accounts) == 2 and max(each.game.players for each in accounts) == 1:
        return accounts[:1], accounts[1:]
    first, *rest = accounts
    splits = [([first, mate], [each for each in rest if each is not mate]) for mate in rest]
    splits += [([first], rest)] * (len(rest) <= MOST_PLAYERS)
    return max(splits, key=fit)


def is_crowded(accounts: Side) -> bool:
    most = 2 * min(max(each.game.players for each in accounts), MOST_PLAYERS)
    return len(accounts) > most or len({each.force.path for each in accounts}) < len(accounts)


def audit(
    seasons: Sequence[Season], schedule: Sequence[ListedGame] = (), prices: Mapping[str, ListPrice] = {}
) -> Iterator[Finding]:
    known = {fold(season.name): season.name for season in seasons}
    listed = by_identifier(schedule)
    for season in seasons:
        yield from price_audit.against_list(season, prices)
    for accounts in games(seasons):
        identifier = accounts[0].identifier
        game = listed.get(fold(identifier))
        if is_crowded(accounts):
            message = f"Game {quoted(identifier)} has {len(accounts)} reports, too many for one game."
            yield _odd_one(accounts, game).finding(f"{message} Give each game an identifier of its own.")
            continue
        if game:
            yield from _against_schedule(accounts, game)
        elif listed and accounts[0].round >= schedule[0].round:
            message = "This game is not on the league's Games sheet, yet it counts in the standings."
            yield accounts[0].finding(message, is_remark=True)
        yield from _disagreements(accounts)
        ours, theirs = sides(accounts, game)
        yield from _shares(ours, theirs)
        for side, enemy in (ours, theirs), (theirs, ours):
            if side and len(enemy) >= side[0].game.players:
                yield from _opponents(side, enemy)
                yield from _salvage(side, enemy, prices)
            else:
                yield from _unmatched(side, enemy, known)


def _odd_one(accounts: Side, game: ListedGame | None) -> Account:
    """A force's second report of one game, or else that of a force which the league does not list for it."""
    reports = Counter(each.force.path for each in accounts)
    listed = set(map(fold, game.forces if game else ()))
    return max(
        reversed(accounts), key=lambda each: (reports[each.force.path], fold(each.force.name) not in listed)
    )


def _against_schedule(accounts: Side, game: ListedGame) -> Iterator[Finding]:
    players = max(len(game.side), len(game.opponents))
    for account in accounts:
        said = f"The league lists game {quoted(game.game)}"
        if fold(account.force.name) not in map(fold, game.forces):
            yield account.finding(f"{said} between other forces. Check its identifier and this force's name.")
        elif account.game.players != players:
            yield account.finding(f"{said} with {players} a side. Type {players} under Players a side.")


def _disagreements(accounts: Side) -> Iterator[Finding]:
    first, *others = accounts
    for other in others:
        for field, words in _AGREED.items():
            mine, theirs = getattr(other.game, field), getattr(first.game, field)
            if mine and theirs and mine != theirs:
                gap = f"The {words} is {in_words(mine)} here, but {in_words(theirs)} for {first}."
                yield other.finding(f"{gap} Agree on one.")


def _opponents(side: Side, enemy: Side) -> Iterator[Finding]:
    for account in side:
        if account.game.opponent and not any(map(account.names, enemy)):
            gap = f"The opponent is {quoted(account.game.opponent)} here, but {enemy[0]} reports this game."
            yield account.finding(f"{gap} Check the name and the identifier.")


def _shares(ours: Side, theirs: Side) -> Iterator[Finding]:
    for one, mate in (pair for side in (ours, theirs) for pair in combinations(side, 2)):
        if abs(Fraction(one.game.primary - mate.game.primary)) > _ROUNDING:
            gap = f"The primary share is {percent(mate.game.primary)} here, but {percent(one.game.primary)}"
            yield mate.finding(f"{gap} for its teammate {one}. Agree on one.")
    if theirs:
        one, other = (max(side, key=lambda account: account.game.primary) for side in (ours, theirs))
        if (total := one.game.primary + other.game.primary) > 1 + _ROUNDING:
            shares = f"{percent(other.game.primary)} here and {percent(one.game.primary)} for {one}"
            yield other.finding(f"The primary shares add up to {percent(total)}: {shares}. Lower one.")


def _salvage(side: Side, enemy: Side, prices: Mapping[str, ListPrice]) -> Iterator[Finding]:
    lost = Counter(fold(name) for account in enemy for name in account.game.destroyed)
    claims: dict[str, list[str]] = defaultdict(list)
    losers = " and ".join(account.force.name for account in enemy)
    for account in side:
        for wreck in account.game.wrecks:
            name, earlier = quoted(wreck.designation), claims[fold(wreck.designation)]
            if not (count := lost[fold(wreck.designation)]):
                message = f"{losers} logged no {name} as destroyed in this game. Check its name with them."
                yield Finding(account.force.path, Problem(message, LOG.name, wreck.row))
            elif len(earlier) >= count:
                message = f"This {name} is claimed twice: also by {earlier[-1]}. Remove one claim."
                yield Finding(account.force.path, Problem(message, LOG.name, wreck.row))
            elif fold(wreck.designation) not in prices:  # Else the league's price settles it.
                yield from price_audit.against_owners(account.force, wreck, [each.force for each in enemy])
            earlier.append(f"{account.force.name} ({LOG.name} row {wreck.row})")


def _unmatched(side: Side, enemy: Side, known: dict[str, str]) -> Iterator[Finding]:
    """Games against outsiders are common, so a report that stands alone is only remarked on."""
    for account in side:
        if enemy:
            yield account.finding(
                "An opponent has yet to report this game, so it is not fully audited.", True
            )
        elif opponent := known.get(fold(account.game.opponent)):
            yield account.finding(f"{opponent} has no matching report, so this game is not audited.", True)
        elif account.game.wrecks:
            yield account.finding("No opponent reports this game, so its salvage is not audited.", True)
