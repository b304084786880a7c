"""Apply plan."""

from owxl.app.game_night import plan_applied
from owxl.app.menu.game_night import carried_out
from owxl.app.menu.steps import Steps
from owxl.app.program import Program


def run(program: Program) -> Steps[None]:
    return carried_out(plan_applied)
