"""The players whom imports create. They are only reserved until their import is published."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import delete, exists, select

from ladderhall.store.accounts.players import EXISTS
from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import imported_players, players
from ladderhall.store.summaries import names

_ROWS_AT_ONCE = 2000
_c = imported_players.c
_ADD = Insertion(players, "id", "name", "simulated", "avatar", "deleted", "created_at", existing="replaced")
_RESERVE = Insertion(imported_players, existing="kept")
_IS_IMPORTED = exists().where(_c.player == players.c.id)


def all_ids(db: Db) -> Iterator[tuple[str, bool]]:
    """Every player's id, and whether an import created them."""
    query = select(players.c.id, _IS_IMPORTED).where(EXISTS)
    return ((id_, bool(own)) for id_, own in db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)))


def reserve(db: Db, edition: int, people: Sequence[tuple[str, str, bool]], now: int) -> None:
    """Each is an id, a name and whether the account was deleted. Those who exist stay as they are."""

    def unknown() -> list[tuple[str, str, bool]]:
        here = set(db.scalars(select(players.c.id).where(players.c.id.in_([p[0] for p in people]), EXISTS)))
        return [person for person in people if person[0] not in here]

    new = locks.found(db, "player", unknown, lambda new: [id_ for id_, _, _ in new])
    _ADD.run(db, [(id_, name, False, "deleted" if gone else id_, gone, now) for id_, name, gone in new])
    _RESERVE.run(db, [(id_, edition) for id_, _, _ in new])


def hand_over(db: Db, replaced: Collection[int], edition: int) -> None:
    """The players of a replaced import stay, since anything may refer to them by now."""
    theirs = select(_c.player).where(_c.edition.in_(replaced)).distinct()
    _RESERVE.run(db, [(player, edition) for player in db.scalars(theirs)])


def remove(db: Db, edition: int, ids: Sequence[str]) -> int:
    """Those whom only this dropped import had reserved go altogether."""
    locks.take(db, "player", ids)
    # One who has come to play since the ids were read is no longer reserved, and stays.
    freeing = delete(imported_players).where(_c.edition == edition, _c.player.in_(ids))
    freed = db.scalars(freeing.returning(_c.player)).all()
    names.forget(db, freed)
    db.execute(delete(players).where(players.c.id.in_(freed), ~_IS_IMPORTED))
    return len(ids)
