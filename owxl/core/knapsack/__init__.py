"""The most gain within a budget, taking exactly one option of each group: the multiple-choice knapsack.

The search is exact. It starts from the greedy choice. Every other option loses something against that at the
going rate, and a better choice can lose only so much in all. So only the few groups with a small loss are
opened, the smallest first. Their changes build up in two fronts that are matched against each other, as two
lists of a thousand stand for a million choices. If that takes long, it starts again with tighter bounds.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from owxl.core.errors import RuleError
from owxl.core.knapsack.bounds import Greedy, by_count, ideals
from owxl.core.knapsack.options import NOTHING, Option, front, option, total

__all__ = ["MOST_STEPS", "NOTHING", "Option", "best_rows", "front", "option"]

MOST_STEPS = 1_000_000  # Partial choices tried: under a second's work.
_FEW_STEPS = 500  # Up to here every tie is followed, and no further bound is worth its own cost.
_STEPS_BEFORE_COUNTING = 30_000  # About as long as it takes to find the bounds by count.

_Change = tuple[int, int, int, int]  # The difference between two options, and then its loss.


def best_rows(groups: Iterable[Iterable[Option]], budget: int) -> int | None:
    """The bits of the best choice, or None if every choice is over the budget.

    The best has the most gain, then the least cost, then does without the last row in which two differ. Past
    `_FEW_STEPS` the search stops at the first choice that no other can beat in gain or cost.
    """
    fronts = [front(group) for group in groups] or [[NOTHING]]
    if (room := budget - sum(options[0][0] for options in fronts)) < 0:
        return None
    plain = Greedy(
        [[each for each in options if each[0] - options[0][0] <= room] for options in fronts], budget
    )
    search = _Search(plain)
    finished = not plain.rate.gain or search.finishes(plain, _STEPS_BEFORE_COUNTING)
    if not (finished or all(search.finishes(bound, MOST_STEPS) for bound in by_count(plain))):
        raise RuleError(
            f"Over {MOST_STEPS:,} choices come too close to tell apart in time. "
            "Round the gains to fewer digits, or leave out some options."
        )
    return search.best[2]


class _Search:
    def __init__(self, plain: Greedy) -> None:
        self.plain, self.steps = plain, 0
        cost, negated, rows = total(plain.chosen)
        self.best = negated, cost, rows

    def finishes(self, bound: Greedy, most_steps: int) -> bool:
        """Looks for a better choice among those that a bound covers. False if it runs out of steps."""
        start = [
            next(each for each in options if each[2] == chosen[2] and each[0] == chosen[0])
            for options, chosen in zip(self.plain.fronts, bound.chosen, strict=True)
        ]
        origin = total(start)
        worth = bound.worth(origin[0], origin[1], origin[2].bit_count())
        self.best = min(self.best, (origin[1], origin[0], origin[2]))
        fronts: list[list[_Change]] = [[(0, 0, 0, 0)], [(0, 0, 0, 0)]]
        opened: list[set[int]] = [set(), set()]
        candidates, ideal = ideals(self.plain, bound.most_gain), None
        for least_loss, group, changes in self._by_least_loss(bound, start):
            negated, cost, _ = self.best
            allowed = worth - min(
                bound.worth(bound.budget, negated - 1, bound.count), bound.worth(cost, negated, bound.count)
            )
            side = len(fronts[0]) > len(fronts[1])
            # Every pair so far has been tried, so any better choice also has a loss in a later group.
            states = [state for state in fronts[side] if state[3] + least_loss <= allowed]
            if len(states) * len(changes) > _FEW_STEPS:
                states = self._promising(states, opened[side], start)
            if not states:
                break
            self.steps += len(states) * (1 + len(changes)) + len(fronts[not side]) // 4
            if self.steps > most_steps:
                return False
            states += [
                (cost + more_cost, negated + more_negated, rows + more_rows, loss + more_loss)
                for more_cost, more_negated, more_rows, more_loss in changes
                for cost, negated, rows, loss in states
                if loss + more_loss <= allowed
            ]
            fronts[side] = front(states)
            opened[side].add(group)
            self._match(fronts[side], fronts[not side], origin)
            if self.steps > _FEW_STEPS:
                ideal = ideal or next(filter(None, islice(candidates, len(states))), None)
                if ideal and self.best[:2] <= ideal:
                    break
        return True

    def _by_least_loss(
        self, bound: Greedy, start: Sequence[Option]
    ) -> Iterator[tuple[int, int, list[_Change]]]:
        """Each group with its least loss and its changes. Of equals, the nearest to the rate's is first."""
        groups = []
        for group, (options, old) in enumerate(zip(self.plain.fronts, start, strict=True)):
            changes = []
            for cost, negated, rows in options:
                if cost != old[0]:
                    loss = -bound.worth(
                        cost - old[0], negated - old[1], rows.bit_count() - old[2].bit_count()
                    )
                    changes.append((cost - old[0], negated - old[1], rows - old[2], loss))
            if changes:
                groups.append(
                    (min(each[3] for each in changes), abs(group - bound.rate.group), group, changes)
                )
        return ((loss, group, changes) for loss, _, group, changes in sorted(groups))

    def _match(self, ours: Sequence[_Change], theirs: Sequence[_Change], origin: Option) -> None:
        """Tries each of our states with the dearest of theirs that it leaves room for."""
        room, last = self.plain.budget - origin[0], len(theirs) - 1
        best = self.best[0] - origin[1], self.best[1] - origin[0], self.best[2] - origin[2]
        for cost, negated, rows, _ in ours:
            while cost + (other := theirs[last])[0] > room and last:
                last -= 1
            if negated + other[1] <= best[0] and cost + other[0] <= room:
                best = min(best, (negated + other[1], cost + other[0], rows + other[2]))
        self.best = best[0] + origin[1], best[1] + origin[0], best[2] + origin[2]

    def _promising(
        self, states: Iterable[_Change], opened: set[int], start: Sequence[Option]
    ) -> list[_Change]:
        """The states that could still match the best, if other options could be bought in part."""
        self.steps += len(self.plain.upgrades) // 4
        can_gain, (spent, negated, _) = (
            self.plain.reach_without(opened),
            total(start[each] for each in opened),
        )
        lacking, room, room_to_match = negated - self.best[0], self.plain.budget - spent, self.best[1] - spent
        return [
            state
            for state in states
            if can_gain(lacking + state[1] + 1, room - state[0])
            or can_gain(lacking + state[1], room_to_match - state[0])
        ]
