"""The progress and outcome of uploads."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import delete, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import uploads

UploadAction: TypeAlias = Literal["preview", "compare", "import"]
UploadState: TypeAlias = Literal["running", "done", "refused", "interrupted"]
UploadStage: TypeAlias = Literal["waiting", "reading", "scoring", "comparing", "importing"]


@dataclass(frozen=True, slots=True)
class Upload:
    id: str
    digest: str
    """Of the file and all that was asked, to tell a retry from another use of the id."""
    ladder: str
    action: UploadAction
    name: str
    created_at: int = 0
    state: UploadState = "running"
    stage: UploadStage = "waiting"
    percent: int = 0
    imported: bool = False
    report: str | None = None
    leased_until: int = 0
    wake_at: int = 0


def add(db: Db, upload: Upload) -> None:
    db.execute(insert(uploads), asdict(upload))


def find(db: Db, upload: str) -> Upload | None:
    locks.take_one(db, "name", f"upload {upload}")
    row = db.execute(select(uploads).filter_by(id=upload)).first()
    return None if row is None else Upload(*row)


def imports(db: Db, most: int) -> list[Upload]:
    """Newest first."""
    query = select(uploads).filter_by(action="import").order_by(uploads.c.created_at.desc(), uploads.c.id)
    return [Upload(*row) for row in db.execute(query.limit(most))]


def change_running(db: Db, upload: str, **values: object) -> bool:
    """False if it is no longer running."""
    locks.take_one(db, "name", f"upload {upload}")
    return bool(db.execute(update(uploads).filter_by(id=upload, state="running").values(**values)).rowcount)


def remove(db: Db, upload: str) -> None:
    locks.take_one(db, "name", f"upload {upload}")
    db.execute(delete(uploads).filter_by(id=upload))
