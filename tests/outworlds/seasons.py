"""A small force with round prices, and a short way to play it."""

from owxl.systems.outworlds.workbook.replay import play as play_season
from tests.core.inputs import inputs
from tests.support.books import replay
from tools.examples.force_season import do

M = 1_000_000
ROSTER = [
    {"unit": "Griffin", "unit_type": "Mech", "pilot": "Ada", "bv": 1000, "cost": 4 * M, "quirks": "Rugged"},
    {"unit": "Griffin", "unit_type": "Mech", "gunnery": 3, "piloting": 4, "bv": 1000, "cost": 4 * M},
    {"unit": "Puma", "unit_type": "Mech", "bv": 1000, "cost": 8 * M, "omni": "yes"},
    {"unit": "Tank", "unit_type": "Vehicle", "gunnery": 3, "piloting": 4, "bv": 500, "cost": 400_000},
    {"unit": "Foot", "unit_type": "Infantry", "bv": 100, "cost": 560_000, "troops": 28, "tons": 3},
]
WIN = {"limit": 6000, "primary": 1}


def new(action, what="Wasp", **cells):
    return do(action, what=what, **{"unit_type": "Mech", "bv": 400, "cost": 2 * M, **cells})


def contents(*log, on="", rules=(), scenarios=(WIN,), roster=ROSTER, start=1, setup=()):
    """The Log's first row follows scenario `start`."""
    house = {f"optional.{rule}": "yes" for rule in on.split()} | dict(rules)
    rows = [row if index else {"scenario": start, **row} for index, row in enumerate(log)]
    return {
        "Setup": [{"name": "Test", **dict(setup)}],
        "Roster": list(roster),
        "Scenarios": list(scenarios),
        "Log": rows,
        "Rules": [{"key": f"outworlds.{key}", "value": value} for key, value in house.items()],
    }


def play(*log, **season):
    return replay("force", contents(*log, **season))


def force_after(*log, **season):
    return play_season(inputs("force", contents(*log, **season))).force


def amounts(report):
    assert report.problems == []
    return [entry.amount for entry in report.entries if entry.amount]


def unit(report, name):
    return next(line for line in report.units if line.name == name)


def refusal(report):
    (problem,) = report.problems
    return problem.message
