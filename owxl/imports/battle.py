"""What an after-battle .mul says became of a force's units, and which wrecks it may salvage."""

from collections.abc import Iterator
from dataclasses import replace

from owxl.catalog.index import Catalog, grouped
from owxl.core.designs import key
from owxl.imports import crews
from owxl.imports.damage import left_to_check
from owxl.imports.ids import give_ids
from owxl.imports.mul import ALLIES, ELSEWHERE, LISTED, OUR_SECTIONS, SALVAGE, SURVIVORS, Entity, Mul
from owxl.imports.owners import Claim, claims
from owxl.imports.resolve import catalogued, drop_unused_piloting, resolve
from owxl.records.imported import Entry, ImportedBattle, ImportedDamage, ImportedForce, some_of

_CHOICES_SHOWN = 3


def outcome(mul: Mul, ours: ImportedForce, catalog: Catalog) -> ImportedBattle:
    """`ours` is the force today, each unit labelled with its name in the workbook."""
    give_ids(ours)
    _name_alike(mul.entities, ours.entries, catalog)
    found, battle = claims(mul.entities, ours.entries), ImportedBattle(file_code=mul.code)
    our_record = _is_our_record(found)
    for claim in found:
        if claim.units:
            _add_ours(claim, battle, our_record)
        else:
            _add_other(claim.entity, battle, our_record)
    battle.fielded += _twins_fielded(found)
    pilots = {key(unit.pilot): unit for unit in ours.entries if key(unit.pilot)}
    for crew in mul.on_foot:
        if unit := pilots.get(key(crew.pilot)):
            battle.losses.append(replace(unit, damage=crew.damage))
    battle.remarks = [*mul.remarks, *left_to_check(claim.entity.entry for claim in found if claim.units)]
    if battle.fielded and any(entity.by_mekbay for entity in mul.entities):
        battle.remarks.append(
            "MekBay does not say who took part, so every unit in its file is taken to have."
        )
    return battle


def _is_our_record(found: list[Claim]) -> bool:
    """In an opponent's record our units are all among the enemies, where even a standing one is "salvage"."""
    certain = [claim.entity for claim in found if claim.certain]
    if any(claim.entity.section == SURVIVORS for claim in found):
        friendly = (claim for claim in found if claim.entity.section in (SURVIVORS, ALLIES))
        return not certain or any(claim.units for claim in friendly)
    # Its writer was wiped out. That was the opponent if we are among the kills, or no wreck is ours.
    wrecks = [
        claim for claim in found if claim.entity.assessed(claim.entity.entry.unit.type).damage.destroyed
    ]
    only_others = certain and wrecks and not any(claim.units or claim.entity.killed_by_us for claim in wrecks)
    return not (only_others or any(entity.killed_by_us for entity in certain))


def _name_alike(entities: list[Entity], ours: list[Entry], catalog: Catalog) -> None:
    """Give a design one name in the file and in the workbook, whether the catalogue has it or not."""
    unlisted = []
    for unit in ours:
        if found := catalogued(unit, catalog):
            unit.unit = unit.unit.completed_by(found)
        else:
            unlisted.append(unit.unit._replace(bv=None, cost=None, troops=None))
    own_designs = Catalog({key(unit.name): unit for unit in unlisted}.values())
    for entry in (*ours, *(entity.entry for entity in entities)):
        if not catalog.identify(entry.unit, entry.types) and (found := catalogued(entry, own_designs)):
            entry.unit = entry.unit._replace(name=found.name, type=entry.unit.type or found.type)
            drop_unused_piloting(entry)
        elif not entry.label:  # It is the file's.
            resolve(entry, catalog)


def _add_ours(claim: Claim, battle: ImportedBattle, our_record: bool) -> None:
    """Adds an entity that is a unit of ours, or may be one."""
    entity, unit, only_one = claim.entity, claim.units[0], len(claim.units) == 1
    entry = entity.assessed(unit.unit.type or entity.entry.unit.type)
    entry.label, damage = unit.label if only_one else "", entry.damage
    entry.unit = entry.unit._replace(type=unit.unit.type or entry.unit.type)
    damage.count_troops(unit.unit.troops or entry.unit.troops)
    if entity.section == SALVAGE and not (damage.destroyed or damage.abandoned):
        if our_record:
            damage.destroyed, damage.doubts = "among the wrecks", []
        else:
            damage.doubts.append(
                "This seems to be your opponent's record, which does not say if it survived."
            )
    elif entity.section == ELSEWHERE and not damage.destroyed:
        damage.doubts.append("It is in a part of the file that owxl does not know. Did it survive?")
    if not claim.certain:
        choices = some_of([each.label for each in claim.units], _CHOICES_SHOWN)
        enemy = "" if entity.is_on_our_side else ", or an enemy's"
        entry.whose = f"Is {entry.described} {'your' if only_one else 'one of'} {choices}{enemy}?"
    elif unit.damage.destroyed:
        battle.already_destroyed.append(unit.label)
        return
    else:
        _leave_out_earlier(damage, unit.damage)
        if not (damage.crew_dead or damage.crew_captured) and (hits := crews.wounds(entity.element)):
            battle.wounds[unit.label] = hits
    if damage:
        battle.losses.append(entry)
    elif claim.certain and entity.was_deployed:
        battle.fielded.append(unit.label)


def _leave_out_earlier(damage: ImportedDamage, earlier: ImportedDamage) -> None:
    """The file shows a unit's state, with whatever it brought to the battle."""
    if damage.troops_lost >= earlier.troops_lost:
        damage.troops_lost -= earlier.troops_lost
    elif damage.troops_lost and not damage.destroyed:
        damage.doubts.append(
            f"The Log has {earlier.troops_lost} lost already, and the file only {damage.troops_lost}. "
            "Keep this row if it began the game at full strength."
        )
    if earlier.structure and damage.needs_repair and not damage.destroyed:
        damage.doubts.append("The Log has it damaged already: keep only what is new.")


def _add_other(entity: Entity, battle: ImportedBattle, our_record: bool) -> None:
    """Adds an entity that is none of the workbook's units."""
    entry = entity.assessed(entity.entry.unit.type)
    entry.damage.count_troops(entry.unit.troops)
    if _may_be_salvage(entity, our_record):
        battle.wrecks.append(entry)
    elif entity.section in OUR_SECTIONS and entry.damage and our_record:
        entry.whose = f"{entry.described} is not on your roster. Name its unit, or delete the row."
        battle.losses.append(entry)
    else:
        battle.passed_over.append(entry.unit.name)


def _twins_fielded(found: list[Claim]) -> Iterator[str]:
    """If the file has as many like units as the force, all took part, whichever is which."""
    unsure = (
        claim
        for claim in found
        if claim.units and not claim.certain and claim.entity.is_on_our_side and claim.entity.was_deployed
    )
    for twins in grouped((id(claim.units), claim) for claim in unsure).values():
        if len(twins) == len(twins[0].units) > 1:
            yield from (unit.label for unit in twins[0].units if not unit.damage.destroyed)


def _may_be_salvage(entity: Entity, our_record: bool) -> bool:
    damage = entity.entry.damage
    if entity.section == SALVAGE and our_record:
        return entity.killed_by_us or damage.may_be_wreck
    return entity.among_wrecks or (entity.section in (LISTED, ELSEWHERE) and bool(damage.destroyed))
