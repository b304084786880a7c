"""A game night's commands, from the command line and from the menu in Calc, on a season and on ten."""

import random
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import owxl
from tests.benchmarks import seasons
from tests.benchmarks.scaling import in_python
from tests.benchmarks.timing import LINEAR, Bench
from tests.support.books import write
from tests.support.libreoffice import LibreOffice
from tests.support.menu import CalcHost

ROUNDS = 3
GAME = {
    "Score": [{"limit": 8_000, "primary": 0.5}],
    "Today's units": [{"unit": f"Unit {number}", "outcome": "Damaged"} for number in range(seasons.UNITS)],
}
IN_ORDER_OF_USE = "record", "apply_plan", "check"


def column(rows):
    return partial(owxl.call, "OW_REPAIR", [[random.randrange(10**6, 10**7)] for _ in range(rows)])


def from_the_command_line(bench, path):
    return {f"owxl {name} -o": bench.seconds([name, path, "-o"]) for name in ("record", "plan")}


def from_the_menu(office, path):
    """The wait from the click to the last dialog, with Calc's copy of the workbook and its edits."""
    seconds = {}
    with office.open(path.read_bytes()) as calc:
        host = CalcHost(calc)
        for key in IN_ORDER_OF_USE:
            start = time.perf_counter()
            host.run(key)
            seconds[f"the menu's {key}"] = time.perf_counter() - start
            assert not host.errors, host.errors
    return seconds


def measure():
    yield from in_python("column of 1,000 prices", column(10_000), column(1_000))
    with TemporaryDirectory() as folder:
        bench, office = Bench(Path(folder)), LibreOffice(Path(folder))
        files = [write(bench.fresh(".xlsx"), "force", seasons.force(scale) | GAME) for scale in (1, 10)]
        try:
            rounds = [
                [from_the_command_line(bench, path) | from_the_menu(office, path) for path in files]
                for _ in range(ROUNDS)
            ]
        finally:
            office.stop()
    for what in rounds[0][0]:
        usual = median(small[what] for small, _ in rounds)
        growth = median(large[what] / small[what] for small, large in rounds)
        yield f"Ten times a force's log of 300 rows: {what} (from {usual:.1f} s)", growth, LINEAR
