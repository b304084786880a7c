"""Does one job for each of many files, on every core when that pays."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from threading import Thread, active_count
from typing import Any, TypeVar

from owxl.core.errors import RuleError

T = TypeVar("T")

# Starting a process costs as much as printing about this many files.
_FILES_WORTH_A_PROCESS = {"spawn": 20, "fork": 4}
_MOST_PROCESSES = 16
_MOST_IN_A_LOT = 10
_AHEAD = 2  # Lots in hand for each process, which bounds the memory.


def map_files(
    job: Callable[[Path], T], groups: Sequence[Sequence[Path]], processes: int | None
) -> Iterator[T]:
    """The results in order. With no number of processes given, there are as many as pay.

    Each process is sent the job once, and a group's files go in lots, so what the job caches serves many.
    """
    # A copy of this process needs no imports of its own, but is safe only on Linux and with no other thread.
    method = "fork" if sys.platform == "linux" and active_count() == 1 else "spawn"
    worthwhile = sum(map(len, groups)) // _FILES_WORTH_A_PROCESS[method]
    processes = processes or min(_cores(), _MOST_PROCESSES, worthwhile)
    if processes < 2:
        yield from (job(path) for group in groups for path in group)
        return
    lots = (
        group[start : start + _MOST_IN_A_LOT]
        for group in groups
        for start in range(0, len(group), _MOST_IN_A_LOT)
    )
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context(method), _start_worker, (job,))
    pending: deque[Future[list[T]]] = deque()
    try:
        for lot in lots:
            pending.append(pool.submit(_do_job, lot))
            if len(pending) > _AHEAD * processes:
                yield from pending.popleft().result()
        yield from (result for each in pending for result in each.result())
    except BrokenProcessPool:
        raise RuleError("A worker process was stopped, perhaps for lack of memory. Run this again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_job: Callable[[Path], Any]


def _start_worker(job: Callable[[Path], Any]) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C for all.
    Thread(target=_end_with_parent, daemon=True).start()
    _job = job


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_job(paths: Sequence[Path]) -> list[Any]:
    return list(map(_job, paths))
