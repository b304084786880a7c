"""The commands that fill and search the unit catalogue."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from owxl.core.exact import counted

if TYPE_CHECKING:
    from owxl.app.catalog import Stored
    from owxl.catalog.index import Catalog

CatalogOption = Annotated[
    Path | None, typer.Option("--catalog", help="A unit list to use in place of the stored catalogue.")
]
EraOption = Annotated[str, typer.Option(help="An era or a year: later units are left out.")]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Forget all that was stored before.")]

catalog_app = typer.Typer(help="The list of units, with their prices, BV and tonnage.", no_args_is_help=True)


@catalog_app.command()
def update(
    url: Annotated[str, typer.Option(help="The address of a unit list, if not MekBay's own.")] = "",
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to allow in all.")] = 600,
    replace: ReplaceOption = False,
) -> None:
    """Download MekBay's unit list. Workbooks that you already have keep their prices."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress

    from owxl.app import catalog

    with Progress("Downloading", BarColumn(), DownloadColumn(), console=Console(stderr=True)) as progress:
        task = progress.add_task("", total=None)
        stored = catalog.update(
            url, timeout, replace, lambda done, total: progress.update(task, completed=done, total=total)
        )
    _announce("Downloaded", stored)


@catalog_app.command("import")
def import_catalog(
    file: Annotated[
        Path, typer.Argument(help="A MekBay export, Master Unit List JSON, or a table of units.")
    ],
    credit: Annotated[str, typer.Option(help="Whose data it is, to print on each Units sheet.")] = "",
    replace: ReplaceOption = False,
) -> None:
    """Add a saved list of units to the catalogue. Its figures replace those stored."""
    from owxl.app import catalog

    _announce("Read", catalog.add(file, credit, replace))


def _announce(verb: str, stored: "Stored") -> None:
    added, whole, location, notice = stored

    def described(catalog: "Catalog") -> str:
        count, priced = len(catalog.units), sum(1 for unit in catalog.units if unit.cost)
        return f"{counted(count, 'unit')}, {priced:,} with a price"

    print(f"{verb} {described(added)}.\n{added.credit}\nThe catalogue has {described(whole)}: {location}")
    if notice:
        print(notice)


@catalog_app.command()
def find(
    words: Annotated[list[str], typer.Argument(help="Any part of a Clan or Inner Sphere name.")],
    catalog: CatalogOption = None,
    era: EraOption = "",
    limit: Annotated[int, typer.Option(min=1, help="How many to show.")] = 15,
) -> None:
    """Look a unit up, whatever your spelling."""
    from owxl.app.catalog import find
    from owxl.catalog.store import chosen

    found = find(" ".join(words), units := chosen(catalog), era)
    rows = [["Unit", "Type", "Tons", "BV", "PV", "C-bills", "Year"]] + [
        [
            unit.name,
            unit.type or unit.kind,
            *(f"{figure:,}" if figure else "unknown" for figure in (unit.tons, unit.bv, unit.pv, unit.cost)),
            str(unit.year or ""),
        ]
        for unit in found[:limit]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(
            "  ".join(
                f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>>>>", widths, strict=True)
            )
        )
    if len(found) > limit:
        print(f"…and {len(found) - limit:,} more. Add a word, or raise --limit.")
    print(units.credit)
