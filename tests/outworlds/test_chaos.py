"""Chaos Campaign contracts."""

from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import owxl
from tests.outworlds.seasons import WIN, M, amounts, new, play, refusal, unit
from tools.examples.force_season import do

ON = "chaos_campaign"


def term(name, percentage=0):
    return do("Contract term", option=name, count=percentage)


def under(terms, *log, on=ON, scenarios=(WIN,)):
    """The terms are agreed before the season, and the other rows follow its first scenario."""
    signed = [term(*each) for each in terms.items()]
    return play(*signed, *(row | {"scenario": 1} for row in log), on=on, start=0, scenarios=scenarios)


MENDING = do("Repair", "Puma"), do("Recruit", "Foot", count=7), do("Replace", "Tank")


@pytest.mark.parametrize(
    ("terms", "bills"),
    [
        ({}, [-2 * M, -70_000, -200_000]),
        ({"Straight Support": 80}, [-400_000, -14_000, -200_000]),
        ({"Straight Support": "80%"}, [-400_000, -14_000, -200_000]),
        ({"Battle Support": 0.1}, [-180_000]),
        ({"Battle Support": 10, "Straight Support": 50}, [-M, -35_000, -200_000]),
        ({"Battle Support": 10, "Straight Support": 0}, [-180_000]),
    ],
)
def test_support(terms, bills):
    assert amounts(under(terms, *MENDING)) == bills


@pytest.mark.parametrize(("base_pay", "pay"), [(80, 6_300_000), (150, 8_750_000), (0, 3_500_000)])
def test_base_pay_follows_each_scenario_and_earns_no_fame(base_pay, pay):
    report = under({"Base Pay": base_pay}, scenarios=[WIN, WIN])
    assert [(game.pay, game.fame) for game in report.games] == [(pay, 7), (pay, 7)]


def test_new_terms_start_with_the_next_scenario_but_pay_for_the_journey_there():
    log = term("Straight Support", 50), term("Transport", 25), do("Pay transport", count=300)
    repair = do("Repair", "Puma")
    report = play(*log, repair, repair | {"scenario": 2}, on=ON, scenarios=[WIN, WIN])
    assert amounts(report) == [-787_500, -2 * M, -M]


def test_salvage_rights_limit_the_wrecks_kept_and_scale_a_sale():
    log = new("Keep salvage"), new("Keep salvage"), new("Sell salvage")
    report = under({"Salvage Rights": 40}, *log, scenarios=[WIN | {"wrecks": 2}])
    assert "keep 1 of 2" in refusal(report)
    assert [entry.amount for entry in report.entries] == [0, -M, 200_000]


@pytest.mark.parametrize(
    "options", ["salvage_rights=0", "salvage_rights=0%", "salvage_rights=None", {"salvage_rights": 0}]
)
def test_no_salvage_rights_differ_from_none_given(options):
    assert owxl.call("OW_SALVAGE_SALE", M, None, options) == 0
    assert owxl.call("OW_SALVAGE_SALE", M, None, [["salvage_rights", None]]) == 250_000
    assert owxl.call("OW_WRECKS_KEPT", 5, None, options) == 1


def test_a_blank_term_is_zero():
    assert under({"Salvage Rights": 0}, new("Sell salvage")).entries[-1].amount == 0


def test_a_repair_that_the_employer_pays_for_still_takes_its_time():
    report = under({"Battle Support": 10}, do("Repair", "Puma"), on=f"{ON} timetables")
    assert (amounts(report), unit(report, "Puma").status) == ([], "In the shop for 1")


def test_chaos_terms_exclude_the_contracts_rule():
    assert "rule out" in refusal(play(on=f"{ON} contracts", scenarios=[WIN | {"contract": "B"}]))
    with pytest.raises(owxl.RuleError, match="rule out"):
        owxl.call("OW_REPAIR", M, contract="B", support=0.5)


def test_refusals():
    assert "outworlds.optional.chaos_campaign" in refusal(play(term("Base Pay", 80)))
    assert "at most 100%" in refusal(play(term("Salvage Rights", 120), on=ON))
    assert "the term under Option" in refusal(play(term("", 80), on=ON))


def test_the_workings():
    report = under({"Base Pay": 80, "Battle Support": 10}, do("Replace", "Tank"))
    assert report.games[0].working == (
        "100% of the primary (7,000,000), less Running costs at 80% Base Pay (700,000) = 6,300,000 "
        "(Objectives; Chaos Campaign)"
    )
    assert report.entries[-1].working.startswith("50% of 400,000, less 10% for Battle Support = 180,000")


@given(st.integers(1, 10**9), st.integers(0, 100), st.integers(0, 100))
def test_support_follows_the_books_sums(cost, straight, battle):
    terms = {"support": f"{straight}%", "battle_support": f"{battle}%"}
    assert owxl.call("OW_REPLACE", cost, **terms) == ceil(Fraction(cost * (100 - battle), 200))
    paid = 0 if battle else 100 - straight
    assert owxl.call("OW_REPAIR", cost, **terms) == ceil(Fraction(cost * paid, 400))
