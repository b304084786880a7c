"""What an MWMEL commander types about each match and each drop."""

from typing import Annotated

from owxl.core.values import Count, Day, Flag, Money, Text, named
from owxl.records.columns import DATE, WHOLE, Column
from owxl.records.layout import Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record
from owxl.systems.mwmel.rules.names import GameType, Market, Modality, Operation, Resource, Result
from owxl.systems.mwmel.workbook.choices import Offensive, Side, Waves
from owxl.systems.mwmel.workbook.inputs import SHIPS_HELP, RegimentName


class Match(Record):
    number: Annotated[Count, Column("Match", WHOLE, 6, required=True), "1, 2, 3 and so on"] = 0
    opponent: Annotated[Text, Column("Opponent", width=20)] = ""
    operation: Annotated[Operation | None, named(Operation), Column("Operation", width=14, required=True)] = (
        None
    )
    game: Annotated[
        GameType | None,
        named(GameType),
        Column("Game type", width=15),
        "Blank if the operation allows only one",
    ] = None
    side: Annotated[
        Side, named(Side), Column("Side", width=11), "Blank is Attacker. Co-operating is in another's match"
    ] = Side.ATTACKER
    limit: Annotated[Money, Column("Limit", WHOLE, 6, required=True), "The tonnage limit of one drop"] = 0
    resource: Annotated[
        Resource | None, named(Resource), Column("Resource", width=11), "What an Extraction Raid is for"
    ] = None
    ships: Annotated[Text, Column("Ships assigned", width=24), f"Your own. {SHIPS_HELP}"] = ""
    jumps: Annotated[Count, Column("Jumps", WHOLE, 6), "Of their route. Blank burns no fuel"] = 0
    forfeited: Annotated[
        Text, Column("Ships forfeited", width=14), "The DropShips that the loser gave up, whoever lost"
    ] = ""
    planet: Annotated[Text, Column("Planet", width=11)] = ""
    modality: Annotated[
        Modality,
        named(Modality),
        Column("Modality", width=18),
        "Blank is Unit vs unit. A skirmish always counts as a CCFC",
    ] = Modality.UNITS
    date: Annotated[Day | None, Column("Date", DATE)] = None
    market: Annotated[Market | None, named(Market), Column("Opponent's market", width=12)] = None
    carried: Annotated[
        Count,
        Column("'Mechs carried", WHOLE, 9),
        "Blank adds up the drops. Type it if you brought spares, or used survivors again",
    ] = 0
    stranded: Annotated[
        Money, Column("Tons stranded", WHOLE, 10), "'Mechs that a defeated attacker could not evacuate"
    ] = 0
    regiment: RegimentName = ""
    reinforced: Annotated[Flag, Column("Reinforced", width=11), "Yes for a match of seven drops"] = False
    campaign: Annotated[
        Offensive | None,
        named(Offensive),
        Column("Campaign", width=20),
        "If the match is a battle of a longer operation on this planet",
    ] = None
    last: Annotated[Flag, Column("Ends campaign", width=10), "Yes for that operation's last battle"] = False
    origin: Annotated[
        Text, Column("Launched from", width=13), "A planet that you conquered, to swap one drop's benefits"
    ] = ""
    contract: Annotated[Text, Column("Contract", width=18, suggest="mwmel_contract.name")] = ""
    joined: Annotated[
        Count, Column("Drops joined", WHOLE, 8), "When co-operating, if you did not fight in them all"
    ] = 0
    continues: Annotated[
        Flag, Column("Same match", width=8), "Yes for another planet's raid within the match of the row above"
    ] = False
    row_order: RowOrder = 0


class Drop(Record):
    match: Annotated[Count, Column("Match", WHOLE, 7, required=True), "Its number on the Matches sheet"] = 0
    result: Annotated[Result | None, named(Result), Column("Result", width=8, required=True)] = None
    used: Annotated[Count, Column("Our 'Mechs", WHOLE, 8, required=True), "Those that took the field"] = 0
    lost: Annotated[Count, Column("Ours lost", WHOLE, 7)] = 0
    tons_lost: Annotated[Money, Column("Our tons lost", WHOLE, 9)] = 0
    enemy: Annotated[Count, Column("Their 'Mechs", WHOLE, 8, required=True), "Those that took the field"] = 0
    kills: Annotated[Count, Column("Theirs lost", WHOLE, 8)] = 0
    tons_killed: Annotated[Money, Column("Their tons lost", WHOLE, 10)] = 0
    waves: Annotated[Waves | None, named(Waves), Column("Waves won", width=8)] = None
    foreign: Annotated[
        Money,
        Column("Their market's tons", WHOLE, 12),
        "Of the wrecks, tons that your market does not supply and the opponent's does",
    ] = 0
    universal: Annotated[
        Money, Column("Universal tons", WHOLE, 10), "Of the wrecks, tons that neither side's market supplies"
    ] = 0
    alternative: Annotated[
        Money, Column("Alternative tons", WHOLE, 11), "Of the wrecks, tons that only that market supplies"
    ] = 0
    piloted: Annotated[
        Money,
        Column("CCFC tons", WHOLE, 8),
        "In a CCFC drop won, the tons that your MechWarriors piloted. In a skirmish, blank is the limit",
    ] = 0
    game: Annotated[
        GameType | None, named(GameType), Column("Game type", width=16), "If it differs from the match's"
    ] = None
    swap: Annotated[
        Resource | None,
        named(Resource),
        Column("Swap for", width=12),
        "The resource of the conquered planet under Launched from, for one drop won in a match",
    ] = None
    row_order: RowOrder = 0


MATCHES = Table(
    "Matches",
    "A row for each match, in order; then its drops on the Drops sheet. Most need nothing after Planet.",
    Match,
    30,
    "matches",
    in_view=("change",),
)
DROPS = Table(
    "Drops",
    "A row for each drop. Most need nothing after Waves won.",
    Drop,
    180,
    "drops",
    in_view=("recovered", "working"),
)
