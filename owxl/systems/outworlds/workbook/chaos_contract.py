"""The steps that agree a Chaos Campaign contract, and pay for journeys under it."""

from fractions import Fraction

from owxl.core.errors import RuleError
from owxl.core.exact import percent
from owxl.core.quote import Quote
from owxl.systems.outworlds.rules import chaos
from owxl.systems.outworlds.workbook import events
from owxl.systems.outworlds.workbook.force import Force
from owxl.systems.outworlds.workbook.names import Option
from owxl.systems.outworlds.workbook.required import needed

_MOST_BASE_PAY = 4  # No term is as low as 4%, so a higher Count is a percentage typed without its sign.


def set_term(force: Force, event: events.ContractTerm) -> Quote:
    term, terms = needed(event, event.term, "the term under Option", "option"), force.chaos_terms
    share = Fraction(event.percentage, 100 if event.percentage > _MOST_BASE_PAY else 1)
    if share > (most := _MOST_BASE_PAY if term is Option.BASE_PAY else 1):
        raise RuleError(f"{term} is at most {percent(most)}. Type a percentage, such as 80.", "count")
    match term:
        case Option.BASE_PAY:
            terms = terms._replace(base_pay=share)
        case Option.SALVAGE_RIGHTS:
            terms = terms._replace(salvage_rights=share)
        case Option.TRANSPORT:
            terms = terms._replace(transport=share)
        case Option.STRAIGHT_SUPPORT:  # A contract has one kind of support.
            terms = terms._replace(
                support=share, battle_support=Fraction(0) if share else terms.battle_support
            )
        case Option.BATTLE_SUPPORT:
            terms = terms._replace(battle_support=share, support=Fraction(0) if share else terms.support)
    force.chaos_terms = terms
    return Quote.note(f"From the next scenario: {terms}")


def pay_transport(force: Force, event: events.PayTransport) -> Quote:
    points = needed(event, event.points, "the journey's Supply Points under Count", "count")
    return force.afford(chaos.transport(force.tables, points, force.chaos_terms.transport))
