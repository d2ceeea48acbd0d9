"""Ranks and pages against plain sorting, with buckets so small that they split and join all the time."""

from contextlib import closing, suppress
from random import Random

import pytest
from sqlalchemy import func, select

from ladderhall.core.ladders.record import Standing
from ladderhall.store import migrate
from ladderhall.store.accounts import players
from ladderhall.store.accounts.players import Player
from ladderhall.store.database.transactions import Database
from ladderhall.store.ladders import boards, buckets, rank_counts, standings
from ladderhall.store.ladders.boards import Board, Place
from ladderhall.store.ladders.rank_counts import BoardId
from ladderhall.store.schema import rank_counts as pages

IDS = [form.format(n) for n in range(40) for form in ("player-{:06}", "auth0|{}", "p{}", "Ж {}")]
BOARD = BoardId("cups", 0, "")
EDGES = [sign * size + n for sign in (-1, 1) for size in (0, 2**15, 10**15) for n in (-1, 0, 1)]
DRAWS = {
    "all tied": lambda random, step: (1000, 3),
    "scores tied": lambda random, step: (random.choice([-1, 0, 1]), random.randint(0, 5)),
    "far apart": lambda random, step: (random.choice(EDGES), random.choice([0, 3, 2**15, 2**15 + 1])),
    "drifting": lambda random, step: (step * 10 + random.randint(0, 9), step),
    "few listed": lambda random, step: (random.randint(0, 50), 3 if random.random() < 0.05 else 1),
}


@pytest.fixture
def database(location, monkeypatch):
    monkeypatch.setattr(buckets, "MOST_IN_BUCKET", 8)
    monkeypatch.setattr(buckets, "MOST_IN_PAGE", 8)
    with closing(Database(location)) as database:
        with database.write() as db:
            for player in IDS:
                players.add(db, [Player(player, "Simulated", True, player)], 0)
        yield database


def save(db, stored, changed, edition=0):
    """None removes a standing."""
    old = {(player, ""): stored.pop(player) for player in changed if player in stored}
    stored |= {player: own for player, own in changed.items() if own}
    standings.save(db, "cups", edition, old, {(p, ""): own for p, own in changed.items() if own})


def recount(db, min_rounds):
    rank_counts.uncount(db, "cups", min_rounds, [])
    while found := rank_counts.first_uncounted(db, "cups"):
        rank_counts.recount(db, *found, min_rounds)


def check(db, stored, min_rounds, random, first=()):
    listed = (Place(s.score, s.rounds, p) for p, s in stored.items() if s.placed and s.rounds >= min_rounds)
    order, board = sorted(listed, key=lambda place: place.order), Board("cups", None, min_rounds)
    for places in ([place for place in order if place.player in first], random.sample(order, len(order))):
        assert boards.ranks(db, board, places) == [order.index(place) + 1 for place in places]
    limit = random.choice([1, 3, 200])
    assert [row.place for row in boards.page(db, board, None, limit)] == order[:limit]
    for number, place in random.sample([*enumerate(order)], min(2, len(order))):
        assert boards.rank(db, board, place) == number + 1
        assert [row.place for row in boards.page(db, board, place, limit)] == order[number + 1 :][:limit]
        assert [row.place for row in boards.above(db, board, place, limit)] == order[:number][-limit:]


@pytest.mark.parametrize("kind", DRAWS)
def test_ranks_and_pages_agree_with_sorting(database, kind):
    random, stored, min_rounds = Random(kind), {}, 3
    for step in range(24):
        changed = {
            player: Standing(0, *DRAWS[kind](random, step), placed=random.random() < 0.9)
            if random.random() < (0.2 if 12 < step < 17 else 0.95)
            else None
            for player in random.sample(IDS, random.choice([1, 8, 100]))
        }
        with database.write() as db:
            save(db, stored, changed)
            check(db, stored, min_rounds, random, first=changed)
            if step % 8 == 1:
                recount(db, min_rounds := 3 if step < 16 else 2)
    with database.read() as db:
        check(db, stored, 4, random)
        assert not list(rank_counts.faults(db, BOARD))


def test_drifting_scores_leave_no_pages_behind(database):
    stored = {}
    with database.write() as db:
        for step in range(15):
            for start in range(0, len(IDS), 40):
                save(db, stored, dict.fromkeys(IDS[start : start + 40], Standing(0, step, step)))
        assert db.scalar(select(func.count()).select_from(pages)) <= 14


def test_ranks_ignore_a_write_that_was_rolled_back_and_an_edition_that_is_staged(database):
    stored, random = {}, Random(1)
    with database.write() as db:
        save(db, stored, {player: Standing(0, n, 1) for n, player in enumerate(IDS[:80])})
        recount(db, 1)
    others = {player: Standing(0, n - 5, 1) for n, player in enumerate(IDS[80:])} | {
        IDS[-1]: Standing(0, 99, 1)
    }
    with suppress(KeyError), database.write() as db:
        save(db, dict(stored), others)
        raise KeyError
    with database.write() as db:
        check(db, stored, 1, random, first=stored)
        save(db, {}, others, edition=1)
        recount(db, 1)
        save(db, {}, {IDS[0]: Standing(0, -99, 1), IDS[1]: Standing(0, 999, 1)}, edition=1)
        check(db, stored, 1, random, first=stored)


def test_an_upgrade_gives_each_standing_its_place(empty_location):
    with closing(Database(empty_location)) as database, database.write() as db:
        migrate.upgrade(db, "0001")
        for n, score in enumerate(EDGES):
            db.exec_driver_sql(f"INSERT INTO players VALUES ('p{n}', 'Simulated', TRUE, '', NULL, FALSE, 0)")
            db.exec_driver_sql(
                f"INSERT INTO standings VALUES ('cups', 0, '', 'p{n}', 0, {score}, {n}, 0, 0, TRUE)"
            )
        migrate.upgrade(db)
        stored = {f"p{n}": Standing(0, score, n) for n, score in enumerate(EDGES)}
        check(db, stored, 3, Random(1))
        assert not list(rank_counts.faults(db, BOARD))
        recount(db, 3)
        check(db, stored, 3, Random(1))
