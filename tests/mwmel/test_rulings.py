"""Skirmishes, a contract's benefits, raids that share a match, and a defender's winnings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mwmel.seasons import HIRE, clean, raid, said, season

LANCE = {"used": 4, "enemy": 4}
SWEPT = LANCE | {"result": "Won", "kills": 4, "tons_killed": 240}
WIPED = LANCE | {"result": "Lost", "lost": 4, "tons_lost": 240}


def skirmish(*drops, **match):
    return {"operation": "Skirmish", "limit": 240, "game": "TB", **match}, drops


@pytest.mark.parametrize("modality", ["", "UVU", "UVE", "CCFC"])
def test_a_skirmish_is_a_ccfc_whatever_its_modality(modality):
    report = clean(skirmish(SWEPT, WIPED, SWEPT, modality=modality))
    assert (report.totals.cbills, report.stores.mercenary) == (2 * 240_000, 2 * 240)
    assert (report.matches[0].result, report.matches[0].change) == ("Won 2–1", 720_000)


def test_a_skirmish_takes_the_tons_piloted_where_they_are_typed():
    assert clean(skirmish(SWEPT | {"piloted": 70}, WIPED, SWEPT)).stores.mercenary == 70 + 240


def both_sides(*raids, **terms):
    hired = [(match | {"contract": "Job"}, drops) for match, drops in raids]
    return [
        clean(*hired, Contracts=[HIRE | terms | {"contracted": contracted, "employer": employer}])
        for contracted, employer in (("Us", "Them"), ("Them", "Us"))
    ]


@pytest.mark.parametrize(
    ("benefits", "recovery", "ours"),
    [(3, 0, 1350), (1, 0, 450), (1, 100, 550), (2, 9000, 1350), (0, 100, 100)],
)
def test_a_depletion_raids_wrecks_are_its_benefit(benefits, recovery, ours):
    hired, employer = both_sides(raid("WWWLL"), benefits=benefits, recovery=recovery, repair=0)
    assert (hired.stores.mercenary, employer.stores.mercenary) == (ours, 3 * 450 - ours)


def test_wrecks_that_are_a_benefit_keep_their_market():
    hired, _ = both_sides(raid("WWWWW", each={"universal": 50}), benefits=5, repair=0)
    assert (hired.stores.mercenary, hired.stores.universal) == (5 * 400, 5 * 50)


def test_a_match_with_no_benefits_uses_up_none():
    hired, employer = both_sides(raid("WWLLL", "Extraction"), raid("WWWLL", "Extraction"))
    assert (hired.stores.naval, employer.stores.naval) == (2 * 400, 400)


@given(st.text("WL", min_size=5, max_size=5), st.integers(0, 7), st.integers(0, 2500))
def test_a_contract_only_divides_a_depletion_raid(results, benefits, recovery):
    raids = [raid(results, each={"waves": "All"})] * 2
    sides = both_sides(*raids, benefits=benefits, recovery=recovery)
    assert sum(side.season.balance for side in sides) == clean(*raids).season.balance


@pytest.mark.parametrize(("first", "second"), [("UVE", "UVE"), ("UVE", ""), ("", "UVE")])
def test_a_match_against_the_environment_is_one_intervention(first, second):
    report = season(raid("WWWLL", modality=first), raid("WWWLL", modality=second, continues="yes"))
    assert ([problem.where for problem in report.problems], report.totals.successes) == (["Matches!Y7"], 1)


def test_one_match_raids_each_planet_once():
    styk, sarna = ({"planet": planet} for planet in ("Styk", "Sarna"))
    first, second = raid("WWWLL", **styk), raid("WWWLL", continues="yes", **sarna)
    assert "already raided Styk" in said(season(first, second, raid("WWWLL", continues="yes", **styk)))
    totals = clean(raid("WWWLL", modality="UVE", **sarna), first, second, first).totals
    assert (totals.successes, totals.matches) == (4, 3)


@pytest.mark.parametrize(("switch", "naval"), [("no", 0), ("yes", 3 * 400)])
def test_a_defender_extracts_nothing_unless_the_league_says_so(switch, naval):
    match = raid("WWWLL", "Extraction", side="Defender", forfeited="Talon")
    report = clean(match, Rules=[{"key": "mwmel.defender_extracts", "value": switch}])
    assert (report.stores.naval, report.stores.mercenary, report.totals.cbills) == (naval, 3 * 450, 0)
    assert "Talon" in [ship.name for ship in report.fleet]
