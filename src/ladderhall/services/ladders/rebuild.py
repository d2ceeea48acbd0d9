"""Scores a whole record again while play goes on.

The result is staged as a new edition in short writes. It then catches up with what was played meanwhile, and
one small write publishes it. A rebuild that is killed before that has changed nothing that anyone reads.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from msgspec.structs import replace

from ladderhall.core.ladders.record import Change, Edit, Standing
from ladderhall.core.ladders.scoring import Key, differences
from ladderhall.core.ladders.timeline import Timeline
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import replaying, rescoring
from ladderhall.services.ladders.record import Record
from ladderhall.services.ladders.replaying import AS_STORED, Progress, Replayed, Supposed, Watcher
from ladderhall.store.cluster import outages
from ladderhall.store.database.chunked_writes import ChunkedWriter
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.locks import Lock
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, ledger, leftovers, ratings, recent, results, standings
from ladderhall.store.ladders.editions import Basis, Head, Pending
from ladderhall.store.ladders.ledger import Entry

T = TypeVar("T")

_LEASE_SECONDS, _RENEW_SECONDS = 8, 2
_MISSED_AT_ONCE = 200
_SILENT_FOR = 60_000


class Overtaken(DatabaseError):
    pass


class Rebuild:
    """Call `replay` and then `publish`, inside `staging`."""

    def __init__(
        self,
        hall: Hall,
        name: str,
        edit: Edit,
        timeline: Timeline | None = None,
        progress: Progress = replaying.no_progress,
    ) -> None:
        self._progress = progress
        self._hall, self._name, self._edit, self._timeline = hall, name, edit, timeline
        self._writer = ChunkedWriter(hall.database, Lock("ladder", name), _is_served)
        self.edition = 0
        self.basis: Basis | None = None
        """The published one's, unless it is set before `replay`."""
        self.explained: dict[Key, tuple[int, int, int]] = {}
        """What the ledger gains with this edition, apart from its corrections."""
        self._disqualified: Collection[str] | None = None
        self._disqualifying: Collection[str] = ()
        self._pending: Pending | None = None
        self._seen, self._incomplete = 0, False

    @contextmanager
    def staging(
        self, digest: str = "", at_start: Callable[[Db, Head], object] | None = None
    ) -> Iterator[None]:
        """It takes over from any other rebuild of the ladder, since a killed one looks like a running one."""
        self._writer.write(partial(self._begin, digest, at_start))
        renewer = Thread(target=self._keep_lease, args=(stop := Event(),), daemon=True)
        renewer.start()
        try:
            self._tidy()
            yield
        except BaseException as error:
            with suppress(DatabaseError):
                self.write(self._give_up)
            # Ctrl+C should stop it at once. The next rebuild deletes what is left.
            if isinstance(error, Exception):
                self._tidy()
            raise
        finally:
            stop.set()
            renewer.join()
        self._tidy()

    def replay(
        self,
        supposed: Supposed = AS_STORED,
        watcher: Watcher | None = None,
        disqualifying: Collection[str] = (),
    ) -> Replayed:
        with self._hall.database.read() as db:
            self._disqualifying, self._disqualified = (
                disqualifying,
                standings.disqualified(db).union(disqualifying),
            )
            record = self._record(db)
            self._pending, self._seen = record.head.pending, results.last_missed(db, self._name)
            if dropped := supposed.without_imports:
                self.explained = {k: (-a, -b, -c) for k, (a, b, c) in ledger.totals_of(db, dropped).items()}
            found = replaying.run(record, self._hall.clock.now(), supposed, watcher, self._progress)
        self.basis = replace(record.basis, horizon=found.horizon)
        return found

    def write(self, job: Callable[[Db], T]) -> T:
        return self._writer.write(partial(self._as_holder, job))

    def write_all(self, rows: Iterable[T], job: Callable[[Db, list[T]], object]) -> None:
        self._writer.write_all(rows, lambda some, db: self._as_holder(lambda db: job(db, some), db))

    def publish(
        self, found: Replayed, announce: bool = True, also: Callable[[Work], object] | None = None
    ) -> None:
        """`also` joins the write that publishes it."""
        name, edition, new = self._name, self.edition, found.scores.standings
        timers = rescoring.with_timers(found.scores.timeline, found.kept)
        self.write_all(sorted(timers.items()), lambda db, rows: ratings.save(db, name, edition, dict(rows)))
        self.write_all(sorted(new, key=lambda key: key[::-1]), partial(self._add_standings, new))
        self.write_all(found.recent, lambda db, steps: recent.save(db, name, edition, steps))
        self.write_all(self._corrections(found.old, new, self.explained), ledger.add)
        while not self.write(partial(self._catch_up, announce, also)):
            pass

    def _record(self, db: Db) -> Record:
        record = Record(db, self._name, self._timeline)
        record.edition, record.basis = self.edition, self.basis or record.basis
        record.disqualified, record.keeps_starts = self._disqualified, self._edit.cause != "rerate"
        record.newly_disqualified = self._disqualifying
        return record

    def _begin(self, digest: str, at_start: Callable[[Db, Head], object] | None, db: Db) -> None:
        head = editions.head(db, self._name)
        if at_start:
            at_start(db, head)
        self.edition = head.staging = editions.begin(db, self._name, digest, self._hall.clock.now())
        results.forget_missed(db, self._name)
        _lease(db, head)

    def _as_holder(self, job: Callable[[Db], T], db: Db) -> T:
        if editions.head(db, self._name).staging != self.edition:
            raise Overtaken(
                f"Another import or rerate of {self._name} has started, so this one stopped and changed "
                "nothing. Run it again when that one has finished."
            )
        return job(db)

    def _keep_lease(self, stop: Event) -> None:
        while not stop.wait(_RENEW_SECONDS):
            with suppress(DatabaseError):
                renew = partial(self._as_holder, lambda db: _lease(db, editions.head(db, self._name)))
                self._hall.database.run(renew)

    def _give_up(self, db: Db) -> None:
        head = editions.head(db, self._name)
        head.staging = head.leased_until = None
        editions.save(db, head)
        editions.drop(db, self.edition)

    def _tidy(self) -> None:
        """Whatever becomes of it, what is published stands."""
        with suppress(DatabaseError):
            with self._hall.database.read() as db:
                found = leftovers.find(db, self._name)
            for left in found:
                while self._writer.write_rows(
                    partial(leftovers.clear, ladder=self._name, left=left, most=self._writer.rows)
                ):
                    pass

    def _add_standings(self, new: Mapping[Key, Standing], db: Db, keys: list[Key]) -> None:
        # Who is off the boards is read in the same write, so that no deletion can come in between.
        rows = self._record(db).on_boards({key: new[key] for key in keys})
        standings.save(db, self._name, self.edition, {}, rows)

    def _corrections(
        self,
        old: Mapping[Key, Standing],
        new: Mapping[Key, Standing],
        explained: Mapping[Key, tuple[int, int, int]],
    ) -> Iterator[ledger.Row]:
        now, (cause, subject) = self._hall.clock.now(), self._edit
        for a in differences(old, new, explained):
            own, was = new.get(key := (a.player, a.season)), old.get(key)
            counts = a.change, a.rounds, a.matches
            entry = Entry(
                now, a.player, self._name, a.season or None, subject, None, "correction", *counts, cause
            )
            yield ledger.row(entry, own.score if own else was.start if was else 0, self.edition)

    def _catch_up(self, announce: bool, also: Callable[[Work], object] | None, db: Db) -> bool:
        """Says whether it has caught up, and so has been published."""
        name, now, record = self._name, self._hall.clock.now(), self._record(db)
        missed = results.missed_after(db, name, self._seen, _MISSED_AT_ONCE)
        merged: dict[int, Change] = {}
        for change in (change for each in missed.values() for change in each.changes):
            merged[change.new.number] = Change(merged.get(change.new.number, change).old, change.new)
        players = {player for each in missed.values() for player in each.players}
        found = rescoring.plan(record, list(merged.values()), now, players)
        rescoring.save(record, found)
        if players := players.union(player for player, _ in (*found.old, *found.new)):
            old, new = (
                standings.of_edition(db, name, e, players) for e in (record.head.edition, self.edition)
            )
            explained = {key: totals for key, totals in self.explained.items() if key[0] in players}
            ledger.unstage_corrections(db, self.edition, sorted(players))
            ledger.add(db, list(self._corrections(old, new, explained)))
        incomplete = self._incomplete or found.deferred
        if len(missed) == _MISSED_AT_ONCE:
            self._seen, self._incomplete = max(missed), incomplete
            return False
        head = record.head
        head.edition, head.staging, head.leased_until = self.edition, None, None
        head.basis = replace(record.basis, rerated=min(record.basis.rerated, head.last_number))
        head.pending = None if head.pending == self._pending else head.pending
        if incomplete and not head.pending:
            head.defer(self._edit)
        editions.save(db, head)
        editions.publish(db, self.edition, now if announce else None)
        results.forget_missed(db, name)
        if also:
            also(Work(self._hall, db, now))
        return True


