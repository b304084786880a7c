"""The Outworlds Wastes standings, and the next round."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated

from owxl.core.errors import Problem
from owxl.core.exact import Exact
from owxl.core.names import fold
from owxl.houserules.league import PRINTED
from owxl.records.columns import DECIMAL, MONEY, WHOLE, Column
from owxl.records.imported import some_of
from owxl.records.layout import Report
from owxl.records.league.inputs import Standing
from owxl.records.league.report import ListedGame
from owxl.records.standings import Comparison, FileSummary, Finding, LeagueFacts, Standings, seasons_among
from owxl.systems.outworlds import SYSTEM, audit, rounds
from owxl.systems.outworlds.next_round import History, paired
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.season import Season, digest

_IF_LATE = "Get the latest workbook, or clear the game on the Games sheet if it was not played."


@dataclass(frozen=True)
class Place:
    rank: Annotated[int, Column("Rank", WHOLE)]
    name: Annotated[str, Column("Force")]
    commander: Annotated[str, Column("Commander")]
    games: Annotated[int, Column("Games", WHOLE)]
    byes: Annotated[int, Column("Byes", WHOLE)]
    fame: Annotated[Exact, Column("Fame", DECIMAL)]
    repair_and_replace: Annotated[
        Exact, Column("Repairs", MONEY), "With replacements. The lower breaks a tie"
    ]
    adjusted_bv: Annotated[Exact, Column("BV", WHOLE)]


@dataclass(frozen=True)
class Pairing:
    table: int
    game: Annotated[str, Column("Game"), "The identifier that its commanders type"]
    force: Annotated[str, Column("Force"), "With its teammate, if it has one"]
    opponent: Annotated[str, Column("Opponent")]
    note: Annotated[str, Column("Note")]


@dataclass(frozen=True)
class Totals:
    forces: Annotated[int, Column("Forces", WHOLE)]
    games: Annotated[int, Column("Games", WHOLE)]
    next_round: Annotated[int, Column("Next round", WHOLE)]
    edition: Annotated[str, Column("Edition")]


@dataclass(frozen=True, kw_only=True)
class StandingsReport(Report):
    organizer: str
    season: str
    totals: Totals
    places: Annotated[list[Place], "Standings"]
    pairings: Annotated[list[Pairing], "Next round"]


def standings(seasons: Sequence[Season], league: LeagueFacts) -> Comparison:
    """The next round is the one that the Games sheet lists, if it lists one that nobody has played."""
    history, details = History(seasons, league.schedule), league.report and league.report.details
    places = _places(seasons, history, league)
    upcoming = [game for game in league.schedule if game.round > history.rounds]
    new_games = [] if upcoming else paired([place.name for place in places], history, league.report)
    next_round = upcoming[0].round if upcoming else history.rounds + 1
    games = [game for game in upcoming if game.round == next_round] or new_games
    late, awaited = _missing_reports(seasons, history, league)

    def note(game: ListedGame) -> str:
        if (late or awaited) and new_games:
            return "Provisional"
        if not history.is_repeat(game):
            return ""
        return "Unavoidable repeat" if new_games and len(game.side) == 1 else "Repeat"

    editions = ", ".join(sorted({season.edition for season in seasons}))
    report = StandingsReport(
        name=league.name or "Standings",
        organizer=details.organizer if details else "",
        season=details.season if details else "",
        totals=Totals(len(seasons), len(history.games), next_round, editions),
        problems=late,
        places=places,
        pairings=[_pairing(table, game, note(game)) for table, game in enumerate(games, 1)],
    )
    rows = [Standing.model_validate(place, from_attributes=True) for place in places]
    return Comparison(report, latest_round=history.rounds, places=rows, new_games=new_games, awaited=awaited)


def _missing_reports(
    seasons: Sequence[Season], history: History, league: LeagueFacts
) -> tuple[list[Problem], list[Problem]]:
    """Those of any round from a force that is ranked, and those of the latest from one with no workbook."""
    ranked = {fold(season.name) for season in seasons}
    withdrawn = {force.name for force in league.forces if force.withdrawn}
    late, awaited = [], []
    for round, forces in history.unreported().items():
        playing, lack = (
            [name for name in forces if name not in withdrawn],
            f"Round {round} has not come in from",
        )
        if names := [name for name in playing if fold(name) in ranked]:
            late.append(Problem(f"{lack} {some_of(names)}. {_IF_LATE}"))
        if round == history.rounds and (names := [name for name in playing if fold(name) not in ranked]):
            awaited.append(Problem(f"{lack} {some_of(names)}."))
    return late, awaited


def _places(seasons: Sequence[Season], history: History, league: LeagueFacts) -> list[Place]:
    """By fame, then by the lower cost of repairs and replacements. Forces level on both share a rank."""
    commanders = {fold(force.name): force.commander for force in league.forces}
    byes: Counter[str] = Counter()
    bye_fame: dict[str, Exact] = defaultdict(int)
    for game in (game for game in history.listed if not game.opponents):
        for name in map(fold, game.side):
            byes[name] += 1
            bye_fame[name] += _bye_fame(game, history, league)

    def merit(season: Season) -> tuple[Exact, Exact]:
        return -season.fame - bye_fame[fold(season.name)], season.repair_and_replace

    ranked = sorted(seasons, key=lambda season: (merit(season), fold(season.name)))
    ranks = {merit(season): rank for rank, season in reversed(list(enumerate(ranked, 1)))}
    return [
        Place(
            ranks[merit(each)],
            each.name,
            commanders.get(fold(each.name)) or each.commander,
            len(each.games),
            byes[fold(each.name)],
            -merit(each)[0],
            each.repair_and_replace,
            each.adjusted_bv,
        )
        for each in ranked
    ]


def _bye_fame(bye: ListedGame, history: History, league: LeagueFacts) -> Exact:
    """A bye with no date has the latest that anyone gives for a game up to its round."""
    days = [game.date for game in history.listed if game.round <= bye.round]
    days += [each.game.date for accounts in history.games for each in accounts if each.round <= bye.round]
    day = bye.date or max(filter(None, days), default=date.min)
    return (league.rules or PRINTED).at(bye.round, day).tables(Tables).bye_fame


def _pairing(table: int, game: ListedGame, note: str) -> Pairing:
    return Pairing(table, game.game, " and ".join(game.side), " and ".join(game.opponents) or "Bye", note)


def _is_due(files: Sequence[FileSummary], league: LeagueFacts) -> bool:
    """There are standings when a league's workbook is there, or several forces have played."""
    seasons = seasons_among(files, SYSTEM.kind_name)
    return bool(league.report and seasons) or sum(bool(season.games) for season in seasons) > 1


