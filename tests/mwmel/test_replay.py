"""The rules that only a whole workbook can apply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mwmel.seasons import DROP, FIRST, GAMES, HIRE, SECOND, campaign, clean, raid, said, season


@pytest.mark.parametrize(
    ("results", "ships", "fair", "unfair"),
    [
        ("WWLLL", "Union, Aurora", ["Aurora"], ["", "Union", "Jenny"]),
        ("WWLLL", "Union", [""], ["Union"]),
        ("WLLLL", "Union, Aurora, Jenny", ["Aurora, Jenny", "Union"], ["Aurora", "Union, Aurora"]),
        ("WLLLL", "Overlord, Aurora", ["Aurora"], ["", "Overlord"]),
        ("LLLLL", "Overlord, Beast", ["Beast, Overlord"], ["Overlord", "Beast"]),
        ("LLLLL", "Overlord, Aurora, Jenny", ["Overlord, Aurora, Jenny"], ["Overlord", "Overlord, Jenny"]),
        ("LLLLL", "Overlord", ["Overlord"], [""]),
    ],
)
def test_the_loser_picks_its_forfeits_from_those_assigned(results, ships, fair, unfair):
    for pick in fair + unfair:
        report = season(raid(results, "Extraction", side="Defender", ships=ships, forfeited=pick))
        assert [problem.where for problem in report.problems] == ["Matches!K6"] * (pick in unfair)


def test_a_beaten_attacker_loses_the_mechs_that_it_cannot_lift():
    beaten = {"ships": "Union, Aurora", "forfeited": "Aurora"}
    assert "leave 2 'Mechs behind" in said(season(raid("WWLLL", "Extraction", **beaten)))
    assert clean(raid("WWLLL", "Extraction", stranded=90, **beaten)).stores.losses == 2 * 50 + 3 * 400 + 90
    assert clean(raid("WWWLL", side="Defender", stranded=90, market="Spheran")).stores.spheran == 90


def test_a_prize_without_a_collar_is_reported():
    report = clean(
        raid("WWWLL", "Extraction", ships="Scout, Atlantis", forfeited="Talon"), regiments=[SECOND]
    )
    assert "lack a collar for 1" in said(report)
    assert "Talon" in [ship.name for ship in report.fleet]


def test_fuel_is_loaded_first_and_the_excess_is_cashed():
    report = clean(raid("WWWLL", "Extraction", resource="consumable", ships="Overlord, Jenny"))
    assert (report.stores.consumable, report.stores.mercenary) == (500, 0)
    assert report.totals.cbills == (2400 - 500) * 500 + 3 * 450 * 1000


def test_selling_the_cargo_ships_converts_mechanized_tonnage():
    report = clean(unit={"mechanized": 800}, Logistics=[{"action": "Sell ships", "ships": "Beast"}])
    assert (report.stores.mercenary, report.totals.cbills) == (500, 90_000_000 + 300_000)


def test_a_ccfc_earns_its_reward_and_the_weight_of_its_mechs():
    report = clean(raid("WWWL", "Neutralization", {"piloted": 100}, modality="CCFC", game="Coop"))
    assert (report.matches[0].result, report.combat.coop) == ("Won 3–1", 1)
    assert (report.stores.mercenary, report.totals.cbills) == (3 * (100 + 50), 3 * 400_000)


def test_a_league_may_give_a_ccfc_the_enemys_wrecks_too():
    match = raid("WWWL", "Neutralization", {"piloted": 100}, modality="CCFC", game="Coop")
    report = clean(match, Rules=[{"key": "mwmel.ccfc_takes_enemy_wrecks", "value": "yes"}])
    assert report.stores.mercenary == 3 * (100 + 50 + 400)


def test_survivors_may_fight_again():
    voyage = {"ships": "Monolith, Union", "jumps": 1}
    assert "carry 12 'Mechs, not 40" in said(season(raid("WWWWW", **voyage)))
    assert clean(raid("WWWWW", carried=12, **voyage)).matches[0].result == "Won 5–0"
    assert "at least 8" in said(season(raid("WWWWW", carried=7, **voyage)))


def test_a_rival_unit_keeps_to_the_limit_too():
    assert "4,000 tons is over" in said(season(raid("W", each={"tons_killed": 4000})))
    assert clean(raid("W", each={"tons_killed": 4000}, modality="UVE")).stores.mercenary == 4050


def test_extra_coop_drops_are_a_victory_of_their_own():
    match, drops = raid("WLLWL", modality="UVE")
    report = clean((match, [*drops, *[DROP["W"] | {"game": "Coop"}] * 2]))
    assert (report.matches[0].result, report.combat.battle, report.combat.coop) == ("Won 4–3", 0, 1)


def test_two_raids_in_one_match_are_two_interventions_and_one_wave_bonus():
    raids = [raid("WWWLL", each={"waves": "All"}, continues=flag) for flag in ("no", "yes")]
    totals = clean(*raids).totals
    assert (totals.successes, totals.matches, totals.cbills) == (2, 1, 400_000)


def test_an_unfinished_match_counts_in_no_statistic():
    report = clean(raid("WWW"))
    assert (report.matches[0].result, report.totals.matches, report.stores.mercenary) == (
        "Unfinished 3–0",
        0,
        1350,
    )


def test_a_guerrilla_war_is_one_intervention():
    battles = ("WWWLL", "Depletion"), ("WWLLL", "Extraction"), ("WWWLL", "Depletion")
    totals = clean(*campaign("Guerrilla war", *battles)).totals
    assert (totals.successes, totals.failures, totals.matches) == (1, 0, 3)
    assert "needs 2 wins" in said(season(*campaign("Guerrilla war", battles[1], *battles[1:], battles[0])))
    assert "2 different raids" in said(season(*campaign("Guerrilla war", *[battles[0]] * 3)))


def test_a_conquered_planet_swaps_one_drops_benefits():
    battles = ("WWWWL", "Depletion"), ("WWWWL", "Extraction")
    match, (first, *drops) = raid("WWWLL", origin="Styk")
    swap = match, [first | {"swap": "consumable"}, *drops]
    report = clean(*campaign("Assault by a brigade", *battles), swap)
    assert (report.totals.conquests, report.stores.consumable) == (1, 800)
    assert report.matches[2].change == 800 * 500 + (2 * 450 - 3 * 50 - 2 * 400) * 1000
    assert "planet that you conquered" in said(season(*campaign("Assault by a regiment", *battles), swap))


def test_an_annihilated_regiment_waits_for_a_positive_balance():
    assault = campaign(
        "Assault by a regiment", ("LLLLL", "Depletion"), ("WWWWL", "Extraction"), regiment="Second"
    )
    rebuild = [{"after": 1, "action": "Rebuild", "regiment": "Second"}]
    poor = season(*assault, regiments=[FIRST, SECOND], Logistics=rebuild)
    assert [problem.where for problem in poor.problems] == ["Matches!R7", "Logistics!D6"]
    assert poor.regiments[1].state == "Annihilated"
    clean(*assault, regiments=[FIRST, SECOND], Logistics=rebuild, unit={"cbills": 2_000_001})


def test_founding_costs_what_dismantling_returns():
    price, regiments = 4_000_000 + 90_000_000 + 9_000_000, [FIRST, SECOND | {"founded": 1}]
    even = raid("WWWLL", each={"lost": 0, "tons_lost": 0, "kills": 0, "tons_killed": 0})
    assert "Found it later" in said(season(even, regiments=regiments, unit={"cbills": price}))
    rich = {"regiments": regiments, "unit": {"cbills": price + 1}}
    assert clean(even, **rich).totals.balance.amount == 1
    orders = [{"after": 2, "action": "Dismantle", "regiment": "Second"}]
    assert clean(even, even, **rich, Logistics=orders).totals.cbills == price + 1


def test_a_deficit_beyond_the_units_worth_is_reported():
    regiments = [SECOND | {"name": name} for name in "ABC"]
    for cbills, must in ((-309_000_000, False), (-309_000_001, True)):
        assert ("must dismantle" in said(clean(regiments=regiments, unit={"cbills": cbills}))) == must


def test_both_sides_of_a_contract_add_up_to_a_unit_that_fights_for_itself():
    raids = [raid("WWWLL", "Extraction", {"waves": "All"}, modality="UVE")] * 2
    hired = [(match | {"contract": "Job"}, drops) for match, drops in raids]
    ours, theirs = (
        clean(*hired, Contracts=[HIRE | {"contracted": contracted, "employer": employer}])
        for contracted, employer in (("Us", "Them"), ("Them", "Us"))
    )
    assert (ours.stores.naval, ours.stores.mercenary, ours.totals.cbills) == (800, 620, 1_000_000 + 266_000)
    assert ours.season.balance + theirs.season.balance == clean(*raids).season.balance


def test_an_employer_counts_only_successes_and_a_guest_needs_four_drops():
    employing = [HIRE | {"contracted": "Them", "employer": "Us"}]
    totals = clean(raid("WWLLL", contract="Job"), raid("WWWLL", contract="Job"), Contracts=employing).totals
    assert (totals.successes, totals.failures, totals.matches) == (1, 0, 1)
    guest = clean(*(raid("WWLLL", modality="UVE", side="Co-operating", joined=drops) for drops in (3, 4)))
    assert (guest.totals.failures, guest.totals.matches, guest.season.balance) == (1, 1, 0)


def test_a_later_price_leaves_earlier_matches_alone():
    report = clean(
        raid("WWWLL"), raid("WWWLL"), Rules=[{"key": "mwmel.ton_price", "value": 2000, "since": 2}]
    )
    assert [match.change for match in report.matches] == [400_000, 800_000]
    assert report.totals.balance.amount == 1_200_000


LINE = {"kind": "Line", "affiliation": "Peripheric"}


@pytest.mark.parametrize(
    ("unit", "order", "reason"),
    [
        (LINE, {"action": "Sell ships", "ships": "Union"}, "does not sell"),
        (LINE, {"action": "Buy ships", "ships": "Union"}, "only the transport that it lacks"),
        ({"cbills": -9_000_000}, {"action": "Buy ships", "ships": "Scout"}, "balance is negative"),
        (LINE, {"action": "Relocate", "planet": "Sarna"}, "1, of 2 needed"),
        (
            {},
            {"action": "Relay", "planet": "Sarna", "sector": "Eagle Region", "note": "them"},
            "You attacked",
        ),
        ({}, {"action": "Move to defend", "planet": "Sarna", "sector": "Eagle Region"}, "Only a battalion"),
        ({"naval": 1400}, {"action": "Buy with naval", "ships": "Jenny"}, "more than 1,400"),
        ({}, {"action": "Convert", "stock": "Naval", "tons": 5}, "5 short"),
        ({}, {"action": "Rebuild", "tons": 951}, "short only 950"),
        ({}, {"action": "Travel", "ships": "Scout", "jumps": 1}, "fleet lacks"),
        ({}, {"action": "Dismantle"}, "additional regiment"),
        ({}, {"action": "Negligence", "after": 9}, "no match 9"),
    ],
)
def test_an_order_that_breaks_a_rule_changes_nothing(unit, order, reason):
    match = raid("WWWLL", opponent="Them")
    report = season(match, unit=unit, Logistics=[{"after": 1} | order])
    assert reason in said(report)
    assert report.accounts == clean(match, unit=unit).accounts


@pytest.mark.parametrize(
    ("match", "reason"),
    [
        (raid("WWWLLW"), "has 5 drops, not 6"),
        (raid("WWWLL", "Neutralization", game="TB"), "Mission Play"),
        (raid("WWWLL", each={"kills": 9}), "Drops!I6"),
        (raid("WWWLL", each={"result": "Wun"}), "A drop of this match"),
        (raid("WWWLL", ships="Monolith, Overlord", jumps=1), "carry 36 'Mechs, not 40"),
        (raid("WWWLL", "Extraction", forfeited="Union"), "at most 1 light"),
        (raid("WWWLL", contract="Job"), "Unknown contract"),
    ],
)
def test_a_match_with_a_problem_is_skipped_whole(match, reason):
    report = season(match)
    assert reason in said(report)
    assert (report.accounts, report.totals.matches, report.season.complete) == ([], 0, False)


raids = st.builds(
    raid,
    st.text("WL", min_size=4, max_size=5),
    st.sampled_from(list(GAMES)),
    side=st.sampled_from(["Attacker", "Defender"]),
    ships=st.sampled_from(["", "Monolith, Overlord, Union, Aurora, Jenny"]),
    jumps=st.sampled_from([0, 0, 2]),
    forfeited=st.sampled_from(["", "Aurora", "Union"]),
    regiment=st.sampled_from(["First", "Second"]),
)
orders = st.fixed_dictionaries(
    {
        "after": st.integers(0, 3),
        "action": st.sampled_from(
            [
                "Rebuild",
                "Convert",
                "Buy fuel",
                "Buy ships",
                "Buy with naval",
                "Sell ships",
                "Dismantle",
                "Ruling",
            ]
        ),
        "tons": st.sampled_from([0, 75, -75]),
        "stock": st.sampled_from(["", "Mercenary", "Naval", "Consumable"]),
        "ships": st.sampled_from(["Jenny", "Beast", "Atlantis"]),
        "regiment": st.sampled_from(["First", "Second"]),
        "note": st.just("Why"),
    }
)


@given(st.lists(raids, min_size=3, max_size=4), st.lists(orders, max_size=12))
def test_the_accounts_always_add_up_to_what_is_held(played, logistics):
    report = season(*played, regiments=[FIRST, SECOND], unit={"naval": 2000}, Logistics=logistics)
    stores = vars(report.stores)
    groups = sum(regiment.worth - regiment.tons * 1000 for regiment in report.regiments)
    tons = sum(stores[name] for name in ("mercenary", "universal", "naval")) - stores["losses"]
    held = report.totals.cbills + tons * 1000 + stores["consumable"] * 500
    assert (
        sum(line.amount for line in report.accounts)
        == held + sum(ship.cost for ship in report.fleet) - groups
    )
    assert min(stores.values()) >= 0
