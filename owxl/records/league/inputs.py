"""What an organizer types, and the sheet into which the menu writes the standings."""

from fractions import Fraction
from typing import Annotated

from owxl.core.values import Amount, Count, Day, Flag, Text, Whole, between
from owxl.records.columns import DATE, DECIMAL, MONEY, WHOLE, Column
from owxl.records.layout import FormSheet, Table
from owxl.records.rows import Record

MOST_PLAYERS = 2  # On a side.
_FORCES = "forces.name"


class Details(Record):
    name: Annotated[Text, Column("League name", required=True), "Printed on every document"] = ""
    organizer: Annotated[Text, Column("Organizer"), "Printed on the standings"] = ""
    season: Annotated[Text, Column("Season"), "Such as Spring 3067"] = ""
    players: Annotated[
        Whole,
        between(1, MOST_PLAYERS),
        Column("Players a side", WHOLE, since=2),
        "For the next pairings: 1, or 2 for teams",
    ] = 1


class Entrant(Record):
    name: Annotated[
        Text, Column("Force", width=32, required=True), "Exactly as its commander's workbook names it"
    ] = ""
    commander: Annotated[Text, Column("Commander", width=26), "Printed on the standings"] = ""
    withdrawn: Annotated[Flag, Column("Withdrawn", width=10), "Yes keeps it out of the next pairings"] = False
    team: Annotated[
        Text,
        Column("Team", width=16, since=2),
        "Two forces with one name here are paired as teammates, whenever the league plays two a side",
    ] = ""


class Fixture(Record):
    game: Annotated[
        Text,
        Column("Game", width=8, required=True),
        "Such as R3-A for a game of round 3. Its commanders type this on their Scenarios sheets",
    ] = ""
    round: Annotated[Count, Column("Round", WHOLE, 7), "Blank means the round in its identifier"] = 0
    date: Annotated[Day | None, Column("Date", DATE)] = None
    force: Annotated[Text, Column("Force", width=19, required=True, suggest=_FORCES)] = ""
    opponent: Annotated[Text, Column("Opponent", width=19, suggest=_FORCES), "Leave it blank for a bye"] = ""
    teammate: Annotated[
        Text, Column("Teammate", width=19, suggest=_FORCES, since=2), "Of the Force, with two a side"
    ] = ""
    opponents_teammate: Annotated[
        Text,
        Column("Opponent's teammate", width=19, suggest=_FORCES, since=2),
    ] = ""


class Standing(Record):
    rank: Annotated[Count, Column("Rank", WHOLE, 6)] = 0
    name: Annotated[Text, Column("Force", width=30)] = ""
    commander: Annotated[Text, Column("Commander", width=24)] = ""
    games: Annotated[Count, Column("Games", WHOLE, 7)] = 0
    byes: Annotated[Count, Column("Byes", WHOLE, 6)] = 0
    fame: Annotated[Amount, Column("Fame", DECIMAL, 7)] = Fraction(0)
    repair_and_replace: Annotated[
        Amount, Column("Repairs", MONEY, 13), "With replacements. The lower breaks a tie"
    ] = Fraction(0)


DETAILS = FormSheet("League", "Name the league. For a logo, insert one picture on this sheet.", Details)
ENTRANTS = Table("Forces", "A row for each force in the league.", Entrant, rows=60)
FIXTURES = Table(
    "Games",
    "A row for each game or bye. Standings and next round, in the owxl menu, adds each round for you.",
    Fixture,
    rows=200,
)
STANDINGS_SHEET = Table(
    "Standings",
    "Nothing to type here. Choose Standings and next round in the owxl menu, whenever workbooks come in.",
    Standing,
    rows=60,
)
