"""Explain this cell, and Check."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from owxl.app.explain import explained
from owxl.sheets.calls import calls
from owxl.sheets.workbook import CellFormula, OpenWorkbook
from tests.app.rosters import own_roster, saved
from tests.support.books import write
from tests.support.menu import FakeHost

LOCUST = "OW_REPAIR gives 393,550.\n• 25% of 1,574,200 (4.1 Repair): 393,550"


@pytest.fixture
def explain(tmp_path):
    def run(formula, cursor="H5"):
        book = own_roster()
        book["My lance"].add_table(Table(displayName="Lance", ref="A3:G6"))
        book.defined_names["Prices"] = DefinedName("Prices", attr_text="'My lance'!$B$4:$G$6")
        book["My lance"][formula.ref[:2] if isinstance(formula, ArrayFormula) else "H5"] = formula
        return FakeHost(saved(book, tmp_path / "lance.xlsx"), f"My lance!{cursor}").run("explain")

    return run


@pytest.mark.parametrize(
    "formula",
    [
        "=OW_REPAIR(G5)",
        "=ow_repair('my lance'!$G$5,,0,\"\")",
        "=_xldudf_OW_REPAIR(1574200)",
        "=[1]!OW_REPAIR(G5)",
        "='C:\\Zoë (2)\\owxl.xlam'!OW_REPAIR(G5)",
        '=IF(B5="OW_SELL(a,b)",0,ROUND(OW_REPAIR( G5 )*2,0))',
        "=OW_REPAIR(Lance[[#This Row],[Cost]])",
        "=OW_REPAIR(787100*2)",
        "=OW_REPAIR(INDEX(G:G,ROW()))",
        "=OW_REPAIR(VLOOKUP(B5,Prices,6,FALSE))",
        "=OW_REPAIR(SUMIF(Lance[BV],432,Lance[Cost]))",
        ArrayFormula("H4:H6", "=OW_REPAIR(G4:G6)"),
        ArrayFormula("H4:H6", "=-OW_REPAIR(Lance[Cost]*1)"),
    ],
)
def test_a_call_is_explained_however_it_is_written(explain, formula):
    assert explain(formula) == LOCUST


def test_each_call_of_a_formula_is_explained(explain):
    assert explain("=OW_REPAIR(OW_SELL(G5)*2)").endswith(f"787,100\n\n{LOCUST}")
    total = explain("=SUM(OW_REPAIR(G4:G7))")
    assert "• 2. 25% of 1,574,200" in total and total.endswith("• 4. Blank")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("=OW_REPAIR(B5)", 'OW_REPAIR is refused. cost: "Locust LCT-1V"'),
        ("=OW_REPAR(G5)", 'Did you mean "OW_REPAIR"'),
        ('=OW_REPAIR(VLOOKUP("Atlas",Prices,6,FALSE))', "#N/A"),
        ("=OW_REPAIR(OW_SELL(-1))", "OW_SELL is refused"),
        ("=OW_REPAIR(G5,,,,Rules)", "Choose Add house rules"),
        ("=OW_REPAIR(Nowhere)", 'cannot work out "Nowhere"'),
        ("=OW_REPAIR(G5:G6)", "first of 2 answers"),
        (ArrayFormula("H3:H6", "=OW_REPAIR(G4:G5)"), "too short"),
        ("=G5*2", "owxl does not work out H5"),
    ],
)
def test_what_is_amiss_is_said(explain, formula, words):
    assert words in explain(formula)


def test_an_open_workbook_is_explained_without_formualizer(monkeypatch):
    monkeypatch.setitem(sys.modules, "owxl.xlsx.expressions", None)
    rows = [[1000, 999], ["Key", "Value"], ["outworlds.repair_rate", 0.3]]

    def said(formula):
        workbook = OpenWorkbook({"S": rows}, {"rules": "S!$A$2:$B$3"}, {"S": [CellFormula(0, 1, formula)]})
        return " ".join(part.heading for part in explained(workbook, "S", 1, 2))

    assert said("OW_REPAIR(A1,,,,Rules)").startswith("OW_REPAIR gives 300. But the cell shows 999.")
    assert said("1+OW_REPAIR(OW_SELL(A1),,,,Rules)").count("gives") == 2
    for formula in "1+OW_REPAIR(A1)", "OW_REPAIR(A1,,Rules)", "OW_REPAIR(A1,,,,,Rules)":
        assert said(formula).endswith("write OW_REPAIR(A1,,,,Rules).")
    with pytest.raises(ValueError, match="cell of its own"):
        said("OW_REPAIR(A1*2)")


@pytest.mark.parametrize("rows", [1, 2])
def test_a_formula_that_fills_a_column_is_retyped_over_all_of_it(rows):
    cells = [[1000, 250], [2000, 500], ["Key", "Value"], ["outworlds.repair_rate", 0.3]]
    formula = CellFormula(0, 1, f"OW_REPAIR(A1:A{rows})", rows)
    advice = explained(OpenWorkbook({"S": cells}, {"rules": "S!$A$3:$B$4"}, {"S": [formula]}), "S", 1, 2)[-1]
    assert "house rules" in advice.heading and ("select all" in "".join(advice.lines)) == (rows > 1)


PIECES = st.sampled_from(["", "A1", '"a,"")"', "{1,2;3,4}", "SUM(1,(2))", "'a,(b'!C3", "T[[#This Row],[x]]"])


@given(st.lists(PIECES, min_size=1))
def test_arguments_are_split_where_a_spreadsheet_splits_them(arguments):
    (call,) = calls(f"MAX(0,OW_SELL({','.join(arguments)}),1)")
    assert call.arguments == arguments


@given(st.lists(st.sampled_from(["OW_SELL(", *"(){},\"'[]!A1"])).map("".join))
def test_a_broken_formula_is_no_fault(formula):
    assert all(formula[each.start : each.end].endswith((")", "}")) for each in calls(formula))


def test_owxls_own_cells_are_explained(tmp_path):
    events = [{"action": "Buy", "unit": "AgroMech", "role": "Infantry", "points": 62}, {"action": "Repair"}]
    host = FakeHost(write(tmp_path / "army.xlsx", "pool", {"Events": events}), "Events!A6")
    assert "-62" in host.run("explain") and "This row's working" in host.messages[0]
    host.cursor = "Events!E7"
    problem = host.run("explain")
    assert "unit" in problem.lower()
    host.cursor = "Events!A3"
    assert "2 problems" in host.run("explain") and problem in host.messages[0]
    host.cursor = "Events!A9"
    assert "nothing for it" in host.run("explain")
    assert problem in host.run("check") and host.cursor == "Player!B6"


def test_check_reads_a_roster_of_ones_own(tmp_path):
    book = own_roster()
    assert "No problems." in FakeHost(saved(book, tmp_path / "lance.xlsx")).run("check")
    book["My lance"]["D5"] = "good"
    host = FakeHost(saved(book, tmp_path / "lance.xlsx"))
    assert "My lance!D5: Gunnery" in host.run("check") and host.cursor == "My lance!D5"
    del book["My lance"]
    assert "neither an owxl workbook nor a roster" in FakeHost(saved(book, tmp_path / "x.xlsx")).run("check")
