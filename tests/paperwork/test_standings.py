from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.paperwork.checking import LeagueBook
from owxl.records.standings import LeagueFacts
from owxl.sheets.book import book_in
from owxl.systems.kinds import kind_named
from owxl.systems.outworlds.season import Season
from owxl.systems.outworlds.standings import standings
from owxl.systems.outworlds.swiss import BYE, pairings, team_pairings
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.starter import workbook
from tests.support.books import replay


def season(name, fame, repairs):
    return Season(Path(name), name, "", fame, repairs, 0, "2.0", [])


def league(forces, games=(), rules=(), **details):
    forces = [{"name": force} if isinstance(force, str) else force for force in forces]
    contents = {"League": [{"name": "L", **details}], "Forces": forces, "Games": games, "Rules": rules}
    return LeagueBook.of(book_in(SavedWorkbook(workbook(kind_named("league"), contents))))


def next_round(seasons, league):
    return [(each.force, each.opponent) for each in standings(seasons, league).report.pairings]


def test_fame_ranks_and_the_lower_repair_bill_breaks_a_tie():
    seasons = [season("A", 5, 900), season("B", 5, 100), season("C", 9, 999), season("D", 5, 100)]
    places = standings(seasons, LeagueFacts()).report.places
    assert [(place.rank, place.name) for place in places] == [(1, "C"), (2, "B"), (2, "D"), (4, "A")]


def test_the_leagues_list_rules_out_rematches_second_byes_and_the_withdrawn():
    games = [{"game": "1", "force": "a", "opponent": "B"}, {"game": "2", "force": "C", "opponent": "bye"}]
    games += [{"game": "3", "force": "C", "opponent": "D"}]
    listed = league([*"ABC", {"name": "D", "withdrawn": "yes"}], games)
    seasons = [season(name, 9 - place, 0) for place, name in enumerate("ABCD")]
    assert next_round(seasons, listed) == [("A", "C"), ("B", "Bye")]


def test_a_round_that_is_listed_and_not_yet_played_is_the_next():
    listed = league("ABCD", [{"game": "R1-A", "force": "A", "teammate": "D", "opponent": "B"}])
    compared = standings([season(name, 0, 0) for name in "ABCD"], listed)
    assert [(each.game, each.force) for each in compared.report.pairings] == [("R1-A", "A and D")]
    assert (compared.report.totals.next_round, compared.new_games) == (1, [])


def test_two_a_side_evens_out_a_table_and_keeps_fixed_teams():
    seasons = [season(name, 9 - place, 0) for place, name in enumerate("ABCDEFG")]
    assert next_round(seasons, league("ABCDEFG", players=2)) == [
        ("A and D", "B and C"),
        ("E", "F"),
        ("G", "Bye"),
    ]
    forces = [{"name": "A", "team": "Reds"}, {"name": "B", "team": "reds"}, *"CD"]
    assert next_round(seasons, league(forces, players=2)) == [("A and B", "C and D")]


@pytest.mark.parametrize(
    "games",
    [
        [{"game": "1", "force": "A", "opponent": "B", "teammate": "C", "opponents_teammate": "D"}],
        [{"game": "1", "force": "A", "opponent": "B"}, {"game": "1", "force": "C", "opponent": "D"}],
    ],
)
def test_a_team_game_is_one_game_against_both_opponents(games):
    listed = league("ABCD", games)
    first = listed.report.forces[0]
    assert (listed.report.totals.games, first.games, first.opponents, first.teammates) == (1, 1, "B, D", "C")
    assert next_round([], listed) == [("A", "C"), ("B", "D")]


