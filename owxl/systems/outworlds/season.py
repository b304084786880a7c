"""Takes from one force's workbook what the league's standings and audit need."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from owxl.core.exact import Exact, percent
from owxl.core.quote import in_words
from owxl.houserules.league import PRINTED
from owxl.records.columns import PERCENT, shown_fields
from owxl.records.layout import Inputs
from owxl.records.replay import games_followed
from owxl.records.rows import ROW_ORDER, Record, Source
from owxl.records.standings import Digest, Grids, LeagueFacts, ListPrice, RoundRow
from owxl.systems.outworlds.rounds import placed
from owxl.systems.outworlds.workbook.inputs import LOG, ROSTER, SCENARIOS, LogRow, StartingUnit
from owxl.systems.outworlds.workbook.names import Action, Option
from owxl.systems.outworlds.workbook.report import ForceReport, Game

# Where C-bills holds a list price: that of the unit under What, or of the force's own under Unit.
_PRICES_WHAT = {
    Action.PURCHASE,
    Action.SALVAGE,
    Action.SELL_SALVAGE,
    Action.GAIN_UNIT,
    Action.REFIT,
    Action.ADVANCED_REFIT,
    Action.OMNI_REFIT,
}
_PRICES_UNIT = {Action.REPAIR, Action.REPLACE, Action.RECRUIT, Action.SELL}
# These change no figure, so they may be mended after a round is printed.
_FREE_TO_CHANGE = {"note", "pilot", "megamek_id", "number", "scenario", ROW_ORDER}
_PRINTED_LOOK_UPS = {"cost", "bv"}  # An upgrade may fill in the others, and any effect shows in an amount.


class TypedPrice(NamedTuple):
    designation: str
    price: ListPrice
    source: Source


class Season(NamedTuple):
    path: Path
    name: str
    commander: str
    fame: Exact
    repair_and_replace: Exact
    adjusted_bv: Exact
    edition: str
    games: list[Game]
    rounds: Mapping[int, int] = {}  # The league's round, by the scenario's number.
    listed: Mapping[int, str] = {}  # The identifier of the league's game, likewise.
    prices: Sequence[TypedPrice] = ()

    def identifier(self, game: Game) -> str:
        return game.game or self.listed.get(game.number, "")


def digest(report: ForceReport, path: Path, grids: Grids, league: LeagueFacts) -> Digest:
    inputs, totals = Inputs(grids, PRINTED), report.totals
    roster, log = inputs.rows(ROSTER), inputs.rows(LOG)
    in_league = list(placed(report, league.schedule))
    rounds = {each.game.number: each.round for each in in_league}
    listed = {each.game.number: each.listed.game for each in in_league if each.listed}
    games = [each.game for each in in_league]
    figures = totals.fame, totals.repair_and_replace, totals.adjusted_bv, totals.edition
    prices = list(_prices(roster, log))
    season = Season(path, report.name, report.setup.commander, *figures, games, rounds, listed, prices)

    def row(record: Record, number: int, **results: Exact) -> RoundRow:
        cells = _typed(record) | {title: in_words(value) for title, value in results.items() if value}
        return RoundRow(number, rounds.get(number, 0), record.source.sheet, record.source.row, cells)

    scenarios = {scenario.source.row: scenario for scenario in inputs.rows(SCENARIOS)}
    amounts = {entry.row: entry.amount for entry in report.entries}
    rows = [
        *(row(unit, 0) for unit in sorted(roster, key=lambda unit: (unit.row_order, unit.unit))),
        *(
            row(scenarios[game.row], game.number, Pay=game.pay)
            for game in report.games
            if game.row in scenarios
        ),
        *(
            row(entry, number, Amount=amounts.get(entry.source.row, 0))
            for entry, number in games_followed(inputs, log, "scenario", LOG.name)
        ),
    ]
    return Digest(season, rows, {each.name: rounds.get(each.number, 0) for each in report.scenario})


def _typed(record: Record) -> dict[str, str]:
    return {
        column.title: (percent if column.format == PERCENT else in_words)(value)
        for name, column, _ in shown_fields(type(record))
        if name not in _FREE_TO_CHANGE and (name in _PRINTED_LOOK_UPS or not column.catalog)
        if (value := getattr(record, name))
    }


def _prices(roster: Sequence[StartingUnit], log: Sequence[LogRow]) -> Iterator[TypedPrice]:
    for unit in (unit for unit in roster if unit.cost):
        yield TypedPrice(unit.unit, ListPrice(unit.cost, unit.troops), unit.source)
    for row in (row for row in log if row.cost > 0 and Option.CUSTOM not in row.option):
        if row.action in _PRICES_WHAT:
            yield TypedPrice(row.what, ListPrice(row.cost, row.out_of), row.source)
        elif row.action in _PRICES_UNIT:
            yield TypedPrice(row.unit.partition(" #")[0], ListPrice(row.cost, 0), row.source)
