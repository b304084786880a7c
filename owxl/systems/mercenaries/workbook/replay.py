"""Plays a mercenary command's career: the founding roster and History, then the Log row by row."""

from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from owxl.core.errors import RuleError
from owxl.core.exact import Exact, counted, figure
from owxl.core.names import fold, look_up
from owxl.core.quote import Quote
from owxl.records.layout import Inputs
from owxl.records.rows import Record
from owxl.systems.mercenaries.rules.names import in_months
from owxl.systems.mercenaries.rules.tables import Tables
from owxl.systems.mercenaries.workbook import actions, assessment, combat_record
from owxl.systems.mercenaries.workbook.career import Career, Holding
from owxl.systems.mercenaries.workbook.cash_flow import Books
from owxl.systems.mercenaries.workbook.contract import Deal, priced
from owxl.systems.mercenaries.workbook.contract_report import EventLine, Stage
from owxl.systems.mercenaries.workbook.inputs import COMMAND, EQUIPMENT, PEOPLE, SHIPS, Outcome
from owxl.systems.mercenaries.workbook.log_inputs import LOG, Action, LogRow
from owxl.systems.mercenaries.workbook.offers import Papers, papers_in
from owxl.systems.mercenaries.workbook.roster import Roster

MOST_MONTHS = 2_400
_LAST_YEAR = 9_000  # Leaves room for all those months before the calendar ends.
_WITH_SIGNING = (Action.LOAN, Action.EARLY_DRAW)  # Straight after Sign, these help to pay for the charters.


class Passage(NamedTuple):
    """The months that ended before a row's event, and what they did to the war chest."""

    months: int
    change: Exact

    def before(self, working: str) -> str:
        words = f"{in_months(self.months)} ended: {'+' if self.change > 0 else ''}{figure(self.change)}"
        return f"{words}. {working}" if working else words


