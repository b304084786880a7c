"""Files saved with a released format still open, whole. Never rebuild those in `released`."""

from pathlib import Path

import pytest

from owxl.paperwork.forms import Form
from owxl.paperwork.subjects import all_placeholders
from owxl.records.live import FORMAT
from owxl.xlsx.grids import SavedWorkbook
from owxl.xlsx.reader import read_book
from owxl.xlsx.starter import workbook

RELEASED = Path(__file__).with_name("released")
# Headlines that a fix has corrected. A skirmish is a CCFC: 480,000 of reward, and 5 more tons recovered.
# A command's war chest is its cash now: 655,833 + 1,189,340 on signing - 395,000 of charters.
CORRECTED = {
    "rust-jackals": "Rust Jackals   ·   Balance of assets: 2,339,000   ·   C-bills: 5,099,000",
    "iron-lanterns": "Varga's Iron Lanterns   ·   War chest: 1,450,173   ·   Dragoons Rating: C",
}


def errors(data):
    saved = SavedWorkbook(data)
    return [(name, cell) for name in saved.sheets for cell in saved.cells(name)[1] if cell.error]


def test_every_format_has_its_files():
    assert {folder.name for folder in RELEASED.iterdir()} >= set(map(str, range(1, FORMAT + 1)))
    assert all((RELEASED / f"placeholders-{format}.txt").stat().st_size for format in range(1, FORMAT + 1))


def named(path):
    return path.relative_to(RELEASED).as_posix()


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.xlsx")), ids=named)
def test_a_workbook_is_read_recalculated_and_reissued(path, libreoffice, tmp_path):
    book = read_book(path)
    report = book.report()
    assert report.problems == []
    if path.stem in CORRECTED:
        assert report.headline.startswith(CORRECTED[path.stem])
    elif book.kind.sheets:
        assert book.workbook.grid(book.kind.sheets[0].name).rows[2][0].startswith(report.headline)
    assert errors(libreoffice.recalculate(path)) == []
    (tmp_path / "new.xlsx").write_bytes(workbook(book.kind, book.contents()))
    assert read_book(tmp_path / "new.xlsx").report().totals == report.totals


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/templates/*.xlsx")), ids=named)
def test_a_template_still_has_only_known_placeholders(path):
    assert Form(path).faults == []


@pytest.mark.parametrize("path", sorted(RELEASED.glob("placeholders-*.txt")), ids=named)
def test_no_placeholder_has_gone(path):
    """Every field of a report may stand in a league's own form. To rename one, keep a property of its name.

    Each list is the first two columns of what its release printed for `owxl templates placeholders`.
    """
    now = {f"{{{{{name}}}}}" + " list" * each.listed for name, each in all_placeholders().items()}
    assert [line for line in path.read_text().splitlines() if line not in now] == []
