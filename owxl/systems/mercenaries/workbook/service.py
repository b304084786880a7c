"""A contract while it is served: where its months stand, and what the Commission still holds."""

from fractions import Fraction
from typing import NamedTuple

from owxl.core.exact import Exact
from owxl.core.quote import Quote
from owxl.systems.mercenaries.rules import payment
from owxl.systems.mercenaries.rules.names import Rating
from owxl.systems.mercenaries.rules.rights import Terms
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook.contract_inputs import Offer
from owxl.systems.mercenaries.workbook.contract_report import Stage


class Service(NamedTuple):
    """Its months are the journey out, the months of service and the journey back."""

    offer: Offer
    tables: Tables  # As they stood on signing.
    terms: Terms
    salvage_share: Fraction
    rating: Rating
    monthly: Exact
    support_costs: Exact
    trust: Exact
    length: int  # Months of service, with any extensions. An early end cuts it short.
    month: int  # Of service. It is 0 or less on the way out.
    way_back: int  # Months.
    stage: Stage = Stage.SIGNED
    drawn: Exact = 0  # This month.
    opening_trust: Exact = 0  # This month's.
    typed_upkeep: Exact | None = None  # Stands in for the roster's, until that changes.
    kept: Exact = 0  # The value of the wrecks kept or sold.
    handed: Exact = 0  # And of those handed over.

    @property
    def period(self) -> str:
        if self.month > self.length:
            return f"Return {self.month - self.length}"
        return f"Month {self.month}" if self.month > 0 else f"Outbound {self.month + self.offer.travel}"

    @property
    def is_running(self) -> bool:
        """Whether some of its service is still to come."""
        return self.stage is Stage.SIGNED and self.month <= self.length

    @property
    def months_left(self) -> int:
        """After this one."""
        return self.length + self.way_back - self.month

    def allowance(self, upkeep: Exact = 0) -> Exact:
        """What may still be withdrawn this month. `upkeep` limits a short contract's to that much."""
        if not 0 < self.month <= self.terms.months:
            return 0
        most = payment.withdrawal(self.tables, self.opening_trust, self.month, self.terms.months, upkeep)
        return min(max(most.amount - self.drawn, 0), self.trust)

    def drawing(self, amount: Exact) -> "Service":
        return self._replace(trust=self.trust - amount, drawn=self.drawn + amount)

    def extension(self, number: int) -> Quote:
        """What a month's extension brings in."""
        tables, terms = self.tables, self.terms
        pay = payment.extension_pay(tables, self.monthly, number)
        support = payment.support_pay(tables, self.support_costs, 1, terms.straight).amount
        base = payment.fee_base(tables, pay.amount, pay.amount + support)
        fees = payment.commission(tables, base) + payment.overhead(tables, base, bool(terms.remuneration))
        return pay.plus("Support", support, "").plus("Fees", -fees.amount, "")
