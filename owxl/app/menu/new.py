"""New workbook."""

from pathlib import Path

from owxl.app.menu.asking import WORKBOOKS, capitalized, one_of, saved_and_opened
from owxl.app.menu.steps import AskFile, Steps
from owxl.app.new import new_workbook
from owxl.app.program import Program
from owxl.systems.kinds import CALCULATOR, LEAGUE, SYSTEM_OF


def run(program: Program) -> Steps[None]:
    systems = {capitalized(system.title): name for name, system in SYSTEM_OF.items()}
    kinds = systems | {
        "Joining a league, with its house rules and unit prices": "",
        "Running a league, as its organizer": LEAGUE,
        "A calculator, with every function": CALCULATOR,
    }
    league: Path | None = None
    if not (kind := (yield from one_of("What is the workbook for?", kinds))):
        league = yield AskFile("Your league's workbook", WORKBOOKS)
        kind = yield from one_of("What does the league play?", systems)
    yield from saved_and_opened(program.adapt(new_workbook(kind, league)), program, f"My {kind}")
