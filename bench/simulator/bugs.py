"""Bugs to plant in the server, which show that the checks can fail."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any
from unittest.mock import patch

from msgspec import structs

from bench.simulator.run import Focus
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table import absence, engine
from ladderhall.core.matchmaking import parties
from ladderhall.rulebook.modes import Mode
from ladderhall.services import external, timers
from ladderhall.services.cluster import presence
from ladderhall.services.events import feed
from ladderhall.services.hall import Committed, Hall, Work
from ladderhall.services.ladders import disqualifying
from ladderhall.services.matchmaking import ready_checks
from ladderhall.services.moderation import amendments, corrections
from ladderhall.store import coins
from ladderhall.store.coins import CoinEntry
from ladderhall.store.database.errors import Conflict
from ladderhall.store.database.transactions import Db
from ladderhall.store.matches import receipts, seats
from ladderhall.store.matches.receipts import Receipt
from ladderhall.store.matchmaking import parties as stored_parties


def _early_acknowledgement() -> AbstractContextManager[object]:
    """A batch of moves that loses a race is reported as stored."""
    write = Hall.write

    def careless(
        hall: Hall, service: Callable[[Work], Any], optimistic: bool = False, *how: Any
    ) -> Committed[Any]:
        if not optimistic:
            return write(hall, service, False, *how)
        result = None
        try:
            with hall.database.write() as db:
                result = service(work := Work(hall, db, hall.clock.now(), optimistic=True))
        except Conflict:
            return Committed(result, [])
        return Committed(result, work.updates)

    return patch.object(Hall, "write", careless)


def _no_grace() -> AbstractContextManager[object]:
    """A connection that the server lost counts as the player's leaving."""
    disconnected = absence.disconnected
    return patch.object(
        absence, "disconnected", lambda table, seat, now, _: disconnected(table, seat, now, 0)
    )


def _blamed_backlog() -> AbstractContextManager[object]:
    """A socket that opens after its client has given up counts as the player's coming and going."""
    return patch.object(presence, "closing", lambda _, connection, *times: presence.Closing(connection))


def _paid_twice() -> AbstractContextManager[object]:
    """A gift reaches its wallet twice."""
    post = coins.post

    def generous(db: Db, *entries: CoinEntry) -> None:
        post(db, *entries, *(replace(e, once="again") for e in entries if e.reason == "gift_received"))
        db.exec_driver_sql("DELETE FROM coin_entries WHERE once = 'again'")

    return patch.object(coins, "post", generous)


def _lost_purchase() -> AbstractContextManager[object]:
    """A purchase is answered, and nothing is posted."""
    return patch.object(coins, "post", lambda *_: None)


def _forgotten_seat() -> AbstractContextManager[object]:
    """A seat is not marked as held, so a repeated search seats its player again."""
    save = seats.save

    def forgetful(db: Db, changed: Sequence[tuple[Match, Mode]]) -> None:
        save(db, changed)
        for match, _ in changed:
            db.exec_driver_sql("UPDATE seats SET held = NULL WHERE match = ?", (match.id,))

    return patch.object(seats, "save", forgetful)


def _lost_timer() -> AbstractContextManager[object]:
    """Nothing wakes a table between rounds, and nor does a socket or an outage."""
    step = engine.step
    return patch.object(engine, "step", lambda t, *rest: engine.Step(t) if t.interval else step(t, *rest))


def _lost_result() -> AbstractContextManager[object]:
    """A result is rated and answered, but left out of the record."""

    def forgetful(work: Work, sent: list[external.Sent]) -> list[external.Taken]:
        taken = external.take(work, sent)
        work.db.exec_driver_sql("DELETE FROM results WHERE id = ?", (sent[0].match,))
        return taken

    return patch.object(external, "TAKING", replace(external.TAKING, do=forgetful))


def _changed_reply() -> AbstractContextManager[object]:
    """A result's receipt is stored without its standings."""
    add = receipts.add

    def partly(db: Db, made: Sequence[tuple[str, str, str, Receipt]]) -> None:
        add(db, [(*own[:3], structs.replace(own[3], standings=[])) for own in made])

    return patch.object(receipts, "add", partly)


def _amended_twice() -> AbstractContextManager[object]:
    """A repeat of an amendment is taken for a new one."""
    return patch.object(corrections, "once", lambda _work, _request, edit: edit())


