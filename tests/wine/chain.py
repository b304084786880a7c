"""The whole chain: owxl's VBA, xlwings' DLL, COM and a Windows Python. `.ci/wine` runs this."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

from owxl.app.menu import COMMANDS
from owxl.cells.formula import in_cell_order
from owxl.cells.registry import functions
from owxl.core.files import bundled
from owxl.paperwork import excel as excel_pdfs
from owxl.systems.outworlds.night.inputs import AFTER_GAME
from owxl.xlsx.reader import read_book
from tests.app.rosters import own_roster, saved
from tests.support.excel import REFUSED, SKIPPED, calls, saved_answers
from tests.support.vba.values import from_com
from tests.wine.pc import PACKAGES, PC

ONE_DRIVE = "https://d.docs.live.net/1a2b3c/Documents/lance.xlsx"
FORMAT_1 = Path(__file__).parents[1] / "hosts" / "windows" / "format-1.xlsm"


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    yield (pc := PC(tmp_path_factory.mktemp("users")))
    pc.end_python()


@pytest.fixture
def excel(pc):
    excel = pc.excel()
    excel.add_in = excel.open(pc.add_in)
    excel.open(saved(own_roster(), Path("lance.xlsx")), ONE_DRIVE)
    return excel


def test_doctor_starts_the_server(pc):
    run = pc.owxl("doctor")
    assert run.returncode == 0 and "server started, and calculated" in run.stdout, run.stdout + run.stderr


def test_every_example_through_the_add_in(excel):
    def argument(value):
        return SKIPPED if value is None else from_com(value) if isinstance(value, list | tuple) else value

    for each in functions():
        found = excel.add_in.call(each.name, *map(argument, in_cell_order(each, each.example)))
        assert found == (each.answer if isinstance(found, list) else pytest.approx(each.answer)), each.name
    assert not excel.messages


def test_columns_refusals_and_text(excel):
    def repair(address):
        return excel.add_in.call("OW_REPAIR", excel.range("My lance", address))

    assert repair("G2:G6") == [[""], [REFUSED], [1_239_277], [393_550], [411_660]]
    assert repair("F5:G5") == [[108, 393_550]]
    assert repair("G3") is REFUSED
    assert excel.add_in.call("OW_REPLACE", 10**10) == 5 * 10**9
    assert "Zoë 鉄 🤖" in excel.add_in.call("OW_EXPLAIN", "OW_REPAIR", "Zoë 鉄 🤖")


def test_an_upgraded_workbook_on_one_drive_beside_the_add_in(pc, excel):
    assert pc.owxl("upgrade", FORMAT_1, "-o", "army.xlsm").returncode == 0
    macros = excel.open(path := Path("army.xlsm"), ONE_DRIVE.replace("lance.xlsx", "army.xlsm"))
    assert "army.xlsm Calc" in excel.recalculated
    ((place, call),) = (each for each in calls(path.read_bytes()).items() if each[1].name == "OW_WORKBOOK")
    found = [cell for (cell,) in macros.call(call.name, *call.arguments)]
    assert found == saved_answers(path.read_bytes(), [place])[place]
    assert excel.add_in.call("OW_REPAIR", 8) == 2


def test_the_ribbon_adds_house_rules(excel):
    excel.add_in.click("Add house rules", "Outworlds")
    assert "The new sheet Rules" in excel.messages[-1]
    rules = load_workbook(excel.save(Path("after.xlsx")))["Rules"]
    row = next(cell.row for cell in rules["A"] if not cell.value and cell.row > 5)
    excel.range("Rules", f"A{row}:B{row}").vba_set("Value", from_com(["outworlds.repair_rate", 0.5]))
    assert excel.add_in.call("OW_REPAIR", 1000, 0, 0, 0, excel.range("Rules", "Rules")) == 500


def test_every_button(excel):
    for command in COMMANDS.values():
        said = len(excel.questions + excel.messages)
        excel.add_in.click(command.title)
        assert len(excel.questions + excel.messages) > said, command.title
    assert not excel.mishaps
    assert any(each.startswith("Wrote 1 form") or " forms in " in each for each in excel.messages)


def test_a_game_is_started(excel):
    """Its edits are single cells, which must cross COM as a block does."""
    excel.open(Path(shutil.copy(bundled("workbooks") / "cinder-lancers.xlsx", "force.xlsx")))
    excel.add_in.click("Start game")
    assert not excel.mishaps
    book = read_book(excel.save(Path("started.xlsx")))
    assert any("Marauder" in str(row) for row in book.board_grid(AFTER_GAME).rows)


def test_a_python_that_was_ended_starts_again(pc, excel):
    assert excel.add_in.call("OW_REPAIR", 8) == 2
    pc.servers[-1].kill()
    assert (excel.add_in.call("OW_REPAIR", 12), excel.messages) == (3, [])


@pytest.mark.parametrize(
    ("missing", "cause"),
    [
        (PACKAGES / "pydantic", "No module named 'pydantic'"),
        (Path(sys.prefix, "pyvenv.cfg"), "moved or removed"),
    ],
)
def test_a_broken_python_fails_once_with_its_cause(pc, excel, missing, cause):
    starts = pc.starts
    with pc.without(missing):
        assert [excel.add_in.call("OW_REPAIR", 8) for _ in range(100)] == [REFUSED] * 100
    (message,) = excel.messages
    assert cause in message and pc.starts == starts + 1
    excel.add_in.click("Troubleshoot")
    assert excel.add_in.call("OW_REPAIR", 8) == 2


def test_doctor_shows_why_the_server_fails(pc):
    with pc.without(PACKAGES / "xlwings" / "com_server.py"):
        run = pc.owxl("doctor")
    assert run.returncode == 1 and "No module named 'xlwings.com_server'" in run.stdout


def test_excel_is_looked_for_in_the_registry(pc):
    key = "HKCR\\Excel.Application"
    assert not excel_pdfs.is_installed()
    subprocess.run(
        ["reg", "add", f"{key}\\CLSID", "/d", "{00024500-0000-0000-C000-000000000046}", "/f"], check=True
    )
    try:
        assert excel_pdfs.is_installed()
    finally:
        subprocess.run(["reg", "delete", key, "/f"], check=True)
