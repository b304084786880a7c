"""A use case gives cell edits, for a saved workbook or an open one. In a file they change nothing else."""

from importlib.metadata import version
from pathlib import Path

import openpyxl
import pytest

from owxl.app.battle import battle_logged
from owxl.catalog.index import Catalog
from owxl.imports.mul import read_mul
from owxl.sheets.book import book_in
from owxl.sheets.edits import NoRoomError, Values, appended
from owxl.sheets.workbook import OpenWorkbook
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.patch import patched
from owxl.xlsx.reader import read_book
from tests.app.rosters import WRECK
from tests.support.books import seen, write
from tools.rebuild import ROOT

CINDER = ROOT / "workbooks" / "cinder-lancers.xlsx"
FORMAT_1 = Path(__file__).parents[1] / "books" / "released" / "1" / "rust-buckets.xlsx"
PRIZE = {"action": "Ruling", "cost": 1000, "note": "=Best painted"}


def test_an_open_workbook_gives_the_same_report_and_edits_as_its_file():
    saved = SavedWorkbook(CINDER.read_bytes())
    values = {name: saved.grid(name).rows for name in saved.sheets}
    opened = OpenWorkbook(values, saved.names, {name: list(saved.formulas(name)) for name in saved.sheets})
    mul = read_mul(WRECK.encode(), "after.mul")
    assert book_in(opened).report() == book_in(saved).report()
    change = battle_logged(book_in(opened), mul, Catalog())
    assert change == battle_logged(book_in(saved), mul, Catalog())
    assert [["Marauder MAD-3R"]] in [edit.rows for edit in change.edits]


@pytest.mark.parametrize("row", [PRIZE, {"action": "Repair", "unit": "Nobody"}], ids=["sound", "problem"])
@pytest.mark.parametrize("path", [CINDER, FORMAT_1], ids=["format 2", "format 1"])
@pytest.mark.parametrize("saved_by_calc", [False, True])
def test_a_patched_copy_reads_as_if_it_were_recalculated(libreoffice, path, row, saved_by_calc):
    book = book_in(SavedWorkbook(libreoffice.recalculate(path) if saved_by_calc else path.read_bytes()))
    copy = patched(book.workbook, appended(book, {"Log": [row]}))
    assert seen(copy) == seen(libreoffice.recalculate(copy))
    gain = book_in(SavedWorkbook(copy)).report().totals.balance - book.report().totals.balance
    assert gain == row.get("cost", 0)


def test_an_added_row_is_looked_up(libreoffice, tmp_path):
    wasp = {"name": "Wasp WSP-1A", "type": "'Mech", "tons": 20, "bv": 384, "cost": 1_646_640}
    contents = {"Setup": [{"name": "F"}], "Scenarios": [{"limit": 6000}], "Units": [wasp]}
    book = read_book(write(tmp_path / "force.xlsx", "force", contents))
    row = {"scenario": 1, "action": "Sell salvage", "what": wasp["name"]}
    copy = patched(book.workbook, appended(book, {"Log": [row]}))
    assert book_in(SavedWorkbook(copy)).report().entries[0].amount == 1_646_640 / 4
    assert seen(copy) == seen(libreoffice.recalculate(copy))


def test_import_into_leaves_every_other_part_as_it_was(owxl, tmp_path):
    book = openpyxl.load_workbook(CINDER)
    book.create_sheet("Diary")["A1"] = "=Summary!B6/2"
    book["Log"].column_dimensions["D"].width = 41
    book.save("mine.xlsx")
    (tmp_path / "after.mul").write_text(WRECK)
    assert owxl("import", "after.mul", "--into", "mine.xlsx", "-o", "next.xlsx").status == 0
    old, new = (SavedWorkbook((tmp_path / name).read_bytes()) for name in ("mine.xlsx", "next.xlsx"))
    assert old.parts.keys() == new.parts.keys()
    assert all(old.sheets[name] == new.sheets[name] for name in ("Diary", "Printed", "Lists"))
    assert old.parts["xl/styles.xml"] == new.parts["xl/styles.xml"]
    assert openpyxl.load_workbook("next.xlsx")["Log"].column_dimensions["D"].width == 41


def test_a_full_sheet_is_upgraded_first(owxl, tmp_path):
    book = read_book(CINDER)
    spare = 300 - len(book.typed()["Log"])
    with pytest.raises(NoRoomError):
        appended(book, {"Log": [PRIZE] * (spare + 1)})
    (tmp_path / "full.xlsx").write_bytes(patched(book.workbook, appended(book, {"Log": [PRIZE] * spare})))
    (tmp_path / "after.mul").write_text(WRECK)
    run = owxl("import", "after.mul", "--into", "full.xlsx", "-o", "next.xlsx")
    assert run.status == 0 and "also upgraded" in run.out + run.err
    assert len(read_book(tmp_path / "next.xlsx").typed()["Log"]) == 301


def test_an_edit_clears_a_cell_and_keeps_text_as_text():
    saved = SavedWorkbook(CINDER.read_bytes())
    copy = SavedWorkbook(patched(saved, [Values("Setup", 6, 2, [["=1+1"], [None]])]))
    setup = book_in(copy).report().setup
    assert (setup.name, setup.commander) == ("=1+1", "")


def test_the_version(owxl):
    assert owxl("--version").out == f"owxl {version('owxl')}\n"
