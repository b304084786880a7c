"""Runs the menu's commands for a macro, with each step and each reply as an array of text and numbers.

The macro calls `start`, then does each step and passes its reply to `reply`, until the step is "done".
A reply is ["ok", answers...], ["cancel"], or ["failed", why] if the macro met an error.

    Step                                  Answers
    ["workbook", path]                    full name, sheet, row, column. Save a copy as `path`, in .xlsx or
                                          .xlsm form. The name is a path, a web address or just "Book1".
    ["file", prompt, patterns]            path
    ["save", prompt, suggested path]      path
    ["choose", question, options...]      index, counted from 0
    ["text", question, default]           text
    ["apply", edits...]
    ["go", sheet, cell]
    ["open", path]                        A workbook, to open in this program.
    ["launch", path]                      Any other file or a folder, for the system to open.
    ["status", text]                      For the status bar. It repeats while a command is busy.
    ["message", text, is error]
    ["done"]

    Edit                                  As in `sheets.edits`
    ["sheet", sheet]
    ["values", sheet, cells, rows]        Empty text clears a cell, and all other text must stay text.
    ["formula", sheet, cells, formula]    In English, with its equals sign.
    ["name", sheet, cells, name]
    ["style", sheet, cells, colour, fill, size, bold, boxed, wrap, number format, "left" or "right"]
    ["width", sheet, cells, characters]
    ["dropdown", sheet, cells, source]

Yes and no are 1 and 0. A colour is RRGGBB, and an empty fill is none. Only `rows` is an array that starts
with an array, so it is the only one that COM gives two dimensions.
"""

import re
from collections.abc import Sequence
from concurrent.futures import Future, wait
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import unquote

from owxl.app.menu import COMMANDS, steps
from owxl.app.program import Program
from owxl.core.errors import RuleError
from owxl.core.files import read_bytes
from owxl.core.names import printable
from owxl.sheets import edits
from owxl.xlsx.grids import SavedWorkbook

Array = list[Any]

_PATIENCE = 0.5  # Seconds that a macro is kept waiting, so that no time limit on a call cuts a job short.
_LONGEST_MESSAGE = 1_000  # VBA's MsgBox shows no more.
_DONE = ["done"]


