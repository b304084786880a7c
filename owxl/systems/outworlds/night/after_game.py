"""The After game sheet: the rows that it stands for, and the season as it would be with them.

The game is played by the season's own replay, so what the sheet shows is what Record game will leave.
Each row names its unit in a cream cell. So nothing that happens to the force or the line-up can move
what is typed to another unit.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from owxl.core.exact import counted, figure
from owxl.core.names import fold
from owxl.core.quote import shown
from owxl.records.layout import Inputs, title_of
from owxl.records.replay import games_followed
from owxl.records.rows import ROW_ORDER, Record, Typed
from owxl.systems.outworlds.night.desk import Desk
from owxl.systems.outworlds.night.inputs import AFTER_GAME, SCORE, UNITS, WRECKS, UnitChoices, WreckChoice
from owxl.systems.outworlds.night.report import AfterGameReport, GameLine
from owxl.systems.outworlds.workbook.actions import STEPS
from owxl.systems.outworlds.workbook.inputs import LOG, SCENARIOS, LogRow, Scenario
from owxl.systems.outworlds.workbook.names import Action, CostGroup
from owxl.systems.outworlds.workbook.replay import PlayedSeason, play_on
from owxl.systems.outworlds.workbook.report import LogLine

_BEGIN = (
    "No game is typed. Choose Start game in the owxl menu to list your units, or just begin with the Limit."
)
_SALES = (Action.SELL_SALVAGE, Action.SELL)
_PLACING = {"source", "faulty", "number", "scenario", ROW_ORDER}


@dataclass(frozen=True)
class TypedGame:
    desk: Desk
    season: PlayedSeason  # With the game, if one is typed.
    number: int  # 0 if none is.
    records: dict[str, list[dict[str, Any]]]
    undecided: list[LogRow]  # The wrecks that are neither sold nor kept yet, each as if kept.


def typed_game(inputs: Inputs, season: PlayedSeason) -> TypedGame:
    desk = Desk(inputs, AFTER_GAME)
    wrecks = [(typed, desk.part_of(typed, WreckChoice)) for typed in _priced(desk.filled(WRECKS))]
    log = [_row(typed, "choice", each.choice.action, typed[1]) for typed, each in wrecks if each.choice]
    log += [row for typed in desk.filled(UNITS) for row in _unit_rows(desk, typed)]
    offered = (_row(typed, "choice", Action.SALVAGE, typed[1]) for typed, each in wrecks if not each.choice)
    undecided = [desk.part_of(typed, LogRow) for typed in offered]
    if not (desk.slots(SCORE) and (log or desk.filled(SCORE))):
        return TypedGame(desk, season, 0, {}, undecided)

    source, score = desk.slots(SCORE)[0]
    if wrecks and ("contract" in score or season.force.chaos_terms.salvage_rights < 1):
        score = {"wrecks": len(wrecks), **score}  # The contract allows a share of them to be kept.
    scenario = desk.part_of((source, score), Scenario)
    number = scenario.number or max((each.number for each in season.scenarios), default=0) + 1
    log = [(source, cells | {"scenario": number}) for source, cells in sorted(log, key=_turn)]
    rows = [desk.part_of(typed, LogRow) for typed in log]
    if refusal := _repeat(inputs, season, scenario, number, rows):
        desk.refuse(scenario, refusal, "number")
        return TypedGame(desk, season, number, {}, undecided)
    played = play_on(desk, season, {number: scenario}, {number: rows})
    records = {
        SCENARIOS.name: [_record(scenario, score) | {"number": number}],
        LOG.name: [_record(row, cells) for row, (_, cells) in zip(rows, log, strict=True)],
    }
    return TypedGame(desk, played, number, records, undecided)


def _priced(wrecks: list[Typed]) -> Iterator[Typed]:
    """A price serves a wreck's twins here too, though the Log will have the rows in another order."""
    for source, cells in wrecks:
        prices = {
            other["cost"] for _, other in wrecks if "cost" in other and _design(other) == _design(cells)
        }
        yield source, {"cost": prices.pop(), **cells} if len(prices) == 1 else cells


