"""A board's order, cut into counted buckets. There is no I/O here: `rank_counts` stores them.

Each placed standing has a `sort_key`. A bucket is a range of those keys, with a count of the standings in it.
A page is a run of buckets, and a board's pages cover every key. So a rank is the pages before, plus the
buckets before, plus a count inside one bucket, however scores are tied and whatever the ids look like.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

FIRST, LAST = "", "g"
"""Every key lies between them."""
UNCOUNTED = 0
"""In place of a page's `min_rounds`, while its `listed` are not to be trusted."""

# Small buckets make a rank cheaper, and large ones make the pages fewer.
MOST_IN_BUCKET = 64
MOST_IN_PAGE = 128

Keys: TypeAlias = Callable[[str, str], Sequence[tuple[str, int]]]
"""The keys from one up to another, in order, each with its standing's rounds."""


def sort_key(score: int, rounds: int, player: str) -> str:
    """Lower is better: by score, then more rounds, then id."""
    return _descending(score) + _descending(rounds) + player


def _descending(number: int) -> str:
    """Usual numbers are short. The first character puts the long ones on either side of them."""
    if -(2**15) < number <= 2**15:
        return f"b{2**15 - number:04x}"
    # Only a cursor that someone made up can be further out.
    return f"{'a' if number > 0 else 'c'}{2**62 - max(-(2**62), min(2**62, number)):016x}"


@dataclass(slots=True)
class Page:
    min_rounds: int
    bounds: list[str]
    """Where each bucket begins, and where the last ends."""
    placed: list[int]
    listed: list[int]
    """Those of each bucket who have `min_rounds`."""
    reshaped: bool = False
    """Whether its bounds have changed since it was read."""

    @classmethod
    def counted(cls, min_rounds: int, low: str, high: str, keys: Sequence[tuple[str, int]]) -> "Page":
        """Its buckets have room to grow."""
        cuts = _cuts(len(keys), MOST_IN_BUCKET * 5 // 8)
        inner = [_between(keys[cut - 1][0], keys[cut][0]) for cut in cuts[1:-1]]
        listed = [sum(rounds >= min_rounds for _, rounds in keys[a:b]) for a, b in pairwise(cuts)]
        return cls(min_rounds, [low, *inner, high], [b - a for a, b in pairwise(cuts)], listed, True)

    def locate(self, key: str) -> tuple[int, str]:
        """How many are listed before its bucket, and where that begins."""
        number = bisect_right(self.bounds, key) - 1
        return sum(self.listed[:number]), self.bounds[number]

    def add(self, key: str, rounds: int, more: int) -> None:
        number = bisect_right(self.bounds, key) - 1
        self.placed[number] += more
        if rounds >= self.min_rounds:
            self.listed[number] += more

    def balance(self, keys: Keys) -> None:
        """Splits full buckets, and joins those that are nearly empty."""
        if max(self.placed) <= MOST_IN_BUCKET and min(self.placed) > MOST_IN_BUCKET // 8:
            return
        for number in reversed(range(len(self.placed))):
            if self.placed[number] > MOST_IN_BUCKET:
                low, high = self.bounds[number : number + 2]
                self._replace(number, 1, Page.counted(self.min_rounds, low, high, keys(low, high)))
            elif len(two := self.placed[number : number + 2]) == 2 and sum(two) <= MOST_IN_BUCKET // 2:
                bounds, listed = self.bounds[number : number + 3 : 2], self.listed[number : number + 2]
                self._replace(number, 2, Page(self.min_rounds, bounds, [sum(two)], [sum(listed)]))

    def _replace(self, number: int, count: int, new: "Page") -> None:
        self.bounds[number : number + count + 1] = new.bounds
        self.placed[number : number + count] = new.placed
        self.listed[number : number + count] = new.listed
        self.reshaped = True

    def parts(self) -> Iterator["Page"]:
        """Itself, unless it has too many buckets."""
        if len(self.placed) <= MOST_IN_PAGE:
            yield self
            return
        for a, b in pairwise(_cuts(len(self.placed), MOST_IN_PAGE * 3 // 4)):
            yield Page(self.min_rounds, self.bounds[a : b + 1], self.placed[a:b], self.listed[a:b], True)

    def absorb(self, following: "Page") -> bool:
        """Takes in a page that comes straight after it, if both are small. Says whether it did."""
        if (self.bounds[-1], self.min_rounds) != (following.bounds[0], following.min_rounds):
            return False
        if max(len(self.placed), len(following.placed)) > small_page():
            return False
        self._replace(len(self.placed), 0, following)
        return True


def small_page() -> int:
    """The most buckets of a page that may be joined to another."""
    return MOST_IN_PAGE // 4


def _cuts(count: int, most: int) -> list[int]:
    """The ends of equal parts. There is always one part."""
    parts = max(1, -(-count // most))
    return [count * number // parts for number in range(parts + 1)]


def _between(low: str, high: str) -> str:
    """The shortest text that is after one key and not after the next."""
    return next(high[:length] for length in range(1, len(high) + 1) if high[:length] > low)
