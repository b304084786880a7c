"""Event play, and joining a league from it."""

import pytest

import owxl
from tests.outworlds.seasons import WIN, M, amounts, contents, new, play, refusal, unit
from tests.support.books import replay
from tools.examples.force_season import do


def row(name, unit_type, bv, skills=(4, 5), **cells):
    tons = {"tons": 4, "troops": 4} if unit_type == "Battle Armor" else {}
    figures = {"bv": bv, "cost": 2 * M, "gunnery": skills[0], "piloting": skills[1], **tons}
    return {"unit": name, "unit_type": unit_type, **figures, **cells}


MAGPIES = [
    row("Archer ARC-7S", "Mech", 1658, (3, 5)),
    row("Cavalry Attack", "VTOL", 604, (3, 5)),
    row("IS Standard", "Battle Armor", 231, (3, 5)),
]
RAVENS = [
    row("Carrion Crow C", "Mech", 1826, (3, 4), omni="yes"),
    row("Elementals", "Battle Armor", 447, (3, 4)),
]
GAME = {"limit": 5000, "primary": 1}
RICH = GAME | {"award": 20 * M}
JOIN = do("Join league")


def event(*log, roster=MAGPIES, scenarios=(GAME,), **season):
    return play(*log, roster=roster, scenarios=scenarios, setup={"event": "yes"}, **season)


@pytest.mark.parametrize(("roster", "bv"), [(MAGPIES, 2992), (RAVENS, 3000)])
def test_the_books_two_forces(roster, bv):
    report = event(roster=roster, scenarios=())
    assert (report.problems, report.remarks, report.totals.adjusted_bv, report.totals.balance) == (
        [],
        [],
        bv,
        0,
    )


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        ([*RAVENS, row("Jeep", "Vehicle", 1)], "may start with 3,000: 1 over"),
        ([*MAGPIES, row("Jeep", "Vehicle", 1), row("Car", "Vehicle", 1)], "at most 4 units"),
        (MAGPIES[1:], "needs a 'Mech"),
        (MAGPIES[:2], "needs battle armor"),
        ([*MAGPIES, row("Kite", "Aerospace", 1)], "no aerospace"),
        ([*MAGPIES, row("Jeep", "Vehicle", 1, unique="yes")], "no unique"),
        ([*MAGPIES, row("Jeep", "Vehicle", 1, (6, 6))], "no worse than 5/6"),
        ([*MAGPIES, row("Jeep", "Vehicle", 1, (2, 4))], "no better than 3/4"),
    ],
)
def test_a_starting_force_that_breaks_a_rule(roster, words):
    assert words in refusal(event(roster=roster))


def test_a_force_with_no_plain_carrier_draws_a_remark():
    (remark,) = event(roster=MAGPIES[::2]).remarks
    assert "magnetic clamps" in remark.message


@pytest.mark.parametrize(
    ("cells", "pay"),
    [({}, 500_000), ({"primary": 1, "secondary": 2}, 3_500_000), ({"primary": 0.5, "award": M}, 2_500_000)],
)
def test_pay_is_not_scaled_and_earns_no_fame(cells, pay):
    report = event(scenarios=[{"limit": 3000, **cells}])
    assert (report.totals.balance, report.totals.fame) == (pay, 0)
    assert owxl.call("OW_EVENT_PAY", **{"primary": 0, "secondary": 0, **cells}) == pay


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ([do("Train", "Archer", gunnery=1, piloting=3)], "past 2/3"),
        ([do("Refit", "Archer", what="ARC-2R", cost=M, bv=1400)], "no refits"),
        ([do("Transfer", cost=M, note="From the league force")], "earned at the event"),
        ([new("Purchase", bv=2009)], "5,001 BV"),
        ([new("Purchase"), new("Keep salvage")], "at most 4 units"),
        ([new("Purchase", unit_type="Aerospace")], "no aerospace"),
        ([new("Purchase", option="Unique")], "no unique"),
        ([do("Mark", "Archer", option="Unique")], "no unique"),
        ([do("SPA roll", "Archer", count=12)], "no optional rules"),
        ([JOIN, new("Purchase")], "above Join league"),
    ],
)
def test_what_an_event_forbids(log, words):
    assert words in refusal(event(*log, scenarios=[RICH], on="spas"))


