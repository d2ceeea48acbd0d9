"""A pairing card: all that the Dutch rules ask about one entrant, and how two of them are given seats.

The first seat is FIDE's White. Article numbers are those of C.04.3 (February 2026).
"""

from collections.abc import Collection
from operator import attrgetter

from msgspec import Struct

from ladderhall.core.tournaments.swiss.history import DRAW, WIN, Histories, History, score

MILD, STRONG, ABSOLUTE = 1, 2, 3
UP, DOWN = 1, -1


class Card(Struct, eq=False, gc=False):
    entrant: int
    number: int
    """From 0, by seed, among those who have been paired or are about to be."""
    score: int
    met: set[int]
    seats: list[int]
    """Of the games that it played, the oldest first."""
    surplus: int
    """First seats, less second seats."""
    wish: int
    """Its strength, above 0 for the first seat and below for the second."""
    floats: list[int]
    """`UP`, `DOWN` or 0, in the last round and the one before."""
    top: bool
    """It has over half of the points before the last round, and so may be denied an absolute wish."""
    had_bye: bool
    had_free_point: bool


def cards_of(past: Histories, active: Collection[int], last: bool) -> list[Card]:
    """Of those to be paired, by score and then by seed."""
    scores, playing = {entrant: score(history) for entrant, history in past.items()}, set(active)
    numbered = [n for n, history in past.items() if n in playing or any(o.seat is not None for o in history)]
    cards = [_card(n, number, past[n], scores[n], last) for number, n in enumerate(numbered) if n in playing]
    for ago in range(min(2, len(past[numbered[0]]))):
        scores = {entrant: points - past[entrant][-1 - ago].parts for entrant, points in scores.items()}
        for card in cards:
            outing = past[card.entrant][-1 - ago]
            if lead := scores[card.entrant] - scores[outing.opponents[0]] if outing.played else outing.parts:
                card.floats[ago] = DOWN if lead > 0 else UP
    return sorted(cards, key=attrgetter("score"), reverse=True)


def clash(one: Card, other: Card) -> bool:
    """Whether both must have the same seat (C3)."""
    return one.wish * other.wish == ABSOLUTE * ABSOLUTE and not (one.top or other.top)


def seated(higher: Card, lower: Card) -> tuple[Card, Card]:
    """In order of seat (5.2)."""
    claim = higher.wish - lower.wish
    if not claim and abs(higher.wish) == ABSOLUTE:
        claim = lower.surplus - higher.surplus
    if not claim:
        back = zip(reversed(higher.seats), reversed(lower.seats), strict=False)
        claim = next((own - other for own, other in back if own != other), higher.wish)
    return (higher, lower) if claim > 0 or (not claim and higher.number % 2 == 0) else (lower, higher)


def _card(entrant: int, number: int, history: History, points: int, last: bool) -> Card:
    met, seats, had_bye, had_free_point = set(), [], False, False
    for outing in history:
        if outing.played:
            met.add(outing.opponents[0])
            seats.append(outing.seat or 0)
        else:
            met.update(outing.opponents)
            had_bye, had_free_point = had_bye or outing.bye, had_free_point or outing.parts == WIN
    surplus, top = len(seats) - 2 * sum(seats), last and points > DRAW * len(history)
    wish = _wish(seats, surplus)
    return Card(entrant, number, points, met, seats, surplus, wish, [0, 0], top, had_bye, had_free_point)


def _wish(seats: list[int], surplus: int) -> int:
    """Article 1.7."""
    if not seats:
        return 0
    if abs(surplus) > 1:
        return -ABSOLUTE if surplus > 0 else ABSOLUTE
    other_seat = 1 if seats[-1] else -1
    if len(seats) > 1 and seats[-1] == seats[-2]:
        return ABSOLUTE * other_seat
    return -STRONG * surplus or MILD * other_seat
