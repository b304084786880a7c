"""The guide's first contract, whose figures were worked out by hand."""

from operator import attrgetter

import pytest

from owxl.core.quote import in_words
from owxl.records.columns import shown_fields
from owxl.records.layout import Table
from owxl.records.rows import letters
from owxl.systems.mercenaries.workbook.layout import KIND
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from tests.cli.test_guides import under
from tests.cli.test_manual import TEXTS, tables
from tests.support.books import replay, write

NAMES = ("People", "Equipment", "Contracts", "Agreed terms", "Log")
SHEETS = {sheet.name: sheet for sheet in KIND.inputs if isinstance(sheet, Table)}
PRINTED = dict(zip(NAMES, tables(TEXTS["mercenaries.md"]), strict=False))
CONTENTS = {"Command": [{"name": "Crab Lance", "war_chest": 1_000_000}]} | {
    name: [under(shown_fields(SHEETS[name].model), row) for row in rows] for name, rows in PRINTED.items()
}


@pytest.mark.parametrize("name", [name for name in NAMES if SHEETS[name].results])
def test_its_rows_give_the_figures_in_bold(name):
    report, path = replay("command", CONTENTS), SHEETS[name].results
    assert report.problems == report.remarks == []
    for row, line in zip(PRINTED[name], attrgetter(path)(report), strict=True):
        answers = under(KIND.fields_of(path), row)
        assert answers and answers == {field: f"**{in_words(getattr(line, field))}**" for field in answers}


def test_its_negotiation_gives_the_pool_in_bold():
    printed = next(rows for rows in tables(TEXTS["mercenaries.md"]) if "Pool" in rows[0])
    moves = [under(shown_fields(SHEETS["Negotiation"].model), row) for row in printed]
    offers = [CONTENTS["Contracts"][0] | {"freelancer": "Veteran"}]
    changed = {"Contracts": offers, "Negotiation": moves, "Agreed terms": [], "Log": []}
    report = replay("command", CONTENTS | changed)
    assert (report.problems, report.basis.pool.amount, report.rights.bonus * 100) == ([], 11, 8)
    worked = [(f"**{in_words(line.change)}**", f"**{in_words(line.pool)}**") for line in report.moves]
    assert worked == [(row["Points"], row["Pool"]) for row in printed]


def test_its_log_typed_in_calc_gives_its_profit(window, tmp_path):
    path = write(tmp_path / "lance.xlsx", "command", CONTENTS | {"Log": []})
    headings = SavedWorkbook(path.read_bytes()).grid("Log").rows[4]
    promotion = {
        "Event": "Promote",
        "Name": "Pilots",
        "Quality": "4/3",
        "Count": "4",
    }  # No date, if it could be.
    with window.open(path) as calc:
        for number, row in enumerate([*PRINTED["Log"], promotion], 6):
            cells = {headings.index(title): cell for title, cell in row.items() if cell and "*" not in cell}
            typed = "\t".join(cells.get(column, "") for column in range(min(cells), max(cells) + 1))
            calc.type("Log", f"{letters(min(cells))}{number}", typed)
        banner = SavedWorkbook(calc.save()).grid("Log").rows[2][0]
    assert "War chest: 1,274,760" in banner and banner.endswith("Monthly payroll: 14,400   ·   No problems")
    assert read_book(path).report().prospects.profit == 274_760
