"""How long a call takes through each host."""

import random
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from openpyxl import load_workbook
from openpyxl.workbook.defined_name import DefinedName

from owxl.cells import find, signatures
from owxl.cells.columns import single
from owxl.hosts import libreoffice
from owxl.hosts.embedded import main_py
from owxl.systems.kinds import kind_named
from owxl.xlsx.package import pack, saved
from owxl.xlsx.starter import workbook
from owxl.xlsx.starter.calculator import calculator
from tests.benchmarks import seasons
from tests.benchmarks.timing import ratio
from tests.support import lite
from tests.support.excel import SKIPPED, calls
from tests.support.libreoffice import LibreOffice, with_worker
from tests.support.sheets import sheet_of_calls
from tests.support.vba.values import COM_MISSING
from tests.support.windows import com_server

REAL = "OW_REPAIR"
EMPTY = find(REAL).signature._replace(name="OW_EMPTY")
RATE = "outworlds.repair_rate"
CALLS = seasons.LOG_ROWS
COLUMN = 1000
EMPTY_IN_LITE = f"""
from owxl.cells import find
from owxl.hosts.xlwings_function import wrap
{EMPTY.name} = wrap(find("{REAL}").signature._replace(name="{EMPTY.name}"), __name__, lambda *_: 0.0)
"""
EMPTY_IN_CALC = f"""
from owxl.hosts.worker import answer, serve
serve({{"answer": lambda name, cells: 0.0 if name == "{EMPTY.name}" else answer(name, cells)}})
"""


def house_rules():
    """A new workbook's Rules range, with one house rule typed in."""
    book = load_workbook(BytesIO(calculator(kind_named("calculator"))))
    ((sheet, address),) = book.defined_names["Rules"].destinations
    rows = [[cell.value for cell in row] for row in book[sheet][address]]
    next(row for row in rows if not row[0])[:2] = RATE, 0.3
    return rows


def priced(name, rows, rules):
    """A workbook with one call for each row of arguments, each passing the Rules range if there is one."""
    book = load_workbook(BytesIO(sheet_of_calls([(name, *row) for row in rows])))
    if rules:
        sheet = book.create_sheet("Rules")
        for row in rules:
            sheet.append(row)
        book.defined_names.add(DefinedName("Rules", attr_text=f"Rules!$A$1:$C${len(rules)}"))
        for cell in book["Calls"]["A"]:
            skipped = len(EMPTY.arguments) - cell.value.count(",") - 1
            cell.value = f"{cell.value[:-1]}{',' * skipped}Rules)"
    return pack(saved(book))


def in_windows(sheet):
    xlwings = com_server()
    from owxl.hosts.windows import server

    def by_com(argument):
        if argument is SKIPPED:
            return COM_MISSING
        return single(tuple(tuple(cell.value for cell in row) for row in argument.rows))

    made = [[name, *map(by_com, padded(cells))] for name, cells in calls(sheet).values()]
    work = (lambda *_: 0.0) if made[0][0] == EMPTY.name else server.call_from_vba

    def seconds():
        with patch.object(server, "call_from_vba", work):
            start = time.perf_counter()
            for request in made:
                xlwings.CallUDF(server.__name__, "answer", request)
            return time.perf_counter() - start

    return seconds


def in_lite(host, sheet):
    host.load(main_py() + EMPTY_IN_LITE)
    made = [(name, list(map(host.argument, padded(cells)))) for name, cells in calls(sheet).values()]
    return lambda: host.ask("seconds", made)


def padded(arguments):
    return [*arguments, *[SKIPPED] * (len(EMPTY.arguments) - len(arguments))]


def in_calc(office, first, second):
    with office.open(first) as one, office.open(second) as other:
        return ratio(one.recalculate, other.recalculate)


def scalars(office, pyodide):
    rows = [(random.randrange(10**6, 10**7), random.choice(["Rugged", None]), 1) for _ in range(CALLS)]
    for rules, words in (None, ""), (house_rules(), ", with Rules"):
        real, empty = (priced(name, rows, rules) for name in (REAL, EMPTY.name))
        for host, measured in (
            ("xlwings' COM server (without COM)", ratio(in_windows(real), in_windows(empty))),
            ("xlwings Lite's dispatcher in Pyodide", ratio(in_lite(pyodide, real), in_lite(pyodide, empty))),
            ("LibreOffice", in_calc(office, real, empty)),
        ):
            yield f"{REAL} against an empty function through {host}{words}", measured, "at most 2"


def column(office):
    """Each price is different, so that none can be remembered."""
    costs = [[random.randrange(10**6, 10**7)] for _ in range(COLUMN)]
    for rules, words in (None, ""), (house_rules(), ", with Rules"):
        with (
            office.open(priced(REAL, costs, rules)) as each,
            office.open(priced(REAL, [[costs]], rules)) as one,
        ):
            formula = load_workbook(one.path)["Calls"]["A1"].value.replace(",", ";").replace("!", ".")
            one.type("Calls", {"A1": None})
            one.enter_array("Calls", f"A1:A{COLUMN}", formula)
            measured = ratio(each.recalculate, one.recalculate)
            assert one.values("Calls", f"A1:A{COLUMN}") == each.values("Calls", f"A1:A{COLUMN}")
        yield (
            f"{COLUMN:,} formulas against one for the column, in LibreOffice{words}",
            measured,
            "at least 10",
        )


def season(office):
    """A change of the repair rate, which reprices each of a season's log rows."""
    contents = seasons.force(1) | {"Rules": [{"key": RATE, "value": 0.3}]}
    force = workbook(kind_named("force"), contents)
    sheet = priced(
        REAL, [(contents["Roster"][row % seasons.UNITS]["cost"],) for row in range(CALLS)], house_rules()
    )

    def repricing(book, data):
        (cell,) = (cell for cell in load_workbook(BytesIO(data))["Rules"]["A"] if cell.value == RATE)
        return lambda: book.edit("Rules", f"B{cell.row}", random.randrange(100, 300) / 1000)

    with office.open(sheet) as by_row, office.open(force) as replayed:
        measured = ratio(repricing(by_row, sheet), repricing(replayed, force))
        assert "No problems" in replayed.shown("Log", "A3"), replayed.shown("Log", "A4")
    return (
        f"One call for each of {CALLS} log rows against a force workbook, in LibreOffice",
        measured,
        "at least 2",
    )


def measure() -> list[tuple[str, float, str]]:
    with (
        TemporaryDirectory() as folder,
        patch.object(libreoffice, "signatures", lambda: [*signatures(), EMPTY]),
    ):
        office, pyodide = LibreOffice(Path(folder), with_worker(EMPTY_IN_CALC)), lite.in_pyodide()
        try:
            return [*scalars(office, pyodide), *column(office), season(office)]
        finally:
            office.stop()
            pyodide.stop()
