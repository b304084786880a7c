"""What people do to a sheet, done in real Calc. Each edit gives the true figure, or a problem at its cell."""

from copy import deepcopy
from pathlib import Path

import pytest

from owxl.records.rows import letters
from owxl.systems.kinds import kind_named
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tests.support.books import replay
from tools.rebuild import ROOT, examples

CINDER, BALANCE = ROOT / "workbooks" / "cinder-lancers.xlsx", 23_827_576
RELEASED = Path(__file__).with_name("released") / "1"
UNITS = [
    {"name": "Atlas AS7-D", "type": "'Mech", "tons": 100, "bv": 1897, "cost": 9_626_000},
    {"name": "Wasp WSP-1A", "type": "'Mech", "tons": 20, "bv": 384, "cost": 1_646_640},
]
GAME = {"limit": 6000, "primary": 1}  # Pays 7,000,000 and 1,200,000 of base pay.


class Edited:
    """A workbook open in Calc."""

    def __init__(self, opened, data, folder):
        self.opened, self.saved, self.path = opened, SavedWorkbook(data), folder / "edited.xlsx"

    def column(self, sheet, title):
        return letters(self.saved.grid(sheet).rows[4].index(title))

    def do(self, name, sheet, *arguments):
        self.opened.ask(name, sheet, *arguments)

    def sort(self, sheet, title, ascending=True, last="Problem"):
        area = f"A6:{self.column(sheet, last)}{5 + len(self.book().typed()[sheet])}"
        self.do("sort", sheet, area, self.saved.grid(sheet).rows[4].index(title), ascending)

    def book(self):
        self.path.write_bytes(self.opened.save())
        return read_book(self.path)

    def report(self):
        """What check says, once the live sheet is seen to agree."""
        book = self.book()
        report, banner = book.report(), book.workbook.grid(book.kind.sheets[0].name).rows[2][0]
        assert banner.startswith(report.headline)
        assert banner.endswith("No problems") == (not report.problems)
        return report


@pytest.fixture
def edit(libreoffice, tmp_path, request):
    def opened(source):
        data = source.read_bytes() if isinstance(source, Path) else workbook(kind_named("force"), source)
        context = libreoffice.open(data)
        request.addfinalizer(lambda: context.__exit__(None, None, None))
        return Edited(context.__enter__(), data, tmp_path)

    return opened


def places(report):
    return [problem.where for problem in report.problems]


def cinder_with_blanks():
    """As people type it: After only where it changes."""
    contents = deepcopy(examples()[CINDER.name][1])
    for above, row in reversed(list(zip(contents["Log"], contents["Log"][1:], strict=False))):
        if row.get("scenario") == above.get("scenario"):
            row.pop("scenario", None)
    return contents


def test_a_look_up_stays_with_its_row_when_the_name_is_cut_away(edit):
    sold = {"scenario": 1, "action": "Sell salvage", "what": "Atlas AS7-D"}
    contents = {"Setup": [{"name": "F"}], "Roster": [{"unit": "Atlas AS7-D"}], "Scenarios": [GAME]}
    book = edit({**contents, "Log": [sold], "Units": UNITS})
    after, action, what = (book.column("Log", title) for title in ("After", "Action", "What"))
    book.do("cut_and_paste", "Log", f"{after}6:{what}6", f"{after}7")
    book.opened.type("Log", {f"{after}6": 1, f"{action}6": "Sell salvage", f"{what}6": "Wasp WSP-1A"})
    unit = book.column("Roster", "Unit")
    book.do("cut_and_paste", "Roster", f"{unit}6", f"{unit}7")
    book.opened.type("Roster", {f"{unit}6": "Wasp WSP-1A"})
    report = book.report()
    assert [entry.amount for entry in report.entries] == [1_646_640 / 4, 9_626_000 / 4]
    assert ([line.adjusted_bv for line in report.roster], report.problems) == ([384, 1897], [])


@pytest.mark.parametrize("words", ["Secondary objectives", None])
@pytest.mark.parametrize("path", [CINDER, RELEASED / "rust-buckets.xlsx"], ids=["format 2", "format 1"])
def test_a_reworded_heading_is_named(edit, path, words):
    book = edit(path)
    cell = f"{book.column('Scenarios', 'Secondary')}5"
    book.opened.type("Scenarios", {cell: words})
    problem = book.report().problems[0]
    assert (problem.where, '"Secondary"' in problem.message) == (f"Scenarios!{cell}", True)


def test_a_reworded_label_is_named(edit):
    book = edit(CINDER)
    book.opened.type("Setup", {"A9": "Period"})
    assert places(book.report())[0] == "Setup!A9"


def test_a_column_between_a_label_and_its_entry_changes_nothing(edit):
    book = edit(CINDER)
    book.do("insert", "Setup", "Columns", 1, 1)
    report = book.report()
    assert (report.name, report.totals.balance, report.problems) == ("Cinder Lancers", BALANCE, [])


def test_rules_need_their_from(edit):
    book = edit(
        {"Setup": [{"name": "F"}], "Rules": [{"key": "outworlds.repair_rate", "value": 0.3, "since": 3}]}
    )
    book.opened.type("Rules", {"C5": "Starting"})
    book.opened.type("Summary", {"H1": "=OW_REPAIR(1000;;;;Rules)"})
    assert places(book.report()) == ["Rules!C5"]
    assert book.opened.shown("Summary", "H1") == "#VALUE!"


