"""What players have reported of each other."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, func, insert, select, tuple_, update

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import recordings, reports

ReportKind: TypeAlias = Literal["leaving", "swearing", "insults", "hinting", "cheating", "name", "other"]


@dataclass(frozen=True, slots=True)
class Report:
    id: str
    at: int
    reporter: str
    player: str
    match: str
    kind: ReportKind
    text: str
    open: bool = True
    recorded: bool = False


@dataclass(frozen=True, slots=True)
class Reported:
    """The open reports on one player."""

    player: str
    reports: int
    reporters: int
    recordings: int
    last_at: int


def add(db: Db, report: Report) -> None:
    locks.take(db, "player", [report.reporter, report.player])
    db.execute(insert(reports), {name: value for name, value in asdict(report).items() if name != "recorded"})


def find(db: Db, report: str) -> Report | None:
    return next(iter(_where(db, reports.c.id == report)), None)


def find_same(db: Db, report: Report) -> Report | None:
    """An open one that already says all that this one says."""
    locks.take_one(db, "player", report.reporter)
    names = ["reporter", "player", "match", "kind", *(["text"] if report.text else [])]
    same = (reports.c[name] == getattr(report, name) for name in names)
    return next(iter(_where(db, reports.c.open, *same)), None)


def made_since(db: Db, reporter: str, since: int) -> list[int]:
    """When each was made, oldest first."""
    locks.take_one(db, "player", reporter)
    made = select(reports.c.at).where(reports.c.reporter == reporter, reports.c.at > since)
    return list(db.scalars(made.order_by(reports.c.at)))


def about(db: Db, player: str, before: tuple[int, str] | None, limit: int) -> list[Report]:
    """Newest first."""
    locks.take_one(db, "player", player)
    earlier = [tuple_(reports.c.at, reports.c.id) < before] if before else []
    return _where(db, reports.c.player == player, *earlier, limit=limit)


def grouped(db: Db, skip: int, limit: int) -> list[Reported]:
    """Those whom the most different players have reported come first."""
    reporters, last_at = func.count(reports.c.reporter.distinct()), func.max(reports.c.at)
    query = select(reports.c.player, func.count(), reporters, func.count(recordings.c.report), last_at)
    query = query.outerjoin_from(reports, recordings).where(reports.c.open).group_by(reports.c.player)
    query = query.order_by(reporters.desc(), last_at.desc(), reports.c.player)
    return [Reported(*row) for row in db.execute(query.offset(skip).limit(limit))]


def close(db: Db, player: str, until: int | None) -> int:
    locks.take_one(db, "player", player)
    closing = update(reports).filter_by(player=player, open=True).values(open=False)
    return db.execute(closing if until is None else closing.where(reports.c.at <= until)).rowcount


def _where(db: Db, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Report]:
    query = select(reports, recordings.c.report.is_not(None).label("recorded")).outerjoin_from(
        reports, recordings
    )
    query = query.where(*conditions).order_by(reports.c.at.desc(), reports.c.id.desc()).limit(limit)
    return [Report(**row) for row in db.execute(query).mappings()]
