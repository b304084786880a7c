"""The commands that write a workbook: `new` and `upgrade`."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from owxl.cli.catalog import CatalogOption, EraOption
from owxl.core.files import create_file
from owxl.core.names import printable
from owxl.hosts import Host, host_of, target
from owxl.systems.kinds import CALCULATOR, KINDS, LEAGUE, SYSTEM_OF

if TYPE_CHECKING:
    from owxl.sheets.book import Book
    from owxl.xlsx.grids import SavedWorkbook

HostOption = Annotated[
    Host | None,
    typer.Option(
        "--for",
        case_sensitive=False,
        help="The program that will open it. windows and lite are Excel; "
        "lite suits Mac and the web. A copy defaults to its original's, and a new file to this computer's.",
    ),
]

LeagueOption = Annotated[Path | None, typer.Option(help="A league workbook, whose house rules it gets.")]


NewKind = StrEnum("NewKind", {name: name for name in (*KINDS, CALCULATOR)})  # type: ignore[misc]
_KINDS_HELP = " ".join(f"{name}: {system.title}." for name, system in SYSTEM_OF.items())


def write(path: Path, data: bytes, host: Host, notes: Iterable[str] = ()) -> None:
    create_file(path, data)
    print(f"Wrote {path}, for {host}.", *map(printable, notes), sep="\n")


def target_of_copy(book: "Book[SavedWorkbook]", path: Path, host: Host | None) -> tuple[Path, Host]:
    """A copy is for its original's host, unless the user or the file's name says otherwise."""
    if book.workbook and not host and path.suffix.lower() != Host.WINDOWS.suffix:
        host = host_of(book.workbook.data)
    return target(path, host)


def moves(book: "Book[SavedWorkbook]", host: Host) -> bool:
    """Whether a copy for this host is more than the same file with other cells."""
    return not book.workbook or host is not host_of(book.workbook.data)


def new(
    kind: Annotated[
        NewKind,
        typer.Argument(
            case_sensitive=False,
            help=f"{_KINDS_HELP} {LEAGUE}: for the organizer. {CALCULATOR}: every function.",
        ),
    ],
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    host: HostOption = None,
    league: Annotated[
        Path | None, typer.Option(help="A league workbook, whose house rules and unit prices it gets.")
    ] = None,
    catalog: CatalogOption = None,
    era: EraOption = "",
    logo: Annotated[Path | None, typer.Option(help="A league's logo, as PNG or JPEG.")] = None,
) -> None:
    """Write a ready workbook."""
    from owxl.app.new import new_workbook

    file, host = target(file, host)
    write(file, host.adapt(new_workbook(str(kind), league, catalog, era, logo)), host)


def upgrade(
    file: Annotated[Path, typer.Argument(help="The workbook, which is left as it is.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The new copy.")],
    host: HostOption = None,
    league: LeagueOption = None,
    rows: Annotated[int, typer.Option(min=0, max=10_000, help="Empty rows to have in each table.")] = 0,
) -> None:
    """Reissue a workbook for this release, for another program or with more rows."""
    from owxl.app.upgrade import upgraded
    from owxl.xlsx.reader import read_book

    book = read_book(file)
    output, host = target_of_copy(book, output, host)
    data, notes = upgraded(book, host, league, rows)
    write(output, data, host, notes)
