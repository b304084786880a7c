"""The add-in's buttons, from the ribbon's XML through the VBA to the menu's commands."""

import pytest
from openpyxl import load_workbook
from pyopenvba.interpreter._values import VBAErrorValue

from owxl.app.menu import COMMANDS, new, steps
from owxl.hosts import Host, host_of
from owxl.sheets import edits
from owxl.xlsx.reader import read_book
from tests.app.rosters import PRICES, own_roster, saved
from tests.outworlds.test_game_night import CLOSING, GAME, force
from tests.support.books import write
from tests.support.menu import FakeHost
from tests.support.vba import Excel
from tests.support.windows import Server

LINK = "https://example.org/?units=" + "Locust," * 60


@pytest.fixture
def roster(tmp_path):
    return saved(own_roster(), tmp_path / "lance.xlsx")


@pytest.fixture
def excel(add_in, roster, tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("owxl.app.catalog.MEKBAY_UNITS", "nowhere")
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)  # PDFs are tested elsewhere.
    excel = Excel(Server)
    excel.ribbon = excel.open(add_in)
    excel.open(roster)
    return excel


@pytest.fixture
def run(excel, monkeypatch):
    """Clicks a button whose command has these steps, and gives their answers."""

    def click(*tasks, replies=()):
        answers = []

        def command(program):
            for task in tasks:
                answers.append((yield task))  # noqa: PERF401

        monkeypatch.setattr(new, "run", command)
        excel.ribbon.click("New workbook", *replies)
        return answers

    return click


def contents(book, titles):
    def look(cell):
        colours = cell.font.color.rgb[-6:], cell.fill.fill_type and cell.fill.fgColor.rgb[-6:]
        return *colours, cell.font.b, cell.font.sz, cell.number_format.replace("\\", "")

    cells = {
        (title, cell.coordinate): (cell.value, cell.data_type, look(cell))
        for title in titles
        for row in book[title].iter_rows()
        for cell in row
        if cell.value is not None
    }
    lists = {
        (title, str(area), each.formula1)
        for title in titles
        for each in book[title].data_validations.dataValidation
        for area in each.sqref
    }
    names = {
        name: [(a, b.replace("$", "")) for a, b in each.destinations]
        for name, each in book.defined_names.items()
    }
    return book.sheetnames, names, cells, lists


@pytest.mark.parametrize("title", [command.title for command in COMMANDS.values()])
def test_every_command_has_a_button_that_runs_it(excel, roster, title):
    before = roster.read_bytes()
    excel.ribbon.click(title)
    assert excel.questions or excel.messages
    assert not excel.mishaps
    assert (roster.read_bytes(), excel.application.status_bar) == (before, False)


def test_a_game_is_recorded(excel, tmp_path):
    excel.open(write(tmp_path / "force.xlsx", "force", force(**GAME)))
    excel.ribbon.click("Record game")
    report = read_book(excel.save(tmp_path / "after.xlsx")).report()
    assert (report.totals.balance, report.games[0].opponent, report.unrecorded) == (CLOSING, "=Foes", "")


def test_house_rules_are_added_as_by_any_other_host(excel, roster, tmp_path):
    expected = FakeHost(roster, program=Host.WINDOWS)
    expected.run("house_rules", "Outworlds")
    excel.ribbon.click("Add house rules", "Outworlds")
    assert excel.messages == expected.messages
    book = load_workbook(excel.save(tmp_path / "after.xlsx"))
    added = book.sheetnames[2:]
    for ours, theirs in zip(contents(book, added), contents(expected.book, added), strict=True):
        assert ours == theirs
    assert list(book["My lance"].values) == list(own_roster().active.values)
    assert excel.application.vba_get("ActiveCell").vba_get("Address") == "$B$6"
    assert excel.ribbon.call("OW_REPAIR", 1000, 0, 0, 0, excel.range("Rules", "Rules")) == 250


def test_a_roster_gets_prices_and_a_formula_finds_them(excel, run, tmp_path):
    (prices := tmp_path / "units.csv").write_text(PRICES)
    excel.ribbon.click("Add unit prices", "file", prices)
    excel.range("Diary", "B2").vba_set("NumberFormat", "@")
    look_up = edits.Formula("Diary", "B1:B2", "VLOOKUP('My lance'!$B$6,UnitFacts,5,FALSE)")
    run(steps.GetWorkbook(), steps.Apply([look_up]))
    assert excel.range("Diary", "B1:B2").vba_get("Value2").items == [1_646_640] * 2
    assert excel.range("Diary", "B2").vba_get("NumberFormat") == "@"


