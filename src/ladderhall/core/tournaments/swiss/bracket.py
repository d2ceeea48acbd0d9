"""Pairs one bracket by FIDE's Dutch rules: a score group, with those who were moved down to it.

The rules try candidates in a set order, and take the first of the best quality. Here both the quality
(criteria C5 to C21 of C.04.3, February 2026) and the order are weights in a matching. Its nodes are the
bracket in order of rank, then some or all of those below it, then the bye.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ladderhall.core.tournaments.swiss import matching
from ladderhall.core.tournaments.swiss.cards import DOWN, MILD, UP, Card, clash, seated
from ladderhall.core.tournaments.swiss.matching import Criterion, Edge


class Bracket:
    def __init__(self, cards: Sequence[Card], score: int, below: Sequence[Card], whole: bool) -> None:
        """If `below` is the `whole` of the rest, the bracket is paired so that they can all be paired too."""
        self.size, self.whole = len(cards), whole
        self.cards = nodes = [*cards, *below]
        self.moved = sum(card.score > score for card in cards)
        self.next_end = self.size + sum(card.score == below[0].score for card in below)
        pairs = combinations(enumerate(nodes), 2)
        self.edges = [(a, b) for (a, one), (b, other) in pairs if other.entrant not in one.met]
        self.clashes = {(a, b): -1 for a, b in self.edges if clash(nodes[a], nodes[b])}
        if not whole:
            self.edges, self.clashes = [edge for edge in self.edges if edge not in self.clashes], {}
        odd = whole and len(nodes) % 2
        self.byes = [(a, len(nodes)) for a, card in enumerate(nodes) if odd and not card.had_bye]
        # C9: the bye has missed the fewest games.
        games = {edge: len(nodes[edge[0]].seats) for edge in self.byes if edge[0] < self.size}
        most = max(games.values(), default=0)
        self.idle_byes = {edge: count - most for edge, count in games.items() if count < most}
        self.inside = [edge for edge in self.edges if edge[1] < self.size]

    def pairs(self) -> list[tuple[Card, Card]] | None:
        """None if the round cannot be completed."""
        nodes, moved = len(self.cards) + 1, range(self.moved)
        which_moved = [{edge: 1 for edge in self.inside if edge[0] == a} for a in moved]
        weights = dict.fromkeys(self.edges + self.byes, 0)
        weights = matching.refined(weights, [*self._quality(), *which_moved], nodes)
        found = matching.choose(weights, moved, self.size, self.whole)
        if self.whole and 2 * len(found) < len(self.cards):
            return None
        inside = [edge for edge in found if edge[1] < self.size]
        if self.idle_byes and self.size - 2 * len(inside) > 1:
            # C9 is only for a bracket that leaves nobody over but the bye.
            self.idle_byes = {}
            return self.pairs()
        settled = [edge for edge in inside if edge[0] < self.moved]
        if len(settled) < len(inside):
            weights, taken = matching.without(weights, settled), {b for _, b in settled}
            remainder = [a for a in range(self.moved, self.size) if a not in taken]
            exchanges = self._exchanges(list(weights), remainder, len(inside) - len(settled))
            found = matching.choose(
                matching.refined(weights, exchanges, nodes), remainder, self.size, self.whole
            )
            settled += [edge for edge in found if edge[1] < self.size]
        return [(self.cards[a], self.cards[b]) for a, b in settled]

    def _quality(self) -> Iterator[Criterion]:
        cards, inside = self.cards, self.inside
        # FIDE leaves it to the arbiter when C2 and C3 cannot be kept. Here they give way if they must.
        yield self.clashes
        yield {edge: -1 for edge in self.byes if cards[edge[0]].had_free_point}
        # C5: the bye has the lowest score.
        scores = sorted({cards[a].score for a, _ in self.byes})
        yield {edge: -scores.index(cards[edge[0]].score) for edge in self.byes}
        # C6 and C7: the fewest move down, and those with the lowest scores. C8: so too from the next bracket.
        yield dict.fromkeys(inside, 1)
        of_moved = [edge for edge in inside if edge[0] < self.moved]
        yield from self._by_score(of_moved, 1)
        following = [edge for edge in self.edges if self.size <= edge[1] < self.next_end]
        yield dict.fromkeys(following, 1)
        yield from self._by_score([edge for edge in following if edge[0] < self.size], 1)
        yield self.idle_byes
        yield from self._seats()
        # C14 to C17: nobody floats as in the last two rounds. C18 to C21: or else, by the least.
        ups = [[edge for edge in of_moved if cards[edge[1]].floats[ago] == UP] for ago in (0, 1)]
        for ago in (0, 1):
            fell = [a >= self.moved and card.floats[ago] == DOWN for a, card in enumerate(cards)]
            yield {(a, b): fell[a] + fell[b] for a, b in inside if fell[a] or fell[b]}
            yield dict.fromkeys(ups[ago], -1)
        for ago in (0, 1):
            yield from self._by_score([edge for edge in of_moved if cards[edge[0]].floats[ago] == DOWN], 1)
            yield from self._by_score(ups[ago], -1)

    def _seats(self) -> Iterator[Criterion]:
        """C10 and C11 spare the top scorers a third seat of a kind. C12 and C13 grant the most wishes."""
        cards = self.cards
        alike = [(a, b) for a, b in self.inside if cards[a].wish * cards[b].wish > 0]
        tops = {(a, b): seated(cards[a], cards[b]) for a, b in alike if cards[a].top or cards[b].top}
        yield {edge: -1 for edge, (first, second) in tops.items() if first.surplus > 1 or second.surplus < -1}
        yield {
            edge: -1
            for edge, table in tops.items()
            if any(card.seats[-2:] == [seat, seat] for seat, card in enumerate(table))
        }
        yield dict.fromkeys(alike, -1)
        yield {(a, b): -1 for a, b in alike if abs(cards[a].wish) > MILD and abs(cards[b].wish) > MILD}

    def _by_score(self, edges: Sequence[Edge], gain: int) -> list[Criterion]:
        """One for each score of the edges' higher ranked ends, from the highest."""
        criteria: dict[int, dict[Edge, int]] = {}
        for edge in edges:
            criteria.setdefault(self.cards[edge[0]].score, {})[edge] = gain
        return list(criteria.values())

    def _exchanges(self, edges: Sequence[Edge], remainder: Sequence[int], pairs: int) -> Iterator[Criterion]:
        """The top half meets the bottom half, after the smallest exchange between the two (4.3)."""
        led: dict[int, list[Edge]] = {a: [] for a in remainder}
        for edge in edges:
            if edge[1] < self.size and edge[0] in led:
                led[edge[0]].append(edge)
        top, bottom = remainder[:pairs], remainder[pairs:]
        yield {edge: -1 for a in bottom for edge in led[a]}
        yield {edge: -place for place, a in enumerate(remainder) for edge in led[a]}
        yield from (dict.fromkeys(led[a], -1) for a in reversed(top))
        yield from (dict.fromkeys(led[a], 1) for a in bottom)
