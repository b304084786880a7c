"""The list of commands."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from owxl.cli.call import call
from owxl.cli.catalog import catalog_app
from owxl.cli.check import check
from owxl.cli.demo import demo
from owxl.cli.game_night import plan, record
from owxl.cli.imports import export, import_units
from owxl.cli.league import league_app
from owxl.cli.paperwork import paperwork, templates_app
from owxl.cli.roll import roll
from owxl.cli.setup import doctor, setup
from owxl.cli.workbooks import new, upgrade


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _name_no_types(self)


def _name_no_types(command: Any) -> None:
    """Typer's help would show Python's types, such as <bool> after an option that takes no value."""
    for each in command.get_params(typer.Context(command)):  # --help is among these.
        if isinstance(each, TyperOption):
            if not each.metavar and (each.is_flag or each.multiple):
                each.metavar = "" if each.is_flag else "TEXT"
        elif each.nargs != 1:
            each.display_type_rich = lambda ctx: None  # An argument has no setting for it.
    for each in getattr(command, "commands", {}).values():
        _name_no_types(each)


app = typer.Typer(
    cls=_Commands,
    help="BattleTech league accounting and paperwork. To look around, start with: owxl demo my-league",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"owxl {version('owxl')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show owxl's version.")
    ] = False,
) -> None:
    pass


for panel, commands in {
    "Getting started": (setup, doctor, demo, new),
    "Your force": (check, paperwork, record, plan, upgrade, export),
    "Figures and dice": (call, roll),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command("import", rich_help_panel="Getting started")(import_units)
app.add_typer(catalog_app, name="catalog", rich_help_panel="Figures and dice")
app.add_typer(league_app, name="league", rich_help_panel="Running a league")
app.add_typer(templates_app, name="templates", rich_help_panel="Running a league")
