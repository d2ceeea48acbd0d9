"""What only real nodes can leave stuck, and so the simulator cannot plant."""

from contextlib import closing

from bench.stuck import Stuck
from ladderhall.core.events import LadderData
from ladderhall.store.cluster import nodes
from ladderhall.store.database.locks import Lock, Wanted
from ladderhall.store.database.transactions import Database
from ladderhall.store.events import feed


def test_locks_unnumbered_events_and_dead_nodes_are_stuck_until_they_go(postgres, postgres_template):
    stuck = Stuck()

    def look():
        with database.read() as db:
            return " ".join(stuck.look(db, 0))

    with closing(Database(postgres.url(postgres.create(postgres_template)))) as database, database.claimed():
        database.run(lambda db: feed.add(db, 0, [("ladder.rerated", LadderData("elo"))]))
        with database.write() as db:
            nodes.add(db, "one", 0)
            nodes.mark_dead(db, "one", 0)
        with database.write(Wanted(Lock("ladder", "elo"))):
            assert look() == look()
            assert all(what in look() for what in ("the locks", "the unnumbered event", "the dead node"))
        database.run(feed.number_all)
        database.run(nodes.remove_all)
        assert look() == ""
