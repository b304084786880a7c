"""The commands of game night: `record` and `plan`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from owxl.cli.workbooks import HostOption, moves, target_of_copy, write
from owxl.core import exact
from owxl.core.errors import RuleError
from owxl.core.names import printable
from owxl.hosts import Host

if TYPE_CHECKING:
    from owxl.app.game_night import Done
    from owxl.sheets.book import Book

FileArgument = Annotated[Path, typer.Argument(help="A force workbook, which is left as it is.")]


def record(
    file: FileArgument,
    output: Annotated[Path, typer.Option("-o", "--output", help="The copy, with the game recorded.")],
    host: HostOption = None,
) -> None:
    """Move the game that is typed on the After game sheet into Scenarios and the Log."""
    from owxl.app.game_night import game_recorded

    _write_copy(file, game_recorded, output, host)


def plan(
    file: FileArgument,
    reserve: Annotated[
        str | None, typer.Option(help="C-bills to keep in hand. Defaults to the Plan sheet's Reserve.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Also write a copy, with the plan logged.")
    ] = None,
    host: HostOption = None,
) -> None:
    """Show the repairs, replacements, recruits, training and wrecks that give the most BV for the money."""
    from rich.console import Console

    from owxl.app.game_night import plan_applied, planned, with_terms
    from owxl.cli.show import table_of
    from owxl.xlsx.reader import read_book

    kept = None if reserve is None else exact.amount(reserve)
    if kept and kept < 0:
        raise RuleError("--reserve is below 0. Give the C-bills to keep in hand.")
    words, options = planned(with_terms(read_book(file), kept))
    if options:
        Console(highlight=False).print(table_of("", options))
    print(*map(printable, words), sep="\n")
    if output:
        _write_copy(file, lambda book: plan_applied(with_terms(book, kept)), output, host)


def _write_copy(file: Path, use_case: "Callable[[Book[Any]], Done]", output: Path, host: Host | None) -> None:
    from owxl.app.upgrade import changed_copy
    from owxl.records.imported import Summary
    from owxl.sheets.edits import Change
    from owxl.xlsx.reader import read_book

    def change(book: "Book[Any]") -> Change:
        edits, words, _ = use_case(book)
        return Change(edits, Summary(words, [], []))

    output, host = target_of_copy(book := read_book(file), output, host)
    copy, summary = changed_copy(book, change, host, moves(book, host))
    write(output, copy.data, host, [*copy.notes, summary.headline])
