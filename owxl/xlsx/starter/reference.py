"""The sheets that every workbook has: Rules, Printed, Self-test and Units."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from owxl.cells import registry
from owxl.cells.formula import in_cell_order, literal
from owxl.houserules import book_figures
from owxl.records import live
from owxl.records.columns import DECIMAL, TEXT, shown_fields
from owxl.records.rules_sheet import RULES_SHEET, RuleRow
from owxl.sheets import look
from owxl.sheets.contents import PRINTED_SHEET, SELF_TEST_SHEET, UNIT_FACTS, UNIT_NAMES, UNITS_SHEET, UnitRow
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.reference_sheets import (
    PRINTED,
    RULE_KEYS,
    RULES,
    UNITS,
    Heading,
    Plan,
    listed_figures,
    rule_rows,
)
from owxl.sheets.references import area
from owxl.systems import RULEBOOKS
from owxl.xlsx.starter import inputs
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import Formula, NewWorkbook, Page

Row = Mapping[str, Any]

_NO_HOUSE_RULES = "PrintedRules"
NOT_RUN = "Not run yet. Recalculate: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice."
VERDICT_CELL = "A3"


def _open(page: Page, plan: Plan, tab: str, *more: Heading) -> None:
    headings = [*plan.headings, *more]
    page.open_with(plan.title, plan.help, [each.width for each in headings], tab)
    page.headings([(each.title, each.look) for each in headings])


def rules(
    workbook: NewWorkbook, systems: Iterable[str], typed: Sequence[Row], calc: Calc | None = None
) -> None:
    page, fields, rows = workbook.page(RULES_SHEET), shown_fields(RuleRow), rule_rows(systems, typed)
    stretch = calc and calc.add(live.INPUT, RULES_SHEET, "", len(rows) + 50, [live.PROBLEM])
    problem = Heading(inputs.PROBLEM.column.title, look.width(inputs.PROBLEM.column), look.PROBLEM)
    _open(page, RULES, look.AMBER, *([problem] if stretch else ()))
    for row, rule in enumerate(rows, HEADER_ROW + 1):
        for column, field in enumerate(fields):
            page.put(row, column, rule.get(field.name), RULES.headings[column].below)
        if stretch:
            page.put(row, len(fields), stretch.beside(row, live.PROBLEM), look.PROBLEM)
        if figure := book_figures.find(str(rule.get("key")), RULEBOOKS):
            page.guide(f"B{row}", "", "", workbook.choices(figure.annotation))
    last = HEADER_ROW + len(rows)
    page.name(RULES_SHEET, area(HEADER_ROW, 0, last + 1, 2))
    page.guide(area(HEADER_ROW + 1, 0, last, 0), "", "", RULE_KEYS)
    page.guide(area(HEADER_ROW + 1, 2, last, 2), fields[2].column.title, fields[2].help)
    if stretch:
        inputs.flag_problems(page, last, 2, len(fields))


def printed_figures(workbook: NewWorkbook, systems: Iterable[str]) -> None:
    page, figures = workbook.page(PRINTED_SHEET), listed_figures(systems)
    _open(page, PRINTED, look.RULE)
    for row, figure in enumerate(figures, HEADER_ROW + 1):
        for column, value in enumerate((figure.key, figure.value, figure.help)):
            page.put(row, column, value, PRINTED.headings[column].below)
    page.name(RULE_KEYS, area(HEADER_ROW + 1, 0, HEADER_ROW + len(figures), 0))


def self_test(workbook: NewWorkbook, systems: Iterable[str]) -> None:
    page = workbook.page(SELF_TEST_SHEET)
    functions = registry.functions(systems)
    help = "Each function is called with the printed rules and set beside its known answer."
    page.open_with(SELF_TEST_SHEET, help, (32, 44, 44, 14), look.RULE)
    page.headings([(title, look.HEADING) for title in ("Function", "Live answer", "Known answer", "Check")])
    workbook.stash(_NO_HOUSE_RULES, [["Key", "Value"]])
    for row, function in enumerate(functions, HEADER_ROW + 1):
        arguments = [
            workbook.stash(f"Sample_{row}" + f"_{place}" * bool(place), cell)
            if isinstance(cell, list | tuple)
            else literal(cell)
            for place, cell in enumerate(in_cell_order(function, function.example))
        ]
        call, known = f"{function.name}({','.join(arguments)},{_NO_HOUSE_RULES})", function.answer
        if isinstance(known, list):  # A column of 1 and 0 is checked by the total of the rows that it picks.
            figures = function.example[function.parameters[0].name]
            call = f"SUMPRODUCT({call},{arguments[0]})"
            known = sum(picked * figure for (picked,), (figure,) in zip(known, figures, strict=True))
        style = look.RESULT._replace(format=look.format_for(known))
        page.put(row, 0, function.name, look.LABEL)
        page.put(row, 1, Formula(call, "not run"), style)
        page.put(row, 2, known, style)
        page.put(row, 3, Formula(f'IFERROR(IF(B{row}=C{row},"ok","wrong"),"error")', "not run"), look.RESULT)
    checks, count = area(HEADER_ROW + 1, 3, HEADER_ROW + len(functions), 3), len(functions)
    works = f"The add-in works: all {count} answers are right."
    fails = "The add-in is not working. Run owxl doctor, or in xlwings Lite click its button."
    # A cached verdict would vouch for an add-in that has never run on this machine.
    page.band(3, Formula(f'IF(COUNTIF({checks},"ok")={count},"{works}","{fails}")', NOT_RUN), look.BANNER, 22)
    page.alarm(area(3, 0, 3, 3), f'$A$3<>"{works}"')


def units(workbook: NewWorkbook, rows: Sequence[Row], credit: str) -> None:
    page, fields = workbook.page(UNITS_SHEET), shown_fields(UnitRow)
    _open(page, UNITS, look.RULE)
    page.band(3, credit, look.HELP)
    for column, field in enumerate(fields):
        style = None if field.column.format in (TEXT, DECIMAL) else UNITS.headings[column].below
        page.put_data(HEADER_ROW + 1, column, [unit.get(field.name) for unit in rows], style)
    # One row more than is used lets a user add a unit by inserting at the end.
    last = HEADER_ROW + len(rows) + 1
    page.name(UNIT_FACTS, area(HEADER_ROW + 1, 0, last, len(fields) - 1))
    page.name(UNIT_NAMES, area(HEADER_ROW + 1, 0, last, 0))
