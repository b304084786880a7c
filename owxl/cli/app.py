"""The list of commands."""

from typing import Annotated

import typer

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

app = typer.Typer(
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


for command in (demo, new, setup, doctor, call, check, record, plan, paperwork, roll, upgrade):
    app.command()(command)
app.command("import")(import_units)
app.command()(export)
app.add_typer(catalog_app, name="catalog")
app.add_typer(league_app, name="league")
app.add_typer(templates_app, name="templates")
