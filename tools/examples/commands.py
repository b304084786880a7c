"""Two mercenary commands: one that negotiates a contract, and one with a year's career. All are fiction."""

from datetime import date
from typing import Any

Row = dict[str, Any]


def _rows(fields: str, *rows: tuple[Any, ...], **shared: Any) -> list[Row]:
    typed = (zip(fields.split(), row, strict=False) for row in rows)
    return [{**shared, **{name: value for name, value in row if value}} for row in typed]


def _lance(company: str, lance: str, *warriors: tuple[Any, ...]) -> tuple[list[Row], list[Row]]:
    """People and equipment from rows of rank, name, piloting, gunnery, 'Mech, tons, price and technology."""
    place = {"company": company, "lance": lance}
    people = _rows("rank name piloting gunnery", *warriors, position="MechWarrior", **place)
    machines = [(name, *machine) for _, name, _, _, *machine in warriors]
    return people, _rows("pilot name tons price tech omni", *machines, unit_type="BattleMech", **place)


_LINE, _ARMOR = "Lantern Company", "Support Group"
_LANCES = [
    _lance(
        _LINE,
        "Command",
        ("Major", "Ilse Varga", 3, 2, "Warhammer WHM-7M", 70, 6_694_033, "Level 2"),
        ("Sergeant", "Tomas Okonkwo", 4, 3, "Marauder MAD-3R", 75, 6_635_125),
        ("Corporal", "Zoë O’Neil", 4, 3, "Archer ARC-4M", 70, 7_352_273, "Level 2"),
        ("", "Piet Lindqvist", 5, 4, "Thunderbolt TDR-5S", 65, 5_413_760),
    ),
    _lance(
        _LINE,
        "Battle",
        ("Lieutenant", "Hana Sorabji", 4, 3, "Wolverine WVR-7D", 55, 11_270_257, "Level 2"),
        ("Sergeant", "Dmitri Achterberg", 4, 3, "Hunchback HBK-4G", 50, 3_467_875),
        ("", "Mei-Lin Duarte", 5, 4, "Griffin GRF-1N", 55, 4_957_107),
        ("", "Callum Reyes", 5, 4, "Centurion CN9-A", 50, 3_491_500),
    ),
    _lance(
        _LINE,
        "Recon",
        ("Lieutenant", "Yusuf Brandt", 4, 3, "Phoenix Hawk PXH-3M", 45, 8_458_140, "Level 2"),
        ("Corporal", "Anneke Ferro", 4, 3, "Kit Fox Prime", 30, 5_359_088, "Clan", "yes"),
        ("", "Jun Halloran", 5, 4, "Jenner JR7-D", 35, 3_198_375),
        ("", "Sable Whitlock", 6, 5, "Locust LCT-1V", 20, 1_512_400),
    ),
]
_WARRIORS = [person for people, _ in _LANCES for person in people]
_WARRIORS[3]["second_job"] = "Technician"

