"""Full DropShip Customization. The test force's 3 'Mech bays, vehicle bay and infantry bay take 565 tons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import owxl
from tests.outworlds.seasons import ROSTER, WIN, M, amounts, contents, new, play, refusal
from tests.support.books import replay
from tools.examples.force_season import do

ON = "full_dropship"
BAYS = {
    "Mech": (150, 520_000),
    "Aerospace": (150, 520_000),
    "Vehicle": (100, 510_000),
    "ProtoMech": (50, 510_000),
    "Infantry": (15, 515_000),
}
LEVELS = [(0, 0), (50, 500_000), (100, M), (200, 2 * M)]


def level(count, category="'Mech Maintenance"):
    return do("Raise level" if count > 0 else "Lower level", option=category, count=abs(count))


@pytest.mark.parametrize("bay", BAYS)
def test_each_bay(bay):
    tons, cost = BAYS[bay]
    assert (owxl.call("OW_BAY_TONS", bay, 1), owxl.call("OW_BAY_COST", bay, 1)) == (tons, cost)
    report = play(do("Buy bay", what=bay, count=2), on=ON)
    assert (amounts(report), report.cargo.free) == ([-2 * cost], 1693 - 565 - 2 * tons)


@given(st.lists(st.integers(0, 3), max_size=4))
def test_a_level_costs_the_difference_and_lowering_refunds_only_tons(levels):
    moves = [(old, new) for old, new in zip([0, *levels], levels, strict=False) if old != new]
    report = play(*(level(new - old) for old, new in moves), on=ON)
    assert amounts(report) == [LEVELS[old][1] - LEVELS[new][1] for old, new in moves if new > old]
    assert report.cargo.used == 565 + LEVELS[[0, *levels][-1]][0]


def test_levels_give_their_usual_benefits_and_points_play_no_part():
    report = play(level(2), level(3, "Simulators"), do("Repair", "Puma"), on=f"{ON} dropship")
    assert (amounts(report), report.totals.dropship_points) == ([-M, -2 * M, -1_800_000], 0)
    assert report.omits("dropship-sheet") and not report.omits("full-dropship-sheet")
    assert play().omits("full-dropship-sheet")


def test_a_new_unit_needs_a_bay_and_the_usual_limits_are_gone():
    assert "Add a Buy bay row" in refusal(play(new("Purchase"), on=ON))
    fighters = [new("Purchase", unit_type="Aerospace", cost=M)] * 3
    assert amounts(play(do("Buy bay", what="Aerospace", count=3), *fighters, on=ON)) == [
        -1_560_000,
        *[-M] * 3,
    ]


def test_an_infantry_bay_takes_a_heavier_units_weight():
    assert owxl.call("OW_BAY_TONS", "Infantry", 1, 40) == 40
    log = do("Buy bay", what="Infantry"), new("Purchase", unit_type="Infantry", tons=40)
    assert play(*log, on=ON).cargo.used == 605
    assert "605 tons, and the hull has 600" in refusal(play(*log, on=ON, setup={"cargo": 600}))


def test_the_hull_holds_only_its_tons():
    small = {"on": ON, "setup": {"cargo": 600}}
    assert "15 tons short" in refusal(play(level(1), **small))
    assert "0 empty Vehicle bays" in refusal(play(do("Remove bay", what="Vehicle"), **small))
    report = play(do("Sell", "Tank"), do("Remove bay", what="Vehicle"), level(1), **small)
    assert (amounts(report), report.cargo.free) == ([200_000, -500_000], 85)
    assert "565 tons, and the hull has 500" in refusal(play(on=ON, setup={"cargo": 500}, roster=ROSTER))


def test_refusals():
    assert "only after the first scenario" in refusal(play(level(1), on=ON, start=0))
    assert "runs from 0 to 3" in refusal(play(level(-1), on=ON))
    assert "Use Buy bay" in refusal(play(level(1, "Bay Limits"), on=ON))
    assert "full_dropship" in refusal(play(do("Buy bay", what="Mech"), on="dropship"))


def test_a_rule_that_starts_in_mid_season_keeps_the_bays_then_filled():
    season = contents(new("Purchase"), scenarios=[WIN, WIN])
    season["Rules"] = [{"key": "outworlds.optional.full_dropship", "value": "yes", "since": 2}]
    report = replay("force", season)
    assert (report.problems, report.cargo.used) == ([], 565 + 150)
