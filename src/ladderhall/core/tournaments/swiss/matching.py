"""The best way to pair off the nodes of a graph by several criteria, each outweighing all that follow it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Edge: TypeAlias = tuple[int, int]
"""The lower node first."""
Criterion: TypeAlias = Mapping[Edge, int]
"""What some edges gain. The values are all above 0 or all below."""

# rustworkx counts in 128 bits, and needs a few of them for its sums.
_HEAVIEST = 1 << 122


def best(weights: Mapping[Edge, int], perfect: bool) -> list[Edge]:
    """The heaviest matching, or if it is to be `perfect`, the heaviest of the largest."""
    # With numpy it costs memory and start-up time, which a hall without a Swiss is spared.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, weight) for (a, b), weight in weights.items()])
    return sorted((a, b) if a < b else (b, a) for a, b in rustworkx.max_weight_matching(graph, perfect, int))


def refined(weights: Mapping[Edge, int], criteria: Iterable[Criterion], nodes: int) -> dict[Edge, int]:
    """With criteria that only break its ties. The last are left out if no room would remain for `choose`."""
    room, kept = _room(weights) // nodes, []
    for criterion in filter(None, criteria):
        gains = criterion.values()
        # One more than the most by which two matchings can differ.
        span = 1 + min(
            abs(sum(gains)), max(max(gains), -min(gains)) * min(nodes // 2, _lower_ends(criterion))
        )
        if not (room := room // span):
            break
        kept.append((criterion, span))
    added, scale = dict.fromkeys(weights, 0), 1
    for criterion, span in reversed(kept):
        for edge, gain in criterion.items():
            added[edge] += gain * scale
        scale *= span
    return {edge: weight * scale + added[edge] for edge, weight in weights.items()}


def choose(weights: Mapping[Edge, int], choosers: Sequence[int], among: int, perfect: bool) -> list[Edge]:
    """A best matching in which each chooser in turn has the lowest partner that it can.

    A choice is of a partner above the chooser and below `among`. The weights must settle who gets one.
    """
    chosen = list[Edge]()
    while True:
        room, count = _room(weights), 1
        while count < len(choosers) and among ** (count + 1) <= room:
            count += 1
        digits, scale = {a: among ** (count - 1 - n) for n, a in enumerate(choosers[:count])}, among**count
        ordered = {
            (a, b): weight * scale - (b * digits[a] if b < among and a in digits else 0)
            for (a, b), weight in weights.items()
        }
        found = best(ordered, perfect)
        if not (choosers := choosers[count:]):
            return chosen + found
        chosen += [(a, b) for a, b in found if a in digits and b < among]
        weights = without(weights, chosen)


def without(weights: Mapping[Edge, int], pairs: Iterable[Edge]) -> dict[Edge, int]:
    gone = {node for pair in pairs for node in pair}
    return {edge: weight for edge, weight in weights.items() if gone.isdisjoint(edge)}


def _room(weights: Mapping[Edge, int]) -> int:
    return _HEAVIEST // (1 + max(map(abs, weights.values()), default=0))


def _lower_ends(criterion: Criterion) -> int:
    return len({a for a, _ in criterion})
