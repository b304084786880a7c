"""A typed event and its row of the Log say the same thing."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from owxl.systems.outworlds.workbook import actions, events
from owxl.systems.outworlds.workbook.inputs import LogRow
from owxl.systems.outworlds.workbook.names import Option
from tests.outworlds.seasons import M, force_after, play
from tests.outworlds.test_properties import rows

EVENTS = [step.event for step in actions.STEPS.values()]


def read(cells):
    return actions.event_in(LogRow(**{name: value for name, value in cells.items() if value}))


@pytest.mark.parametrize(
    ("event", "cells"),
    [
        (events.Repair("Puma"), {"action": "Repair", "unit": "Puma"}),
        (events.Replace("Puma", rush=True), {"action": "Replace", "unit": "Puma", "option": "Rush"}),
        (
            events.TroopsLost("Foot", lost=3, full_strength=28),
            {"action": "Troops lost", "unit": "Foot", "count": 3, "out_of": 28},
        ),
        (
            events.Purchase("Wasp", cost=M, unit_type=UnitType.VTOL, omni=True),
            {"action": "Purchase", "what": "Wasp", "cost": M, "unit_type": "VTOL", "omni": "yes"},
        ),
        (events.Ruling(amount=-5, reason="Late"), {"action": "Ruling", "cost": -5, "note": "Late"}),
    ],
)
def test_an_event_and_its_cells(event, cells):
    assert (event.cells(), read(cells)) == (cells, event)


@given(st.lists(rows(), min_size=20, max_size=20))
def test_any_rows_event_survives_being_written_and_read(typed):
    for cells in typed:
        try:
            event = read(cells)
        except RuleError:
            assert cells["count"] == 0.5 or "," in cells["option"]
        else:
            assert read(event.cells()) == event


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.__name__)
def test_an_action_asks_for_real_columns_and_explains_the_vague_ones(event):
    columns = event.columns()
    assert columns.keys() <= LogRow.model_fields.keys()
    assert all(columns[vague] for vague in columns.keys() & {"count", "out_of", "what", "cost"})


def test_a_cell_that_is_read_only_to_catch_a_slip_is_not_asked_for():
    assert list(events.Sell.columns()) == ["unit", "cost"]
    assert events.TroopsLost.columns()["count"] == "Troops lost"


@given(st.lists(rows(), max_size=25))
def test_events_played_on_copies_give_what_the_log_then_shows(typed):
    start = force = force_after(on="dropship")
    before, log, amounts = repr(start.units), [], []
    for cells in typed:
        with suppress(RuleError):
            force, change = force.after(actions.play, event := read(cells))
            log.append(event.cells())
            amounts.append(change.amount)
    report = play(*log, on="dropship")
    assert (report.problems, [entry.amount for entry in report.entries]) == ([], amounts)
    assert report.totals.balance == force.balance == 10 * M + sum(amounts)
    assert (start.balance, repr(start.units)) == (10 * M, before)


def test_an_event_from_no_row_still_pays_one_reallocation_fee():
    force = force_after(on="dropship")
    for category in (Option.SIMULATORS, Option.MEDICAL_BAY):
        force, _ = force.after(actions.play, events.LowerLevel(category))
    assert force.balance == 10 * M - M


def test_an_event_from_no_row_still_needs_its_sections_for_granular_repair():
    with pytest.raises(RuleError, match="needs the sections damaged"):
        force_after(on="granular_repair").after(actions.play, events.Repair("Puma"))
