"""An .xlsm keeps the VBA of its release. That of format 1 is xlwings' own, and reads xlwings.conf."""

import re
import shutil
from pathlib import Path

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Application

from tests.books.upgrades import upgraded
from tests.support.excel import REFUSED, calls, saved_answers
from tests.support.vba import Excel, modules_of
from tests.support.vba.members import add_member
from tests.support.windows import Server

FORMAT_1 = Path(__file__).with_name("format-1.xlsm")
# What the interpreter lacks for xlwings' module: these functions, and the statements that read a file.
LACKING = """
Function Environ(name): Environ = WScript.ExpandEnvironmentStrings("%" & name & "%"): End Function
Function LoadLibrary(path): LoadLibrary = LoadLibraryW(Replace(path, "/", "\\")): End Function
Function GetAttr(path)
    If Not CreateObject("Windows").FileExists(path) Then Err.Raise 53
End Function
"""
READING = re.compile(r"(?s)(Function GetConfigFromFile\(.*?\n).*?(End Function)")

add_member(Application, "Caller", lambda application: application.vba_get("ActiveCell"))


def opened(excel, python=""):
    """`python` is what xlwings.conf names, if there is such a file."""
    modules = modules_of(FORMAT_1)
    del modules["Dictionary"]
    answer = f'GetConfigFromFile = sName = "INTERPRETER_WIN": sValue = "{python}"\n'
    source = READING.sub(lambda function: function[1] + answer + function[2], modules["xlwings"])
    source = re.sub(r"(?m)^(\s*#[^'\n]*)'.*", r"\1", source).replace("False) = True", 'False) = "True"')
    return excel.open(FORMAT_1, modules=modules | {"xlwings": source, "lacking": LACKING})


def results(macros, workbook):
    (place, (name, arguments)), *_ = (each for each in calls(workbook).items() if ":" in each[0][1])
    return macros.call(name, *arguments), [[cell] for cell in saved_answers(workbook, [place])[place]]


def without_workings(column):
    """A release may word them anew. Each names its place in the book, in brackets."""
    return ["a working" if "(" in str(cell) else cell for (cell,) in column]


@pytest.mark.usefixtures("add_in")
def test_format_2_calculates():
    saved_file = FORMAT_1.with_name("format-2.xlsm")
    found, saved = results(Excel(Server).open(saved_file), saved_file.read_bytes())
    assert without_workings(found) == without_workings(saved)


def test_it_calculates_with_this_release_until_set_up_is_run(home):
    for name in ".xlwings/xlwings.conf", "venv/xlwings64-0.37.8.dll":
        (home / name).parent.mkdir()
        (home / name).touch()
    macros = opened(Excel(Server), f"{home}\\venv\\Scripts\\python.exe")
    assert [macros.call("OW_REPAIR", cost) for cost in (1000, -1)] == [250, REFUSED]
    found, saved = results(macros, FORMAT_1.read_bytes())
    assert without_workings(found) == without_workings(saved)


def test_after_set_up_it_fails_at_once_and_calculates_when_upgraded(add_in, tmp_path):
    commands = []
    excel = Excel(lambda dll, command: commands.append(command) or Server(dll, command))
    ribbon = excel.open(add_in)
    assert ribbon.call("OW_REPAIR", 1000) == 250
    assert opened(excel).call("OW_REPAIR", 1000) is REFUSED
    assert len(commands) == 1  # The add-in's DLL did not let it wait for a Python on the PATH.

    ribbon.click("Upgrade", new := tmp_path / "new.xlsm")
    assert excel.messages == ["new.xlsm is the one to use from now on. format-1 is left as it was."]
    found, saved = results(excel.open(new), new.read_bytes())
    assert found == saved
    assert "xlwings" not in modules_of(new)


@pytest.mark.usefixtures("add_in")
def test_an_upgrade_keeps_xlwings_for_the_users_own_macros(owxl):
    with ExcelFile(shutil.copy(FORMAT_1, "old.xlsm")) as book:
        book.vba_project().add_module("Dice", 'Sub Roll()\r\nRunPython "import dice"\r\nEnd Sub\r\n')
        book.save()
    Path("new.xlsm").write_bytes(upgraded(owxl, Path("old.xlsm").read_bytes())[0])
    modules = modules_of(Path("new.xlsm"))
    assert modules.pop("xlwings") == modules_of(FORMAT_1)["xlwings"] and "Dice" in modules
    del modules["Dictionary"]
    assert Excel(Server).open(Path("new.xlsm"), modules=modules).call("OW_REPAIR", 1000) == 250
