"""Finds a host's code in a saved workbook, and renews it. The user's macros and add-ins are kept."""

import re
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from owxl.cells import signatures
from owxl.core.errors import Problem
from owxl.hosts import LITE_STORE_ID, Host
from owxl.xlsx.package import unpack
from owxl.xlsx.saved_file import RELATED, ROOT, WORKBOOK, Element, Link, SavedFile, remove

_PANES = "webextensiontaskpanes"
_XLWINGS_MODULES = "xlwings", "Dictionary"  # Format 1 had them. They stay beside macros that may use them.
_CODE = re.compile(r"^(?!\s*(Attribute |Option |Rem Attribute |$))", re.MULTILINE)
_PLAIN = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"


def made_for(data: bytes) -> Host:
    file = SavedFile(unpack(data))
    if file.linked(WORKBOOK, "vbaProject"):
        return Host.WINDOWS
    has_lite = any(_lite_links(file, panes) for panes in file.linked(ROOT, _PANES))
    return Host.LITE if has_lite else Host.LIBREOFFICE


def with_host(file: SavedFile, reissued: bytes, host: Host, lost: list[Problem]) -> bytes:
    """`reissued` is a fresh workbook. For Lite, it holds the code."""
    _remove_lite(file, lost)
    if host is Host.LITE:
        _add_lite(file, SavedFile(unpack(reissued)))
    rows, file.rows = file.rows, {}  # Macros are changed without the cells, which may be very many.
    if with_macros := _with_macros(file, host, lost):
        file = SavedFile(unpack(with_macros))
    file.rows = rows
    return file.packed()


def _with_macros(file: SavedFile, host: Host, lost: list[Problem]) -> bytes | None:
    """The file with its macros, or None for a host that has none. Then `file` loses any that it had."""
    if file.linked(WORKBOOK, "vbaProject") and (data := _with_own_macros(file, host, lost)):
        return data
    for link in file.links(WORKBOOK, "vbaProject"):
        file.unlink(WORKBOOK, link)
    file.declare(WORKBOOK, _PLAIN)
    return host.adapt(file.packed()) if host is Host.WINDOWS else None


def _lite_links(file: SavedFile, panes: str) -> list[Link]:
    """Those of a workbook's task panes that are xlwings Lite's."""

    def is_lite(link: Link) -> bool:
        references = file.xml(link.target).iter("{*}reference")
        return any(each.get("id", "").lower() == LITE_STORE_ID for each in references)

    return list(filter(is_lite, file.links(panes, "webextension")))


def _remove_lite(file: SavedFile, lost: list[Problem]) -> None:
    for panes in file.links(ROOT, _PANES):
        for link in _lite_links(file, panes.target):
            if _has_own_python(file.xml(link.target)):
                lost.append(Problem("your own Python in xlwings Lite. Copy it from the old file's main.py."))
            file.unlink(panes.target, link)
            for each in file.xml(panes.target).findall(f"*/*[@{RELATED}id='{link.id}']"):
                remove(each.getparent())
        if not len(file.xml(panes.target)):
            file.unlink(ROOT, panes)


def _has_own_python(extension: Element) -> bool:
    ours = {Host.LITE.call_prefix + signature.name for signature in signatures()}
    code = (each.get("value", "") for each in extension.iterfind(".//{*}property[@name='main.py']"))
    functions = (each.text for each in extension.iter("{*}customFunctionIds"))
    return any("owxl upgrade" not in each for each in code) or not ours.issuperset(functions)


def _add_lite(file: SavedFile, fresh: SavedFile) -> None:
    (ours,) = fresh.links(ROOT, _PANES)
    if not (panes := file.linked(ROOT, _PANES)):
        file.adopt(ROOT, fresh, ours)
        return
    (link,), (pane,) = fresh.links(ours.target), fresh.xml(ours.target)
    file.xml(panes[0]).append(pane := deepcopy(pane))
    pane[0].set(f"{RELATED}id", file.adopt(panes[0], fresh, link).id)


def _with_own_macros(file: SavedFile, host: Host, lost: list[Problem]) -> bytes | None:
    """The file with owxl's modules renewed among the user's, or None if the old macros are to be dropped."""
    from pyopenvba import ExcelFile, PyOpenVBAError  # Only a file with macros pays for it.

    from owxl.hosts.windows import books, vba

    ours = vba.modules()
    with TemporaryDirectory() as folder:
        old = Path(folder, "old.xlsm")
        old.write_bytes(file.packed())
        try:
            with ExcelFile(old) as book:
                coded = (name for name, code in book.vba_modules().items() if _CODE.search(code))
                own = [name for name in coded if name not in (*ours, *_XLWINGS_MODULES)]
                if own and host is not Host.WINDOWS:
                    lost.append(
                        Problem(f"your macros in {', '.join(own)}, which only --for windows can hold.")
                    )
                if not own or host is not Host.WINDOWS:
                    return None
                books.write_modules(book, ours)
                if file.linked(file.linked(WORKBOOK, "vbaProject")[0]):
                    lost.append(Problem("the signature of the macros. Sign them again."))
                book.save(allow_invalidate_signature=True)
        except PyOpenVBAError:
            lost.append(
                Problem("any macros of yours, as they are locked or damaged. Copy them from the old file.")
            )
            return None
        return old.read_bytes()
