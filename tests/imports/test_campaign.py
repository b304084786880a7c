"""What a MekHQ campaign's import leaves out, and its limits."""

import gzip

import pytest

from owxl.catalog.index import Catalog
from owxl.core.errors import RuleError
from owxl.core.units import UnitType
from owxl.imports.sources import read_force
from tests.imports.campaigns import HERONS, campaign, payments, person, tags, unit

LOAN = tags(loan=tags(principal="900000 CSB", remainingPayments=12, paymentAmount="80000.50 CSB"))
ASSET = tags(asset=tags(name="A farm", income="500 CSB"))


@pytest.fixture
def read(tmp_path):
    def force(data):
        (path := tmp_path / "saved.cpnx").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_force(str(path), Catalog())

    return force


@pytest.mark.parametrize(
    "finances",
    [
        tags(transactions=payments("700 CSB", "9 KSB"), loans=LOAN * 2, assets=ASSET),
        payments("700", "9 KSB") + LOAN * 2 + ASSET,
    ],
    ids=["newer", "older"],
)
def test_what_is_left_out_is_said(read, finances):
    force = read(campaign(finances=finances, missions=tags(mission=tags(name="Garrison")) * 3))
    assert force.funds == 700
    assert force.remarks[-1] == (
        "Not imported: 2 loans, with 1,920,012 C-bills to pay; 1 asset, with any income; payments in KSB; "
        "3 missions, with any contract; ranks, salaries, spare parts and history."
    )


def test_people_who_are_left_out_are_counted(read):
    assert "People left out: kia (1), dependent (1), prisoner or bondsman (1)." in read(HERONS).remarks


def test_a_jumpships_drive_is_shown_for_checking(read):
    state = '<structural integrity="1"/><heat sinks="97"/><KF integrity="2"/><sail integrity="4"/>'
    force = read(campaign(units=unit(1, "Invader JumpShip/(2631)/Station-Keeping", inside=state)))
    assert "K-F drive integrity 2, sail integrity 4" in force.remarks[-1]


@pytest.mark.parametrize(
    ("mode", "inside", "expected"),
    [
        ("Spheroid", "", (None, "DropShip")),
        ("Aerodyne", '<transportBay index="1"><damage>0.0</damage></transportBay>', (None, "DropShip")),
        ("Aerodyne", '<transportBay index="1"/><KF integrity="4"/>', (None, "JumpShip")),
        ("Aerodyne", "", (UnitType.AEROSPACE, "")),
    ],
)
def test_a_ship_that_no_catalogue_has_is_no_fighter(read, mode, inside, expected):
    (entry,) = read(
        campaign(units=unit(1, f"X//{mode}", inside=f'<structural integrity="9"/>{inside}'))
    ).entries
    assert (entry.unit.type, entry.unit.kind) == expected


def too_large():
    return gzip.compress(b"<campaign>") + gzip.compress(b" " * 2**20) * 201


REFUSED = {
    "limit of 200 MB": too_large,
    "64 deep": lambda: campaign(parts="<a>" * 64 + "</a>" * 64),
    "limit of 2,000 units": lambda: campaign(units=unit(1, "Locust/LCT-1E/Biped") * 2001),
    "limit of 10,000 people": lambda: campaign(personnel=person("Al Vole", "ASTECH") * 10_001),
    "tag over the limit of 10 MB": lambda: campaign(parts=f'<part a="{"x" * 12 * 2**20}"/>'),
    "document type": lambda: "<!DOCTYPE campaign><campaign/>",
    "damaged or cut short": lambda: gzip.compress(HERONS.encode())[:-200],
    "not a MekHQ campaign": lambda: "<unit/>",
    "not an amount": lambda: campaign(finances=payments("plenty")),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_campaign_that_is_damaged_or_past_a_limit_is_refused(read, message):
    with pytest.raises(RuleError, match=f"saved.cpnx.*{message}"):
        read(REFUSED[message]())