def test_a_deleted_header_row_is_named(edit):
    book = edit(CINDER)
    book.do("delete", "Log", "Rows", 4, 1)
    assert places(book.report()) == ["Log!C5"]


def test_a_sorted_log_is_played_in_its_order_and_named(edit):
    book = edit(cinder_with_blanks())
    book.sort("Log", "After")
    report = book.report()
    assert report.totals.balance == BALANCE
    assert places(report) == [f"Log!{book.column('Log', 'Row order')}6"]
    book.sort("Log", "Row order")
    assert book.report().problems == []


def test_a_sort_by_after_is_noticed_without_row_order(edit):
    book = edit(cinder_with_blanks())
    book.sort("Log", "After", last="To decide")
    assert "Log!C11" in places(book.report())


def test_a_row_moved_on_purpose_counts_there_once_its_number_is_cleared():
    atlas = {"unit": "Atlas", "unit_type": "Mek", "bv": 1897, "cost": 8_000_000}
    contents = {"Setup": [{"name": "F"}], "Roster": [atlas], "Scenarios": [GAME]}
    repair, sale = ({"scenario": 1, "action": action, "unit": "Atlas"} for action in ("Repair", "Sell"))

    def problems(number):
        log = [{**repair, "row_order": number}, {**sale, "row_order": 1}]
        return places(replay("force", {**contents, "Log": log}))

    assert "Log!U6" in problems(2)
    assert problems(None) == problems(1) == []


@pytest.mark.parametrize("ascending", [True, False])
def test_a_sorted_roster_keeps_each_twin_its_name(edit, ascending):
    twin = {"unit": "Centurion CN9-A", "unit_type": "Mek", "bv": 1000, "cost": 4_000_000}
    roster = [{**twin, "pilot": "Mara"}, {**twin, "pilot": "Abe", "gunnery": 3, "piloting": 4}]
    log = [{"scenario": 1, "action": "Sell", "unit": "Centurion CN9-A #2"}]
    book = edit({"Setup": [{"name": "F"}], "Roster": roster, "Scenarios": [GAME], "Log": log})
    book.sort("Roster", "Pilot", ascending)
    report = book.report()
    assert ([unit.pilot for unit in report.units], report.problems) == (["Mara"], [])


def test_twins_with_one_number_are_a_problem_only_when_it_matters():
    twin = {"unit": "Centurion", "unit_type": "Mek", "bv": 1000, "cost": 4_000_000, "row_order": 1}

    def problems(second_pilot, sold):
        roster = [{**twin, "pilot": "Mara"}, {**twin, "pilot": second_pilot}]
        log = [{"scenario": 1, "action": "Sell", "unit": sold}]
        contents = {"Setup": [{"name": "F"}], "Roster": roster, "Scenarios": [GAME], "Log": log}
        return [(each.sheet, each.row) for each in replay("force", contents).problems]

    assert problems("Abe", "Centurion #2") == [("Roster", 7)]
    assert problems("Abe", "Abe") == problems("Mara", "Centurion #2") == []


@pytest.mark.parametrize("position", [0, 20])
def test_a_backup_is_not_read(edit, position):
    book = edit(CINDER)
    book.do("copy_sheet", "Log", "(Log)", position)
    book.do("delete", "(Log)", "Rows", 9, 20)
    report = book.report()
    assert (report.totals.balance, report.problems) == (BALANCE, [])
    assert book.book().contents()["Log"] == read_book(CINDER).contents()["Log"]
    assert book.opened.shown("(Log)", "A3").startswith("This is a copy")


def test_a_copy_with_the_logs_name_is_a_problem_until_an_upgrade_takes_it(edit):
    book = edit(CINDER)
    book.do("copy_sheet", "Log", "New", 0)
    book.do("rename_sheet", "Log", "Old")
    book.do("rename_sheet", "New", "Log")
    book.do("delete", "Log", "Rows", 5, 100)
    report = book.report()
    assert (report.totals.balance, places(report)) == (BALANCE, ["Log"])
    assert book.book().contents()["Log"] == []


def test_a_column_moved_out_of_the_cream_is_a_problem_until_an_upgrade(edit):
    book = edit(CINDER)
    column = book.column("Scenarios", "Secondary")
    book.do("cut_and_paste", "Scenarios", f"{column}5:{column}40", "AB5")
    assert f"Scenarios!{column}5" in places(book.report())
    assert replay("force", book.book().contents()).totals.balance == BALANCE


def test_a_row_typed_where_the_spare_ones_were_is_a_problem_until_an_upgrade(edit):
    book = edit(CINDER)
    row = 6 + len(read_book(CINDER).typed()["Log"])
    book.do("delete", "Log", "Rows", row - 1, 1000)
    cells = {"Action": "Ruling", "C-bills": 1000, "Note": "A prize"}
    book.opened.type("Log", {f"{book.column('Log', title)}{row}": cell for title, cell in cells.items()})
    report = book.report()
    assert (report.totals.balance, places(report)) == (BALANCE, [f"Log!D{row}"])
    assert replay("force", book.book().contents()).totals.balance == BALANCE + 1000


def test_a_format_1_look_up_that_followed_a_cut_is_named(edit):
    book = edit(RELEASED / "rust-buckets.xlsx")
    formula = '=IF($F41="";"";IFERROR(VLOOKUP($F41;UnitFacts;5;0);""))'
    book.do("copy_sheet", "Printed", "Units", 20)
    book.opened.type("Log", {f"{book.column('Log', 'C-bills')}60": formula})
    assert places(book.book().report()) == [f"Log!{book.column('Log', 'C-bills')}60"]