def test_a_roster_is_explained_checked_and_printed(excel, tmp_path):
    (cell := excel.range("My lance", "H5")).vba_set("Formula", "=OW_REPAIR(G5)")
    cell.vba_get("Select")
    for title in "Explain this cell", "Check", "Print paperwork":
        excel.ribbon.click(title)
    working, report, printed = excel.messages
    assert "393,550" in working and "No problems" in report and "lance paperwork" in printed
    (shown,) = excel.windows.launched + excel.auto_opened
    assert shown.is_relative_to(tmp_path / "lance paperwork") and shown.exists()


def test_a_new_workbook_is_opened_with_its_macros(excel, tmp_path):
    excel.ribbon.click("New workbook", "point-pool", tmp_path / "army")
    assert (excel.auto_opened, excel.messages) == ([tmp_path / "army.xlsm"], [])
    assert host_of((tmp_path / "army.xlsm").read_bytes()) is Host.WINDOWS
    assert excel.application.vba_get("AutomationSecurity") == 1


@pytest.mark.parametrize("address", ["", "https://d.docs.live.net/1a2b/lance.xlsx", "C:/lance.xls"])
def test_python_reads_what_is_not_yet_saved(excel, run, roster, address):
    excel.open(roster, address)
    (cell := excel.range("My lance", "G5")).vba_set("Value", 4321.0)
    cell.vba_get("Select")
    (opened,) = run(steps.GetWorkbook())
    assert (opened.name[-5:], *opened[3:]) == ("lance", "My lance", 5, 7)
    assert list(opened.workbook.sheets) == ["My lance", "Diary"]
    assert 4321 in opened.workbook.grid("My lance").rows[4]
    assert excel.application.workbooks_.books == [cell.sheet.book]


def test_without_a_workbook_the_user_is_told(add_in):
    excel = Excel(Server)
    excel.open(add_in).click("Add house rules")
    assert "Open a workbook" in excel.messages[0]


def test_text_stays_text(excel, run, tmp_path):
    texts = ["=1+1", "4/5", "'Mech", "007", "TRUE", "#N/A", "Zoë 鉄"]
    excel.range("Diary", "A2:G2").vba_set("NumberFormat", "@")
    run(
        steps.GetWorkbook(),
        steps.Apply([edits.Values("Diary", 1, 1, [["", *texts[1:-1], 2.5], texts, texts])]),
    )
    sheet = load_workbook(excel.save(tmp_path / "after.xlsx"))["Diary"]
    assert list(map(list, sheet.values)) == [[None, *texts[1:-1], 2.5], texts, texts]
    assert {cell.data_type for cell in sheet[3]} == {"s"}


def test_a_failed_edit_stops_the_rest_and_restores_calculation(excel, run):
    wanted = [edits.NewSheet("First"), edits.NewSheet("Diary"), edits.NewSheet("Third")]
    run(steps.GetWorkbook(), steps.Apply(wanted))
    assert "Part of the change was made" in excel.messages[0]
    assert "Third" not in [sheet.name for sheet in excel.application.active_book.sheets_]
    assert (excel.application.calculation, excel.application.screen_updating) == (-4105, True)


def test_a_choice_is_asked_until_it_is_one_and_a_long_list_has_pages(excel, run):
    options = [f"Unit {number} " + "x" * 40 for number in range(1, 31)]
    assert run(steps.Choose("Which?", options), replies=["31", "two", "1.5", "0", "Unit 30"]) == [29]
    assert "Unit 30" not in excel.questions[0] and len(excel.questions) == 5
    assert run(steps.Choose("Which?", options)) == []


def test_text_files_and_launching(excel, run, roster):
    tasks = steps.AskText("Name?"), steps.AskText("Note?"), steps.AskFile("A roster, or two", "*.xlsx;*.csv")
    assert run(*tasks, steps.Open(roster.parent), replies=["Zoë", "", roster]) == ["Zoë", "", roster, None]
    assert excel.windows.launched == [roster.parent]


@pytest.mark.parametrize("in_the_dialog", [LINK[:254], VBAErrorValue(2015)])
def test_a_long_link_is_never_cut(excel, run, in_the_dialog):
    assert run(steps.AskText("Link?"), replies=[in_the_dialog]) == []
    assert "paste it whole" in excel.messages[0]
    excel.windows.clipboard = LINK
    assert run(steps.AskText("Link?"), replies=[in_the_dialog]) == [LINK]
