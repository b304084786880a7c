"""`owxl league`: an organizer's jobs on the league's folder."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from owxl.core.names import printable

LeagueFolder = Annotated[
    Path,
    typer.Argument(help="The folder with the league's workbook and its commanders'. It is left as it is."),
]

league_app = typer.Typer(help="Pair the next round, or give every workbook a new rule.", no_args_is_help=True)


@league_app.command()
def standings(
    folder: LeagueFolder,
    output: Annotated[Path, typer.Option("-o", "--output", help="The new copy of the league's workbook.")],
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Pair the next round although the standings may yet change.")
    ] = False,
) -> None:
    """Write the standings and the next round's games into a copy of the league's workbook."""
    from owxl.app.next_round import doubts, league_standings, standings_entered
    from owxl.app.upgrade import changed_copy
    from owxl.cli.workbooks import moves, target_of_copy, write
    from owxl.paperwork.folder import LeagueFiles, league_in

    path, book = league_in(folder)
    output, host = target_of_copy(book, output, None)
    found = league_standings(LeagueFiles.among([folder], book))
    waiting = doubts(found)
    change = partial(standings_entered, standings=found, pairs=anyway or not waiting)
    copy, summary = changed_copy(book, change, host, moves(book, host))
    write(output, copy.data, host, [*copy.notes, f"Put it in place of {path}."])
    lines = [summary.headline, *(f"  {game}" for game in summary.notes), *summary.remarks, *waiting]
    if waiting and found.new_games and not anyway:
        lines.append("So the next round is not paired. Mend that, or add --anyway.")
    print(*map(printable, lines), sep="\n")
    raise typer.Exit(bool(waiting))


@league_app.command()
def update(
    folder: LeagueFolder,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="A new folder for the copies.")
    ],
) -> None:
    """Copy every workbook to a new folder, with the league's house rules."""
    from owxl.app.league_update import updated

    result = updated(folder, output)
    print(*map(printable, [*result.problems, result.headline]), sep="\n")
    raise typer.Exit(bool(result.problems))
