"""Files as people really save them, and files past the limits."""

from datetime import datetime
from io import BytesIO

import openpyxl
import pytest

from owxl.core.errors import RuleError
from owxl.hosts import Host
from owxl.xlsx import package
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tests.support.books import write

HEADER = ["Type", "Unit", "Gunnery", "Piloting", "BV"]
ROWS = [["’Mech", "Zoë’s Warhammer", 3, 4, 1500], ["Combat Vehicle", "Hetzer, AC/10", 4, 5, 574]]
ADJUSTED_BV = 1980 + 574  # 1,500 at 1.32
LOCUST = {"name": "Locust LCT-1V", "type": "'Mech", "tons": 20, "bv": 432, "cost": 1512400}


def table(rows, separator=",", newline="\n"):
    return newline.join(
        separator.join(f'"{cell}"' if separator in str(cell) else str(cell) for cell in row) for row in rows
    )


def report_of(tmp_path, data, name="roster.csv"):
    (tmp_path / name).write_bytes(data)
    return read_book(tmp_path / name).report()


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "label", ["Total BV", "Fire lance total", "TOTAL (2 units):", "Sub-total", "Average"]
)
@pytest.mark.parametrize("figure", [2074, "#N/A", "=SUM(B2:B3)"])
def test_a_row_of_totals_is_no_unit(tmp_path, label, figure):
    rows = [["Unit", "BV"], ["Total War", 1500], ["Hetzer", 574], [label, figure]]
    report = report_of(tmp_path, as_xlsx(rows), "roster.xlsx")
    assert ({unit.name for unit in report.units}, report.problems) == ({"Total War", "Hetzer"}, [])


@pytest.mark.parametrize(("last", "is_sum"), [(2074, True), ("2,074", True), (2075, False)])
def test_a_sum_under_any_other_label_is_asked_about(tmp_path, last, is_sum):
    rows = [["Unit", "BV"], ["Total War", 1500], ["Hetzer", 574], ["Gesamt", last]]
    report = report_of(tmp_path, as_xlsx(rows), "roster.xlsx")
    assert ["call it Total" in each.message for each in report.problems] == [True] * is_sum
    assert len(report.units) == 3 - is_sum


@pytest.mark.parametrize(("label", "asked"), [("Alpha", [4, 7, 8]), ("Total", [7, 8])])
def test_each_lances_subtotal_is_asked_about(tmp_path, label, asked):
    alpha = [["Atlas", 1897], ["Locust", 432], [label, 2329]]
    bravo = [["Wasp", 384], ["Wasp", 384], ["Bravo", 768]]
    report = report_of(tmp_path, as_xlsx([["Unit", "BV"], *alpha, *bravo, ["All", 3097]]), "roster.xlsx")
    assert ([each.row for each in report.problems], report.totals.adjusted_bv) == (asked, 3097)


def edited(path, change):
    """As a program with no formula engine saves it: every cached value is lost."""
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return read_book(path)


@pytest.mark.parametrize(
    "data",
    [
        table([HEADER, *ROWS]).encode(),
        table([HEADER, *ROWS], ";", "\r\n").encode("cp1252"),
        table([HEADER, *ROWS], "\t").encode("utf-16"),
        table([HEADER, *ROWS], "|", "\r").encode("utf-8-sig"),
        table([["sep=;"], ["My force, 3025"], [], HEADER, ROWS[0], [""] * 5, ROWS[1]], ";").encode(),
        table([[*row[::-1], "x"] for row in ([name.upper() for name in HEADER], *ROWS)]).encode(),
        table([HEADER, [*ROWS[0][:4], "1,500"], HEADER, ROWS[1], ["Total", "", "", "", 2074]]).encode(),
        as_xlsx([["My force"], [], [None, *HEADER], *([None, *row] for row in ROWS)]),
    ],
    ids=["plain", "windows", "unicode", "pipes", "title", "reordered", "footer", "xlsx"],
)
def test_a_roster_however_it_is_saved(tmp_path, data):
    report = report_of(tmp_path, data)
    assert (report.totals.units, report.totals.adjusted_bv, report.problems) == (2, ADJUSTED_BV, [])
    assert "Zoë’s Warhammer" in repr(report)


