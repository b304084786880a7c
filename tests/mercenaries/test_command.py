from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.core.designs import Unit
from owxl.core.units import UnitType
from owxl.records.imported import sheet_row
from tests.mercenaries.support import (
    LANCE,
    MONTH,
    PROFIT,
    SIGN,
    command,
    event,
    faults,
    months,
    remarks,
    rows,
)
from tests.support.books import replay
from tools.examples.commands import LANTERNS

WARRIORS, MECHS = LANCE["People"], LANCE["Equipment"]
SHIP = "vessel dropship capacity tenure"


def test_a_command_without_a_contract_has_no_problem_and_no_worksheet():
    report = command()
    assert (faults(report), report.contract, report.sub_unit) == ([], [], [])
    assert [part.name for part in report.organization] == ["Whole command"]
    assert (report.totals.units, report.totals.payroll_monthly, report.totals.balance) == (4, 6_000, 100_000)


def test_the_dead_the_departed_and_the_destroyed_count_nowhere():
    gone = [
        {
            "name": "Ghost",
            "position": position,
            "quality": "Elite",
            "count": 40,
            "company": "Lost",
            "status": status,
        }
        for position in ("MechWarrior", "Technician", "Astech", "Negotiator", "Medic")
        for status in ("Dead", "Departed")
    ]
    wreck = {"unit_type": "OmniMech", "tons": 100, "tech": "Clan", "lance": "Lost", "status": "Destroyed"}
    more = {"People": LANTERNS["People"] + gone, "Equipment": [*LANTERNS["Equipment"], wreck]}
    after, before = replay("command", LANTERNS | more), replay("command", LANTERNS)
    assert (after.rating, after.whole, after.contract) == (before.rating, before.whole, before.contract)


def test_a_missing_row_refuses_only_what_depends_on_it():
    report = command({"employer": "Word of Blake", "support_costs": 1_200}, terms={"straight": 0.5})
    [problem] = report.problems
    assert (problem.where, "mercenaries.employers.Word of Blake" in problem.message) == ("Contracts!D6", True)
    assert (report.totals.payroll_monthly, report.payment.support.amount) == (6_000, 1_800)
    assert report.payment.monthly is report.payment.total is report.prospects is None

    typed = command({"employer": "Word of Blake", "employer_multiplier": 1.4})
    ruled = command(
        {"employer": "Word of Blake"}, Rules=rows("key value", ("mercenaries.employers.Word of Blake", 1.4))
    )
    assert typed.payment.monthly.amount == ruled.payment.monthly.amount == 37_800


def test_a_bad_row_is_reported_and_still_on_the_roster():
    report = command(
        People=[*WARRIORS, {"name": "Cookie", "position": "Cook", "quality": "Elite"}],
        Equipment=[*MECHS, {"unit_type": "Battle Armor", "troops": 4}, {"name": "Mystery"}],
    )
    assert [problem.where for problem in report.problems] == ["People!E7", "Equipment!H7", "Equipment!D8"]
    assert (report.totals.units, report.totals.people, report.totals.maintenance_monthly) == (6, 5, 2_000)
    assert "Cookie" in [line.title for line in report.whole.warriors.lines]


@pytest.mark.parametrize(
    ("staff", "hours"),
    [
        ([("Technician", "Regular", 3)], 3 * 25),
        ([("Technician", "Regular", 3), ("Astech",)], 40 + 40 + 25 + 20),
        ([("Mechanic", "Elite", 2), ("Technician", "Green", 2), ("Astech",)], 30 + 30 + 20),
    ],
)
def test_man_hours(staff, hours):
    report = command(People=WARRIORS + rows("position quality count", *staff))
    assert (report.support.needed, report.support.supplied.amount) == (200, hours)


def test_too_few_technicians_earn_a_note():
    assert "0% of the man-hours" in command().remarks[0].message


