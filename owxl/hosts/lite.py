"""Excel on Mac, Windows and the web: the xlwings Lite add-in, with owxl in the workbook or as a plugin."""

import json
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from xml.sax.saxutils import quoteattr

from lxml import etree

from owxl.cells import signatures
from owxl.core.files import read_bytes, replace_file
from owxl.hosts import LITE_STORE_ID, Diagnosis, Host
from owxl.hosts.embedded import main_py, requirements
from owxl.hosts.plugin import wheel, wheel_name
from owxl.sheets.calls import PREFIXES
from owxl.sheets.contents import CALC_SHEET
from owxl.systems.kinds import KINDS
from owxl.xlsx.cell_text import cells_in
from owxl.xlsx.package import Parts, pack, unpack
from owxl.xlsx.sheet_xml import sheet_parts

_PREFIX = Host.LITE.call_prefix
# The versions in a workbook that Lite itself saved.
_VERSIONS = {"pyodideVersion": "0.27.5", "addinVersion": "1.0.0.0-35"}
_STEPS = """\
Wrote owxl's plugin for xlwings Lite: {wheel}

1. In Excel, open your workbook, choose Home > Add-ins and add xlwings Lite.
2. In Lite's menu choose Files > Import/Export, and drop that file there.
3. In Lite's requirements.txt tab, add this line. If that tab names an xlwings before {xlwings}, raise it.
       /data/{wheel.name}
4. Restart Lite from its menu. Then =OW_REPAIR(1574200) gives 393550.

Ctrl+Shift+M (Cmd on a Mac) shows owxl's commands as buttons. Repeat steps 3 and 4 in each workbook.
A workbook from owxl new --for lite carries owxl, and needs only step 1."""

_FORMULA_CELL = re.compile(rb'(<c r="(\w+)"[^<>]*)><f([^<>/]*)>([^<]*)')
_OPEN_XML = "http://schemas.openxmlformats.org"
_OFFICE = "http://schemas.microsoft.com/office"
_SHEET = f"{_OPEN_XML}/spreadsheetml/2006/main"
_RELATIONSHIPS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_EXTENSION = f"""\
<we:webextension xmlns:we="{_OFFICE}/webextensions/webextension/2010/11" \
xmlns:a="{_OPEN_XML}/drawingml/2006/main" id="{{{{6F0B7C52-3A41-4D8E-9B27-0C5E1D9A4F63}}}}">\
<we:reference id="{LITE_STORE_ID}" version="1.0.0.0" store="en-US" storeType="OMEX"/>\
<we:alternateReferences/><we:properties>{{properties}}</we:properties><we:bindings/><we:snapshot/><we:extLst>\
<a:ext uri="{{{{D87F86FE-615C-45B5-9D79-34F1136793EB}}}}"><we:containsCustomFunctions/></a:ext>\
<a:ext uri="{{{{7C84B067-C214-45C3-A712-C9D94CD141B2}}}}">\
<we:customFunctionIdList>{{functions}}</we:customFunctionIdList></a:ext></we:extLst></we:webextension>"""
_TASK_PANES = f"""\
<wetp:taskpanes xmlns:wetp="{_OFFICE}/webextensions/taskpanes/2010/11">\
<wetp:taskpane dockstate="right" visibility="1" width="350" row="1">\
<wetp:webextensionref xmlns:r="{_RELATIONSHIPS}" r:id="rIdwebextension"/></wetp:taskpane></wetp:taskpanes>"""
_DYNAMIC_ARRAYS = f"""\
<metadata xmlns="{_SHEET}" xmlns:xda="{_OFFICE}/spreadsheetml/2017/dynamicarray"><metadataTypes count="1">\
<metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" \
splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1" cellMeta="1"/>\
</metadataTypes><futureMetadata name="XLDAPR" count="1"><bk><extLst>\
<ext uri="{{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}}"><xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/>\
</ext></extLst></bk></futureMetadata><cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>\
</metadata>"""


