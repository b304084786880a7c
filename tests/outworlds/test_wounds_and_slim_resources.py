"""Two small rules of the current book."""

from xml.etree.ElementTree import fromstring

import pytest

from owxl.app.export import exported
from owxl.catalog.index import Catalog
from owxl.sheets.book import Book
from owxl.systems.kinds import kind_named
from owxl.xlsx.starter.kind import grids
from tests.outworlds.seasons import WIN, M, amounts, contents, new, play, refusal, unit
from tools.examples.force_season import do


def wounded(hits, name="Puma", **cells):
    return do("Pilot wounded", name, count=hits, **cells)


@pytest.mark.parametrize("on", ["timetables", "chaos_campaign"])
@pytest.mark.parametrize(
    ("played", "status"), [(1, "Ready, pilot has 2 hits"), (2, "Ready, pilot has 1 hit"), (3, "Ready")]
)
def test_a_pilot_heals_one_hit_between_scenarios(on, played, status):
    assert unit(play(wounded(3), on=on, scenarios=[WIN] * played), "Puma").status == status


def test_new_hits_add_to_those_not_yet_healed():
    def second_game(hits):
        return play(wounded(4), wounded(hits, scenario=2), on="timetables", scenarios=[WIN, WIN])

    assert unit(second_game(2), "Puma").status == "Ready, pilot has 4 hits"
    assert "6 hits, which kills" in refusal(second_game(3))


def test_wounds_go_with_the_pilot():
    report = play(wounded(3), do("Swap crews", "Puma", what="Griffin"), on="timetables retrain")
    assert [unit(report, name).status for name in ("Puma", "Griffin")] == ["Ready", "Ready, pilot has 2 hits"]


def test_wounds_need_the_rule_and_a_pilot():
    assert "timetables" in refusal(play(wounded(1)))
    assert "no pilot" in refusal(play(wounded(1, "Foot"), on="timetables"))


REFIT = do("Refit", "Griffin", what="Griffin 2N", cost=5 * M, bv=1100)


def slim(*log, **limits):
    rules = {f"slim_resources.{key}": value for key, value in limits.items()}
    return play(*log, on="slim_resources", rules=rules, scenarios=[WIN, WIN])


def test_slim_resources_allow_nothing_until_the_organizer_says_what():
    assert "outworlds.slim_resources.purchases" in refusal(slim(new("Purchase")))
    assert "outworlds.slim_resources.refits" in refusal(slim(REFIT))
    assert amounts(slim(new("Keep salvage"), do("Repair", "Puma"))) == [-M, -2 * M]


def test_the_allowance_is_for_each_scenario():
    report = slim(new("Purchase"), REFIT, new("Purchase"), new("Purchase", scenario=2), purchases=1, refits=1)
    assert "allows 1 purchase after" in refusal(report)
    assert [entry.amount for entry in report.entries] == [-2 * M, -M, -2 * M]


def test_the_highest_price_holds_for_units_and_variants():
    report = slim(new("Purchase"), REFIT, purchases=1, refits=1, highest_price=2 * M)
    assert "nothing dearer than 2,000,000" in refusal(report)
    assert [entry.action for entry in report.entries] == ["Purchase"]


def test_an_export_has_the_hits_that_a_pilot_has_not_healed():
    kind, season = kind_named("force"), contents(do("Pilot wounded", "Ada", count=3), on="timetables")
    mul = exported(Book(kind, grids(kind, season)), Catalog([])).mul
    assert [pilot.get("hits") for pilot in fromstring(mul).iter("pilot")] == ["2", None, None, None, None]
