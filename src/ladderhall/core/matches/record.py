"""A match's record: who sat where, who left, and how the rounds went."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.core import ids
from ladderhall.rulebook.matches import MatchRules

OriginKind: TypeAlias = Literal["queue", "room", "tournament", "solo", "server", "challenge", "rematch"]
MatchState: TypeAlias = Literal["pending", "playing", "finished", "abandoned", "void"]
Presence: TypeAlias = Literal["present", "away", "left"]
Reason: TypeAlias = Literal[
    "round", "win", "sweep", "leave", "spared", "refund", "match", "correction", "adjustment", "decay"
]
Outcome: TypeAlias = Literal["won", "lost", "drawn", "left", "abandoned", "void"]


class Origin(Struct, frozen=True, omit_defaults=True):
    """What opened the match. `id` is that of the room, tournament or challenge, or of the match before."""

    kind: OriginKind
    id: str | None = None

    @property
    def arranged(self) -> bool:
        return self.kind in ("tournament", "challenge", "rematch")

    @property
    def watchable(self) -> bool:
        return self.kind in ("room", "tournament")


class Departure(Struct, frozen=True):
    """A seat's latest leave. `lost_at` is when its connection was lost, if that was the cause."""

    waived: bool
    lost_at: int | None


class Seat(Struct, frozen=True, omit_defaults=True):
    """`player` is None for a bot, and `level` is that of the bot that plays or covers the seat."""

    side: int
    name: str
    player: str | None = None
    simulated: bool = False
    level: str | None = None
    avatar: str | None = None
    plate: str | None = None
    presence: Presence = "present"
    departure: Departure | None = None
    in_round: bool = False
    was_away: bool = False
    released: bool = False
    """The player can no longer return to this seat."""
    forfeited: int = 0
    """1 for the first seat to forfeit, and so on."""
    idle: bool = False
    """The match finished without a move of the player's own."""

    @property
    def at_table(self) -> bool:
        return self.player is not None and self.presence != "left"


class Round(Struct, frozen=True, omit_defaults=True):
    points: tuple[int, ...]
    places: tuple[int, ...]
    counted: tuple[int, ...]
    """The seats for which it counts."""
    ended_at: int | None = None
    """Only if it was reported after it ended."""

    @property
    def winner(self) -> int | None:
        return sole_winner(self.places)


class SeatAward(Struct, frozen=True, array_like=True):
    """What one ledger entry adds to a standing's score, rounds and matches."""

    seat: int
    season: str | None
    round: int | None
    reason: Reason
    change: int
    rounds: int = 0
    matches: int = 0


class Rated(Struct, frozen=True):
    """Why a rating changed. Ratings are as shown; `expected` and `result` run from 0 to 1."""

    seat: int
    before: int
    after: int
    opponents: int
    expected: float
    result: float
    k: int | None
    lifetime: int
    """Rated matches so far, this one included."""


class Match(Struct, frozen=True, omit_defaults=True):
    id: str
    mode: str
    origin: Origin
    started_at: int
    seats: tuple[Seat, ...]
    totals: tuple[int, ...]
    state: MatchState = "playing"
    rounds: tuple[Round, ...] = ()
    awards: tuple[SeatAward, ...] = ()
    rated: tuple[Rated, ...] = ()
    places: tuple[int, ...] | None = None
    ended_by: str | None = None
    ended_at: int | None = None
    ended_by_report: bool = False
    """Set only where the game's server chose `expired` as its own word for the ending."""
    side_seats: tuple[int, ...] = ()
    """Where each side sat, from 0, if the game's server said so or a hosted game asked one side first."""
    first_players: tuple[str | None, ...] = ()
    """Who sat where in its first result, if an amendment has changed that. Its receipts are about them."""

    @property
    def live(self) -> bool:
        return self.state in ("pending", "playing")

    @property
    def expired(self) -> bool:
        """An external match that was abandoned because no report came. Its real result may still come."""
        return self.state == "abandoned" and self.ended_by == "expired" and not self.ended_by_report

    @property
    def made_by_server(self) -> bool:
        """The game's server named its players, as it may in a game against bots too."""
        return self.origin.kind == "server" or (self.origin.kind == "solo" and not ids.ours(self.id))

    @property
    def never_started(self) -> bool:
        return self.state == "void" and self.ended_by in ("failed", "unconfirmed", "aborted")

    @property
    def aborted(self) -> bool:
        """Someone never made their first move."""
        return self.state == "void" and self.ended_by == "aborted"

    @property
    def annulled(self) -> bool:
        """Someone chose to void it, which nothing that happened at its table caused."""
        return self.state == "void" and self.ended_by in ("moderator", "server")

    @property
    def people(self) -> dict[int, str]:
        return {number: seat.player for number, seat in enumerate(self.seats) if seat.player is not None}

    @property
    def viewers(self) -> list[int | None]:
        """The seats from which people view the match, with None for spectators."""
        return [*self.people, *([None] if self.origin.watchable else [])]

    @property
    def round_wins(self) -> list[int]:
        wins = [0] * len(self.totals)
        for ended in self.rounds:
            if (side := ended.winner) is not None:
                wins[side] += 1
        return wins

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if player is not None and seat.player == player:
                return number
        return None

    def faces_someone(self, seat: int) -> bool:
        """Whether a live opponent is at the table."""
        return any(other.at_table and other.side != self.seats[seat].side for other in self.seats)

    def outcome(self, seat: int) -> Outcome:
        sitter = self.seats[seat]
        if self.state == "void":
            return "void"
        if sitter.departure and not sitter.forfeited and not self.expired:
            return "left"
        if self.places is None:
            return "abandoned"
        if self.places[sitter.side] > 1:
            return "lost"
        return "drawn" if sole_winner(self.places) is None else "won"

    def with_seat(self, seat: int, **changes: Any) -> "Match":
        changed = replace(self.seats[seat], **changes)
        return replace(self, seats=(*self.seats[:seat], changed, *self.seats[seat + 1 :]))


