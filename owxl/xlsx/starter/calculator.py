"""The calculator: a block for each function, with its inputs, its answer and its working."""

from collections.abc import Sequence
from fractions import Fraction

from openpyxl.worksheet.hyperlink import Hyperlink

from owxl import cells
from owxl.cells.function import CellFunction
from owxl.cells.registry import EXPLAIN
from owxl.core.annotations import bare
from owxl.core.errors import RuleError
from owxl.records.columns import DECIMAL
from owxl.records.layout import Kind
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets import look
from owxl.sheets.contents import SELF_TEST_SHEET
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.references import area
from owxl.systems import SYSTEMS
from owxl.systems.function import Family, Parameter
from owxl.systems.system import System
from owxl.xlsx.starter import reference
from owxl.xlsx.starter.banners import watch
from owxl.xlsx.starter.calc import stamped
from owxl.xlsx.starter.kind import grids
from owxl.xlsx.starter.new_workbook import Formula, NewWorkbook, Page

_SPARE_RANGE_ROWS = 6
_SPARE_COLUMN_ROWS = 3
_ADVICE = (
    "Type in the cream cells. The answer and its working follow at once.",
    "Your league's figures go on the Rules sheet. The Printed sheet lists all that you can change.",
    "To use a function in a sheet of your own, copy an Answer's formula. Keep Rules as its last argument.",
    "A refused call shows an error, so that no total can miss it. The working beside it says why.",
)


def calculator(kind: Kind, rules: Sequence[reference.Row] = ()) -> bytes:
    workbook = NewWorkbook(kind.title, kind.league(grids(kind, {RULES_SHEET: rules}), []))
    families = [family for system in kind.systems for family in cells.families(system)]
    _start(workbook.page("Start"), families)
    for family in families:
        page = workbook.page(family.title)
        help = f"{_ADVICE[0]} {_edition_advice(family.functions[0].system)}".strip()
        page.open_with(family.title, help, (26, 28, 88), look.AMBER)
        page.sheet.freeze_panes = "A3"
        row = 3
        for function in family.functions:
            row = _block(page, function, row) + 2
    reference.rules(workbook, kind.systems, rules)
    reference.printed_figures(workbook, kind.systems)
    reference.self_test(workbook, kind.systems)
    alert = watch(stamped(workbook, kind), kind)
    workbook.page(RULES_SHEET).band(3, Formula(alert, ""), look.ALERT)
    return workbook.finish()


def _edition_advice(system: System) -> str:
    return f"{system.editions.advice}, change it on the Rules sheet." if system.editions else ""


def _start(page: Page, families: Sequence[Family[CellFunction]]) -> None:
    page.open_with(
        "Start", "The right number and the reason for it. Click a sheet's name.", (28, 110), look.STEEL
    )
    page.band(3, Formula(f"'{SELF_TEST_SHEET}'!{reference.VERDICT_CELL}", reference.NOT_RUN), look.BANNER, 22)
    page.alarm("A3:B3", 'ISERROR(SEARCH("works",$A$3))')
    editions = (f"{each.title}: {_edition_advice(each)}" for each in SYSTEMS.values() if each.editions)
    page.band(4, " ".join(editions), look.Look(), 20)
    page.headings([("Sheet", look.HEADING), ("Its functions", look.HEADING)])
    for row, family in enumerate(families, HEADER_ROW + 1):
        page.put(row, 0, family.title, look.LABEL._replace(colour=look.BLUE, bold=True))
        page.sheet[f"A{row}"].hyperlink = Hyperlink(f"A{row}", location=f"'{family.title}'!A1")
        page.put(row, 1, ", ".join(function.name for function in family.functions), look.NOTE)
    for row, advice in enumerate(_ADVICE, HEADER_ROW + len(families) + 2):
        page.band(row, advice, look.Look())


