"""What each winner of a closed season is owed, and whether it has been paid."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import select

from ladderhall.store.database import locks
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import prizes

PrizeState: TypeAlias = Literal["paid", "held", "withheld"]
_MOST_LISTED = 1000


@dataclass(frozen=True, slots=True)
class Prize:
    ladder: str
    season: str
    player: str
    place: int | None
    coins: int
    state: PrizeState
    payments: int = 0

    @property
    def paid(self) -> int:
        return self.coins if self.state == "paid" else 0


def of_season(db: Db, ladder: str, season: str) -> dict[str, Prize]:
    locks.take_one(db, "ladder", ladder)
    rows = db.execute(select(prizes).filter_by(ladder=ladder, season=season)).mappings()
    return {row["player"]: Prize(**row) for row in rows}


def held(db: Db) -> list[Prize]:
    query = select(prizes).filter_by(state="held").where(prizes.c.coins > 0)
    in_order = query.order_by(prizes.c.ladder, prizes.c.season, prizes.c.place).limit(_MOST_LISTED)
    return [Prize(**row) for row in db.execute(in_order).mappings()]


def save(db: Db, *changed: Prize) -> None:
    put(db, prizes, *map(asdict, changed))
