"""Import, Add unit prices, Print paperwork and Upgrade, from the menu."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import openpyxl
import pytest

from owxl.app import catalog
from owxl.catalog import store
from owxl.core.errors import RuleError
from owxl.paperwork import soffice
from owxl.sheets.book import book_in
from owxl.sheets.edits import appended
from owxl.xlsx.patch import patched
from owxl.xlsx.reader import read_book
from tests.app.rosters import PRICES, WRECK, own_roster, saved
from tests.support.books import seen, write
from tests.support.menu import CANCEL, SUGGESTED, FakeHost

FORCE = {"Setup": [{"name": "Wasps"}], "Roster": [{"unit": "Wasp WSP-1A", "bv": 400}]}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(catalog, "MEKBAY_UNITS", "nowhere")
    (tmp_path / "units.csv").write_text(PRICES)
    (tmp_path / "after.mul").write_text(WRECK)


@pytest.fixture
def lance(tmp_path):
    return saved(own_roster(), tmp_path / "lance.xlsx")


def units_of(host):
    return {unit["name"]: unit["cost"] for unit in book_in(host.saved).units()}


def test_a_force_gets_a_new_workbook_or_fills_an_empty_one(lance, tmp_path):
    host = FakeHost(lance)
    assert "Imported 3 units" in host.run("imports", "export", lance, "Outworlds", SUGGESTED)
    assert host.opened == [tmp_path / "lance 2.xlsx"] and host.data == lance.read_bytes()
    empty = FakeHost(write(tmp_path / "empty.xlsx", "force", {}))
    assert "Imported 3 units" in empty.run("imports", "export", lance)
    assert not empty.opened and empty.cursor.startswith("Roster!")
    for book in book_in(empty.saved), read_book(host.opened[0]):
        report = book.report()
        assert (report.name, [each.pilot for each in report.units][1]) == ("lance", "Bo Lindqvist")
    assert "not a link" in host.run("imports", "link", "Griffin")


def test_a_battle_is_logged_once(tmp_path):
    host = FakeHost(write(tmp_path / "force.xlsx", "force", FORCE))
    assert "Added 1 Log row" in host.run("imports", "battle", tmp_path / "after.mul")
    assert "there already" in host.run("imports", "battle", tmp_path / "after.mul")
    assert [row["what"] for row in book_in(host.saved).contents()["Log"]] == ["Marauder MAD-3R"]


def test_a_battle_goes_in_a_copy_of_a_full_workbook(tmp_path):
    book = read_book(path := write(tmp_path / "force.xlsx", "force", FORCE))
    room = len(book.areas["Log"].rows) - 2
    path.write_bytes(
        patched(book.workbook, appended(book, {"Log": [{"action": "Ruling", "cost": 1}] * room}))
    )
    (host := FakeHost(path)).run("imports", "battle", tmp_path / "after.mul", SUGGESTED)
    assert len(read_book(host.opened[0]).typed()["Log"]) == room + 1


def test_prices_come_from_a_file_and_are_never_changed(lance, tmp_path):
    book = own_roster()
    book["My lance"].title = "Units"
    host = FakeHost(saved(book, lance))
    assert "VLOOKUP(TRIM(B4),UnitFacts,5,FALSE)" in host.run("unit_prices", "file", tmp_path / "units.csv")
    first = {"Wasp WSP-1A": 1_646_640, "=1+1": 1_000_000, "4/5": 2_000_000}
    assert units_of(host) == first and "Unit prices" in host.saved.sheets
    assert len(book_in(host.saved).report().units) == 3
    assert "all these units already" in host.run("unit_prices", "already has")
    (tmp_path / "more.csv").write_text("Name,Cost\nWasp WSP-1A,5\nAtlas AS7-D,9626000\n")
    assert "Added 1 unit" in host.run("unit_prices", "file", tmp_path / "more.csv")
    assert units_of(host) == first | {"Atlas AS7-D": 9_626_000}
    assert "Added 4 units" in FakeHost(lance).run("unit_prices")  # They were stored.


def test_prices_are_downloaded(lance, tmp_path, monkeypatch):
    (tmp_path / "units.json").write_text('{"units": [{"chassis": "Wasp", "model": "WSP-1A", "cost": 77}]}')
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setattr(catalog, "MEKBAY_UNITS", f"http://127.0.0.1:{server.server_port}/units.json")
        (host := FakeHost(lance)).run("unit_prices", "Download")
    assert units_of(host) == {"Wasp WSP-1A": 77}


def test_a_force_gets_the_look_ups_that_a_new_one_has(tmp_path):
    host = FakeHost(write(tmp_path / "force.xlsx", "force", FORCE))
    assert "changed your totals" in host.run("unit_prices", "file", tmp_path / "units.csv")
    (unit,) = book_in(host.saved).report().units
    assert (unit.bv, unit.cost) == (400, 1_646_640)
    fresh = read_book(write(tmp_path / "fresh.xlsx", "force", FORCE | {"Units": book_in(host.saved).units()}))
    for sheet in "Roster", "Log":
        assert list(host.saved.formulas(sheet)) == list(fresh.formulas(sheet))


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_roster_is_printed_under_its_house_rules(lance, tmp_path, monkeypatch, is_saved):
    def missing():
        raise RuleError("LibreOffice was not found.")

    monkeypatch.setattr(soffice, "find_soffice", missing)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    host = FakeHost(lance if is_saved else lance.read_bytes())
    league = write(tmp_path / "l.xlsx", "league", {"Rules": [{"key": "outworlds.edition", "value": "3.1"}]})
    host.run("house_rules", "league's workbook", league)
    for _ in range(2):
        assert "no PDFs" in host.run("paperwork")
    folder = tmp_path / f"{'lance' if is_saved else 'Book1'} paperwork"
    (roster,) = folder.rglob("*force-roster.xlsx")
    assert {"Griffin GRF-1N", "3.1"} <= set(seen(roster.read_bytes()).values())
    assert host.opened[0] in (folder, roster)


def test_printing_says_what_it_took_for_a_column_that_it_did_not_find(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)  # PDFs are tested elsewhere.
    (roster := own_roster()).active["E3"] = "Stick skill"
    told = FakeHost(saved(roster, tmp_path / "l.xlsx")).run("paperwork")
    assert told.count("Piloting, taken as 5") == 1 and "• My lance: " in told


@pytest.mark.parametrize("is_owxls", [True, False])
def test_an_upgrade_is_a_copy_with_all_that_the_menu_added(lance, tmp_path, is_owxls):
    host = FakeHost(write(lance, "force", FORCE) if is_owxls else lance)
    rules = [{"key": "outworlds.repair_rate", "value": 0.3}]
    league = write(tmp_path / "l.xlsx", "league", {"Rules": rules})
    host.run("house_rules", "league's workbook", league)
    host.run("unit_prices", "file", tmp_path / "units.csv")
    told, *lost = host.run("upgrade", SUGGESTED).split("•")
    assert told.startswith("lance upgraded.xlsx") and "lance is left as it was" in told
    assert ["The Tin Sparrows" in each for each in lost] == ([] if is_owxls else [True])
    book = read_book(host.opened[0])
    assert [(each.key, each.value) for each in book.league.changes()] == [("outworlds.repair_rate", 0.3)]
    assert len(book.units()) == 3 and book.report().totals == book_in(host.saved).report().totals
    assert not [name for name in openpyxl.load_workbook(host.opened[0]).sheetnames if "yours" in name]


@pytest.mark.parametrize(
    "answers",
    [
        ("new", "Outworlds", "x"),
        ("imports", "battle", "x"),
        ("imports", "link", "x"),
        ("unit_prices", "file", "x"),
        ("upgrade", "x"),
    ],
)
def test_cancel_at_any_step_leaves_no_trace(tmp_path, answers):
    host, before = FakeHost(path := write(tmp_path / "f.xlsx", "force", FORCE)), set(tmp_path.iterdir())
    for count in range(1, len(answers)):
        assert host.run(*answers[:count], CANCEL) == ""
        assert (host.data, set(tmp_path.iterdir()), store.load()) == (path.read_bytes(), before, {})
