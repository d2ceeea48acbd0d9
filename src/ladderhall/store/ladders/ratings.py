"""Each player's unrounded rating on a ladder. It belongs to no season."""

from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select, text

from ladderhall.rulebook.rating_model import Rating
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.schema import ratings

_FIELDS = Rating.__match_args__
_c = ratings.c
_OF_PLAYERS = select(_c.player, _c.value, _c.matches, _c.deviation, _c.volatility).where(
    editions.of_bound_ladder(ratings), _c.player.in_(bindparam("players"))
)
_SAVE = text("""
    INSERT INTO ratings (ladder, edition, player, value, matches, deviation, volatility)
    VALUES (:ladder, :edition, :player, :value, :lifetime, :deviation, :volatility)
    ON CONFLICT (ladder, edition, player) DO UPDATE SET value = excluded.value, matches = excluded.matches,
        deviation = excluded.deviation, volatility = excluded.volatility
""")


def of_players(db: Db, ladder: str, players: Collection[str]) -> dict[str, Rating]:
    rows = db.execute(_OF_PLAYERS, {"ladder": ladder, "players": list(players)})
    return {player: Rating(*rating) for player, *rating in rows.all()}


def save(db: Db, ladder: str, by_player: Mapping[str, Rating]) -> None:
    key = {"ladder": ladder, "edition": editions.number(db, ladder)}
    rows = [
        {"player": p, **key, **{n: getattr(rating, n) for n in _FIELDS}} for p, rating in by_player.items()
    ]
    db.execute(_SAVE, rows)