def test_only_what_was_earned_is_spent():
    assert "500,001 short" in refusal(event(new("Purchase", cost=3 * M + 1)))


def test_prices_are_the_leagues_without_its_optional_rules():
    log = do("Repair", "Archer"), new("Purchase"), do("Train", "Wasp", gunnery=2, piloting=3)
    assert amounts(event(*log, scenarios=[RICH], on="granular_repair")) == [-500_000, -2 * M, -340_000]
    omni = do("Omni refit", "Carrion Crow C", cost=M)
    assert amounts(event(omni, do("Repair", "Carrion Crow C"), roster=RAVENS)) == [-250_000]


def test_a_force_that_sold_its_mech_cannot_play_on():
    assert "needs a 'Mech" in refusal(event(do("Sell", "Archer"), scenarios=[GAME, GAME]))


def test_joining_mends_damage_drops_wrecks_keeps_skills_and_adds_the_waiting_units():
    roster = [row("Atlas", "Mech", 1897, after_event="yes"), *MAGPIES]
    losses = do("Damaged", "Archer"), do("Destroyed", "Cavalry"), do("Troops lost", "IS Standard", count=2)
    log = *losses, do("Train", "Archer", gunnery=2, piloting=3)
    assert event(*log, roster=roster).totals.units == 3
    report = event(*log, JOIN, roster=roster)
    assert (amounts(report), report.totals.balance) == ([-240_000, 740_000], 3 * M)
    assert [(line.name, line.gunnery, line.status) for line in report.units] == [
        ("Archer ARC-7S", 2, "Ready"),
        ("Atlas", 4, "Ready"),
        ("IS Standard", 3, "Ready"),
    ]
    assert {line.row: line.name for line in report.roster}[6] == "Atlas"


def test_a_richer_force_keeps_its_balance():
    assert event(JOIN, scenarios=[RICH]).totals.balance == 22_500_000


def test_the_units_from_the_event_count_towards_the_leagues_limits():
    def joined(bv):
        return event(JOIN, roster=[*MAGPIES, row("Tank", "Vehicle", bv, after_event="yes")])

    assert joined(10_000 - 2992).problems == []
    assert "may start with 10,000: 1 over" in refusal(joined(10_001 - 2992))


def test_a_waiting_unit_does_not_displace_its_namesake_bought_at_the_event():
    report = event(new("Purchase"), JOIN, roster=[*MAGPIES, row("Wasp", "Mech", 500, after_event="yes")])
    assert (unit(report, "Wasp").bv, unit(report, "Wasp #2").bv) == (400, 500)


def test_the_league_starts_afresh_with_its_own_rules_rounds_and_tie_break():
    repair = do("Repair", "Archer")
    log = (
        repair,
        JOIN,
        do("Raise level", option="'Mech Maintenance"),
        *(repair | {"scenario": n} for n in (2, 3)),
    )
    season = contents(*log, on="dropship", roster=MAGPIES, scenarios=[GAME, WIN, WIN], setup={"event": "yes"})
    season["Rules"].append({"key": "outworlds.repair_rate", "value": 0.5, "since": 2})
    report = replay("force", season)
    assert amounts(report) == [-500_000, M, -475_000, -950_000]
    assert (report.totals.fame, report.totals.repair_and_replace) == (14, 1_425_000)
    assert [game.at_event for game in report.games] == [True, False, False]


def test_an_event_has_its_own_sheet_until_the_force_joins():
    report = event(new("Purchase"))
    (sheet,) = report.event
    assert (sheet.bv_before, sheet.bv_after, sheet.closing) == (2992, 3392, 500_000)
    assert report.omits("logistics-sheet")
    assert event(JOIN).event == [] and not event(JOIN).omits("logistics-sheet")


def test_a_league_force_cannot_join_again():
    assert "not at an event" in refusal(play(JOIN))
