"""Rankings, supremacies and decorations (§2, §25)."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.systems.mwmel.standings import Season, rankings
from owxl.systems.mwmel.workbook.report import Combat

BASE = Season(
    "A", ("Eagle Region",), successes=2, negligences=1, failures=1, matches=4, conquests=1, victories=1
)
BETTER = {"successes": 3, "negligences": 0, "failures": 0, "matches": 5, "conquests": 2, "balance": 1}
WORSE = {"successes": 1, "negligences": 2, "failures": 2, "matches": 3, "conquests": 0, "balance": -1}
FIELD = [replace(BASE, name=name, **{name: value}) for name, value in BETTER.items()]


def decorations(*units):
    return [award.name for award in rankings(list(units)).awards if award.unit == "A"]


@pytest.mark.parametrize("test", range(6))
def test_each_test_outweighs_all_that_follow(test):
    figures = dict([list(BETTER.items())[test], *list(WORSE.items())[test + 1 :]])
    assert rankings([BASE, replace(BASE, name="B", **figures)]).supremacies[0].strategic == "B"


@given(st.permutations(FIELD))
def test_the_order_of_the_files_does_not_matter(units):
    assert [line.unit.name for line in rankings(units).standings] == list(BETTER)


def test_a_tie_shares_the_place():
    report = rankings([BASE, replace(BASE, name="B"), replace(BASE, name="C", balance=-1)])
    assert [line.rank for line in report.standings] == [1, 1, 3]
    assert report.supremacies[0].strategic == "A, B"


def test_decorations_need_matches_and_as_many_victories_as_defeats():
    assert decorations(replace(BASE, defeats=1)) == [
        "Serie One Ribbon",
        "Intervention Distinguished Insignia",
    ]
    assert decorations(replace(BASE, defeats=2)) == decorations(Season("A", ("Eagle Region",))) == []


def test_ribbons_need_their_tournament_and_yield_to_the_triangle():
    unit = replace(BASE, successes=0, sectors=("Eagle Region", "Sarna Supremacy"), combat=Combat(0, 1, 1, 1))
    assert decorations(unit) == ["Serie Two Ribbon", "Missions Meritorious Ribbon"]
    champion = replace(unit, olympic_coop=True, gladiator=True)
    assert decorations(champion)[1:] == [
        "Competent Cooperation Ribbon",
        "Missions Meritorious Ribbon",
        "Team Triumph Ribbon",
    ]
    assert decorations(replace(champion, combat=Combat(1, 1, 1, 0)))[1:] == ["Combat Meritorious Triangle"]


def test_a_faulty_workbook_is_reported():
    report = rankings([BASE, replace(BASE, name="B", complete=False)])
    assert [line.unit.name for line in report.standings] == ["A", "B"]
    assert ['"B" has problems' in problem.message for problem in report.problems] == [True]
