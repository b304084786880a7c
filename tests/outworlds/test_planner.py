"""A plan is the best that the Log would accept, and the Log then shows what it promised."""

from contextlib import suppress
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from owxl.systems.outworlds.workbook import actions, events
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.planner import plan
from tests.outworlds.seasons import ROSTER, WIN, M, force_after, play
from tools.examples.force_season import do

NO_TRAINING = (8, 8)
RULES = "dropship timetables contracts granular_repair design_quirks conscripts"
LOSSES = [
    "Fielded",
    "Damaged",
    "Critical hits",
    "Critical hits",
    "Motive hits",
    "Destroyed",
    "Crew killed",
    "Troops lost",
]


def wreck(name="Wasp", cost=2 * M, bv=400, unit_type=UnitType.MECH, **facts):
    return events.KeepSalvage(name, cost, unit_type, bv, **facts)


wrecks = st.builds(
    wreck,
    st.sampled_from(["Wasp", "Griffin"]),
    st.integers(1, 40).map(lambda price: price * 100_001),
    st.integers(200, 1500),
    st.sampled_from([UnitType.MECH, UnitType.MECH, UnitType.VEHICLE]),
    trait=st.sampled_from([(), (), (), (Option.UNIQUE,), (Option.EXTINCT,)]),
)


@st.composite
def seasons(draw, units):
    """The arguments of `play`: a game with some losses, under some optional rules and with few bays."""
    roster = [row | {"network": draw(st.sampled_from(["", "Red"]))} for row in draw(units)]
    on = ["dropship", *draw(st.sets(st.sampled_from(RULES.split()), max_size=3))]
    log = [
        do("Raise level", option=category, count=draw(st.integers(1, 2)))
        for category in (Option.MECHS, Option.VEHICLES)
    ]
    names = [line.name for line in play(roster=roster).roster]
    log += [
        do(draw(st.sampled_from(LOSSES)), name, count=draw(st.integers(1, 2)), out_of=8) for name in names
    ]
    log.append(do("Ruling", cost=-draw(st.integers(1, 105)) * 100_000, note="Spent"))
    contract = {"contract": "B", "wrecks": 3} if "contracts" in on else {}
    mechs = sum(row["unit_type"] == "Mech" for row in roster)
    rules = {
        "construction.bays.Mech.limit": mechs + draw(st.integers(0, 2)),
        "edition": draw(st.sampled_from(["2.0", "3.1"])),
    }
    return log, {"roster": roster, "on": " ".join(on), "rules": rules, "scenarios": [WIN | contract]}


reserves = st.sampled_from([0, 0, 250_000, 2 * M])


@settings(max_examples=100)
@given(seasons(st.just(ROSTER)), st.lists(wrecks, max_size=3), reserves)
def test_the_log_shows_exactly_what_the_plan_promised(season, offered, reserve):
    log, terms = season
    force, before = force_after(*log, **terms), play(*log, **terms)
    untouched = repr(force)
    made = plan(force, reserve=reserve, wrecks=offered)
    after = play(*log, *(row.event.cells() for row in made.rows), **terms)
    assert (after.problems, repr(force)) == (before.problems, untouched)
    assert [entry.quote for entry in after.entries[len(before.entries) :]] == [
        row.change for row in made.rows
    ]
    chosen = [each.chosen for each in made.units + made.wrecks if each.chosen]
    assert after.totals.balance == made.force.balance == force.balance - sum(option.cost for option in chosen)
    gained = after.totals.undamaged_bv - before.totals.undamaged_bv
    assert gained == sum(option.gain for option in chosen) == sum(row.gain for row in made.rows)
    assert after.totals.balance >= reserve or all(row.change.amount >= 0 for row in made.rows)


def outcomes(force, jobs):
    """Every force that the Log allows: one way or none for each job, in any order."""
    for ways in product(*([(), *job] for job in jobs)):
        for order in permutations(filter(None, ways)):
            with suppress(RuleError):
                after = force.copy()
                for event in (event for way in order for event in way):
                    actions.play(after, event)
                yield after