def test_a_week_in_the_workshop():
    people = [{**WARRIORS[0], "second_job": "Astech"}, {"position": "Technician", "quality": "Regular"}]
    plan = {
        "in_combat": "yes",
        "week": 70,
        "repairs": 30,
        "freelancers": 2,
        "quality": "Elite",
        "freelance_week": 50,
    }
    week = command(People=people, Workshop=plan).workshop
    assert (week.staff.amount, week.freelance.amount) == (80 + 20 * (0.8 + 0.6 + 0.4), 120)
    assert (week.spare.amount, week.fees.amount) == (116 + 120 - 200 - 30, 2 * 20 * (40 + 15))
    assert "at most 60" in faults(command(Workshop={"week": 70}))[0]


def test_breakdown_risk():
    report = command(Equipment=[{**MECHS[0], "weeks_missed": 2, "repair_week": 70}])
    assert report.equipment[0].risk.value == 0.5


def test_the_books_seven_sub_units():
    equipment = rows(
        "unit_type tons count", ("BattleMech", 50, 12), ("Aerospace", 50, 2), ("Infantry", None, 3)
    )
    report = command(
        Equipment=equipment, Ships=rows(SHIP, ("DropShip", "", 4), ("DropShip", "", 3, "Chartered"))
    )
    assert (report.rating.transport.amount, report.outfit.war_chest.amount) == (5, 23_333)


def test_history_feeds_the_record_and_the_war_chest():
    history = rows(
        "name outcome months profit",
        ("One", "Success", None, 500),
        ("Two", "Success"),
        ("Two", "Breach", None, -200),
        ("Two", "Breach"),
        ("Three", "Failure"),
        ("Four", "Uneventful garrison", 24),
        ("Five", "Uneventful garrison", 12),
        ("", "Idle", 2),
        ("", "Idle", 2, 14_400),
    )
    report = command(History=history)
    assert [line.record for line in report.history] == [5, 10, -20, -20, -30, -30, -25]
    assert (report.totals.rating, report.totals.balance) == ("F", 100_300)
    cure = "Type what the idle time cost, as a loss. With this roster it is -14,400."
    assert faults(report) == [f"History!G13: {cure}", f"History!G14: {cure}"]


def test_a_three_month_contract_pays_three_times():
    one, three = (command({"months": months}).payment for months in (1, 3))
    assert (one.pay.amount, three.pay.amount, three.total) == (37_800, 113_400, 113_400)


@pytest.mark.parametrize(("switch", "base"), [("no", 113_400 + 3_600), ("yes", 113_400)])
def test_the_base_of_the_fees(switch, base):
    rules = rows("key value", ("mercenaries.contract.fees_on_pay_alone", switch))
    money = command({}, terms={"straight": 1, "bonus": 0.1}, Rules=rules).payment
    assert (money.commission.amount, money.overhead.amount) == (base / 20, base / 20)
    assert (money.bonus.amount, money.most_advance.amount) == (base / 10, base / 4)


@pytest.mark.parametrize(("switch", "salaries"), [("no", 6_000), ("yes", 6_800)])
def test_ship_crews(switch, salaries):
    rules = rows("key value", ("mercenaries.ship_crews_are_combat_staff", switch))
    people = WARRIORS + rows("position quality", ("Vessel Crew", "Regular"))
    assert command({}, People=people, Rules=rules).basis.salaries.amount == salaries


def test_a_detachment_is_paid_for_itself():
    people = [{**WARRIORS[0], "company": name} for name in ("Able", "Baker", "Charlie")]
    assert command({"formations": "able, Charlie"}, People=people).basis.salaries.amount == 12_000
    assert 'Did you mean "Baker"' in faults(command({"formations": "Bakr"}, People=people))[0]


def test_figures_at_signing_outlast_the_roster():
    assert command({"salaries": 6_000, "points": 10}, People=[]).payment.monthly.amount == 37_800


def test_a_later_house_rule_does_not_reprice_the_contract():
    rules = rows("key value since", ("mercenaries.salaries.MechWarrior", 1_000, "3059-06-01"))
    for today, payroll in ("3059-05-31", 6_000), ("3059-06-01", 8_000):
        report = command({}, Log=[{**SIGN, "date": "3059-01-01"}, {"date": today}], Rules=rules)
        assert (report.basis.salaries.amount, report.totals.payroll_monthly) == (6_000, payroll)
        assert report.founding.people[0].monthly == 6_000


