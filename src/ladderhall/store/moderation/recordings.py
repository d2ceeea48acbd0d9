"""The audio that came with reports."""

from dataclasses import dataclass

from sqlalchemy import delete, select

from ladderhall.store.database.statements import upsert
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import recordings


@dataclass(frozen=True, slots=True)
class Recording:
    media_type: str
    audio: bytes


def add(db: Db, report: str, player: str, recording: Recording, expires_at: int) -> bool:
    """False if the report has one already."""
    row = {"media_type": recording.media_type, "audio": recording.audio, "wake_at": expires_at}
    adding = upsert(db, recordings).values(report=report, player=player, **row).on_conflict_do_nothing()
    return db.scalar(adding.returning(recordings.c.report)) is not None


def find(db: Db, report: str, now: int) -> Recording | None:
    query = select(recordings.c.media_type, recordings.c.audio).filter_by(report=report)
    row = db.execute(query.where(recordings.c.wake_at > now)).first()
    return None if row is None else Recording(*row)


def remove(db: Db, report: str) -> None:
    db.execute(delete(recordings).filter_by(report=report))
