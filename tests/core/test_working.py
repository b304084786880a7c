"""A working as a player reads it."""

import re
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from owxl.cells import call
from owxl.core.exact import up
from owxl.core.quote import Quote
from owxl.houserules.league import League
from owxl.systems.outworlds.rules.repair import repair
from owxl.systems.outworlds.rules.tables import Tables

TABLES = League().tables(Tables)


def test_a_bill_reads_as_a_sum_and_names_its_rule():
    bill = repair(TABLES, 3_536_875, maintenance=2)
    assert (
        bill.working == (-bill).working == "25% of 3,536,875, less 10% for Maintenance 2 = 795,797 (Repair)"
    )


def test_explain_keeps_the_exact_lines():
    assert call("OW_EXPLAIN", "OW_REPAIR", 3_536_875, maintenance=2).split("; ") == [
        "25% of 3,536,875 (4.1 Repair): 884,218.75",
        "Maintenance 2, -10% (4.3 Maintenance): -88,421.875",
        "Rounded up: 0.125",
        "Total: 795,797",
    ]


def test_a_tiny_rounding_is_not_minus_0():
    assert "-0;" not in (-Quote.of("Bill", Fraction(99_999, 100_000), "").rounded(up)).exact_working


def test_a_note_follows_the_sum():
    entry = Quote.share(Fraction(1, 2), 900, "4.1 Replace") + Quote.note("New crew at 5/6")
    assert entry.working == "50% of 900 = 450 (Replace). New crew at 5/6"


def worked_from_the_left(words):
    """What a reader with a calculator gets."""
    amount = Fraction(0)
    for phrase in re.split(", (?=[a-z])", words.replace("then ", "")):
        number = Fraction(re.search(r"-?\d[\d,./]*(?=\D*$)", phrase)[0].replace(",", ""))
        sign = -1 if phrase.startswith("less") else 1
        if phrase.startswith("times"):
            amount *= number
        elif phrase.startswith(("raised", "cut")):
            amount = number
        elif "% for" in phrase:
            amount *= 1 + sign * number / 100
        else:
            amount += sign * number
    return amount


STEPS = st.one_of(
    st.tuples(st.just(Quote.plus), st.integers(-50, 50).map(lambda n: n * 1000)),
    st.tuples(st.just(Quote.times), st.sampled_from([2, Fraction(1, 2), Fraction(3, 2)])),
    st.tuples(st.just(Quote.scaled), st.sampled_from([Fraction(1, 10), Fraction(-3, 10)])),
    st.tuples(st.sampled_from([Quote.at_least, Quote.at_most]), st.just(20_000)),
)
PARTS = st.tuples(st.integers(1, 99), st.lists(STEPS, max_size=3), st.booleans())


@given(st.lists(PARTS, min_size=1, max_size=3))
def test_a_reader_who_works_it_from_the_left_gets_its_total(parts):
    whole = Quote()
    for thousands, steps, negated in parts:
        part = Quote.of("Start", thousands * 1000, "")
        for step, figure in steps:
            part = step(part, "Reason", figure, "")
        whole += -part if negated else part
    words, total = whole.working.split(" = ")
    assert Fraction(total.replace(",", "")) == (-whole.amount if parts[0][2] else whole.amount)
    if len(whole.lines) > 1:
        assert worked_from_the_left(words) == Fraction(total.replace(",", ""))
