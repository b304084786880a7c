"""The menu in real Calc: its edits without a window, and a newcomer's first hour in one."""

import subprocess
from io import BytesIO

import openpyxl
import pytest
from lxml import etree
from pypdf import PdfReader

from owxl.app import catalog
from owxl.hosts.libreoffice import set_up, undo
from owxl.hosts.profile import Profile
from owxl.paperwork.soffice import headless
from owxl.sheets.book import book_in
from owxl.sheets.reference_sheets import rule_rows
from owxl.xlsx.reader import read_book
from tests.app.rosters import PRICES, own_roster, saved
from tests.outworlds.test_game_night import GAME, force
from tests.support.books import replay, seen, write
from tests.support.libreoffice import PATIENCE
from tests.support.menu import CalcHost
from tests.support.window import wait_for
from tools.examples.force_season import do
from tools.rebuild import examples


@pytest.fixture
def lance(tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    (tmp_path / "units.csv").write_text(PRICES)
    catalog.add(tmp_path / "units.csv")
    return saved(own_roster(), tmp_path / "lance.xlsx")


@pytest.mark.parametrize("command", [("house_rules", "Outworlds"), ("unit_prices",)])
def test_one_undo_takes_a_command_back(libreoffice, lance, command):
    with libreoffice.open(lance) as calc:
        (host := CalcHost(calc)).run(*command)
        assert len(host.saved.sheets) > 2 and host.saved.names
        calc.ask("undo")
        assert (seen(host.data), host.saved.names) == (seen(lance.read_bytes()), {})
        assert len(host.saved.sheets) == 2


def test_one_undo_takes_back_the_rows_added_to_a_sheet(libreoffice, lance, tmp_path):
    (more := tmp_path / "more.csv").write_text("Name,Type,Tons,BV,Cost\nAtlas AS7-D,Mech,100,1897,9626000\n")
    with libreoffice.open(lance) as calc:
        (host := CalcHost(calc)).run("unit_prices")
        before = seen(host.data)
        assert "Added 1 unit" in host.run("unit_prices", "file", more)
        calc.ask("undo")
        assert seen(host.data) == before


def test_one_undo_brings_a_recorded_game_back_to_its_sheet(libreoffice, tmp_path):
    with libreoffice.open(write(tmp_path / "f.xlsx", "force", force(**GAME))) as calc:
        before = seen((host := CalcHost(calc)).data)
        host.run("apply_plan")
        assert calc.shown("After game", "A3") == book_in(host.saved).report().banner != before["Log", 2, 0]
        calc.ask("undo")
        assert seen(host.data) == before


def test_the_formula_that_is_offered_looks_a_price_up(libreoffice, lance):
    with libreoffice.open(lance) as calc:
        offered = CalcHost(calc).run("unit_prices").splitlines()[-1]
        calc.type("My lance", {"B4": "wasp wsp-1a ", "H4": offered})
        assert calc.values("My lance", "H4") == [[1_646_640]]


def test_an_edit_that_fails_is_told_and_can_be_undone(libreoffice, lance):
    with libreoffice.open(lance) as calc:
        edits = ["values", "Diary", "A1", [["Lost"]]], ["sheet", "More"], ["sheet", "Diary"]
        outcome, why = calc.ask("menu_step", ["apply", *edits])
        assert outcome == "failed" and "Undo" in why
        calc.ask("undo")
        assert list(CalcHost(calc).saved.sheets) == ["My lance", "Diary"]
        assert calc.shown("Diary", "A1") == "We held the bridge."


def test_prices_stay_text_and_fill_in_a_force(libreoffice, lance, tmp_path):
    path = write(tmp_path / "force.xlsx", "force", {"Setup": [{"name": "F"}]})
    with libreoffice.open(path) as calc:
        (host := CalcHost(calc)).run("unit_prices")
        assert {row[0] for row in calc.values("Units", "A6:A8")} == {"Wasp WSP-1A", "=1+1", "4/5"}
        (unit,) = (each for each in host.book["Roster"][5] if each.value == "Unit")
        calc.type("Roster", {f"{unit.column_letter}6": "Wasp WSP-1A"})
        report = book_in(host.saved).report()
        assert (report.units[0].cost, report.problems) == (1_646_640, [])
        assert "384" in calc.shown("Roster", "A3") and calc.shown("Roster", "A3") == report.banner
        lists = {each.formula1 for each in host.book["Roster"].data_validations.dataValidation}
        assert "UnitNames" in lists


def test_calcs_own_spelling_of_a_call_is_explained_and_checked(libreoffice, lance):
    with libreoffice.open(lance) as calc:
        host = CalcHost(calc)
        calc.type("My lance", {"G6": "unknown", "I4": "=ow_repair(G5;;FALSE)", "I5": "=ow_sell(B5)"})
        calc.enter_array("My lance", "H4:H6", "=OW_REPAIR(G4:G6)")
        assert host.explain("My lance", "H5") == host.explain("My lance", "I4:I5")
        assert host.messages[0].endswith("(4.1 Repair): 393,550")
        assert host.explain("My lance", "H6").startswith("OW_REPAIR is refused. cost")
        assert "error: My lance!H6, My lance!I5." in host.run("check")


@pytest.fixture
def viewer(window, tmp_path, monkeypatch):
    viewer = tmp_path / "xdg-open"  # What LibreOffice hands a PDF to.
    viewer.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/viewed\n')
    viewer.chmod(0o755)
    monkeypatch.setitem(window.environment, "PATH", f"{tmp_path}:{window.environment['PATH']}")


@pytest.mark.usefixtures("viewer")
def test_a_game_takes_at_most_90_keys_from_opening_to_the_printout(window, tmp_path):
    season = examples()["cinder-lancers.xlsx"][1]
    with window.open(path := write(tmp_path / "force.xlsx", "force", season)) as calc:
        calc.menu("t")
        calc.answer("Start game")
        calc.write("6000\t50%\t1")
        calc.press("Down", "Left")
        calc.write("wasp\t1646640\ts")
        calc.press(*["Down"] * 4, "Right")
        for row in "da\trepa", "\trepa", "de\trepl", "\t\t\t3":  # The Wolverine was damaged already.
            calc.write(row)
        calc.press(*["Down"] * 6)
        calc.write("t\trec\t3")
        calc.menu("r")
        calc.answer("Record game")
        calc.menu("p")
        calc.answer("Print paperwork")
        wait_for((tmp_path / "viewed").exists, "the printout")
        print(f"{calc.keys} keys")
        assert calc.keys <= 90
        calc.save()
    log = [
        do("Sell salvage", what="Wasp", cost=1_646_640, scenario=6),
        do("Repair", "Marauder"),
        do("Repair", "Wolverine"),
        do("Replace", "Enforcer"),
        do("Train", "CN9-AL", gunnery=3),
        do("Recruit", "Foot", count=3),
    ]
    score = {"limit": 6000, "primary": 0.5, "secondary": 1}
    by_hand = replay(
        "force", season | {"Scenarios": [*season["Scenarios"], score], "Log": season["Log"] + log}
    )
    report = read_book(path).report()
    assert (report.totals, report.problems, report.unrecorded) == (by_hand.totals, [], "")
    pages = [page.extract_text() for page in PdfReader(tmp_path / "force paperwork" / "binder.pdf").pages]
    assert any("Scenario 6" in page and f"{report.totals.balance:,}" in page for page in pages)


@pytest.mark.usefixtures("viewer")
def test_a_newcomer_needs_no_terminal(window, lance, tmp_path):
    before = lance.read_bytes()
    with window.open(lance) as calc:
        calc.menu("h")
        calc.answer("Add house rules")  # The first rules in the list.
        calc.answer("Add house rules")
        calc.type("Rules", f"A{6 + rule_rows(['outworlds'], []).index({})}", "outworlds.repair_rate\t30%")
        calc.go("My lance", "H4")
        calc.write("=OW_REPAIR(G4:G6,,,,Rules)", "ctrl+shift+Return")
        calc.go("My lance", "H5")
        calc.menu("e")
        calc.answer("Explain this cell")
        calc.menu("p")
        calc.answer("Print paperwork")
        wait_for((tmp_path / "viewed").exists, "the printout")
        assert lance.read_bytes() == before
        after = calc.save()
    assert "binder.pdf" in (tmp_path / "viewed").read_text()
    pages = PdfReader(tmp_path / "lance paperwork" / "binder.pdf").pages
    assert any("Griffin GRF-1N" in page.extract_text() for page in pages)
    values = seen(after)
    assert [values["My lance", row, 7] for row in (3, 4, 5)] == [1_487_133, 472_260, 493_992]
    assert seen(before).items() <= values.items()
    sheet = openpyxl.load_workbook(BytesIO(after))["My lance"]
    assert (sheet["B4"].comment.text, sheet["A3"].fill.fgColor.rgb) == ("Won at the spring open", "FFFFD966")


@pytest.mark.usefixtures("libreoffice")
def test_the_menu_outlasts_a_session_and_goes_without_the_users_own(tmp_path):
    set_up(tmp_path)
    settings = tmp_path / "user" / "registrymodifications.xcu"
    (ours,) = (item for item in etree.parse(settings).getroot() if "OfficeMenuBar" in item.values()[0])
    theirs = etree.tostring(ours).replace(b"owxl", b"mine")
    settings.write_bytes(written := settings.read_bytes().replace(b"</oor:items>", theirs + b"</oor:items>"))
    subprocess.run(headless(tmp_path, "--terminate_after_init"), timeout=PATIENCE, check=True)
    assert settings.read_bytes() != written and Profile.at(tmp_path).has_entries
    undo(tmp_path)
    assert b"mine_menu" in settings.read_bytes() and b"Standard.owxl" not in settings.read_bytes()
