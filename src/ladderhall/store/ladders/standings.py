"""Writing standings, together with the rank counts that follow them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias

from msgspec.structs import astuple
from sqlalchemy import bindparam, delete, exists, or_, select, update

from ladderhall.core.ladders.record import Standing
from ladderhall.core.ladders.scoring import Key
from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, rank_counts
from ladderhall.store.ladders.buckets import sort_key
from ladderhall.store.ladders.rank_counts import BoardId, Move
from ladderhall.store.moderation.restrictions import DISQUALIFIES
from ladderhall.store.schema import players, restrictions, seasons, standings

Exclusion: TypeAlias = Literal["deleted", "disqualified"]

_s = standings.c
_FIELDS = Standing.__struct_fields__
_OF_EDITION = (_s.ladder == bindparam("ladder"), _s.edition == bindparam("edition"))
# Adding nothing keeps the planner to the players' index. It would read the whole of a season that it has no
# statistics for.
BY_PLAYER = among(_s.player), _s.ladder.concat("") == bindparam("ladder")
_STANDINGS = select(_s.player, _s.season, *(_s[name] for name in _FIELDS))
_OWN = _STANDINGS.where(*BY_PLAYER, _s.edition == bindparam("edition"))
_ALL, _OF_PLAYERS = _STANDINGS.where(*_OF_EDITION), Query(_OWN)
_LATELY = Query(_OWN.where(or_(among(_s.season, "seasons"), _s.since >= bindparam("since"))))
_SAVE = Insertion(standings, "ladder", "edition", "player", "season", *_FIELDS, "place", existing="replaced")
_REMOVE = delete(standings).where(*_OF_EDITION, _s.player == bindparam("who"), _s.season == bindparam("when"))
_IS_DISQUALIFIED = exists().where(restrictions.c.player == players.c.id, DISQUALIFIES)
_EXCLUDED = Query(
    select(players.c.id, _IS_DISQUALIFIED).where(
        among(players.c.id), or_(players.c.deleted, _IS_DISQUALIFIED)
    )
)


def of_edition(db: Db, ladder: str, edition: int, of: Collection[str] | None = None) -> dict[Key, Standing]:
    values = {"ladder": ladder, "edition": edition}
    rows = db.execute(_ALL, values) if of is None else _OF_PLAYERS.run(db, **values, ids=of)
    return {(player, season): Standing(*rest) for player, season, *rest in rows}


def lately(
    db: Db, ladder: str, edition: int, of: Collection[str], in_seasons: Collection[str], since: int
) -> dict[Key, Standing]:
    """These players' standings in those seasons, and any that they have begun since then."""
    rows = _LATELY.run(db, ladder=ladder, edition=edition, ids=of, seasons=in_seasons, since=since)
    return {(player, season): Standing(*rest) for player, season, *rest in rows}


def save(db: Db, ladder: str, edition: int, old: Mapping[Key, Standing], new: Mapping[Key, Standing]) -> None:
    """A standing that is only in `old` is removed."""
    locks.take_one(db, "ladder", ladder)
    moves: defaultdict[BoardId, list[Move]] = defaultdict(list)

    def move(key: Key, own: Standing | None, more: int) -> str | None:
        if not (own and own.placed):
            return None
        board, place = BoardId(ladder, edition, key[1]), sort_key(own.score, own.rounds, key[0])
        moves[board].append(Move(place, own.rounds, more))
        return board.prefix + place

    rows, gone = [], []
    for key in sorted(old.keys() | new.keys()):
        if (before := old.get(key)) != (own := new.get(key)):
            move(key, before, -1)
            if own:
                rows.append((ladder, edition, *key, *astuple(own), move(key, own, 1)))
            else:
                gone.append({"ladder": ladder, "edition": edition, "who": key[0], "when": key[1]})
    if gone:
        db.execute(_REMOVE, gone)
    _SAVE.run(db, rows)
    for board, own_moves in moves.items():
        rank_counts.change(db, board, own_moves)


def excluded(db: Db, ids: Collection[str]) -> dict[str, Exclusion]:
    """Those of these players who are kept off the boards."""
    return {player: "disqualified" if barred else "deleted" for player, barred in _EXCLUDED.run(db, ids=ids)}


def disqualified(db: Db) -> set[str]:
    return set(db.scalars(select(restrictions.c.player).where(DISQUALIFIES)))


def take_off_boards(db: Db, player: str, closed_too: bool) -> None:
    """In every edition, so that one which is being staged has it too."""
    # All of them, since a rebuild may be about to give the player a standing on any.
    locks.take(db, "ladder", editions.with_records(db))
    closed = exists().where(
        seasons.c.ladder == _s.ladder, seasons.c.season == _s.season, seasons.c.closed_at.is_not(None)
    )
    unplacing = update(standings).filter_by(player=player, placed=True).values(placed=False, place=None)
    unplacing = unplacing if closed_too else unplacing.where(~closed)
    rows = db.execute(unplacing.returning(_s.ladder, _s.edition, _s.season, _s.score, _s.rounds))
    for *board, score, rounds in rows.all():
        rank_counts.change(db, BoardId(*board), [Move(sort_key(score, rounds, player), rounds, -1)])
