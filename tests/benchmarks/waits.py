"""Making and upgrading a workbook, and loading owxl in Pyodide, each against the last release."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from owxl.hosts import Host
from tests.benchmarks.imports import price_list
from tests.benchmarks.release import current, released
from tests.benchmarks.timing import Bench
from tests.support import lite
from tests.support.excel import calls

EXAMPLE = "workbooks/rust-buckets.xlsx"
ROUNDS = 3


def compared(bench, trees, what, words, target=""):
    """`words` are a command that lacks only the file to write."""
    rounds = [
        [
            tree.owxl(*words, bench.fresh(".xlsx"), "--for", "libreoffice", OWXL_DATA=bench.fresh())
            for tree in trees
        ]
        for _ in range(ROUNDS)
    ]
    speed = median(old.cpu_seconds / new.cpu_seconds for old, new in rounds)
    yield f"{what}: times as fast as the release (CPU time)", speed, target
    memory = median(old.megabytes / new.megabytes for old, new in rounds)
    yield f"{what}: the release's memory against ours", memory, target


def workbooks(bench, trees):
    old = trees[0]
    for size, target in (1_000, ""), (10_000, "at least 3"):
        new = "new", "force", "--catalog", bench.file(price_list(size), ".csv")
        yield from compared(bench, trees, f"new with {size:,} units", new, target)
        old.owxl(*new, priced := bench.fresh(".xlsx"), "--for", "libreoffice")
        yield from compared(bench, trees, f"upgrade with {size:,} units", ("upgrade", priced, "-o"))
        longer = "upgrade", old.folder / EXAMPLE, "--rows", str(size), "-o"
        yield from compared(bench, trees, f"upgrade --rows {size}", longer, target)


def blocking_seconds(host):
    """The CPU time of Node's main thread, in which Python runs."""
    return int(Path(f"/proc/{host.process.pid}/schedstat").read_text().split()[0]) / 1e9


def loading(workbook, wheel=None):
    """In a new Pyodide, the seconds to register the functions, and then to replay the workbook."""
    (call,) = (each for each in calls(workbook, "_xldudf_").values() if each.name == "OW_WORKBOOK")
    host = lite.in_pyodide()
    try:
        if wheel:
            host.put_in_place(wheel)
        else:
            host.ask("seconds", [])  # Pyodide and xlwings have started once this is answered.
        start = blocking_seconds(host)
        offered = host.ask("plugin") if wheel else host.ask("register", lite.settings(workbook)["main.py"])
        registered = blocking_seconds(host)
        (function,) = (each for each in offered["functions"] if each["name"] == call.name)
        skipped = [None] * (len(function["parameters"]) - len(call.arguments))
        answer = host.ask("call", call.name, [*map(host.argument, call.arguments), *skipped])
        assert "No problems" in str(answer), answer
        return registered - start, blocking_seconds(host) - registered
    finally:
        host.stop()


def in_pyodide(bench, trees):
    """The release had no plugin, so that too is set against the release's workbook."""
    Host.LITE.connection.set_up(folder := bench.fresh())
    (wheel,) = folder.iterdir()
    for rows, size in ("0", "a force"), ("1000", "a force with 1,000 more rows in each table"):
        files = [bench.fresh(".xlsx") for _ in trees]
        for tree, path in zip(trees, files, strict=True):
            tree.owxl("upgrade", trees[0].folder / EXAMPLE, "--rows", rows, "--for", "lite", "-o", path)
        old, new = (path.read_bytes() for path in files)
        released_steps, *ours = zip(
            *((loading(old), loading(new), loading(new, wheel)) for _ in range(ROUNDS)), strict=True
        )
        for way, steps in zip(("A workbook's code", "The plugin"), ours, strict=True):
            for until, count in ("its functions are registered", 1), ("its first answer", 2):
                pairs = zip(released_steps, steps, strict=True)
                speed = median(sum(before[:count]) / sum(after[:count]) for before, after in pairs)
                yield (
                    f"{way} in Pyodide, with {size}, until {until}: times as fast as the release",
                    speed,
                    "at least 2",
                )
            yield (
                f"{way} in Pyodide, with {size}: seconds in the longest step",
                max(map(max, steps)),
                "under 5",
            )


def measure():
    with TemporaryDirectory() as folder:
        bench, trees = Bench(Path(folder)), (released(Path(folder)), current())
        yield from workbooks(bench, trees)
        yield from in_pyodide(bench, trees)
