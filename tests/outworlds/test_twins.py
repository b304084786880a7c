"""Short names, and the prices that twins share."""

import pytest

from tests.outworlds.seasons import M, amounts, play, unit
from tools.examples.force_season import do

MECH = {"unit_type": "Mech", "bv": 1000, "cost": 4 * M}
NAMES = "Griffin GRF-1N", "Locust LCT-1E", "Locust LCT-1E", "Marauder MAD-3R", "Marauder II MAD-4A"
ROSTER = [{"unit": name, **MECH} for name in NAMES]
SQUAD = {"unit": "Foot", "unit_type": "Infantry", "bv": 100, "tons": 3, "troops": 28}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("griffin", "Griffin GRF-1N"),
        ("GRF 1N", "Griffin GRF-1N"),
        ("Locust #2", "Locust LCT-1E #2"),
        ("Locust 1", "Locust LCT-1E"),
        ("Marauder II", "Marauder II MAD-4A"),
    ],
)
def test_a_short_name_finds_the_only_unit_that_it_fits(typed, meant):
    report = play(do("Damaged", typed), roster=ROSTER)
    assert [line.name for line in report.units if line.damaged] == [meant]


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        ([do("Sell", "Locust")], '"Locust" could be Locust LCT-1E or Locust LCT-1E #2'),
        ([do("Sell", "Marauder")], "could be Marauder MAD-3R or Marauder II MAD-4A"),
        ([do("Sell", "Griff")], "Unknown unit"),
        ([do("Sell", "Locust LCT-1E")] * 2, "Unknown unit"),
    ],
)
def test_a_name_in_doubt_is_refused(log, reason):
    (problem,) = play(*log, roster=ROSTER).problems
    assert reason in problem.message


def test_a_sold_units_name_is_not_short_for_another():
    report = play(
        do("Sell", "Griffin"), do("Sell", "Griffin"), roster=[{"unit": "Griffin", **MECH}, ROSTER[0]]
    )
    assert (len(report.problems), len(report.units)) == (1, 1)


def test_a_price_on_the_roster_serves_twins_of_the_same_size():
    report = play(roster=[SQUAD, SQUAD | {"cost": 560_000}, SQUAD | {"troops": 21}])
    assert [line.cost for line in report.units] == [560_000, 560_000, None]
    assert [remark.message[:28] for remark in report.remarks] == ["The price of Foot #3 is unkn"]


def test_twins_whose_prices_differ_lend_none():
    assert unit(play(roster=[SQUAD | {"cost": 1}, SQUAD | {"cost": 2}, SQUAD]), "Foot #3").cost is None


def test_a_price_in_the_log_serves_twins_and_wrecks_until_they_have_their_own():
    log = (
        do("Sell", "Foot", cost=560_000),
        do("Recruit", "Foot #2", count=14),
        do("Sell salvage", what="Foot"),
    )
    report = play(*log, do("Sell", "Foot #3", cost=100_000), roster=[SQUAD] * 3)
    assert amounts(report) == [280_000, -140_000, 140_000, 50_000]
