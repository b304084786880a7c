"""A force's line-up: what it counts, the best one, and one that the Log shows to be over its limit."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import owxl
from owxl.systems.outworlds.workbook import lineups
from tests.outworlds.seasons import ROSTER, WIN, M, force_after, new, play, unit
from tools.examples.force_season import do

MULTIPLIERS = {(4, 5): "1", (3, 4): "1.32", (5, 6): "0.86", (4, 4): "1.1"}


def counted(rows):
    """TAG, then 5% of the network that is fielded, then skill, rounded half up for each unit."""
    total = 0
    for row in rows:
        linked = [other for other in rows if row["network"] and other["network"] == row["network"]]
        c3 = Fraction(sum(other["bv"] + other["tag"] for other in linked), 20) if linked[1:] else 0
        total += int(
            (row["bv"] + row["tag"] + c3) * Fraction(MULTIPLIERS[row["gunnery"], row["piloting"]])
            + Fraction(1, 2)
        )
    return total


@st.composite
def rosters(draw):
    return [
        {
            "unit": f"Unit {number}",
            "bv": draw(st.integers(100, 2500)),
            "pv": draw(st.integers(5, 50)),
            "tag": draw(st.sampled_from([0, 0, 55])),
            "network": draw(st.sampled_from(["", "Red", "Red", "Blue"])),
            **dict(zip(("gunnery", "piloting"), draw(st.sampled_from(list(MULTIPLIERS))), strict=True)),
        }
        for number in range(draw(st.integers(1, 8)))
    ]


@settings(max_examples=150)
@given(rosters(), st.booleans(), st.integers(0, 5), st.data())
def test_the_best_lineup_is_the_best_of_all(roster, in_pv, most, data):
    roles = {row["unit"]: data.draw(st.sampled_from(["free"] * 5 + ["pin", "bar", "lost"])) for row in roster}
    pinned, barred, lost = (
        [name for name in roles if roles[name] == role] for role in ("pin", "bar", "lost")
    )
    worth = (lambda rows: sum(row["pv"] for row in rows)) if in_pv else counted
    limit = data.draw(st.integers(1, worth(roster) + 1))
    force = force_after(*(do("Destroyed", name) for name in lost), roster=roster)
    allowed = {
        frozenset(names): worth(rows)
        for size in range((most or len(roster)) + 1)
        for rows in combinations(roster, size)
        if set(pinned) <= (names := {row["unit"] for row in rows})
        and not names & {*barred, *lost}
        and worth(rows) <= limit
    }
    terms = {"in_pv": in_pv, "most_units": most, "pinned": pinned, "barred": barred}
    if not allowed:
        with pytest.raises(owxl.RuleError, match="Tick fewer"):
            lineups.best(force, limit, **terms)
    else:
        best = lineups.best(force, limit, **terms)
        assert best.total == allowed[frozenset(best.points)] == max(allowed.values())


@given(rosters())
def test_a_lineup_counts_each_unit_as_ow_bv_does(roster):
    roster = [row | {"network": "Red"} for row in roster]
    network = sum(row["bv"] + row["tag"] for row in roster) if roster[1:] else 0
    assert lineups.of(force_after(roster=roster), (row["unit"] for row in roster)).points == {
        row["unit"]: owxl.call("OW_BV", row["bv"], row["gunnery"], row["piloting"], row["tag"], network)
        for row in roster
    }


def test_whole_units_are_preferred_and_then_the_rosters_order():
    assert lineups.best(force_after(), 1000).points == {"Griffin": 1000}
    assert lineups.best(force_after(do("Damaged", "Griffin")), 1000).points == {"Puma": 1000}


def test_a_lineup_says_what_it_leaves_out():
    roster = [ROSTER[0] | {"pv": 30}, ROSTER[1] | {"pv": 30}, ROSTER[2]]
    lineup = lineups.best(force_after(do("Damaged", "Griffin"), roster=roster), 150, in_pv=True)
    assert (lineup.total, lineup.notes) == (
        60,
        [
            "Damaged or short of troops: Griffin.",
            "PV is as typed, and owxl does not adjust it for the skill of Griffin #2.",
            "Not considered, for lack of PV: Puma.",
        ],
    )
    assert lineups.of(force_after(), ["Puma"], in_pv=True).notes == [
        "The total leaves out the unknown PV of Puma."
    ]


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"pinned": ["Tank"]}, "Tank cannot take the field"),
        ({"pinned": ["Puma"], "in_pv": True}, "The PV of Puma is unknown"),
    ],
)
def test_a_pin_that_cannot_hold_is_refused(terms, reason):
    with pytest.raises(owxl.RuleError, match=reason):
        lineups.best(force_after(do("Destroyed", "Tank")), 6000, **terms)


def test_a_network_too_large_to_search_is_refused():
    roster = [{"unit": f"Unit {number}", "bv": 100 + number, "network": "All"} for number in range(30)]
    with pytest.raises(owxl.RuleError, match="All is too large to search"):
        lineups.best(force_after(roster=roster), 6000)
    assert len(lineups.best(force_after(roster=roster[:14]), 6000).points) == 14


def over(*log, limit=2000, **season):
    report = play(*log, **{"scenarios": [WIN | {"limit": limit}], **season})
    return [
        (problem.where, problem.message.partition(" come to ")[2].partition(",  ")[0][:8])
        for problem in report.problems
    ]


BOTH = do("Fielded", "Griffin"), do("Fielded", "Puma")


def test_the_row_that_passes_the_limit_is_a_problem_and_is_still_priced():
    report = play(*BOTH, do("Repair", "Foot"), do("Repair", "Tank"), scenarios=[WIN | {"limit": 2000}])
    (problem,) = report.problems
    assert (problem.sheet, problem.row) == ("Log", report.entries[2].row)
    assert "come to 2,760 BV, which is 760 over the limit of 2,000" in problem.message
    assert report.entries[-1].amount == -100_000


def test_a_unit_counts_as_it_was_when_the_game_began():
    after = do("Train", "Griffin", gunnery=3), do("Refit", "Puma", what="Adder", bv=2000, cost=8 * M)
    assert over(*after, do("Fielded", "Griffin"), do("Fielded", "Adder")) == []
    lost = do("Crew killed", "Griffin #2"), do("Repair", "Griffin #2"), do("Sell", "Griffin #2")
    assert [words for _, words in over(*lost, do("Fielded", "Puma"))] == ["2,320 BV"]
    next_game = {"scenarios": [WIN, WIN | {"limit": 2000}]}
    assert [words for _, words in over(after[0], BOTH[0] | {"scenario": 2}, BOTH[1], **next_game)] == [
        "2,200 BV"
    ]


def test_c3_counts_only_among_those_that_fought():
    roster = [row | {"network": "Red"} for row in ROSTER]
    assert over(*BOTH, limit=2200, roster=roster) == []
    assert [words for _, words in over(*BOTH, limit=2199, roster=roster)] == ["2,200 BV"]


def test_a_variant_an_asset_or_support_counts_what_it_was_fielded_as():
    assert over(*BOTH, do("Omni refit", "Puma", cost=M, bv=900), do("Fielded", "Foot")) == []
    assert over(*BOTH, do("Fielded as Asset", "Tank", count=200), limit=2200, on="assets") == []
    assert over(*BOTH, do("Fielded as Asset", "Tank", count=201), limit=2200, on="assets")
    assert over(*BOTH, do("Repair", "Tank"), do("Fielded", "Tank", option="Off-board support")) == []


def test_pv_is_as_typed_and_a_poor_crew_makes_the_excess_a_remark():
    game, roster = [{"limit": 70, "format": "PV", "primary": 1}], [row | {"pv": 40} for row in ROSTER]
    assert [words for _, words in over(*BOTH, scenarios=game, roster=roster)] == ["80 PV, w"]
    report = play(*BOTH, scenarios=game, roster=[roster[0] | {"gunnery": 5, "piloting": 6}, *roster[1:]])
    assert (
        report.problems == [] and "A lower PV may apply to the skill of Griffin." in report.remarks[0].message
    )


def test_pv_follows_a_unit_through_the_log():
    log = (
        new("Purchase", pv=13),
        do("Set PV", "Tank", pv=21),
        do("Refit", "Puma", what="Adder", bv=9, cost=8 * M, pv=33),
    )
    report = play(
        *log,
        do("Refit", "Griffin", what="Gryphon", bv=9, cost=4 * M),
        roster=[row | {"pv": 5} for row in ROSTER],
    )
    assert [unit(report, name).pv for name in ("Wasp", "Tank", "Adder", "Gryphon", "Foot")] == [
        13,
        21,
        33,
        None,
        5,
    ]