class Remote:
    """One host's menu. Starting a command drops any that its macro left unfinished."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._run: _Run | None = None

    def start(self, key: str) -> Array:
        self._run = None
        if key not in COMMANDS:
            return ["message", "This menu is from another release of owxl. Run owxl setup again.", 1]
        self._run = _Run(COMMANDS[key].steps(self._program), COMMANDS[key].title)
        return self.reply(["ok"])

    def reply(self, reply: Sequence[Any]) -> Array:
        step = self._run.next(reply) if self._run else _DONE
        if step == _DONE:
            self._run = None
        return step


class _Run:
    def __init__(self, command: steps.Steps[None], title: str) -> None:
        self._command, self._status = command, f"{title}…"
        self._step: steps.Step | None = None
        self._job: Future[Array] | None = None
        self._scratch: TemporaryDirectory[str] | None = None
        self._saved: SavedWorkbook | None = None

    def next(self, reply: Sequence[Any]) -> Array:
        if not self._job:
            self._job = Future()
            # A daemon, so that a long download does not outlive the spreadsheet program.
            Thread(target=self._work, args=(reply, self._job), daemon=True).start()
        if not wait([self._job], _PATIENCE).done:
            return ["status", self._status]
        job, self._job = self._job, None
        return job.result()

    def _work(self, reply: Sequence[Any], job: Future[Array]) -> None:
        try:
            job.set_result(self._advance(*reply))
        except StopIteration:
            job.set_result(_DONE)
        except Exception as error:
            job.set_exception(error)

    def _advance(self, outcome: str, *answers: Any) -> Array:
        if self._scratch and outcome != "ok":
            self._scratch.cleanup()
        if outcome == "cancel" or (outcome == "failed" and isinstance(self._step, steps.Message)):
            self._command.close()
            return _DONE
        try:
            if outcome == "failed":
                raise RuleError(f"Your spreadsheet program could not do this. {answers[0]}")
            self._step = self._command.send(self._answer(answers))
            if isinstance(self._step, steps.Apply):
                self._require_unprotected(self._step.edits)
        except RuleError as error:
            self._step = self._command.throw(error)
        return self._array(self._step)

    def _answer(self, answers: Sequence[Any]) -> object:
        match self._step:
            case steps.GetWorkbook():
                return self._opened(*answers)
            case steps.AskFile() | steps.AskWhereToSave():
                return Path(answers[0])
            case steps.Choose():
                return int(answers[0])
            case steps.AskText():
                return str(answers[0])
        return None

    def _opened(self, name: str, sheet: str, row: float, column: float) -> steps.Opened:
        assert self._scratch
        with self._scratch as folder:
            self._saved = SavedWorkbook(read_bytes(_copy_in(folder)))
        is_local = Path(name).is_absolute()
        stem = PurePath(name if is_local else unquote(name)).stem
        return steps.Opened(
            self._saved, stem, Path(name).parent if is_local else None, sheet, int(row), int(column)
        )

    def _require_unprotected(self, wanted: Sequence[edits.Edit]) -> None:
        """A host would find out only half way, or pass over a locked cell in silence."""
        assert self._saved, "A command reads a workbook before it edits it"
        for edit in wanted:
            if isinstance(edit, edits.NewSheet) and self._saved.has_protected_structure:
                cure = "Unprotect its structure, and try again."
                raise RuleError(f"This workbook is protected, so no sheet can be added. {cure}")
            if self._saved.is_protected(edit.sheet):
                raise RuleError(f"The sheet {edit.sheet} is protected. Unprotect it, and try again.")

    def _array(self, step: steps.Step) -> Array:
        match step:
            case steps.GetWorkbook():
                self._scratch = TemporaryDirectory(prefix="owxl-", ignore_cleanup_errors=True)
                return ["workbook", str(_copy_in(self._scratch.name))]
            case steps.AskFile(prompt, patterns):
                return ["file", prompt, patterns]
            case steps.AskWhereToSave(prompt, suggested):
                return ["save", prompt, str(suggested)]
            case steps.Choose(question, options):
                return ["choose", question, *options]
            case steps.AskText(question, default):
                return ["text", question, default]
            case steps.Apply(wanted):
                return ["apply", *map(_edit, wanted)]
            case steps.GoTo(sheet, cell):
                return ["go", sheet, cell]
            case steps.Open(path):
                return ["open" if step.is_workbook else "launch", str(path)]
            case steps.Status(text):
                self._status = text
                return ["status", text]
            case steps.Message(text, is_error):
                return ["message", _shortened(printable(text)), int(is_error)]


def _copy_in(folder: str) -> Path:
    return Path(folder, "copy.xlsx")


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_MESSAGE:
        return text
    return re.sub(r"\s\S*$", "", text[: _LONGEST_MESSAGE - 1]) + "…"


def _edit(edit: edits.Edit) -> Array:
    match edit:
        case edits.NewSheet():
            return ["sheet", *edit]
        case edits.Values():
            return ["values", edit.sheet, edit.cells, edit.plain]
        case edits.Formula():
            return ["formula", edit.sheet, edit.cells, f"={edit.text}"]
        case edits.Name():
            return ["name", *edit]
        case edits.Style(sheet, cells, look):
            switches = map(int, (look.bold, look.boxed, look.wrap))
            return [
                "style",
                sheet,
                cells,
                look.colour,
                look.fill,
                look.size,
                *switches,
                look.format,
                look.align,
            ]
        case edits.Width():
            return ["width", *edit]
        case edits.Dropdown():
            return ["dropdown", *edit]
