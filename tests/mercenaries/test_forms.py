from collections import Counter

import pytest

from owxl import print_forms
from owxl.paperwork.forms import Form
from tests.mercenaries.support import LANCE, regiment
from tests.paperwork.support import opened, visible
from tests.support.books import replay, write
from tools.examples.commands import LANTERNS, MAGPIES
from tools.rebuild import ROOT

ADDITIVE = (
    "people",
    "units",
    "tons",
    "payroll_monthly",
    "maintenance_monthly",
    "hours_needed",
    "hours_supplied",
)


def export(folder, contents):
    """The documents of one command: its own SF 3068, its sub-units' and its contract worksheets."""
    outcome = print_forms([write(folder / "command.xlsx", "command", contents)], folder / "out")
    assert not outcome.problems
    patterns = ("* - sf3068.xlsx", "*sub-unit*.xlsx", "*contract-worksheet*.xlsx")
    [whole], parts, contracts = (sorted((folder / "out").rglob(pattern)) for pattern in patterns)
    return whole, parts, contracts


def printed_strength(document):
    """The first row of the form that holds all the figures of its strength."""
    rows = ([cell for cell in row if cell is not None] for row in opened(document).worksheets[0].values)
    figures = [(row, [cell for cell in row if not isinstance(cell, str)]) for row in rows]
    totals = (numbers for row, numbers in figures if row[:1] == ["Total"] or "sub-unit" in document.name)
    return next(numbers for numbers in totals if len(numbers) == len(ADDITIVE))


def test_a_regiment_exports_with_nobody_missing(tmp_path):
    contents = regiment()
    whole, parts, contracts = export(tmp_path, contents)
    assert (len(parts), contracts) == (4, [])
    people = [f"{person.get('rank', '')} {person['name']}".strip() for person in contents["People"]]
    everyone = {*people, *(machine["name"] for machine in contents["Equipment"])}
    assert len(everyone) == 700 + 108
    pilots = {machine["pilot"] for machine in contents["Equipment"]}  # Named again beside their machines.
    for documents in ([whole], parts):
        printed = Counter(value for document in documents for value in visible(document))
        assert everyone <= printed.keys()
        assert {printed[name] for name in everyone - pilots if not name.startswith("Lieutenant")} == {1}
    sums = [sum(column) for column in zip(*map(printed_strength, parts), strict=True)]
    assert sums == printed_strength(whole)
    assert sums[:2] == [700, 108]


@pytest.mark.parametrize(("by_company", "forms"), [("no", 3 + 1), ("yes", 9 + 1)])
def test_sub_units_add_up_to_the_command(by_company, forms):
    contents = regiment() | {"Ships": [{"vessel": "DropShip", "upkeep": 500}]}
    contents["Command"][0]["by_company"] = by_company
    report = replay("command", contents)
    assert len(report.sub_unit) == forms
    for figure in ADDITIVE:
        parts = (getattr(part, figure) for part in report.organization)
        units = (getattr(unit.strength, figure) for unit in report.sub_unit)
        assert sum(parts) == sum(units) == getattr(report.whole.strength, figure)


def test_a_reinforced_company_takes_two_pages_and_each_sub_unit_one(tmp_path):
    whole, parts, _ = export(tmp_path, LANTERNS)
    assert [len(opened(document).worksheets) for document in (whole, *parts)] == [2, 1, 1, 1]
    assert "Recon" in visible(parts[1]) and "Lantern Co, Recon" in visible(whole)
    assert not {"Long Night", "Tin Whistle"} & {value for part in parts for value in visible(part)}


def test_every_contract_of_a_career_has_its_worksheet(tmp_path):
    whole, _, contracts = export(tmp_path, MAGPIES)
    names = [path.stem.rpartition(" - ")[2] for path in contracts]
    assert names == ["Bright Buttons", "Long Winter", "Loose Change", "Second Helping"]
    assert {"Repair", -38_400, "Completed", 378_100} <= set(visible(contracts[2]))
    assert {"3060-02-01", 200_000, "Stinger STG-3R", "Wreck", "Long Winter"} <= set(visible(whole))


def empty_rows(document):
    """The ruled rows that show and hold nothing."""
    return sum(
        not sheet.row_dimensions[row[0].row].hidden
        and sheet.row_dimensions[row[0].row].height == 15
        and all(not str(cell.value or "").strip() for cell in row)
        for sheet in opened(document)
        for row in sheet.iter_rows()
    )


def test_only_a_blank_form_has_a_grid_of_empty_rows(tmp_path):
    *_, contracts = export(tmp_path, MAGPIES)
    (tmp_path / "blank.xlsx").write_bytes(Form(ROOT / "templates" / "contract-worksheet.xlsx").blank(""))
    assert empty_rows(contracts[0]) <= 3 < 30 <= empty_rows(tmp_path / "blank.xlsx")


def test_one_long_list_takes_the_room_that_the_others_leave(tmp_path):
    people = [{"name": f"Warrior {n}", "position": "MechWarrior", "quality": "Green"} for n in range(36)]
    whole, _, _ = export(tmp_path, LANCE | {"People": people})
    assert len(opened(whole).worksheets) == 2


@pytest.mark.parametrize("name", ["sf3068", "sf3068-sub-unit", "contract-worksheet"])
def test_money_has_one_format(name):
    book = opened(ROOT / "templates" / f"{name}.xlsx")
    formats = {cell.number_format for sheet in book for row in sheet.iter_rows() for cell in row}
    assert not [each for each in formats if ".00" in each]


def test_names_print_as_typed(tmp_path):
    names = ["=1+1", "Zoë O’Neil"]
    people = [{"name": name, "position": "MechWarrior", "quality": "Elite"} for name in names]
    whole, _, _ = export(tmp_path, LANCE | {"People": people})
    cells = [cell for sheet in opened(whole, values=False) for row in sheet.iter_rows() for cell in row]
    assert [(cell.value, cell.data_type) for cell in cells if cell.value in names] == [
        (name, "s") for name in names
    ]


def test_the_forms_print_the_reports_figures(tmp_path):
    report = replay("command", LANTERNS)
    whole, parts, [contract] = export(tmp_path, LANTERNS)
    assert len(parts) == 3
    assert {report.totals.payroll_monthly, report.totals.balance, "Long Night"} <= set(visible(whole))
    assert "Ewan Prosser" not in visible(whole)
    money = {report.payment.total, report.payment.net, report.prospects.profit, report.basis.pool.amount}
    assert {*money, "Seize the agenda", "Kikuyu"} <= set(visible(contract))