@given(st.integers(2, 13), st.integers(0, 3))
def test_with_two_a_side_each_force_has_one_place_and_new_teammates(count, fixed):
    names = [f"F{number}" for number in range(count)]
    teams = [(names[2 * number], names[2 * number + 1]) for number in range(min(fixed, count // 2))]
    free, teamed = names[2 * len(teams) :], {}
    for _ in range(2):
        sides = [side for table in team_pairings(names, {}, teamed, teams) for side in table]
        assert sorted(name for side in sides for name in side) == sorted(names)
        assert set(teams) <= set(sides)
        pairs = [side for side in sides if side[1:] and side not in teams]
        assert len(free) < 4 or not any(other in teamed.get(one, ()) for one, other in pairs)
        teamed = {one: {other} for pair in pairs for one, other in (pair, pair[::-1])}


def test_a_table_of_four_is_split_so_that_fewest_meet_again():
    assert team_pairings(list("ABCD"), {"A": "B", "B": "A", "C": "D", "D": "C"}, {}, []) == [
        (("A", "B"), ("D", "C"))
    ]


@pytest.mark.parametrize("newcomers", [1, 2, 20])
def test_no_bye_for_a_force_that_has_yet_to_play(newcomers):
    names = [f"F{number}" for number in range(41)]
    (sitting_out,) = (one for one, other in pairings(names, {}, names[-newcomers:]) if other == BYE)
    assert sitting_out not in names[-newcomers:]


def test_the_league_workbook_names_a_bad_game():
    games = [{"game": "1", "force": "Ants", "opponent": other} for other in ("Beez", "Ants", "Bees", "Bees")]
    report = replay(
        "league", {"League": [{"name": "L"}], "Forces": [{"name": "Ants"}, {"name": "Bees"}], "Games": games}
    )
    assert [problem.where for problem in report.problems] == ["Games!E6", "Games!E7", "Games!A9"]


def test_neighbours_meet_and_the_last_sits_out():
    assert pairings(list("ABCDE"), {}) == [("A", "B"), ("C", "D"), ("E", BYE)]


def test_the_lowest_that_can_sit_out_does_so_though_the_leader_would_leave_closer_games():
    met = {"A": "BC", "B": "AE", "C": "AD", "D": ["C", BYE], "E": ["B", BYE]}
    assert pairings(list("ABCDE"), met) == [("A", "E"), ("B", "D"), ("C", BYE)]


@pytest.mark.parametrize(("names", "players"), [("ABC", 1), ("ABCD", 1), ("ABCDEF", 2)])
def test_games_and_byes_still_go_round_once_all_have_met(names, players):
    """Three rounds bring all together once. With two a side, these are three fixed teams."""
    forces = [{"name": name, "team": f"T{place // players}"} for place, name in enumerate(names)]
    games, tables = [], Counter()
    for _ in range(6):
        for game in standings([], league(forces, games, players=players)).new_games:
            cells = zip(("force", "teammate"), game.side, strict=False)
            others = zip(("opponent", "opponents_teammate"), game.opponents, strict=False)
            games.append({"game": f"Game {len(games)}", **dict(cells), **dict(others)})
            tables[frozenset(game.forces)] += 1
    assert list(tables.values()) == [2] * 6


@given(st.sets(st.frozensets(st.sampled_from("ABCDEF"), min_size=2, max_size=2)))
def test_no_more_rematches_than_the_best_of_all_pairings(played):
    met = {name: {other for pair in played if name in pair for other in pair - {name}} for name in "ABCDEF"}

    def rematches(pairs):
        return sum(frozenset(pair) in played for pair in pairs)

    fewest = min(rematches(zip(order[::2], order[1::2], strict=True)) for order in permutations("ABCDEF"))
    assert rematches(pairings(list("ABCDEF"), met)) == fewest


def test_a_large_league_plays_rounds_without_a_rematch_or_a_second_bye():
    names = [f"Force {number}" for number in range(75)]
    met = {name: set() for name in names}
    for _ in range(8):
        pairs = pairings(names, met)
        assert sorted(name for pair in pairs for name in pair) == sorted([*names, BYE])
        for one, other in pairs:
            assert other not in met[one]
            met[one].add(other)
            met.get(other, set()).add(one)
