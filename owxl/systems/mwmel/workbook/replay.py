"""Plays a unit's season in order: each match, then the logistics and the foundings that follow it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from owxl.core.errors import RuleError
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.houserules.clock import Clock
from owxl.records.layout import Inputs
from owxl.records.replay import Replay, games_followed
from owxl.records.rows import Record
from owxl.systems.mwmel.rules.names import Market, Result, UnitKind
from owxl.systems.mwmel.rules.tables import Tables
from owxl.systems.mwmel.workbook import logistics, matches
from owxl.systems.mwmel.workbook.battle import Battle, check_drop, recovered
from owxl.systems.mwmel.workbook.choices import Action
from owxl.systems.mwmel.workbook.contracts import signed
from owxl.systems.mwmel.workbook.inputs import CONTRACTS, LOGISTICS, REGIMENTS, UNIT, Order, RegimentRow
from owxl.systems.mwmel.workbook.match_inputs import DROPS, MATCHES, Drop, Match
from owxl.systems.mwmel.workbook.report import AccountLine, BalanceLine, DropLine, MatchLine, OrderLine
from owxl.systems.mwmel.workbook.unit import LeagueUnit

BetweenMatches = list[RegimentRow | Order]


@dataclass(frozen=True)
class Lines:
    """What the accepted rows did."""

    matches: list[MatchLine] = field(default_factory=list)
    matches_by_contract: dict[str, list[MatchLine]] = field(default_factory=lambda: defaultdict(list))
    drops: list[DropLine] = field(default_factory=list)
    orders: list[OrderLine] = field(default_factory=list)
    accounts: list[AccountLine] = field(default_factory=list)
    balances: list[BalanceLine] = field(default_factory=list)


@dataclass(frozen=True)
class PlayedSeason:
    unit: LeagueUnit
    tables: Tables  # With every house rule that has started.
    lines: Lines


def play(inputs: Inputs) -> PlayedSeason:
    replay = _SeasonReplay(inputs)
    rows = inputs.rows(MATCHES)
    numbers = {0, *(match.number for match in rows)}
    drops: dict[int, list[Drop]] = defaultdict(list)
    between: dict[int, BetweenMatches] = defaultdict(list)

    def known(record: Record, number: int, field: str) -> bool:
        if number not in numbers:
            inputs.refuse(record, f"There is no match {number}. Add it on the Matches sheet.", field)
        return number in numbers

    for drop in inputs.rows(DROPS):
        if known(drop, drop.match, "match"):
            drops[drop.match].append(drop)
    for order, after in games_followed(inputs, inputs.rows(LOGISTICS), "after", "Logistics sheet"):
        if known(order, after, "after"):
            between[after].append(order)
    regiments = [row for row in inputs.rows(REGIMENTS) if known(row, row.founded, "founded")]
    for row in regiments:
        if row.founded:
            between[row.founded].append(row)
    replay.open([*(row for row in regiments if not row.founded), *between.pop(0, [])])
    latest = 0
    for match in rows:
        if match.number > latest:
            latest = match.number
            replay.play_match(match, drops[latest], between[latest])
        elif match.number:
            inputs.refuse(match, f"Matches rise down the sheet. Number this one above {latest}.", "number")
    return PlayedSeason(replay.state, replay.clock.furthest, replay.lines)


class _SeasonReplay(Replay[LeagueUnit]):
    def __init__(self, inputs: Inputs) -> None:
        self.clock, self.lines = Clock(inputs.league, Tables), Lines()
        details = inputs.form(UNIT)
        super().__init__(inputs, LeagueUnit.new(self.clock.tables, details))
        if details.kind is UnitKind.LINE and details.affiliation not in (Market.SPHERAN, Market.PERIPHERIC):
            inputs.refuse(details, "A unit of line is Spheran or Peripheric. Choose one.", "affiliation")
        contracts = self.state.contracts
        for terms in (row for row in inputs.rows(CONTRACTS) if not row.faulty):
            with inputs.checking(terms):
                if fold(terms.name) in contracts or not fold(terms.name):
                    raise RuleError("Each contract needs a name of its own. Change this one.", "name")
                contracts[fold(terms.name)] = signed(terms, details)

    def open(self, rows: BetweenMatches) -> None:
        self._enter("Opening", logistics.open_season(self.state))
        self._play_between(0, "Opening", rows)

    def play_match(self, match: Match, drops: list[Drop], rows: BetweenMatches) -> None:
        with self.inputs.checking(match):
            tables = self.clock.start_game(match.number, match.date, partial(self.inputs.remark, match))
            self.state.tables = tables
            if not match.faulty and match.operation:
                self._fight(Battle(tables, match, match.operation, drops))
        self._play_between(match.number, f"After match {match.number}", rows)

    def _fight(self, battle: Battle) -> None:
        self._check_drops(battle)
        for match, (change, remarks) in self.play([battle.match], lambda unit, _: matches.play(unit, battle)):
            for message, column in remarks:
                self.inputs.remark(match, message, column)
            working = self._enter(f"Match {match.number}", change)
            result = f"{battle.result} {battle.count(Result.WON)}–{battle.count(Result.LOST)}"
            facts = match.number, match.date, match.opponent, match.planet, battle.operation, match.limit
            balance = self.state.holdings.balance
            line = MatchLine(match.source.row, *facts, result, change.amount, balance, working)
            self.lines.matches.append(line)
            self.lines.matches_by_contract[fold(match.contract)].append(line)

    def _check_drops(self, battle: Battle) -> None:
        inputs, problems = self.inputs, len(self.inputs.problems)
        for drop in battle.drops:
            if not drop.faulty:
                with inputs.checking(drop):
                    check_drop(battle.tables, battle.match, drop)
                    tons = recovered(battle.tables, battle.match, drop)
                    self.lines.drops.append(DropLine(drop.source.row, tons.amount, tons.working))
        if len(inputs.problems) > problems or any(drop.faulty for drop in battle.drops):
            raise RuleError("A drop of this match has a problem. Mend it on the Drops sheet.", "number")

    def _play_between(self, match: int, when: str, rows: BetweenMatches) -> None:
        for row, change in self.play(rows, logistics.play):
            working, unit = self._enter(when, change), self.state
            if isinstance(row, Order):
                line = OrderLine(row.source.row, change.amount, unit.holdings.balance, working)
                self.lines.orders.append(line)
                if row.action is Action.REBUILD and unit.career.campaigns:
                    advice = "In a campaign, rebuild only sub-units that must fight again."
                    self.inputs.remark(row, advice, "action")
        self.lines.balances.append(BalanceLine(match, self.state.holdings.balance))

    def _enter(self, when: str, change: Quote) -> str:
        """Enter the change just made in the accounts, and give its working."""
        balance = self.state.holdings.balance - change.amount
        for line in change.lines:
            balance += line.amount
            self.lines.accounts.append(AccountLine(line.label, when, line.rule, line.amount, balance))
        return _gains_less_costs(change).working


def _gains_less_costs(change: Quote) -> Quote:
    """The same change, in the order of a player's sum. With no gain, it is told as a bill."""
    gains = Quote.total(
        Quote.of(each.label, each.amount, each.rule) for each in change.lines if each.amount >= 0
    )
    costs = Quote.total(
        Quote.of(each.label, -each.amount, each.rule) for each in change.lines if each.amount < 0
    )
    return gains + -costs
