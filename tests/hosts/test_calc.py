"""What only a real spreadsheet program can show."""

import os
import subprocess
import venv
from io import BytesIO

import pytest
from openpyxl import load_workbook

from owxl.hosts import libreoffice as host
from owxl.paperwork.soffice import headless
from owxl.xlsx.reader import read_book
from tests.support.books import write
from tests.support.libreoffice import PATIENCE
from tests.support.sheets import sheet_of_calls

REPAIR = sheet_of_calls([("POOL_REPAIR", 100, None, None, [["pool.repair_rate", 0.5]])])


def test_a_sum_over_a_refusal_is_an_error(libreoffice):
    with libreoffice.open(REPAIR) as book:
        book.type("Calls", {"A2": "=OW_REPAIR(-1)", "A3": "=SUM(A1:A2)", "A4": "=OW_REPAIR()"})
        assert [book.shown("Calls", cell) for cell in ("A1", "A3", "A4")] == ["50", "#VALUE!", "#VALUE!"]


def test_a_column_with_a_heading_is_refused_only_there(libreoffice):
    with libreoffice.open(
        sheet_of_calls([("OW_SELL", [["Cost", 8], [1000, 16], [None, 24], [2000, 32]])])
    ) as book:
        for area, given in ("B1:B4", "A1:A4"), ("C1:C4", "A:A"), ("D1:E1", "A2:B2"):
            book.enter_array("Calls", area, f"=OW_REPAIR($Data.{given})")
        assert book.values("Calls", "B1:C4") == [[None, None], [250, 250], ["", ""], [500, 500]]
        assert book.values("Calls", "D1:E1") == [[250, 4]]
        book.type("Calls", {"F1": "=SUM(B1:B4)", "F2": "=SUM(OW_REPAIR($Data.A2:A4))"})
        assert [book.shown("Calls", cell) for cell in ("F1", "F2")] == ["#VALUE!", "750"]


def test_only_ctrl_shift_enter_shows_a_whole_column(window, tmp_path):
    (path := tmp_path / "own.xlsx").write_bytes(sheet_of_calls([("OW_SELL", [[1000], [2000], [4000]])]))
    with window.open(path) as calc:
        calc.type("Data", "B1", "=OW_REPAIR(A1:A3)")
        calc.go("Data", "C1")
        window.xdotool("type", "--delay", 20, "=OW_REPAIR(A1:A3)")
        calc.press("ctrl+shift+Return")
        typed = load_workbook(BytesIO(calc.save()), data_only=True)["Data"]
    assert list(typed.values) == [(1000, 250, 250), (2000, None, 500), (4000, None, 1000)]


def test_a_saved_workbook_follows_each_edit(libreoffice):
    with libreoffice.open(libreoffice.recalculate(REPAIR)) as book:
        book.type("Data", {"A1": 200})
        assert book.shown("Calls", "A1") == "100"
        book.type("Data", {"B4": 0.1})
        assert book.shown("Calls", "A1") == "20"


@pytest.mark.parametrize("saved_before", [False, True])
def test_the_first_edit_of_an_owxl_workbook_shows(libreoffice, tmp_path, saved_before):
    bought = {"action": "Buy", "unit": "AgroMech", "role": "Infantry", "points": 62}
    workbook = write(tmp_path / "army.xlsx", "pool", {"Events": [bought]})
    with libreoffice.open(libreoffice.recalculate(workbook) if saved_before else workbook) as book:
        for typed, change in (50, "-50"), ("=POOL_REPAIR(160)", "-40"):
            book.type("Events", {"G6": typed})
            assert book.shown("Events", "A6").strip() == change


def test_a_range_may_hold_calls_that_are_yet_to_be_calculated(libreoffice):
    with libreoffice.open(REPAIR) as book:
        book.type("Calls", {"B1": '=OW_EXPLAIN("POOL_REPAIR";B2)', "B302": 1})
        book.type("Calls", {f"B{row}": f"=POOL_REPLACE(B{row + 1})+1" for row in range(2, 302)})
        book.type("Calls", {"B302": 100})
        assert book.shown("Calls", "B1").endswith(": 100")


def test_explain_takes_skipped_arguments_and_none_at_all(libreoffice):
    with libreoffice.open(REPAIR) as book:
        book.type("Calls", {"B1": '=OW_EXPLAIN("POOL_REPAIR";Data.A1;;;Data.A4:B4)', "B2": "=OW_EXPLAIN()"})
        assert book.shown("Calls", "B1") == "50% of 100 (Aftermath): 50"
        assert book.shown("Calls", "B2").startswith("Refused.")


def test_a_range_may_lie_in_columns_that_were_never_used(libreoffice):
    with libreoffice.open(REPAIR) as book:
        book.type("Calls", {"A2": '=OW_EXPLAIN("POOL_REPAIR";100;;;XA1:XC9)', "A3": "=A2", "A4": "=1/0"})
        book.recalculate()
        assert book.shown("Calls", "A3") == "25% of 100 (Aftermath): 25"


@pytest.mark.usefixtures("libreoffice")
def test_calc_answers_when_started_from_a_virtual_environment(tmp_path):
    profile = tmp_path / "Zoë's profile"
    host.set_up(profile)
    venv.create(tmp_path / "venv", symlinks=True)
    terminal = {
        **os.environ,
        "PATH": f"{tmp_path / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "VIRTUAL_ENV": str(tmp_path / "venv"),
        # Neither these nor the working folder may reach the worker. LibreOffice's Python would not start.
        "PYTHONHOME": str(tmp_path),
        "PYTHONPATH": str(tmp_path),
    }
    (tmp_path / "pydantic.py").write_text("raise SystemExit")
    (tmp_path / "calls.csv").write_text("=OW_REPAIR(1574200)\n=POOL_REPAIR(100)\n")
    command = headless(profile, "--convert-to", "csv", "--outdir", "out", "calls.csv")
    subprocess.run(command, cwd=tmp_path, env=terminal, timeout=PATIENCE, check=True)
    assert (tmp_path / "out" / "calls.csv").read_text().split() == ["393550", "25"]


def test_keys_typed_during_a_recalculation_keep_their_order(window, tmp_path):
    # No key comes twice running, which at this speed would pass for one held down.
    units = [f"{letter}-mech" for letter in "ABCDEFGHIJKL"]
    path = write(tmp_path / "hurried.xlsx", "pool", {})
    (heading,) = (cell for cell in load_workbook(path)["Events"][5] if cell.value == "Unit")
    with window.open(path) as calc:
        calc.go("Events", heading.offset(row=1).coordinate)
        window.xdotool("type", "--delay", 1, "".join(f"{unit}\r" for unit in units))
        events = load_workbook(BytesIO(calc.save()))["Events"]
    assert [events.cell(row, heading.column).value for row in range(6, 18)] == units


def test_true_is_no_rate_whether_live_or_saved(libreoffice, tmp_path):
    contents = {"Player": [{"name": "Army"}], "Rules": [{"key": "pool.repair_rate", "value": 1}]}
    path = write(tmp_path / "army.xlsx", "pool", contents)
    (key,) = (cell for cell in load_workbook(path)["Rules"]["A"] if cell.value == "pool.repair_rate")
    with libreoffice.open(path) as book:
        assert "No problems" in book.shown("Events", "A3")
        book.type("Rules", {f"B{key.row}": "TRUE"})
        live = book.shown("Events", "A3")
        path.write_bytes(book.save())
    assert "1 problem" in live and live == read_book(path).report().banner
    with libreoffice.open(path) as book:  # Calc has made it the formula =TRUE().
        book.recalculate()
        assert book.shown("Events", "A3") == live
