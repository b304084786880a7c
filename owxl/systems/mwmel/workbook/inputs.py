"""What an MWMEL commander types about the unit, its logistics and its contracts."""

from typing import Annotated

from owxl.core.values import Amount, Count, Flag, Money, Text, named
from owxl.records.columns import DECIMAL, MONEY, WHOLE, Column
from owxl.records.layout import Asking, FormSheet, Table
from owxl.records.order import RowOrder
from owxl.records.rows import Record
from owxl.systems.mwmel.rules.names import Market, UnitKind
from owxl.systems.mwmel.workbook.choices import Action, Agreement, Nation, Region, Sector, Stock, Triumvirate

SHIPS_HELP = "Classes with commas between, such as Invader, 2 Union, Seeker"
RegimentName = Annotated[
    Text, Column("Regiment", width=20, suggest="regiments.name"), "Blank means your first regiment"
]


class UnitDetails(Record):
    name: Annotated[Text, Column("Unit name", required=True), "As contracts and rankings name it"] = ""
    commander: Annotated[Text, Column("Commander")] = ""
    kind: Annotated[
        UnitKind | None, named(UnitKind), Column("Kind of unit", required=True), "Pirates are Alternative"
    ] = None
    affiliation: Annotated[
        Market | None, named(Market), Column("Affiliation"), "For a unit of line: Spheran or Peripheric"
    ] = None
    nation: Annotated[
        Nation | None, named(Nation), Column("Nations Front"), "The sector where you start, if any"
    ] = None
    region: Annotated[
        Region | None, named(Region), Column("Regions Front"), "The sector where you start, if any"
    ] = None
    triumvirate: Annotated[
        Triumvirate | None, named(Triumvirate), Column("Triumvirate Front"), "If you start there"
    ] = None
    cbills: Annotated[
        Amount,
        Column("Opening C-bills", MONEY),
        "With multipurpose tonnage and stock-assets. May be negative",
    ] = 0
    mechanized: Annotated[
        Money, Column("Opening mechanized tons", WHOLE), "Of your own market. Add others as a Ruling"
    ] = 0
    naval: Annotated[Money, Column("Opening naval tons", WHOLE)] = 0
    consumable: Annotated[Money, Column("Opening consumable tons", WHOLE), "Fuel"] = 0
    conquered: Annotated[
        Text, Column("Planets conquered earlier"), "In past seasons, with commas between"
    ] = ""
    olympic_coop: Annotated[Flag, Column("Olympic Coop supremacy"), "Yes if won this season"] = False
    olympic_battle: Annotated[Flag, Column("Olympic Team Battle supremacy"), "Yes if won this season"] = False
    gladiator: Annotated[Flag, Column("Gladiatorial supremacy"), "Yes if won this season"] = False


class RegimentRow(Record):
    name: Annotated[Text, Column("Regiment", width=26, required=True)] = ""
    mechs: Annotated[Count, Column("'Mechs", WHOLE, required=True), "At full strength"] = 0
    tons: Annotated[Money, Column("Tons", WHOLE, required=True), "The weight of all those 'Mechs"] = 0
    ships: Annotated[Text, Column("Transport group", width=44, required=True), SHIPS_HELP] = ""
    garrison: Annotated[Text, Column("Garrison", width=18), "The planet where it starts"] = ""
    founded: Annotated[
        Count, Column("Founded after match", WHOLE, 11), "Blank for a regiment that starts the season"
    ] = 0
    row_order: RowOrder = 0


class Order(Record):
    after: Annotated[
        Count, Column("After match", WHOLE, 8), "Blank means the same as the row above, or before the first"
    ] = 0
    action: Annotated[Action | None, named(Action), Column("Action", width=16, required=True)] = None
    tons: Annotated[
        Amount,
        Column("Tons", DECIMAL, 9),
        "To rebuild, convert or buy as fuel. Blank rebuilds all the losses, or converts the whole stock",
    ] = 0
    stock: Annotated[
        Stock | None,
        named(Stock),
        Column("Stock", width=13),
        "The tonnage to convert, or the market whose mechanized tonnage rebuilds. Blank rebuilds for C-bills",
    ] = None
    ships: Annotated[Text, Column("Ships", width=26), f"To buy, sell or move. {SHIPS_HELP}"] = ""
    jumps: Annotated[Count, Column("Jumps", WHOLE, 8), "For Travel, or a garrison's move"] = 0
    regiment: RegimentName = ""
    planet: Annotated[Text, Column("Planet", width=14), "Where a garrison goes"] = ""
    sector: Annotated[
        Sector | None, named(Sector), Column("New sector", width=20), "If the garrison changes sector"
    ] = None
    cbills: Annotated[
        Amount,
        Column("C-bills", MONEY, 12),
        "A Ruling's amount, or the price of rebuilt 'Mechs if it is not the price by the ton",
    ] = 0
    note: Annotated[Text, Column("Note", width=24), "The unit relayed, or a ruling's reason"] = ""
    row_order: RowOrder = 0