def trained(force, names, best):
    if not names:
        yield force
        return
    crew = force.unit(names[0]).crew
    for skills in product(range(best[0], crew.gunnery + 1), range(best[1], crew.piloting + 1)):
        with suppress(RuleError):
            changed = skills != (crew.gunnery, crew.piloting)
            after = force.after(actions.play, events.Train(names[0], *skills))[0] if changed else force
            yield from trained(after, names[1:], best)


def score(force):
    adjusted = force.adjusted_bv()
    fit = [unit for unit in force.units.values() if unit.is_whole and unit.in_shop_until <= force.played]
    return sum(adjusted[unit.name] for unit in fit), force.balance


def best_of_all(force, offered, reserve, best_skills):
    force = force.copy()
    force.current.lists_fielded = True
    jobs = [[(each,), (events.SellSalvage(each.designation, each.cost, each.trait),)] for each in offered]
    for unit in force.units.values():
        kind = events.Replace if unit.destroyed else events.Repair
        if unit.destroyed or unit.needs_repair:
            jobs.append([(kind(unit.name),), (kind(unit.name, rush=True),)])
        elif unit.troops_lost:
            jobs.append([(events.Recruit(unit.name),)])
    distinct = {(repr(each.units), each.balance): each for each in outcomes(force, jobs)}
    floor = min(reserve, max(each.balance for each in distinct.values()))
    finished = (
        final
        for each in distinct.values()
        for final in ([each] if best_skills == NO_TRAINING else trained(each, list(each.units), best_skills))
    )
    return max(score(each) for each in finished if each.balance >= floor)


def some_units(most):
    return st.lists(st.sampled_from(ROSTER), min_size=1, max_size=most)


@settings(max_examples=80)
@given(seasons(some_units(3)), st.lists(wrecks, max_size=2), reserves)
def test_no_order_of_mending_and_salvage_does_better(season, offered, reserve):
    force = force_after(*season[0], **season[1])
    made = plan(force, reserve=reserve, wrecks=offered, best_skills=NO_TRAINING)
    assert score(made.force) == best_of_all(force, offered, reserve, NO_TRAINING)


@settings(max_examples=40)
@given(seasons(some_units(2)), st.lists(wrecks, max_size=1), st.integers(0, 8))
def test_no_training_does_better(season, offered, tenths):
    force = force_after(*season[0], **season[1])
    reserve = max(force.balance - tenths * 150_000, 0)
    made = plan(force, reserve=reserve, wrecks=offered, best_skills=(2, 3))
    assert score(made.force) == best_of_all(force, offered, reserve, (2, 3))


def rows(made):
    return [(row.event.action, row.change.amount, row.gain) for row in made.rows]


def test_the_one_free_repair_goes_to_the_dearer_bill():
    log = do("Raise level", option=Option.MECHS), do("Critical hits", "Griffin"), do("Critical hits", "Puma")
    made = plan(force_after(*log, on="dropship"), best_skills=NO_TRAINING)
    assert [(row.event.unit, row.change.amount) for row in made.rows] == [("Puma", 0), ("Griffin", -950_000)]


def test_a_sale_pays_for_a_repair_and_each_wreck_shows_keep_against_sell():
    force = force_after(do("Damaged", "Griffin"))
    made = plan(force, reserve=9_500_000, wrecks=[wreck()], best_skills=NO_TRAINING)
    assert rows(made) == [("Sell salvage", 500_000, 0), ("Repair", -M, 1000)]
    assert [(each.words, each.cost, each.gain) for each in made.wrecks[0].options] == [
        ("Sell salvage", -500_000, 0),
        ("Keep salvage", M, 400),
    ]


def test_a_recovery_vehicle_is_mended_before_the_wrecks_are_priced():
    log = do("Support bay", "Tank", option=Option.MACHINE_SHOP), do("Damaged", "Tank")
    made = plan(force_after(*log, on="dropship"), wrecks=[wreck()], best_skills=NO_TRAINING)
    assert rows(made) == [("Repair", -100_000, 660), ("Keep salvage", -950_000, 400)]


