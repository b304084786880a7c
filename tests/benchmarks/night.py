"""An edit in a force workbook in Calc, planner and all, beside the same edit in the last release.

It counts the CPU time of Calc and of owxl's worker together, from /proc, so it needs Linux.
"""

import os
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from owxl.records.rows import letters
from owxl.systems.kinds import kind_named
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.starter import workbook
from tests.benchmarks.release import current, released
from tests.benchmarks.timing import ratio
from tests.support.libreoffice import LibreOffice
from tools.rebuild import examples

EXAMPLE = "cinder-lancers.xlsx"
EDITS = 20
EVENING = {
    "Game limits": [{"limit": 6000, "fill": "yes"}],
    "Score": [{"limit": 6000, "primary": 0.5, "secondary": 1}],
    "Wrecks": [
        {"what": "Wasp", "cost": 1_646_640, "unit_type": "Mech", "bv": 384},
        {"what": "Atlas", "cost": 9_626_000, "unit_type": "Mech", "bv": 1897},
    ],
    "Today's units": [
        {"unit": "Marauder", "outcome": "Damaged", "work": "Repair"},
        {"unit": "Enforcer", "outcome": "Destroyed"},
        {"unit": "Valkyrie", "outcome": "Fielded"},
        {"unit": "Foot", "outcome": "Troops lost", "count": 5},
    ],
    "Plan terms": [{"reserve": 24_000_000}],
}
_WORKER = """\
import os, pathlib, runpy, sys
pathlib.Path(__file__).with_suffix(".pid").write_text(str(os.getpid()))
sys.path.insert(0, {tree!r})
runpy.run_module("owxl.hosts.worker", run_name="__main__")
"""
_SET_UP = """\
import pathlib, sys
from owxl.hosts import libreoffice
libreoffice.WORKER[-2:] = [sys.argv[1]]
libreoffice.set_up(pathlib.Path(sys.argv[2]))
"""


class Calc(LibreOffice):
    """LibreOffice with the add-in of one tree."""

    def __init__(self, tree, folder):
        folder.mkdir()
        (worker := folder / "worker.py").write_text(_WORKER.format(tree=str(tree.folder)), encoding="utf-8")
        super().__init__(folder, lambda profile: tree.python("-c", _SET_UP, str(worker), str(profile)))

    def cpu_seconds(self):
        worker, ticks = int((self.folder / "worker.pid").read_text()), 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):  # The process has ended.
                fields = path.read_text().rpartition(")")[2].split()
                if int(fields[3]) == self.process.pid or int(path.parent.name) == worker:
                    ticks += int(fields[11]) + int(fields[12])
        return ticks / os.sysconf("SC_CLK_TCK")

    def editing(self, stack, data):
        """Gives a measure of retyping the first game's limit, which changes every later balance."""
        book, limits = stack.enter_context(self.open(data)), count(8000, 10)
        cell = f"{letters(SavedWorkbook(data).grid('Scenarios').rows[4].index('Limit'))}6"
        book.edit("Scenarios", cell, next(limits))

        def seconds():
            before, banner = self.cpu_seconds(), book.shown("Log", "A3")
            for _ in range(EDITS):
                book.edit("Scenarios", cell, next(limits))
            assert banner != book.shown("Log", "A3") and book.shown("Log", "A3").endswith("No problems")
            return self.cpu_seconds() - before

        return seconds


def measure():
    if sys.platform != "linux":
        return
    with TemporaryDirectory() as name, ExitStack() as stack:
        release = released(scratch := Path(name))
        old, new = Calc(release, scratch / "old"), Calc(current(), scratch / "new")
        stack.callback(old.stop)
        stack.callback(new.stop)
        before = old.editing(stack, (release.folder / "workbooks" / EXAMPLE).read_bytes())
        for words, typed in ("with its plan", {}), ("with a line-up, a typed game and its plan", EVENING):
            after = new.editing(stack, workbook(kind_named("force"), examples()[EXAMPLE][1] | typed))
            what = f"An edit in a force workbook {words}, against the release (CPU time)"
            yield what, ratio(after, before, rounds=5), "at most 2"
