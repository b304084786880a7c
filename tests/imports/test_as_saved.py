"""Files as people really save or type them."""

import pytest

from owxl.catalog.index import Catalog
from owxl.imports.sources import read_force
from tests.catalog import sample
from tests.imports.support import CASES


def entries(folder, name, text):
    return read_force(str(sample.write(folder, name, text)), Catalog()).entries


def test_names_in_two_scripts_keep_their_accents(tmp_path):
    mul = (CASES / "control-megamek.mul").read_text().replace("Gus", "Gús").replace("Di", "夯场剿勾" * 3)
    assert [entry.pilot for entry in entries(tmp_path, "a.mul", mul)][:3] == ["夯场剿勾" * 3, "Ed", "Gús"]


@pytest.mark.parametrize("unknown", ["?", "-", "n/a"])
def test_an_unknown_skill_is_the_usual_one(tmp_path, unknown):
    (platoon,) = entries(tmp_path, "a.csv", f"Unit,Gunnery,Piloting\nFoot Platoon,3,{unknown}\n")
    assert platoon.skills == (3, 5)


def test_a_line_of_punctuation_is_no_unit(tmp_path):
    found = entries(tmp_path, "a.csv", "```\nUnit,Pilot\n----,----\nLocust,Bo\n```\n")
    assert [entry.unit.name for entry in found] == ["Locust"]