def test_transport_is_reimbursed_up_to_the_optimum():
    ships = rows(
        SHIP, ("DropShip", "Union", 3), ("JumpShip", "", 1), *[("DropShip", "Leopard", 0, "Chartered")] * 3
    )
    offer = {"jumps": 3, "optimum_number": 3, "optimum_cost": 400_000}
    report = command(offer, Ships=ships, terms={"owned": 0.3, "chartered": 0.4})
    owned, chartered = 300_000 + 150_000, 100_000 + 2 * 150_000
    assert report.payment.transport.amount == 0.3 * owned + 0.4 * chartered
    assert report.prospects.charters.amount == 3 * 120_000 + 3 * 150_000
    assert "runs out at Signing" in report.remarks[-1].message
    assert "cannot charter" in faults(command(offer | {"optimum_cost": 299_999}, Ships=ships))[0]


def test_a_ship_without_a_rate_matters_only_if_it_is_reimbursed():
    ships = rows(SHIP, ("DropShip", "Overlord", 9))
    assert command({"jumps": 2}, Ships=ships).prospects.charters.amount == 100_000
    report = command({"jumps": 2}, Ships=ships, terms={"owned": 0.3})
    assert ([problem.where for problem in report.problems], report.payment.pay.amount) == (
        ["Ships!C6"],
        113_400,
    )


def test_an_illegal_move_is_skipped_and_the_rest_go_on():
    moves = rows(
        "side subject choice",
        ("Employer", "Salvage", "None"),
        ("Us", "Salvage", "Full"),
        ("Us", "Salvage", "Exchange"),
    )
    report = command({"freelancer": "Elite"}, Negotiation=moves)
    assert ([move.pool for move in report.moves], report.rights.status) == ([12 + 15, 7], "In negotiation")
    assert ([problem.row for problem in report.problems], report.prospects.negotiator) == ([7], 7_200)


@pytest.mark.parametrize(
    ("offer", "sheets", "reason"),
    [
        ({"months": None}, {}, "length in months"),
        ({"advance": 0.3}, {}, "at most 25%"),
        ({}, {"Negotiation": rows("side subject", ("Us", "Length"))}, "Nobody negotiates"),
        (
            {},
            {"Negotiation": rows("side subject", ("Us", "Length")), "terms": {"bonus": 0.1}},
            "one of the two",
        ),
        ({}, {"terms": {"carried": "yes", "owned": 0.3}}, "no transport to reimburse"),
        ({}, {"Ships": rows(SHIP, ("DropShip", "Union", 3, "Chartered"))}, "number of jumps"),
        ({"jumps": 2}, {"terms": {"chartered": 0.4}}, "No DropShip"),
    ],
)
def test_a_contract_that_cannot_be_priced(offer, sheets, reason):
    report = command(offer, **sheets)
    assert (reason in faults(report)[0], report.prospects) == (True, None)


