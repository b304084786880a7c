"""Numbering the scenarios, and paying for each."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.houserules.clock import Clock
from owxl.records.layout import Inputs
from owxl.systems.outworlds.rules import chaos, event_play, pay
from owxl.systems.outworlds.rules.tables import Tables
from owxl.systems.outworlds.workbook import event_force, hull
from owxl.systems.outworlds.workbook.force import CurrentScenario, Force
from owxl.systems.outworlds.workbook.inputs import SCENARIOS, Scenario
from owxl.systems.outworlds.workbook.names import Format


class Earnings(NamedTuple):
    primary: Exact = 0
    objectives: Exact = 0
    fame: Exact = 0
    pay: Quote = Quote()


def numbered(inputs: Inputs) -> dict[int, Scenario]:
    scenarios: dict[int, Scenario] = {}
    last = 0
    for scenario in inputs.rows(SCENARIOS):
        if 0 < scenario.number <= last:
            inputs.refuse(
                scenario, f"Scenario {scenario.number} comes after {last}. Number them in order.", "number"
            )
        else:
            last = scenario.number or last + 1
            scenarios[last] = scenario
    return scenarios


def begin(inputs: Inputs, clock: Clock[Tables], force: Force, number: int, scenario: Scenario) -> Earnings:
    """Move the force on to a scenario and pay it. One with a problem is still played, but pays nothing."""
    force.played += 1
    force.current = CurrentScenario(scenario)
    earned = Earnings(scenario.primary)
    if force.at_event and force.played > 1:  # The Roster's check covers the first.
        with inputs.checking(scenario):
            event_force.require_combined_arms(force)
    with inputs.checking(scenario):
        if not force.at_event:  # An event's games are no rounds of the league.
            remark = partial(inputs.remark, scenario)
            force.tables = clock.start_game(
                number - force.played_at_event, scenario.date, remark, scenario.game
            )
        if force.tables.optional.chaos_campaign:
            force.current.chaos_terms = force.chaos_terms
            chaos.require_no_contract(scenario.contract)
        if scenario.contract:
            force.require("contracts", "contract")
            force.current.contract = force.tables.contracts.name(scenario.contract, "contract", "contract")
        if not scenario.faulty:
            earned = (_event_earnings if force.at_event else _earnings)(inputs, force, scenario)
    hull.set_out(force)
    force.balance += earned.pay.amount
    return earned


def _event_earnings(inputs: Inputs, force: Force, scenario: Scenario) -> Earnings:
    """An event's pay is not scaled, and earns no fame in the league."""
    tables = force.tables
    if scenario.high_risk:
        force.require("high_risk", "high_risk")
    won = pay.objectives(tables, _primary(tables, scenario, tables.primary_pay), scenario.secondary)
    paid = event_play.scenario_pay(tables, won, scenario.award)
    return Earnings(_primary(tables, scenario, 1).amount, nearest(won.amount + scenario.award), 0, paid)


def _earnings(inputs: Inputs, force: Force, scenario: Scenario) -> Earnings:
    tables = force.tables
    if tables.optional.era_scaling and force.era not in tables.eras:
        raise RuleError("This league scales pay by era. Choose the Era on the Setup sheet.")
    _require_plain_format(tables, scenario)
    game = pay.Circumstances(
        scenario.limit,
        scenario.format is Format.PV,
        scenario.players,
        allegiance=bool(force.employer) and tables.optional.allegiance,
        era=force.era if tables.optional.era_scaling else "",
        contract=force.current.contract,
    )
    primary = _primary(tables, scenario, tables.primary_pay)
    fielded = _high_risk(inputs, force, scenario) if scenario.high_risk else 0
    objectives = pay.objective_pay(tables, game, primary, scenario.secondary, scenario.award)
    paid = pay.scenario_pay(tables, game, objectives, scenario.equipment, fielded)
    if (terms := force.current.chaos_terms) and terms.base_pay != 1:
        paid += chaos.base_pay(tables, terms.base_pay)
    received = nearest(objectives.amount)
    return Earnings(_primary(tables, scenario, 1).amount, received, pay.fame(tables, received).amount, paid)


def _require_plain_format(tables: Tables, scenario: Scenario) -> None:
    """A limit of 150 read as BV, or of 6,000 as PV, would scale the pay forty times."""
    limit, pv, bv = scenario.limit, pay.typical_limit(tables, True, 1), pay.typical_limit(tables, False, 1)
    if scenario.format is Format.PV and 2 * limit >= bv:
        raise RuleError(f"A limit of {limit:,} looks like BV. Choose BV or Alpha Strike BV.", "format")
    if scenario.format not in (Format.PV, Format.BV) and limit * limit < pv * bv:
        raise RuleError(f"A limit of {limit:,} looks like PV. Choose PV, or BV if it is so small.", "format")


def _primary(tables: Tables, scenario: Scenario, whole: Exact) -> Quote:
    """The force's part of a primary objective that is worth so much."""
    instant = fold(scenario.mission) in map(fold, pay.INSTANT_ACTION)
    if scenario.primary and scenario.scored:
        raise RuleError("Primary and Scored both give your share. Clear one.", "primary")
    if scenario.primary and instant:
        raise RuleError("Instant Action is paid from Scored and Out of. Clear Primary or Mission.", "primary")
    if not (scenario.scored or instant):
        return pay.share_of(scenario.primary, whole)
    available = scenario.available if scenario.scored else 1  # A side may win with no score.
    earned = pay.mission_pay(tables, scenario.mission, scenario.scored, available, whole)
    return earned if earned.amount else Quote()


def _high_risk(inputs: Inputs, force: Force, scenario: Scenario) -> Fraction:
    force.require("high_risk", "high_risk")
    tables, start = force.tables, force.tables.construction
    adjusted = force.adjusted_bv()
    bv = sum(adjusted.get(unit.name, 0) for unit in force.units.values() if not unit.destroyed)
    if bv >= start.bv or force.balance >= start.balance:
        raise RuleError(
            f"High Risk is for a force under {start.bv:,} BV and {figure(start.balance)} C-bills; "
            f"yours had {bv:,} and {figure(force.balance)}. Clear this cell.",
            "high_risk",
        )
    if scenario.high_risk > bv:
        raise RuleError(f"The force had only {bv:,} BV to bring. Check this figure.", "high_risk")
    if scenario.high_risk > scenario.limit and scenario.format is not Format.PV:
        raise RuleError(f"That is over the limit of {scenario.limit:,} BV. Check both figures.", "high_risk")
    usual = pay.typical_limit(tables, scenario.format is Format.PV, scenario.players)
    if scenario.limit >= usual * (1 + tables.high_risk_oversize):
        inputs.remark(
            scenario, "High Risk is not meant for a scenario this large. Ask the organizer.", "limit"
        )
    return Fraction(scenario.high_risk, bv)