class CareerReplay:
    """Founds the command, and then plays its Log."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.rows = inputs, inputs.rows(LOG)
        career = Career(inputs.league.tables(Tables), inputs.form(COMMAND))
        founders: list[Holding] = [*inputs.rows(PEOPLE), *inputs.rows(EQUIPMENT), *inputs.rows(SHIPS)]
        for held in founders:
            career.found(held)
        self.books, self._rostered = Books(career, inputs.league), career.copy()
        self._roster = roster = self._serving(career)
        self.founding_ships = career.all_ships()
        career.biweekly = roster.payroll + roster.maintenance
        self.outfit = assessment.starting_outfit(inputs, roster, career.identity)
        formula = self.outfit.war_chest.amount if self.outfit.war_chest else 0
        chest = formula if career.identity.war_chest is None else career.identity.war_chest
        self.history = combat_record.history(inputs, career.tables, career.record, chest, career.upkeep)
        career.cash = self.history[-1].balance if self.history else chest
        self.books.follow_rules(next((row.date for row in self.rows if row.date), date.max))
        self.founders = self.roster(career)
        self.papers = papers_in(inputs)
        self.open = dict(self.papers)  # The offers that may still be signed.
        self.lines: list[EventLine] = []

    @property
    def career(self) -> Career:
        return self.books.career

    def roster(self, career: Career) -> Roster:
        """The last one is kept, as most rows of a log change nobody."""
        old = self._rostered
        if career.tables is not old.tables or any(
            getattr(career, name) != getattr(old, name) for name in ("people", "machines", "ships")
        ):
            self._rostered, self._roster = career.copy(), self._serving(career)
        return self._roster

    def _serving(self, career: Career) -> Roster:
        people = [person for parts in career.people.values() for person in parts]
        machines = [machine for parts in career.machines.values() for machine in parts]
        return Roster.serving(self.inputs, career.tables, people, machines, career.all_ships())

    def deal(self, career: Career, papers: Papers) -> Deal:
        """A contract, priced for the command as it stands."""
        roster = self.roster(career)
        points = assessment.dragoons(roster, career.identity, career.record.value(career.tables)).points
        return priced(self.inputs, papers, roster, career.all_ships(), points)

    def play(self) -> None:
        rows, months = self.rows, self.books.months
        for row in rows:
            closed = len(months)
            with self.inputs.checking(row):
                passed = self._pass_time(row)
                if not row.faulty:
                    actions.check(row)
                    self._play(row, passed)
            for index in range(closed, len(months)):
                if months[index].balance < 0 and not (index and months[index - 1].balance < 0):
                    self._overdrawn(row, f"fell in month {months[index].month} to", months[index].balance)
        if self.career.cash < 0:
            self._overdrawn(rows[-1] if rows else self.career.identity, "stands at", self.career.cash)
        self.books.catch_up_with_rules()

    def _overdrawn(self, place: Record, verb: str, balance: Exact) -> None:
        self.inputs.remark(place, f"The war chest {verb} {figure(balance)}. Log a Loan, or Sell something.")

    def _pass_time(self, row: LogRow) -> Passage:
        """Close the months before a row. They pass even if its event is then refused."""
        career, before = self.career, self.career.cash
        if row.date and row.date.year > _LAST_YEAR:
            raise RuleError(f"The calendar ends with {_LAST_YEAR}. Check the year.", "date")
        if row.date and career.today and row.date < career.today:
            raise RuleError(
                f"The Log has reached {career.today}. Check the date, or move the row up.", "date"
            )
        months = 0
        if row.date and career.today:
            months = 12 * (row.date.year - career.today.year) + row.date.month - career.today.month
        elif row.date and career.service:
            message = (
                "This is the Log's first date, so no month passes. Date the Sign row, if it was earlier."
            )
            self.inputs.remark(row, message, "date")
        if row.action is Action.TIME and not row.faulty:
            if row.date and row.count not in (0, months):
                raise RuleError("The Date already says how much time passes. Clear one of the two.", "count")
            months = months if row.date else row.count or 1
        if career.month + months > MOST_MONTHS:
            raise RuleError(f"A career lasts at most {MOST_MONTHS:,} months. Check this row.", "date")
        if row.action not in _WITH_SIGNING or row.date not in (None, career.today):
            self.books.end_signing()
        for _ in range(months):
            self.books.end_month()
        career.today = row.date or career.today
        self.books.follow_rules(career.today)
        return Passage(months, career.cash - before)

    def _play(self, row: LogRow, passed: Passage) -> None:
        books = self.books
        if row.action in (None, Action.TIME):
            self._note(row, Quote(passed.change), passed)
        elif row.action is Action.SIGN:
            self._note(row, self._sign(row), passed)
        elif row.action is Action.DECLINE:
            self._note(row, Quote.note(self.open.pop(fold(self._offered(row).name)).name), passed)
        else:
            self._check_contract_named(row)
            books.career, change = books.career.after(actions.play, row)
            books.enter(row.action, change.amount)
            line = self._note(row, change, passed)
            if books.account:
                books.account.ledger.append(line)
                books.account.trade += change.amount if row.action in actions.TRADES else 0
            if Outcome.match(row.action):
                books.accounts[-1].outcomes.append(row.action)
                books.accounts[-1].record = self.career.record.value(self.career.tables).amount

    def _check_contract_named(self, row: LogRow) -> None:
        """An event goes to the contract under way, or else the last, so it must not name another."""
        service, named = self.career.service or self.career.latest, self.papers.get(fold(row.name))
        is_subject = "name" in actions.STEPS[row.action].cells  # A ship may be named after a contract.
        if service and named and named.name != service.offer.name and not is_subject:
            cure = f"Move the row to the time of {named.name}, or clear the name."
            raise RuleError(f"Here it would count for {service.offer.name}. {cure}", "name")

    def _note(self, row: LogRow, change: Quote, passed: Passage) -> EventLine:
        career = self.career
        service = career.service
        line = EventLine(
            row=row.source.row,
            when=career.when,
            month=max(min(service.month, service.length), 0) if service else 0,
            kind=row.action or Action.TIME,
            subject=": ".join(filter(None, (row.name, row.what))),
            change=change.amount,
            balance=career.cash,
            working=change.working,
        )
        self.lines.append(replace(line, working=passed.before(line.working)) if passed.months else line)
        return line

    def _offered(self, row: LogRow) -> Papers:
        """The offer that a row names. A blank means the next one on Contracts."""
        if row.name:
            papers = look_up(row.name, self.papers, "contract", "name")
            if fold(papers.name) not in self.open:
                cure = "Name another. Contracts must list them in the order of signing."
                raise RuleError(f"{papers.name} is signed, declined or passed over. {cure}", "name")
            return papers
        if not self.open:
            raise RuleError("No offer is open. Add its row on Contracts.", "name")
        return next(iter(self.open.values()))

    def _sign(self, row: LogRow) -> Quote:
        papers, career = self._offered(row), self.career
        if service := career.service:
            more = counted(service.months_left + 1, "month")
            cure = "Sign later, or End it early" if service.is_running else "Sign in the month after that"
            raise RuleError(f"{service.offer.name} has {more} to run, with this one. {cure}.", "date")
        offer = papers.offer.model_copy(update={"date": career.today})
        deal = self.deal(career, replace(papers, offer=offer))
        if not deal.signing:
            raise RuleError(f"{papers.name} cannot be priced yet. Mend its other problems first.", "name")
        if deal.contract.rights and deal.contract.rights.status is not Stage.AGREED:
            message = f"{papers.name} is signed before its terms are settled, so it has only those so far."
            self.inputs.remark(row, message, "name")
        for key in list(takewhile(lambda key: key != fold(papers.name), self.open)):
            del self.open[key]  # The offers above it are passed over.
        del self.open[fold(papers.name)]
        self.books.sign(replace(deal.contract, signed=True), deal.signing)
        return deal.signing.cash + Quote.note(
            f"{papers.name}: {figure(deal.signing.service.trust)} is in trust"
        )