def sole_winner(places: Sequence[int]) -> int | None:
    return places.index(1) if places.count(1) == 1 else None


def departed(match: Match, seat: int, lost_at: int | None) -> Match:
    departure = Departure(waived=not match.faces_someone(seat), lost_at=lost_at)
    return match.with_seat(seat, presence="left", departure=departure)


def left(match: Match, seat: int, judged: bool, lost_at: int | None) -> Match:
    # Where leaving has no penalty of its own, an absent player is simply placed by their score.
    return departed(match, seat, lost_at) if judged else match.with_seat(seat, presence="left")


def forfeited(match: Match, seat: int, lost_at: int | None) -> Match:
    order = 1 + max(other.forfeited for other in match.seats)
    return departed(match, seat, lost_at).with_seat(seat, forfeited=order, released=True)


def waived(match: Match, seat: int) -> Match:
    """Its departure brings no penalty of its own."""
    return match.with_seat(seat, departure=Departure(waived=True, lost_at=None))


def returned(match: Match, seat: int) -> Match:
    return match.with_seat(seat, presence="present", departure=None, in_round=True)


def went_away(match: Match, seat: int) -> Match:
    return match.with_seat(seat, presence="away", was_away=True)


def round_started(match: Match) -> Match:
    return replace(match, seats=tuple(replace(seat, in_round=seat.at_table) for seat in match.seats))


def round_ended(
    match: Match, points: tuple[int, ...], places: tuple[int, ...], at: int | None = None
) -> Match:
    counted = tuple(number for number, seat in enumerate(match.seats) if seat.in_round)
    totals = tuple(total + won for total, won in zip(match.totals, points, strict=True))
    return replace(match, rounds=(*match.rounds, Round(points, places, counted, at)), totals=totals)


def played_out(match: Match, rules: MatchRules) -> bool:
    return (
        len(match.rounds) == rules.rounds if rules.first_to is None else max(match.totals) >= rules.first_to
    )


def decided_by_forfeit(match: Match) -> bool:
    nobody_left = all(match.seats[seat].forfeited for seat in match.people)
    return nobody_left or _dropped_out(match).count(0) <= 1


def places(match: Match, rules: MatchRules, so_far: tuple[int, ...] | None = None) -> tuple[int, ...]:
    """By totals, or by the game's own order in a match of one round. Sides that forfeited come last."""
    own_order = (match.rounds[0].places if match.rounds else so_far) if rules.rounds == 1 else None
    merit = [-place for place in own_order] if own_order else match.totals
    wins = match.round_wins if rules.ties == "round_wins" else [0] * len(merit)
    keys = [(not out, out, *rest) for out, *rest in zip(_dropped_out(match), merit, wins, strict=True)]
    return tuple(1 + sum(other > own for other in keys) for own in keys)


def drawn(match: Match) -> tuple[int, ...]:
    """The places when all the sides that are still in share the first."""
    keys = [(not out, out) for out in _dropped_out(match)]
    return tuple(1 + sum(other > own for other in keys) for own in keys)


def finished(match: Match, places: tuple[int, ...], by: str, now: int) -> Match:
    return replace(match, state="finished", ended_by=by, places=places, ended_at=now)


def abandoned(match: Match, now: int) -> Match:
    return replace(match, state="abandoned", ended_by="abandoned", ended_at=now)


def voided(match: Match, now: int, by: str = "game_error") -> Match:
    return replace(match, state="void", ended_by=by, places=None, ended_at=match.ended_at or now)


def _dropped_out(match: Match) -> list[int]:
    """Per side, the order of its last person's forfeit, or 0 while it is still in."""
    orders = [
        [s.forfeited for s in match.seats if s.player and s.side == side] for side in range(len(match.totals))
    ]
    return [max(order) if order and all(order) else 0 for order in orders]
