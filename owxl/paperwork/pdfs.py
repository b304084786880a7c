"""Has a spreadsheet program turn the documents into PDFs."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from owxl.core.files import replace_file

# Is given .xlsx files in one scratch folder, and puts a .pdf of the same name beside each that it can.
# It may call its second argument with how many it has done, and may raise `RuleError` to give up.
ToPdf = Callable[[Sequence[Path], Callable[[int], None]], None]

_PATIENCE = 180  # Seconds without a new PDF.


def converted(
    documents: Mapping[int, bytes], to_pdf: ToPdf, progress: Callable[[int], None]
) -> dict[int, bytes]:
    """The PDF of each document for which one was made, by the document's number."""
    with TemporaryDirectory(prefix="owxl-", ignore_cleanup_errors=True) as scratch:
        # Plain numbers suit any command line, and Excel cannot have two files of one name open.
        files = {number: Path(scratch, f"{number}.xlsx") for number in documents}
        for number, file in files.items():
            replace_file(file, documents[number])
        to_pdf(list(files.values()), progress)
        pdfs = {number: file.with_suffix(".pdf") for number, file in files.items()}
        return {number: pdf.read_bytes() for number, pdf in pdfs.items() if pdf.exists()}


def run_converter(command: list[str], folder: Path, progress: Callable[[int], None]) -> None:
    """Run a program that writes PDFs in the folder, and end it if it stops doing so."""
    silent = subprocess.DEVNULL
    process = subprocess.Popen(
        command, cwd=folder, stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
    done, deadline = -1, 0.0
    try:
        while process.poll() is None:
            if (count := sum(1 for _ in folder.glob("*.pdf"))) > done:
                done, deadline = count, time.monotonic() + _PATIENCE
                progress(done)
            elif time.monotonic() > deadline:
                return
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
    finally:
        if process.poll() is None:
            _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the launcher and the program that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
