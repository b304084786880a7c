"""Sector rankings, supremacies, ribbons and medals across a league's units (§2, §25)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Annotated, Any

from owxl.core.errors import Problem, quoted
from owxl.core.exact import counted
from owxl.core.names import fold
from owxl.records.columns import WHOLE, Column
from owxl.records.layout import Report
from owxl.records.standings import Comparison, Digest, FileSummary, LeagueFacts, Standings, seasons_among
from owxl.systems.mwmel import SYSTEM
from owxl.systems.mwmel.rules.names import GameType
from owxl.systems.mwmel.workbook.choices import FRONTS
from owxl.systems.mwmel.workbook.report import Season

_STRATEGIC = "Strategic"
_STRATEGIC_AWARDS = {1: "Serie One Ribbon", 2: "Serie Two Ribbon", 3: "Strategic Skill Order"}
_BOTH_TEAMS = "Team Battle and Team Destruction"
_INTERVENTIONS = "Interventions"


@dataclass(frozen=True)
class Standing:
    sector: Annotated[str, Column("Sector")]
    rank: Annotated[int, Column("Rank", WHOLE)]
    unit: Season
    name: Annotated[str, Column("Unit")]


@dataclass(frozen=True)
class Supremacies:
    """Who holds each supremacy of one sector."""

    sector: str
    strategic: str
    battle: str
    destruction: str
    coop: str
    mission: str


@dataclass(frozen=True)
class Award:
    unit: Annotated[str, Column("Unit")]
    name: Annotated[str, Column("Decoration")]
    reason: str


@dataclass(frozen=True)
class Totals:
    units: Annotated[int, Column("Units", WHOLE)]
    sectors: Annotated[int, Column("Sectors contested", WHOLE)]
    decorations: Annotated[int, Column("Decorations", WHOLE)]


@dataclass(frozen=True, kw_only=True)
class RankingsReport(Report):
    totals: Totals
    standings: list[Standing]
    supremacies: list[Supremacies]
    awards: list[Award]


def _merit(unit: Season) -> tuple[Any, ...]:
    return unit.successes, -unit.negligences, -unit.failures, unit.matches, unit.conquests, unit.balance


def _leaders(units: list[Season], score: Callable[[Season], Any]) -> list[str]:
    """The names of all who share the best score."""
    best = max(map(score, units), default=None)
    return [unit.name for unit in units if score(unit) == best]


def _most(counts: dict[str, int]) -> list[str]:
    best = max(counts.values(), default=0)
    return [name for name, count in counts.items() if count == best > 0]


def rankings(seasons: list[Season]) -> RankingsReport:
    """The league as it would stand if the season ended now. Units that tie on every test share the place."""
    problems = [
        Problem(f"The workbook of {quoted(unit.name)} has problems, so its standing may change. Mend it.")
        for unit in seasons
        if not unit.complete
    ]
    units = sorted(seasons, key=lambda unit: fold(unit.name))
    units.sort(key=_merit, reverse=True)
    standings: list[Standing] = []
    supremacies = []
    held: dict[str, Counter[str]] = defaultdict(Counter)  # By kind of supremacy, then by unit.
    for sector in FRONTS:
        if not (present := [unit for unit in units if sector in unit.sectors]):
            continue
        ranks: dict[tuple[Any, ...], int] = {}
        for place, unit in enumerate(present, 1):
            standings.append(Standing(sector, ranks.setdefault(_merit(unit), place), unit, unit.name))
        holders = {_STRATEGIC: _leaders([unit for unit in present if unit.matches], _merit)} | {
            game: _most({unit.name: astuple(unit.combat)[index] for unit in present})
            for index, game in enumerate(GameType)
        }
        for kind, leaders in holders.items():
            held[kind].update(leaders)
        supremacies.append(Supremacies(sector, *(", ".join(leaders) for leaders in holders.values())))
    held[_BOTH_TEAMS] = held[GameType.BATTLE] + held[GameType.DESTRUCTION]
    best = {kind: set(_most(counts)) for kind, counts in held.items()}
    interveners = [unit for unit in units if unit.successes]
    best[_INTERVENTIONS] = set(
        _leaders(interveners, lambda unit: (unit.successes, -unit.failures, unit.conquests))
    )
    awards = [
        Award(unit.name, *award)
        for unit in units
        if unit.victories >= unit.defeats
        for award in _decorations(
            unit, held, {kind for kind, leaders in best.items() if unit.name in leaders}
        )
    ]
    return RankingsReport(
        name="MWMEL rankings",
        totals=Totals(len(units), len(supremacies), len(awards)),
        headline=f"Units: {len(units)}   ·   Decorations: {len(awards)}",
        problems=problems,
        standings=standings,
        supremacies=supremacies,
        awards=awards,
    )


def _decorations(unit: Season, held: dict[str, Counter[str]], best: set[str]) -> Iterator[tuple[str, str]]:
    if sectors := held[_STRATEGIC][unit.name]:
        yield _STRATEGIC_AWARDS[sectors], f"Strategic supremacy in {counted(sectors, 'sector')}"
    if _INTERVENTIONS in best:
        yield "Intervention Distinguished Insignia", "The best record of interventions"
    battle, destruction, coop, mission = (held[game][unit.name] for game in GameType)
    if battle and destruction and (coop or mission):
        yield "Combat Meritorious Triangle", "Supremacies in both team games, and in Coop or Mission Play"
        return
    if GameType.COOP in best and unit.olympic_coop:
        yield "Competent Cooperation Ribbon", "The most Coop supremacies, and the Olympic one"
    if GameType.MISSION in best:
        yield "Missions Meritorious Ribbon", "The most Mission Play supremacies"
    if GameType.DESTRUCTION in best and unit.gladiator:
        yield "Team Triumph Ribbon", "The most Team Destruction supremacies, and the gladiatorial one"
    if best & {GameType.BATTLE, _BOTH_TEAMS} and unit.olympic_battle:
        yield "Team Triumph Ribbon", "The most Team Battle or team supremacies, and the Olympic one"


def _is_due(files: Sequence[FileSummary], league: LeagueFacts) -> bool:
    return len(seasons_among(files, SYSTEM.kind_name)) > 1


STANDINGS = Standings(
    "rankings",
    RankingsReport,
    digest=lambda report, *_: Digest(replace(report.season, name=report.name)),
    is_due=_is_due,
    compare=lambda files, _: Comparison(rankings(seasons_among(files, SYSTEM.kind_name))),
)
