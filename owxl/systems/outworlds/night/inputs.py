"""What a commander types on game night. Most cells are those of Scenarios and the Log."""

from dataclasses import replace
from typing import Annotated, Self

from owxl.core.errors import RuleError, quoted
from owxl.core.names import Name, fold
from owxl.core.values import Count, Flag, Money, Text, named
from owxl.records.boards import Board, Section
from owxl.records.columns import MONEY, WHOLE, Column, Field, shown_fields
from owxl.records.rows import ROW_ORDER, Record
from owxl.systems.outworlds.rules.crews import Gunnery, Piloting
from owxl.systems.outworlds.workbook.inputs import LogRow, Scenario
from owxl.systems.outworlds.workbook.names import Action, Format


class _Choice(Name):
    """A short list, in which the first letters of a name are enough."""

    @classmethod
    def match(cls, name: str) -> Self | None:
        begun = [member for member in cls if name and fold(member).startswith(fold(name))]
        if len(begun) > 1:
            raise RuleError(f"{quoted(name)} could be {' or '.join(begun)}. Type more of it.")
        return begun[0] if begun else super().match(name)

    @property
    def action(self) -> Action:
        return Action[self.name]


class Outcome(_Choice):
    FIELDED = Action.FIELDED
    DAMAGED = Action.DAMAGED
    DESTROYED = Action.DESTROYED
    TROOPS_LOST = Action.TROOPS_LOST
    CRITICAL_HITS = Action.CRITICAL_HITS
    MOTIVE_HITS = Action.MOTIVE_HITS
    ABANDONED = Action.ABANDONED
    WOUNDED = Action.WOUNDED


class CrewFate(_Choice):
    CREW_KILLED = "Killed"
    CREW_CAPTURED = "Captured"


class Work(_Choice):
    REPAIR = Action.REPAIR
    REPLACE = Action.REPLACE
    RECRUIT = Action.RECRUIT
    SELL = Action.SELL


class Choice(_Choice):
    SELL_SALVAGE = "Sell"
    SALVAGE = "Keep"


class UnitChoices(Record):
    outcome: Annotated[
        Outcome | None,
        named(Outcome),
        Column("What happened"),
        "Its first letters are enough, such as da. For a second thing, name the unit in another row",
    ] = None
    work: Annotated[Work | None, named(Work), Column("What to do"), "Blank leaves it for now"] = None
    crew: Annotated[CrewFate | None, named(CrewFate), Column("Crew"), "Only if you lost it"] = None


class WreckChoice(Record):
    choice: Annotated[
        Choice | None, named(Choice), Column("What to do"), "Sell or Keep. Blank has the Plan sheet choose"
    ] = None


class Limits(Record):
    limit: Annotated[Count, Column("Limit", WHOLE), "One side's BV or PV limit, such as 6000"] = 0
    fill: Annotated[Flag, Column("Fill the rest"), "Yes to have owxl add the units that come closest"] = False
    units: Annotated[Count, Column("Most units", WHOLE), "Blank means any number"] = 0
    format: Annotated[Format | None, named(Format), Column("Format"), "Blank means BV"] = None


class Tick(Record):
    fielded: Annotated[Flag, Column("Field it"), "Type x to field it, or no to bar it"] = False


class PlanTerms(Record):
    reserve: Annotated[Money, Column("Reserve", MONEY), "C-bills to keep in hand"] = 0
    gunnery: Annotated[Gunnery, Column("Best Gun", WHOLE), "No crew trains past this. Blank means any"] = 0
    piloting: Annotated[Piloting, Column("Best Pil", WHOLE), "No crew trains past this. Blank means any"] = 0
    left_alone: Annotated[Text, Column("Leave alone"), "Units to spend nothing on, with commas between"] = ""


def _fields(names: str, *models: type[Record], **helps: str) -> tuple[Field, ...]:
    """These fields of the models, some with help of their own."""
    known = {field.name: field for model in models for field in shown_fields(model)}
    return tuple(
        known[name]._replace(annotation=Annotated[known[name].annotation, helps[name]])
        if name in helps
        else known[name]
        for name in names.split()
    )


def _changed(fields: tuple[Field, ...], **titles: str) -> tuple[Field, ...]:
    """The fields, some under other titles. Only a wreck's name looks its figures up."""
    return tuple(
        field._replace(
            column=replace(
                field.column,
                title=titles.get(field.name, field.column.title),
                catalog=field.column.catalog if "what" in titles else None,
            )
        )
        for field in fields
    )


_FIRST = ("opponent", "limit", "primary", "secondary", "format", "date", "award")
_REST = (field.name for field in shown_fields(Scenario) if field.name not in (*_FIRST, ROW_ORDER))

SCORE = Section("Score", _fields(" ".join((*_FIRST, *_REST)), Scenario), headings=("Pay", "The game"))
WRECKS = Section(
    "Wrecks",
    _changed(
        _fields(
            "what cost choice unit_type bv tons out_of pv omni quirks option",
            LogRow,
            WreckChoice,
            what="An enemy wreck that you may take. A name from the Units sheet fills in its figures",
            cost="Its list price",
            unit_type="Needed to keep it",
            bv="Needed to keep it",
            out_of="Its troops at full strength",
            option="Its trait, if it has one",
        ),
        what="Wreck",
    ),
    rows=4,
    headings=("Salvage", "Enemy wrecks"),
)
UNITS = Section(
    "Today's units",
    _changed(
        _fields(
            "unit outcome work count gunnery piloting crew out_of option cost",
            LogRow,
            UnitChoices,
            unit="owxl's Start game lists them. Or choose one: a short name will do",
            count="Troops lost, hits, wounds or sections damaged",
            out_of="All its sections, bubbles or troops, if owxl asks",
            option="Rush, under Timetables",
            cost="Its price, if the Roster lacks it",
        )
    ),
    rows=24,
    headings=("Bills", "Today's units"),
)
AFTER_GAME = Board(
    "After game",
    "Type the score, the wrecks and what became of your units. Then choose Record game in the owxl menu.",
    (SCORE, WRECKS, UNITS),
    "after_game",
    widths=(29, 16, 13, 12, 9, 11),
)

LIMITS = Section("Game limits", shown_fields(Limits), headings=("The game",))
TICKS = Section("Ticks", shown_fields(Tick), rows=36)
LINE_UP = Board(
    "Line-up",
    "Tick the units to field, or tick a few and let owxl fill the rest. Print paperwork makes the list.",
    (LIMITS, TICKS),
    "line_up",
    widths=(10, 14, 13, 10),
)

TERMS = Section("Plan terms", shown_fields(PlanTerms), headings=("Your terms",))
PLAN = Board(
    "Plan",
    "The most undamaged BV that your balance buys. To log it, choose Apply plan in the owxl menu.",
    (TERMS,),
    "plan",
    widths=(14, 12, 15, 54),
    listed=100,
)
