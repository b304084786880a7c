"""`owxl paperwork` and `owxl templates`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import counted

if TYPE_CHECKING:
    from owxl.paperwork.saving import PrintResult

Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write in.")]
Templates = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="A league's own forms. Each replaces the stock form of its name, or is new."
    ),
]
Pdf = Annotated[
    bool, typer.Option("--pdf", help="Also make PDFs and one binder. Needs LibreOffice, or Excel on Windows.")
]

templates_app = typer.Typer(
    help="Restyle the forms, add your own, or print them blank.", no_args_is_help=True
)


def paperwork(
    paths: Annotated[list[Path], typer.Argument(help="Workbooks, or the league's folder.")],
    output: Folder,
    templates: Templates = None,
    pdf: Pdf = False,
    round: Annotated[
        str,
        typer.Option(metavar="N", help='Make PDFs and a binder of one round alone: its number, or "last".'),
    ] = "",
    accept_changes: Annotated[
        bool, typer.Option("--accept-changes", help="Let rounds differ from how they were printed before.")
    ] = False,
) -> None:
    """Fill in every form for these workbooks."""
    from owxl.app.print_forms import print_forms

    job = partial(print_forms, paths, output, templates=templates, pdf=pdf, processes=None)
    run(partial(job, round=_round(round), accept_changes=accept_changes), output)


def _round(typed: str) -> int | Literal["last"] | None:
    if typed.casefold() == "last":
        return "last"
    if typed and not (typed.isdecimal() and int(typed)):
        raise RuleError(f'--round takes a number from 1, or "last", and not {quoted(typed)}.')
    return int(typed) if typed else None


def run(job: "Callable[..., PrintResult]", output: Path) -> None:
    """Run a use case that writes documents, with its progress shown, then say how it went."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=console, auto_refresh=False) as bars:  # A thread would rule out forking.
        stages = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done, refresh=True)

        result = job(progress=show)
    for line in *result.problems, *result.notes:
        print(line, file=sys.stderr)
    print(f"Wrote {counted(len(result.documents), 'document')} in {output}.")
    if result.binder:
        print(f"The binder is {result.binder}")
    if result.problems:
        print(f"{counted(len(result.problems), 'problem')}, listed above.")
        raise typer.Exit(1)


@templates_app.command()
def copy(output: Folder) -> None:
    """Copy the stock forms out, to restyle. A file that is already there is kept."""
    from owxl.app.templates import copy_templates

    for path, is_new in copy_templates(output):
        print(f"Wrote {path}" if is_new else f"Kept {path}")
    print(f"Edit them, then run: owxl templates check {output}")


@templates_app.command()
def placeholders(
    words: Annotated[str, typer.Argument(help="Only those that contain this, such as force.units.")] = "",
) -> None:
    """List every placeholder."""
    from owxl.app.templates import find_placeholders

    for heading, group in find_placeholders(words).items():
        print(f"\n{heading}")
        braced = {f"{{{{{path}}}}}": each for path, each in group.items()}
        width = max(map(len, braced))
        for text, each in braced.items():
            print(f"  {text:{width}}  {'list' if each.listed else '':4}  {each.help}".rstrip())


@templates_app.command()
def check(paths: Annotated[list[Path], typer.Argument(help="Templates, or their folder.")]) -> None:
    """Name each unknown placeholder, and anything that would be lost on export."""
    from owxl.app.templates import check_templates

    checked = check_templates(paths)
    for path, problems, subject in checked:
        for line in list(map(str, problems)) or [f"No problems. It is filled for each {subject}."]:
            print(f"{path}: {line}")
    if any(each.problems for each in checked):
        raise typer.Exit(1)


@templates_app.command()
def blank(
    output: Folder,
    templates: Templates = None,
    league: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The league workbook, for its name and logo.")
    ] = None,
    pdf: Pdf = False,
) -> None:
    """Write each form empty, to fill in by hand."""
    from owxl.app.templates import print_blank_forms

    run(partial(print_blank_forms, output, templates=templates, league=league, pdf=pdf), output)
