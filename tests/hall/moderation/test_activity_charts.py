import pytest

from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.store.matchmaking import tickets

MODE = "tiles-ranked"


def last_period(harness, mode=MODE):
    modes = harness.admin.get("/activity", hours=24)["modes"]
    return next(own["periods"][-1] for own in modes if own["mode"] == mode)


def store_matched(harness, waits):
    """Tickets that were matched just now. The longer the wait in milliseconds, the less even the match."""
    player, now = harness.guest().id, harness.hall.clock.now()
    made = [
        Ticket(f"t{n}", player, MODE, now - wait, False, None, state="matched", evenness=1 - wait / 100_000)
        for n, wait in enumerate(waits)
    ]
    with harness.database.write() as db:
        tickets.save(db, made, now)


@pytest.mark.both_databases
def test_a_period_counts_each_way_that_a_search_can_end(harness):
    lonely, quitter = harness.guest(), harness.guest()
    lonely.search(MODE)
    harness.advance(600)
    quitter.search(MODE)
    quitter.cancel()
    lonely.search(MODE)
    harness.advance(8)
    quitter.search(MODE)
    period = last_period(harness)
    assert period == {
        "at": period["at"],
        "started": 1,
        "matched": 2,
        "given_up": 2,
        "expired": 1,
        "median_wait_seconds": 4,
        "p95_wait_seconds": 8,
        "median_evenness": 1,
        "p5_evenness": 1,
    }
    idle = last_period(harness, "court-ranked")
    assert (idle["matched"], idle["p95_wait_seconds"], idle["median_evenness"]) == (0, None, None)


def test_the_percentiles_leave_out_the_worst_twentieth(harness):
    store_matched(harness, range(1000, 100_001, 1000))
    period = last_period(harness)
    assert (period["median_wait_seconds"], period["p95_wait_seconds"]) == (50.5, 95)
    assert (period["median_evenness"], period["p5_evenness"]) == (0.495, 0.05)
