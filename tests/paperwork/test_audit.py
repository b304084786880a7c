from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from owxl.records.league.report import ListedGame
from owxl.systems.outworlds.audit import audit
from owxl.systems.outworlds.season import Season
from owxl.systems.outworlds.workbook.report import Game, Wreck


def season(name, opponent, *, lost=(), salvaged=(), **changes):
    wrecks = [Wreck(designation, row, kept=True) for row, designation in enumerate(salvaged, 20)]
    facts = {"row": 6, "number": 1, "game": "G1", "date": None, "limit": 6000, "format": "BV", "players": 1}
    pay = {"primary": Fraction(1, 2), "objective_pay": 0, "pay": 0, "fame": 0, "working": ""}
    game = Game(**facts | pay | changes, opponent=opponent, destroyed=list(lost), wrecks=wrecks)
    return Season(Path(f"{name}.xlsx"), name, "", 0, 0, 0, "2.0", [game])


def problems(*seasons, fixtures=()):
    found = audit(seasons, fixtures)
    return [f"{each.path.stem} {each.problem}" for each in found if not each.is_remark]


def test_reports_that_agree_have_no_finding():
    ants = season("Ants", "BEES", salvaged=["locust lct-1v"], primary=Fraction("0.571428571428572"))
    bees = season("Bees", "Ants", lost=["Locust LCT-1V"], primary=Fraction("0.428571428571429"))
    assert list(audit([ants, bees])) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"limit": 5000}, "The limit is 5,000 here, but 6,000 for Ants (Scenarios row 6)"),
        ({"format": "PV"}, "The format is PV here"),
        ({"players": 2}, "The number of players a side is 2 here"),
        ({"date": date(3025, 1, 2)}, "The date is 3025-01-02 here, but 3025-01-01"),
    ],
)
def test_two_reports_of_one_game_disagree(change, words):
    (problem,) = problems(season("Ants", "Bees", date=date(3025, 1, 1)), season("Bees", "Ants", **change))
    assert problem.startswith(f"Bees Scenarios!A6: {words}")


def test_a_report_names_the_wrong_opponent():
    (problem,) = problems(season("Ants", "Wasps"), season("Bees", "Ants"))
    assert 'The opponent is "Wasps" here, but Bees' in problem


def test_primary_shares_above_a_whole():
    (problem,) = problems(
        season("Ants", "Bees", game=""), season("Bees", "Ants", game="", primary=Fraction(3, 4))
    )
    assert "add up to 125%: 75% here and 50% for Ants" in problem


def test_salvage_with_no_matching_enemy_loss():
    ants = season("Ants", "Bees", lost=["Atlas"], salvaged=["Atlas"])
    (problem,) = problems(ants, season("Bees", "Ants", lost=["Locust"]))
    assert problem.startswith('Ants Log!A20: Bees logged no "Atlas" as destroyed')


def test_a_wreck_claimed_twice_by_teammates():
    ours, theirs = {"players": 2, "primary": Fraction(3, 4)}, {"players": 2, "primary": Fraction(1, 4)}
    (problem,) = problems(
        season("Ants", "Cats and Dogs", salvaged=["Atlas"], **ours),
        season("Cats", "Ants", lost=["Atlas"], **theirs),
        season("Dogs", "", **theirs),
        season("Bees", "Dogs", salvaged=["Atlas"], **ours),
    )
    assert problem.startswith('Bees Log!A20: This "Atlas" is claimed twice: also by Ants (Log row 20)')


def test_two_wrecks_of_one_model_may_both_be_claimed():
    assert not problems(
        season("Ants", "Bees", salvaged=["Wasp"] * 2), season("Bees", "Ants", lost=["Wasp"] * 2)
    )


def test_teammates_disagree_on_their_share():
    (problem,) = problems(
        season("Ants", "Cats", players=2),
        season("Bees", "Cats", players=2, primary=Fraction(1, 4)),
        season("Cats", "Ants & Bees", players=2),
    )
    assert problem.startswith("Bees Scenarios!A6: The primary share is 25% here, but 50% for its teammate")


def test_one_identifier_for_two_games():
    (problem,) = problems(season("Ants", "Bees"), season("Bees", "Ants"), season("Cats", "Dogs"))
    assert "too many for one game" in problem


def test_a_game_that_the_league_lists_between_others():
    fixtures = [ListedGame("g1", 1, None, ("Bees",), ("Cats",))]
    assert "between other forces" in problems(season("Ants", ""), fixtures=fixtures)[0]


def test_a_lone_report_is_only_remarked_on():
    (finding,) = audit([season("Ants", "Outsiders", salvaged=["Atlas"])])
    assert finding.is_remark


def test_a_team_game_that_lacks_one_report_blames_no_force_that_has_reported():
    reports = [season(*pair, players=2) for pair in (("Ants", "Cats"), ("Bees", "Cats"), ("Cats", "Ants"))]
    found = [(each.path.stem, each.is_remark, each.problem.message[:30]) for each in audit(reports)]
    assert found == [(name, True, "An opponent has yet to report ") for name in ("Ants", "Bees")]