def test_a_wrong_sheet_dimension_hides_no_row(tmp_path):
    parts = package.unpack(as_xlsx([HEADER, *ROWS]))
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(b"A1:E3", b"A1:A1")
    assert report_of(tmp_path, package.pack(parts), "r.xlsx").totals.adjusted_bv == ADJUSTED_BV


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime(2027, 4, 5), "turns a typed 4/5"),
        ("#REF!", "the error #REF!"),
        ("=2+2", "no saved value"),
        (0, "0 is not"),
    ],
)
def test_a_doubtful_cell_is_named_with_its_cause(tmp_path, cell, cause):
    report = report_of(tmp_path, as_xlsx([HEADER, ROWS[0], ["Mek", "Locust", cell, 5, 432]]), "r.xlsx")
    assert [(problem.where, cause in problem.message) for problem in report.problems] == [("Sheet!C3", True)]
    assert report.totals.units == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Type,Unit,Gunery,Piloting,BV\nMek,Locust,3,4,432", '"Gunnery" if you meant that'),
        ("Type,Unit,Gunnery,Piloting,BV,BV\nMek,Locust,3,4,432,570", "Two columns"),
        ("Type,Unit,Gunnery,Piloting,BV (adjusted)\nMek,Locust,3,4,570", "may not be the plain BV"),
        ("Type,Unit,BV,Tons (kg)\nMek,Locust,432,20000", "may not be the plain Tons"),
        ("Type;Unit;BV;Cost (k)\nMek;Locust;432;1,512", "is not a number"),
        ("Type,Unit,Gunnery,Piloting,BV\nMek,Atlas,3,4,1,897", "more values than there are headings"),
    ],
)
def test_a_table_that_could_be_misread_says_so(tmp_path, text, cause):
    assert cause in " ".join(problem.message for problem in report_of(tmp_path, text.encode()).problems)


@pytest.mark.parametrize(
    ("text", "units", "adjusted_bv", "value"),
    [
        ("Unit,BV (adjusted),BV (base),G,P,Cost (C-bills)\nLocust,570,432,3,4,1570000", 1, 570, 1_570_000),
        ("Unit,BV,Cost (millions)\nLocust,432,1.57", 1, 432, 1_570_000),
        ("Unit;BV;Price [k C-bills]\nLocust;432;1512,4", 1, 432, 1_512_400),
        ("Unit,Qty,BV,Cost\nLocust,3,432,100\nWasp,,384,10", 4, 3 * 432 + 384, 310),
        ("Unit,G/P,BV,Cost\nLocust,3/4,432,100", 1, 570, 100),
        ('Unit,BV,Cost,Note\nLocust,432,100,"Fast, but\nfragile"\n"Ace" Wasp,384,10,', 2, 432 + 384, 110),
    ],
)
def test_check_and_import_read_a_roster_alike(tmp_path, owxl, text, units, adjusted_bv, value):
    (tmp_path / "own.csv").write_text(text)
    owxl("import", "own.csv", "-o", "imported.xlsx")
    for report in (read_book(tmp_path / name).report() for name in ("own.csv", "imported.xlsx")):
        assert (report.totals.units, report.totals.adjusted_bv, report.value) == (units, adjusted_bv, value)


@pytest.mark.parametrize(
    "rows",
    ['"Locust,432,1\nWasp,384,2\n', '"Locust,432,1\n"Wasp",384,2\nAtlas,1897,3', 'Locust,"432,1\n'],
    ids=["to the end", "to the next quote", "on the last line"],
)
def test_an_unclosed_quote_is_named(tmp_path, rows):
    with pytest.raises(RuleError, match=r"Roster![AB]2: A quote opens here"):
        report_of(tmp_path, f"Unit,BV,Cost\n{rows}".encode())


@pytest.mark.parametrize("command", [("check",), ("import", "-o", "new.xlsx"), ("catalog", "import")])
def test_an_old_code_page_is_announced(tmp_path, owxl, monkeypatch, command):
    monkeypatch.setenv("OWXL_DATA", str(tmp_path))
    (tmp_path / "old.csv").write_bytes("Unit,Pilot,BV\nLocust,Łukasz Wałęsa,432".encode("cp1250"))
    (tmp_path / "new.csv").write_bytes("Unit,Pilot,BV\nLocust,Łukasz Wałęsa,432".encode())
    assert "Windows-1252" in (said := owxl(*command, "old.csv").out)
    assert "CSV UTF-8" in said
    (tmp_path / "new.xlsx").unlink(missing_ok=True)
    assert "UTF-8" not in owxl(*command, "new.csv").out


def with_part(name, part):
    return package.pack(package.unpack(as_xlsx([HEADER, *ROWS])) | {name: part})


