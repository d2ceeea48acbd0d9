"""A table as it is stored. Clocks are stored as deadlines, and the time left is computed."""

from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import replace

from ladderhall.core.matches.record import Match
from ladderhall.game import Prompt
from ladderhall.rulebook.matches import OfferKind


class Turn(Struct, frozen=True, omit_defaults=True):
    """An open prompt. Its move time, `allowance` in all, ends at `move_ends_at`; then the bank runs."""

    prompt: Prompt
    allowance: int
    move_ends_at: int
    first: bool = False
    """A first move that has a time of its own, and cannot draw on the bank."""
    warned: bool = False
    """Its player has been told that time is low."""


class Budget(Struct, frozen=True):
    name: str
    left: int


class Gone(Struct, frozen=True):
    """Since when a person is gone. `order` tells apart those who went in the same instant."""

    since: int
    lost_at: int | None = None
    order: int = 0
    excused: bool = False
    """An outage caused the disconnection."""
    returned_at: int = 0
    """Asking to return puts off the next leave, but only a socket puts off a forfeit."""


class Played(Struct, frozen=True, array_like=True):
    stage: int
    seat: int
    move: Raw


class Chair(Struct, frozen=True, omit_defaults=True):
    """The clocks of one seat. A bot plays it while `covered`, and `bot_waits` until its first move."""

    ask: int = 0
    bank: int = 0
    turn: Turn | None = None
    budget: Budget | None = None
    offline: Gone | None = None
    unseen: Gone | None = None
    """Not looking at the table, whether offline or not."""
    covered: bool = False
    bot_waits: bool = False
    release_at: int | None = None
    moved: bool = False
    """Its person has made a move of their own."""
    timeouts: int = 0
    """The moves that auto-play has made because its time ran out."""
    lag: int = 0
    """What its last move was allowed for the network. A timeout waits as long for a move on its way."""
    moved_at: int = 0
    """On a clock for the whole match: when it was last charged for a move."""
    holiday_until: int = 0
    """Its clock stands still until then."""

    @property
    def deadline(self) -> int | None:
        if (turn := self.turn) is None:
            return None
        return turn.move_ends_at if turn.first else turn.move_ends_at + self.bank


class Offer(Struct, frozen=True):
    """`seats` have agreed to it, its maker first. Without `until`, it stands until it is answered."""

    kind: OfferKind
    seats: tuple[int, ...]
    until: int | None = None


class Interval(Struct, frozen=True):
    """Between rounds. With nobody at the table, `abandon_at` is set and no round starts."""

    next_round_at: int
    abandon_at: int | None = None


class Outgrown(Struct, frozen=True, array_like=True):
    """A version of the game that made a table's positions before the one numbered `until`."""

    version: int
    until: int


class Table(Struct, frozen=True, omit_defaults=True):
    """`state` stays JSON, so that a game can neither change it in place nor keep what storage would lose."""

    match: Match
    chairs: tuple[Chair, ...]
    seed: bytes
    game_version: int
    state: Raw = Raw(b"null")
    seq: int = 0
    round: int = 0
    deciding: bool = False
    moves: int = 0
    played: tuple[Played, ...] = ()
    """The moves of the step in progress, on their way to the log."""
    interval: Interval | None = None
    paused_at: int | None = None
    deserted_early: bool | None = None
    """While everyone is gone: whether the last went in a phase in which that voids the match."""
    expires_at: int | None = None
    """When an external match is abandoned, unless a report comes first."""
    offers: tuple[Offer, ...] = ()
    offered: tuple[tuple[OfferKind, int], ...] = ()
    """Every offer so far, with its maker's seat."""
    rematch: str | None = None
    last_outage: int | None = None
    """Only in correspondence: the number of the last outage that its deadlines allow for."""
    outgrown: tuple[Outgrown, ...] = ()
    held_at: int | None = None
    """Since when its clocks have stood still, because its game could not play it."""

    @property
    def live(self) -> bool:
        return self.match.live

    @property
    def stage(self) -> int:
        """The round, or 0 in the game that decides a tie."""
        return 0 if self.deciding else self.round

    @property
    def position(self) -> int:
        """The number of the current position. Each round's start makes one, and so does each move."""
        return self.round + self.deciding + self.moves

    def turn_time(self, now: int) -> int:
        """The instant on the seats' clocks, which stand still during a pause or a hold."""
        return min((at for at in (self.paused_at, self.held_at) if at is not None), default=now)

    def bot_plays(self, seat: int) -> bool:
        sitter = self.match.seats[seat]
        return sitter.player is None or sitter.presence == "away" or self.chairs[seat].covered

    def with_chair(self, seat: int, **changes: Any) -> "Table":
        changed = replace(self.chairs[seat], **changes)
        return replace(self, chairs=(*self.chairs[:seat], changed, *self.chairs[seat + 1 :]))
