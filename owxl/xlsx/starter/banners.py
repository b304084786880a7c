"""The bar at the top of each sheet, and the formulas that watch for edits which Python cannot see.

Those formulas are volatile, so they stay out of the live call's arguments: it would run at every edit.
"""

from owxl.records import live
from owxl.records.layout import GAP, Kind
from owxl.records.live import RESULTS_COLUMN
from owxl.records.rows import letters
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets import look, ranges
from owxl.sheets.contents import CALC_SHEET
from owxl.sheets.references import area
from owxl.xlsx.starter.calc import Calc
from owxl.xlsx.starter.new_workbook import Formula, Page

_SILENT = "owxl is not answering, so nothing is worked out. What you type is safe."
_SILENT_CURE = (
    "Run owxl doctor, or in xlwings Lite click its button. "
    "A formula of yours among the cream columns must not use a grey one."
)
_INCOMPLETE = "A problem: totals are incomplete"
_SHEET = "_xlfn.SHEET"
_COLUMN = RESULTS_COLUMN + 2  # On the Calc sheet.


def _kept(page: Page, row: int, formula: Formula) -> str:
    """Puts a formula on the Calc sheet, and returns a reference to it."""
    page.put(row, _COLUMN, formula)
    return f"{CALC_SHEET}!${letters(_COLUMN)}${row}"


def _misplaced(kind: Kind, sheet: str, otherwise: str) -> str:
    """What `ranges` finds wrong with one input range, as a formula."""
    cells = ranges.cells_name(sheet)
    grey = ",".join(f'"{title}"' for title in kind.grey_headings(sheet))
    faults = {
        ranges.GONE: f"NOT(ISREF({cells}))",
        ranges.CIRCULAR: f"SUMPRODUCT(COUNTIF(OFFSET({cells},0,0,1),{{{grey}}}))>0",
        ranges.RENAMED: f'IFERROR({_SHEET}({cells})<>IFERROR({_SHEET}("{sheet}"),0),FALSE)',
    }
    if kind.ends_in_rows(sheet):
        below = f"OFFSET({cells},ROWS({cells}),0,{ranges.ROWS_WATCHED})"
        faults[ranges.BELOW] = f"COUNTA({below})>0"
    for message, condition in reversed(faults.items()):
        otherwise = f'IF({condition},"{sheet}: {message}",{otherwise})'
    return otherwise


def watch(page: Page, kind: Kind) -> str:
    """Writes a formula for each input range, and returns a reference to the first that has a fault."""
    found = '""'
    names = [*(each.name for each in kind.inputs), *(each.name for each in kind.boards), RULES_SHEET]
    for row, sheet in enumerate(reversed(names), 6):
        found = _kept(page, row, Formula(_misplaced(kind, sheet, found), ""))
    return f"TRIM({found})"


def banners(calc: Calc, sheets: list[str]) -> None:
    """The chief totals, the count of problems and the first of them."""
    stretch = calc.add(live.FIGURES, "Banner", "", 1, ["headline", "status", "first_problem"])
    page = calc.workbook.page(CALC_SHEET, hidden=True)
    results = [stretch.fixed(0, name) for name in stretch.block.names]
    # A volatile formula that read the results itself would have LibreOffice drop their saved values.
    headline, status, first = (_kept(page, row, result) for row, result in enumerate(results, 3))
    saved, saved_alert = calc.report.banner, results[2].cached
    fault = watch(page, calc.kind)
    verdict = f'IF({fault}="",{status},"{_INCOMPLETE}")'
    banner = _kept(page, 1, Formula(f'IFERROR({headline}&"{GAP}"&{verdict},"{_SILENT}")', saved))
    alert = _kept(page, 2, Formula(f'IF({fault}="",IFERROR({first},"{_SILENT_CURE}"),{fault})', saved_alert))
    for name in sheets:
        # A copy of a sheet keeps its formulas, and would seem to be read.
        copied = f'IFERROR({_SHEET}()<>{_SHEET}("{name}"),FALSE)'
        notice = f"This is a copy. owxl uses only the sheet called {name}."
        sheet = calc.workbook.page(name)
        sheet.band(3, Formula(f'IF({copied},"{notice}",{banner})', saved), look.BANNER, 22)
        sheet.band(4, Formula(alert, saved_alert), look.ALERT, 18)
        sheet.alarm(area(3, 0, 3, sheet.columns - 1), 'IFERROR(RIGHT($A$3,11)<>"No problems",TRUE)')
        # This changes no colour. It has LibreOffice paint the whole row anew, beyond the frozen columns too.
        sheet.alarm(area(4, 0, 4, sheet.columns - 1), "ISERROR($A$4)")
