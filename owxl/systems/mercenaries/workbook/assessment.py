"""Assesses a command: its staffing, starting outfit, Dragoons Rating and repair hours."""

from fractions import Fraction

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, nearest, percent
from owxl.core.names import fold
from owxl.core.quote import Answer, Quote
from owxl.records.layout import Inputs
from owxl.systems.mercenaries.rules import outfit, rating, staff, workshop
from owxl.systems.mercenaries.rules.names import ARMS, TECHNICAL, Duty
from owxl.systems.mercenaries.rules.outfit import Tech
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.formations import crew_of
from owxl.systems.mercenaries.workbook.inputs import Identity, Tenure, Vessel, Week
from owxl.systems.mercenaries.workbook.report import (
    Dragoons,
    Outfit,
    Post,
    TechnicalSupport,
    Workweek,
)
from owxl.systems.mercenaries.workbook.roster import Roster

_CREWS = {Duty.MECH: "MechWarriors", Duty.AEROSPACE: "Aerospace pilots", Duty.VEHICLE: "Vehicle crewmen"}


def posts(roster: Roster) -> list[Post]:
    tables, technicians = roster.tables, roster.serving_as(*TECHNICAL)
    companies = Fraction(roster.lances, tables.staff.sub_units_per_company) + roster.platoons
    battalions = len({fold(asset.machine.battalion) for asset in roster.assets} - {""})
    needs = [
        (name, Quote.of(f"For {roster.machines(arm):,} machines", crew, "Payroll"), roster.serving_as(arm))
        for arm, name in _CREWS.items()
        if (crew := sum(crew_of(tables, asset) for asset in roster.assets if asset.arm is arm))
    ]
    rule = "Personnel Support"
    needs += [
        ("Astechs", staff.astechs(tables, technicians), roster.serving_as(*TECHNICAL, astech=True)),
        (
            "Administrators",
            staff.administrators(tables, companies, technicians),
            roster.serving_as(Duty.ADMINISTRATOR),
        ),
        (
            "High-level administrators",
            Quote.of(f"For {counted(battalions, 'battalion')}", battalions, rule),
            roster.serving_as(Duty.SPECIALIST),
        ),
        ("Negotiators", Quote.of("For the command", 1, rule), roster.serving_as(Duty.NEGOTIATOR)),
        ("Medics", staff.medics(tables, roster.headcount), roster.serving_as(Duty.MEDIC)),
    ]
    crews = ("Infantry", _troopers(roster), Duty.INFANTRY), ("Ship crews", _ship_crews(roster), Duty.VESSEL)
    needs += [(name, need, roster.serving_as(duty)) for name, need, duty in crews if need.amount]
    return [
        Post(name, need.amount, serving, max(need.amount - serving, 0) or None, need.working)
        for name, need, serving in needs
    ]


def _troopers(roster: Roster) -> Quote:
    infantry = (asset for asset in roster.assets if asset.arm is Duty.INFANTRY)
    troopers = sum(crew_of(roster.tables, asset) for asset in infantry)
    return Quote.of(f"For {counted(roster.machines(Duty.INFANTRY), 'unit')}", troopers, "Payroll")


def _ship_crews(roster: Roster) -> Quote:
    """An auxiliary ship is crewed by its owner."""
    listed, crews = roster.tables.rolls.ships, []
    for ship in (each for each in roster.ships if each.tenure is not Tenure.AUXILIARY):
        table = listed.dropships if ship.vessel is Vessel.DROPSHIP else listed.jumpships
        if (row := table.get(ship.dropship)) and (crew := row.get("Crew")):
            crews.append(Quote.of(ship.dropship, crew, "Availability Table"))
        else:
            lacking = f"set {table.key}.{ship.dropship} for its crew" if ship.dropship else "it has no class"
            crews.append(Quote.of(f"A captain for {ship.label}", 1, lacking))
    return Quote.total(crews)


def support(roster: Roster, staffing: list[Post]) -> TechnicalSupport:
    needed, supplied = roster.hours_needed, roster.hours_usable
    shortages = ", ".join(f"{post.name} {post.short}" for post in staffing if post.short)
    return TechnicalSupport(
        needed, supplied, Fraction(supplied.amount, needed) if needed else None, shortages or "None"
    )