def of_pending(hall: Hall, name: str, take_over: bool = False) -> None:
    """Scores the edits that were too large for one write. It leaves them to a rebuild that is running."""
    with hall.database.read() as db:
        pending = editions.head(db, name).pending

    def require_turn(_: Db, head: Head) -> None:
        if not head.pending or (_leased(head) and not take_over):
            raise Overtaken(f"Another rebuild of {name} came first")

    if pending:
        rebuild = Rebuild(hall, name, Edit(pending.cause, pending.subject))
        with suppress(Overtaken), rebuild.staging(at_start=require_turn):
            rebuild.publish(rebuild.replay())


def hold_back(db: Db, name: str, held: bool) -> None:
    """Keeps a new rebuild waiting for a few seconds, while more parts of one edit are to come."""
    if (head := editions.head(db, name)).staging is None:
        if held:
            _lease(db, head)
        else:
            editions.save(db, replace(head, leased_until=None))


def is_leased(hall: Hall, name: str) -> bool:
    with hall.database.read() as db:
        return _leased(editions.head(db, name))


def size(hall: Hall, names: Collection[str]) -> int:
    """About how many items those ladders' records hold."""
    with hall.database.read() as db:
        return sum(editions.head(db, name).last_number for name in names)


def _is_served(db: Db) -> bool:
    """A heartbeat on the test clock says nothing of when it was."""
    beat = outages.last_beat(db)
    return beat is not None and (time.time() * 1000 - beat < _SILENT_FOR or outages.test_time(db) is not None)


# A lease goes by real time, which passes even under the test clock.
def _leased(head: Head) -> bool:
    return (head.leased_until or 0) > time.time() * 1000


def _lease(db: Db, head: Head) -> None:
    head.leased_until = int((time.time() + _LEASE_SECONDS) * 1000)
    editions.save(db, head)