LANTERNS = {
    "Command": [
        {
            "name": "Varga's Iron Lanterns",
            "commander": "Major Ilse Varga",
            "base": "Outreach",
            "founded": "3053",
            "insignia": "A lit lantern on black; slate grey and amber",
            "story": "Raised from the survivors of a militia regiment after the Clan invasion. The Lanterns "
            "favor night marches and short, sharp raids, and have never left a pilot behind.",
            "influence": 6,
            "years": 3,
        }
    ],
    "People": [
        *_WARRIORS,
        *_rows(
            "rank name position quality count lance anti_mech",
            ("Captain", "Rosa Mbeki", "Vehicle Crewman", "Veteran", 0, "Armor"),
            ("", "Tank crews", "Vehicle Crewman", "Regular", 7, "Armor"),
            ("Sergeant", "Odd Haugen", "Regular Infantry", "Veteran", 0, "Foot", "yes"),
            ("", "Rifle platoon", "Regular Infantry", "Regular", 27, "Foot"),
            ("", "Motor pool", "Mechanic", "Regular", 2),
            company=_ARMOR,
        ),
        *_rows(
            "rank name position quality count",
            ("Chief", "Bartholomew Singh", "Technician", "Elite"),
            ("", "Senior technicians", "Technician", "Veteran", 3),
            ("", "Technicians", "Technician", "Regular", 5),
            ("", "Astechs", "Astech", "", 6),
            ("", "Lucia Abara", "Negotiator", "Elite"),
            ("", "Orderly room", "Administrative", "Regular", 4),
            ("Doctor", "Emeric Toth", "Medic", "Veteran"),
            ("", "Corpsmen", "Medic", "Regular", 3),
            ("Captain", "Noor Castellan", "Vessel Captain", "Veteran"),
            ("", "Crew of the Long Night", "Vessel Crew", "Regular", 13),
        ),
        *_rows(
            "name position quality company lance status",
            ("Ewan Prosser", "MechWarrior", "Veteran", _LINE, "Recon", "Dead"),
        ),
    ],
    "Equipment": [
        *(machine for _, machines in _LANCES for machine in machines),
        *_rows(
            "name unit_type tons lance pilot",
            ("Manticore Heavy Tank", "Ground Vehicle", 60, "Armor", "Rosa Mbeki"),
            ("Vedette Medium Tank", "Ground Vehicle", 50, "Armor"),
            ("Foot Platoon (Rifle)", "Infantry Platoon", 0, "Foot", "Odd Haugen"),
            company=_ARMOR,
        ),
    ],
    "Ships": _rows(
        "name vessel dropship capacity tenure",
        ("Long Night", "DropShip", "Union", 3, "Owned"),
        ("Patient Mule", "DropShip", "Fury", 2, "Chartered"),
    ),
    "History": _rows(
        "year name employer mission months outcome profit",
        ("3053", "Harvest Watch", "Lyran Alliance", "Garrison", 36, "Uneventful garrison"),
        ("3056", "Tin Whistle", "Free Worlds League", "Objective Raid", 3, "Success", 214_000),
        ("3057", "Cold Harbor", "Capellan Confederation", "Diversion", 4, "Success", 168_500),
        ("3057", "Second Wind", "Capellan Confederation", "Extraction", 2, "Partial success", -61_000),
        ("3058", "Glass Road", "Draconis Combine", "Recon Raid", 3, "Success", 192_000),
        ("3058", "Winter Gate", "ComStar", "Defensive Campaign", 6, "Success", 305_000),
        ("3059", "Refit on Outreach", "", "", 2, "Idle", -196_000),
    ),
    "Contracts": [
        {
            "name": "Operation Long Dusk",
            "employer": "Lyran Alliance",
            "mission": "Defensive Campaign",
            "world": "Kikuyu",
            "objective": "Hold the spaceport and the northern refineries against Jade Falcon raids.",
            "months": 6,
            "vs_clans": "yes",
            "jumps": 4,
            "travel": 1,
            "jump_fee": 40_000,
            "advance": 0.25,
            "withdraw": "yes",
        }
    ],
    "Negotiation": _rows(
        "side subject choice figure note",
        ("Employer", "Payment", "", 0.2, "They buy down the pool"),
        ("Mercenaries", "Payment", "", 0.1),
        ("Employer", "Command", "Integrated"),
        ("Mercenaries", "Command", "House"),
        ("Employer", "Transport", "Not provided"),
        ("Mercenaries", "Owned transport", "", 45),
        ("Mercenaries", "Chartered transport", "", 45, "A JumpShip, and the Fury"),
        ("Mercenaries", "Seize the agenda"),
        ("Mercenaries", "Remuneration", "Provided"),
        ("Employer", "Salvage", "Exchange"),
        ("Mercenaries", "Salvage", "Shared"),
        ("Mercenaries", "Length", "", 8),
        ("Employer", "Length", "", 7),
        ("Employer", "Support", "Both"),
        ("Mercenaries", "Straight support", "", 70),
        ("Mercenaries", "Battle loss", "", 25),
        ("Employer", "Battle loss", "", 20),
        ("Mercenaries", "Sign"),
    ),
    "Agreed terms": [{"contract": "Operation Long Dusk", "share": 0.4}],
    "Log": [{"date": date(3059, 4, 12), "action": "Sign", "name": "Operation Long Dusk"}],
}


def _event(day: str, action: str, name: str = "", what: str = "", **more: Any) -> Row:
    return _rows("date action name what", (day and date.fromisoformat(day), action, name, what), **more)[0]


def _wreck(action: str, design: str, tons: int, price: int) -> Row:
    return _event("", action, "", design, unit_type="BattleMech", tons=tons, price=price)


_OFFER = "name employer mission months advance withdraw world"
_MAGPIE_PILOTS, _MAGPIE_MECHS = _lance(
    "",
    "",
    ("Captain", "Odile Marsh", 4, 3, "Shadow Hawk SHD-2H", 55, 4_539_382),
    ("Sergeant", "Kwame Iversen", 5, 4, "Blackjack BJ-1", 45, 3_147_225),
    ("", "Tess Calloway", 5, 4, "Panther PNT-9R", 35, 2_485_710),
    ("", "Rook Danvers", 6, 5, "Commando COM-2D", 25, 1_891_250),
)

