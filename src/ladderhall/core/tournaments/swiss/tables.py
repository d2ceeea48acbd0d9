"""Seats a Swiss round at tables of three or more: near scores together, with the fewest repeats.

Finding the very fewest is intractable. The field is cut into tables by score, and then entrants change places
between nearby tables for as long as that spares a repeat, or brings scores closer at no cost.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, groupby, pairwise, product

from ladderhall.core.tournaments.swiss import matching
from ladderhall.core.tournaments.swiss.history import Histories, score

# How many tables away one exchange may send an entrant: to bring scores closer, and to spare a repeat.
_NEAR, _FAR = 2, 12
# A round is paired inside a write, so the search stops after comparing this many exchanges.
_MOST_COMPARED = 200_000


def seat(past: Histories, active: Sequence[int], table_sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """The tables from the top, each in order of seat, and then the byes. Nothing if one would be a second."""
    scores, sizes = {entrant: score(past[entrant]) for entrant in active}, _sizes(len(active), table_sizes)
    ranking, resting = sorted(active, key=lambda entrant: -scores[entrant]), len(active) - sum(sizes)
    may_rest = [entrant for entrant in reversed(ranking) if not any(outing.bye for outing in past[entrant])]
    if len(byes := may_rest[:resting]) < resting:
        return []
    order = []
    for _, level in groupby((entrant for entrant in ranking if entrant not in byes), key=scores.__getitem__):
        # Equals are dealt out like cards, so that the best seeds are kept apart.
        group = list(level)
        hands = -(-len(group) // table_sizes[0])
        order += [entrant for hand in range(hands) for entrant in group[hand::hands]]
    tables = [order[first:end] for first, end in pairwise(accumulate(sizes, initial=0))]
    _improve(tables, {n: Counter(o for outing in past[n] for o in outing.opponents) for n in order}, scores)
    tables.sort(key=lambda table: -sum(scores[entrant] for entrant in table) / len(table))
    return [_in_seats(table, past) for table in tables] + [(entrant,) for entrant in byes]


def _sizes(entrants: int, table_sizes: Sequence[int]) -> list[int]:
    """Those that seat the most, at the fewest tables, and then most evenly. The largest come first."""
    # For each number that can be seated: the tables, their squared sizes, and the last one's size.
    ways = {0: (0, 0, 0)}
    for seated in range(1, entrants + 1):
        fewer = ((ways[seated - size], size) for size in table_sizes if seated - size in ways)
        if options := [(tables + 1, squares + size * size, size) for (tables, squares, _), size in fewer]:
            ways[seated] = min(options)
    sizes, seated = [], max(ways)
    while seated:
        sizes.append(ways[seated][2])
        seated -= sizes[-1]
    return sorted(sizes, reverse=True)


def _improve(tables: list[list[int]], met: Mapping[int, Counter[int]], scores: Mapping[int, int]) -> None:
    # A queue, so that a search that is cut off has given every table its turn.
    compared, stale = 0, dict.fromkeys(range(len(tables)))
    while stale and compared < _MOST_COMPARED:
        del stale[at := next(iter(stale))]
        table = tables[at]
        reach = _FAR if any(b in met[a] for a, b in combinations(table, 2)) else _NEAR
        around = range(max(0, at - reach), min(len(tables), at + reach + 1))
        for near in sorted(around, key=lambda near: abs(near - at))[1:]:
            compared += len(table) * len(tables[near])
            if _exchange(table, tables[near], met, scores):
                stale |= dict.fromkeys((at, near))
                break


def _exchange(
    one: list[int], other: list[int], met: Mapping[int, Counter[int]], scores: Mapping[int, int]
) -> bool:
    """Makes the best exchange of one entrant from each, if any does good."""
    # The repeats that each would add by crossing over, before the one whom it replaces has left.
    added = {
        entrant: sum(met[entrant].get(n, 0) for n in there) - sum(met[entrant].get(n, 0) for n in here)
        for here, there in ((one, other), (other, one))
        for entrant in here
    }
    upper, lower = (sum(scores[entrant] for entrant in table) for table in (one, other))

    def cost(a: int, b: int) -> tuple[int, int]:
        """In repeats, and then in the variance of the scores at the two tables."""
        change = scores[b] - scores[a]
        closer = change * (2 * upper + change) * len(other) - change * (2 * lower - change) * len(one)
        return added[a] + added[b] - 2 * met[a].get(b, 0), -closer

    least, a, b = min((cost(a, b), a, b) for a, b in product(one, other))
    if least < (0, 0):
        one[one.index(a)], other[other.index(b)] = b, a
    return least < (0, 0)


def _in_seats(table: Sequence[int], past: Histories) -> tuple[int, ...]:
    """Each has a seat that it has had least often, and of those an early one if it has sat late."""
    size, weights = len(table), {}
    for index, entrant in enumerate(table):
        had = [outing for outing in past[entrant] if outing.played]
        times = Counter(outing.seat for outing in had)
        lateness = sum(2 * (outing.seat or 0) - len(outing.opponents) for outing in had)
        for place in range(size):
            weights[place, size + index] = -(times[place] << 32) - lateness * place
    return tuple(table[node - size] for _, node in matching.best(weights, perfect=True))
