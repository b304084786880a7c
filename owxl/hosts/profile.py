"""owxl's entries in the files that it shares with the user in a LibreOffice profile."""

from dataclasses import dataclass
from pathlib import Path

from lxml import etree
from platformdirs import user_config_path

from owxl.app.menu import GROUPS
from owxl.core.errors import RuleError
from owxl.core.files import read_bytes, replace_file
from owxl.hosts import basic, basic_menu

STANDARD = Path("basic/Standard")
_INDEX = STANDARD / "script.xlb"
_SETTINGS = "registrymodifications.xcu"
_LIBRARY = "{http://openoffice.org/2000/library}"
_REGISTRY = "{http://openoffice.org/2001/registry}"
_BINDINGS = "/org.openoffice.Office.Events/ApplicationEvents/Bindings"
_MENU_BAR = "/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar"
_MENU = "owxl"
_EVENTS = ("OnLoadFinished", "OnLoad")  # Each takes one macro, and the user may have taken the first.


@dataclass(frozen=True)
class Profile:
    user: Path

    @staticmethod
    def at(folder: Path | None) -> "Profile":
        """`folder` holds `user`, or is `user` itself, which LibreOffice's help calls the profile."""
        folder = (folder or user_config_path("libreoffice", appauthor=False, roaming=True) / "4").resolve()
        return Profile(folder if (folder / _INDEX).is_file() else folder / "user")

    @property
    def folder(self) -> Path:
        return self.user.parent

    @property
    def exists(self) -> bool:
        return (self.user / _SETTINGS).is_file()

    @property
    def has_entries(self) -> bool:
        listed = _our_modules(parsed(self.user / _INDEX))
        return len(listed) == len(basic.NAMES) and _has_settings(parsed(self.user / _SETTINGS))

    def list_modules(self, names: tuple[str, ...]) -> None:
        """List these as our modules of the Standard library, after the user's."""
        library = parsed(self.user / _INDEX)
        for entry in _our_modules(library):
            library.remove(entry)
        for name in names:
            etree.SubElement(library, f"{_LIBRARY}element", {f"{_LIBRARY}name": name})
        _save(self.user / _INDEX, library)

    def keep_settings(self, wanted: bool) -> None:
        """Have LibreOffice show our menu, and run our macro whenever it opens a document; or no longer."""
        settings = parsed(self.user / _SETTINGS)
        ours = [*_our_bindings(settings), *_our_menus(settings)]
        if _has_settings(settings) if wanted else not ours:
            return
        if (self.folder / ".lock").exists():  # On closing, it would write its old settings back.
            raise RuleError("LibreOffice is open. Close it and try again. If it crashed, start and close it.")
        for item in ours:
            settings.remove(item)
        if wanted:
            _add_binding(settings)
            settings.append(_menu())
        _save(self.user / _SETTINGS, settings)


def parsed(path: Path) -> etree._Element:
    try:
        return etree.fromstring(read_bytes(path))
    except etree.XMLSyntaxError:
        raise RuleError(f"{path} is damaged. Mend it in LibreOffice: Help > Restart in Safe Mode.") from None


def _save(path: Path, root: etree._Element) -> None:
    replace_file(path, etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True))


def _our_modules(library: etree._Element) -> list[etree._Element]:
    return [entry for entry in library if entry.get(f"{_LIBRARY}name") in basic.NAMES]


def _our_bindings(settings: etree._Element) -> list[etree._Element]:
    return [item for item in settings if item.findtext("node/prop/value") == basic.ON_LOAD]


def _our_menus(settings: etree._Element) -> list[etree._Element]:
    items = (item for item in settings if item.get(f"{_REGISTRY}path") == _MENU_BAR)
    return [item for item in items if any(node.get(f"{_REGISTRY}name") == _MENU for node in item)]


def _has_settings(settings: etree._Element) -> bool:
    def texts(menu: etree._Element) -> set[str]:
        """LibreOffice rewrites a menu in its own order, with empty values for what we left out."""
        return {value.text for value in menu.iter("value") if value.text}

    return bool(_our_bindings(settings)) and list(map(texts, _our_menus(settings))) == [texts(_menu())]


def _menu() -> etree._Element:
    item = etree.Element("item", {f"{_REGISTRY}path": _MENU_BAR})
    in_calc = {"Context": "com.sun.star.sheet.SpreadsheetDocument"}
    menu = _node(item, _MENU, Title="owx~l", **in_calc)  # Calc has a use for Alt with each other letter.
    entries = etree.SubElement(menu, "node", {f"{_REGISTRY}name": "Submenu"})
    for group in GROUPS.values():
        if len(entries):
            _node(entries, f"item{len(entries):02}", URL="private:separator", **in_calc)
        for key, title, letter, *_ in group:
            marked, address = title.replace(letter, f"~{letter}", 1), basic_menu.address(key, title)
            _node(entries, f"item{len(entries):02}", Title=marked, URL=address, **in_calc)
    return item


def _node(parent: etree._Element, name: str, **properties: str) -> etree._Element:
    node = etree.SubElement(parent, "node", {f"{_REGISTRY}name": name, f"{_REGISTRY}op": "replace"})
    for key, value in properties.items():
        prop = etree.SubElement(node, "prop", {f"{_REGISTRY}name": key, f"{_REGISTRY}op": "fuse"})
        etree.SubElement(prop, "value").text = value
    return node


def _add_binding(settings: etree._Element) -> None:
    taken = {
        node.get(f"{_REGISTRY}name")
        for item in settings
        if item.get(f"{_REGISTRY}path") == _BINDINGS
        for node in item
        if node.findtext("prop/value")
    }
    if not (free := [event for event in _EVENTS if event not in taken]):
        cure = "In LibreOffice, clear Open Document under Tools > Customize > Events."
        raise RuleError(f"Your own macros take each event that owxl could use. {cure}")
    item = etree.SubElement(settings, "item", {f"{_REGISTRY}path": _BINDINGS})
    _node(item, free[0], BindingURL=basic.ON_LOAD)