def _lost_amendment() -> AbstractContextManager[object]:
    """An amendment is answered, and nothing is done."""
    return patch.object(amendments, "amend", lambda *_: None)


def _lost_void() -> AbstractContextManager[object]:
    """A void finds nothing to do."""
    return patch.object(corrections, "voiding", lambda _: [])


def _stale_ratings() -> AbstractContextManager[object]:
    """Nobody is rated again after a disqualification."""
    return patch.object(disqualifying, "ladders_to_rebuild", lambda *_: [])


def _lost_member() -> AbstractContextManager[object]:
    """Of two who join a party, the second overwrites the first."""
    joined = parties.joined
    return patch.object(
        parties,
        "joined",
        lambda party, member: joined(structs.replace(party, members=party.members[:1]), member),
    )


def _lost_acceptance() -> AbstractContextManager[object]:
    """An answer to a ready check is not stored."""
    return patch.object(ready_checks, "accept", lambda *_: None)


def _stuck_party() -> AbstractContextManager[object]:
    """A player who leaves a party is still listed under it."""
    save = stored_parties.save
    return patch.object(
        stored_parties,
        "save",
        lambda db, party, came, gone: party.members and save(db, party, came, ()),
    )


def _stuck_ticket() -> AbstractContextManager[object]:
    """A ticket's deadline passes unheeded."""
    return patch.dict(timers.HANDLERS, queue=lambda *_: None)


def _skipped_event() -> AbstractContextManager[object]:
    """A reader of the feed passes over an event, as it would if a sequence numbered them."""
    page = feed.page

    def gappy(work: Work, cursor: str, limit: int) -> feed.Page:
        found = page(work, cursor, limit)
        return found._replace(events=found.events[1:])

    return patch.object(feed, "page", gappy)


@dataclass(frozen=True, slots=True)
class Bug:
    """With the run that is made to meet it, so that nearly every seed finds it soon."""

    plant: Callable[[], AbstractContextManager[object]]
    finding: str
    matches: int
    focus: Focus


def _at_tables(*faults: str, alone: bool = False, matches: int = 12) -> tuple[int, Focus]:
    return matches, Focus(scripts=(), faults=faults, traffic_seconds=0, alone=alone)


def _in_traffic(*scripts: str, seconds: int = 10) -> tuple[int, Focus]:
    return 0, Focus(scripts, faults=(), traffic_seconds=seconds, alone=True)


BUGS: Mapping[str, Bug] = {
    "early-acknowledgement": Bug(_early_acknowledgement, "An acknowledged move is missing", *_at_tables()),
    "no-grace": Bug(_no_grace, "paid for a fault", *_at_tables("kills behind a slow balancer")),
    "blamed-backlog": Bug(_blamed_backlog, "paid for a fault", *_at_tables("kills with a backlog")),
    "forgotten-seat": Bug(_forgotten_seat, "holds two seats", *_at_tables(alone=True, matches=80)),
    "lost-timer": Bug(_lost_timer, "does not end", *_at_tables(alone=True)),
    "paid-twice": Bug(_paid_twice, "wallet", *_in_traffic("coins")),
    "lost-purchase": Bug(_lost_purchase, "is stored 0 times", *_in_traffic("coins")),
    "lost-result": Bug(_lost_result, "is in the record 0 times", *_in_traffic("results")),
    "changed-reply": Bug(_changed_reply, "got another reply", *_in_traffic("corrections")),
    "amended-twice": Bug(_amended_twice, "got match.amended", *_in_traffic("corrections")),
    "lost-amendment": Bug(_lost_amendment, "was acknowledged as", *_in_traffic("corrections")),
    "lost-void": Bug(_lost_void, "The void of .* is missing", *_in_traffic("corrections")),
    "stale-ratings": Bug(_stale_ratings, "the results give", *_in_traffic("disqualifications")),
    "lost-member": Bug(_lost_member, "has the members", *_in_traffic("parties")),
    "lost-acceptance": Bug(
        _lost_acceptance, "acceptance is missing", *_in_traffic("parties", "searches", seconds=40)
    ),
    "stuck-party": Bug(_stuck_party, "Stuck: the party member", *_in_traffic("parties")),
    "stuck-ticket": Bug(_stuck_ticket, "Stuck: the ticket", *_in_traffic("parties", "searches")),
    "skipped-event": Bug(_skipped_event, "The feed's reader got", *_in_traffic("results")),
}
