"""Which of owxl's files xlwings Lite needs, whether a workbook carries them or the plugin does."""

import json
import re
from collections.abc import Collection, Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from owxl.app.menu import COMMANDS, Command
from owxl.cells import signatures
from owxl.hosts.lite_cells import SIGNATURES
from owxl.systems import SYSTEMS
from owxl.systems.kinds import SYSTEM_OF
from owxl.xlsx.package import unpack

# lxml and pydantic are compiled, so their versions come with Pyodide's.
LIBRARIES = ("pydantic", "lxml", "openpyxl")

_ROOT = Path(__file__).parents[2]
_ONLY_PYDANTIC = {"core", "houserules", "records", "systems", "cells", "sheets"}
_IMPORT = re.compile(r"^( *)from (owxl[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
_COMMENT = re.compile(r"(^ *|  )# .*$", re.MULTILINE)
_DOCSTRING = re.compile(r'(\A|:\n +)""".*?"""', re.DOTALL)


def scripts() -> list[Command]:
    return [command for command in COMMANDS.values() if command.in_pyodide]


def files_for(kinds: Collection[str]) -> dict[str, bytes]:
    """By path: every function and script, but the replays and the forms of these kinds of workbook alone."""
    from owxl.paperwork.forms import forms_in_use  # It loads every system, which only Lite's files need.

    loaded_by_name = [
        *(f"owxl.app.menu.{command.key}" for command in scripts()),
        *(f"{each.package}.{part}" for each in SYSTEMS.values() for part in ("functions", "rules.tables")),
        *(f"{system.package}.workbook" for system in SYSTEMS.values()),
        *(f"{SYSTEM_OF[kind].package}.workbook.layout" for kind in kinds if kind in SYSTEM_OF),
    ]
    sources = _with_imports(["owxl.hosts.lite_cells", "owxl.hosts.lite_menu", *loaded_by_name])
    sources |= {path for folder in {each.parent for each in sources} for path in folder.glob("*.toml")}
    files = {path.relative_to(_ROOT).as_posix(): _bare(path).encode() for path in sources}
    files[SIGNATURES.relative_to(_ROOT).as_posix()] = json.dumps(signatures()).encode()
    forms = (form.path for form in forms_in_use(None, None) if any(map(form.suits, kinds)))
    files |= {f"owxl/templates/{path.name}": _uncompressed(path.read_bytes()) for path in forms}
    files["owxl/templates/.keep"] = b""  # Some kinds have no form, and printing looks in the folder.
    return dict(sorted(files.items()))


def _with_imports(modules: list[str]) -> set[Path]:
    found: set[Path] = set()
    while modules:
        module = modules.pop()
        place = _ROOT.joinpath(*module.split("."))
        for path in place.with_suffix(".py"), place / "__init__.py":
            if path not in found and path.is_file():
                found.add(path)
                modules += [module.rpartition(".")[0] or module, *_imports(path.read_text("utf-8"))]
    return found


def _imports(source: str) -> Iterator[str]:
    """The upper layers import what Pyodide cannot load inside a function, so that is not followed there."""
    for indented, module, names in _IMPORT.findall(source):
        if not indented or not _ONLY_PYDANTIC.isdisjoint(module.split(".")[1:2]):
            yield module
            yield from (f"{module}.{name}" for name in re.findall(r"\b[a-z]\w*", names.partition("#")[0]))


def _bare(path: Path) -> str:
    """A file without its comments and docstrings. The functions' help is in their saved signatures."""
    return _DOCSTRING.sub(r'\1""', _COMMENT.sub("", path.read_text("utf-8")))


def _uncompressed(xlsx: bytes) -> bytes:
    """The forms are much alike, so they compress far better together than each alone."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in unpack(xlsx).items():
            archive.writestr(ZipInfo(name), part)
    return file.getvalue()
