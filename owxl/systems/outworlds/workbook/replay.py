"""Plays a force's season: the starting force, then each scenario and the Log's rows that follow it."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.houserules.clock import Clock
from owxl.records.layout import Inputs
from owxl.records.replay import Replay, games_followed
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook import actions, event_force, lineups, scenarios, starting_force
from owxl.systems.outworlds.workbook.force import MOST_UNITS, CurrentScenario, Force
from owxl.systems.outworlds.workbook.inputs import LOG, SETUP, LogRow, Scenario, Setup, StartingUnit
from owxl.systems.outworlds.workbook.report import LogLine, RosterLine
from owxl.systems.outworlds.workbook.scenarios import Earnings
from owxl.systems.outworlds.workbook.ship import unserved


@dataclass(frozen=True)
class PlayedScenario:
    """A scenario and the rows that follow it."""

    number: int
    tables: Tables
    opening: Exact
    earned: Earnings
    lines: list[LogLine]
    aftermath: CurrentScenario  # As its last row left it.
    closing: Exact
    at_event: tuple[Force, Force] | None = None  # There, the force as it began and after the last row.


@dataclass(frozen=True)
class PlayedSeason:
    setup: Setup
    roster: list[RosterLine]
    lines_before_season: list[LogLine]
    scenarios: list[PlayedScenario]
    force: Force  # As the Log's last row left it.
    clock: Clock[Tables]
    waiting: list[StartingUnit]  # For Join league.


def play(inputs: Inputs) -> PlayedSeason:
    setup, clock = inputs.form(SETUP), Clock(inputs.league, Tables)
    tables = clock.tables
    force = Force(
        tables, tables.construction.balance, tables.dropship.points, "", setup.faction, setup.without_quirks
    )
    force.cargo = setup.cargo
    if setup.era:
        with inputs.checking(setup):
            force.era = tables.eras.name(setup.era, "era", "era")
    if setup.event:
        event_force.enter(force)
    starting, waiting = starting_force.add_units(inputs, force)
    numbered = scenarios.numbered(inputs)
    log = inputs.rows(LOG)
    rows = _by_scenario(inputs, numbered, log)
    starting_force.require_twins_told_apart(inputs, starting, log)
    listed = [*(row for row, _ in starting), *waiting]
    if len(listed) > MOST_UNITS and (numbered or rows):
        message = f"A force holds at most {MOST_UNITS} units, so no scenario is played. Split the roster."
        inputs.refuse(listed[MOST_UNITS], message, "unit")
        numbered, rows = {}, {0: []}

    force, first_lines, _ = _play_rows(inputs, force, rows[0])
    roster = starting_force.inspect(inputs, force, starting)
    season = play_on(
        inputs, PlayedSeason(setup, roster, first_lines, [], force, clock, waiting), numbered, rows
    )
    if season.force.at_event:
        season.roster.extend(RosterLine(row.source.row, None, "Waits for Join league") for row in waiting)
    return season


def play_on(
    inputs: Inputs, season: PlayedSeason, numbered: Mapping[int, Scenario], rows: Mapping[int, list[LogRow]]
) -> PlayedSeason:
    """The season after more scenarios, each with the rows that follow it. The one given stays as it is."""
    force, clock = season.force.copy(), copy(season.clock)
    roster, played = list(season.roster), list(season.scenarios)
    for number, scenario in numbered.items():
        for warning in _idle_maintenance(force):
            inputs.refuse(scenario, warning)
        opening, earned = force.balance, scenarios.begin(inputs, clock, force, number, scenario)
        began = force
        force, lines, fieldings = _play_rows(inputs, began, rows[number])
        lineups.check_limit(inputs, lineups.logged(began, force.current), scenario, fieldings)
        if began.at_event and not force.at_event:
            roster += starting_force.inspect(inputs, force, starting_force.joined(force, season.waiting))
        at_event = (began.copy(), force.copy()) if began.at_event else None
        played.append(
            PlayedScenario(
                number, force.tables, opening, earned, lines, force.current, force.balance, at_event
            )
        )
    for warning in _idle_maintenance(force):
        inputs.remark(force.current.scenario, warning)
    return replace(season, roster=roster, scenarios=played, force=force, clock=clock)


def _by_scenario(inputs: Inputs, numbered: dict[int, Scenario], log: list[LogRow]) -> dict[int, list[LogRow]]:
    rows: dict[int, list[LogRow]] = defaultdict(list)
    latest = 0
    for row, number in games_followed(inputs, log, "scenario", LOG.name):
        if number and number not in numbered:
            inputs.refuse(row, f"There is no scenario {number}. Add it on the Scenarios sheet.", "scenario")
        elif number < latest:
            inputs.refuse(
                row, f"Scenario {number} comes before {latest}. Move this row up to its place.", "scenario"
            )
        else:
            latest = number
            rows[number].append(row)
    return rows


def _play_rows(inputs: Inputs, force: Force, rows: list[LogRow]) -> tuple[Force, list[LogLine], list[LogRow]]:
    """Also gives the row that first showed each unit to have fought."""
    replay, lines = Replay(inputs, force), []
    fieldings: list[LogRow] = []
    for row, change in replay.play(rows, _play_row):
        if len(replay.state.current.fought) > len(fieldings):
            fieldings.append(row)
        if row.action and change:
            subject = ": ".join(filter(None, (row.unit, row.what or ", ".join(row.option))))
            facts = row.source.row, row.action, subject, actions.STEPS[row.action].group
            lines.append(LogLine(*facts, change.amount, replay.state.balance, change.working, change))
    return replay.state, lines, fieldings


def _play_row(force: Force, row: LogRow) -> Quote | None:
    event = actions.event_in(row)
    return actions.play(force, event) if event else None


def _idle_maintenance(force: Force) -> list[str]:
    if not force.has_points or not any(force.levels.values()):
        return []
    return [
        f"{category} is at {force.levels[category]} with no unit to serve. "
        "Between scenarios, get such a unit or return the level to 0."
        for category in unserved(force)
        if force.levels[category]
    ]
