"""Works out the three sheets of game night, from a season that has been played."""

from dataclasses import replace

from owxl.core.errors import Problem
from owxl.records.layout import Inputs
from owxl.systems.outworlds.night.after_game import after_game, typed_game
from owxl.systems.outworlds.night.inputs import AFTER_GAME
from owxl.systems.outworlds.night.line_up import line_up
from owxl.systems.outworlds.night.report import NightReport
from owxl.systems.outworlds.night.spending import spending
from owxl.systems.outworlds.workbook.replay import PlayedSeason
from owxl.systems.outworlds.workbook.report import ForceReport


def with_night(inputs: Inputs, season: PlayedSeason, report: ForceReport) -> NightReport:
    game = typed_game(inputs, season)
    plan, advice = spending(inputs, game)
    unrecorded = ""
    if game.number or game.undecided or game.desk.problems:
        unrecorded = (
            f"What is typed on {AFTER_GAME.name} is not recorded, so no total or form counts it. "
            "Choose Record game, or run owxl record."
        )
        inputs.remarks.append(Problem(unrecorded))
    return NightReport(
        **vars(replace(report, unrecorded=unrecorded)),
        line_up=line_up(inputs, season.force, report.units),
        after_game=after_game(game, advice),
        plan=plan,
    )
