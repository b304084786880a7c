"""Finds an imported unit in the catalogue. What the source says stands, and the catalogue fills the gaps."""

from owxl.catalog.index import Catalog
from owxl.core.designs import VEHICLES, Unit
from owxl.core.units import UnitType
from owxl.records.imported import Entry

_NO_ANTI_MECH_SKILL = 8


def catalogued(entry: Entry, catalog: Catalog) -> Unit | None:
    """The unit that the entry names. Taking an older, shorter name is noted."""
    if found := catalog.identify(entry.unit, entry.types):
        return found
    is_vehicle = entry.types and entry.types[0] in VEHICLES
    if is_vehicle and (found := catalog.lengthened(entry.unit.name, entry.types)):
        entry.notes.append(f'Imported as "{entry.unit.name}".')
        return found
    return catalog.identify(entry.unit, entry.possible_types) if entry.possible_types else None


def resolve(entry: Entry, catalog: Catalog) -> None:
    given = entry.unit
    if found := catalogued(entry, catalog):
        entry.unit = given.completed_by(found)
        if given.bv and found.bv and given.bv != found.bv:
            entry.notes.append(f"The catalogue's BV is {found.bv:,}: check the variant.")
    else:
        if entry.ship:
            entry.unit = given._replace(kind=entry.ship)
            entry.notes.append(f"Taken as a {entry.ship}.")
        else:
            entry.unit = given._replace(type=given.type or next(iter(entry.types), None))
        if catalog.units:
            likely = catalog.suggestion(given, entry.types)
            entry.notes.append(
                "Not in the catalogue." + (f' Did you mean "{likely.name}"?' if likely else "")
            )
    drop_unused_piloting(entry)


def drop_unused_piloting(entry: Entry) -> None:
    """MegaMek and MekBay write 8 for infantry with no anti-'Mech skill, and a ProtoMech has no such skill."""
    unit = entry.unit
    untrained = unit.type is UnitType.INFANTRY and not unit.is_anti_mech
    if unit.type is UnitType.PROTOMECH or (untrained and entry.piloting == _NO_ANTI_MECH_SKILL):
        entry.piloting = None
