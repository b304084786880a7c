"""What makes Excel offer to repair a file, checked in every kind of file that owxl writes."""

import re
from itertools import combinations

import openpyxl
import pytest
from openpyxl.formula import Tokenizer
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.formula import ArrayFormula
from openxml_audit import OpenXmlValidator, ValidationSeverity

from owxl import print_forms
from owxl.cells import signatures
from owxl.systems.kinds import KINDS, kind_named
from owxl.xlsx.starter import workbook
from tests.outworlds.seasons import contents
from tests.support.books import write
from tools.rebuild import ROOT, examples

# A function that Excel 2007 lacks needs the _xlfn prefix.
NATIVE = {"COLUMN", "COUNTA", "COUNTIF", "IF", "IFERROR", "INDEX", "OR", "ROW", "ROWS", "SUM", "VLOOKUP"}
NATIVE |= {"ISREF", "NOT", "OFFSET", "SUMPRODUCT", "TRIM", "_xlfn.SHEET"}
UNITS = {"Units": [{"name": "Locust LCT-1V", "type": "'Mech", "bv": 432, "cost": 1512400}]}
FORMS = sorted(path.stem for path in (ROOT / "templates").glob("[!~]*.xlsx"))


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    lined_up = examples()["cinder-lancers.xlsx"][1] | {"Ticks": [{"fielded": "x"}]}
    optional_rules = contents(on="full_dropship"), contents(setup={"event": "yes"})
    forces = [
        write(tmp_path_factory.mktemp("force") / "force.xlsx", "force", each)
        for each in (lined_up, *optional_rules)
    ]
    return [
        document
        for source in (ROOT / "workbooks", *forces)
        for document in print_forms([source], tmp_path_factory.mktemp("documents")).documents
    ]


@pytest.fixture(scope="module", params=["calculator", *KINDS, *FORMS])
def path(request, tmp_path_factory):
    name = request.param
    if name in FORMS:
        documents = request.getfixturevalue("documents")
        return next(each for each in documents if name in each.stem.split(" - "))
    path = tmp_path_factory.mktemp("valid") / f"{name}.xlsx"
    path.write_bytes(workbook(kind_named(name), UNITS))
    return path


@pytest.fixture(scope="module")
def book(path):
    return openpyxl.load_workbook(path)


def test_an_independent_validator_finds_no_error(path):
    found = OpenXmlValidator().validate(path).errors
    assert [error.description for error in found if error.severity is ValidationSeverity.ERROR] == []


def test_formulas_use_known_names_and_stay_within_limits(book):
    functions = NATIVE | {signature.name for signature in signatures()}
    cells = (cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f")
    formulas = {cell.value.text if isinstance(cell.value, ArrayFormula) else cell.value for cell in cells}
    for formula in formulas:
        assert len(formula) < 8192
        for token in Tokenizer(formula).items:
            if token.type == token.FUNC and token.subtype == token.OPEN:
                assert token.value[:-1] in functions
            elif token.subtype == token.TEXT:
                assert len(token.value) <= 257
            elif token.subtype == token.RANGE and not re.search(r"^(.*!)?\$?[A-Z]+\$?\d+(:|$)", token.value):
                assert token.value in book.defined_names


def test_names_are_legal(book):
    assert all(re.fullmatch(r"[^\\/?*:\[\]']{1,31}", name) for name in book.sheetnames)
    names = [*book.defined_names, *(name for sheet in book for name in sheet.tables)]
    assert len({name.casefold() for name in names}) == len(names)
    for name in names:
        assert re.fullmatch(r"[A-Za-z_]\w*", name)
        assert not re.fullmatch(r"[A-Za-z]{1,3}\d+|[RrCc]", name)
    assert {sheet for name in book.defined_names.values() for sheet, _ in name.destinations} <= set(
        book.sheetnames
    )


def test_tables_validations_merges_and_arrays_fit_their_sheets(book):
    for sheet in book:
        for table in sheet.tables.values():
            headers = [cell.value for cell in sheet[table.ref][0]]
            assert headers == table.column_names
            assert len({header.casefold() for header in headers}) == len(headers)
        guides = sheet.data_validations.dataValidation
        for guide in guides:
            assert guide.type != "list" or guide.formula1 in book.defined_names
            assert len(guide.prompt or "") <= 255
            assert len(guide.promptTitle or "") <= 32
        assert all(
            one.isdisjoint(other)
            for one, other in combinations([area for guide in guides for area in guide.sqref], 2)
        )
        areas = [
            *map(str, sheet.merged_cells),
            *sheet.array_formulae.values(),
            *(each.ref for each in sheet.tables.values()),
        ]
        cells = [
            (row, column)
            for left, top, right, bottom in map(range_boundaries, areas)
            for row in range(top, bottom + 1)
            for column in range(left, right + 1)
        ]
        assert len(set(cells)) == len(cells)
