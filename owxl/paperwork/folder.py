"""Finds a league's saved files, and reads each of them under the rules of the league's workbook."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from owxl.core.errors import RuleError
from owxl.paperwork import printed_rounds
from owxl.paperwork.checking import Checked, LeagueBook, replayed, standings_for
from owxl.paperwork.output import written
from owxl.records.league.inputs import DETAILS
from owxl.records.rules_sheet import RULES_SHEET
from owxl.sheets.book import Book
from owxl.sheets.contents import CALC_SHEET
from owxl.systems.kinds import LEAGUE
from owxl.xlsx.grids import SavedWorkbook, names_in
from owxl.xlsx.package import peek
from owxl.xlsx.reader import NothingToReplayError, logo_of, read_book

OWN_FORMS = "templates"  # The folder, within a league's, in which the menu looks for its own forms.
_SUFFIXES = (".xlsx", ".xlsm", ".csv", ".xls", ".ods")  # The last two, to be named as unreadable.
_PROPERTIES = "docProps/core.xml"
_SAVED = re.compile(rb"<(?:\w+:)?modified\b[^<>]*>(\d{4}-[-\d]{5}T[:\d]{8})")
_BY_OWXL = re.compile(rb"<(?:\w+:)?creator\b[^<>]*>owxl<")


class LeagueFiles(NamedTuple):
    """The files that a request covers, and the league whose rules govern them."""

    named: Sequence[Path]  # The files and the folders that the user gave.
    files: Sequence[Path]
    league: LeagueBook

    @staticmethod
    def among(named: Sequence[Path], open_league: Book[Any] | None = None) -> "LeagueFiles":
        """A league workbook that is open, with all that is not yet saved, stands in for any among them."""
        files = workbooks_in(named)
        if not open_league:
            return LeagueFiles(named, files, league_among(files))
        saved = dict(_league_books(files))
        return LeagueFiles(named, [path for path in files if path not in saved], league_of(open_league))

    @property
    def folders(self) -> list[Path]:
        return list(filter(Path.is_dir, self.named))

    def printed(self, *more: Path) -> printed_rounds.Printed:
        """The rounds that were printed to a folder among the workbooks, or to one of `more`."""
        others = (folder / printed_rounds.RECORD for folder in more)
        return printed_rounds.read([*printed_rounds.records_in(self.folders), *others])

    def checked(self) -> Iterator[Checked]:
        return filter(None, (check_file(path, self.league, self.named) for path in self.files))


def workbooks_in(paths: Sequence[Path]) -> list[Path]:
    """The files that are named, and those in the folders that are named, each once."""
    found = {path.resolve(): path for given in paths for path in _workbooks(given)}
    if not found:
        raise RuleError(f"There is no workbook in {paths[0]}. Name a workbook, or the folder that holds it.")
    return list(found.values())


def league_among(files: Iterable[Path]) -> LeagueBook:
    found = _league_workbook(files)
    return league_of(found[1], f"{found[0]}: ") if found else LeagueBook()


def league_in(folder: Path) -> tuple[Path, Book[SavedWorkbook]]:
    """The league's own workbook, for a job that cannot do without it."""
    if not folder.is_dir():
        raise RuleError(f"{folder} is not a folder. Name the one that holds the league's workbook.")
    if not (found := _league_workbook(workbooks_in([folder]))):
        raise RuleError(f"There is no league workbook in {folder}. Make one with: owxl new league FILE")
    return found


def _league_workbook(files: Iterable[Path]) -> tuple[Path, Book[SavedWorkbook]] | None:
    books = list(_league_books(files))
    if books[1:]:
        raise RuleError(
            f"Both {books[0][0]} and {books[1][0]} are league workbooks. Move one to another folder."
        )
    return books[0] if books else None


def league_beside(folder: Path) -> LeagueBook:
    """The league whose workbook is in this very folder, if just one is."""
    files = (path for path in sorted(folder.iterdir()) if _may_be_workbook(path))
    try:
        return league_among(files)
    except RuleError:
        return LeagueBook()


def league_of(book: Book[Any], source: str = "") -> LeagueBook:
    """With its logo. `source` starts a message about that."""
    league = LeagueBook.of(book)
    try:
        return replace(league, logo=logo_of(book))
    except RuleError as error:
        return replace(league, logo_problem=f"{source}{error}")


def check_file(path: Path, league: LeagueBook, named: Collection[Path]) -> Checked | None:
    """None for a template that lies in a folder. One that the user has `named` is refused instead."""
    try:
        book = read_book(path)
    except RuleError as error:
        if isinstance(error, NothingToReplayError) and path not in named:
            return None
        return Checked(str(path), path, refusal=str(error))
    checked = replace(replayed(book, path.stem, league), source=str(path), path=path)
    if checked.report and not checked.is_roster_alone and (standings := standings_for(book)):
        digest = standings.digest(checked.report, path, book.grids, league)
        return replace(checked, digest=digest, saved=_time_saved(path))
    return checked


def by_layout(paths: Iterable[Path]) -> list[list[Path]]:
    """Files with the same sheets are of one kind, and so need the same forms.

    The largest group is first, so that no core is left with it while the others stand idle.
    """
    groups = defaultdict(list)
    for path in paths:
        groups[frozenset(names_in(path))].append(path)
    return sorted(
        groups.values(), key=lambda group: -sum(path.stat().st_size for path in group if path.exists())
    )


def _time_saved(path: Path) -> str:
    found = _SAVED.search(peek(path, _PROPERTIES))
    return found[1].decode() if found else ""


def _workbooks(given: Path) -> Iterator[Path]:
    if not given.is_dir():
        yield given
        return
    documents: set[Path] = set()
    for folder, folders, names in os.walk(given):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        documents |= written(Path(folder))
        for path in (Path(folder, name) for name in sorted(names)):
            if _may_be_workbook(path) and path not in documents and not _is_document(path):
                yield path


def _may_be_workbook(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith((".", "~$"))


def _is_document(path: Path) -> bool:
    """A filled form is known wherever it was copied to: owxl made it, yet it lacks a workbook's sheets."""
    if not _BY_OWXL.search(peek(path, _PROPERTIES)) or not (names := names_in(path)):
        return False
    return names.isdisjoint({RULES_SHEET.casefold(), CALC_SHEET.casefold()})


def _league_books(paths: Iterable[Path]) -> Iterator[tuple[Path, Book[SavedWorkbook]]]:
    for path in paths:
        if {DETAILS.name.casefold(), RULES_SHEET.casefold()} <= names_in(path):  # Spares reading the others.
            try:
                book = read_book(path)
            except RuleError as error:
                raise RuleError(f"{path}, whose rules govern, cannot be read. {error}") from None
            if book.kind.name == LEAGUE:
                yield path, book
