"""Shares typed by keyboard into a real Calc window, where a cell's format decides what a keystroke means."""

from fractions import Fraction
from pathlib import Path

import pytest

from owxl.core.exact import number
from owxl.records.columns import PERCENT, shown_fields
from owxl.records.layout import FormSheet
from owxl.records.rows import letters, read_form, read_rows
from owxl.systems.kinds import KINDS, kind_named
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tests.support.books import write

RELEASED = Path(__file__).with_name("released") / "1"
SPELLINGS = {"4/7": Fraction(4, 7), "0.5": 0.5, "1": 1, "50%": 0.5, "=4/7": Fraction(4, 7), "1/2": 0.5}
SHARES = [
    (kind, sheet, field)
    for kind in KINDS
    for sheet in kind_named(kind).inputs
    for field in shown_fields(sheet.model)
    if field.column.format == PERCENT
]


def primary_column(path):
    return letters(SavedWorkbook(path.read_bytes()).grid("Scenarios").rows[4].index("Primary"))


def test_each_spelling_of_a_primary_pays_its_share(window, tmp_path):
    contents = {"Setup": [{"name": "F"}], "Scenarios": [{"limit": 6000}] * len(SPELLINGS)}
    path = write(tmp_path / "force.xlsx", "force", contents)
    with window.open(path) as calc:
        calc.go("Scenarios", f"{primary_column(path)}6")
        for typed in SPELLINGS:
            calc.write(typed)
        saved = SavedWorkbook(calc.save())
    report = read_book(path).report()
    assert [game.objective_pay for game in report.games] == [7_000_000 * each for each in SPELLINGS.values()]
    assert saved.grid("Summary").rows[2][0] == f"{report.headline}   ·   No problems"


def test_format_1s_percent_cells_pay_the_share_or_are_named(window, tmp_path):
    path = tmp_path / "force.xlsx"
    path.write_bytes((RELEASED / "rust-buckets.xlsx").read_bytes())
    column = primary_column(path)
    with window.open(path) as calc:
        for row, typed in enumerate(("4/7", "0.5", "1", "1/2"), 11):
            calc.type("Scenarios", f"{letters(ord(column) - ord('A') - 3)}{row}", f"6000\t\t\t{typed}")
        saved = SavedWorkbook(calc.save())
    report = read_book(path).report()
    assert [report.games[index].primary for index in (5, 8)] == [Fraction(4, 7), 0.5]
    assert [problem.where for problem in report.problems] == [
        f"Scenarios!{column}12",
        f"Scenarios!{column}13",
    ]
    assert saved.grid("Summary").rows[2][0].endswith("2 problems: totals are incomplete")


@pytest.mark.parametrize("kind", sorted({kind for kind, sheet, _ in SHARES if isinstance(sheet, FormSheet)}))
def test_every_share_of_a_form_is_read_as_typed(window, tmp_path, kind):
    path = write(tmp_path / "book.xlsx", kind, {})
    shares = [
        (sheet, field) for each, sheet, field in SHARES if each == kind and isinstance(sheet, FormSheet)
    ]
    spellings = {"1/7": Fraction(1, 7), "0.2": 0.2, "15%": 0.15, "1/4": 0.25}
    with window.open(path) as calc:
        for typed, meant in spellings.items():
            for sheet, field in shares:
                calc.type(sheet.name, f"B{6 + shown_fields(sheet.model).index(field)}", typed)
            calc.save()
            grids = read_book(path).grids
            read = [
                getattr(read_form(grids[sheet.name], sheet.model, []), field.name) for sheet, field in shares
            ]
            assert read == pytest.approx([meant] * len(shares))


def test_every_share_of_a_commands_tables_is_read_as_typed(window, tmp_path):
    shares = [(sheet, field) for _, sheet, field in SHARES if not isinstance(sheet, FormSheet)]
    assert shares.pop(0)[1].name == "primary"  # The one in a force's tables, which is tried above.
    path = write(tmp_path / "book.xlsx", "command", {})
    grids, spellings = read_book(path).grids, {"1/7": Fraction(1, 7), "15%": 0.15, "0.2": 0.2}
    with window.open(path) as calc:
        for sheet, field in shares:
            grid = grids[sheet.name]
            calc.go(sheet.name, f"{letters(grid.left + grid.rows[0].index(field.column.title))}6")
            for typed in spellings:
                calc.write(typed)
        calc.save()
    grids = read_book(path).grids
    for sheet, field in shares:
        read = [getattr(row, field.name) for row in read_rows(grids[sheet.name], sheet.model, [])]
        assert read == pytest.approx(list(spellings.values()))


def test_a_percent_typed_once_does_not_change_what_is_typed_next(window, tmp_path):
    path = tmp_path / "calculator.xlsx"
    rule = {"key": "outworlds.repair_rate", "value": 0.25}
    path.write_bytes(workbook(kind_named("calculator"), {"Rules": [rule]}))
    blank = SavedWorkbook(path.read_bytes())
    rule_row, share_row = (
        [row[0] for row in blank.grid(sheet).rows].index(label) + 1
        for sheet, label in (("Rules", rule["key"]), ("Scenario pay", "Primary"))
    )
    with window.open(path) as calc:
        for sheet, row, last in ("Rules", rule_row, "0.3"), ("Scenario pay", share_row, "4/7"):
            for typed in "50%", last:
                calc.type(sheet, f"B{row}", typed)
        saved = SavedWorkbook(calc.save())
    assert number(saved.grid("Rules").rows[rule_row - 1][1]) == Fraction(3, 10)
    answers = [row[1] for row in saved.grid("Scenario pay").rows if row[0] == "Answer"]
    assert answers[0] == 10_000_000 - 3_000_000  # The example's pay, less 3/7 of the primary's 7,000,000.
