"""What is due now, and when the next thing is. Everything with a deadline has a `wake_at` column."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Executable,
    Table,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    union,
    union_all,
)

from ladderhall.store.database.transactions import Db
from ladderhall.store.events.feed import ANY_UNNUMBERED
from ladderhall.store.schema import (
    IS_UNCOUNTED,
    challenges,
    editions,
    erasures,
    invitations,
    ladders,
    matches,
    parties,
    queues,
    rank_counts,
    ratings,
    recordings,
    rooms,
    seasons,
    tickets,
    tokens,
    tournament_news,
    tournaments,
    uploads,
)

TimerKind: TypeAlias = Literal[
    "challenge",
    "decay",
    "edition",
    "erasure",
    "feed",
    "invitation",
    "match",
    "party",
    "queue",
    "ranks",
    "rebuild",
    "recording",
    "retention",
    "room",
    "season",
    "summary",
    "sweep",
    "token",
    "tournament",
    "upload",
]


def _until(table: Table) -> BindParameter[int]:
    return bindparam("alive_until" if table is matches else "now", type_=BigInteger)


_KEYS = {
    "challenge": challenges.c.id,
    "edition": editions.c.id,
    "erasure": erasures.c.player,
    "invitation": invitations.c.id,
    "match": matches.c.id,
    "party": parties.c.id,
    "queue": tickets.c.mode,
    "recording": recordings.c.report,
    "room": rooms.c.code,
    "season": seasons.c.id,
    "sweep": queues.c.id,
    "token": tokens.c.digest,
    "tournament": tournaments.c.id,
    "upload": uploads.c.id,
}
# After a long outage every correspondence table is due. Taken all at once, they would hold up live clocks.
_BACKLOG_AFTER, _BACKLOG_AT_ONCE = 60_000, 500
_BACKLOG = matches.c.wake_at <= _until(matches) - _BACKLOG_AFTER
_SOME_BACKLOG = select(matches.c.id).where(_BACKLOG).order_by(matches.c.wake_at).limit(_BACKLOG_AT_ONCE)
_DUE: Executable = union(
    select(literal_column("'match'"), cast(_SOME_BACKLOG.subquery().c.id, Text)),
    *(
        select(literal_column(f"'{kind}'"), cast(key, Text)).where(
            key.table.c.wake_at <= _until(key.table), *([~_BACKLOG] if kind == "match" else [])
        )
        for kind, key in _KEYS.items()
    ),
    select(literal_column("'decay'"), ladders.c.id).where(
        ratings.c.wake_at <= _until(ratings),
        # Adding nothing keeps the planner to the timers' index.
        ladders.c.id == ratings.c.ladder.concat(""),
        ladders.c.edition == ratings.c.edition + 0,
    ),
    select(literal_column("'tournament'"), tournament_news.c.tournament),
    select(literal_column("'rebuild'"), ladders.c.id).where(ladders.c.pending.is_not(None)),
    select(literal_column("'feed'"), literal_column("''")).where(ANY_UNNUMBERED),
    select(literal_column("'ranks'"), rank_counts.c.ladder).where(IS_UNCOUNTED),
)
_NEXT = union_all(
    *(
        select(func.min(table.c.wake_at)).where(table.c.wake_at > _until(table))
        for table in (
            matches,
            tickets,
            queues,
            rooms,
            parties,
            invitations,
            challenges,
            seasons,
            ratings,
            editions,
        )
    ),
    # Nobody waits for an empty tournament, so the test clock need not stop at each one of a schedule.
    select(func.min(tournaments.c.wake_at)).where(
        tournaments.c.wake_at > _until(tournaments), tournaments.c.entrants > 0
    ),
)


@dataclass(frozen=True, slots=True)
class Due:
    now: list[tuple[TimerKind, str]]
    next_at: int | None


def due(db: Db, now: int, alive_until: int) -> Due:
    """Tables are due only up to `alive_until`, so `next_at` may have passed."""
    until = {"now": now, "alive_until": alive_until}
    later = [at for at in db.scalars(_NEXT, until) if at is not None]
    return Due(sorted((kind, key) for kind, key in db.execute(_DUE, until)), min(later, default=None))


def first_wake(db: Db) -> int | None:
    """It is in the past while timers are behind."""
    firsts = union_all(*(select(func.min(key.table.c.wake_at)) for key in _KEYS.values()))
    return min((at for at in db.scalars(firsts) if at is not None), default=None)
