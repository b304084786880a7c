"""The money of a MekHQ campaign: its balance, and the debts and assets that a workbook has no place for."""

import re
from collections import defaultdict
from fractions import Fraction
from xml.etree.ElementTree import Element

from owxl.core.errors import RuleError, quoted
from owxl.core.exact import Exact, counted, nearest
from owxl.imports.xml_tree import Wanted, integer, leaves, words

_ITEMS: dict[str, Wanted] = {
    "transaction": leaves("amount"),
    "loan": leaves("remainingpayments", "paymentamount"),
    "asset": {},
}
# Newer releases put each kind of item in a list of its own.
FINANCES: Wanted = _ITEMS | dict.fromkeys(("transactions", "loans", "assets"), _ITEMS)
_MONEY = re.compile(r"(-?[0-9]{1,18}(?:\.[0-9]{1,18})?(?:E[+-]?[0-9])?)(?: ([A-Z]{3}))?")
_C_BILLS = "CSB"


def read_finances(campaign: Element) -> tuple[int, list[str]]:
    """The balance in C-bills, and in words what it leaves out. MekHQ keeps no balance, only every payment."""
    balances: dict[str, Fraction] = defaultdict(Fraction)
    for payment in campaign.iterfind("finances//transaction"):
        if not (money := _money(typed := words(payment, "amount"))):
            raise RuleError(f"A payment of {quoted(typed)} is not an amount.")
        amount, currency = money
        balances[currency] += amount
    balance, left_out = nearest(balances.pop(_C_BILLS, 0)), []
    if loans := campaign.findall("finances//loan"):
        owed = nearest(sum(map(_owed, loans)))
        left_out.append(counted(len(loans), "loan") + (f", with {owed:,} C-bills to pay" if owed else ""))
    if assets := campaign.findall("finances//asset"):
        left_out.append(f"{counted(len(assets), 'asset')}, with any income")
    if balances:
        left_out.append(f"payments in {', '.join(sorted(balances))}")
    return balance, left_out


def _owed(loan: Element) -> Exact:
    """The C-bills still to pay on a loan, if the file says."""
    amount, currency = _money(words(loan, "paymentamount")) or (0, "")
    return amount * (integer(words(loan, "remainingpayments")) or 0) if currency == _C_BILLS else 0


def _money(text: str) -> tuple[Fraction, str] | None:
    """An amount and its currency, which older releases leave out."""
    found = _MONEY.fullmatch(text)
    return (Fraction(found[1]), found[2] or _C_BILLS) if found else None
