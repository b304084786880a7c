"""Swiss pairings: neighbours in the standings, with no rematch where that is possible."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product

BYE = ""  # The opponent of whoever sits out.
_SMALLEST_BRACKET = 16

Met = Mapping[str, Collection[str]]  # A Counter also tells how often.
Side = tuple[str, ...]
Table = tuple[Side, Side]  # The second is empty for a bye.


def pairings(ranked: Sequence[str], met: Met, newcomers: Collection[str] = ()) -> list[tuple[str, str]]:
    """Pairs of names, the better placed first. A force that has had a bye has met `BYE`.

    The `newcomers` have yet to play, so one of them sits out only if all are new.
    """
    names = [*ranked, *[BYE] * (len(ranked) % 2)]
    # Matching takes cubic time, so a large league is cut into brackets. A bracket in which each has met
    # under half of the others can always be paired with no rematch (Dirac's theorem).
    if all(name in newcomers for name in ranked):
        newcomers = ()
    no_bye = sum(BYE in met.get(name, ()) or name in newcomers for name in ranked) if BYE in names else 0
    size = max(_SMALLEST_BRACKET, 2 * max([no_bye, *map(len, met.values())]) + 4)
    starts = range(0, max(len(names) - size, 0) + 1, size)
    brackets = (names[start : None if start == starts[-1] else start + size] for start in starts)
    return [pair for bracket in brackets for pair in _matched(bracket, met, newcomers)]


def _matched(names: Sequence[str], met: Met, newcomers: Collection[str]) -> list[tuple[str, str]]:
    import networkx  # Slow to import, and only standings need it.

    times = [Counter(met.get(name, ())) for name in names]
    higher_bye = len(names) ** 3  # One place higher is worse than any gaps between opponents.
    rematch = higher_bye * len(names)  # Worse than any pairing of strangers.
    idle_newcomer = rematch * (1 + sum(map(Counter.total, times)))  # Worse than any number of rematches.
    graph: networkx.Graph[int] = networkx.Graph()
    for high, low in combinations(range(len(names)), 2):
        if names[low] == BYE:
            cost = higher_bye * (low - high) + idle_newcomer * (names[high] in newcomers)
        else:
            cost = (low - high) ** 2
        graph.add_edge(high, low, weight=cost + rematch * times[high][names[low]])
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(names[high], names[low]) for high, low in pairs]


def team_pairings(
    ranked: Sequence[str], met: Met, teamed: Met, teams: Collection[Side], newcomers: Collection[str] = ()
) -> list[Table]:
    """Two a side. Forces outside the fixed `teams` get a teammate that they have not `teamed` with before.

    A pair that is left over plays one against one. A fixed team that is left over has a bye instead.
    """
    fixed = {name for team in teams for name in team}
    free = [name for name in ranked if name not in fixed]
    had_bye = {name: [BYE] * Counter(met.get(name, ()))[BYE] for name in free}
    resting = [one for one, other in pairings(free, had_bye, newcomers) if other == BYE]
    pairs = pairings(list(_ends_together([name for name in free if name not in resting])), teamed)
    sides = [tuple(sorted(side, key=ranked.index)) for side in (*teams, *pairs)]
    led_by = {side[0]: side for side in sorted(sides, key=lambda side: ranked.index(side[0]))}
    leader_of = {name: leader for leader, side in led_by.items() for name in side}
    rivals: dict[str, Counter[str]] = defaultdict(Counter)
    for name, leader in leader_of.items():
        if_left_over = BYE if name in fixed else led_by[leader][1]
        for other, times in Counter(met.get(name, ())).items():
            if (rival := BYE if other == if_left_over else leader_of.get(other, leader)) != leader:
                rivals[leader] |= Counter({rival: times})
    tables: list[Table] = []
    left_over: list[Table] = []
    for one, other in pairings(
        list(led_by), rivals, {leader_of[name] for name in fixed if name in newcomers}
    ):
        if other == BYE:
            left_over.append((led_by[one], ()) if one in fixed else (led_by[one][:1], led_by[one][1:]))
        elif one in fixed or other in fixed:
            tables.append((led_by[one], led_by[other]))
        else:
            tables.append(_freshest(led_by[one], led_by[other], met, teamed))
    return [*tables, *left_over, *(((name,), ()) for name in resting)]


def _ends_together(ranked: Sequence[str]) -> Iterator[str]:
    """Of each four, the first and the last become neighbours, which evens out their table."""
    for start in range(0, len(ranked), 4):
        four = ranked[start : start + 4]
        yield from (four[0], four[3], four[1], four[2]) if len(four) == 4 else four


def _freshest(side: Side, opponents: Side, met: Met, teamed: Met) -> Table:
    """Of the three ways to split four forces, the one that repeats fewest teammates, and then opponents."""

    def repeats(table: Table) -> tuple[int, int]:
        teammates = sum(mate in teamed.get(one, ()) for one, mate in table)
        return teammates, sum(other in met.get(one, ()) for one, other in product(*table))

    (first, mate), (third, fourth) = side, opponents
    splits: list[Table] = [
        (side, opponents),
        ((first, fourth), (third, mate)),
        ((first, third), (mate, fourth)),
    ]
    return min(splits, key=repeats)
