"""The dropdowns of an MWMEL workbook that no rule needs."""

from collections.abc import Mapping

from owxl.core.names import Name
from owxl.systems.mwmel.rules.names import Resource


class Nation(Name):
    SMALL = "Duchy of Small"
    TERRACAP = "Terracap Confederation"
    SARNA = "Sarna Supremacy"
    STYK = "Styk Commonality"


class Region(Name):
    CAPELLAN = "Capellan Region"
    EAGLE = "Eagle Region"


class Triumvirate(Name):
    SAIPH = "Saiph Triumvirate"


# Each sector's front, in the order of §2.
FRONTS = {sector.value: front for front in (Nation, Region, Triumvirate) for sector in front}


class Sector(Name):
    SMALL, TERRACAP, SARNA, STYK, CAPELLAN, EAGLE, SAIPH = FRONTS


class Stock(Name):
    """A store of tonnage: mechanized by its market, naval or consumable."""

    SPHERAN = "Spheran"
    PERIPHERIC = "Peripheric"
    MERCENARY = "Mercenary"
    ALTERNATIVE = "Alternative"
    UNIVERSAL = "Universal"
    NAVAL = "Naval"
    CONSUMABLE = "Consumable"

    @property
    def resource(self) -> Resource:
        return Resource.MECHANIZED if self not in (Stock.NAVAL, Stock.CONSUMABLE) else Resource(self.lower())

    @property
    def noun(self) -> str:
        return "fuel" if self is Stock.CONSUMABLE else f"{self} stock"

    @staticmethod
    def extracted(resource: Resource) -> "Stock":
        return Stock.UNIVERSAL if resource is Resource.MECHANIZED else Stock(resource.title())


class Side(Name):
    ATTACKER = "Attacker"
    DEFENDER = "Defender"
    GUEST = "Co-operating"


class Offensive(Name):
    GUERRILLA = "Guerrilla war"
    OCCUPATION = "Assault by a regiment"
    CONQUEST = "Assault by a brigade"


class Waves(Name):
    NONE = "None"
    SOME = "Some"
    ALL = "All"


class Agreement(Name):
    CONTRACT = "Contract"
    SUB_CONTRACT = "Sub-contract"
    COOPERATION = "Co-operation"


class Action(Name):
    REBUILD = "Rebuild"
    CONVERT = "Convert"
    BUY_FUEL = "Buy fuel"
    BUY = "Buy ships"
    BUY_NAVAL = "Buy with naval"
    SELL = "Sell ships"
    TRAVEL = "Travel"
    RELOCATE = "Relocate"
    RELAY = "Relay"
    DEFEND = "Move to defend"
    DISMANTLE = "Dismantle"
    NEGLIGENCE = "Negligence"
    RULING = "Ruling"

    @classmethod
    def aliases(cls) -> Mapping[str, "Action"]:
        return {"Repair": cls.REBUILD, "Buy ship": cls.BUY, "Sell ship": cls.SELL}
