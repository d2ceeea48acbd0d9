"""A pairing: who meets whom, and how it came out. Every format is rounds of these."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

Decision: TypeAlias = Literal["played", "bye", "walkover", "nobody"]
# `main` holds the pairings of a Swiss, a round robin or an arena. A knockout has only `winners`.
Section: TypeAlias = Literal["main", "winners", "losers", "final"]
Places: TypeAlias = tuple[int | None, ...]
"""One for each of a pairing's entrants, from 1. Equals share the higher place. None is absent."""


class Spot(NamedTuple):
    """Both count from 0. Rounds are numbered through the whole tournament."""

    round: int
    position: int


class Feed(NamedTuple):
    """Where in a bracket someone goes next. `slot` is an index into that pairing's entrants."""

    spot: Spot
    slot: int


class Game(Struct, frozen=True, array_like=True):
    """One of a pairing's matches that has ended. `places` is None if it had no result."""

    match: str
    places: Places | None
    seated: tuple[int, ...]
    """The slot that played as each of its sides."""


class Pairing(Struct, frozen=True, omit_defaults=True):
    """`entrants` are numbers, in order of seat. A format gives only the fields down to `unfed`.

    A bye is a pairing of one entrant. In a bracket, an entrant is None while its slot is `unfed`, and for
    good if nobody came through.
    """

    round: int
    position: int
    entrants: tuple[int | None, ...]
    section: Section = "main"
    winner_to: Feed | None = None
    loser_to: Feed | None = None
    unfed: tuple[int, ...] = ()
    decision: Decision | None = None
    places: Places = ()
    games: tuple[Game, ...] = ()
    match: str | None = None
    """The one that is being played, with these slots `seated` as its sides."""
    seated: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    """The slots that did not turn up."""
    due_at: int | None = None
    extended_to: int | None = None
    """A no-show deadline that the organiser has set."""
    back_by: tuple[int | None, ...] = ()
    """How long each may take to return, if they dropped just before the no-show deadline."""
    replayed: bool = False
    """One of its matches was voided."""
    by_organiser: bool = False

    @property
    def spot(self) -> Spot:
        return Spot(self.round, self.position)

    @property
    def present(self) -> list[int]:
        return [entrant for entrant in self.entrants if entrant is not None]

    @property
    def matches(self) -> list[str]:
        return [game.match for game in self.games] + ([self.match] if self.match else [])

    @property
    def waiting(self) -> bool:
        return self.due_at is not None and self.match is None and self.decision is None

    @property
    def winner(self) -> int | None:
        return self.entrants[self.places.index(1)] if self.places.count(1) == 1 else None

    @property
    def loser(self) -> int | None:
        """Who goes to `loser_to`. A final is played again only if its unbeaten entrant has lost it."""
        if self.loser_to is None or 2 not in self.places:
            return None
        slot = self.places.index(2)
        return None if self.section == "final" and slot == 1 else self.entrants[slot]

    def share(self, entrant: int) -> float:
        """A win is 1 and a draw a half. At a larger table, it is the mean of that over the opponents."""
        slot = self.entrants.index(entrant)
        if not self.decision or (own := self.places[slot]) is None:
            return 0
        if self.decision != "played":
            return int(own == 1)
        others = [place for other, place in enumerate(self.places) if other != slot]
        won = sum(1 if place is None or place > own else 0.5 if place == own else 0 for place in others)
        return won / len(others)


class Line(Struct, frozen=True, array_like=True):
    """One pairing, as one of its entrants sees it. An entrant's lines, in order of spot, are its sheet."""

    spot: Spot
    slot: int
    opponents: tuple[int, ...]
    decision: Decision | None
    share: float
    out: bool
    """It was this entrant's last pairing in a bracket, and they did not win it."""


def line_of(pairing: Pairing, entrant: int) -> Line:
    ends = pairing.section != "main" and pairing.decision is not None
    return Line(
        pairing.spot,
        pairing.entrants.index(entrant),
        tuple(other for other in pairing.present if other != entrant),
        pairing.decision,
        pairing.share(entrant),
        ends and entrant not in (pairing.winner, pairing.loser),
    )