class Contract(Record):
    name: Annotated[Text, Column("Name", width=20, required=True), "Your own, for the Matches sheet"] = ""
    kind: Annotated[Agreement, named(Agreement), Column("Kind", width=14)] = Agreement.CONTRACT
    employer: Annotated[Text, Column("Employer", width=24, required=True)] = ""
    contracted: Annotated[Text, Column("Contracted", width=24, required=True), "The unit hired"] = ""
    mission: Annotated[Text, Column("1 Mission", width=16)] = ""
    planet: Annotated[Text, Column("2 Planet", width=14)] = ""
    payment: Annotated[Money, Column("3 Payment", MONEY, 12), "C-bills, paid at the first match"] = 0
    benefits: Annotated[
        Count, Column("4 Benefits", WHOLE), "Drops won whose benefits the hired unit keeps"
    ] = 0
    recovery: Annotated[
        Money, Column("5 Recovery", WHOLE), "The most other wrecks, in tons, that it keeps"
    ] = 0
    repair: Annotated[Money, Column("6 Repair", WHOLE), "The most losses, in tons, that are made good"] = 0
    transport: Annotated[Money, Column("7 Transport", MONEY, 12), "C-bills, paid at the first match"] = 0
    duration: Annotated[Count, Column("8 Duration", WHOLE, required=True), "Matches or raids"] = 0
    market: Annotated[
        Market,
        named(Market),
        Column("Market", width=13),
        "Of the tons in clauses 5 and 6. Blank is Mercenary",
    ] = Market.MERCENARY


UNIT = FormSheet("Unit", "Describe your unit, then list its regiments on the Regiments sheet.", UnitDetails)
REGIMENTS = Table(
    "Regiments",
    "A row for each regiment, your first at the top, with its ships.",
    RegimentRow,
    8,
    "regiments",
)
_MOVE = {"regiment": "", "planet": "", "sector": "", "jumps": "", "ships": "blank is the regiment's own"}
# The cells that each action reads, and what they mean where the heading does not say.
_READS: dict[Action, dict[str, str]] = {
    Action.REBUILD: {
        "regiment": "",
        "tons": "blank rebuilds all the losses",
        "stock": "the market whose tons to use before buying",
        "cbills": "only if the price is not by the ton",
    },
    Action.CONVERT: {"stock": "", "tons": "blank sells the whole stock"},
    Action.BUY_FUEL: {"tons": ""},
    Action.BUY: {"ships": ""},
    Action.BUY_NAVAL: {"ships": ""},
    Action.SELL: {"ships": ""},
    Action.TRAVEL: {"ships": "", "jumps": ""},
    Action.RELOCATE: _MOVE,
    Action.RELAY: _MOVE | {"note": "the unit that you relay"},
    Action.DEFEND: _MOVE,
    Action.DISMANTLE: {"regiment": ""},
    Action.NEGLIGENCE: {},
    Action.RULING: {
        "note": "the reason",
        "cbills": "",
        "tons": "",
        "stock": "",
        "ships": "any that you gain",
    },
}
LOGISTICS = Table(
    "Logistics",
    "A row for each thing that you do between matches, in order.",
    Order,
    80,
    "orders",
    in_view=("change", "working"),
    events=tuple(Asking(action, cells) for action, cells in _READS.items()),
    explained=("tons", "stock", "ships", "cbills", "note"),
)
CONTRACTS = Table(
    "Contracts",
    "A row for each contract or co-operation, whether you hire or are hired. Name it beside its matches.",
    Contract,
    12,
    "mwmel_contract",
)