def far_out():
    book, file = openpyxl.load_workbook(BytesIO(as_xlsx([HEADER, *ROWS]))), BytesIO()
    book.active["XFD1048576"] = 1
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old .xls"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: package.pack({"content.xml": b""}), "an .ods"),
        (lambda: as_xlsx([HEADER])[:900], "damaged"),
        (lambda: b"", "not an .xlsx"),
        (lambda: with_part("xl/workbook.xml", b"<a>" * 5000), "damaged"),
        (lambda: with_part("xl/padding.bin", bytes(package.LARGEST_UNPACKED)), "over the limit of 200 MB"),
        (lambda: with_part("xl/extra.xml", b'<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "entities"),
        (far_out, "column XFD and row 1,048,576"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(tmp_path, make, cause):
    with pytest.raises(RuleError, match=cause):
        report_of(tmp_path, make(), "force.xlsx")


def test_too_many_rows_are_refused(tmp_path):
    report = report_of(tmp_path, table([HEADER, *[ROWS[1]] * 20_001]).encode())
    assert "over 20,000 rows" in report.problems[0].message


def test_users_text_stays_text(tmp_path):
    path = write(
        tmp_path / "p.xlsx", "pool", {"Player": [{"name": "=1+1", "player": "Zoë <O’Neil> & co\x07"}]}
    )
    assert openpyxl.load_workbook(path)["Player"]["B6"].data_type == "s"
    player = read_book(path).report().player
    assert (player.name, player.player) == ("=1+1", "Zoë <O’Neil> & co")


def test_a_units_name_fills_its_figures_however_the_file_is_saved(tmp_path, libreoffice):
    units = [LOCUST, {"name": "Priceless", "type": "'Mech", "tons": 50, "bv": 1000}]
    path = write(tmp_path / "f.xlsx", "force", {"Setup": [{"name": "F"}], "Units": units})
    column = next(
        cell.column_letter for cell in openpyxl.load_workbook(path)["Roster"][5] if cell.value == "Unit"
    )
    with libreoffice.open(path) as opened:
        opened.type("Roster", {f"{column}6": "locust lct-1v", f"{column}7": "Priceless"})
        path.write_bytes(opened.save())
    cached, lost = read_book(path).report(), edited(path, lambda book: None).report()
    assert cached.totals.adjusted_bv == lost.totals.adjusted_bv == 1432
    assert cached.problems == lost.problems
    assert [note.row for note in cached.problems + cached.remarks if "is unknown" in note.message] == [7]


def test_a_formula_that_omits_the_house_rules_is_flagged(tmp_path):
    def add_formulas(book):
        book.create_sheet("Mine").append(["=POOL_REPAIR(40)", "=POOL_REPAIR(40,,,Rules)"])

    def flagged(rules):
        path = write(tmp_path / "p.xlsx", "pool", {"Player": [{"name": "P"}], "Rules": rules})
        return [problem.where for problem in edited(path, add_formulas).report().problems]

    assert flagged([{"key": "pool.repair_rate", "value": 0.5}]) == ["Mine!A1"]
    assert flagged([{"key": "pool.repair_rate", "value": "25%"}]) == []


def test_a_renamed_sheet_is_a_problem(tmp_path):
    path = write(tmp_path / "p.xlsx", "pool", {"Player": [{"name": "P"}]})
    book = edited(path, lambda book: setattr(book["Events"], "title", "Games"))
    assert [problem.where for problem in book.report().problems] == ["Events"]


def test_a_reissue_keeps_bad_cells(tmp_path):
    contents = {"Player": [{"name": "P"}], "Events": [{"action": "Buy", "unit": "A", "points": "many"}]}
    book = read_book(write(tmp_path / "p.xlsx", "pool", contents))
    assert book.contents()["Events"][0]["points"] == "many"


def test_a_calculator_is_checked_and_reissued_with_its_house_rules(tmp_path):
    def add_formula(book):
        book["Start"]["E9"] = "=OW_REPAIR(1000)"

    path = write(tmp_path / "c.xlsx", "calculator", {"Rules": [{"key": "outworlds.edition", "value": "3.1"}]})
    book = edited(path, add_formula)
    assert [problem.where for problem in book.report().problems] == ["Start!E9"]
    reissued = Host.LITE.adapt(workbook(book.kind, book.contents()))
    assert report_of(tmp_path, reissued, "new.xlsx").totals.house_rules == 1
