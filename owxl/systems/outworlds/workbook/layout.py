"""The sheets of a force workbook."""

from dataclasses import replace

from owxl.records.layout import Chart, Inputs, Kind, Listing, Summary
from owxl.systems.outworlds.night.commands import GAME_NIGHT
from owxl.systems.outworlds.night.inputs import AFTER_GAME, LINE_UP, PLAN
from owxl.systems.outworlds.night.replay import with_night
from owxl.systems.outworlds.night.report import NightReport
from owxl.systems.outworlds.workbook.actions import STEPS
from owxl.systems.outworlds.workbook.inputs import LOG, ROSTER, SCENARIOS, SETUP
from owxl.systems.outworlds.workbook.replay import play
from owxl.systems.outworlds.workbook.reporting import report


def replay(inputs: Inputs) -> NightReport:
    season = play(inputs)
    return with_night(inputs, season, report(inputs, season))


KIND = Kind(
    name="force",
    title="Outworlds Wastes force",
    sheets=(
        Summary(
            "Summary",
            "Worked out from Setup, Roster, Scenarios and Log. Nothing to type here.",
            figures=("totals",),
            chart=Chart("Balance after each scenario", "Season", x="number", y="closing"),
        ),
        SETUP,
        ROSTER,
        LINE_UP,
        AFTER_GAME,
        PLAN,
        replace(SCENARIOS, in_view=("number", "pay", "working")),
        replace(
            LOG,
            in_view=("amount", "working"),
            events=tuple(step.event for step in STEPS.values()),
            explained=("count", "out_of"),
        ),
        Listing(
            "Force",
            "Your units today, and what each would cost to repair, replace or sell.",
            "units",
            rows=45,
        ),
        Listing("DropShip", "Change it in the Log, with Raise level and Lower level.", "categories", rows=10),
        Listing("Season", "Where the money came from and went, scenario by scenario.", "scenario", rows=24),
    ),
    report=NightReport,
    replay=replay,
    headline=("balance", "adjusted_bv"),
    bare_sheet=ROSTER.name,
    game_night=GAME_NIGHT,
)
