"""A kind's workbook, whole."""

from typing import Any

from owxl.records import live
from owxl.records.boards import Board
from owxl.records.columns import shown_fields
from owxl.records.layout import FormSheet, Kind, Listing, Report, Summary, Table
from owxl.records.rows import ENTRY, Grid
from owxl.records.rules_sheet import RULES_SHEET, RuleRow
from owxl.sheets.contents import CREDIT, LOGO, PROBLEMS_SHEET, UNITS_SHEET, Contents, UnitFacts
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.reference_sheets import rule_rows
from owxl.xlsx.starter import boards, charts, computed, inputs, reference, tables
from owxl.xlsx.starter.banners import banners
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import NewWorkbook
from owxl.xlsx.starter.room import room, table_rows


def grids(kind: Kind, contents: Contents) -> dict[str, Grid]:
    """The input ranges of the workbook that holds these contents."""
    facts = UnitFacts(contents.get(UNITS_SHEET, ()))
    found = {
        sheet.name: boards.grid_of(kind, sheet, contents, facts)
        if isinstance(sheet, Board)
        else _grid(kind, sheet, contents, facts)
        for sheet in kind.sheets
        if isinstance(sheet, FormSheet | Table | Board)
    }
    rules = {RULES_SHEET: rule_rows(kind.systems, contents.get(RULES_SHEET, ()))}
    return found | {RULES_SHEET: _grid(kind, Table(RULES_SHEET, "", RuleRow, 0), rules, facts)}


def _grid(kind: Kind, sheet: FormSheet[Any] | Table[Any], contents: Contents, facts: UnitFacts) -> Grid:
    fields, records = shown_fields(sheet.model), contents.get(sheet.name, ())
    if unknown := {name for record in records for name in record} - {field.name for field in fields}:
        raise KeyError(f"{sheet.name} has no field {', '.join(sorted(unknown))}")
    rows: list[list[Any]]
    if isinstance(sheet, FormSheet):
        record = records[0] if records else {}
        rows = [[None, ENTRY], *([field.column.title, record.get(field.name)] for field in fields)]
    else:
        rows = [[field.column.title for field in fields]]
        rows += [
            [tables.value_of(field, record, facts) for field in fields] for record in tables.numbered(records)
        ]
    left = len(tables.columns(kind, sheet).leading) if isinstance(sheet, Table) else 0
    return Grid(sheet.name, rows, HEADER_ROW, left, format=live.FORMAT)


def laid_out(kind: Kind, contents: Contents, spare_rows: int, for_the_web: bool) -> bytes:
    ranges = grids(kind, contents)
    rows = table_rows(kind, ranges, spare_rows, for_the_web)
    report = kind.run(ranges)
    workbook = NewWorkbook(kind.title, kind.league(ranges, []))
    calc = Calc(workbook, kind, report)
    units = contents.get(UNITS_SHEET, ())
    facts = UnitFacts(units) if units else None
    for sheet in kind.sheets:
        page = workbook.page(sheet.name)
        match sheet:
            case FormSheet():
                inputs.form(page, calc, sheet, ranges[sheet.name])
            case Table():
                tables.table(page, calc, sheet, contents.get(sheet.name, ()), rows[sheet.name], facts)
            case Board():
                boards.board(page, calc, sheet, ranges[sheet.name], contents, facts is not None)
            case Summary():
                computed.summary(page, calc, sheet)
            case Listing():
                computed.listing(page, calc, sheet, room(sheet.rows, _count(report, sheet), spare_rows))
    for sheet in kind.sheets:
        if isinstance(sheet, Summary) and sheet.chart:
            charts.chart(workbook.page(sheet.name), calc, sheet.chart)
    computed.problems(workbook.page(PROBLEMS_SHEET), calc)
    reference.rules(workbook, kind.systems, contents.get(RULES_SHEET, ()), calc)
    if facts:
        reference.units(workbook, units, next((row["text"] for row in contents.get(CREDIT, ())), ""))
    reference.printed_figures(workbook, kind.systems)
    reference.self_test(workbook, kind.systems)
    for logo in contents.get(LOGO, ()):
        inputs.picture(workbook.page(kind.inputs[0].name), logo["image"])
    banners(calc, [*(sheet.name for sheet in kind.sheets), PROBLEMS_SHEET, RULES_SHEET])
    calc.write()
    begun = any(contents.get(sheet.name) for sheet in kind.inputs)
    return workbook.finish("" if begun else kind.inputs[0].name)


def _count(report: Report, listing: Listing) -> int:
    return len(live.part(report, listing.items) or ())
