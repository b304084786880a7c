"""Step 1: the background of a leader, or of a special recruit."""

from typing import Annotated

from owxl.core.dice import TwoD6
from owxl.core.errors import RuleError
from owxl.core.exact import counted
from owxl.core.names import typed_list
from owxl.core.quote import Quote
from owxl.core.tables import Lookup
from owxl.core.values import Count, Flag, Text, Whole, between, named
from owxl.systems.mercenaries.rules.rolls.names import MemberCategory, Training
from owxl.systems.mercenaries.rules.rolls.tables import Background
from owxl.systems.mercenaries.rules.tables import Tables

_TABLE = "Training and Service Table"
_CLAN = "Clan Origins"

Trained = Annotated[
    Text,
    "One to three of Family-trained, Academy dropout, Private academy, State academy and State university, "
    "with commas between",
]
Terms = Annotated[Whole, between(0, 4), "Terms of military service, 0 to 4"]
Advantages = Annotated[Text, "Special advantages, such as Clan Origins, with commas between"]
Hidden = Annotated[Text, "Those of the advantages that the character conceals"]
Raised = Annotated[Count, "Points by which the skill was raised to buy advantages"]


def _advantages(tables: Tables, names: str, field: str = "advantages") -> dict[str, Lookup[int]]:
    return dict(tables.rolls.founding.advantages.row(name, "advantage", field) for name in typed_list(names))


def _fault(training: list[Training], terms: int, clan: bool) -> str:
    chosen = set(training)
    if not chosen or len(chosen) < len(training):
        return "Choose at least one type of training, and each only once."
    if len(chosen - {Training.FAMILY}) > 2:
        return "A character has at most two types of training besides Family-trained. Remove one."
    if Training.DROPOUT in chosen and chosen & {Training.STATE, Training.UNIVERSITY}:
        return "An Academy dropout may add only Private academy or Family-trained. Remove the other."
    if Training.UNIVERSITY in chosen and not chosen & {Training.PRIVATE, Training.STATE}:
        return "State university takes academy graduates only. Add Private academy or State academy."
    if not terms and chosen & {Training.STATE, Training.UNIVERSITY}:
        return "State academy and State university need a term of service. Give terms of 1 or more."
    if clan and chosen & {Training.FAMILY, Training.PRIVATE}:
        return "A character of Clan origins starts as Academy dropout or at a State academy. Choose one."
    return ""


def _background(tables: Tables, training: str, terms: int, clan: bool = False) -> dict[str, Background]:
    """Each type of training, then any service."""
    chosen = [Training.parse(name) for name in typed_list(training)]
    if fault := _fault(chosen, terms, clan):
        raise RuleError(fault, "training")
    rows = {name.value: tables.rolls.founding.training[name] for name in chosen}
    return rows | ({counted(terms, "term"): tables.rolls.founding.service[terms]} if terms else {})


def age(
    tables: Tables,
    training: Trained,
    terms: Terms = 0,
    roll: Annotated[TwoD6, "The 2D6 roll to start training younger, if one was made"] = 0,
    clan: Annotated[Flag, "Yes for a character with Clan Origins"] = False,
) -> Quote:
    """A character's age at the start of play (Commander's Background)."""
    founding = tables.rolls.founding
    years = Quote.total(
        Quote.of(name, row.years, _TABLE) for name, row in _background(tables, training, terms, clan).items()
    )
    start = Quote.of("Training starts at", founding.starting_age.at(roll), "Age Modifier")
    return start + years.times("Fewer years", founding.clan_years if clan else 1, _CLAN)


def _skill(tables: Tables, skill: str, training: str, terms: int, raised: int) -> Quote:
    figures = {name: getattr(row, skill) for name, row in _background(tables, training, terms).items()}
    service, improvement = figures.popitem() if terms else ("", 0)
    best = min(figures, key=figures.__getitem__)
    trained = Quote.of(best, figures[best], _TABLE).plus(service, improvement, _TABLE)
    return trained.plus("Raised for advantage points", raised, "Special Advantages")


def piloting(tables: Tables, training: Trained, terms: Terms = 0, raised: Raised = 0) -> Quote:
    """A character's Piloting: that of the best training, improved by service (Commander's Background)."""
    return _skill(tables, "piloting", training, terms, raised)


def gunnery(tables: Tables, training: Trained, terms: Terms = 0, raised: Raised = 0) -> Quote:
    """A character's Gunnery: that of the best training, improved by service (Commander's Background)."""
    return _skill(tables, "gunnery", training, terms, raised)


def _rating(tables: Tables, column: str, training: str, terms: int, advantages: str, hidden: str) -> Quote:
    concealed = _advantages(tables, hidden, "hidden")
    modifiers = {name: row[column] for name, row in (_advantages(tables, advantages) | concealed).items()}
    background = _background(tables, training, terms, _CLAN in modifiers)
    rating = Quote.total(Quote.of(name, row.modifiers[column], _TABLE) for name, row in background.items())
    best = max((name for name in modifiers if name not in concealed), key=modifiers.__getitem__, default="")
    for name, modifier in modifiers.items():
        if modifier < 0 or name == best:
            rating = rating.plus(name, modifier, "Advantage Modifiers Table")
    return rating


def member_rating(
    tables: Tables,
    category: Annotated[MemberCategory, named(MemberCategory), "Family, Friends or Unit"],
    training: Trained,
    terms: Terms = 0,
    advantages: Advantages = "",
    hidden: Hidden = "",
) -> Quote:
    """A character's Member Rating. Every negative advantage modifier counts, but only the highest positive
    one that is not concealed (Commander's Background)."""
    return _rating(tables, category, training, terms, advantages, hidden)


def influence(
    tables: Tables, training: Trained, terms: Terms = 0, advantages: Advantages = "", hidden: Hidden = ""
) -> Quote:
    """A character's Influence Rating: the Influence Points to spend in each step (Commander's Background)."""
    return _rating(tables, "Influence", training, terms, advantages, hidden)


def advantage_points(
    tables: Tables,
    advantages: Advantages = "",
    raised: Annotated[Count, "Points by which Piloting and Gunnery were raised, together"] = 0,
) -> Quote:
    """The advantage points that a character has left to spend (Special Advantages)."""
    points = Quote.of("Every character", tables.rolls.founding.advantage_points, "Special Advantages")
    points = points.plus("Skills raised", raised, "Special Advantages")
    for name, row in _advantages(tables, advantages).items():
        points = points.plus(name, -row["Cost"], "Advantage Modifiers Table")
    if points.amount < 0:
        raise RuleError(
            f"These advantages cost {-points.amount} points too many. Drop one, or raise a skill.",
            "advantages",
        )
    return points