def starting_outfit(inputs: Inputs, roster: Roster, identity: Identity) -> Outfit:
    tables = inputs.league.at(0).tables(Tables)
    technology = equipment = level_2 = clan = stockpile = war_chest = None
    if crews := roster.quality(*_CREWS):
        technology = outfit.technology_rating(tables, crews, identity.years, identity.connected)
        share, machines = Fraction(technology.value), roster.machines(Duty.MECH, Duty.VEHICLE)
        equipment = outfit.equipment_rating(tables, share, identity.lower)
        stockpile = outfit.stockpile(tables, machines, identity.years, share, identity.lower)
        with inputs.checking(identity):
            level_2 = outfit.technology_split(tables, share, identity.clantech, Tech.LEVEL_2)
            clan = outfit.technology_split(tables, share, identity.clantech, Tech.CLAN)
    largest = Duty.MECH if roster.serving_as(Duty.MECH) else max(ARMS, key=roster.serving_as)
    main_body = roster.quality(Duty(identity.main_body or largest))
    if main_body and roster.sub_units:
        companies = Fraction(roster.sub_units, tables.staff.sub_units_per_company)
        war_chest = outfit.war_chest(tables, companies, main_body)
    elif identity.main_body and not main_body and roster.members:
        inputs.refuse(
            identity, f"Nobody on People serves in the {identity.main_body} arm. Choose another.", "main_body"
        )
    return Outfit(technology, equipment, level_2, clan, stockpile, war_chest)


def dragoons(roster: Roster, identity: Identity, record: Quote) -> Dragoons:
    tables, quality = roster.tables, roster.quality()
    has_units = bool(roster.sub_units)
    supplied, needed = Fraction(roster.hours_usable.amount), Fraction(roster.hours_needed)
    # Needing no hours earns full marks, but not when it is because they could not be worked out.
    is_rated = needed or (has_units and all(asset.hours for asset in roster.assets))
    parts = (
        rating.quality_value(tables, quality) if quality else Quote(),
        rating.command_value(tables, identity.influence, identity.skills),
        record,
        _transport(roster) if has_units else Quote(),
        _technology(roster),
        rating.support_value(tables, supplied, needed) if is_rated else Quote(),
    )
    points = nearest(Quote.total(parts).amount)
    return Dragoons(
        roster.average(), *parts, points, rating.letter(tables, points), rating.points_to_next(tables, points)
    )


def _transport(roster: Roster) -> Quote:
    def capacities(vessel: Vessel) -> list[int]:
        return [ship.capacity for ship in roster.ships if ship.vessel is vessel]

    return rating.transport_value(
        roster.tables,
        sum(capacities(Vessel.DROPSHIP)),
        roster.sub_units,
        jumpship=bool(capacities(Vessel.JUMPSHIP)),
        warship=bool(capacities(Vessel.WARSHIP)),
        carrying_warship=any(capacities(Vessel.WARSHIP)),
    )


def _technology(roster: Roster) -> Quote:
    tons = sum(asset.tons for asset in roster.assets) or 1
    advanced, clan = (
        Fraction(sum(asset.tons for asset in roster.assets if asset.machine.tech is tech), tons)
        for tech in (Tech.LEVEL_2, Tech.CLAN)
    )
    return rating.technology_value(roster.tables, advanced, clan)


def workweek(roster: Roster, plan: Week) -> Workweek:
    tables, shop = roster.tables, roster.tables.workshop
    weeks = {
        "week": plan.week or shop.standard_week,
        "freelance_week": plan.freelance_week or shop.standard_week,
    }
    for field, week in weeks.items():
        longest = workshop.longest_week(tables) if plan.in_combat else shop.longest_week_in_peace
        if week > longest:
            where = "In" if plan.in_combat else "Outside"
            raise RuleError(
                f"{where} a combat theater a week has at most {longest} hours. Type fewer.", field
            )
    usable = (roster.in_combat() if plan.in_combat else roster).hours_usable.amount
    own, hired, fees = workshop.overtime(tables, Fraction(usable), weeks["week"]), Quote(), Quote()
    if count := plan.freelancers:
        if plan.quality is None:
            raise RuleError("Choose the freelancers' quality.", "quality")
        fees = workshop.freelance_fee(tables, plan.quality, weeks["freelance_week"]).times(
            f"x{count}", count, ""
        )
        hired = workshop.overtime(
            tables, tables.technicians[plan.quality].hours * count, weeks["freelance_week"]
        )
    spare = Quote.of("Supplied", own.amount + hired.amount, "Keeping Fit")
    spare = spare.plus("Maintenance", -roster.hours_needed, "").plus("Repairs", -plan.repairs, "")
    advice = "Add 1 to Weeks missed for the machines left out. " if spare.amount < 0 else ""
    if plan.repairs and max(weeks.values()) > shop.standard_week:
        advice += "Type the Repair week of those repaired."
    return Workweek(own, hired, spare, fees, Answer(bool(advice), advice.strip()))


def warn_of_neglect(inputs: Inputs, roster: Roster, identity: Identity, share: Exact | None) -> None:
    least = roster.tables.staff.least_support
    if share is not None and share < least:
        inputs.remark(
            identity,
            f"Your technicians supply {percent(Fraction(int(share * 100), 100))} of the man-hours needed. "
            f"Hire enough for {percent(least)}, or machines break down.",
            "name",
        )
