"""The owxl menu: its commands, and the one way to run them in any host.

A command is a generator of `steps`. A host in the same Python takes them from `Command.steps`, sends each
answer back, closes the generator on Cancel, and throws in a `RuleError` if it cannot do a step. Basic and
VBA go through `remote`. A new command needs a module here with `run(program)`, and a line in `GROUPS`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from owxl.core.errors import RuleError

if TYPE_CHECKING:  # Listing the commands loads none of them.
    from owxl.app.menu.steps import Steps
    from owxl.app.program import Program


class Command(NamedTuple):
    key: str  # The name of its module.
    title: str
    letter: str  # Of the title, to choose it by keyboard.
    help: str
    in_pyodide: bool = False  # It needs no file dialog, no other program and no library that Pyodide lacks.

    def steps(self, program: "Program") -> "Steps[None]":
        """Whatever goes wrong becomes a last `Message`."""
        from owxl.app.menu.steps import Message

        try:
            yield from import_module(f"{__name__}.{self.key}").run(program)
        except RuleError as error:
            yield Message(str(error), is_error=True)
        except Exception as error:
            yield Message(f"This is a fault in owxl. Please report it: {error!r}", is_error=True)


GROUPS = {
    "Game night": (
        Command("start", "Start game", "t", "List your line-up on the After game sheet.", True),
        Command("record", "Record game", "R", "Move the After game sheet into Scenarios and the Log.", True),
        Command("apply_plan", "Apply plan", "A", "Log what the Plan sheet proposes.", True),
    ),
    "This workbook": (
        Command("house_rules", "Add house rules", "h", "Add a Rules sheet, to suit your league.", True),
        Command("unit_prices", "Add unit prices", "u", "Add a sheet of units with their prices and BV."),
        Command("explain", "Explain this cell", "E", "Show the working, or why it is refused.", True),
        Command("check", "Check", "C", "Show this workbook's totals and problems.", True),
        Command("paperwork", "Print paperwork", "P", "Fill in the forms from this workbook.", True),
    ),
    "Files": (
        Command("new", "New workbook", "N", "Start a workbook for a force, a campaign or a league."),
        Command("imports", "Import a force or a battle", "I", "Bring in units from MekBay or MegaMek."),
        Command("export", "Export for MegaMek or MekBay", "x", "Save today's force as a .mul."),
        Command("upgrade", "Upgrade", "g", "Make a copy for this release of owxl, with more rows."),
    ),
    "Organizer": (
        Command("standings", "Standings and next round", "S", "Rank a league's forces, and pair them."),
        Command(
            "league_update", "Bring the league up to date", "B", "Give each workbook the league's rules."
        ),
    ),
}
COMMANDS = {command.key: command for group in GROUPS.values() for command in group}