def test_only_a_crew_that_the_log_shows_to_have_fought_trains_past_3_4():
    made = plan(force_after(do("Repair", "Puma")), barred=["Tank", "Foot"])
    assert [row.event for row in made.rows] == [events.Train("Griffin", 3, 4), events.Train("Puma", 1, 2)]


def test_training_is_priced_afresh_when_the_simulators_or_the_rules_change():
    roster, simulators = ROSTER[:1], do("Raise level", option=Option.SIMULATORS)
    forces = (
        force_after(roster=roster, on="dropship"),
        force_after(simulators, roster=roster, on="dropship"),
        force_after(roster=roster, on="dropship", rules={"train_cost": M}),
    )
    assert [plan(force).units[0].chosen.cost for force in forces] == [160_000, 152_000, 320_000]


def test_what_cannot_be_done_says_why():
    force = force_after(do("Damaged", "Wasp"), roster=[{"unit": "Wasp", "bv": 400}])
    made = plan(force, wrecks=[wreck("Old", trait=(Option.EXTINCT,))])
    assert "price of Wasp is unknown" in made.units[0].options[0].refusal
    assert "cannot join your force" in made.wrecks[0].options[1].refusal
    assert rows(made) == [("Sell salvage", 500_000, 0)]


def test_nothing_is_planned_before_the_first_scenario():
    assert plan(force_after(scenarios=()), wrecks=[wreck()]).rows == []


def test_more_wrecks_than_the_scenario_had_are_refused():
    with pytest.raises(RuleError, match="has 1 wreck left, not 2"):
        plan(force_after(scenarios=[WIN | {"wrecks": 1}]), wrecks=[wreck(), wreck()])


def event_force(*log, bv=1500, **season):
    roster = [
        {"unit": "Archer", "unit_type": "Mech", "gunnery": 3, "piloting": 4, "bv": bv, "cost": 4 * M},
        {"unit": "Gnome", "unit_type": "Battle Armor", "bv": 500, "cost": M, "troops": 4, "tons": 4},
    ]
    return force_after(*log, roster=roster, setup={"event": "yes"}, **season)


@settings(max_examples=25)
@given(
    st.sampled_from([(), ("Damaged",), ("Destroyed",), ("Destroyed", "Crew killed")]),
    st.lists(st.builds(wreck, cost=st.sampled_from([M, 2 * M]), bv=st.integers(100, 700)), max_size=1),
    st.integers(2600, 3600),
    st.sampled_from([0, 9 * M]),
)
def test_a_plan_is_the_best_within_an_events_bv(losses, offered, most_bv, award):
    log = [do(loss, "Archer") for loss in losses]
    force = event_force(*log, scenarios=[WIN | {"award": award}], rules={"event.most_bv": most_bv})
    made = plan(force, wrecks=offered, best_skills=(3, 4))
    assert score(made.force) == best_of_all(force, offered, 0, (3, 4))


def test_at_an_event_the_dearer_and_weaker_wreck_is_kept_if_only_it_fits():
    force = event_force(scenarios=[WIN | {"award": 9 * M}])  # 1,980 and 500 of 5,000 BV.
    made = plan(force, wrecks=[wreck("Atlas", M, 2521), wreck("Orion", 2 * M, 2520)], best_skills=NO_TRAINING)
    assert rows(made) == [("Sell salvage", 250_000, 0), ("Keep salvage", -M, 2520)]


def test_nothing_is_planned_between_an_event_and_the_first_league_game():
    assert plan(force_after()).rows and plan(event_force(do("Join league"))).rows == []


def test_a_hull_has_room_for_the_lighter_of_two_heavy_infantry_wrecks():
    log = [do("Buy bay", what="Infantry")]
    force = force_after(*log, on="full_dropship", setup={"cargo": 3 * 150 + 100 + 2 * 15 + 5})
    offered = [wreck(f"{tons} tons", M, 10 * tons, UnitType.INFANTRY, tons=tons) for tons in (21, 20)]
    made = plan(force, wrecks=offered, best_skills=NO_TRAINING)
    assert rows(made) == [("Sell salvage", 250_000, 0), ("Keep salvage", -500_000, 200)]
