"""Swiss pairings: neighbours in the standings, with no rematch where that is possible."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

BYE = ""  # The opponent of whoever sits out.
_SMALLEST_BRACKET = 16

Met = Mapping[str, Collection[str]]
Side = tuple[str, ...]


def pairings(ranked: Sequence[str], met: Met, newcomers: Collection[str] = ()) -> list[tuple[str, str]]:
    """Pairs of names, the better placed first. A force that has had a bye has met `BYE`.

    The `newcomers` have yet to play, so one of them sits out only if all are new.
    """
    names = [*ranked, *[BYE] * (len(ranked) % 2)]
    # Matching takes cubic time, so a large league is cut into brackets. A bracket in which each has met
    # under half of the others can always be paired with no rematch (Dirac's theorem).
    no_bye = sum(BYE in met.get(name, ()) or name in newcomers for name in ranked) * (len(ranked) % 2)
    no_bye *= len(newcomers) < len(ranked)
    size = max(_SMALLEST_BRACKET, 2 * max([no_bye, *map(len, met.values())]) + 4)
    starts = range(0, max(len(names) - size, 0) + 1, size)
    brackets = (names[start : None if start == starts[-1] else start + size] for start in starts)
    return [pair for bracket in brackets for pair in _matched(bracket, met, newcomers)]


def _matched(names: Sequence[str], met: Met, newcomers: Collection[str]) -> list[tuple[str, str]]:
    import networkx  # Slow to import, and only standings need it.

    rematch = len(names) ** 3  # Worse than any pairing of strangers.
    idle_newcomer = rematch * len(names)  # Worse than any number of rematches.
    graph: networkx.Graph[int] = networkx.Graph()
    for high, low in combinations(range(len(names)), 2):
        cost = (low - high) ** 2 + rematch * (names[low] in met.get(names[high], ()))
        graph.add_edge(
            high, low, weight=cost + idle_newcomer * (names[low] == BYE and names[high] in newcomers)
        )
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(names[high], names[low]) for high, low in pairs]


def team_pairings(
    ranked: Sequence[str], met: Met, teamed: Met, teams: Collection[Side], newcomers: Collection[str] = ()
) -> list[tuple[Side, Side]]:
    """Two a side. Forces outside the fixed `teams` get a teammate that they have not `teamed` with before.

    A pair that is left over plays one against one. A fixed team that is left over has a bye instead.
    """
    fixed = {name for team in teams for name in team}
    free = _ends_together([name for name in ranked if name not in fixed])
    taken = {name: {*teamed.get(name, ()), *({BYE} & set(met.get(name, ())))} for name in free}
    pairs = pairings(free, taken, newcomers)
    place = {name: number for number, name in enumerate(ranked)}
    sides = [tuple(sorted(side, key=place.__getitem__)) for side in (*teams, *pairs) if BYE not in side]
    led_by = {side[0]: side for side in sorted(sides, key=lambda side: place[side[0]])}
    leader_of = {name: leader for leader, side in led_by.items() for name in side}
    rivals: dict[str, set[str]] = defaultdict(set)
    for name, leader in leader_of.items():
        rivals[leader] |= {leader_of[other] for other in met.get(name, ()) if other in leader_of} - {leader}
        if (BYE if name in fixed else led_by[leader][1]) in met.get(name, ()):
            rivals[leader].add(BYE)  # Being left over would be a repeat.
    new_teams = {leader_of[name] for name in fixed if name in newcomers}
    tables: list[tuple[Side, Side]] = []
    for one, other in pairings(list(led_by), rivals, new_teams):
        if other != BYE or one in fixed:
            tables.append((led_by[one], led_by.get(other, ())))
        else:
            tables.append((led_by[one][:1], led_by[one][1:]))
    tables += [((one,), ()) for one, other in pairs if other == BYE]
    return sorted(tables, key=lambda table: -sum(map(len, table)) if table[1] else 0)


def _ends_together(ranked: Sequence[str]) -> list[str]:
    """Of each four, the first and the last become neighbours, which evens out their table."""

    def reordered() -> Iterator[str]:
        for start in range(0, len(ranked), 4):
            four = ranked[start : start + 4]
            yield from (four[0], four[3], four[1], four[2]) if len(four) == 4 else four

    return list(reordered())
