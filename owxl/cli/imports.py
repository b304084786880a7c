"""The commands that bring a force or a battle in from another program, and send a force out to one."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from owxl.cli.catalog import CatalogOption, EraOption
from owxl.cli.workbooks import HostOption, LeagueOption, moves, target_of_copy, write
from owxl.core.files import create_file
from owxl.core.names import printable
from owxl.hosts import Host, target
from owxl.systems.kinds import SYSTEM_OF

if TYPE_CHECKING:
    from owxl.catalog.index import Catalog
    from owxl.records.imported import Summary

_NOTES_SHOWN = 30
_TAKERS = [name for name, system in SYSTEM_OF.items() if system.has("importing")]
ImportKind = StrEnum("ImportKind", {name: name for name in _TAKERS})  # type: ignore[misc]


def import_units(
    source: Annotated[
        str, typer.Argument(help="A MekBay link in quotes or export, a .mul, a MekHQ campaign, or a roster.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", help="The workbook to write.")],
    kind: Annotated[
        ImportKind | None,
        typer.Option(
            "--as", case_sensitive=False, help="The kind of workbook. Defaults to what suits the source."
        ),
    ] = None,
    into: Annotated[
        Path | None, typer.Option(help="Your force or command. Its copy gets the .mul's battle in its Log.")
    ] = None,
    scenario: Annotated[
        int | None,
        typer.Option(min=1, help="With --into: the scenario's number. Defaults to the latest, or a new one."),
    ] = None,
    catalog: CatalogOption = None,
    era: EraOption = "",
    host: HostOption = None,
    league: LeagueOption = None,
) -> None:
    """Make a workbook from MekBay, MegaMek, MekHQ or your own roster, or log a battle's .mul."""
    from owxl.app.imports import imported, usual_kind
    from owxl.catalog.store import chosen

    if into and (era or league or kind not in (None, _TAKERS[0])):
        raise typer.BadParameter("--as, --era and --league are for a new workbook. Leave them or --into out.")
    if into:
        summary = _log_battle(source, into, chosen(catalog), scenario, output, host)
    elif scenario:
        raise typer.BadParameter("--scenario needs --into, with your force's workbook.")
    else:
        output, host = target(output, host)
        data, summary = imported(source, str(kind or usual_kind(source)), chosen(catalog), era, league)
        write(output, host.adapt(data), host)
    _show(summary)


def export(
    file: Annotated[Path, typer.Argument(help="A force or command workbook, which is left as it is.")],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="The .mul to write. Without it, only the link.")
    ] = None,
    unit: Annotated[
        list[str] | None,
        typer.Option(help="A unit or its pilot. Repeat it. Defaults to the line-up, or all that can fight."),
    ] = None,
    catalog: CatalogOption = None,
) -> None:
    """Write today's force as a .mul for MegaMek or MekBay, and show it as a MekBay link."""
    from owxl.app.export import exported
    from owxl.catalog.store import chosen
    from owxl.xlsx.reader import read_book

    mul, link, summary = exported(read_book(file), chosen(catalog), unit or ())
    if output:
        create_file(output := output if output.suffix else output.with_suffix(".mul"), mul)
        print(f"Wrote {output}.")
    _show(summary)
    print(link)


def _show(summary: "Summary") -> None:
    notes = [f"  {note}" for note in summary.notes[:_NOTES_SHOWN]]
    if more := len(summary.notes[_NOTES_SHOWN:]):
        notes.append(f"  …and {more:,} more, in the workbook.")
    print(*map(printable, [summary.headline, *notes, *summary.remarks]), sep="\n")


def _log_battle(
    source: str, into: Path, catalog: "Catalog", scenario: int | None, output: Path, host: Host | None
) -> "Summary":
    from owxl.app.battle import battle_logged
    from owxl.app.upgrade import changed_copy
    from owxl.imports.sources import read_battle
    from owxl.xlsx.reader import read_book

    mul, book = read_battle(source), read_book(into)
    output, host = target_of_copy(book, output, host)
    change = partial(battle_logged, mul=mul, catalog=catalog, scenario=scenario)
    copy, summary = changed_copy(book, change, host, moves(book, host))
    write(output, copy.data, host, copy.notes)
    return summary
