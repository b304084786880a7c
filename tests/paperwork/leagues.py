"""A small league in a folder. Each force has a Griffin of 4,000,000 and a Wasp of 2,000,000."""

from datetime import datetime, timedelta

from pypdf import PdfWriter

import owxl
from owxl.xlsx.package import pack, unpack
from tests.support.books import write

M = 1_000_000
CORE = "docProps/core.xml"
ROSTER = [
    {"unit": "Griffin", "unit_type": "Mech", "bv": 1000, "cost": 4 * M},
    {"unit": "Wasp", "unit_type": "Mech", "bv": 400, "cost": 2 * M},
]


def played(game, opponent, primary=0.5, **cells):
    """At a half share it pays 3,500,000, which is 3 fame."""
    return {"game": game, "opponent": opponent, "limit": 6000, "primary": primary, **cells}


def repair(after, unit="Griffin"):
    return {"scenario": after, "action": "Repair", "unit": unit}


def force(folder, name, scenarios=(), log=(), rules=(), file="", roster=ROSTER, days_old=None):
    contents = {"Roster": roster, "Scenarios": list(scenarios), "Log": list(log), "Rules": list(rules)}
    path = folder / (file or f"{name.lower()}.xlsx")
    write(path, "force", {"Setup": [{"name": name, "commander": "Typed at home"}], **contents})
    if days_old is not None:
        _note_time(path, datetime(2027, 3, 1) - timedelta(days_old))
    return path


def _note_time(path, saved):
    """As a spreadsheet program does when it saves."""
    parts, end = unpack(path.read_bytes()), b"</cp:coreProperties>"
    noted = f'<modified xmlns="http://purl.org/dc/terms/">{saved.isoformat()}Z</modified>'.encode()
    assert end in parts[CORE]
    path.write_bytes(pack(parts | {CORE: parts[CORE].replace(end, noted + end)}))


def league(folder, forces, games=(), rules=(), **sheets):
    """Each game is its identifier, its round and its forces."""
    fields = "game", "round", "force", "opponent"
    contents = {
        "League": [{"name": "Periphery Cup"}],
        "Forces": [{"name": name, "commander": f"Chief of the {name}"} for name in forces],
        "Games": [dict(zip(fields, game, strict=False)) for game in games],
        "Rules": list(rules),
    }
    return write(folder / "league.xlsx", "league", contents | sheets)


def first_round(folder, rules=()):
    """Ants beat Bees."""
    league(folder, ["Ants", "Bees"], [("R1-A", 1, "Ants", "Bees")], rules)
    force(folder, "Ants", [played("R1-A", "Bees", 0.75)], [repair(1)])
    force(folder, "Bees", [played("R1-A", "Ants", 0.25)], [repair(1)])


def standings(folder):
    return owxl.check(folder).standings["standings"]


def problems(*paths):
    return [f"{file.path.stem} {problem}" for file in owxl.check(paths).files for problem in file.problems]


class Converter:
    """Stands in for LibreOffice. Each PDF is a page whose width tells its document from any other."""

    def __init__(self):
        self.count = 0

    @staticmethod
    def width(document):
        return 100 + int.from_bytes(document) % 9973

    def __call__(self, files, progress):
        self.count += len(files)
        for file in files:
            (writer := PdfWriter()).add_blank_page(self.width(file.read_bytes()), 100)
            writer.write(file.with_suffix(".pdf"))
