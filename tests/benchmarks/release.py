"""The last release beside this checkout, so that one run can time both. It needs the git history."""

import compileall
import os
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

RELEASE = "9b4721f"
CHECKOUT = Path(__file__).parents[2]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # The most that any one of its processes held.


class Tree:
    """A copy of owxl's source, compiled as an installed one is. Both use this Python's libraries."""

    def __init__(self, folder):
        self.folder = folder
        compileall.compile_dir(folder / "owxl", quiet=1)

    def python(self, *words, **settings):
        """What a run of Python costs. It runs in the tree's folder, so give whole paths."""
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *words], cwd=self.folder, env=os.environ | settings, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, words
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)

    def owxl(self, *words, **settings):
        return self.python("-m", "owxl", *words, **settings)


def current():
    return Tree(CHECKOUT)


def released(scratch):
    """The release, unpacked under a temporary folder."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=CHECKOUT)
    ZipFile(BytesIO(archive)).extractall(scratch / RELEASE)
    return Tree(scratch / RELEASE)
