"""What stands beside a row: its working, and the cells that its event lights."""

import pytest

from owxl.systems.pool.workbook.inputs import EVENTS, Action
from tests.pool.armies import ARMY, play
from tests.support.books import replay

LIT = {each.action: each.columns() for each in EVENTS.events}


def test_a_retreats_working_ends_in_its_change():
    line = play(("Attend",), *ARMY, ("Retreat",)).entries[-1]
    assert (line.amount, line.working) == (35, "Taking part (50), less Retreat (15) = 35 (Setup; Combat)")


@pytest.mark.parametrize("action", Action)
def test_a_cell_that_is_not_lit_changes_nothing(action):
    def outcome(before, cells):
        report = replay("pool", {"Player": [{"name": "A"}], "Events": [*before, {"action": action, **cells}]})
        changes = [(line.amount, line.working) for line in report.entries]
        return report.totals, report.units, report.battles, report.problems, changes

    cells = {"unit": "A", "role": "Vehicle", "points": 70, "roll": 2, "new_name": "B", "note": "Why"}
    lit = {name: cell for name, cell in cells.items() if name in LIT[action]}
    start = [{"action": "Buy", "unit": "A", "role": "Mek", "points": 60}, {"action": "Start battle"}]
    for before in start, [*start, {"action": "End battle"}]:
        assert outcome(before, lit) == outcome(before, cells)
