"""Each limit of a command's replay, on both of its sides."""

import pytest

from tests.mercenaries.support import LANCE, MONTH, SIGN, command, faults, months, rows

ALL_RIGHTS = rows(
    "side subject choice",
    ("Employer", "Length"),
    ("Employer", "Payment"),
    ("Employer", "Command", "Liaison"),
    ("Employer", "Remuneration", "Not provided"),
    ("Employer", "Salvage", "Shared"),
    ("Employer", "Support", "Straight support"),
    ("Employer", "Transport", "Provided"),
)


@pytest.mark.parametrize(("second", "refused"), [(2_060, 0), (2_061, 1)])
def test_a_short_contracts_withdrawals_stop_at_what_is_in_trust(second, refused):
    log = [SIGN, MONTH, *rows("action amount", ("Withdrawal", 100_000), ("Withdrawal", second))]
    assert ["allows 2,060 more" in fault for fault in faults(command({}, Log=log))] == [True] * refused


@pytest.mark.parametrize(("passing", "refused"), [(2_399, 0), (2_400, 1)])
def test_the_length_of_a_career(passing, refused):
    assert ["at most 2,400 months" in fault for fault in faults(command(Log=months(passing)))] == [
        True
    ] * refused


def test_nobody_chooses_once_every_right_is_on_the_table():
    report = command({"freelancer": "Regular"}, Negotiation=ALL_RIGHTS)
    assert faults(report) == []
    assert [move.turn for move in report.moves] == ["Employer", "Mercenaries"] * 3 + [""]


def test_a_contract_that_hires_no_ships_needs_no_charter_move():
    moves = [*ALL_RIGHTS, {"side": "Mercenaries", "subject": "Sign"}]
    report = command({"freelancer": "Regular"}, Negotiation=moves, Log=SIGN)
    assert (faults(report), report.rights.status) == ([], "Signed")


def test_the_ledgers_total_leaves_out_the_advance():
    report = command({"advance": 0.25}, Log=[SIGN, {"action": "Expense", "amount": 500}])
    assert report.prospects.events == -500


@pytest.mark.parametrize(("by_company", "level"), [("no", "Battalion"), ("yes", "Company")])
def test_a_battalions_company_is_a_company_on_a_form_of_its_own(by_company, level):
    place = {"battalion": "First", "company": "Able"}
    report = command(
        Command={"name": "Testers", "by_company": by_company},
        **{sheet: [LANCE[sheet][0] | place] for sheet in ("People", "Equipment")},
    )
    assert [part.level for part in report.sub_unit] == [level]
