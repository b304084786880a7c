"""Start game."""

from owxl.app.game_night import game_started
from owxl.app.menu.game_night import carried_out
from owxl.app.menu.steps import Steps
from owxl.app.program import Program


def run(program: Program) -> Steps[None]:
    return carried_out(game_started)