MAGPIES: dict[str, list[Row]] = {
    "Command": [
        {
            "name": "Marsh's Magpies",
            "commander": "Captain Odile Marsh",
            "base": "Galatea",
            "founded": "3058",
            "insignia": "A magpie with a coin in its beak",
            "story": "One lance, two technicians and a great deal of optimism.",
            "influence": 3,
            "war_chest": 150_000,
        }
    ],
    "People": [
        *_MAGPIE_PILOTS,
        *_rows(
            "name position quality second_job count",
            ("Gus Pellerin", "Technician", "Veteran"),
            ("Ada Pellerin", "Technician", "Regular", "Medic"),
            ("Astechs", "Astech", "", "", 2),
        ),
    ],
    "Equipment": _MAGPIE_MECHS,
    "History": _rows(
        "year name employer mission months outcome profit",
        ("3058", "First Feather", "Free Worlds League", "Cadre", 6, "Success", 41_000),
    ),
    "Contracts": [
        *_rows(
            _OFFER,
            ("Loose Change", "Capellan Confederation", "Extraction", 3, 0.2, "", "Sarna"),
            objective="Bring a defecting engineer out alive.",
        ),
        *_rows(
            f"{_OFFER} travel jumps",
            ("Bright Buttons", "Lyran Alliance", "Objective Raid", 2, 0.25, "yes", "Wyatt", 1, 2),
            objective="Burn the fuel depot.",
        ),
        *_rows(
            _OFFER,
            ("Long Winter", "Draconis Combine", "Garrison", 8, 0.25, "yes", "Kessel"),
            objective="Keep the mines open.",
        ),
        *_rows(
            "name employer mission months advance freelancer losses wrecks",
            ("Second Helping", "Free Worlds League", "Recon Raid", 4, 0.25, "Veteran", 500_000, 1_000_000),
        ),
    ],
    "Agreed terms": _rows(
        "contract command salvage share straight battle_loss carried chartered remuneration",
        ("Loose Change", "Liaison", "Exchange", 0.3, 0.5, 0.2, "yes"),
        ("Bright Buttons", "House", "Shared", 0.5, 0, 0.4, "", 0.5, "yes"),
        ("Long Winter", "Integrated", "Full", 0, 0.6, 0, "yes"),
        ("Second Helping", "", "", 0.4),
    ),
    "Negotiation": _rows(
        "side subject choice contract",
        ("Employer", "Command", "House", "Second Helping"),
        ("Employer", "Salvage", "Exchange"),
    ),
    "Log": [
        _event("3059-01-10", "Sign", "Loose Change"),
        _event("3059-02-14", "Damaged", "Commando COM-2D", note="Lost a leg"),
        _event("", "Wounded", "Rook Danvers"),
        _wreck("Hand over salvage", "Locust LCT-1V", 20, 1_512_400),
        _event("3059-02-20", "Repair", "Commando COM-2D", amount=48_000, note="The chop shop's bill"),
        _event("", "Withdrawal", amount=10_000),
        _event("3059-03-18", "Back on duty", "Rook Danvers"),
        _event("", "Emergency extension"),
        _event("3059-04-22", "Success"),
        _event("3059-05-05", "Promote", "Rook Danvers", quality="5/4"),
        _event("3059-06-02", "Loan", amount=500_000, note="Bank of Galatea"),
        _event("", "Refit", "Panther PNT-9R", "Panther PNT-10K", price=2_916_360, tech="Level 2"),
        _event("3059-07-03", "Charter", "Thin Margin", "Leopard", count=1),
        _event("", "Sign", "Bright Buttons"),
        _event("3059-08-19", "Destroyed", "Kwame Iversen"),
        _event("", "Killed", "Kwame Iversen"),
        _event("", "Killed", "Astechs", count=1),
        _wreck("Keep salvage", "Jenner JR7-D", 35, 3_198_375),
        _wreck("Sell salvage", "Hunchback HBK-4G", 50, 3_467_875),
        _wreck("Hand over salvage", "Griffin GRF-1N", 55, 4_957_107),
        _event("3059-09-08", "Replace", "Blackjack BJ-1"),
        _event("", "Partial success"),
        _event("3059-10-26", "Sell", "Jenner JR7-D"),
        _event("3059-11-04", "Hire", "Imre Kovach", "MechWarrior", quality="Veteran"),
        _event("", "Assign", "Blackjack BJ-1", "Imre Kovach"),
        _event("", "Sign", "Long Winter"),
        _event("3059-12-12", "Repair", "Shadow Hawk SHD-2H", amount=95_000, note="Pirates"),
        _wreck("Sell salvage", "Wasp WSP-1A", 20, 1_646_640),
        _wreck("Keep salvage", "Stinger STG-3R", 20, 1_615_440),
        _event("3060-01-15", "End early", amount=60_000, note="The mines are sold"),
        _event("", "Success"),
        _event("3060-02-01", "Repayment", amount=300_000),
        _event("", "Expense", amount=25_000, note="Interest"),
    ],
}

EXAMPLES = {"iron-lanterns.xlsx": ("command", LANTERNS), "magpies.xlsx": ("command", MAGPIES)}
