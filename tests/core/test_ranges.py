"""Every rate has a sane range: a slip is refused with its cure, and a sensible house rule is not."""

from datetime import date, datetime
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

import owxl
from owxl.cells.registry import functions
from owxl.core.annotations import bare
from owxl.core.values import Percentage, serial_number
from owxl.houserules import book_figures
from owxl.records.columns import shown_fields
from owxl.systems import SYSTEMS
from owxl.systems.kinds import KINDS, kind_named
from tests.mercenaries.support import command, faults
from tests.outworlds.seasons import WIN, new, play

A_QUARTER = serial_number(date(2026, 1, 4))  # What a spreadsheet makes of a typed 1/4.
FIGURES = [
    figure
    for system in SYSTEMS.values()
    for figure in book_figures.figures(system.rulebook)
    if not figure.is_table
]
# Hours, tons and other quantities, which nobody types as a percentage.
QUANTITIES = (
    "hours",
    "tons_per",
    "unassisted_loss",
    "pay_periods",
    "bv_per_pv",
    "divisor",
    "points_per_bonus",
)
FRACTIONAL = [figure for figure in FIGURES if bare(figure.annotation) is Fraction]
RATES = [figure for figure in FRACTIONAL if not any(word in figure.key for word in QUANTITIES)]


def refusal(figure, value):
    try:
        book_figures.overlaid(SYSTEMS[figure.path[0]].rulebook, {figure.path: value})
    except owxl.RuleError as error:
        return str(error)
    return ""


def usual(figure):
    return Fraction(1 if figure.value == "missing" else str(figure.value))


def test_every_rate_typed_without_its_percent_sign_is_refused_with_what_was_meant():
    assert len(RATES) > 300
    slips = {figure.key: refusal(figure, 100 * (usual(figure) or Fraction(1, 10))) for figure in RATES}
    assert [key for key, words in slips.items() if "Did you mean" not in words] == []


def test_every_rate_with_the_wrong_sign_is_refused():
    signed = [figure for figure in FRACTIONAL if usual(figure) and "Reputation" not in figure.key]
    assert [figure.key for figure in signed if "Did you mean" not in refusal(figure, -usual(figure))] == []


def test_no_rate_or_small_count_takes_a_dates_serial_number():
    large = ("construction.bv", "mech_bv", "fame_pay", "typical_", "starting_army", ".tons", ".cargo")
    counts = [each for each in FIGURES if bare(each.annotation) is int]
    small = [each for each in counts if not any(word in each.key for word in large)]
    assert [each.key for each in FRACTIONAL + small if "is a date" not in refusal(each, A_QUARTER)] == []


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("factor", [Fraction(1, 2), Fraction(5, 4)])
def test_every_rate_may_be_halved_or_raised_by_a_quarter(system, factor):
    ours = [figure for figure in FRACTIONAL if figure.path[0] == system and usual(figure) != 1]
    changed = book_figures.overlaid(
        SYSTEMS[system].rulebook, {figure.path: usual(figure) * factor for figure in ours}
    )
    assert changed != book_figures.overlaid(SYSTEMS[system].rulebook, {})


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("outworlds.repair_rate", 0),
        ("outworlds.replace_rate", 1),
        ("outworlds.purchase_rate", "250%"),
        ("outworlds.refit.rate", 5),
        ("outworlds.eras.Jihad", 3),
        ("outworlds.edition_3.maintenance_step", "1/3"),
        ("outworlds.quirks.Rugged.repair", 0),
        ("outworlds.quirks.Rugged.refit", "-25%"),
        ("outworlds.quirks.Obsolete.repair", "100%"),
        ("outworlds.quirks.Good Reputation.purchase", "-10%"),
        ("outworlds.construction.unique_units", 999),
        ("mercenaries.quality_multipliers.Elite", 6),
        ("mercenaries.rating.failure", 0),
        ("mwmel.dropship_fuel", "5%"),
        ("pool.kill_rate", 2),
        ("pool.starting_army", 50_000),
    ],
)
def test_a_sensible_house_rule_is_allowed(key, value):
    assert owxl.call("POOL_DISBAND", 2, rules={key: value}) == 1


@pytest.mark.parametrize(
    ("key", "value", "cure"),
    [
        ("outworlds.salvage_sale_rate", 30, "30 is not allowed. Did you mean 30%?"),
        ("outworlds.salvage_sale_rate", "-30%", "Did you mean 30%?"),
        ("outworlds.salvage_sale_rate", A_QUARTER, "Did you mean 25%?"),
        ("outworlds.salvage_sale_rate", datetime(2026, 4, 1), "Did you mean 25%?"),
        ("outworlds.construction.c3_rate", 1, "Did you mean 1%?"),
        ("outworlds.quirks.Rugged.repair", 10, "Did you mean -10%?"),
        ("outworlds.quirks.Obsolete.repair", 10, "Did you mean 10%?"),
        ("outworlds.eras.Jihad", 150, "Did you mean 1.5?"),
        ("mercenaries.rating.failure", 10, "Did you mean -10?"),
        ("mercenaries.bargaining.trades.straight_offered.step", 2, "Did you mean 0.02?"),
        ("mwmel.jumpship_fuel", 0.01, "Did you mean 0.01%?"),
    ],
)
def test_a_slip_names_its_cure(key, value, cure):
    assert cure in owxl.call("OW_EXPLAIN", "POOL_DISBAND", 2, rules={key: value})


def test_a_workbook_names_the_cell_and_keeps_the_printed_rate():
    report = play(new("Sell salvage"), rules={"salvage_sale_rate": 30})
    assert [(problem.sheet, problem.column) for problem in report.problems] == [("Rules", "B")]
    assert report.entries[0].amount == 2_000_000 // 4


def test_every_argument_and_column_that_takes_a_fraction_has_a_range():
    taken = {f"{each.name} {one.name}": one.annotation for each in functions() for one in each.parameters}
    for sheet in (sheet for name in KINDS for sheet in kind_named(name).inputs):
        taken |= {f"{sheet.name} {field.name}": field.annotation for field in shown_fields(sheet.model)}
    unlimited = []
    for name, annotation in taken.items():
        if bare(annotation) is Fraction:
            try:
                TypeAdapter(annotation).validate_python(A_QUARTER)
                unlimited.append(name)
            except ValidationError:
                pass
    # A whole command's man-hours may be that many, and each move of a negotiation has limits of its own.
    assert set(unlimited) == {
        "MERC_OVERTIME hours",
        "MERC_SUPPORT_VALUE supplied",
        "MERC_SUPPORT_VALUE required",
        "Negotiation figure",
    }


@pytest.mark.parametrize("field", ["primary", "scored", "secondary"])
def test_a_score_that_became_a_date_pays_nothing(field):
    report = play(scenarios=[WIN | {"primary": 0, "mission": "Zone Control", field: A_QUARTER}])
    assert ("is a date" in report.problems[0].message, report.games[0].pay) == (True, 0)


def test_a_contracts_multipliers_have_ranges():
    assert "Did you mean 1.4?" in faults(command({"employer_multiplier": 140}))[0]
    assert "Did you mean -0.2?" in faults(command({}, terms={"adjustment": -20}))[0]
    with pytest.raises(owxl.RuleError, match="Did you mean 60%"):
        owxl.call("OW_PAYOUT", 6000, 60, 0)


@given(st.integers(5, 400))
def test_the_cure_that_a_refusal_offers_is_accepted(points):
    read = TypeAdapter(Percentage).validate_python
    with pytest.raises(ValidationError, match=f"Did you mean {points}%"):
        read(points)
    assert read(f"{points}%") == Fraction(points, 100)
