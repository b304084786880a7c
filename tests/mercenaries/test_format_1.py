"""Commands that the first release saved. Never rebuild those in `format-1`."""

from pathlib import Path

import pytest
from openpyxl.comments import Comment

from owxl import print_forms
from owxl.catalog import store
from owxl.catalog.index import Catalog
from owxl.core.designs import Unit
from owxl.xlsx.reader import read_book
from tests.books.upgrades import RELEASED, edited, errors, upgraded, values
from tests.paperwork.support import visible

HERE = Path(__file__).with_name("format-1")
LEDGER = HERE / "ledger.xlsx"
FILES = [RELEASED / "iron-lanterns.xlsx", LEDGER, HERE / "unsigned.xlsx"]
KEPT = ("Dragoons Rating", "Rating points", "Monthly payroll", "Current contract's profit")


def summary(data):
    cells = values(data)["Summary"]
    labelled = {
        label: cells.get(f"B{place[1:]}") for place, label in reversed(cells.items()) if place[0] == "A"
    }
    return [labelled[label] for label in KEPT]


def report_of(data, folder):
    (folder / "saved.xlsx").write_bytes(data)
    return read_book(folder / "saved.xlsx").report()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_keeps_its_rating_payroll_and_profit(path, owxl, libreoffice, tmp_path):
    released = summary(path.read_bytes())  # As that release worked them out.
    new, _ = upgraded(owxl, path.read_bytes())
    for data in path.read_bytes(), new:
        report = report_of(data, tmp_path)
        totals = report.totals
        assert [
            totals.rating,
            totals.rating_points,
            totals.payroll_monthly,
            totals.contract_profit,
        ] == released
        assert report.problems == []
        assert summary(libreoffice.recalculate(data)) == released
    assert not print_forms([path], tmp_path / "out").problems
    assert released[-1] in visible(next((tmp_path / "out").rglob("*contract-worksheet*.xlsx")))


def test_its_ledger_still_answers_in_calc(libreoffice):
    with libreoffice.open(LEDGER) as opened:
        opened.type("Ledger", {"A12": 3, "B12": "Expense", "C12": 1_000, "A13": 9, "B13": "Income", "C13": 5})
        assert opened.shown("Ledger", "E12").strip() == "-1,000"
        assert "Ledger!A13" in opened.shown("Ledger", "A4")
        assert summary(opened.save())[-1] == summary(LEDGER.read_bytes())[-1] - 1_000


def test_an_upgrade_keeps_the_users_cells_on_the_sheets_that_it_retires(owxl, libreoffice, tmp_path):
    def annotate(book):
        book["Ledger"]["K6"], book["Ledger"]["K7"], book["Terms"]["F8"] = "Ask Kim", "=C6/2", "Shake on it"
        book["Contract"]["B6"].comment = Comment("A trap?", "Me")
        book.create_sheet("Log").append(["My diary", "=Ledger!C6", "=Contract!B6"])

    new, said = upgraded(owxl, edited(LEDGER, annotate))
    sheets = values(libreoffice.recalculate(new))
    assert [sheets["Ledger (old)"][cell] for cell in ("K6", "K7")] == ["Ask Kim", 24_000]
    assert sheets["Terms (old)"]["F8"] == "Shake on it"
    assert "no longer reads" in sheets["Terms (old)"]["A3"]
    assert list(sheets["Log (yours)"].values()) == ["My diary", 48_000, "Operation Loose Change"]
    assert len(said) == 4 and not [line for line in said if line.startswith("Not carried")]
    assert list(values(new))[-3:] == ["Contract (old)", "Terms (old)", "Ledger (old)"]
    assert errors(new) == set()
    assert report_of(new, tmp_path).totals == read_book(LEDGER).report().totals
    assert upgraded(owxl, new)[1] == []


def test_an_upgrade_gives_the_units_sheet_their_technology(owxl, tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path))
    store.save({store.IMPORTED: Catalog([Unit("Mad Cat (Timber Wolf) Prime", tech="Clan")])})
    old = (HERE / "mad-cats.xlsx").read_bytes()
    assert "An Omni is never Level 1" in str(report_of(old, tmp_path).remarks)
    assert report_of(upgraded(owxl, old)[0], tmp_path).totals.rating_points == 95
