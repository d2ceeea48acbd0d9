"""Stores the tables that a batch has stepped, with their move log, events and seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ladderhall.core.events import Happened, of_match
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table.plugin import SeatView
from ladderhall.core.matches.table.state import Table
from ladderhall.services import voice
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.matches import failed_starts, result_notices
from ladderhall.services.pinned_rules import Rules
from ladderhall.services.updates import Alarm, Snapshot
from ladderhall.store import tournaments
from ladderhall.store.matches import seats, tables
from ladderhall.store.matches.tables import Logged
from ladderhall.store.matchmaking import rooms

Views: TypeAlias = dict[int | None, SeatView]


@dataclass(slots=True)
class LoadedTable:
    """`stored` is the table as the database has it, or None for a new one. `table` is as it is now."""

    rules: Rules
    stored: Table | None
    table: Table
    wake_at: int | None = None
    views: Views | None = None
    """The views of `table`, once they have been computed."""


def save(
    work: Work, stepped: Sequence[tuple[LoadedTable, Snapshot]], log: list[Logged], in_bulk: bool
) -> list[LoadedTable]:
    """Returns the tables whose match record has changed. An ordinary move leaves the record alone."""
    events: list[Happened] = []
    rows: list[tables.Changed] = []
    changed: list[LoadedTable] = []
    records: list[tuple[Table | None, Snapshot]] = []
    for loaded, snapshot in stepped:
        if loaded.stored is None:
            tables.add(work.db, snapshot.table, loaded.rules.id, snapshot.wake_at)
        elif loaded.table is not loaded.stored:
            rows.append(tables.Changed(snapshot.table, loaded.stored, snapshot.wake_at))
        else:
            continue
        work.updates.append(snapshot)
        before = loaded.stored.match if loaded.stored else None
        if before is not snapshot.table.match:
            events += of_match(before, snapshot.table.match, loaded.rules.mode)
            changed.append(loaded)
            records.append((loaded.stored, snapshot))
    tables.save(work.db, rows)
    feed.record(work, events)
    tables.append_log(work.db, log)
    # Ended tables go first, since a new one may need their seats.
    for loaded in sorted(changed, key=lambda loaded: loaded.table.live):
        match = loaded.table.match
        if loaded.stored:
            voice.follow_table(work, loaded.stored.match, match)
        if loaded.stored is None or _seat_state(loaded.stored.match) != _seat_state(match):
            seats.save(work.db, match, loaded.rules.mode.game)
            _free_seats(work, match)
    result_notices.send(work, records, log, in_bulk)
    return changed


def _seat_state(match: Match) -> tuple[str, list[int]]:
    """What the seats' rows depend on: the match's state, and which seats are released."""
    return match.state, [number for number, seat in enumerate(match.seats) if seat.released]


def _free_seats(work: Work, match: Match) -> None:
    """Wakes the queue, the room or the tournaments that wait for this match or for its people."""
    origin = match.origin
    if origin.kind == "solo" or (match.live and not any(seat.released for seat in match.seats)):
        return
    if origin.kind == "queue" and match.never_started:
        failed_starts.put_back(work, match)
    if origin.kind == "room" and origin.id:
        rooms.wake(work.db, origin.id, work.now)
    if origin.kind == "tournament" and not match.live:
        tournaments.reread(work.db, match, work.now)
    tournaments.wake(
        work.db,
        list(match.people.values()),
        work.now,
        also=origin.id if origin.kind == "tournament" else None,
    )
    work.updates.append(Alarm(work.now))
