"""An organizer's waits: the demo's first paperwork, its PDFs printed again, and ten times the league."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from owxl.core.files import bundled
from owxl.sheets.edits import appended
from owxl.xlsx.patch import patched
from owxl.xlsx.reader import read_book
from tests.benchmarks import release
from tests.benchmarks.timing import LINEAR, Bench
from tests.paperwork import leagues

LATE_REPAIR = {"Log": [{"action": "Repair", "unit": "Wolverine WVR-6M"}]}
RELEASED_DOCUMENTS = 57


def _both_times(what, pairs, target):
    """Other programs on the machine sway the clock, so processor time stands beside it."""
    yield what, median(slow.seconds / fast.seconds for slow, fast in pairs), target
    yield (
        f"{what}, in processor time",
        median(slow.cpu_seconds / fast.cpu_seconds for slow, fast in pairs),
        "",
    )


def _demo(bench, tree):
    """Each prints its own demo. Ours has two more forces, and a logo."""
    return tree.owxl("paperwork", tree.folder / "workbooks", "-o", bench.fresh())


def _released_demo(bench, tree, folder):
    """Like for like. We find a problem in it that the release did not, so the exit status is let pass."""
    script = "from owxl.cli import main\ntry: main()\nexcept SystemExit: pass"
    cost = tree.python("-c", script, "paperwork", folder, "-o", out := bench.fresh())
    assert len(list(out.rglob("*.xlsx"))) == RELEASED_DOCUMENTS
    return cost


def _printed_twice(bench, now):
    """The second time, one commander has logged one more repair."""
    folder, out = shutil.copytree(bundled("workbooks"), bench.fresh()), bench.fresh()
    first = now.owxl("paperwork", folder, "-o", out, "--pdf")
    book = read_book(path := folder / "cinder-lancers.xlsx")
    path.write_bytes(patched(book.workbook, appended(book, LATE_REPAIR)))
    return first, now.owxl("paperwork", folder, "-o", out, "--pdf")


def _league(bench, size):
    """After one round, and with a new rule that no workbook has yet."""
    (folder := bench.fresh()).mkdir()
    names = [f"Force {number}" for number in range(size)]
    games = [(f"R1-{table}", 1, *names[table : table + 2]) for table in range(0, size, 2)]
    leagues.league(folder, names, games, [{"key": "outworlds.repair_rate", "value": 0.3, "since": 2}])
    for game, _, *pair in games:
        for name, opponent in pair, pair[::-1]:
            leagues.force(folder, name, [leagues.played(game, opponent)], [leagues.repair(1)])
    return folder


def measure():
    with TemporaryDirectory() as scratch:
        bench, now, then = Bench(Path(scratch)), release.current(), release.released(Path(scratch))
        pairs = [[_demo(bench, tree) for tree in (then, now)] for _ in range(6)]
        yield from _both_times(
            "The demo's first paperwork: the release's time over ours", pairs[1:], "at least 2"
        )
        folder = then.folder / "workbooks"
        pairs = [[_released_demo(bench, tree, folder) for tree in (then, now)] for _ in range(5)]
        yield from _both_times("The same for the release's own demo, through both", pairs, "at least 2")
        pairs = [_printed_twice(bench, now) for _ in range(3)]
        yield from _both_times(
            "The demo's PDFs: first time over again, after one change", pairs, "at least 4"
        )
        large, small = _league(bench, 80), _league(bench, 8)
        for command in "standings", "update":
            times = (["league", command, folder, "-o"] for folder in (large, small))
            yield f"Ten times a league: owxl league {command}", bench.ratio(*times), LINEAR
