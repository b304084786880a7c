"""Copies a league's folder, and gives every workbook in the copy the league's house rules."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from owxl.app.house_rules import rules_replaced
from owxl.core.errors import RuleError
from owxl.core.files import create_file, read_bytes, require_new
from owxl.paperwork import printed_rounds
from owxl.paperwork.checking import LeagueBook, differing_keys, rules_for
from owxl.paperwork.folder import OWN_FORMS, league_in, workbooks_in
from owxl.sheets.book import Book
from owxl.sheets.edits import Values
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.patch import patched
from owxl.xlsx.reader import NothingToReplayError, read_book


class Updated(NamedTuple):
    folder: Path
    changed: list[str]  # The workbooks that needed it. With none, the folder is not written.
    problems: list[str]

    @property
    def headline(self) -> str:
        if not self.changed:
            return f"Every {'other ' * bool(self.problems)}workbook has the league's rules already."
        return (
            f"The new folder {self.folder} has a copy of each workbook, {len(self.changed):,} of them given "
            "the league's rules. Use that folder from now on, and send each commander their copy."
        )


def updated(folder: Path, new: Path, open_league: Book[SavedWorkbook] | None = None) -> Updated:
    """The `new` folder appears whole or not at all. An open league workbook is copied as it now is."""
    require_new(new)
    if new.resolve().is_relative_to(folder.resolve()):
        raise RuleError(f"Inside {folder}, each force would be there twice. Choose a folder beside it.")
    result = Updated(new, [], [])
    try:
        new.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".owxl-", dir=new.parent) as scratch:
            copies = Path(scratch, "copies")
            for path, data in _copies(folder, open_league, result):
                create_file(copies / path.relative_to(folder), data)
            if result.changed:
                copies.rename(new)
    except OSError as error:
        raise RuleError(
            f"Cannot write {new}: {error.strerror}. Check the folder and the free space."
        ) from None
    return result


def _copies(
    folder: Path, open_league: Book[SavedWorkbook] | None, result: Updated
) -> Iterator[tuple[Path, bytes]]:
    """Each workbook, the league's own forms, and the record of what has been printed."""
    league_file, saved_league = league_in(folder)
    league = LeagueBook.of(book := open_league or saved_league)
    league.require_sound()
    assert book.workbook
    yield league_file, book.workbook.data
    others = [*printed_rounds.records_in([folder]), *(folder / OWN_FORMS).glob("*.xlsx")]
    yield from ((path, read_bytes(path)) for path in others)
    for path in (path for path in workbooks_in([folder]) if path not in (league_file, *others)):
        data = read_bytes(path)
        try:
            if changed := _with_rules(read_book(path), league):
                result.changed.append(path.name)
                data = changed
        except NothingToReplayError:
            pass  # A template is copied as it is.
        except RuleError as error:
            result.problems.append(f"{path.name} is left as it was. {error}")
        yield path, data


def _with_rules(book: Book[SavedWorkbook], league: LeagueBook) -> bytes | None:
    """None if it has them already."""
    rules = rules_for(book, league)
    if not (rules and book.workbook and differing_keys(book, rules)):
        return None
    edits = rules_replaced(book.workbook, book.kind.systems, rules)
    values = [edit for edit in edits if isinstance(edit, Values)]
    if len(values) < len(edits):
        raise RuleError("Its Rules sheet has too few empty rows. Use Add house rules in that workbook.")
    return patched(book.workbook, values)
