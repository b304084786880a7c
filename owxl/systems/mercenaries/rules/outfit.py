"""What a new command starts with: its technology, its stockpile and its war chest (Steps 4 and 7)."""

from fractions import Fraction
from typing import Annotated

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest, percent
from owxl.core.names import Name
from owxl.core.quote import Answer, Quote
from owxl.core.values import POSITIVE, Count, Flag, Quantity, Share, named
from owxl.systems.mercenaries.rules.names import AverageQuality, in_thirds
from owxl.systems.mercenaries.rules.tables import Tables


class Tech(Name):
    LEVEL_1 = "Level 1"
    LEVEL_2 = "Level 2"
    CLAN = "Clan"

    @classmethod
    def aliases(cls) -> dict[str, "Tech"]:
        return {
            **dict.fromkeys(("1", "Introductory", "Intro"), cls.LEVEL_1),
            **dict.fromkeys(("2", "3", "Level 3", "Mixed", "Advanced", "Experimental"), cls.LEVEL_2),
            "Clantech": cls.CLAN,
        }


TechnologyRating = Annotated[Share, "The technology rating, such as 55%"]
Years = Annotated[Count, "Years of mission experience"]
Lower = Annotated[Flag, "Yes to take the lower equipment rating when exactly between two"]


def technology_rating(
    tables: Tables,
    quality: Annotated[AverageQuality, "The average quality, without infantry"],
    years: Years,
    advantages: Annotated[Count, "Officers over it with Title or Well-Connected: 0, 1 or 2"] = 0,
    supporting: Annotated[Flag, "Yes for a sub-unit, rated apart, that is not of the main force"] = False,
) -> Answer[Exact]:
    """A new command's technology rating, from 0 to 1 (Step 4, Unit Technology Rating)."""
    table = tables.technology
    parts = {
        str(quality): table.base[quality],
        f"{years} years": table.experience.at(years),
        "advantages": table.advantage * min(advantages, table.most_advantages),
        "supporting force": -table.supporting_force * supporting,
    }
    working = ", ".join(f"{label} {percent(share, signed=True)}" for label, share in parts.items() if share)
    return Answer(max(sum(parts.values()), 0), f"{working} (Technology Rating Table)")


def _closest(tables: Tables, technology: Fraction, lower: bool) -> tuple[str, Fraction]:
    rows = tables.technology.equipment_ratings.known().items()
    return min(rows, key=lambda row: (abs(row[1] - technology), row[1] if lower else -row[1]))


def equipment_rating(tables: Tables, technology: TechnologyRating, lower: Lower = False) -> Answer:
    """The equipment rating, A to F, with which a new command rolls its 'Mechs (BattleMech Assignment)."""
    letter, listed = _closest(tables, technology, lower)
    return Answer(letter, f"{percent(technology)} is closest to {percent(listed)} (Equipment Rating Table)")


def technology_split(
    tables: Tables,
    technology: TechnologyRating,
    clantech: Annotated[Share, "The part of the rating given to Clantech, such as 20%"],
    level: Annotated[Tech, named(Tech), "The share wanted: Level 1, Level 2 or Clan"],
) -> Answer:
    """The share of a new command's machines, from 0 to 1, that has one level of technology
    (Commander's Option)."""
    if clantech > technology:
        raise RuleError(f"The rating is only {percent(technology)}. Give no more to Clantech.", "clantech")
    shares = {Tech.LEVEL_2: technology - clantech, Tech.CLAN: clantech / tables.technology.clantech_divisor}
    shares[Tech.LEVEL_1] = 1 - sum(shares.values(), Fraction())
    working = ", ".join(f"{name} {percent(share)}" for name, share in shares.items())
    return Answer(shares[level], f"{working} (Commander's Option)")


def stockpile(
    tables: Tables,
    machines: Annotated[Count, "The command's 'Mechs and vehicles"],
    years: Annotated[Count, "Years in operation"],
    technology: TechnologyRating,
    lower: Lower = False,
) -> Quote:
    """The value of the salvage with which a new command starts (Upgrades and Customization)."""
    table = tables.technology
    share = max(table.stockpile_share + technology - _closest(tables, technology, lower)[1], Fraction(0))
    label = f"{percent(share)} of {figure(table.stockpile_per_machine)} x {machines} machines x {years} years"
    value = share * table.stockpile_per_machine * machines * years
    return Quote.of(label, value, "Upgrades and Customization").rounded(nearest)


def war_chest(
    tables: Tables,
    companies: Annotated[Quantity, POSITIVE, "Combat companies. A lance or platoon is a third of one"],
    quality: Annotated[AverageQuality, "The average quality of the main body"],
) -> Quote:
    """The funds with which a new command starts (Step 7, War Chest)."""
    each, multiplier = tables.war_chest_per_company, tables.war_chest_multipliers[quality]
    chest = Quote.of(f"{in_thirds(companies)} companies x {figure(each)}", companies * each, "War Chest")
    return chest.times(f"{quality} x{figure(multiplier)}", multiplier, "").rounded(nearest)
