"""`owxl upgrade` keeps what the user added to a workbook of format 1, or names it."""

from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

from owxl.sheets.contents import is_look_up
from owxl.xlsx.package import pack, saved, unpack
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tests.books.upgrades import RELEASED, column, edited, errors, upgraded, values
from tests.paperwork.support import picture
from tests.support.books import write

BUCKETS, THRESHERS = RELEASED / "rust-buckets.xlsx", RELEASED / "threshers.xlsx"
YELLOW = PatternFill("solid", fgColor="FFFFFF00")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.xlsx")), ids=lambda path: path.stem)
def test_with_nothing_added_it_is_a_fresh_workbook(path, owxl, libreoffice):
    book = read_book(path)
    fresh = values(workbook(book.kind, book.contents()))
    for old in path.read_bytes(), libreoffice.recalculate(path):
        new, said = upgraded(owxl, old)
        retired = [f"{sheet.name} (old)" for sheet in book.kind.retired]
        assert [line.split(": ")[1] for line in said] == retired
        assert {name: cells for name, cells in values(new).items() if name not in retired} == fresh


@pytest.mark.parametrize("name", ["rust-buckets", "iron-lanterns", "rust-jackals", "threshers"])
def test_a_reference_to_any_cell_of_owxls_shows_the_same(name, owxl, libreoffice):
    def mirror(book):
        cells = [
            f"='{sheet.title}'!{cell.coordinate}"
            for sheet in book
            if sheet.sheet_state == "visible" and sheet.title not in ("Printed", "Self-test")
            for row in sheet.iter_rows(min_row=5, max_row=20)
            for cell in row
            if cell.value is not None and (cell.data_type != "s" or cell.row == 5 or cell.column == 1)
        ]
        mine = book.create_sheet("Mine")
        for formula in cells:
            mine.append([formula])

    old = libreoffice.recalculate(edited(RELEASED / f"{name}.xlsx", mirror))
    new, said = upgraded(owxl, old, "--rows", 400)
    before, after = values(old)["Mine"], values(libreoffice.recalculate(new))["Mine"]
    assert [line for line in said if "no longer reads this sheet" not in line] == []
    before = {place: value for place, value in before.items() if "Use owxl's Upgrade" not in str(value)}
    assert len(before) > 150
    assert {place: after.get(place) for place in before} == before


def add_everything(book):
    log, mine = book["Log"], book.create_sheet("My stuff", 1)
    amount, action = column(log, "Amount"), column(log, "Action")
    mine.append(["Kills", "Worth"])
    mine.append([3, "=A2*Bounty"])
    mine.append([4, "=A3*Bounty"])
    mine["D1"], mine["D2"] = f"=SUM(Log!{amount}6:{amount}305)", f"=COUNTA(Log!{action}:{action})"
    mine["D3"], mine["D4"] = "=SUM(Log_table[Amount])", "=OW_REPAIR(1000000,,,,Rules)"
    mine["D5"], mine["D6"] = "=SUM(Amounts)", "=SUM(Log!Z6:Z305)"
    mine["D7"] = ArrayFormula("D7", f'=SUM((Log!{action}6:{action}305="Repair")*Log!Z6:Z305)')
    mine["A1"].font, mine["A1"].fill, mine["B2"].number_format = Font(b=True), YELLOW, '0.0" kills"'
    mine["A2"].comment, mine["A3"].hyperlink = Comment("A good day", "Me"), "https://example.org/"
    mine["F1"].hyperlink = Hyperlink("F1", location=f"Log!{amount}7")
    mine.column_dimensions["B"].width = 33
    mine.merge_cells("A9:C10")
    mine.conditional_formatting.add("A2:A3", CellIsRule("greaterThan", ["3"], fill=YELLOW))
    mine.add_data_validation(DataValidation("list", f"Log!${action}$6:${action}$9", sqref="A5"))
    mine.add_table(Table(displayName="Kills", ref="A1:B3"))
    mine.add_image(Image(BytesIO(picture())), "H2")
    chart = BarChart()
    chart.add_data(Reference(log, range_string=f"Log!{amount}6:{amount}20"))
    mine.add_chart(chart, "H8")
    secrets = book.create_sheet("GM secrets")
    secrets["A1"], secrets["A2"], secrets.sheet_state = "Repair", 500, "hidden"
    book.defined_names.add(DefinedName("Bounty", attr_text="'GM secrets'!$A$2"))
    book.defined_names.add(DefinedName("Amounts", attr_text=f"Log!${amount}$6:${amount}$305"))
    mine.print_area = "A1:P25"

    log["Y5"], log["Y7"], log["Z5"], log["Y2"] = "Story", "Repair", "Twice", "Kept by Anna"
    for row in range(6, 306):
        log[f"Z{row}"] = f"=2*N({amount}{row})"
    log.column_dimensions["Y"].width = 41
    log[f"{action}7"].comment, log[f"{action}8"].hyperlink = Comment("Ask Bo", "Me"), "https://example.org/8"
    log[f"{action}9"].fill = YELLOW
    log.conditional_formatting.add("Y6:Z305", FormulaRule([f'${action}6="Repair"'], font=Font(i=True)))
    log.add_data_validation(DataValidation("list", '"Repair,Rout"', sqref="Y6:Y305"))
    log.add_image(Image(BytesIO(picture())), "AB9")
    log.oddFooter.center.text = "Anna's log"
    book["Setup"]["A20"], book["Setup"]["B20"] = "Motto", "Rust never sleeps"
    book["Summary"].add_image(Image(BytesIO(picture((30, 30)))), "E25")
    book["Scenarios"][f"{column(book['Scenarios'], 'Primary')}6"] = "=4/7"
    book["Scenarios"][f"{column(book['Scenarios'], 'Scored')}6"] = None


