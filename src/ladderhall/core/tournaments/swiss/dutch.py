"""Pairs a round for tables of two by FIDE's Dutch system, one bracket at a time from the top.

Matching everyone against everyone for each bracket takes minutes for a thousand. Two short cuts bound the
work. The top of a large bracket is paired by counting, and only its last few by matching. And a bracket looks
past the next score group only when few are left: while each has yet to meet half of the rest, the rest can
always be paired (Dirac's theorem).
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from ladderhall.core.tournaments.swiss.bracket import Bracket
from ladderhall.core.tournaments.swiss.cards import ABSOLUTE, MILD, STRONG, UP, Card, cards_of, clash, seated
from ladderhall.core.tournaments.swiss.history import Histories

LARGEST_MATCHED = 16
BYE = -1

_Pair: TypeAlias = tuple[Card, Card]


def pair(
    past: Histories, active: Collection[int], last: bool, avoided: Collection[frozenset[int]] = ()
) -> list[tuple[int, ...]]:
    """The tables from the top, each in order of seat, and then the bye. Nothing if there is no way."""
    cards = cards_of(past, active, last)
    for card in cards if avoided else ():
        card.met.update(other for table in avoided if card.entrant in table for other in table)
        card.had_bye |= BYE in card.met
    # So many can always be paired off, the bye included.
    plenty = max(LARGEST_MATCHED, 2 * len(past[cards[0].entrant]) + 4)
    groups = [list(group) for _, group in groupby(cards, key=lambda card: card.score)]
    pairs, left, below = list[_Pair](), list[Card](), cards
    for group, following in zip(groups, [*groups[1:], []], strict=True):
        left, below, score = left + group, below[len(group) :], group[0].score
        whole, most = len(below) < plenty, max(LARGEST_MATCHED, plenty - len(below))
        if len(left) > most:
            pairs += (counted := _counted(left, score, most, forced=whole))
            left = _unpaired(left, counted)
        # A large next group has an opponent for whoever moves down.
        seen = below if whole else following if len(following) < plenty else []
        if (matched := Bracket(left[-most:], score, seen, whole).pairs()) is None:
            return []
        pairs, left = pairs + matched, _unpaired(left, matched)
    _part_clashes(pairs)
    pairs.sort(key=lambda two: (-two[0].score, -two[1].score, two[0].number))
    tables = [seated(*two) for two in pairs]
    return [(first.entrant, second.entrant) for first, second in tables] + [(card.entrant,) for card in left]


def _counted(bracket: Sequence[Card], score: int, most: int, forced: bool) -> list[_Pair]:
    """Pairs from the top until `most` are left. Each takes the first opponent that costs nobody a seat.

    One that has no opponent is passed over, unless it is `forced` to take one that it clashes with.
    """
    pairs, wanted = list[_Pair](), (len(bracket) - most + 1) // 2
    wishes = dict.fromkeys(range(-ABSOLUTE, ABSOLUTE + 1), 0) | Counter(card.wish for card in bracket)

    def take(card: Card, among: list[Card], spare: list[Card]) -> None:
        least = _denied(wishes)
        wishes[card.wish] -= 1
        for other in among:
            if other.entrant not in card.met and not (card.score > score and UP in other.floats):
                if card.wish * other.wish < 0 and not least[0]:
                    break
                wishes[other.wish] -= 1
                denied, strong = _denied(wishes)
                wishes[other.wish] += 1
                if card.wish * other.wish > 0:
                    denied, strong = denied + 1, strong + (abs(card.wish) > MILD < abs(other.wish))
                if (denied, strong) <= least and not clash(card, other):
                    break
        else:
            new = [other for other in among + spare if other.entrant not in card.met]
            if not (allowed := [other for other in new if not clash(card, other)] or (new if forced else [])):
                return
            other = min(allowed, key=lambda other: card.wish * other.wish > 0)
        (among if other in among else spare).remove(other)
        wishes[other.wish] -= 1
        pairs.append((card, other))

    moved = [card for card in bracket if card.score > score]
    residents = list(bracket[len(moved) :])
    while moved and len(pairs) < wanted:
        take(moved.pop(0), residents, moved)
    top, bottom = residents[: len(residents) // 2], residents[len(residents) // 2 :]
    while (top or bottom) and len(pairs) < wanted:
        take((top or bottom).pop(0), bottom, top)
    return pairs


def _denied(wishes: Mapping[int, int]) -> tuple[int, int]:
    """The fewest of these wishes that a pairing can deny, and the fewest strong ones."""
    firsts = wishes[MILD] + wishes[STRONG] + wishes[ABSOLUTE]
    seconds = wishes[-MILD] + wishes[-STRONG] + wishes[-ABSOLUTE]
    denied = max(0, abs(firsts - seconds) - wishes[0]) // 2
    return denied, max(0, denied - wishes[MILD if firsts > seconds else -MILD])


def _part_clashes(pairs: list[_Pair]) -> None:
    """Where one seat nearly always wins, whole score groups need the same seat. The short cuts miss that.

    Each pair that clashes changes partners with the nearest that suits.
    """
    for at, (one, other) in enumerate(pairs):
        if clash(one, other):
            for near in sorted(range(len(pairs)), key=lambda near: abs(near - at)):
                changes = ([(a, one), (b, other)] for a, b in (pairs[near], pairs[near][::-1]))
                if found := next((c for c in changes if near != at and all(map(_allowed, c))), None):
                    pairs[near], pairs[at] = map(_ranked, found)
                    break


def _allowed(two: _Pair) -> bool:
    return not clash(*two) and two[0].entrant not in two[1].met


def _ranked(two: _Pair) -> _Pair:
    higher, lower = sorted(two, key=lambda card: (-card.score, card.number))
    return higher, lower


def _unpaired(cards: Sequence[Card], pairs: Sequence[_Pair]) -> list[Card]:
    paired = {card for two in pairs for card in two}
    return [card for card in cards if card not in paired]
