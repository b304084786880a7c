"""A command's combat record, mission by mission, and the missions that the History sheet brings to it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, figure, nearest
from owxl.core.names import fold
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.records.state import State
from owxl.systems.mercenaries.rules import rating
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.inputs import HISTORY, Engagement, Outcome
from owxl.systems.mercenaries.workbook.report import HistoryLine


class Credit(NamedTuple):
    """What one contract has earned, all of which a breach cancels."""

    successes: int = 0
    garrison: int = 0  # Months.
    breached: bool = False


@dataclass
class CombatRecord(State):
    missions: int = 0
    garrison: int = 0
    counts: Counter[Outcome] = field(default_factory=Counter)
    credits: dict[str, Credit] = field(default_factory=dict)  # By the contract's folded name.

    def add(self, contract: str, outcome: Outcome, months: int = 0) -> None:
        """A mission with no contract's name is a contract to itself."""
        credit = self.credits.get(fold(contract), Credit())
        self.missions += outcome not in (Outcome.IDLE, Outcome.OTHER)
        if credit.breached and outcome is not Outcome.FAILURE:
            return
        self.counts[outcome] += 1
        if outcome is Outcome.SUCCESS:
            credit = credit._replace(successes=credit.successes + 1)
        elif outcome is Outcome.GARRISON:
            self.garrison += months
            credit = credit._replace(garrison=credit.garrison + months)
        elif outcome is Outcome.BREACH:
            self.counts[Outcome.SUCCESS] -= credit.successes
            self.garrison -= credit.garrison
            credit = Credit(breached=True)
        if fold(contract):
            self.credits[fold(contract)] = credit

    def garrison_of(self, contract: str) -> int:
        return self.credits.get(fold(contract), Credit()).garrison

    def value(self, tables: Tables) -> Quote:
        counts = (self.counts[each] for each in (Outcome.SUCCESS, Outcome.FAILURE, Outcome.BREACH))
        successes, failures, breaches = counts
        return rating.combat_record(tables, successes, failures, breaches, self.garrison)


def history(
    inputs: Inputs, tables: Tables, record: CombatRecord, balance: Exact, idle_month: Exact
) -> list[HistoryLine]:
    """Add the History sheet to a record. Each line has the record and the war chest after its mission."""
    lines = []
    for each in inputs.rows(HISTORY):
        if each.faulty or each.outcome is None:
            continue
        with inputs.checking(each):
            _check(each, idle_month)
            record.add(each.name, each.outcome, each.months)
            balance += each.profit
            facts = each.year, each.name, each.employer, each.mission, each.outcome, each.profit
            lines.append(HistoryLine(each.source.row, *facts, record.value(tables).amount, balance))
    return lines


def _check(engagement: Engagement, idle_month: Exact) -> None:
    if engagement.outcome is Outcome.GARRISON and not engagement.months:
        raise RuleError("Uneventful garrison duty counts by its length. Type the months.", "months")
    if engagement.outcome is Outcome.IDLE and engagement.profit >= 0:
        cost = nearest(idle_month * (engagement.months or 1))
        raise RuleError(
            f"Type what the idle time cost, as a loss. With this roster it is {figure(-cost)}.", "profit"
        )