def _compare(files: Sequence[FileSummary], league: LeagueFacts) -> Comparison:
    """A workbook that the league does not list is ranked only once it has played."""
    entered = {fold(force.name) for force in league.forces}
    every: list[Season] = seasons_among(files, SYSTEM.kind_name)
    seasons = [each for each in every if each.games or not entered or fold(each.name) in entered]
    compared = standings(seasons, league)
    problems = [
        file.warning for file in files if file.problems and file.kind == SYSTEM.kind_name and file.digest
    ]
    present = {fold(file.name) for file in files if file.digest or file.kind != SYSTEM.kind_name}
    absent = [each.name for each in league.forces if fold(each.name) not in present and not each.withdrawn]
    remarks = (
        [Problem(f"With no workbook here, and so paired but not ranked: {some_of(absent)}.")]
        if absent
        else []
    )
    findings = [*_strays(files, entered), *audit.audit(seasons, league.schedule, league.prices)]
    report = replace(compared.report, problems=[*compared.report.problems, *problems], remarks=remarks)
    return compared._replace(report=report, findings=findings)


def _strays(files: Sequence[FileSummary], entered: set[str]) -> Iterator[Finding]:
    for file in (file for file in files if file.kind == SYSTEM.kind_name):
        if not file.digest:
            yield Finding(file.path, Problem("This is a roster alone, so it is not in the standings."), True)
        elif entered and fold(file.name) not in entered:
            message = f"{file.name} is not on the league's Forces sheet, so it is not paired."
            yield Finding(file.path, Problem(message), True)


STANDINGS = Standings("standings", StandingsReport, digest, _is_due, _compare, rounds.both_counts)