def test_own_ships_earn_their_opening_share_without_a_move():
    moves = rows("side subject choice", ("Employer", "Transport", "Not provided"))
    ships = rows(SHIP, ("DropShip", "Union", 3), ("JumpShip", "", 1))
    report = command({"freelancer": "Regular", "jumps": 2}, Negotiation=moves, Ships=ships)
    assert (faults(report), report.payment.transport.amount) == ([], (225_000 + 100_000) * 3 // 10)


@pytest.mark.parametrize(
    "employer",
    [
        "Taurian Concordat",
        "Periphery",
        "The Outworlds Alliance",
        "circinus federation",
        "Randis",
        "Herotitus",
    ],
)
def test_every_periphery_state_negotiates_worse(employer):
    rules = rows(
        "key value",
        ("mercenaries.rolls.offers.employers.10", "St. Ives Compact; Randis"),
        ("mercenaries.bargaining.periphery.Herotitus", "yes"),
    )
    report = command({"employer": employer, "employer_multiplier": 1, "freelancer": "Green"}, Rules=rules)
    assert report.basis.employer_target.amount == 5 + 1


def test_a_league_sets_what_a_forced_renegotiation_costs():
    moves = [*LANTERNS["Negotiation"], {"side": "Mercenaries", "subject": "Forced renegotiation"}]
    rules = rows("key value", ("mercenaries.bargaining.forced_loss", 0.75))
    assert replay("command", LANTERNS | {"Negotiation": moves}).moves[-1].pool == 94 * 0.75
    assert replay("command", LANTERNS | {"Negotiation": moves, "Rules": rules}).moves[-1].pool == 94 * 0.25


def test_a_charter_must_be_negotiated():
    moves = [move for move in LANTERNS["Negotiation"] if move["subject"] != "Chartered transport"]
    assert "Add a Chartered transport move" in faults(replay("command", LANTERNS | {"Negotiation": moves}))[0]


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        ([event("Withdrawal", amount=1)], "allows 0 more"),
        ([MONTH, event("Withdrawal", amount=102_061)], "allows 102,060 more"),
        ([event("Early draw")], "A-rated"),
        ([event("Battle-loss claim", amount=100)], "no battle-loss"),
        ([months(3), event("Emergency extension")], "is over"),
        ([event("Repayment", amount=5)], "You owe 0"),
        ([event("Loan")], "needs its amount"),
        ([event("Expense", amount=-5)], "without its sign"),
        ([event("Success", amount=5)], "takes no C-bills"),
        ([{"amount": 5}], "The Event is blank"),
        ([event("Expense", amount=5, undecided="Whose?")], "Whose? Settle it"),
        ([event("Breach")], "needs its settlement"),
    ],
)
def test_a_bad_event_is_skipped(log, reason):
    report = command({}, Log=[SIGN, *log])
    assert (reason in faults(report)[0], report.prospects.profit) == (True, PROFIT)


def test_three_extensions_and_no_more():
    report = command({}, Log=[SIGN, *[event("Emergency extension")] * 4])
    assert [month.income for month in report.cash_flow[-3:]] == [37_422, 40_824, 44_226]
    assert "only 3 times" in faults(report)[0]


def test_an_a_rated_command_draws_early():
    report = command({"points": 121}, Log=[SIGN, event("Early draw")])
    trust = 3 * 6_000 * 3 * 3 * Fraction(9, 10)
    assert (report.cash_flow[0].income, report.cash_flow[0].trust) == (trust * Fraction(98, 100), 0)


