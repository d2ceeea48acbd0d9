"""The rules under which stored play took place: each table's, each ladder's and the newest rulebook."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import bindparam, insert, select

from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query
from ladderhall.store.database.remembered import remembered
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.matches import tables
from ladderhall.store.schema import ladder_rules, matches, rulebook, rules, standings

_PIN = Insertion(rules, existing="kept")
_VERSIONS = select(ladder_rules.c.since, ladder_rules.c.body, ladder_rules.c.holds).filter_by(
    ladder=bindparam("ladder")
)
_IN_ORDER = Query(_VERSIONS.order_by(ladder_rules.c.id))
_START = (
    select(standings.c.start)
    .where(editions.of_bound_ladder(standings), standings.c.season == bindparam("season"))
    # Without an order, PostgreSQL looks for the first through every older season.
    .order_by(standings.c.player)
    .limit(1)
)


Holds: TypeAlias = Literal["always", "rerated"] | None


class Version(NamedTuple):
    """A ladder's rules, and when they came in."""

    since: int
    body: str
    holds: Holds


class Stored(NamedTuple):
    body: str
    bundled: bool
    changes: int


def pin(db: Db, rules_id: str, body: str) -> None:
    if (pin, rules_id) not in (known := remembered(db)):
        _PIN.run(db, [(rules_id, body)])
        known[pin, rules_id] = True


def pinned(db: Db, rules_id: str) -> str:
    body: str = db.execute(select(rules.c.body).where(rules.c.id == rules_id)).scalar_one()
    return body


def pinned_ids(db: Db) -> list[str]:
    return list(db.scalars(select(rules.c.id).order_by(rules.c.id)))


def pinned_by_live_matches(db: Db) -> list[str]:
    return list(db.scalars(select(matches.c.rules).where(tables.LIVE).distinct()))


def save(db: Db, body: str, bundled: bool) -> None:
    locks.take_one(db, "feature", "rulebook")
    before = stored(db)
    changes = before.changes + (before.body != body) if before else 0
    put(db, rulebook, {"id": 1, "body": body, "bundled": bundled, "changes": changes})


def stored(db: Db) -> Stored | None:
    row = db.execute(select(rulebook.c.body, rulebook.c.bundled, rulebook.c.changes)).first()
    return None if row is None else Stored(*row)


def newest(db: Db) -> str | None:
    """It reads a database of any revision."""
    body: str | None = db.scalar(select(rulebook.c.body))
    return body


def add_version(db: Db, ladder: str, version: Version) -> None:
    remembered(db).clear()
    db.execute(insert(ladder_rules).values(ladder=ladder, **version._asdict()))


def versions(db: Db, ladder: str) -> tuple[Version, ...]:
    """Oldest first."""
    known = remembered(db)
    if (found := known.get((versions, ladder))) is None:
        found = known[versions, ladder] = tuple(Version(*row) for row in _IN_ORDER.run(db, ladder=ladder))
    return found


def newest_version(db: Db, ladder: str) -> Version | None:
    return next(reversed(versions(db, ladder)), None)


def ladder_names(db: Db) -> list[str]:
    """Those whose rules are stored, by serving them or by an import."""
    return list(db.scalars(select(ladder_rules.c.ladder).distinct().order_by(ladder_rules.c.ladder)))


def has_standings(db: Db, ladder: str) -> bool:
    return db.scalar(select(standings.c.player).where(editions.of(standings, ladder)).limit(1)) is not None


def start_of(db: Db, ladder: str, season: str | None) -> int | None:
    """The score from which one of a season's standings began, if it has any."""
    start: int | None = db.scalar(_START, {"ladder": ladder, "season": season or ""})
    return start
