"""What holds for any Log, however wrong its rows."""

from hypothesis import given
from hypothesis import strategies as st

from owxl.systems.outworlds.rules.tables import OptionalRules
from owxl.systems.outworlds.workbook.actions import STEPS
from owxl.systems.outworlds.workbook.names import Action
from tests.outworlds.seasons import ROSTER, WIN, M, play
from tests.support.books import replay
from tools.examples.force_season import do

UNITS = ["Griffin", "Griffin #2", "Puma", "Tank", "Foot", "Wasp"]
COMMON = ["Damaged", "Repair", "Destroyed", "Replace", "Recruit", "Purchase", "Sell"]


@st.composite
def rows(draw):
    action = Action.parse(draw(st.sampled_from(COMMON) | st.sampled_from(Action)))
    options = st.sampled_from(["", *map(str, STEPS[action].event.choices("option"))])
    return {
        "action": action.value,
        "unit": draw(st.sampled_from(UNITS)),
        "what": draw(st.sampled_from(["", "Mech to Vehicle", "Jihad", "Searchlight", *UNITS])),
        "option": ", ".join(draw(st.lists(options, max_size=2))),
        "count": draw(st.sampled_from([1, 0, 0, 2, 3, 11, 0.5])),
        "out_of": draw(st.sampled_from([8, 0, 352])),
        "cost": draw(st.sampled_from([777_777, 0, -5, 30 * M])),
        "note": "A reason",
        **draw(st.sampled_from([{"unit_type": "Mech", "bv": 400}, {"gunnery": 3, "piloting": 4}, {}])),
    }


seasons = st.lists(st.lists(rows(), max_size=15), min_size=2, max_size=3)


def _play(season, *more_rules):
    # These two would shut out the DropShip's points and every purchase.
    off = ("full_dropship", "slim_resources")
    rules = [
        {"key": f"outworlds.optional.{rule}", "value": int(rule not in off)}
        for rule in OptionalRules.model_fields
    ]
    return replay(
        "force",
        {
            "Setup": [{"name": "Test", "era": "Civil War"}],
            "Roster": ROSTER,
            "Scenarios": [WIN] * len(season),
            "Log": [row | {"scenario": number} for number, log in enumerate(season, 1) for row in log],
            "Rules": [*rules, *more_rules],
        },
    )


def test_every_action_is_played():
    assert set(STEPS) == set(Action)


@given(seasons)
def test_the_books_add_up(season):
    report = _play(season)
    for entry in report.entries:
        assert entry.amount == sum(line.amount for line in entry.quote.lines) == int(entry.amount)
    paid, spent = sum(game.pay for game in report.games), sum(entry.amount for entry in report.entries)
    assert report.totals.balance == 3 * M + paid + spent
    for period in report.scenario:
        spending = period.training + period.maintenance + period.refits + period.purchases
        assert period.closing == period.opening + period.objectives + spending + period.salvage + period.other


@given(seasons, rows())
def test_later_events_and_house_rules_change_no_earlier_row(season, row):
    changes = {"repair_rate": 0.4, "edition": "3.1", "primary_pay": M}
    later = [
        {"key": f"outworlds.{key}", "value": value, "since": len(season)} for key, value in changes.items()
    ]
    whole = _play(season)
    assert _play([*season[:-1], [*season[-1], row]]).entries[: len(whole.entries)] == whole.entries
    assert _play(season, *later).scenario[:-1] == _play(season[:-1]).scenario


@given(seasons)
def test_a_refused_row_leaves_no_trace(season):
    report, numbers = _play(season), iter(range(6, 100))
    good = {entry.row for entry in report.entries}
    cleaned = _play([[row for row in log if next(numbers) in good] for log in season])
    assert (cleaned.totals, cleaned.units, cleaned.categories) == (
        report.totals,
        report.units,
        report.categories,
    )


def _rich(log, **season):
    return play(*log, scenarios=[{"limit": 6000, "award": 90 * M}], **season)


@given(st.lists(rows(), max_size=25))
def test_no_log_takes_a_force_past_an_events_limits(log):
    report = _rich(log, roster=ROSTER[1:], setup={"event": "yes"})
    assert not report.event or (report.totals.units <= 4 and report.totals.adjusted_bv <= 5000)


@given(st.lists(rows(), max_size=25))
def test_no_log_overfills_a_hull(log):
    report = _rich([do("Buy bay", what="Mech"), *log], on="full_dropship", setup={"cargo": 800})
    assert report.cargo.free >= 0 and all(bay.used <= bay.limit for bay in report.bays)
    assert report.cargo.used == sum(line.tons for line in report.categories)
