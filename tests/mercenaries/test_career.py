"""The Log's events, one kind at a time, and what holds for any Log."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from owxl.systems.mercenaries.workbook.log_inputs import Action
from tests.mercenaries.support import (
    LANCE,
    MONTH,
    MONTHLY,
    OFFER,
    PROFIT,
    SIGN,
    UPKEEP,
    command,
    event,
    faults,
    months,
    remarks,
    rows,
)
from tests.support.books import replay
from tools.examples.commands import LANTERNS, MAGPIES

PRICE = 4_000_000
PEOPLE = [{**LANCE["People"][0], "name": "Pilots"}]
MECHS = [{**LANCE["Equipment"][0], "name": "Crab", "price": PRICE}]
WASP = {"unit_type": "BattleMech", "tons": 20, "price": 1_600_000}
TWO = [{**OFFER, "name": "One"}, {**OFFER, "name": "Two"}]
UNION = {"name": "Ark", "vessel": "DropShip", "dropship": "Union", "capacity": 3}


def career(*log, offer=None, terms=None, **sheets):
    return command(offer, terms, **{"People": PEOPLE, "Equipment": MECHS, "Log": list(log)} | sheets)


def sound(*log, **more):
    report = career(*log, **more)
    assert faults(report) == []
    return report


def cash(report):
    return [line.change for line in report.log]


def states(report, name):
    return {line.status: line.count for line in report.roster if line.name == name}


def test_signing_asks_for_nothing_and_no_later_change_reprices_it():
    later = [
        event("Killed", "Lucia Abara"),
        event("Hire", "Aces", "MechWarrior", quality="Elite", count=30),
        event("Buy DropShip", "Prize", "Leopard", count=1, amount="none"),
        event("Destroyed", "Long Night"),
        event("Release", "Patient Mule"),
        event("Influence", count=9),
    ]
    before, after = (
        replay("command", LANTERNS),
        replay("command", LANTERNS | {"Log": LANTERNS["Log"] + later}),
    )
    assert (faults(after), after.totals.rating_points != 73) == ([], True)
    assert (after.basis, after.moves, after.payment) == (before.basis, before.moves, before.payment)
    assert after.prospects.charters == before.prospects.charters


def test_a_charter_is_billed_once():
    terms = rows("contract chartered carried", ("One", 0.4), ("Two", None, "yes"))
    log = event("Charter", "", "Leopard", count=1), SIGN, months(3), SIGN
    report = sound(*log, terms=terms, Contracts=[{**TWO[0], "jumps": 2}, TWO[1]])
    assert [each.prospects.charters.amount for each in report.contract] == [90_000 + 100_000, 0]
    assert report.ships == [] and "not hired" not in remarks(report)


def test_a_ship_that_stays_behind_sits_out_one_contract():
    offers, ships = [{**each, "jumps": 1} for each in TWO], [UNION, {**UNION, "name": "Spare"}]
    report = sound(event("Stay behind", "Spare"), SIGN, months(3), SIGN, Contracts=offers, Ships=ships)
    assert [each.prospects.charters.amount for each in report.contract] == [50_000, 100_000]


def test_travel_bills_the_ships_that_are_not_yet_paid_for():
    hire, travel = event("Charter", "", "Leopard", count=1), event("Travel", count=3)
    assert cash(sound(hire, travel, travel, Ships=[UNION])) == [0, -(120_000 + 2 * 150_000), -150_000]
    report = sound(SIGN, hire, travel, offer={"jumps": 1}, Ships=[UNION])
    assert cash(report) == [-50_000, 0, -(120_000 + 150_000)]


def test_each_month_pays_the_roster_that_ends_it():
    report = sound(
        {"date": "3059-01-31"},
        event("Killed", "Pilots", count=1, date="3059-02-01"),
        event("Wounded", "Pilots", count=2),
        event("Captured", "Pilots", count=1, date="3059-04-30"),
        MONTH,
        event("Back on duty", "Pilots", count=3, amount=500),
        MONTH,
    )
    assert [month.outgo for month in report.cash_flow[:5]] == [7_200, 5_700, 5_700, 4_200, 5_700 + 500]
    assert (states(report, "Pilots"), report.totals.as_of) == ({"Active": 3}, "3059-06-01")


def test_part_of_a_group_is_promoted_into_a_new_one_and_recruits_join_the_old():
    report = sound(
        event("Promote", "pilots", "Sergeant", quality="4/3", count=1),
        event("Hire", "Pilots", count=2),
        event("Second job", "Pilots #2", "Astech"),
        event("Assign", "Pilots", count=5, place="Able, Recon"),
        event("Hire", "Grunts", "Infantry", quality="Regular", count=2, place="First Battalion, Baker"),
        event("Anti-'Mech training", "Grunts", count=2),
    )
    assert [(line.title, line.count, line.monthly, line.assignment) for line in report.people] == [
        ("Pilots", 5, 7_500, "Able, Recon"),
        ("Sergeant Pilots", 1, 3_000 + 240, ""),
        ("Grunts", 2, 3_000, "First Bn, Baker"),
    ]


@pytest.mark.parametrize(
    ("log", "field", "reason"),
    [
        ([event("Killed", "Pilots")], "H", "Type how many"),
        ([event("Killed", "Pilots", count=5)], "H", "can apply to 4"),
        ([event("Killed", "Pilot", count=1)], "E", 'Did you mean "Pilots"'),
        ([event("Back on duty", "Pilots", count=1)], "E", "Pilots is active"),
        ([event("Hire", "Cookie", "Cook", quality="Green")], "F", "Unknown position"),
        ([event("Hire", "Ace", "MechWarrior")], "G", "quality is blank"),
        ([event("Buy", "", "Wasp", amount=5)], "M", "type is unknown"),
        ([event("Buy", "", "Wasp", unit_type="BattleMech", tons=20)], "J", "no list price"),
        ([event("Charter", "", "Overlord", count=9)], "F", "mercenaries.charters.Overlord"),
        ([event("Hand over salvage", "", "Wasp", **WASP)], "D", "No contract is under way"),
        ([event("Repair", "Crab", count=1, price=5)], "J", "list price of 4,000,000"),
        ([event("Promote", "Pilots", "Veteran", count=4)], "F", "Move it under Quality"),
        ([event("Dismiss", "Pilots", count=1, price=500)], "J", "Move the sum under C-bills"),
        ([event("Charter", "", "Leopard", count=1, amount="none")], "I", "needs a rate"),
        ([SIGN], "E", "No offer is open"),
        ([{"date": "3059-02-01"}, {"date": "3059-01-31"}], "C", "has reached 3059-02-01"),
    ],
)
def test_a_refused_row_names_its_cell_and_leaves_no_trace(log, field, reason):
    report = career(*log)
    [problem] = report.problems
    assert (problem.sheet, problem.column, reason in problem.message) == ("Log", field, True)
    assert (report.roster, report.totals.balance) == (career().roster, 100_000)


def test_the_prices_of_machines():
    report = sound(
        event("Repair", "Crab", count=1),
        event("Destroyed", "Crab", count=2),
        event("Replace", "Crab", count=1),
        event("Sell", "Crab", count=2),
        event("Refit", "Crab", "Crab II", count=1, price=PRICE + 100),
        event("Buy", "Ann", "Wasp", **WASP),
        event("Refit", "Ann", "Wasp II", price=1_000_000, tech="Level 2"),
        event("Sell", "Wasp", amount=5),
    )
    assert cash(report) == [
        -1_000_000,
        0,
        -2_000_000,
        1_000_000 + 2_000_000,
        -250_000,
        -1_600_000,
        -600_000,
        5,
    ]
    assert [(line.name, line.count) for line in report.equipment] == [("Crab", 1), ("Crab II", 1)]


def test_a_refit_gives_the_new_variants_figures_to_nothing_else():
    refit = event("Refit", "Crab", "Crab II", count=1, price=9_000_000, tech="Clan", omni="yes")
    report = sound(refit, event("Sell", "Crab", count=1))
    assert [(line.count, line.tech, line.monthly) for line in report.equipment] == [
        (2, "Level 1", 600),
        (1, "Clan", 400),
    ]
    assert cash(report) == [-5_000_000, PRICE // 2]
    assert "Crab has no list price" in faults(career(refit, Equipment=[{**MECHS[0], "price": None}]))[0]


def test_a_machine_that_is_damaged_in_store_stays_there():
    report = sound(event("Store", "Crab", count=4), event("Damaged", "Crab", count=1))
    assert states(report, "Crab") == {"Stored": 3, "Stored, damaged": 1}


def test_an_outcome_never_counts_for_another_contract_than_it_names():
    report = career(SIGN, months(3), SIGN, event("Success", "One"), event("Failure", "Two"), Contracts=TWO)
    assert ["count for Two" in each for each in faults(report)] == [True]
    assert report.rating.record.amount == -10


def test_a_price_is_typed_once_and_a_house_rule_starts_on_its_day():
    rules = rows("key value since", ("mercenaries.prices.repair", 0.1, "3059-03-01"))
    log = (
        event("Repair", "Crab", count=1, price=1_000, date="3059-02-28"),
        event("Repair", "Crab", count=1, date="3059-03-01"),
    )
    assert cash(sound(*log, Equipment=[{**MECHS[0], "price": None}], Rules=rules)) == [-250, -100]


def test_battle_loss_goes_by_the_contract_under_which_the_harm_was_done():
    terms = rows("contract battle_loss", ("One", 0.2), ("Two", 0.5))
    damage, repair = event("Damaged", "Crab", count=1), event("Repair", "Crab", count=1)
    report = sound(damage, SIGN, repair, damage, months(3), SIGN, repair, repair, terms=terms, Contracts=TWO)
    repairs = [line.change for line in report.log if line.kind == "Repair"]
    assert repairs == [-1_000_000, -800_000, -500_000]


def test_a_wreck_is_compensated_once():
    terms = rows("contract battle_loss", ("One", 0.2))
    claim = event("Battle-loss claim", "Crab", count=1, amount=2_000_000)
    replace = event("Replace", "Crab", count=1)
    report = sound(
        SIGN, event("Destroyed", "Crab", count=2), claim, replace, replace, terms=terms, Contracts=TWO
    )
    assert sorted(line.change for line in report.log[2:]) == [-2_000_000, -1_600_000, 400_000]


def test_wrecks_and_stored_machines_cost_nothing_and_count_in_no_rating():
    sheets = {"Ships": [{**UNION, "capacity": 1}], "Command": {"name": "Testers", "influence": 4}}
    before = sound(**sheets).totals
    kept = event("Keep salvage", "", "Wasp", **WASP)
    stored = event("Replace", "Wasp"), event("Damaged", "Wasp"), event("Store", "Wasp")
    for log in [kept], [kept, *stored], [kept, *stored, event("Repair", "Wasp")]:
        after = sound(*log, **sheets).totals
        assert (after.rating, after.rating_points, after.idle_month) == ("C", 47, before.idle_month)
    back = sound(kept, *stored, event("Reactivate", "Wasp"), **sheets)
    assert (back.totals.rating, back.totals.damaged.working) == ("D", "Wasp")


@pytest.mark.parametrize(
    ("rights", "first", "gain", "excess"),
    [
        ("None", "Hand over salvage", 0, 0),
        ("Exchange", "Hand over salvage", 400, 0),
        ("Shared", "Sell salvage", 400, 300),
        ("Full", "Sell salvage", 700, 0),
    ],
)
def test_salvage_under_each_kind_of_rights(rights, first, gain, excess):
    log = SIGN, event(first, "", "Wasp", amount=700), event("Hand over salvage", "", "Flea", amount=300)
    report = sound(*log, offer={}, terms={"salvage": rights, "share": 0.4})
    assert (report.prospects.profit, report.salvage.total, report.salvage.excess) == (
        PROFIT + gain,
        1_000,
        excess,
    )


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"salvage": "Exchange", "share": 0.4}, "the employer takes every wreck"),
        ({"salvage": "Shared"}, "no Salvage share"),
        ({"command": "House"}, "no Salvage rights"),
    ],
)
def test_a_wreck_is_kept_only_by_right(terms, reason):
    assert reason in faults(career(SIGN, event("Keep salvage", "", "Wasp", **WASP), offer={}, terms=terms))[0]


@pytest.mark.parametrize(
    ("ending", "paid", "status", "record"),
    [
        (event("End early"), 3 * MONTHLY * 9 // 10 + 37_422, "Ended early", 5),
        (event("End early", amount="none"), 0, "Ended early", 5),
        (event("Breach", amount=-9_000), -9_000, "Breached", -25),
    ],
)
def test_an_early_end_stops_the_upkeep_and_settles_the_rest(ending, paid, status, record):
    log = SIGN, MONTH, event("Success"), event("Emergency extension"), ending, months(4)
    report = sound(*log, offer={"travel": 1})
    assert (report.prospects.profit, report.rights.status) == (paid - 3 * UPKEEP, status)
    assert report.rating.record.amount == record
    assert [month.name for month in report.cash_flow[:5]] == [
        "Signing",
        "Outbound 1",
        "Month 1",
        "Return 1",
        "Idle",
    ]


def test_garrison_duty_counts_the_months_served():
    report = sound(SIGN, months(36), event("Uneventful garrison"), offer={"months": 36})
    assert (report.rating.record.amount, report.history[0].outcome) == (5, "Uneventful garrison")


def test_one_contract_at_a_time():
    assert "One has 2 months to run" in faults(career(SIGN, MONTH, SIGN, Contracts=TWO))[0]


def test_an_offer_that_is_declined_or_passed_over_is_not_priced():
    offers = [{"name": "Junk"}, *TWO]
    report = sound(event("Sign", "One"), event("Decline"), Contracts=offers)
    assert [line.status for line in report.offers] == ["Declined", "Signed", "Declined"]


def test_the_next_offer_is_priced_for_when_this_contract_is_over():
    report = sound(SIGN, Contracts=TWO)
    assert [each.prospects.opening for each in report.contract] == [100_000, 100_000 + PROFIT]
    assert report.rights.name == "One"


def test_a_debt_outlasts_its_contract():
    report = sound(SIGN, event("Loan", amount=9_000), months(5), event("Repayment", amount=4_000), offer={})
    assert (report.totals.debt, report.prospects.profit) == (5_000, PROFIT)


def test_a_war_chest_below_zero_is_remarked():
    report = sound(months(14), event("Loan", amount=800))
    assert "fell in month 14 to -800" in remarks(report) and "stands at" not in remarks(report)
    assert "stands at -1." in remarks(command(History=rows("outcome profit", ("Other", -100_001))))


def test_a_typed_upkeep_stands_until_the_roster_changes():
    log = SIGN, MONTH, event("New upkeep", amount=9_000), MONTH, event("Killed", "Pilots", count=1)
    assert sound(*log, offer={"upkeep": 8_000}).prospects.upkeep.amount == 8_000 + 9_000 + 5_700


def test_a_typed_upkeep_may_be_nothing():
    assert sound(SIGN, MONTH, event("New upkeep", amount="none"), offer={}).prospects.upkeep.amount == UPKEEP


def test_the_forecast_follows_a_house_rule_as_the_months_will():
    rules = rows("key value since", ("mercenaries.salaries.MechWarrior", 1_000, "3059-03-01"))
    for more in [], [months(3)]:
        report = sound({**SIGN, "date": "3059-01-10"}, *more, offer={}, Rules=rules)
        assert report.prospects.profit == PROFIT - 4 * 2 * 250


def test_todays_rating_is_the_one_that_a_contract_would_get():
    rules = rows("key value since", ("mercenaries.rating.quality.Regular", 90, 2))
    before = sound(offer={}, Rules=rules)
    assert (before.totals.rating, before.basis.rating.value) == ("D", "D")
    assert sound(SIGN, event("Partial success"), offer={}, Rules=rules).totals.rating == "B"


def test_a_crew_of_several_machines_stands_for_none_of_them():
    machines = [{**MECHS[0], "pilot": "Pilots"}, {**WASP, "name": "Wasp", "pilot": "Pilots"}]
    [fault] = faults(career(event("Repair", "Pilots", count=1), Equipment=machines))
    assert "Pilots is the crew of Crab, Wasp" in fault
    assert {line.pilot for line in sound(event("Killed", "Pilots", count=4), Equipment=machines).roster} == {
        ""
    }


def test_a_crew_leaves_its_machine_for_one_that_is_bought_but_not_for_a_wreck():
    log = event("Buy", "Ann", "Wasp", **WASP), event("Keep salvage", "Ann", "Flea", amount=9)
    report = sound(*log, event("Repair", "Ann"), Equipment=[{**MECHS[0], "count": 1, "pilot": "Ann"}])
    assert ([line.name for line in report.roster if line.pilot], cash(report)[-1]) == (["Wasp"], -400_000)


def test_a_pilots_name_does_not_pass_to_a_namesake_of_their_old_machine():
    log = event("Buy", "Ann", "Wasp", **WASP), event("Sell", "Ann"), event("Buy", "Bo", "Wasp", **WASP)
    assert 'Unknown machine or ship "Ann"' in faults(career(*log, event("Repair", "Ann")))[0]


def test_a_repair_of_a_sound_machine_says_so():
    repair = event("Repair", "Crab", count=1)
    report = sound(event("Damaged", "Crab", count=1), repair, repair)
    assert ["had no damage" in line.working for line in report.log] == [False, False, True]


def test_a_jumpships_charter_rate_is_not_passed_over_in_silence():
    ships = [UNION, {"vessel": "JumpShip", "tenure": "Chartered", "rate": 80_000}]
    assert "Only a DropShip's rate counts" in remarks(sound(offer={"jumps": 1}, Ships=ships))


def test_a_wreck_that_names_a_contract_never_escapes_its_rights():
    log = SIGN, months(3), event("Sell salvage", "One", "Wasp", **WASP)
    assert "One is over" in faults(career(*log, offer={"name": "One"}, terms={"salvage": "None"}))[0]


def test_garrison_duty_counts_no_more_months_than_the_contract_has():
    assert "3 months left" in faults(career(SIGN, event("Uneventful garrison", count=36), offer={}))[0]


def test_a_contract_that_has_ended_early_is_not_to_be_ended_again():
    assert "Sign in the month after" in faults(career(SIGN, event("End early"), SIGN, Contracts=TWO))[0]


def test_a_first_date_after_signing_is_remarked():
    assert "Date the Sign row" in remarks(sound(SIGN, event("Success", date="3059-04-01"), offer={}))


def test_a_ship_that_is_bought_under_contract_sits_out_only_that_journey():
    prize = event("Buy DropShip", "Prize", "Leopard", count=1, amount="none"), event("Stay behind", "Prize")
    report = sound(SIGN, *prize, months(3), event("Travel", count=1), offer={})
    assert cash(report)[-1] == -50_000


def test_other_ships_than_a_contract_was_signed_with_are_remarked():
    sheets = {"offer": {"jumps": 1, "transport": 25_000}, "terms": {"chartered": 0.5}}
    assert "charter bill" not in remarks(sound(SIGN, Ships=[UNION], **sheets))
    assert "would earn 50,000" in remarks(sound(SIGN, Ships=[UNION, {**UNION, "name": "Prize"}], **sheets))


def test_the_chart_counts_months_and_not_rows():
    report = sound(event("Loan", amount=5), SIGN, offer={})
    assert [month.elapsed for month in report.cash_flow] == [0, 0, 1, 2, 3, 3]


def test_a_doctor_is_a_medic_unless_a_house_rule_has_doctors():
    hire = event("Hire", "Doc", "Doctor", quality="Regular")
    rules = rows("key value", ("mercenaries.positions.Doctor", "Medic"), ("mercenaries.salaries.Doctor", 900))
    assert [sound(hire, **more).people[-1].biweekly for more in ({}, {"Rules": rules})] == [320, 900]


NAMES = ["Astechs", "Rook Danvers", "Odile Marsh", "Commando COM-2D", "Wasp", "Leopard", ""]


@st.composite
def events(draw):
    """Mostly sound rows of any kind."""
    action, name, count = draw(st.sampled_from(Action)), draw(st.sampled_from(NAMES)), draw(st.integers(1, 3))
    amount = draw(st.sampled_from([None, 20_000, 300_000]))
    fitting = {
        "Time passes": {"count": count},
        "Hire|Promote": {"name": name, "what": "MechWarrior", "quality": "Veteran"},
        "Second job|Assign": {"name": name, "what": "Medic"},
        "Buy|Refit|Keep salvage|Sell salvage|Hand over salvage": {"name": name, "what": "Wasp", **WASP},
        "Charter|Buy DropShip|Travel": {"what": "Leopard", "count": count, "amount": amount},
        "Killed|Wounded|Captured|Damaged|Destroyed|Repair|Replace|Sell|Store": {"name": name, "count": 1},
        "Expense|Loan|Repayment|Withdrawal|Breach|End early|New upkeep": {"amount": amount},
        "Sign|Decline": {},
    }
    cells = next((cells for names, cells in fitting.items() if action in names.split("|")), {"name": name})
    return {"action": action.value, **cells}


def settled(report, ended):
    """All that has already happened: the Log's lines, the closed months and the contracts."""
    signed = [each for each in report.contract if each.signed]
    return (
        report.log,
        [
            month
            for month in report.cash_flow
            if not month.status and month.name not in ("Before signing", "Signing")
        ],
        [(each.basis, each.moves, each.payment, replace(each.rights, status="")) for each in signed],
        [(each.prospects, each.salvage, each.ledger, each.cash_flow) for each in signed[:ended]],
        report.founding.people,
    )


@settings(max_examples=120)
@given(st.integers(0, len(MAGPIES["Log"])), st.lists(events(), max_size=8), st.lists(events(), max_size=12))
def test_no_later_row_changes_an_earlier_figure(start, earlier, later):
    log = MAGPIES["Log"][:start] + earlier
    before = replay("command", MAGPIES | {"Log": log})
    after = replay("command", MAGPIES | {"Log": [*log, *later, MONTH]})
    ended = len(before.history) - len(MAGPIES["History"])
    for then, now in zip(settled(before, ended), settled(after, ended), strict=True):
        assert now[: len(then)] == then
    # The running total of the upkeep is the roster's, and no money comes from nowhere.
    last = after.cash_flow[-1]
    assert 191_000 + sum(month.income - month.outgo for month in after.cash_flow) == last.balance
    idle = replay("command", MAGPIES | {"Log": [*log, *later, months(30), MONTH]})
    assert idle.log[-1].change == -idle.totals.idle_month
