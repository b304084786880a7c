from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from owxl.cells.options import read_options
from owxl.core import exact, values
from owxl.core.errors import RuleError
from owxl.core.names import fold, typed_list
from owxl.core.quote import Quote
from owxl.core.units import UnitType

ANY_CELL = st.one_of(
    st.text(), st.text("0123456789.,-+%()/e '’C-bills"), st.floats(), st.integers(), st.booleans(), st.dates()
)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "1,574,200",
            "1.574.200",
            "1 574 200",
            "1\u00a0574\u202f200",
            "1’574’200",
            "15,74,200",
            " 1574200 ",
        ),
        *("1,574,200 C-bills", "1574200 cb", "$1,574,200.00", "1.574.200,00", "1.5742E+06", "+1574200"),
        *(1574200.0, Decimal("1574200.0000")),
    ],
)
def test_an_amount_in_any_spelling(typed):
    assert exact.amount(typed) == 1_574_200


@pytest.mark.parametrize("typed", ["50%", "50 %", "50%%", "0,5", ".5", "1/2", "0.500", "0,500", "50,0%", 0.5])
def test_a_share_in_any_spelling(typed):
    assert exact.number(typed) == Fraction(1, 2)


def test_three_digits_after_a_separator():
    assert exact.amount("1,574") == exact.amount("1.574") == 1574
    assert exact.number("1.125") == Fraction(9, 8)
    with pytest.raises(RuleError, match=r"could mean 1125 or 1\.125"):
        exact.number("1,125")


def test_a_float_enters_through_its_fifteen_digits():
    assert exact.number(0.1 + 0.2) == Fraction(3, 10)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("4/4", "two numbers"), (date(2027, 4, 5), "is a date"), (True, "not a number"), (1e300, "too large")],
)
def test_a_refused_number_names_the_cause(typed, cause):
    with pytest.raises(RuleError, match=cause):
        exact.whole(typed)


@given(st.integers(0, 10**14), st.sampled_from(",. '"))
def test_grouping_never_changes_an_amount(number, separator):
    assert exact.amount(f"{number:,}".replace(",", separator)) == number


@pytest.mark.parametrize(
    "parse", [exact.number, exact.amount, exact.whole, values.day, values.flag, read_options]
)
@given(cell=ANY_CELL)
def test_any_cell_gives_a_value_or_one_clear_line(parse, cell):
    try:
        assert parse(cell) is not None
    except RuleError as error:
        assert str(error).endswith(".")
        assert "\n" not in str(error)


def test_halves_go_up():
    assert [exact.nearest(Fraction(n, 2)) for n in (1, 3, 5)] == [1, 2, 3]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2027-04-30",
            "2027/4/30",
            "30/04/2027",
            "4/30/2027",
            "30.04.2027",
            "30 April 2027",
            "Apr 30, 2027",
        ),
        *("30-Apr-27", "2027-04-30T00:00:00", "20270430", 46507.0, datetime(2027, 4, 30, 9)),
    ],
)
def test_a_date_in_any_spelling(typed):
    assert values.day(typed) == date(2027, 4, 30)


def test_a_date_with_two_readings_is_refused():
    with pytest.raises(RuleError, match="day first or month first"):
        values.day("01/02/2027")


def test_yes_and_no():
    assert all(map(values.flag, ["yes", "Y", "x", "TRUE", True, 1.0]))
    assert not any(map(values.flag, ["no", "N", "FALSE", False]))


def test_names_forgive_spelling_but_keep_signs():
    assert {UnitType.parse(name) for name in ("’Mech", "Mek", "battle mech", "MECH")} == {UnitType.MECH}
    assert fold("Zoë O’Neil") == fold("zoe oneil")
    assert len({fold("-2"), fold("2"), fold("3.1"), fold("31")}) == 4


def test_options_as_text_or_rows():
    assert read_options("extinct, fielded=0,9; era=Clan Invasion") == [
        ("extinct", True),
        ("fielded", "0,9"),
        ("era", "Clan Invasion"),
    ]
    assert read_options([["extinct", "yes"], [None, None], [0, 0]]) == [("extinct", "yes")]


@given(st.lists(st.tuples(st.sampled_from(["plus", "times", "at_least", "at_most"]), st.fractions(-9, 9))))
def test_a_quotes_lines_add_up_to_it(steps):
    quote = Quote.of("Start", 1000, "")
    for step, figure in steps:
        quote = getattr(quote, step)("Step", figure, "")
    quote = quote.rounded(exact.up)
    assert sum(line.amount for line in quote.lines) == quote.amount


def test_a_typed_list_takes_any_usual_separator():
    assert typed_list(" Atlas, Wasp #2;;Locust\nGriffin, - ,") == ["Atlas", "Wasp #2", "Locust", "Griffin"]
