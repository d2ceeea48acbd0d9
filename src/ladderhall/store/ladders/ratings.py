"""Each player's state on a ladder with ratings. It belongs to no season."""

from collections.abc import Collection, Mapping

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, delete, select

from ladderhall.core.ladders.record import PlayerState
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.schema import ratings


class Kept(Struct, frozen=True, array_like=True, gc=False):
    state: PlayerState
    """As their last item left it, so that a late result can still come before any decay."""
    aged_to: int
    """Their standings and entries have the decay up to then."""
    warned: bool = False
    """Whether they have been warned of decay since they last played."""


_c = ratings.c
_KEPT = msgspec.json.Decoder(Kept)
_OF_EDITION = (_c.ladder == bindparam("ladder"), _c.edition == bindparam("edition"))
_ALL = select(_c.player, _c.body).where(*_OF_EDITION)
_NAMED = among(_c.player, "players")
# Adding nothing keeps the planner to the players' index. It would walk a ladder that has no statistics.
_THEIRS = select(_c.player, _c.body).where(_NAMED, _c.ladder.concat("") == bindparam("ladder"))
_SOME = Query(_THEIRS.where(_c.edition + 0 == bindparam("edition")))
_CURRENT = Query(_THEIRS.where(_c.edition + 0 == editions.current(bindparam("ladder"))))
_SAVE = Insertion(ratings, existing="replaced")


def of_edition(db: Db, ladder: str, edition: int, players: Collection[str] | None = None) -> dict[str, Kept]:
    values = {"ladder": ladder, "edition": edition}
    rows = db.execute(_ALL, values) if players is None else _SOME.run(db, **values, players=players)
    return {player: _KEPT.decode(body) for player, body in rows}


def of_players(db: Db, ladder: str, players: Collection[str]) -> dict[str, PlayerState]:
    rows = _CURRENT.run(db, ladder=ladder, players=players)
    return {player: _KEPT.decode(body).state for player, body in rows}


def save(db: Db, ladder: str, edition: int, rows: Mapping[str, tuple[Kept, int | None]]) -> None:
    """Each comes with its `wake_at`."""
    _SAVE.run(db, [(ladder, edition, player, as_json(kept), at) for player, (kept, at) in rows.items()])


def remove(db: Db, ladder: str, edition: int, players: Collection[str]) -> None:
    if players:
        values = {"ladder": ladder, "edition": edition, "players": list(players)}
        db.execute(delete(ratings).where(*_OF_EDITION, _NAMED), values)


def due(db: Db, ladder: str, edition: int, now: int, most: int) -> list[str]:
    # Adding nothing keeps the planner to the timers' index.
    own = _c.ladder.concat("") == ladder, _c.edition + 0 == edition
    return list(db.scalars(select(_c.player).where(_c.wake_at <= now, *own).order_by(_c.wake_at).limit(most)))
