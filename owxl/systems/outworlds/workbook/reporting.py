"""Turns a played season into its report."""

from owxl.core.exact import Exact
from owxl.records.layout import Inputs
from owxl.systems.outworlds.workbook import force_sheets
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Action, CostGroup, Format
from owxl.systems.outworlds.workbook.replay import PlayedScenario, PlayedSeason
from owxl.systems.outworlds.workbook.report import EventAccount, ForceReport, Game, ScenarioAccount, Totals


def report(inputs: Inputs, season: PlayedSeason) -> ForceReport:
    setup, force = season.setup, season.force
    accounts = list(map(_account, season.scenarios))
    lines = [*season.lines_before_season, *(line for played in season.scenarios for line in played.lines)]
    in_league = (line for played in season.scenarios if not played.at_event for line in played.lines)
    adjusted = force.adjusted_bv()
    units = force_sheets.unit_lines(force, adjusted)
    return ForceReport(
        name=setup.name,
        setup=setup.model_copy(update={"era": force.era, "faction": force.faction}),
        totals=Totals(
            balance=force.balance,
            adjusted_bv=sum(adjusted.values()),
            ready_bv=sum(adjusted.get(unit.name, 0) for unit in force.units.values() if force.is_ready(unit)),
            undamaged_bv=sum(
                adjusted.get(unit.name, 0) for unit in force.units.values() if force.is_undamaged(unit)
            ),
            units=len(units),
            bays=force.bay_space().total,
            open_damage=force_sheets.open_damage(inputs, force),
            scenarios=force.played,
            fame=sum(account.game.fame for account in accounts),
            repair_and_replace=-sum(
                line.amount for line in in_league if line.action in (Action.REPAIR, Action.REPLACE)
            ),
            dropship_points=force.points if force.has_points else 0,
            edition=str(force.tables.edition),
        ),
        rules=force_sheets.rules_in_force(force),
        employer=force.employer,
        value=sum(unit.cost or 0 for unit in units),
        roster=season.roster,
        games=[account.game for account in accounts],
        entries=lines,
        units=units,
        bays=force_sheets.bay_lines(force, units),
        categories=force_sheets.category_lines(force),
        refittings=[line for line in lines if line.heading is CostGroup.DROPSHIP],
        scenario=accounts,
        event=[
            _event_account(played, *played.at_event)
            for played in season.scenarios
            if played.at_event and force.at_event
        ],
        keeps_wounds=force.keeps_wounds,
        customizes_dropship=force.has_points,
        cargo=force_sheets.cargo(force),
    )


def _game(played: PlayedScenario) -> Game:
    scenario, earned = played.aftermath.scenario, played.earned
    return Game(
        row=scenario.source.row,
        number=played.number,
        game=scenario.game,
        date=scenario.date,
        opponent=scenario.opponent,
        limit=scenario.limit,
        format=Format.PV if scenario.format is Format.PV else Format.BV,
        players=scenario.players or 1,
        primary=earned.primary,
        objective_pay=earned.objectives,
        destroyed=played.aftermath.destroyed,
        wrecks=played.aftermath.wrecks,
        pay=earned.pay.amount,
        fame=earned.fame,
        working=earned.pay.working,
        at_event=bool(played.at_event),
    )


def _account(played: PlayedScenario) -> ScenarioAccount:
    game = _game(played)
    spent: dict[CostGroup, Exact] = dict.fromkeys(CostGroup, 0)
    for line in played.lines:
        spent[line.heading] += line.amount
    return ScenarioAccount(
        name=f"Scenario {game.number}",
        number=game.number,
        opponent=game.opponent,
        opening=played.opening,
        objectives=game.pay,
        training=spent[CostGroup.TRAINING],
        maintenance=spent[CostGroup.MAINTENANCE],
        refits=spent[CostGroup.REFITS],
        purchases=spent[CostGroup.PURCHASES],
        salvage=spent[CostGroup.SALVAGE],
        other=spent[CostGroup.DROPSHIP] + spent[CostGroup.OTHER],
        closing=played.closing,
        game=game,
        mission=played.aftermath.scenario.mission,
        edition=str(played.tables.edition),
        entries=played.lines,
        spent=sum(spent.values()),
    )


def _event_account(played: PlayedScenario, before: Force, after: Force) -> EventAccount:
    bv_before, bv_after = before.adjusted_bv(), after.adjusted_bv()
    return EventAccount(
        **vars(_account(played)),
        before=force_sheets.unit_lines(before, bv_before),
        after=force_sheets.unit_lines(after, bv_after),
        bv_before=sum(bv_before.values()),
        bv_after=sum(bv_after.values()),
        most_bv=played.tables.event.most_bv,
    )
