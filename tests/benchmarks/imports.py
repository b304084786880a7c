"""How the catalogue and imports scale."""

import gzip
import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from tests.benchmarks.timing import LINEAR, Bench
from tests.imports import campaigns
from tests.support.books import write


def price_list(size):
    rows = (
        f"Design{each // 10} M-{each},BattleMech,50,{500 + each},{10**6 + each}\n" for each in range(size)
    )
    return "Unit,Type,Tons,BV,Cost\n" + "".join(rows)


def mekbay_list(size):
    units = [
        {"name": f"BMDesign_M{each}", "chassis": "Design", "model": f"M-{each}", "cost": 1 + each}
        for each in range(size)
    ]
    return json.dumps({"units": units})


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def roster(size):
    """Every tenth unit is missing from the catalogue, and needs a suggestion."""
    rows = (
        f"Design{each // 10} {'M' if each % 10 else 'X'}-{each},Pilot {each},3,4\n" for each in range(size)
    )
    return "Unit,Pilot,Gunnery,Piloting\n" + "".join(rows)


def mul(size):
    entities = (
        f'<entity chassis="Design{each // 10}" model="M-{each}" type="Biped"><pilot name="Pilot {each}"/>'
        '<location index="4"><armor points="3" type="Internal"/></location></entity>'
        for each in range(size)
    )
    return f"<unit>{''.join(entities)}</unit>"


def link(size):
    return "https://mekbay.com/?units=" + ",".join(
        f"BMDesign{each // 10}_M{each}:3:4" for each in range(size)
    )


def hangar(size):
    rows = (f"Design{each // 10} M-{each},Mek,50.0,Pilot {each},1/1,-,900,Repair\n" for each in range(size))
    return "Name,Type,Weight,Assigned to,Crew,Tech Crew,BV,Mode\n" + "".join(rows)


def campaign(size):
    """Each unit has a pilot and a technician, 200 payments and 1,000 parts, which take 0.4 MB."""
    details = dict.fromkeys(
        ("name", "unitTonnage", "hits", "quantity", "quality", "unitId", "brandNew"), "7" * 30
    )
    part = f'<part id="1" type="mekhq.campaign.parts.MekLocation">{campaigns.tags(**details)}</part>'
    units, people = [], []
    for each in range(size):
        units.append(campaigns.unit(each, f"Design{each // 10}/M-{each}/Biped", [f"P{each}"], [f"P{each}"]))
        people.append(campaigns.person(f"P{each} Pilot", "MEKWARRIOR", campaigns.warrior(3, 3)))
        people.append(campaigns.person(f"T{each} Tech", "MEK_TECH", {"Tech/Mek": 3}))
    finances = campaigns.payments("1000.00 CSB") * 200 * size
    text = campaigns.campaign(
        units="".join(units), personnel="".join(people), finances=finances, parts=part * 1_000 * size
    )
    return gzip.compress(text.encode(), 1)


def measure() -> list[tuple[str, float, str]]:
    with TemporaryDirectory() as folder, served(folder) as site:
        bench = Bench(Path(folder))
        lists = {size: bench.file(price_list(size), ".csv") for size in (1_000, 10_000)}

        def imported(source, *words):
            return ["import", source, "--catalog", lists[1_000], "--for", "libreoffice", *words, "-o"]

        def force(size):
            bench.seconds([*imported(link(size)), path := bench.fresh(".xlsx")])
            return path

        def battle(size):
            return imported(bench.file(mul(size), ".mul"), "--into", force(size))

        def saved_campaign(size):
            (path := bench.fresh(".cpnx.gz")).write_bytes(campaign(size))
            return path

        def update(size):
            return ["catalog", "update", "--url", f"{site}/{bench.file(mekbay_list(size), '.json').name}"]

        commands = {
            "catalog update, 10,000 units": lambda scale: update(1_000 * scale),
            "catalog import, 10,000 units": lambda scale: ["catalog", "import", lists[1_000 * scale]],
            "catalog find, 10,000 units": lambda scale: (
                ["catalog", "find", "desing7", "--catalog", lists[1_000 * scale]]
            ),
            "import of a roster, 1,000 units": lambda scale: imported(
                bench.file(roster(100 * scale), ".csv")
            ),
            "import of a link, 1,000 units": lambda scale: imported(link(100 * scale)),
            "import of a .mul as a command, 1,000 units": lambda scale: imported(
                bench.file(mul(100 * scale), ".mul"), "--as", "command"
            ),
            "import --into, 1,000 units": lambda scale: battle(100 * scale),
            "import of a hangar, 1,000 units": lambda scale: imported(
                bench.file(hangar(100 * scale), ".csv"), "--as", "command"
            ),
            "import of a campaign, 400 units in 170 MB": lambda scale: imported(saved_campaign(40 * scale)),
            "export, 200 units": lambda scale: ["export", force(20 * scale), "--catalog", lists[1_000], "-o"],
        }
        results = [
            (f"{what}, against a tenth", bench.ratio(command(10), command(1)), LINEAR)
            for what, command in commands.items()
        ]
        return results + units_sheet_costs(bench, lists[10_000])


def units_sheet_costs(bench, catalog):
    from owxl.catalog import units_contents

    units = units_contents(catalog)
    named = {"Setup": [{"name": "Test"}], "Roster": [{"unit": row["name"]} for row in units["Units"][:8]]}
    small = write(bench.fresh(".xlsx"), "force", named | {"Units": units["Units"][:8]})
    large = write(bench.fresh(".xlsx"), "force", named | units)
    return [
        (
            f"{command} with a 10,000-row Units sheet, against 8 rows",
            bench.ratio([command, large, *words], [command, small, *words]),
            "at most 1.5",
        )
        for command, *words in (["check"], ["paperwork", "-o"])
    ]
