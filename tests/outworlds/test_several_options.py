"""One Option cell may name several."""

import pytest

from owxl.systems.outworlds.workbook import events
from tests.outworlds.seasons import M, amounts, force_after, new, play, refusal, unit
from tools.examples.force_season import do


@pytest.mark.parametrize(
    "typed", ["Omni, Unique", "unique;omni", "Omni + Unique", "OMNI and experimental", "Omni/Unique, Omni,"]
)
def test_a_purchase_that_is_both_omni_and_unique(typed):
    wasp = force_after(new("Purchase", option=typed)).unit("Wasp")
    assert (wasp.omni, wasp.traits) == (True, {"Unique"})


def test_a_rushed_refit_to_a_unique_variant():
    refit = events.Refit("Puma", "Adder", cost=9 * M, bv=900, rush=True, unique=True)
    assert refit.cells()["option"] == "Rush, Unique"
    report = play(refit.cells(), on="advanced_refit timetables")
    assert (amounts(report), unit(report, "Adder").notes) == ([-4 * M], "Unique")


def test_several_traits_are_marked_and_unmarked_at_once():
    mark = do("Mark", "Foot", option="Extinct, Anti-Mech")
    assert unit(play(mark), "Foot").notes == "Anti-'Mech, Extinct"
    assert unit(play(mark, mark | {"action": "Unmark"}), "Foot").notes == ""


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (new("Purchase", option="Unique, Rush"), "Rush is no option of Purchase"),
        (new("Purchase", option="Omni, Uniqe"), 'Did you mean "Unique"'),
        (do("Raise level", option="Simulators, Medical Bay"), "a row of its own"),
    ],
)
def test_each_is_checked(row, words):
    assert words in refusal(play(row, on="dropship"))