@pytest.mark.parametrize("saver", ["openpyxl", "LibreOffice"])
def test_everything_is_carried(saver, owxl, libreoffice):
    old = edited(BUCKETS, add_everything)
    calculated = libreoffice.recalculate(old)
    new, said = upgraded(owxl, calculated if saver == "LibreOffice" else old, "--rows", 400)
    assert said == []
    assert errors(new) <= errors(calculated if saver == "LibreOffice" else old)
    before, recalculated = values(calculated), libreoffice.recalculate(new)
    assert before["My stuff"]["B3"] == 2000
    assert before["My stuff"]["D6"] == 2 * before["My stuff"]["D1"] != 0
    assert values(recalculated)["My stuff"] == before["My stuff"]
    if saver == "LibreOffice":
        assert values(new)["My stuff"] == before["My stuff"]
    Path("before.xlsx").write_bytes(calculated), Path("after.xlsx").write_bytes(recalculated)
    assert read_book(Path("after.xlsx")).report().totals == read_book(Path("before.xlsx")).report().totals

    book = load_workbook(BytesIO(new))
    mine, log = book["My stuff"], book["Log"]
    amount, action, story = column(log, "Amount"), column(log, "Action"), column(log, "Story")
    assert (book.sheetnames[1], book["GM secrets"].sheet_state) == ("My stuff", "hidden")
    assert (mine["A1"].font.b, mine["A1"].fill.fgColor.rgb) == (True, "FFFFFF00")
    assert (mine["B2"].number_format, round(mine.column_dimensions["B"].width)) == ('0.0" kills"', 33)
    assert (mine["A2"].comment.text, mine["A3"].hyperlink.target) == ("A good day", "https://example.org/")
    assert mine["F1"].hyperlink.location.endswith(f"!{amount}7")
    assert (str(mine.merged_cells), list(mine.tables), len(mine.conditional_formatting)) == (
        "A9:C10",
        ["Kills"],
        1,
    )
    assert mine.data_validations.dataValidation[0].formula1.endswith(f"!${action}$6:${action}$9")
    assert mine._charts[0].series[0].val.numRef.f.endswith(f"!${amount}$6:${amount}$20")
    assert (len(mine._images), mine.print_area) == (1, "'My stuff'!$A$1:$P$25")

    last = int(log.tables["Log_table"].ref.rpartition(":")[2].lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    assert last > 405
    assert (log[f"{story}7"].value, log[f"{story}2"].value) == ("Repair", "Kept by Anna")
    assert round(log.column_dimensions[story].width) == 41
    assert log[f"{column(log, 'Twice')}{last}"].value == f"=2*N({amount}{last})"
    assert mine["D1"].value.endswith(f"!{amount}6:{amount}{last})")
    assert (log[f"{action}7"].comment.text, log[f"{action}8"].hyperlink.target) == (
        "Ask Bo",
        "https://example.org/8",
    )
    assert (log[f"{action}9"].fill.fgColor.rgb, log.oddFooter.center.text) == ("FFFFFF00", "Anna's log")
    rules = {str(each.sqref): each.rules[0].formula for each in log.conditional_formatting}
    assert rules[f"{story}6:{column(log, 'Twice')}{last}"] == [f'${action}6="Repair"']
    assert f"{story}6:{story}{last}" in [str(each.sqref) for each in log.data_validations.dataValidation]
    assert (log._images[0].anchor._from.col, log._images[0].anchor._from.row) == (
        log[f"{story}1"].column + 2,
        8,
    )
    assert ("Motto", "Rust never sleeps") in [row[:2] for row in book["Setup"].values]
    assert (len(book["Summary"]._images), len(book["Summary"]._charts)) == (1, 1)
    assert book["Scenarios"][f"{column(book['Scenarios'], 'Primary')}6"].value == "=4/7"


def test_a_second_upgrade_changes_nothing(owxl):
    once, _ = upgraded(owxl, edited(BUCKETS, add_everything))
    twice, said = upgraded(owxl, once)
    assert (said, values(twice, formulas=True)) == ([], values(once, formulas=True))
    assert unpack(twice)["xl/styles.xml"] == unpack(once)["xl/styles.xml"]


def test_a_column_among_owxls_moves_to_the_right_and_stays_in_the_table(owxl):
    def insert(book):
        events = book["Events"]
        table = events.tables["Events_table"]
        events.insert_cols(2)
        events["B5"], events["B8"] = "Beers", 2
        table.ref = f"A5:{events.cell(5, len(table.tableColumns) + 1).column_letter}{events.max_row - 1}"
        table.tableColumns = []
        mine = book.create_sheet("Mine")
        mine["A1"], mine["A2"] = "=SUM(Events_table[Beers])+Events!B8", '=VLOOKUP("Buy",Events!A6:D20,3,0)'
        mine["A3"], mine["A4"] = '=INDIRECT("Events!C6")', "=Events!C6"

    new, said = upgraded(owxl, edited(THRESHERS, insert))
    book = load_workbook(BytesIO(new))
    beers = column(book["Events"], "Beers")
    assert book["Events"].tables["Events_table"].column_names[-2:] == ["Problem", "Beers"]
    assert book["Events"][f"{beers}8"].value == 2
    assert book["Mine"]["A1"].value == f"=SUM(Events_table[Beers])+'Events'!{beers}8"
    heading = load_workbook(THRESHERS)["Events"]["B5"].value
    assert book["Mine"]["A4"].value.endswith(f"!{column(book['Events'], heading)}6")
    assert [line.split(": ")[:2] for line in said] == [["Look at", "Mine!A2"], ["Look at", "Mine!A3"]]
    assert errors(new) == set()


@pytest.mark.parametrize("last_typed", [305, 306, 309])
def test_totals_grow_with_an_outgrown_table_but_a_running_total_ends_in_its_row(last_typed, owxl):
    def outgrow(book):
        log = book["Log"]
        log[f"{column(log, 'Note')}{last_typed}"] = "The last"
        for row in range(6, 306):
            log[f"Y{row}"], log[f"Z{row}"] = f"=SUM(A$6:A{row})", f"=A{row}/SUM(A$6:A$305)"
        log["AA6"] = "=SUM(A6:A305)"
        if last_typed > 305:
            log[f"Y{last_typed}"] = "=SUM(Y$6:Y$305)"
        book.create_sheet("Mine")["A1"] = "=SUM(Log!A6:A305)"

    new, said = upgraded(owxl, edited(BUCKETS, outgrow))
    book = load_workbook(BytesIO(new))
    log, last = book["Log"], int(book["Log"].tables["Log_table"].ref.rpartition("W")[2])
    assert last > last_typed and said == []
    assert (log["AC6"].value, book["Mine"]["A1"].value) == (f"=SUM(A6:A{last})", f"=SUM('Log'!A6:A{last})")
    for row in range(6, last + 1):
        running = "=SUM(AA$6:AA$305)" if row == last_typed > 305 else f"=SUM(A$6:A{row})"
        assert [log[f"AA{row}"].value, log[f"AB{row}"].value] == [running, f"=A{row}/SUM(A$6:A${last})"]


def test_rows_keep_their_gaps_and_the_cells_beside_them(owxl, libreoffice, tmp_path):
    buy = {"action": "Buy", "unit": "A", "points": 10}
    path = write(tmp_path / "p.xlsx", "pool", {"Events": [buy, {}, {}, {**buy, "unit": "B"}]})

    def annotate(book):
        events = book["Events"]
        points = column(events, "Points")
        events["T7"], events["T9"] = "Second season", "Borrowed"
        events[f"{column(events, 'Unit')}12"], events[f"{points}12"] = "Total", f"=SUM({points}6:{points}11)"

    with libreoffice.open(edited(path, annotate)) as opened:
        opened.insert_row("Events", 2)
        opened.type("Events", {"T2": "Above the headings"})
        new, said = upgraded(owxl, opened.save())
    events = load_workbook(BytesIO(new))["Events"]
    unit = column(events, "Unit")
    assert [
        events[f"{each}{row}"].value for each, row in ((unit, 6), ("T", 7), (unit, 9), ("T", 9), (unit, 12))
    ] == [*("A", "Second season", "B", "Borrowed", "Total")]
    assert events[f"{column(events, 'Points')}12"].data_type == "f"
    assert "Above the headings" in [cell.value for cell in events["T"]]
    assert said == []


@pytest.mark.parametrize("name", ["(Log)", "Log (2)"])
def test_a_backup_keeps_the_values_that_it_showed(name, owxl, libreoffice):
    def back_up(book):
        backup = book.copy_worksheet(book["Log"])
        backup.title, backup["Y6"] = name, "=1+2"
        book["Log"][f"{column(book['Log'], 'Note')}6"] = "Only in the Log"

    old = libreoffice.recalculate(edited(BUCKETS, back_up))
    new, said = upgraded(owxl, old)
    assert "Only in the Log" in values(new)["Log"].values()
    assert values(libreoffice.recalculate(new))[name] == values(old)[name]
    assert [each for each in values(new, formulas=True)[name].values() if str(each)[0] == "="] == ["=1+2"]
    assert [line.split(". ")[0] for line in said] == [
        f"Look at: {name}: This is a copy of one of owxl's sheets"
    ]


def test_what_has_no_place_is_named(owxl, libreoffice):
    def spoil(book):
        events = book["Events"]
        problem, points = column(events, "Problem"), column(events, "Points")
        events[f"{problem}6"], events[f"{problem}7"] = "Fine", "=1+1"
        events.merge_cells(f"{points}60:{points}61")
        events.add_data_validation(DataValidation("whole", "0", "9", sqref=f"{column(events, 'Event')}90"))
        events.row_dimensions[70].hidden = book["Player"].protection.sheet = True
        events["A1"], book["Lists"]["AZ1"] = "My glorious war", "Red"
        book.create_sheet("Mine")["B9"] = "=LEN(Calc!A1)"

    old = edited(THRESHERS, spoil)
    events = load_workbook(THRESHERS)["Events"]
    new, said = upgraded(owxl, old)
    assert {tuple(line.split(": ")[:2]) for line in said} == {
        *(("Not carried over", f"Events!{column(events, 'Problem')}{row}") for row in (6, 7)),
        ("Not carried over", f"Events!{column(events, 'Points')}60"),
        ("Not carried over", f"Events!{column(events, 'Event')}90"),
        *(("Not carried over", place) for place in ("Events", "Player", "Events!A1", "Lists!AZ1")),
        ("Look at", "Mine!B9"),
    }
    new, _ = upgraded(owxl, libreoffice.recalculate(old))
    assert values(new, formulas=True)["Mine"] == {"B9": len("owxl")}


def test_the_users_sheet_name_and_column_give_way_to_owxls_new_ones(owxl):
    def clash(book):
        del book["Problems"], book["Lists"], book["Self-test"], book.defined_names["PrintedRules"]
        book.create_sheet("Problems")["A1"] = "My car"
        book.create_sheet("Units")["A1"] = "=Problems!A1&PrintedRules"
        book.defined_names.add(DefinedName("PrintedRules", attr_text="Problems!$A$1"))
        book["Events"]["T5"], book["Events"]["T6"] = "Problem", "None"
        book.active = book["Units"]

    new, said = upgraded(owxl, edited(THRESHERS, clash))
    book = load_workbook(BytesIO(new))
    assert (book["Problems (yours)"]["A1"].value, book["Problems"]["A5"].value) == ("My car", "Where")
    assert book.active["A1"].value == "='Problems (yours)'!A1&PrintedRules_yours"
    assert book.defined_names["PrintedRules_yours"].value == "'Problems (yours)'!$A$1"
    assert book["Events"][f"{column(book['Events'], 'Problem (yours)')}6"].value == "None"
    assert (len(said), errors(new)) == (3, set())
    assert book["Events"].print_title_rows == "$5:$5"


def test_a_renamed_result_sheet_gets_its_name_back(owxl):
    def rename(book):
        book["Summary"].title = "Overview"
        book["Overview"]["F30"] = "Mine"
        book.create_sheet("Mine")["A1"] = "=Overview!F30"

    new = values(upgraded(owxl, edited(BUCKETS, rename))[0], formulas=True)
    ((place, _),) = (each for each in new["Summary"].items() if each[1] == "Mine")
    assert (new["Mine"], "Overview" in new) == ({"A1": f"='Summary'!{place}"}, False)


def test_a_leagues_rule_replaces_a_formula_and_a_reference_follows_its_row(owxl, tmp_path):
    rate = {"key": "pool.repair_rate", "value": 0.5}
    league = write(
        tmp_path / "league.xlsx",
        "league",
        {"Rules": [{**rate, "key": "pool.ransom_rate", "value": 0.1}, {**rate, "value": 0.3}]},
    )

    def add(book):
        (row,) = (row[0].row for row in book["Rules"].rows if row[0].value == rate["key"])
        book["Rules"][f"B{row}"], book["Rules"][f"H{row}"] = "=1/2", "Agreed"
        book.create_sheet("Mine")["A1"] = f"=Rules!B{row}"

    old = edited(write(tmp_path / "p.xlsx", "pool", {"Rules": [rate]}), add)
    new, said = upgraded(owxl, old, "--league", league)
    cells = values(new, formulas=True)
    place = cells["Mine"]["A1"].partition("!")[2]
    assert (cells["Rules"][place], cells["Rules"][f"H{place[1:]}"]) == (0.3, "Agreed")
    assert len(said) == 1
    assert 'the formula "=1/2"' in said[0]


def test_a_bare_roster_keeps_its_other_columns(owxl):
    Path("mine.csv").write_text("Paint,Type,Unit,Gunnery,Piloting,BV\n=Red,Mech,Locust,4,5,432\n")
    assert owxl("upgrade", "mine.csv", "-o", "new.xlsx").out.count("\n") == 1
    roster = load_workbook("new.xlsx")["Roster"]
    paint = roster[f"{column(roster, 'Paint')}6"]
    assert (paint.value, paint.data_type, roster[f"{column(roster, 'Unit')}6"].value) == (
        "=Red",
        "s",
        "Locust",
    )
    assert errors(Path("new.xlsx").read_bytes()) == set()


def test_the_calculator_keeps_own_cells_and_names_changed_entries(owxl):
    def use(book):
        sheet = book.worksheets[1]
        sheet["B4"], sheet["F4"] = 123, "=B4*2"

    new, said = upgraded(owxl, edited(RELEASED / "calculator.xlsx", use))
    assert list(values(new, formulas=True).values())[1]["F4"] == "=B4*2"
    assert [line.partition("!")[2] for line in said] == ['B4: "123", as owxl needs its place.']


def test_dates_flags_and_formulas_among_the_entries_stay(owxl, libreoffice, tmp_path):
    rules = [{"key": "pool.repair_rate", "value": 0.5, "since": date(3025, 1, 1)}]
    path = write(tmp_path / "p.xlsx", "pool", {"Rules": rules, "Events": [{"action": "Buy", "unit": "A"}]})
    typed = {"Date": "=DATE(3025,2,1)", "Points": "=100/3*3", "Note": "=Player!B6", "Roll": "=TRUE()"}

    def enter(book):
        for heading, formula in typed.items():
            book["Events"][f"{column(book['Events'], heading)}6"] = formula
        book["Player"]["B7"], book["Player"]["B8"] = '="A"&"nna"', '=""'

    new, said = upgraded(owxl, libreoffice.recalculate(edited(path, enter)))
    book = load_workbook(BytesIO(new))
    assert said == []
    assert {
        heading: book["Events"][f"{column(book['Events'], heading)}6"].value for heading in typed
    } == typed
    assert (book["Player"]["B7"].value, book["Player"]["B8"].value) == ('="A"&"nna"', '=""')


def test_a_bare_rosters_title_is_named_and_its_own_results_stay(owxl):
    rows = "Lancers\nThird season\n\n\nUnit,Type,Gunnery,Piloting,BV,Problem\nLocust,Mech,4,5,432,Rusty\n"
    Path("mine.csv").write_text(rows)
    said = owxl("upgrade", "mine.csv", "-o", "new.xlsx").out
    assert ('Roster!A1: "Lancers"' in said, 'Roster!A2: "Third season"' in said) == (True, True)
    assert "Rusty" in values(Path("new.xlsx").read_bytes())["Roster"].values()


def test_a_copy_of_the_values_alone_gets_its_formulas_back(owxl):
    old, book = pack(saved(load_workbook(THRESHERS, data_only=True))), read_book(THRESHERS)
    new, said = upgraded(owxl, old)
    assert (said, values(new, formulas=True)) == (
        [],
        values(workbook(book.kind, book.contents()), formulas=True),
    )


def test_look_ups_are_renewed_and_one_of_the_users_stays(owxl, libreoffice, tmp_path):
    units = [{"name": "Wasp", "type": "'Mech", "bv": 384, "cost": 1000}]
    path = write(tmp_path / "f.xlsx", "force", {"Units": units, "Roster": [{"unit": "Wasp"}]})
    cost = f"{column(load_workbook(path)['Roster'], 'Cost')}6"

    def change(book):
        book["Roster"][cost] = '=2*VLOOKUP("Wasp",UnitFacts,5,0)'
        book["Units"]["D6"], book["Units"]["K6"] = "=380+5", "My favourite"

    new, said = upgraded(owxl, libreoffice.recalculate(edited(path, change)))
    cells = values(new, formulas=True)
    assert (cells["Units"]["D6"], cells["Units"]["K6"]) == ("=380+5", "My favourite")
    assert cells["Roster"][cost] == '=2*VLOOKUP("Wasp",UnitFacts,5,0)'
    assert (values(new)["Roster"][cost], said) == (2000, [])
    assert is_look_up(cells["Roster"][cost[:-1] + "7"][1:])


def test_a_changed_look_up_without_a_saved_value_is_not_read_as_owxls(tmp_path):
    units = [{"name": "Wasp", "type": "'Mech", "bv": 384, "cost": 1000}]
    path = write(tmp_path / "f.xlsx", "force", {"Units": units, "Roster": [{"unit": "Wasp"}]})

    def halve(book):
        book["Roster"][f"{column(book['Roster'], 'Cost')}6"].value += "/2"

    path.write_bytes(edited(path, halve))
    assert any("no saved value" in each.message for each in read_book(path).report().problems)


def test_cells_and_references_follow_their_units_on_a_rearranged_list(owxl, libreoffice, tmp_path):
    units = [{"name": name, "cost": cost} for name, cost in (("Flea", 1), ("Locust", 2), ("Wasp", 3))]
    with libreoffice.open(write(tmp_path / "f.xlsx", "force", {"Units": units})) as opened:
        opened.insert_row("Units", 7)
        opened.ask("insert", "Units", "Columns", 1, 1)
        opened.type("Units", {"B5": "Painted", "B9": "Blue", "B7": "Between", "N2": "=F9*10"})
        new, said = upgraded(owxl, opened.save())
    cells = values(new, formulas=True)["Units"]
    assert [cells[each] for each in ("A8", "E8", "K5", "K8", "N2")] == [
        "Wasp",
        3,
        "Painted",
        "Blue",
        "=E8*10",
    ]
    assert ("Between" in cells.values(), said) == (True, [])


@pytest.mark.parametrize("bottom", [3, 4])
def test_a_bare_rosters_total_is_no_problem_and_counts_the_new_rows(bottom, owxl, libreoffice):
    book = Workbook()
    for row in ["Unit", "Type", "BV"], ["Locust", "Mech", 432], ["Wasp", "Mech", 384], []:
        book.active.append(row)
    book.active["A6"], book.active["C6"] = "Total", f"=SUM(C2:C{bottom})"
    new, said = upgraded(owxl, libreoffice.recalculate(pack(saved(book))))
    Path("new.xlsx").write_bytes(new)
    roster, cells = load_workbook("new.xlsx")["Roster"], values(new, formulas=True)["Roster"]
    foot, bv = read_book(Path("new.xlsx")).areas["Roster"].end.row, column(roster, "BV")
    assert (cells[f"{bv}{foot}"], said) == (f"=SUM({bv}6:{bv}{foot - 1})", [])
    assert "Roster" not in [each.sheet for each in read_book(Path("new.xlsx")).report().problems]
