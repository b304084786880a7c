"""A workbook that was edited where owxl's functions do not exist, as in Google Sheets."""

import re

import pytest

from owxl.xlsx.package import pack, unpack
from owxl.xlsx.reader import read_book
from tools.rebuild import ROOT

NAMES = "cinder-lancers", "magpies", "cobalt-hussars", "threshers"
_RESULT = re.compile(
    rb'(<c r="\w+"(?: s="\d+")?)(?: t="\w+")?'
    rb"(><f[^>]*>[^<]*(?:Calc!|_results_|OW_)[^<]*</f>)<v[^c]*?(?:</v>|/>)"
)


def unanswered(data):
    """Each result shows #NAME?, and the one call has lost its array."""
    parts = {name: _RESULT.sub(rb'\1 t="e"\2<v>#NAME?</v>', part) for name, part in unpack(data).items()}
    assert sum(part.count(b"#NAME?") for part in parts.values()) > 100
    return pack({name: re.sub(rb'<f t="array"[^>]*>', b"<f>", part) for name, part in parts.items()})


@pytest.mark.parametrize("name", NAMES)
def test_check_and_upgrade_give_the_same_totals(name, owxl, tmp_path):
    example = ROOT / "workbooks" / f"{name}.xlsx"
    (path := tmp_path / "downloaded.xlsx").write_bytes(unanswered(example.read_bytes()))
    assert owxl("upgrade", path, "-o", tmp_path / "mended.xlsx").status == 0
    for each in path, tmp_path / "mended.xlsx":
        assert read_book(each).report().banner == read_book(example).report().banner
