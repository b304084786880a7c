"""The war chest through time: each month's upkeep and pay, and each contract's account."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from owxl.core.exact import Exact, figure, nearest
from owxl.core.quote import Answer, Quote
from owxl.houserules.league import League
from owxl.systems.mercenaries.rules.names import in_months
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook import salvage, ships
from owxl.systems.mercenaries.workbook.career import Career
from owxl.systems.mercenaries.workbook.contract import Signing
from owxl.systems.mercenaries.workbook.contract_report import Contract, EventLine, Month, Prospects, Stage
from owxl.systems.mercenaries.workbook.service import Service

_BEFORE_SIGNING, _SIGNING = "Before signing", "Signing"


def _next_month(day: date) -> date:
    """Its first day."""
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1)


@dataclass
class Account:
    """What is written down about one contract, from its signing until the command is home."""

    contract: Contract
    signing: Signing
    opening: Exact
    opening_debt: Exact
    record: Exact  # The combat record after its latest mission.
    trade: Exact = 0
    upkeep: Counter[Exact] = field(default_factory=Counter)  # Months paid, at each rate.
    months: list[Month] = field(default_factory=list)
    ledger: list[EventLine] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    last: Service | None = None  # Its service as that ended.

    def statement(self, stage: Stage) -> Contract:
        """The contract with all its figures, once its last month is closed."""
        signing, closing = self.signing, self.months[-1]
        upkeep = Quote.total(
            Quote.of(f"{in_months(months)} x {figure(rate)}", months * rate, "")
            for rate, months in self.upkeep.items()
        )
        profit = closing.balance - self.opening - (closing.debt - self.opening_debt) - self.trade
        low = min(self.months, key=lambda month: month.balance)
        prospects = Prospects(
            opening=self.opening,
            charters=signing.costs.bill,
            negotiator=signing.fee,
            upkeep=upkeep,
            events=profit - (signing.service.trust + signing.cash.amount - upkeep.amount),
            profit=nearest(profit),
            trade=self.trade,
            lowest=Answer(nearest(low.balance), low.name),
            debt=closing.debt,
            closing=nearest(closing.balance),
        )
        return replace(
            self.contract,
            rights=self.contract.rights and replace(self.contract.rights, status=stage),
            prospects=prospects,
            salvage=self.last and salvage.account(self.last),
            ledger=self.ledger,
            cash_flow=self.months,
            outcome=", ".join(self.outcomes),
        )


@dataclass
class Books:
    """Moves a career's cash, and writes each period down as it closes."""

    career: Career
    league: League
    is_forecast: bool = False
    months: list[Month] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    entries: dict[str, Exact] = field(default_factory=dict)  # Of the period that is open.
    is_signing: bool = False  # That period is a signing.

    @property
    def account(self) -> Account | None:
        """Of the contract under way."""
        return self.accounts[-1] if self.career.service else None

    def follow_rules(self, day: date | None) -> None:
        """To a house rule that starts in mid-career, each mission is a scenario."""
        self.career.use_tables(self.league.at(self.career.record.missions + 1, day).tables(Tables))

    def catch_up_with_rules(self) -> None:
        """Where the Log has no date, every dated rule has started."""
        self.follow_rules(self.career.today or date.max)

    def enter(self, label: str, amount: Exact) -> None:
        self.career.cash += amount
        if amount:
            self.entries[label] = self.entries.get(label, 0) + amount

    def sign(self, contract: Contract, signing: Signing) -> None:
        if self.entries:
            self._close(_BEFORE_SIGNING)
        career = self.career
        self.accounts.append(
            Account(contract, signing, career.cash, career.debt, career.record.value(career.tables).amount)
        )
        career.service, self.is_signing = signing.service, True
        ships.set_out(career)
        for line in signing.cash.lines:
            self.enter(line.label, line.amount)

    def end_signing(self) -> None:
        if self.is_signing:
            self._close(_SIGNING)
            self.is_signing = False

    def end_month(self) -> None:
        self.end_signing()
        career = self.career
        self.follow_rules(_next_month(career.today) - timedelta(days=1) if career.today else date.max)
        upkeep = career.upkeep
        self.enter("Payroll and maintenance", -upkeep)
        if career.service:
            self.accounts[-1].upkeep[upkeep] += 1
            self._serve(career.service, upkeep)
        else:
            self._close("Idle")
        career.month += 1
        career.today = career.today and _next_month(career.today)

    def forecast(self) -> None:
        """Forecast the contract under way to its end, as if nothing more happened."""
        self.end_signing()
        self.is_forecast = True
        while self.career.service:
            self.end_month()

    def _serve(self, service: Service, upkeep: Exact) -> None:
        career, agreed = self.career, service.terms.months
        if service.offer.withdraw:
            self.enter("Withdrawal", allowed := service.allowance(upkeep))
            career.service = service = service.drawing(allowed)
        if service.is_running and service.month > agreed:
            self.enter("Emergency extension", service.extension(service.month - agreed).amount)
        self._close(service.period)
        if service.month == agreed:
            self.enter("The rest of the payment", service.trust)
            career.service = service = service.drawing(service.trust)
        if not service.months_left and (wrecks := salvage.account(service)):
            self.enter("Salvage above your share", -wrecks.excess)
        if self.entries:
            self._close("Settlement")
        if service.months_left:
            career.service = service._replace(month=service.month + 1, drawn=0, opening_trust=service.trust)
        else:
            career.service, career.latest, self.accounts[-1].last = None, service, service
            ships.arrive(career)

    def _close(self, name: str) -> None:
        career, amounts = self.career, self.entries.values()
        month = Month(
            month=f"{career.today.year}-{career.today.month:02}" if career.today else str(career.month),
            elapsed=career.month - 1 if name in (_BEFORE_SIGNING, _SIGNING) else career.month,
            name=name,
            contract=career.service.offer.name if career.service else "",
            income=sum(each for each in amounts if each > 0),
            outgo=-sum(each for each in amounts if each < 0),
            balance=career.cash,
            trust=career.service.trust if career.service else 0,
            debt=career.debt,
            status="Forecast" if self.is_forecast else "",
            working="; ".join(f"{label}: {figure(amount)}" for label, amount in self.entries.items()),
        )
        self.months.append(month)
        if self.account:
            self.account.months.append(month)
        self.entries = {}
