"""What holds for every function in the registry."""

import inspect
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import owxl
from owxl.cells import call_cell
from owxl.cells.formula import calls_without_rules, in_cell_order
from owxl.cells.registry import MOST_ARGUMENTS, functions
from owxl.core.quote import Quote

each_function = pytest.mark.parametrize("function", functions(), ids=lambda function: function.name)


def test_the_books_worked_examples(worked_examples):
    for case in worked_examples:
        if case.get("refused"):
            with pytest.raises(owxl.RuleError):
                owxl.call(case["function"], **case["args"])
        else:
            assert owxl.call(case["function"], **case["args"]) == case["expect"], case["source"]


@each_function
def test_its_example_gives_the_known_answer_with_its_working(function):
    assert owxl.call(function.name, **function.example) == function.answer
    assert owxl.explain(function.name, **function.example)
    result = function.evaluate((), function.example)
    if isinstance(result, Quote):
        assert sum(line.amount for line in result.lines) == result.amount


@each_function
def test_blank_and_zero_mean_the_same(function):
    cells = in_cell_order(function, function.example)
    for blank in (None, 0, 0.0, "", [[None]]):
        filled = [blank if cell is None else cell for cell in cells]
        assert call_cell(function.name, [*filled, blank]) == function.answer
    declared = inspect.signature(function.rule).parameters.values()
    assert not any(each.default for each in declared if each.default is not each.empty)


@each_function
def test_it_has_help_that_a_function_wizard_can_hold(function):
    signature = function.signature
    assert len(signature.arguments) <= MOST_ARGUMENTS
    assert all(0 < len(each.help) <= 255 for each in (signature, *signature.arguments, *function.parameters))


@each_function
@settings(max_examples=25)
@given(data=st.data())
def test_any_argument_gives_an_answer_or_a_refusal(function, data):
    wild = st.one_of(
        st.text(max_size=8), st.integers(-3, 13), st.integers(), st.floats(), st.booleans(), st.dates()
    )
    name = data.draw(st.sampled_from([parameter.name for parameter in function.parameters]))
    try:
        answer = owxl.call(function.name, **{**function.example, name: data.draw(wild)})
        assert isinstance(answer, list if isinstance(function.answer, list) else int | float | str)
    except owxl.RuleError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("lots",), 'cost: "lots" is not a number'),
        ((None,), "cost: Blank or 0 is not allowed"),
        ((-5,), "cost: -5 is not allowed"),
        (("#N/A",), "the error #N/A"),
        ((-2146826243,), "holds an error"),
        ((1000, "Ruged"), 'Did you mean "Rugged"?'),
        ((1000, "", 4), "maintenance"),
        ((1000, "", 0, "extint"), 'Did you mean "extinct"?'),
        ((1000, "", 1, "maintenance=2"), "given twice"),
        ((1000, [["Key", "Value"], ["outworlds.edition", 3.1]]), "Rules goes last"),
        ((1000, "", 0, [["Key", "Value", "From"], ["outworlds.edition", 3.1, None]]), "one more comma"),
        ((1000, "", 0, "", [["outworlds.repair_rte", 0.3]]), 'Did you mean "outworlds.repair_rate"?'),
        ((1000, "", 0, "", [["outworlds.repair_rate", None]]), "has no value"),
        ((1000, "", 0, "", [["outworlds.repair_rate", "high"]]), "is not a number"),
        ((1000, "", 0, "", [["outworlds.repair_rate", 0.3]] * 2), "already set in row 1"),
    ],
)
def test_a_refusal_is_an_error_that_explain_explains(arguments, reason):
    with pytest.raises(owxl.RuleError):
        call_cell("OW_REPAIR", arguments)
    assert reason in call_cell("OW_EXPLAIN", ["OW_REPAIR", *arguments])


def test_two_leagues_alternate_in_one_process():
    leagues = [({"outworlds.repair_rate": "30%"}, 300), ({"Outworlds.Repair Rate": 0}, 0), (None, 250)]
    for rules, price in leagues * 2:
        assert owxl.call("OW_REPAIR", cost=1000, rules=rules) == price


def test_a_house_rule_applies_from_its_scenario_or_date():
    rules = [["pool.repair_rate", 0.5, 3], ["pool.repair_rate", 0.1, None]]
    assert [owxl.call("POOL_REPAIR", 100, scenario=n, rules=rules) for n in (2, 3, 0)] == [10, 50, 50]
    rules = [["pool.repair_rate", 0.5, 46507]]
    days = date(2027, 4, 29), date(2027, 4, 30)
    assert [owxl.call("POOL_REPAIR", 100, date=day, rules=rules) for day in days] == [25, 50]


def test_finding_a_call_that_omits_the_rules():
    formula = 'OW_SELL(OW_REPAIR(A1,"Rules)"),,,Rules)+_xldudf_merc_salary(A1,B1,C1)+SUM(Rules)'
    assert list(calls_without_rules(formula)) == ["OW_REPAIR", "MERC_SALARY"]


def test_a_count_of_zero_is_never_paid_as_one():
    people = [["Position", "Quality", "Count"], ["MechWarrior", "Regular", 0]]
    with pytest.raises(owxl.RuleError, match="0 is not allowed"):
        owxl.call("MERC_PAYROLL", people, "monthly")


def test_a_house_rule_fills_or_adds_a_row():
    rules = {"mercenaries.employers.St. Ives Compact": 1.1, "mercenaries.charters.Overlord": 400_000}
    assert owxl.call("MERC_CONTRACT_PAY", 1000, "A", "st ives compact", "Garrison", rules=rules) == 6000
    assert owxl.call("MERC_CHARTER", "overlord", 2, rules=rules) == 600_000
    assert "mercenaries.charters.Overlord" in owxl.call("OW_EXPLAIN", "MERC_CHARTER", "Overlord", 2)
    assert '"Union"?' in owxl.call(
        "OW_EXPLAIN", "MERC_CHARTER", "Union", 1, rules={"mercenaries.charters.Unionn": 1}
    )


def test_a_function_that_no_house_rule_changes_is_not_told_to_pass_them():
    formula = "OW_LINEUP(A1:A9,4000)*OW_BEST_SPEND(OW_REPAIR(B1:B9),A1:A9,5000)"
    assert list(calls_without_rules(formula)) == ["OW_REPAIR"]
    for function in (each for each in functions() if not each.obeys_house_rules):
        assert inspect.getsource(function.rule).count("tables") == 1, function.name