def _design(wreck: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(fold(str(wreck.get(name, ""))) for name in ("what", "out_of", "option"))


def _row(typed: Typed, column: str, action: Action, cells: Mapping[str, Any]) -> Typed:
    """A row of the Log, for the action that was chosen in one column."""
    source = typed[0]
    places = {**source.cells, "action": source.cells[column]}
    return source._replace(cells=places), {**cells, "action": action}


def _unit_rows(desk: Desk, typed: Typed) -> Iterator[Typed]:
    """Each figure goes to the first of the row's actions that reads it."""
    choices, (source, cells) = desk.part_of(typed, UnitChoices), typed
    chosen = {"outcome": choices.outcome, "crew": choices.crew, "work": choices.work}
    actions = {column: choice.action for column, choice in chosen.items() if choice}
    actions |= {"gunnery": Action.TRAIN} if cells.keys() & {"gunnery", "piloting"} else {}
    if "unit" not in cells:
        desk.refuse(choices, "This row names no unit. Choose one.", "unit")
        return
    figures = {name: cell for name, cell in cells.items() if name not in (*chosen, "unit")}
    for column, action in actions.items():
        read = {name: figures.pop(name) for name in STEPS[action].event.columns() if name in figures}
        yield _row(typed, column, action, {"unit": cells["unit"], **read})
    for name in () if choices.faulty else figures:
        cure = "Clear it, or choose what it is for."
        desk.problems.append(
            source.problem(f"Nothing in this row needs {title_of(LogRow, name)}. {cure}", name)
        )


def _turn(typed: Typed) -> tuple[bool, ...]:
    """The battle comes first. Then sales bring the money in, and a new crew trains last."""
    action = typed[1]["action"]
    return STEPS[action].group is not CostGroup.BATTLE, action not in _SALES, action is Action.TRAIN


def _record(row: Record, cells: Mapping[str, Any]) -> dict[str, Any]:
    """A row's cells for the workbook: numbers and names as they were understood, and all else as typed."""
    understood = {name: getattr(row, name) for name in cells if name in type(row).model_fields}
    return {
        name: shown(value) if isinstance(value, str | int | date) else cells[name]
        for name, value in understood.items()
    }


def _repeat(inputs: Inputs, season: PlayedSeason, scenario: Scenario, number: int, rows: list[LogRow]) -> str:
    """Why this game seems to be in the record already, if it does."""
    last = season.scenarios[-1] if season.scenarios else None
    log = list(games_followed(Inputs({}, inputs.league), inputs.read[LOG.name], "scenario", LOG.name))
    if last and number <= last.number:
        return f"Scenarios has reached {last.number} already. If this is a new game, clear its No."
    if any(followed == number for _, followed in log):
        return f"The Log has rows for scenario {number} already. Add their game on Scenarios, or remove them."
    if last and not scenario.number and _facts(scenario) == _facts(last.aftermath.scenario):
        logged = [_facts(row) for row, followed in log if followed == last.number]
        if any(row.action is not Action.FIELDED for row in rows) and all(
            _facts(row) in logged for row in rows
        ):
            return f"This is scenario {last.number} again. If it is a new game, type {number} under No."
    return ""


def _facts(row: Record) -> dict[str, Any]:
    return {name: value for name, value in vars(row).items() if name not in _PLACING}


def after_game(game: TypedGame, advice: Mapping[int, str]) -> AfterGameReport:
    """`advice` is the plan's, for the row of each wreck that is undecided."""
    desk, force = game.desk, game.season.force
    rows = {row: GameLine(row, None, words) for row, words in advice.items()}
    parts = [_BEGIN]
    if game.records:
        played, lines = game.season.scenarios[-1], dict[int, list[LogLine]]()
        for line in played.lines:
            lines.setdefault(line.row, []).append(line)
        rows |= {
            row: GameLine(row, sum(each.amount for each in own) or None, _working(own))
            for row, own in lines.items()
        }
        pay, row = played.earned.pay, desk.slots(SCORE)[0][0].row
        rows[row] = GameLine(row, pay.amount, pay.working)
        parts = [
            f"Game {game.number}, not yet recorded",
            f"Pay: {figure(pay.amount)}",
            f"Sales: {figure(sum(line.amount for line in played.lines if line.amount > 0))}",
            f"Bills: {figure(-sum(line.amount for line in played.lines if line.amount < 0))}",
            f"Closing balance: {figure(force.balance)}",
        ]
        if advice:
            parts.append(f"{counted(len(advice), 'wreck')} undecided")
    for remark in (each for each in desk.remarks if each.sheet == desk.name and each.row in rows):
        told = rows[remark.row]
        rows[told.row] = GameLine(told.row, told.amount, f"Note: {remark.message} {told.working}")
    rows |= {
        each.row: GameLine(each.row, None, desk.fault_in(each.row))
        for each in desk.problems
        if each.sheet == desk.name
    }
    return AfterGameReport(
        line=desk.line(parts),
        rows=list(rows.values()),
        closing=force.balance,
        _faults=desk.faults,
        _typed=desk.sections,
        _number=game.number,
        _records=game.records,
        _undecided=[row.what for row in game.undecided],
    )


def _working(lines: list[LogLine]) -> str:
    """What happened needs no words beside a bill. Without one, a crew's fate overrules its unit's."""
    billed = [line for line in lines if line.heading is not CostGroup.BATTLE]
    return ". ".join(line.working for line in billed or lines[-1:])