def _block(page: Page, function: CellFunction, row: int) -> int:
    """Writes a function's block from a row, and returns its last row."""
    page.band(row, function.name, look.SECTION)
    page.put(row, 2, function.help, look.HEADING._replace(bold=False, size=10))
    arguments, option_rows = [], []
    columns, row = _columns(page, function, row) if isinstance(function.answer, list) else ({}, row)
    for parameter in function.parameters:
        if parameter.name in columns:
            arguments.append(columns[parameter.name])
            continue
        row += 1
        if parameter.takes_range:
            top, row = row + 1, _range(page, parameter, function.example[parameter.name], row)
            arguments.append(f"A{top}:C{row}")
            continue
        # Some hosts send a blank as 0, and a dash reads as a blank.
        value = function.example.get(parameter.name, "–" if parameter.zero_differs else None)
        page.put(row, 0, _title(parameter), look.LABEL)
        format = look.FRACTION if bare(parameter.annotation) is Fraction else look.format_for(value)
        page.put(row, 1, value, look.INPUT._replace(format=format, align="right"))
        if format == look.FRACTION:
            page.show_as(f"B{row}", DECIMAL)
        page.put(row, 2, f"Optional. {parameter.help}" if parameter.optional else parameter.help, look.NOTE)
        page.guide(f"B{row}", "", "", page.workbook.choices(parameter.annotation))
        if parameter.option:
            option_rows.append(row)
        else:
            arguments.append(f"B{row}")
    options = area(option_rows[0], 0, option_rows[-1], 1).replace("$", "") if option_rows else ""
    listed = ",".join([*arguments, options, RULES_SHEET])
    house_rules = [(rule.key, rule.value, rule.since) for rule in page.workbook.league.rules]
    example = {**function.example, **{name: _with_spare_rows(function.example[name]) for name in columns}}
    working = cells.call(EXPLAIN.name, function.name, **example, rules=house_rules)
    try:
        answer = cells.call(function.name, **example, rules=house_rules)
    except RuleError:
        answer = "Refused"
    call, explained = f"{function.name}({listed})", f'{EXPLAIN.name}("{function.name}",{listed})'
    if not columns:
        return _answer(page, row + 1, "Answer", Formula(call, answer), Formula(explained, working))
    for down in range(len(answer)):
        _answer(page, row + 1 + down, f"Answer for row {down + 1}", None, None)
    for column, formula, rows in (1, call, answer), (2, explained, working):
        page.put_array(row + 1, column, formula, [cell for (cell,) in rows])
    return row + len(answer)


def _answer(page: Page, row: int, label: str, answer: Formula | None, working: Formula | None) -> int:
    page.put(row, 0, label, look.RESULT._replace(bold=True, fill=look.PALE_GREEN))
    format = look.format_for(answer.cached if answer else 0)
    page.put(row, 1, answer, look.FIGURE._replace(format=format, fill=look.PALE_GREEN))
    page.put(row, 2, working, look.NOTE._replace(colour=look.INK, fill=look.PALE_GREEN))
    page.alarm(area(row, 0, row, 2), f"ISERROR($B${row})")
    return row


def _columns(page: Page, function: CellFunction, row: int) -> tuple[dict[str, str], int]:
    """Writes side by side the columns that a function takes. Returns the cells of each, and the last row."""
    places, bottom = {}, row
    for column, parameter in enumerate(each for each in function.parameters if each.takes_range):
        sample = _with_spare_rows(function.example[parameter.name])
        page.put(row + 1, column, _title(parameter), look.INPUT_HEADING)
        for bottom, (value,) in enumerate(sample, row + 2):
            page.put(bottom, column, value, look.INPUT._replace(format=look.format_for(sample[0][0])))
        places[parameter.name] = area(row + 2, column, bottom, column).replace("$", "")
        page.guide(places[parameter.name], _title(parameter), parameter.help)
    return places, bottom


def _with_spare_rows(column: Sequence[Sequence[object]]) -> list[Sequence[object]]:
    return [*column, *[[None]] * _SPARE_COLUMN_ROWS]


def _title(parameter: Parameter) -> str:
    return " ".join(map(_capitals, parameter.name.replace("_", " ").capitalize().split()))


def _capitals(word: str) -> str:
    return word.upper() if word.lower() in ("bv", "pv", "spa", "tag", "c3", "ccfc") else word


def _range(page: Page, parameter: Parameter, sample: Sequence[Sequence[object]], row: int) -> int:
    page.band(row, parameter.help, look.HELP)
    for down, values in enumerate([*sample, *[()] * _SPARE_RANGE_ROWS], 1):
        for column in range(page.columns):
            value = values[column] if column < len(values) else None
            page.put(row + down, column, value, look.INPUT_HEADING if down == 1 else look.INPUT)
    return row + len(sample) + _SPARE_RANGE_ROWS
