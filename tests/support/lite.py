"""xlwings Lite as far as it runs here: the code taken back out of a workbook, in Pyodide under Node."""

import base64
import json
import os
import shutil
import subprocess
import sys
from datetime import datetime
from io import BytesIO
from pathlib import Path

import pytest
from lxml import etree
from openpyxl import load_workbook
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet.cell_range import CellRange

from owxl.hosts import Host
from owxl.xlsx.package import unpack
from tests.support.excel import REFUSED, SKIPPED, Cells, calls

HOSTS = Path(__file__).parents[1] / "hosts"
WHEELS = HOSTS / "node_modules" / ".wheels"
ERROR = {"type": "Error", "errorType": "Value"}  # An error cell, as Office.js takes one.
DRIVER = Path(__file__).with_name("lite_driver.py")


def settings(workbook):
    """What the add-in would find in a workbook."""
    extension = etree.fromstring(unpack(workbook)["xl/webextensions/webextension1.xml"])
    return {each.get("name"): json.loads(each.get("value")) for each in extension.iter("{*}property")}


def held_by_excel(workbook, selected):
    """What Office.js reports, as the published source of Lite's runtime reads it."""
    entered, saved = (load_workbook(BytesIO(workbook), data_only=each) for each in (False, True))

    def value(cell):
        if isinstance(cell.value, datetime):
            return f"{cell.value.isoformat()}.000Z"
        return "" if cell.value is None else cell.value

    def sheet(title):
        corner = max(saved[title].max_row, 1), max(saved[title].max_column, 1)
        values, formulas = (
            [list(map(value, row)) for row in book[title].iter_rows(1, corner[0], 1, corner[1])]
            for book in (saved, entered)
        )
        for first, area in entered[title].array_formulae.items():
            for row, column in CellRange(area).cells:  # As a spill: only its first cell has the formula.
                formulas[row - 1][column - 1] = ""
            cell = entered[title][first]
            formulas[cell.row - 1][cell.column - 1] = cell.value.text.replace("_xldudf_", "")
        return {
            "name": title,
            "used_range_address": saved[title].dimensions,
            "cells": values,
            "formulas": formulas,
        }

    title, _, address = selected.rpartition("!")
    names = [
        {"name": name, "book_scope": True, "scope_sheet_index": None, "refers_to": f"={each.value}"}
        for name, each in entered.defined_names.items()
    ]
    active = saved.sheetnames.index(title) if title else 0
    return {
        "book": {"name": "My army.xlsx", "active_sheet_index": active, "selection": address},
        "names": names,
        "sheets": list(map(sheet, saved.sheetnames)),
        "protected": [each.title for each in entered if each.protection.sheet],
    }


class Lite:
    """`blank` is what an empty cell arrives as, which differs between versions of Excel."""

    def __init__(self, command, blank, **options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.blank = blank
        self.source = self.loaded = None

    def ask(self, *request):
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        assert reply, "The Lite driver stopped; its traceback is in the captured output of the set-up"
        reply = json.loads(reply)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def load(self, source):
        if source != self.source:
            self.source, self.loaded = source, self.ask("load", source)
        return self.loaded

    def install(self, wheel):
        """The plugin, in place of a workbook's own code."""
        self.put_in_place(wheel)
        return self.ask("plugin")

    def put_in_place(self, wheel):
        self.source = None
        self.ask("put_in_place", wheel.name, base64.b64encode(wheel.read_bytes()).decode())

    def run(self, script, workbook, selected="A1", answers=None):
        """A script, on a workbook's saved cells. `selected` may name a sheet. See the driver's `script`."""
        return self.ask("script", script, held_by_excel(workbook, selected), answers)

    def _value(self, cell):
        if cell.data_type == "e":
            return {"type": "Error", "basicType": "Error", "basicValue": cell.value}
        if isinstance(cell.value, datetime):
            return to_excel(cell.value)
        return self.blank if cell.value is None else cell.value

    def argument(self, argument):
        """Every parameter is declared as a matrix."""
        if isinstance(argument, Cells):
            return [[self._value(cell) for cell in row] for row in argument.rows]
        return None if argument is SKIPPED else [[argument]]

    def answers(self, xlsx):
        """What each owxl call of a plain workbook gives once it is adapted, by place."""
        workbook = Host.LITE.adapt(xlsx)
        functions = self.load(settings(workbook)["main.py"])["functions"]
        counts = {function["name"]: len(function["parameters"]) for function in functions}
        found = calls(workbook, "_xldudf_")
        return {place: self._answer(*call, counts[call.name]) for place, call in found.items()}

    def _answer(self, name, arguments, count):
        if len(arguments) > count:
            return REFUSED
        answer = self.ask("call", name, [*map(self.argument, arguments), *[None] * (count - len(arguments))])
        if isinstance(answer, dict):
            return REFUSED
        column = [REFUSED if value == ERROR else value for (value,) in answer]
        return column if len(column) > 1 else column[0]

    def stop(self):
        self.process.kill()
        self.process.communicate()


def in_pyodide():
    return Lite([shutil.which("node"), HOSTS / "pyodide.mjs", DRIVER, WHEELS / "pyodide"], blank=None)


def require_wheel(name):
    if not (WHEELS / name).is_dir():
        pytest.skip(f"{name} is not installed: run .ci/hosts")


@pytest.fixture(scope="session")
def lite():
    require_wheel("pyodide")
    host = in_pyodide()
    yield host
    host.stop()


@pytest.fixture(scope="session")
def oldest_lite(tmp_path_factory):
    """The same code on the oldest pydantic and no package that Lite lacks, with blanks arriving as 0."""
    require_wheel("oldest")
    places = {"PYTHONPATH": str(WHEELS / "oldest"), "TMPDIR": str(tmp_path_factory.mktemp("lite"))}
    host = Lite([sys.executable, "-S", "-P", DRIVER], blank=0, env={**os.environ, **places})
    yield host
    host.stop()
