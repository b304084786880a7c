"""A range in place of a single value, and the option `edition`."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import owxl
from owxl.cells import call_cell, find
from owxl.cells.registry import functions
from owxl.core.names import shortened
from owxl.core.quote import Answer
from owxl.core.values import Count
from owxl.hosts.lite_cells import call_from_lite
from owxl.hosts.wrappers import call_from_vba
from owxl.houserules.league import PRINTED
from owxl.systems import SYSTEMS
from owxl.systems.function import MOST_ANSWERS, Range

ERROR = object()
COSTS = [[1000], [2000]]
RULES = [["Key", "Value", "From"], ["outworlds.repair_rate", 0.5, None]]


def repairs(*cells):
    return call_cell("OW_REPAIR", cells, ERROR)


def reasons(*cells):
    return call_cell("OW_EXPLAIN", ["OW_REPAIR", *cells])


@pytest.mark.parametrize("function", functions(), ids=lambda function: function.name)
def test_every_argument_of_every_function_takes_a_column(function):
    for parameter in () if isinstance(function.answer, list) else function.parameters:
        if parameter.name in function.example and not parameter.takes_range:
            value = function.example[parameter.name]
            named = {**function.example, parameter.name: [[value], [None], [value]]}
            assert owxl.call(function.name, **named) == [[function.answer], [""], [function.answer]]
    assert owxl.call(function.name, **function.example, edition="2.0") == function.answer


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ((COSTS,), [[250], [500]]),
        (([[1000, 2000]],), [[250, 500]]),
        (([[1000, 2000], [None, 4000]],), [[250, 500], ["", 1000]]),
        ((COSTS, [[None]], [[2]]), [[225], [450]]),
        ((1000, None, [[0], [None], [2]]), [[250], [""], [225]]),
        (([[1000], [None], [None]], None, [[None], [None], [1]]), [[250], [""], [ERROR]]),
        (([[" "], ["-"], [""], [0]],), [[""], [""], [""], [ERROR]]),
        (
            ([["Cost"], ["1,000"], ["#N/A"], [-2146826246], [-1]],),
            [[ERROR], [250], [ERROR], [ERROR], [ERROR]],
        ),
        ((COSTS, None, None, "rush"), [[500], [1000]]),
        ((COSTS, None, None, [["rush"], [None]]), [[500], [500]]),
        ((COSTS, None, None, [["rsh"], ["maintenance=2, edition=3.1"]]), [[ERROR], [400]]),
        (([[1000, 1000, 1000]], None, None, [[None, "rush", None]]), [[250, 500, 250]]),
        ((COSTS, None, None, [["rush", "yes"], ["maintenance", 2]]), [[450], [900]]),
        ((COSTS, None, [[1], [0]], "maintenance=2"), [[ERROR], [450]]),
        ((COSTS, None, None, None, RULES), [[500], [1000]]),
        ((1000, None, None, [["rush"], ["maintenance=2"]]), 450),
        (([[1000]],), 250),
    ],
)
def test_the_answer_has_the_shape_of_the_ranges(cells, answer):
    assert repairs(*cells) == answer


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ((COSTS, [["Rugged"]] * 3), "cost has 2 rows and 1 column, but quirks has 3 rows and 1 column"),
        ((COSTS, None, [[1, 2]]), "but maintenance has 1 row and 2 columns"),
        ((COSTS, None, None, [["rush"]] * 3), "but options has 3 rows"),
        ((COSTS, None, None, [["contract", "B"], [None, None]]), "may be meant for each row"),
        ((COSTS, RULES), "Rules goes last"),
        ((1000, None, RULES[1:]), "Rules goes last"),
        ((COSTS, None, None, RULES), "Rules goes last"),
        ((COSTS, None, None, [row[:2] for row in RULES]), "one more comma"),
        ((COSTS, None, None, None, None, RULES), "Too many arguments"),
        ((COSTS, None, 9), "maintenance: 9 is not allowed"),
        (([[1000], [1000, 2000]],), "all of one length"),
        (([[1000], 2000],), "all of one length"),
        (([[1000]] * (MOST_ANSWERS + 1),), "at most 50,000 answers"),
    ],
)
def test_a_fault_of_the_whole_call_has_one_reason(cells, reason):
    with pytest.raises(owxl.RuleError):
        repairs(*cells)
    assert reason in reasons(*cells)


def test_a_whole_column_ends_at_the_last_row_that_any_range_fills():
    unused = [[None]] * (2**20 - 4)
    costs, levels = [["Cost"], [1000], [None], [None], *unused], [[None], [None], [None], [1], *unused]
    assert repairs(costs, None, levels) == [[ERROR], [250], [""], [ERROR]]
    assert repairs(unused) == [[""]]


def test_explain_gives_each_row_its_working_or_its_reason():
    (heading,), (working,), (blank,), (error,) = reasons([["Cost"], [1000], [None], ["#REF!"]])
    assert heading.startswith("Refused.") and "If this is a heading" in heading
    assert (working, blank) == ("25% of 1,000 (4.1 Repair): 250", "")
    assert error.startswith("Refused.") and "#REF!" in error
    assert "one function" in call_cell("OW_EXPLAIN", [[["OW_REPAIR"], ["OW_SELL"]], 1000])


def test_python_gives_rows_for_rows():
    assert owxl.call("OW_REPAIR", [[1000]]) == [[250]]
    assert owxl.call("OW_REPAIR", []) == []
    assert owxl.call("OW_REPAIR", cost=[1000, 2000], rush=[[True], [False]]) == [[500], [500]]
    assert owxl.call("OW_REPAIR", COSTS, [[None]], options={"edition": 3.1, "maintenance": [1, 2]}) == [
        [225],
        [400],
    ]
    assert owxl.explain("OW_REPAIR", [[1000], [None]]) == [["25% of 1,000 (4.1 Repair): 250"], [""]]


@pytest.mark.parametrize("work", [owxl.call, owxl.explain, lambda *given: call_cell(given[0], given[1:])])
def test_where_an_element_cannot_be_an_error_the_refusal_names_its_row(work):
    with pytest.raises(owxl.RuleError, match="Row 2 of the range: cost: -5 is not allowed"):
        work("OW_REPAIR", [[1000], [-5]])
    with pytest.raises(owxl.RuleError, match="Row 1, column 2 of the range"):
        work("OW_REPAIR", [[1000, -5]])


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.one_of(st.integers(-5, 10**8), st.sampled_from([None, "x", "#N/A"])),
            st.sampled_from([None, "Rugged", "x"]),
            st.sampled_from([None, 0, 2, 9]),
            st.sampled_from([None, "rush", "edition=3.1", "scenario=1", "x"]),
        ),
        min_size=2,
    )
)
def test_a_column_equals_a_formula_in_each_row(rows):
    rules = [["outworlds.repair_rate", 0.3, 2]]

    def alone(row):
        try:
            return "" if set(row) == {None} else repairs(*row, rules)
        except owxl.RuleError:
            return ERROR

    columns = [[[cell] for cell in column] for column in zip(*rows, strict=True)]
    assert repairs(*columns, rules) == [[alone(row)] for row in rows]


def test_a_rule_may_give_a_column():
    def within(tables, sizes: Range, limit: Count):
        return [Answer(int(size <= limit), f"{size} against {limit}") for (size,) in sizes]

    function = replace(find("OW_BV"), rule=within)
    assert function.evaluate([[[1], [9]], 5], {}) == [[Answer(1, "1 against 5")], [Answer(0, "9 against 5")]]
    (refusal,), _ = function.evaluate([[[1], [9]], [[5], [6]]], {})
    assert str(refusal).startswith("limit: This takes one value")


def test_a_host_that_sends_blanks_as_zero_still_gets_blank_rows():
    rules = [[cell or 0 for cell in row] for row in (*RULES, [None] * 3)]
    assert call_from_lite("OW_REPAIR", [[[1000], [0]], None, None, None, rules]) == [[500], [""]]


def test_long_text_in_an_array_is_cut_for_vba_alone():
    cells = ["OW_REPAIR", [["🤖" * 200], [10**14]], "Rugged, Obsolete, Prototype", 3, "rush, extinct"]
    whole, cut = call_cell("OW_EXPLAIN", cells), call_from_vba("OW_EXPLAIN", cells)
    assert len(whole[1][0]) > 255
    assert cut == [whole[0], [whole[1][0][:254] + "…"]]


@given(st.text("a鉄🤖", min_size=120, max_size=260))
def test_text_is_cut_in_utf_16_units(text):
    cut = shortened(text)
    if len(text.encode("utf-16-le")) <= 510:
        assert cut == text
    else:
        assert len(cut.encode("utf-16-le")) in (508, 510)
        assert text.startswith(cut.removesuffix("…"))


@pytest.mark.parametrize(
    ("options", "rules", "price"),
    [
        (None, None, 225),
        ("edition=3.1", None, 200),
        ("Edition = 3,1", None, 200),
        ([["edition", 3.1]], None, 200),
        ([["edition", 2.0]], [["outworlds.edition", 3.1]], 225),
        ("edition=3.1", [["outworlds.edition", "2.0"], ["outworlds.repair_rate", 0.5]], 400),
        ("edition=2.0, scenario=5", [["outworlds.edition", 3.1, 3]], 225),
        ([["edition", None]], [["outworlds.edition", 3.1]], 200),
    ],
)
def test_the_option_edition_wins_over_rules_and_keeps_the_rest(options, rules, price):
    assert repairs(1000, None, 2, options, rules) == price


def test_only_a_known_edition_is_accepted():
    assert reasons(1000, None, 2, "edition=4").startswith('Refused. edition: Unknown edition "4"')
    assert owxl.call("POOL_REPAIR", 100, edition=3.1) == 25
    with pytest.raises(owxl.RuleError, match="Unknown edition"):
        owxl.call("MERC_MEDICS", 100, edition="Revised")


def test_the_wizard_names_the_true_default_edition():
    system = SYSTEMS["outworlds"]
    assert system.editions.default == PRINTED.tables(system.rulebook).edition
    assert "Edition 2.0 is the default" in find("OW_REPAIR").signature.arguments[-2].help
