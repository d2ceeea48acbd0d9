"""Each player's seats, present and past. A unique index holds a player to one among people."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from ladderhall.core.matches.record import Match
from ladderhall.store.database import locks
from ladderhall.store.database.queries import among
from ladderhall.store.database.statements import replacing
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import seats

_PEOPLE = "people"
_HELD = (
    select(seats.c.player, seats.c.match, seats.c.mode, seats.c.held == _PEOPLE)
    .where(among(seats.c.player), seats.c.held.is_not(None))
    .order_by(seats.c.held != _PEOPLE, seats.c.id.desc())
)
_LATEST = (
    select(seats.c.match, seats.c.side, seats.c.mode, seats.c.outcome)
    .where(seats.c.player == bindparam("player"))
    .order_by(seats.c.id.desc())
    .limit(12)
)
_OPPONENTS = select(seats.c.player).where(
    seats.c.match == bindparam("match"), seats.c.side != bindparam("side")
)
_CHANGING = ("held", "outcome", "place", "forfeited", "idle", "was_away", "rounds", "rounds_won")


class HeldSeat(NamedTuple):
    match: str
    mode: str
    among_people: bool


@dataclass(frozen=True, slots=True)
class ModeStatistics:
    mode: str
    matches: int
    won: int
    lost: int
    left: int
    away: int
    rounds: int
    rounds_won: int
    places: list[int]


def save(db: Db, match: Match, game: str) -> None:
    locks.take(db, "player", match.people.values())
    company = f"solo:{match.mode}" if match.origin.kind == "solo" else _PEOPLE
    live, rows = match.live, []
    for number, player in match.people.items():
        seat = match.seats[number]
        counted = [ended.winner for ended in match.rounds if number in ended.counted]
        rows.append(
            {
                "match": match.id,
                "player": player,
                "mode": match.mode,
                "origin": match.origin.kind,
                "started_at": match.started_at,
                "side": seat.side,
                "game": game,
                "players": len(match.seats),
                "held": company if live and not seat.released else None,
                "outcome": None if live else match.outcome(number),
                "place": match.places[seat.side] if match.places else None,
                "forfeited": bool(seat.forfeited),
                "idle": seat.idle,
                "was_away": seat.was_away,
                "rounds": len(counted),
                "rounds_won": counted.count(seat.side),
            }
        )
    if rows:
        db.execute(replacing(db, seats, ("match", "player"), _CHANGING), rows)


def replace_all(db: Db, match: Match, game: str) -> None:
    """For a match that has been given another result. Those who still sit in it keep their rows."""
    own = seats.c.match == match.id
    db.execute(delete(seats).where(own, seats.c.player.not_in(match.people.values())))
    save(db, match, game)
    for number, player in match.people.items():
        place = {"side": match.seats[number].side, "players": len(match.seats), "mode": match.mode}
        db.execute(update(seats).where(own, seats.c.player == player).values(place))


def held_by(db: Db, player: str) -> list[HeldSeat]:
    """The foremost first: the seat among people, and then the newest."""
    return held_by_each(db, [player]).get(player, [])


def held_by_each(db: Db, players: Collection[str]) -> dict[str, list[HeldSeat]]:
    locks.take(db, "player", players)
    found: dict[str, list[HeldSeat]] = {}
    for player, match, mode, among_people in db.execute(_HELD, {"ids": list(players)}):
        found.setdefault(player, []).append(HeldSeat(match, mode, among_people))
    return found


def finished(db: Db, player: str) -> Counter[tuple[str, int]]:
    """How many matches the player has moved in and seen to a result, by game and number of players."""
    query = select(seats.c.game, seats.c.players, func.count()).group_by(seats.c.game, seats.c.players)
    query = query.where(
        seats.c.player == player,
        seats.c.outcome.in_(["won", "lost", "drawn"]),
        ~seats.c.forfeited,
        ~seats.c.idle,
    )
    return Counter({(game, players): count for game, players, count in db.execute(query)})


def among_people(db: Db, players: Collection[str]) -> set[str]:
    """Those of these players who hold a seat among people."""
    locks.take(db, "player", players)
    return set(db.scalars(select(seats.c.player).where(seats.c.player.in_(players), seats.c.held == _PEOPLE)))


def recent(db: Db, player: str, mode: str) -> list[tuple[str, int]]:
    """The player's last few matches in the mode that were played, each with their side, newest first."""
    rows = db.execute(_LATEST, {"player": player}).all()
    return [(match, side) for match, side, own, outcome in rows if own == mode and outcome != "void"][:4]


def opponents(db: Db, match: str, side: int) -> list[str]:
    return list(db.scalars(_OPPONENTS, {"match": match, "side": side}))


def matches_of(db: Db, player: str, newest: int | None = None) -> set[str]:
    query = select(seats.c.match).filter_by(player=player).order_by(seats.c.id.desc())
    return set(db.scalars(query.limit(newest)))


def past(db: Db, player: str, before: int | None, limit: int) -> list[tuple[int, str]]:
    """The seat's number in this list and its match, newest first."""
    query = select(seats.c.id, seats.c.match).where(seats.c.player == player, seats.c.outcome.is_not(None))
    if before is not None:
        query = query.where(seats.c.id < before)
    return [(row.id, row.match) for row in db.execute(query.order_by(seats.c.id.desc()).limit(limit))]


def statistics(db: Db, player: str) -> list[ModeStatistics]:
    def count(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count().filter(condition)

    query = select(
        seats.c.mode,
        func.count().label("matches"),
        count(seats.c.outcome == "won").label("won"),
        count(seats.c.outcome == "lost").label("lost"),
        count(seats.c.outcome == "left").label("left"),
        count(seats.c.was_away).label("away"),
        func.sum(seats.c.rounds).label("rounds"),
        func.sum(seats.c.rounds_won).label("rounds_won"),
    ).where(seats.c.player == player, seats.c.outcome != "void")
    placed = (
        select(seats.c.mode, seats.c.place, func.count())
        .where(seats.c.player == player, seats.c.outcome.in_(["won", "lost", "drawn"]))
        .group_by(seats.c.mode, seats.c.place)
        .order_by(seats.c.place)
    )
    places: defaultdict[str, list[int]] = defaultdict(list)
    for mode, place, times in db.execute(placed):
        places[mode] += [*[0] * (place - 1 - len(places[mode])), times]
    totals = db.execute(query.group_by(seats.c.mode).order_by(seats.c.mode))
    return [ModeStatistics(**row._mapping, places=places[row.mode]) for row in totals]
