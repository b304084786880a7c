"""Event play: a small force for a day's games, which may then join a league (edition 3.1)."""

from typing import Annotated

from owxl.core.exact import Exact, nearest
from owxl.core.quote import Quote
from owxl.core.tables import Lookup
from owxl.core.values import Amount, Quantity
from owxl.systems.outworlds.rules.pay import Award, Secondary, objectives, share_of
from owxl.systems.outworlds.rules.tables import Bay, Tables

RULE = "Event play"


def at_event(tables: Tables) -> Tables:
    """A league's figures as they hold at an event, which has its own limits and no optional rule."""
    event, start = tables.event, tables.construction
    ample = 2 * event.units  # An event counts units, not bays.
    bays = Lookup({name: Bay(limit=ample, holds=bay.holds) for name, bay in start.bays.known().items()})
    return tables.model_copy(
        update={
            "optional": tables.optional.model_copy(update={name: False for name, _ in tables.optional}),
            "construction": start.model_copy(update={"bv": event.bv, "balance": 0, "bays": bays}),
            "primary_pay": event.primary_pay,
            "secondary_pay": event.secondary_pay,
            "best_skills": event.best_skills,
            "best_unproven_skills": event.best_skills,
        }
    )


def payout(
    tables: Tables,
    primary: Annotated[Quantity, "Primary objectives completed. 0.5 is half of one"],
    secondary: Secondary,
    *,
    award: Award = 0,
) -> Quote:
    """C-bills for a scenario at an event: 500,000, and 2,000,000 for a primary objective and 500,000 for a
    secondary (edition 3.1, Event play)."""
    event = at_event(tables)
    return scenario_pay(tables, objectives(event, share_of(primary, event.primary_pay), secondary), award)


def scenario_pay(tables: Tables, won: Quote, award: Exact) -> Quote:
    return (
        (Quote.of("Base pay", tables.event.base_pay, RULE) + won).plus("Award", award, RULE).rounded(nearest)
    )


def league_balance(tables: Tables, balance: Annotated[Amount, "C-bills in hand at the event's end"]) -> Quote:
    """C-bills with which a force from an event starts in a league: its own, or 3,000,000 if that is more
    (edition 3.1, Event play)."""
    kept = Quote.of("From the event", balance, RULE)
    return kept.at_least("A new force's balance", tables.construction.balance, RULE)
