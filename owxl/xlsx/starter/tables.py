"""A sheet with a row for each record, and its results beside it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from openpyxl.worksheet import table as excel

from owxl.records import live
from owxl.records.columns import TEXT, Field, shown_fields
from owxl.records.layout import Kind, Table
from owxl.records.rows import ROW_ORDER, letters
from owxl.sheets import look
from owxl.sheets.contents import UNIT_NAMES, UnitFacts, look_up
from owxl.sheets.look import HEADER_ROW
from owxl.sheets.ranges import cells_name, identifier
from owxl.sheets.references import area
from owxl.xlsx.starter import computed
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.dress import LIGHT
from owxl.xlsx.starter.inputs import INSERTIONS, PROBLEM, choices, flag_problems, guide
from owxl.xlsx.starter.new_workbook import SCREEN, Formula, Page

Record = Mapping[str, Any]

_MOST_FROZEN = 108  # Characters, beyond which too little of a laptop's screen is left to scroll.
_END = "End of the prepared rows. owxl's Upgrade adds more."


class Columns(NamedTuple):
    leading: list[Field]  # Results to the left of what is typed.
    typed: list[Field]
    trailing: list[Field]


def columns(kind: Kind, sheet: Table[Any]) -> Columns:
    """Where the cells to type in fill the screen, the chief results go first, to stay in view."""
    typed = list(shown_fields(sheet.model))
    results = kind.fields_of(sheet.results) if sheet.results else ()
    wide = sum(look.width(field.column) for field in typed if field.name != ROW_ORDER) > SCREEN
    leading = [field for field in results if wide and field.column.format != TEXT][:2]
    leading = [field for name in sheet.in_view for field in results if field.name == name] or leading
    return Columns(leading, typed, [*(field for field in results if field not in leading), PROBLEM])


def value_of(field: Field, record: Record, facts: UnitFacts) -> Any:
    """What a cell shows: what was typed, or else what the unit's name looks up."""
    if record.get(field.name) in (None, "") and field.column.catalog:
        return facts.look_up(record.get(field.column.catalog[0]), field.column.catalog[1])
    return record.get(field.name)


def numbered(records: Sequence[Record]) -> list[Record]:
    """The records with a Row order. Those that have one keep it, and the rows after them count on."""
    kept = [(index, each[ROW_ORDER]) for index, each in enumerate(records) if each.get(ROW_ORDER)]
    start = kept[-1][0] + 1 if kept else 0
    highest = max((int(number) for _, number in kept if isinstance(number, int | float)), default=0)
    later = ({**each, ROW_ORDER: number} for number, each in enumerate(records[start:], highest + 1))
    return [*records[:start], *later]


def table(
    page: Page, calc: Calc, sheet: Table[Any], records: Sequence[Record], rows: int, facts: UnitFacts | None
) -> None:
    leading, typed, trailing = columns(calc.kind, sheet)
    fields, left, right = [*leading, *typed, *trailing], len(leading), len(leading) + len(typed) - 1
    first, last = HEADER_ROW + 1, HEADER_ROW + rows
    results = {field.name: told(field) for field in leading} | {field.name: field.name for field in trailing}
    stretch = calc.add(live.INPUT, sheet.name, sheet.results, rows + INSERTIONS, list(results.values()), left)
    page.open_with(sheet.name, sheet.help, [look.width(field.column) for field in fields], look.AMBER)
    headings = [
        look.INPUT_HEADING if left <= index <= right else look.HEADING for index in range(len(fields))
    ]
    page.headings(
        [(each.column.title, style.over(each.column)) for each, style in zip(fields, headings, strict=True)]
    )
    # A working is wide enough to pass for the row's name.
    named = next((index for index, field in enumerate(typed, left) if field.column.width >= 20), right)
    frozen = named + 1 if sum(page.widths[: named + 1]) <= _MOST_FROZEN else 0
    page.freeze(f"{letters(left)}{first}", frozen if sheet.in_view else None)

    listed = [excel.TableColumn(id=number, name=field.column.title) for number, field in enumerate(fields, 1)]
    naming = {field.column.catalog[0] for field in typed if field.column.catalog and facts}
    _light_what_is_read(page, sheet, [field.name for field in typed], left, last)  # Also in a red row.
    flag_problems(page, last, right, len(fields) - 1)
    prepared = numbered([*records, *[{}] * (rows - len(records))])
    for column, field in enumerate(fields):
        if left <= column <= right:
            # A unit's list of quirks would make its row many lines tall.
            style = look.INPUT.taking(field.column)._replace(wrap=not field.column.catalog)
            if field.name == ROW_ORDER:
                style = style._replace(colour=look.MUTED, size=9)
            values = [record.get(field.name) for record in prepared]
            if facts and field.column.catalog:
                text = _look_up(field, [*leading, *typed], last + 1)
                values = [
                    Formula(text, _cached(value_of(field, record, facts))) if value in (None, "") else value
                    for value, record in zip(values, prepared, strict=True)
                ]
            page.put_down(first, column, values, style)
            computed.offer(page, calc.kind, f"{sheet.results}.{field.name}", column, rows)
            offered = UNIT_NAMES if field.name in naming else choices(calc, field)
            guide(page, area(first, column, last, column), field, field.help, offered)
        else:
            style = look.PROBLEM if field is PROBLEM else computed.result_look(field)
            page.put_down(
                first, column, stretch.beside_down(range(first, last + 1), results[field.name]), style
            )
            formula = stretch.beside(first, results[field.name]).text
            listed[column].calculatedColumnFormula = excel.TableFormula(attr_text=formula)

    # The range takes in the row below the table, so that a row inserted at the very end still falls inside.
    page.name(cells_name(sheet.name), area(HEADER_ROW, left, last + 1, right))
    page.put(last + 1, len(fields) - 1, _END, look.HELP)
    whole = area(HEADER_ROW, 0, last, len(fields) - 1).replace("$", "")
    page.sheet.add_table(
        excel.Table(displayName=f"{identifier(sheet.name)}_table", ref=whole, tableColumns=listed)
    )


def told(field: Field) -> str:
    """The result that a column in view shows."""
    return live.TOLD if field.name == "working" else field.name


def _light_what_is_read(page: Page, sheet: Table[Any], typed: list[str], left: int, last: int) -> None:
    for column, name in enumerate(typed, left):
        if actions := [event.action for event in sheet.events if name in event.columns()]:
            others = [alias for alias, action in actions[0].aliases().items() if action in actions]
            reading = page.workbook.listed((*actions, *others))
            chosen = f"${letters(left + typed.index('action'))}{HEADER_ROW + 1}"
            cells = area(HEADER_ROW + 1, column, last, column)
            page.alarm(cells, f"ISNUMBER(MATCH(TRIM({chosen}),{reading},0))", LIGHT)


def _look_up(field: Field, fields: Sequence[Field], bottom: int) -> str:
    assert field.column.catalog
    naming, title = field.column.catalog
    column = max(index for index, each in enumerate(fields) if each.name == naming)
    return look_up(title, column, HEADER_ROW, bottom)


def _cached(found: Any) -> float | str:
    return found if isinstance(found, str) else float(found)
