"""What scenario packs, converted scenarios and team games pay."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import owxl
from tests.outworlds.seasons import M, play

WON, NOT_WON = "Instant Action, won", "Instant Action, not won"


def game(on="", setup=(), **cells):
    report = play(scenarios=[{"limit": 6000, **cells}], on=on, setup=setup)
    assert report.problems == []
    return report.games[0]


@pytest.mark.parametrize(
    ("cells", "pay", "fame"),
    [
        ({"limit": 10_000, "players": 2}, M, 0),
        ({"limit": 250, "format": "PV", "players": 2}, M, 0),
        ({"limit": 10_019, "players": 2}, M, 0),
        ({"limit": 4_000, "players": 2}, 600_000, 0),
        ({"limit": 10_000, "players": 2, "primary": 1}, 7 * M, 7),
        ({"secondary": 0.5}, 1_500_000, 1),
        ({"secondary": "1 1/3"}, 4 * M, 4),
        ({"award": 4_500_000}, 4_500_000, 4),
        ({"award": "4,500,000", "limit": 3_000, "secondary": 1}, 6 * M, 6),
        ({"mission": "victory points", "scored": 8, "available": 25}, 2_240_000, 2),
        ({"mission": WON, "scored": 2, "available": 3}, 5_333_333, 5),
        ({"mission": NOT_WON, "scored": 1, "available": 3}, 1_666_667, 1),
        ({"mission": "instant action won"}, 2 * M, 2),
        ({"mission": NOT_WON, "available": 3}, 1_200_000, 0),
    ],
)
def test_pay_and_fame(cells, pay, fame):
    played = game(**cells)
    assert (played.pay, played.fame) == (pay, fame)


def test_an_award_is_objective_pay_to_the_other_rules():
    played = game("era_scaling contracts", {"era": "Jihad"}, award=4 * M, contract="C")
    assert played.pay == played.objective_pay == 4_500_000
    assert owxl.call("OW_PAYOUT", 6000, 0, 0, True, award=5 * M) == 4 * M + 1_200_000


def test_the_workings_read_as_the_book_does():
    assert game(mission=WON, scored=2, available=3).working == (
        "2/3 of 5,000,000, plus Winner's bonus (2,000,000) = 5,333,333 (Instant Action)"
    )
    assert game(limit=10_000, players=2).working == "Base pay for 1/2 of 10,000 BV = 1,000,000"


def test_a_typed_share_is_not_taken_for_an_instant_action_score():
    (problem,) = play(scenarios=[{"limit": 6000, "mission": WON, "primary": 0.6}]).problems
    assert "Clear Primary or Mission" in problem.message


@given(st.integers(0, 30), st.integers(1, 30))
def test_the_two_sides_of_an_instant_action_share_the_primary(ours, theirs):
    sides = (WON, ours), (NOT_WON, theirs)
    shares = [game(mission=name, scored=score, available=ours + theirs).primary for name, score in sides]
    assert sum(shares) == 1
