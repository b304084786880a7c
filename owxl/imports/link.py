"""A MekBay link, which holds its force in the address itself. It is read or made, never fetched."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode

from owxl.catalog.index import grouped
from owxl.catalog.table import LONGEST_NAME
from owxl.core.designs import TROOPS, Unit, chassis_and_model, family, other_names, squad_size
from owxl.core.errors import RuleError, quoted
from owxl.core.units import UnitType
from owxl.records.imported import REGULAR, Entry, ImportedForce, check_unit_count, with_single_skill

_ADDRESS = r"https?://|web\+mekbay://|(?<![/.])(?:www\.)?mekbay\.com/?\?"
_LINK = re.compile(rf"\s*[\"'<]?({_ADDRESS}|\??(units|mul_ids|instance|operation|shareUnit)=)", re.IGNORECASE)
_NEXT_LINK = re.compile(rf"\s+(?=[\"'<]?(?:{_ADDRESS}))", re.IGNORECASE)
_UUID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_UNIT = re.compile(rf"({_UUID}|\w{{1,{LONGEST_NAME}}})((?::[0-8]?)*)", re.ASCII)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SHIPS = {
    "DS": "DropShip",
    "DA": "DropShip",
    "JS": "JumpShip",
    "WS": "WarShip",
    "SC": "Small Craft",
    "SS": "Space Station",
}
_PREFIXES: dict[str, tuple[UnitType, ...]] = {
    **dict.fromkeys(("BM", "IM"), (UnitType.MECH,)),
    **dict.fromkeys(("AF", "CF"), (UnitType.AEROSPACE,)),
    **dict.fromkeys(_SHIPS, ()),
    "PM": (UnitType.PROTOMECH,),
    "CV": family(UnitType.VEHICLE),
    "SV": family(UnitType.SUPPORT),
    "BA": family(UnitType.BATTLE_ARMOR),
    "CI": TROOPS,
}
_SEPARATORS = re.compile("[|~;]")
_COPY_AGAIN = "Copy the whole link from MekBay again, and put quotes around it."


def link_to(name: str, entries: list[Entry]) -> str:
    """The link that opens these units on MekBay. It has no place for pilots' names, or for ids."""
    groups = []
    for group, members in grouped((_SEPARATORS.sub(" ", each.group), each) for each in entries).items():
        units = ",".join(
            _link_id(each.unit) + ("" if each.skills == REGULAR else ":{}:{}".format(*each.skills))
            for each in members
        )
        groups.append(f"{group}~{units}" if group else units)
    fields = {"gs": "cbt", "units": "|".join(groups)} | ({"name": name} if name else {})
    return f"https://mekbay.com/?{urlencode(fields, safe=':,', quote_via=quote)}"


def _link_id(unit: Unit) -> str:
    """The catalogue's, or else one that is made as MekBay makes them."""
    if unit.link_id:
        return unit.link_id
    chassis, model = chassis_and_model(unit)
    if unit.type is UnitType.MECH:
        chassis = next(iter(other_names(chassis)), chassis)  # Without its Clan name.
    prefix = next((prefix for prefix, types in _PREFIXES.items() if unit.type in types[:1]), "CV")
    return re.sub(r"\W", "", f"{prefix}{chassis}_{model}", flags=re.ASCII).rstrip("_")


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def read_link(text: str) -> ImportedForce:
    """A saved file may have several links, and a mail may have broken one over lines."""
    force, *others = map(_force, _NEXT_LINK.split(text.strip()))
    force.entries += (entry for other in others for entry in other.entries)
    check_unit_count(len(force.entries))
    if others:
        force.remarks.append(f"These {len(others) + 1:,} links are taken as one force.")
    return force


def _force(link: str) -> ImportedForce:
    query = link.strip().strip('"<>').removeprefix("'").split("?", 1)[-1].replace("&amp;", "&")
    fields = {name.lower(): value for name, value in parse_qsl(re.sub(r"[\r\n]", "", query))}
    lists = {name: fields[name] for name in ("units", "mul_ids") if name in fields}
    if not lists and "shareunit" in fields:  # One unit's page.
        lists = {"units": fields["shareunit"]}
    if not lists and ("instance" in fields or "operation" in fields):
        raise RuleError(
            "This link points to a force kept on MekBay, and holds no units. "
            "In MekBay, export the force as CSV or Excel, and import that file."
        )
    check_unit_count(sum(groups.count(",") + groups.count("|") + 1 for groups in lists.values()))
    entries = []
    for name, groups in lists.items():
        for group in groups.split("|"):
            heading, _, units = group.rpartition("~")
            for unit in filter(None, map(str.strip, units.split(","))):
                entries.append(_entry(unit, name == "mul_ids", fields.get("gs", "").lower() == "as"))
                entries[-1].formations = (unquote(heading.partition(";")[0]).strip(),)
    if not entries:
        raise RuleError(f"This link holds no units. {_COPY_AGAIN}")
    return ImportedForce(entries, fields.get("name", "").strip())


def _entry(text: str, numbered: bool, alpha_strike: bool) -> Entry:
    if not (found := _UNIT.fullmatch(text)) or (numbered and not re.fullmatch("[0-9]{1,9}", found[1])):
        raise RuleError(f"{quoted(text)} in the link is not a unit with skills from 0 to 8. {_COPY_AGAIN}")
    entry = (
        Entry(Unit(f"Master Unit List {found[1]}", mul_id=int(found[1]))) if numbered else _named(found[1])
    )
    # Each of the crew has a pair of skills. The first drives, and a second is the gunner.
    gunnery, piloting, gunners_gunnery = [*found[2].split(":")[1:], "", "", ""][:3]
    if alpha_strike:
        return with_single_skill(entry, int(gunnery or REGULAR[0]))
    entry.gunnery, entry.piloting = int(gunners_gunnery or gunnery or REGULAR[0]), int(piloting or REGULAR[1])
    return entry


def _named(link_id: str) -> Entry:
    """An id has lost its name's spaces and hyphens, but it still reads well enough to keep."""
    if "-" in link_id:
        return Entry(Unit(f"MekBay unit {link_id}", link_uuid=link_id))
    prefix = link_id[:2].upper()
    chassis, _, model = (link_id[2:] if prefix in _PREFIXES else link_id).partition("_")
    name = " ".join(f"{_WORD_BREAK.sub(' ', chassis)} {model.replace('Sqd', ' Sqd')}".split()) or link_id
    unit = Unit(name, link_id=link_id, troops=squad_size(model), kind=_SHIPS.get(prefix, ""))
    return Entry(unit, _PREFIXES.get(prefix, ()))
