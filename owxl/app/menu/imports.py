"""The menu's Import, which takes in a force or a battle."""

from contextlib import suppress
from pathlib import Path
from statistics import mode
from typing import Any

from owxl.app.battle import battle_logged
from owxl.app.imports import force_contents, force_entered
from owxl.app.menu.asking import WORKBOOKS, capitalized, listed, one_of, paragraphs, saved_and_opened
from owxl.app.menu.steps import Apply, AskFile, AskText, GetWorkbook, GoTo, Message, Opened, Steps
from owxl.app.program import Program
from owxl.app.upgrade import changed_copy
from owxl.catalog import store
from owxl.core.errors import RuleError
from owxl.imports.link import is_link
from owxl.imports.sources import read_battle
from owxl.records.imported import Summary
from owxl.sheets.book import Book, owxl_book
from owxl.sheets.edits import Change, NoRoomError
from owxl.systems.kinds import SYSTEM_OF, kind_named
from owxl.xlsx.starter import workbook


def run(program: Program) -> Steps[None]:
    opened: Opened = yield GetWorkbook()
    book = owxl_book(opened.workbook)
    importer = SYSTEM_OF[book.kind.name].importer if book and book.kind.name in SYSTEM_OF else None
    options = {
        "A force, from a MekBay export, a MegaMek or MekHQ file or a roster": "file",
        "A force, from a MekBay link": "link",
    }
    if book and importer and importer.battles and not book.is_blank:
        options = {"A MegaMek battle, for this workbook's Log": "battle", **options}
    wanted = yield from one_of("What do you want to import?", options)
    if book and wanted == "battle":
        yield from _battle(opened, book, program)
        return
    if wanted == "file":
        source = str((yield AskFile("The force", f"*.mul;*.cpnx;*.gz;*.csv;*.txt;{WORKBOOKS}")))
    elif not is_link(source := (yield AskText("Paste the link that MekBay gives for sharing the force."))):
        raise RuleError("That is not a link. Copy the whole of it, from https:// on, and try again.")
    if book and importer and book.is_blank:
        with suppress(NoRoomError):  # A new workbook has room for any force.
            yield from _applied(force_entered(book, source, store.chosen(None)))
            return
    takers = {capitalized(system.title): name for name, system in SYSTEM_OF.items() if system.importer}
    kind = kind_named((yield from one_of("The force gets a new workbook. Which rules does it play?", takers)))
    contents, summary = force_contents(source, kind, store.chosen(None))
    stem = "My force" if wanted == "link" else Path(source).stem
    yield from saved_and_opened(program.adapt(workbook(kind, contents)), program, stem, opened.folder)
    yield _told(summary)


def _battle(opened: Opened, book: Book[Any], program: Program) -> Steps[None]:
    mul = read_battle(str((yield AskFile("The file that MegaMek saved after the battle", "*.mul"))))
    catalog = store.chosen(None)
    try:
        change = battle_logged(book, mul, catalog)
    except NoRoomError:
        yield Message("This workbook has no room for the battle, so it goes in an upgraded copy.")
        copy, summary = changed_copy(
            book, lambda each: battle_logged(each, mul, catalog), program, moves=False
        )
        yield from saved_and_opened(copy.data, program, f"{opened.name} upgraded", opened.folder)
        yield _told(summary._replace(remarks=[*summary.remarks, *copy.notes]))
    else:
        yield from _applied(change)


def _applied(change: Change) -> Steps[None]:
    if change.edits:
        yield Apply(change.edits)
        # The sheet that got the most is the one to look over.
        sheet = mode(edit.sheet for edit in change.edits)
        yield GoTo(sheet, next(edit.cells for edit in change.edits if edit.sheet == sheet).partition(":")[0])
    yield _told(change.summary)


def _told(summary: Summary) -> Message:
    return paragraphs(summary.headline, listed([*summary.remarks, *summary.notes]))