@given(
    st.integers(1, 14),
    st.booleans(),
    st.lists(
        st.tuples(
            st.sampled_from(["Loan", "Repayment", "Withdrawal", "Employer's assistance", "Expense"]),
            st.integers(1, 90_000),
        ),
        max_size=8,
    ),
)
def test_when_money_moves_never_changes_the_profit(length, withdraw, events):
    log = [SIGN, *[MONTH] * (length > 1), *rows("action amount", *events)]
    report = command({"months": length, "withdraw": withdraw, "advance": 0.25}, Log=log)
    spent = sum(amount for kind, amount in events if kind in ("Expense", "Employer's assistance"))
    assert report.prospects.profit == length * (37_800 * 9 // 10 - 7_200) - spent
    assert report.cash_flow[-1].trust == 0 <= min(month.trust for month in report.cash_flow)
    assert report.prospects.closing == 100_000 + sum(month.income - month.outgo for month in report.cash_flow)


def test_a_contract_already_in_history_earns_a_note():
    report = command({"name": "Long Dusk"}, History=rows("name outcome profit", ("long dusk", "Success", 5)))
    assert "History has a profit for this contract" in remarks(report)


def test_a_unit_from_the_catalogue_has_its_technology():
    name = "Mad Cat (Timber Wolf) Prime"
    unit = Unit(name, UnitType.MECH, 75, cost=24_233_125, omni=True, tech="Clan", level="Standard")
    report = command(Units=sheet_row(unit), Equipment={"name": name, "count": 4})
    # Regular is 10. Clantech counts double, and 200% is 17 steps above 30%.
    assert (faults(report), report.totals.rating_points) == ([], 10 + 17 * 5)
    assert "An Omni is never Level 1" in remarks(command(Equipment={**MECHS[0], "omni": "yes"}))


@pytest.mark.parametrize(
    ("tech", "level", "expected"),
    [
        ("Inner Sphere", "Introductory", "Level 1"),
        ("Inner Sphere", "Standard", "Level 2"),
        ("Mixed (Clan Chassis)", "", "Level 2"),
        ("Level 2", "", "Level 2"),
        ("Inner Sphere", "", ""),
    ],
)
def test_a_catalogues_words_for_technology(tech, level, expected):
    assert Unit("Any", tech=tech, level=level).technology == expected


@pytest.mark.parametrize(("capacity", "cell"), [(1, "Contracts!H6"), (None, "Ships!D6")])
def test_too_little_lift_is_a_problem(capacity, cell):
    ships = rows(SHIP, ("DropShip", "Leopard", capacity, "Chartered"))
    sheets = {"Equipment": {**MECHS[0], "count": 8}, "terms": {"chartered": 0.4}}
    assert [each.where for each in command({"jumps": 2}, Ships=ships, **sheets).problems] == [cell]
    assert faults(command({"jumps": 2}, Ships=[{**ships[0], "capacity": 2}], **sheets)) == []


def test_an_own_jumpship_is_never_billed_for_want_of_its_capacity():
    ships = rows(SHIP, ("JumpShip",), ("DropShip", "Union", 3))
    one = command({"jumps": 2}, Ships=ships)
    assert (faults(one), one.prospects.charters.amount) == ([], 0)
    assert "Ships!D6: Type its Capacity" in faults(command({"jumps": 2}, Ships=[*ships, ships[1]]))[0]


def test_battle_loss_is_never_signed_below_its_minimum():
    dropped = [move for move in LANTERNS["Negotiation"] if move["subject"] != "Battle loss"]
    assert "at least 2%" in faults(replay("command", LANTERNS | {"Negotiation": dropped}))[0]
    assert "at least 2%" in faults(command({}, terms={"battle_loss": 0.015}))[0]


def test_a_breach_cancels_successes_and_not_failures():
    history = rows("name outcome", *[("One", "Failure")] * 3, ("One", "Success"), ("One", "Breach"))
    assert [line.record for line in command(History=history).history] == [-10, -20, -30, -25, -55]


@pytest.mark.parametrize(("quality", "second", "pay"), [("Elite", None, 4_500), ("Regular", "Elite", 1_500)])
def test_only_green_or_regular_personnel_negotiate_on_double_duty(quality, second, pay):
    person = {"position": "MechWarrior", "second_job": "Negotiator", "second_quality": second}
    report = command({}, People={**person, "quality": quality})
    assert "Only Green or Regular" in faults(report)[0]
    assert (report.totals.payroll_monthly, report.basis.pool) == (pay, None)
    assert command({}, People={**person, "quality": "Regular", "second_quality": "Regular"}).basis.pool


def test_staffing_counts_infantry_and_ship_crews():
    equipment = rows("unit_type troops armor", ("Infantry",), ("Infantry", 21), ("Battle Armor", 4, 9))
    ships = rows(
        SHIP,
        ("DropShip", "Condor"),
        ("JumpShip", "Scout"),
        ("DropShip", "Union"),
        ("DropShip", "Fortress", 0, "Chartered"),
    )
    people = rows("position quality count", ("Regular Infantry", "Green", 50), ("Vessel Crew", "Green", 40))
    posts = {post.name: post for post in command(Equipment=equipment, Ships=ships, People=people).posts}
    assert (posts["Infantry"].short, posts["Ship crews"].short) == (28 + 21 + 4 - 50, 24 + 18 + 1 - 40)
    assert "mercenaries.rolls.ships.dropships.Union" in posts["Ship crews"].working
