"""A unit of the league as it stands between two rows."""

from dataclasses import dataclass, field

from owxl.core.names import fold, typed_list
from owxl.core.quote import Quote
from owxl.records.state import State
from owxl.systems.mwmel.rules.names import Market, UnitKind
from owxl.systems.mwmel.rules.tables import Tables
from owxl.systems.mwmel.workbook.career import Career
from owxl.systems.mwmel.workbook.choices import Stock
from owxl.systems.mwmel.workbook.contracts import RunningContract
from owxl.systems.mwmel.workbook.holdings import Holdings
from owxl.systems.mwmel.workbook.inputs import UnitDetails


@dataclass
class LeagueUnit(State):
    tables: Tables
    details: UnitDetails
    career: Career
    holdings: Holdings = field(default_factory=Holdings)
    contracts: dict[str, RunningContract] = field(default_factory=dict)  # By folded name.

    @staticmethod
    def new(tables: Tables, details: UnitDetails) -> "LeagueUnit":
        starts = (details.nation, details.region, details.triumvirate)
        sectors: dict[type, str] = {type(sector): sector.value for sector in starts if sector}
        conquered = set(map(fold, typed_list(details.conquered)))
        return LeagueUnit(tables, details, Career(sectors, conquered))

    @property
    def kind(self) -> UnitKind:
        return self.details.kind or UnitKind.MERCENARY

    @property
    def market(self) -> Stock:
        """The market whose 'Mechs it uses."""
        if self.kind is not UnitKind.LINE:
            return Stock(self.kind)
        return Stock.PERIPHERIC if self.details.affiliation is Market.PERIPHERIC else Stock.SPHERAN

    def book(self, change: Quote) -> Quote:
        """Add a change to the balance of assets."""
        self.holdings.balance += change.amount
        return change
