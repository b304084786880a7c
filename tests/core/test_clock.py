"""A numbered or dated house rule starts at the same game in every kind of workbook."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.houserules.clock import Rounds
from owxl.houserules.league import HouseRule, League
from owxl.systems.outworlds.rules.tables import Tables
from tests.mwmel.seasons import raid, season
from tests.support.books import replay

JANUARY, MARCH, MAY = "3025-01-01", "3025-03-01", "3025-05-01"


def force(dates, since):
    scenarios = [{"limit": 6000, "secondary": 1, "date": day} for day in dates]
    rules = [{"key": "outworlds.secondary_pay", "value": 7, "since": since}]
    report = replay("force", {"Setup": [{"name": "A"}], "Scenarios": scenarios, "Rules": rules})
    return report, [game.pay == 7 for game in report.games]


def pool(dates, since):
    events = [{"action": "Buy", "unit": "A", "role": "Mech", "points": 10}]
    for day in dates:
        events += [{"action": "Start battle", "date": day}, {"action": "End battle"}]
    rules = [{"key": "pool.battle_points", "value": 7, "since": since}]
    report = replay("pool", {"Player": [{"name": "A"}], "Events": events, "Rules": rules})
    return report, [entry.amount == 7 for entry in report.entries[2::2]]


def mwmel(dates, since):
    rules = [{"key": "mwmel.ton_price", "value": 7, "since": since}]
    report = season(*(raid("WWWLL", date=day) for day in dates), Rules=rules)
    return report, [match.change == 400 * 7 for match in report.matches]


each_kind = pytest.mark.parametrize("play", [force, pool, mwmel])


@each_kind
@given(since=st.integers(1, 5))
def test_a_numbered_rule_starts_with_its_game(play, since):
    report, changed = play([None] * 4, since)
    assert (report.problems, changed) == ([], [game >= since for game in (1, 2, 3, 4)])


@each_kind
def test_a_dated_rule_starts_on_its_day_and_the_date_carries_forward(play):
    report, changed = play([JANUARY, MARCH, None, MAY, None], MARCH)
    assert (report.problems, report.remarks, changed) == ([], [], [False, True, True, True, True])


@each_kind
def test_an_undated_game_before_the_rule_says_which_date_it_took(play):
    report, changed = play([JANUARY, None, MAY], MARCH)
    assert (report.problems, changed) == ([], [False, False, True])
    (note,) = report.remarks
    assert f"counts as {JANUARY}" in note.message


@pytest.mark.parametrize(("play", "row"), [(force, 6), (pool, 7), (mwmel, 6)])
def test_a_dated_rule_needs_the_first_games_date(play, row):
    problem = play([None], MARCH)[0].problems[0]
    assert ("needs a date too" in problem.message, problem.row) == (True, row)


@each_kind
def test_a_game_played_out_of_turn_keeps_its_own_date(play):
    report, changed = play([MAY, JANUARY, MAY], MARCH)
    assert (report.problems, changed) == ([], [True, False, True])


def test_a_session_dates_its_battle_and_purchases_follow_the_last_battles_rules():
    rules = [{"key": "pool.attendance_points", "value": 7, "since": 2}]
    rules += [{"key": "pool.battle_points", "value": 9, "since": MAY}]
    buy = {"action": "Buy", "unit": "A", "role": "Mech", "points": 10}
    battle = [{"action": "Start battle"}, {"action": "End battle"}]
    first, second, third = ({"action": "Attend", "date": day} for day in (JANUARY, MARCH, MAY))
    events = [buy, first, *battle, second, *battle, third, *battle]
    report = replay("pool", {"Player": [{"name": "A"}], "Events": events, "Rules": rules})
    assert (report.problems, report.remarks) == ([], [])
    assert [entry.amount for entry in report.entries if entry.amount > 0] == [25, 50, 25, 50, 7, 9]


def test_a_units_worth_ignores_a_rule_that_has_not_started():
    before, after = (mwmel([None], since)[0].regiments[0].worth for since in (2, 1))
    assert before - after == 60_000 * (1000 - 7)


def test_a_ship_that_a_dated_rule_added_outlasts_a_match_played_out_of_turn():
    ship = {"tons": 1000, "cost": 5, "collars": 1}
    rules = [{"key": f"mwmel.jumpships.Tramp.{key}", "value": ship[key], "since": MARCH} for key in ship]
    orders = [{"after": 1, "action": "Buy ships", "ships": "Tramp"}]
    report = season(raid("WWWLL", date=MAY), raid("WWWLL", date=JANUARY), Rules=rules, Logistics=orders)
    assert "Tramp" in [ship.name for ship in report.fleet]


@pytest.mark.parametrize(
    ("identifiers", "rounds"),
    [
        (["", "G7", "Raid 5"], [1, 2, 3]),
        (["R3-A", "", "r6b"], [3, 4, 6]),
        (["Round 2, table 1", "R2-B", "R3067"], [2, 2, 3]),
    ],
)
def test_an_identifier_gives_the_round(identifiers, rounds):
    counter = Rounds()
    assert [counter.of(game, identifier) for game, identifier in enumerate(identifiers, 1)] == rounds


@given(st.lists(st.integers(0, 3), min_size=1, max_size=5), st.sets(st.integers(1, 12), max_size=3))
def test_renumbered_rules_give_each_game_the_figures_of_its_round(steps, starts):
    rounds = list(enumerate(accumulate(steps[1:], initial=steps[0] + 1), 1))
    league = League.of(HouseRule(Tables, ("outworlds", "secondary_pay"), start, start) for start in starts)
    for own, round in rounds:
        expected = max((start for start in starts if start <= round), default=3_000_000)
        assert league.renumbered(rounds).at(own).tables(Tables).secondary_pay == expected
