"""What the Lite add-in does with a workbook's main.py or a plugin, through xlwings' real dispatcher."""

import asyncio
import base64
import json
import os
import shutil
import sys
import tempfile
import time
import traceback
import types
from contextlib import contextmanager, redirect_stdout
from importlib import import_module, invalidate_caches
from importlib.metadata import entry_points
from io import StringIO
from pathlib import Path
from unittest.mock import MagicMock, patch

# The dispatcher is free for noncommercial use, and only these tests run it.
os.environ.update(XLWINGS_LICENSE_KEY="noncommercial", XLWINGS_ON_SERVER="true")

import xlwings
from xlwings.server import (
    custom_functions_call,
    custom_functions_meta,
    custom_scripts_call,
    custom_scripts_meta,
)
from xlwings.utils import a1_to_tuples

IN_PYODIDE = sys.platform == "emscripten"
FILES = Path("/data") if IN_PYODIDE else Path(tempfile.mkdtemp(), "data")
SEARCHED = list(sys.path)


class FromJavaScript:
    def __init__(self, value, **_):
        self.to_py = lambda: value


class Excel:
    """Lite's JavaScript side, which we must imitate. It gives cells, and notes what it is told to do."""

    def __init__(self, held):
        self.held, self.actions = held, []
        sheets = [
            {"name": each["name"], "used_range_address": each["used_range_address"], "values": [[]]}
            for each in held["sheets"]
        ]
        self.data = {**held, "client": "Office.js", "version": "", "sheets": sheets}

    @contextmanager
    def attached(self):
        if IN_PYODIDE:
            import_module("js").xlwings = self
            yield
            return
        sys.modules["js"] = MagicMock(xlwings=self)
        with patch.object(sys, "platform", "emscripten"):
            yield

    def _read(self, sheet, address, what):
        (top, left), last = a1_to_tuples(address)
        bottom, right = last or (top, left)
        (rows,) = (each[what] for each in self.held["sheets"] if each["name"] == sheet)
        return [row[left - 1 : right] for row in rows[top - 1 : bottom]]

    async def getSelection(self):  # noqa: N802
        book = self.held["book"]
        return FromJavaScript(
            {"sheetIndex": book["active_sheet_index"], "address": book["selection"] or None}
        )

    async def getRangeValues(self, sheet, address):  # noqa: N802
        return FromJavaScript(self._read(sheet, address, "cells"))

    async def getRangeData(self, sheet, address, keys):  # noqa: N802
        return FromJavaScript({key: self._read(sheet, address, key) for key in keys.to_py()})

    async def runActions(self, batch):  # noqa: N802
        for action in (json.loads(batch) if isinstance(batch, str) else batch.to_py())["actions"]:
            await self.obey(action)

    async def obey(self, action):
        self.actions.append(action)


def forget_owxl():
    """Each workbook has a Python of its own."""
    sys.path[:] = SEARCHED
    for name in [name for name in sys.modules if name.startswith("owxl")]:
        del sys.modules[name]
    invalidate_caches()


def run(source, name):
    module = types.ModuleType(name)
    exec(source, vars(module))
    sys.modules[name] = module
    return module


def offered(module):
    return {
        "functions": custom_functions_meta(module)["functions"],
        "scripts": {each["function_name"]: each["name"] for each in custom_scripts_meta(module)},
        "owxl": sys.modules["owxl"].__file__,
        "loaded": [name for name in sys.modules if name.startswith("owxl.")],
        "platform": sys.platform,
    }


def run_as_lite_does(source):
    """Lite imports the code to answer calls, then runs it again for the help and for the JavaScript stubs."""
    forget_owxl()
    run(source, "main_editor")
    run(source, "main")
    return run(source, "main")


async def register(source):
    module = run_as_lite_does(source)
    if hasattr(module, "calculate_when_ready"):  # The first release's code lacks it.
        module.calculate_when_ready().cancel()
    return offered(module)


async def load(source):
    return await register(source) | {"pydantic": import_module("pydantic").VERSION}


async def start(source, too_early):
    """How often Excel is told to calculate, if it lacks the functions the first `too_early` times."""

    class Starting(Excel):
        async def obey(self, action):
            await super().obey(action)
            if len(self.actions) > too_early:
                await call("POOL_REPAIR", [[[100]], None, None, None])

    module, excel = run_as_lite_does(source), Starting({"sheets": []})
    sys.modules["owxl.hosts.lite_cells"].FIRST_PAUSE = 0.001
    with excel.attached():
        await module.calculate_when_ready()
    return [action["func"] for action in excel.actions]


async def put_in_place(name, content):
    forget_owxl()
    FILES.mkdir(exist_ok=True)
    (FILES / name).write_bytes(base64.b64decode(content))
    if IN_PYODIDE:
        import micropip

        micropip.add_mock_package("lxml", "6.1.3", modules={})  # No registry has Pyodide's build of it.
        await micropip.install(f"emfs:{FILES / name}")
    else:
        shutil.unpack_archive(FILES / name, folder := tempfile.mkdtemp(), "zip")
        sys.path.append(folder)


async def plugin():
    (entry,) = entry_points(group="xlwings_lite")
    sys.modules["main_editor"] = entry.load()
    return offered(entry.load())


async def call(name, arguments):
    data = {"func_name": name, "args": arguments, "version": "", "client": "Office.js", "runtime": "1.4"}
    try:
        return await custom_functions_call(data, sys.modules["main_editor"])
    except xlwings.XlwingsError as error:
        return {"refused": str(error)}


async def script(name, held, answers):
    """What a script tells Excel to do, what it prints, and the files that it writes."""

    class Protecting(Excel):
        async def obey(self, action):
            if action["func"] == "addSheet" and held["protected"]:
                raise RuntimeError("The workbook is protected.")
            await super().obey(action)

    shutil.rmtree(FILES, ignore_errors=True)
    FILES.mkdir()
    import_module("owxl.hosts.lite_menu").FILES = FILES
    excel = Protecting(held)
    with excel.attached(), redirect_stdout(StringIO()) as output:
        book = await custom_scripts_call(
            sys.modules["main_editor"],
            name,
            typehint_to_value={xlwings.Book: xlwings.Book(json=excel.data)},
            args=[answers] if answers else [],
        )
    return {
        "actions": excel.actions + book.json()["actions"],
        "printed": output.getvalue(),
        "files": {
            path.relative_to(FILES).as_posix(): base64.b64encode(path.read_bytes()).decode()
            for path in FILES.rglob("*.xlsx")
        },
    }


async def seconds(calls):
    start = time.perf_counter()
    for name, arguments in calls:
        await call(name, arguments)
    return time.perf_counter() - start


async def obey(request):
    name, *arguments = request
    try:
        reply = {"result": await globals()[name](*arguments)}
    except Exception:
        reply = {"error": traceback.format_exc()}
    return json.dumps(reply, default=lambda null: None)


if __name__ == "__main__":
    # xlwings looks for these at each cell, and a search that fails is slow.
    sys.modules["pyodide"] = types.ModuleType("pyodide")
    sys.modules["pyodide.ffi"] = types.SimpleNamespace(to_js=FromJavaScript, JsNull=type("JsNull", (), {}))
    for line in sys.stdin.buffer:
        print(asyncio.run(obey(json.loads(line))), flush=True)
