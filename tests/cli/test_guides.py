"""The guides' worked rows, typed into a workbook, give the answers printed beside them."""

import pytest

from owxl.core.quote import in_words
from owxl.records.columns import shown_fields
from owxl.systems.kinds import kind_named
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook
from tests.cli.test_manual import TEXTS, tables

MERCENARY = {"name": "Us", "kind": "Mercenary", "cbills": 1_000_000}
GUIDES = [
    ("pool.md", "pool", {"Player": [{"name": "Us"}]}, ["Events"]),
    ("mwmel.md", "mwmel", {"Unit": [MERCENARY]}, ["Regiments", "Matches", "Drops"]),
]


def under(fields, row):
    return {field.name: row[field.column.title] for field in fields if field.column.title in row}


@pytest.mark.parametrize(("page", "name", "forms", "names"), GUIDES)
def test_its_worked_rows(page, name, forms, names, tmp_path):
    kind = kind_named(name)
    sheets = [next(sheet for sheet in kind.inputs if sheet.name == each) for each in names]
    printed = list(zip(sheets, tables(TEXTS[page]), strict=False))
    typed = {sheet.name: [under(shown_fields(sheet.model), row) for row in rows] for sheet, rows in printed}
    (path := tmp_path / "book.xlsx").write_bytes(workbook(kind, forms | typed))
    report = read_book(path).report()
    assert report.problems == []
    answers = 0
    for sheet, rows in printed:
        for row, line in zip(rows, getattr(report, sheet.results), strict=True):
            for field, answer in under(kind.fields_of(sheet.results), row).items():
                assert in_words(getattr(line, field)) == answer
                answers += 1
    assert answers