def adapt(xlsx: bytes) -> bytes:
    parts = unpack(xlsx)
    names = [signature.name for signature in signatures()]
    for name, part in parts.items():
        if name.startswith("xl/worksheets/sheet"):
            parts[name] = _with_add_in_calls(part, names)
    code = main_py(*_kinds_of(parts))
    settings = {"main.py": code, "requirements.txt": requirements(), **_VERSIONS}
    extension = _EXTENSION.format(
        properties="".join(
            f'<we:property name="{name}" value={quoteattr(json.dumps(value))}/>'
            for name, value in settings.items()
        ),
        functions="".join(f"<we:customFunctionIds>{_PREFIX}{name}</we:customFunctionIds>" for name in names),
    )
    _add(
        parts,
        "xl/metadata.xml",
        _DYNAMIC_ARRAYS,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml",
        owner="xl/_rels/workbook.xml.rels",
        relation=f"{_RELATIONSHIPS}/sheetMetadata",
    )
    for name, xml, kind, owner in (
        ("taskpanes", _TASK_PANES, "webextensiontaskpanes", "_rels/.rels"),
        ("webextension1", extension, "webextension", "xl/webextensions/_rels/taskpanes.xml.rels"),
    ):
        content_type = f"application/vnd.ms-office.{kind}+xml"
        relation = f"{_OFFICE}/2011/relationships/{kind}"
        _add(parts, f"xl/webextensions/{name}.xml", xml, content_type, owner=owner, relation=relation)
    return pack(parts)


def _kinds_of(parts: Parts) -> Sequence[str]:
    """The kind that heads a workbook's Calc sheet. Any other workbook may become any kind."""
    calc = parts.get(sheet_parts(parts).get(CALC_SHEET, ""), b"")
    heading = [cell.value for cell in cells_in(calc.partition(b"</row>")[0]).values()]
    return [str(heading[1])] if heading[:1] == ["owxl"] else KINDS


def _wheel_path(folder: Path | None) -> Path:
    return (folder or Path()).absolute() / wheel_name()


def set_up(folder: Path | None) -> str:
    """Only the user can give the plugin to Lite, which keeps its files inside Excel."""
    replace_file(_wheel_path(folder), wheel())
    return _STEPS.format(wheel=_wheel_path(folder), xlwings=version("xlwings"))


def is_set_up(folder: Path | None) -> bool:
    return _wheel_path(folder).is_file()


def undo(folder: Path | None) -> str:
    _wheel_path(folder).unlink(missing_ok=True)
    return (
        f"{_wheel_path(folder)} is gone. In xlwings Lite, delete its line from each workbook's "
        "requirements.txt, and then its copy under Files > Import/Export."
    )


def examine(folder: Path | None) -> list[Diagnosis]:
    unseen = Diagnosis("owxl cannot see into xlwings Lite. There, =OW_REPAIR(1574200) should give 393550.")
    if not is_set_up(folder):
        return [unseen]
    if read_bytes(path := _wheel_path(folder)) == wheel():
        return [Diagnosis(f"{path} is this owxl's plugin."), unseen]
    cure = f"Follow the steps of: owxl setup lite{f' --profile {folder}' if folder else ''}"
    return [Diagnosis(f"{path} is damaged, or from another copy of owxl.", cure), unseen]


def _with_add_in_calls(sheet: bytes, names: list[str]) -> bytes:
    """The sheet with each owxl call stored as Excel stores an add-in's."""
    if not any(prefix.encode() in sheet for prefix in PREFIXES):
        return sheet
    # Text and sheet names are matched too, so that what they hold is passed over.
    tokens = re.compile(rf""""[^"]*"|'[^']*'|(?<![\w.])({"|".join(names)})\(""")

    def stored(cell: re.Match[bytes]) -> bytes:
        opening, place, kind, text = map(bytes.decode, cell.groups())
        renamed = tokens.sub(lambda token: _PREFIX * bool(token[1]) + token[0], text)
        # A fixed array stays fixed: a spill that failed would leave blanks where errors belong.
        if renamed != text and not kind:
            opening, kind = f'{opening} cm="1"', f' t="array" ref="{place}"'
        return f"{opening}><f{kind}>{renamed}".encode()

    return _FORMULA_CELL.sub(stored, sheet)


def _add(parts: Parts, name: str, xml: str, content_type: str, *, owner: str, relation: str) -> None:
    parts[name] = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'.encode()
    parts.setdefault(owner, f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships"/>'.encode())
    target = name.removeprefix(owner.partition("_rels/")[0])
    identity = f"rId{relation.rpartition('/')[2]}"
    _append(parts, owner, "Relationship", Id=identity, Type=relation, Target=target)
    _append(parts, "[Content_Types].xml", "Override", PartName=f"/{name}", ContentType=content_type)


def _append(parts: Parts, name: str, tag: str, **attributes: str) -> None:
    root = etree.fromstring(parts[name])
    etree.SubElement(root, f"{{{root.nsmap[None]}}}{tag}", attributes)
    parts[name] = etree.tostring(root, encoding="utf-8")
