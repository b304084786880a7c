"""Commands for tests."""

from tests.support.books import replay

LANCE = {
    "Command": [{"name": "Testers", "war_chest": 100_000}],
    "People": [{"position": "MechWarrior", "quality": "Regular", "count": 4}],
    "Equipment": [{"unit_type": "BattleMech", "tons": 50, "count": 4}],
}
# 6,000 in salaries x 2.1 x (1.4 + 1.6) is 37,800 a month, and the lance costs 7,200.
OFFER = {"employer": "Lyran Alliance", "mission": "Extraction", "months": 3}
UPKEEP, MONTHLY = 7_200, 37_800
PROFIT = 3 * (MONTHLY * 9 // 10 - UPKEEP)  # The Commission and the overhead take a tenth.
SIGN, MONTH = {"action": "Sign"}, {"action": "Time passes"}


def command(offer=None, terms=None, **sheets):
    """The report of the lance, with these sheets in place of its own. A dict stands for one row."""
    if offer is not None:
        sheets["Contracts"] = OFFER | offer
    if terms is not None:
        sheets["Agreed terms"] = terms
    contents = {name: [rows] if isinstance(rows, dict) else rows for name, rows in sheets.items()}
    return replay("command", LANCE | contents)


def event(action, name=None, what=None, **more):
    return {"action": action, "name": name, "what": what, **more}


def months(count):
    return {**MONTH, "count": count}


def remarks(report):
    return " ".join(note.message for note in report.remarks)


def rows(fields, *values):
    return [dict(zip(fields.split(), row, strict=False)) for row in values]


def faults(report):
    return [str(problem) for problem in report.problems]


def regiment():
    """108 'Mechs and 700 people, each on a row, in three battalions of three companies."""
    people, equipment = [], []
    qualities = ("Green", "Regular", "Regular", "Veteran", "Elite")

    def enlist(position, **more):
        number = len(people)
        people.append(
            {"name": f"Trooper {number:03}", "position": position, "quality": qualities[number % 5], **more}
        )
        return people[-1]["name"]

    for number in range(108):
        battalion = ("First", "Second", "Third")[number // 36] + " Battalion"
        place = {"battalion": battalion, "company": f"{'ABC'[number // 12 % 3]} Company"}
        lance = place | {"lance": ("Command", "Battle", "Recon")[number // 4 % 3]}
        pilot = enlist("MechWarrior", rank="" if number % 4 else "Lieutenant", **lance)
        machine = {"name": f"Machine {number:03}", "unit_type": "BattleMech", "tons": 20 + number % 17 * 5}
        equipment.append(machine | lance | {"pilot": pilot})
        for position in ("Technician", "Astech", "Regular Infantry", "Regular Infantry", "Scout Infantry"):
            enlist(position, **place)
    for position in ["Medic"] * 30 + ["Administrative"] * 18 + ["Specialist"] * 3 + ["Negotiator"]:
        enlist(position)
    return {"Command": [{"name": "Ninth Rim Regiment"}], "People": people, "Equipment": equipment}
