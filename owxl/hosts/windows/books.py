"""The two files that carry owxl's VBA: a workbook with macros, and the add-in with its ribbon tab."""

import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree
from lxml.builder import ElementMaker
from pyopenvba import ExcelFile

from owxl.app.menu import GROUPS, Command
from owxl.hosts.windows import vba
from owxl.hosts.windows.settings import ADD_IN
from owxl.sheets.look import RULE
from owxl.xlsx.package import pack, unpack

_PLAIN = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_WITH_MACROS = b"application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_RIBBON = "customUI/customUI14.xml"
_RIBBON_LINK = (
    f'<Relationship Id="ribbon" Target="{_RIBBON}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/></Relationships>'
)
_UI = "http://schemas.microsoft.com/office/2009/07/customui"
# Office's own icons. A new command needs none.
_ICONS = {
    "new": "FileNew",
    "imports": "FileOpen",
    "house_rules": "PropertySheet",
    "unit_prices": "AccountingFormat",
    "explain": "FormulaEvaluate",
    "check": "ErrorChecking",
    "paperwork": "FilePrint",
    "upgrade": "UpgradeWorkbook",
}
_ANY_ICON = "MacroPlay"
_AUTHORS = re.compile(rb"(<dc:creator>|<cp:lastModifiedBy>)[^<]*")


def write_modules(book: ExcelFile, modules: Mapping[str, str]) -> None:
    for name, source in modules.items():
        if name in book.module_names():
            book.set_module(name, source)
        else:
            book.vba_project().add_module(name, source)


def with_macros(xlsx: bytes) -> bytes:
    parts = unpack(xlsx)
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(_PLAIN, _WITH_MACROS)
    with TemporaryDirectory() as folder:
        path = Path(folder, "book.xlsm")
        path.write_bytes(pack(parts))
        with ExcelFile(path) as book:
            book.add_vba_project()
            write_modules(book, vba.modules())
            book.save()
        return pack(unpack(path.read_bytes()))


def add_in(settings: Path) -> bytes:
    """The add-in for one PC, whose settings are in the given folder."""
    own = {
        "ThisWorkbook": vba.source("ThisWorkbook.cls", add_in=ADD_IN),
        "owxl_menu": vba.source("owxl_menu.bas"),
        "owxl_edits": vba.source("owxl_edits.bas", line=RULE),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, ADD_IN)
        with ExcelFile.create_new(path) as book:
            book.vba_project().delete_module("Module1")
            write_modules(book, vba.modules(str(settings)) | own)
            book.save()
        parts = unpack(path.read_bytes())
    parts["docProps/core.xml"] = _AUTHORS.sub(rb"\1owxl", parts["docProps/core.xml"])
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Relationships>", _RIBBON_LINK.encode())
    return pack(parts | {_RIBBON: _ribbon()})


def _ribbon() -> bytes:
    ui = ElementMaker(namespace=_UI, nsmap={None: _UI})

    def button(command: Command) -> object:
        return ui.button(
            {"tag": command.key},
            id=f"owxl_{command.key}",
            label=command.title,
            keytip=command.letter.upper(),
            supertip=command.help,
            imageMso=_ICONS.get(command.key, _ANY_ICON),
            size="large",
            onAction="owxlRun",
        )

    groups = (
        ui.group(*map(button, commands), id=f"owxlGroup{number}", label=label)
        for number, (label, commands) in enumerate(GROUPS.items())
    )
    troubleshoot = ui.button(
        id="owxlTroubleshoot",
        label="Troubleshoot",
        supertip="Says why owxl's functions fail, and tries them again.",
        imageMso="Help",
        size="large",
        onAction="owxlTroubleshoot",
    )
    tab = ui.tab(
        *groups,
        ui.group(troubleshoot, id="owxlHelp", label="Help"),
        id="owxlTab",
        label="owxl",
    )
    return etree.tostring(ui.customUI(ui.ribbon(ui.tabs(tab))))
