"""Everything that can happen to a table. The log stores these, one per `seq`."""

from typing import TypeAlias

from msgspec import UNSET, Raw, Struct, UnsetType

from ladderhall.rulebook.matches import OfferKind


class _Input(Struct, frozen=True, tag=str.lower):
    pass


class Tick(_Input, frozen=True):
    """Time has passed."""


class Move(_Input, frozen=True, omit_defaults=True):
    """`lag` is the round trip to its player, as the server has measured it."""

    player: str
    ask: int
    move: Raw
    lag: int = 0


class BotMove(_Input, frozen=True):
    """Without a move, the bot failed and auto-play steps in."""

    seat: int
    ask: int
    move: Raw | UnsetType = UNSET


class Leave(_Input, frozen=True):
    player: str
    for_good: bool = False


class Return(_Input, frozen=True):
    player: str


class Offer(_Input, frozen=True):
    """Makes an offer, or agrees to the one that stands."""

    player: str
    kind: OfferKind


class Decline(_Input, frozen=True):
    """Turns an offer down, or takes it back."""

    player: str
    kind: OfferKind


class Rematched(_Input, frozen=True):
    """The rematch that everyone agreed to has started."""

    match: str


class Holiday(_Input, frozen=True):
    """The player's clock stands still until then. An instant that has come ends their holiday."""

    player: str
    until: int


class Connected(_Input, frozen=True):
    """The player has a socket, and `looking` says whether one shows this table."""

    player: str
    looking: bool = True


class Disconnected(_Input, frozen=True, omit_defaults=True):
    """The player's last socket has closed. After a fault, they have `grace` left to reconnect."""

    player: str
    grace: int = 0


class Dropped(_Input, frozen=True):
    """The player's node failed `lasted` ago. Unless they are back, they get `grace` to reconnect."""

    player: str
    lasted: int
    grace: int


class Excused(_Input, frozen=True):
    """The connection that the player lost at `lost_at` has turned out to be part of a mass failure."""

    player: str
    lost_at: int


class Outage(_Input, frozen=True):
    """The server was out for `lasted`, and players get `grace` to reconnect. A restart ends all sockets."""

    lasted: int
    grace: int
    restart: bool

    @property
    def shift(self) -> int:
        """How far every deadline moves."""
        return self.lasted + self.grace if self.lasted else 0


class Downtime(_Input, frozen=True):
    """Only in the log: a correspondence table has moved its deadlines for the outages up to `last`."""

    last: int
    shift: int


class GiveWay(_Input, frozen=True, omit_defaults=True):
    """Its only player has started another match. The table pauses, or ends if it is `replaced`."""

    replaced: bool = False


class Void(_Input, frozen=True):
    """Only in the log: a moderator voided the match, or the game's code failed or is no longer installed."""


PlayerInput: TypeAlias = (
    Move | Leave | Return | Offer | Decline | Holiday | Connected | Disconnected | Dropped
)
Input: TypeAlias = PlayerInput | Tick | BotMove | Excused | Outage | GiveWay | Rematched
