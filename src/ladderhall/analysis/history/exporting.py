"""A ladder's ledger as past matches that score the same again.

Each match is replayed as import would. Where that gives the ledger's own entries, its result is enough.
Anywhere else, as after a leave, a correction or a snapshot, the entries go with it as they were recorded.
"""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import groupby, pairwise

from msgspec import structs

from ladderhall.analysis.history import ladder_fit, overlap
from ladderhall.analysis.history.importing import match_id
from ladderhall.analysis.history.memory_ladder import MemoryLadder, units
from ladderhall.analysis.history.records import BOT, PastMatch, Recorded
from ladderhall.core.accounts.names import visible_part
from ladderhall.rulebook.ladders import Ladder
from ladderhall.store.accounts import players
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import exports, imports
from ladderhall.store.ladders.exports import Scored
from ladderhall.store.ladders.imports import EntryRow
from ladderhall.store.matches import tables


class Export:
    def __init__(self, db: Db, name: str, ladder: Ladder) -> None:
        self._db, self._name, self._ladder = db, name, ladder
        self._scores = MemoryLadder(ladder)
        self._names = exports.names(db, name)
        self.count = 0

    def name_of(self, player: str) -> str:
        if player not in self._names:
            # They left before any round counted for them.
            self._names[player] = players.find(self._db, [player])[player].name
        return self._names[player]

    def records(self) -> Iterator[PastMatch]:
        """In the order in which they were scored, with times that never go back and ids that never repeat."""
        used: set[str] = set()
        at = None
        for record, entry_rows in self._ledger():
            at = record.at if at is None else max(at, record.at or 0)
            for part in self._reproducing(structs.replace(record, at=at), _summed(entry_rows)):
                self.count += 1
                own = tidy = visible_part(part.id or "").strip() or None
                while own is None or own in used:
                    own = f"lh_{self.count}" if own == tidy else f"{own}_"
                used.add(own)
                yield structs.replace(part, id=own)

    def _ledger(self) -> Iterator[tuple[PastMatch, list[EntryRow]]]:
        db, name, after = self._db, self._name, 0
        for each in imports.published(db, name):
            yield from self._live(after, each.after_entry)
            after, numbered = each.after_entry, enumerate(overlap.stored(db, each.id))
            for scored in exports.imported(db, name, each.id):
                yield next(r for n, r in numbered if match_id(each.id, n) == scored.match), scored.entry_rows
        yield from self._live(after, imports.last_live_entry(db, name))

    def _live(self, after: int, up_to: int) -> Iterator[tuple[PastMatch, list[EntryRow]]]:
        found: Iterable[Scored] = exports.live(self._db, self._name, after, up_to)
        if self._ladder.rated:
            found = (each for _, own in groupby(found, lambda s: s.at) for each in _as_rated(list(own)))
        for scored in found:
            match = tables.load(self._db, [scored.match])[scored.match].table.match
            if match.places is None or scored.entry_rows[0].reason == "correction":
                yield PastMatch(0, match.id, scored.at, (), ()), scored.entry_rows
                continue
            sides = tuple(
                tuple(seat.player or BOT for seat in match.seats if seat.side == side)
                for side in range(len(match.places))
            )
            at = min(scored.at, match.ended_at or scored.at)
            yield (
                PastMatch(0, match.id, at, sides, match.places, match.totals if match.rounds else ()),
                scored.entry_rows,
            )

    def _reproducing(self, record: PastMatch, entry_rows: list[EntryRow]) -> Iterator[PastMatch]:
        scores, at = self._scores, record.at or 0
        plain = structs.replace(record, recorded=())
        if plain.places and not ladder_fit.unfit(plain, self._ladder):
            replayed = scores.entry_rows(plain, at)
            if sorted(_summed(replayed)) == sorted(entry_rows):
                scores.post(replayed)
                yield plain
                return
        snapshot = any(entry.snapshot for _, entry in record.recorded)
        # A row holds one entry, so a player's second, in another season, goes into a record of its own.
        # The one that moves the rating goes first, since both standings take its count of matches.
        entry_rows = sorted(entry_rows, key=lambda entry_row: entry_row.rating is None)
        while entry_rows:
            firsts = {entry_row.player: entry_row for entry_row in reversed(entry_rows)}
            entry_rows = [entry_row for entry_row in entry_rows if entry_row is not firsts[entry_row.player]]
            recorded = tuple(
                (p, self._recorded(entry_row, snapshot)) for p, entry_row in sorted(firsts.items())
            )
            part = structs.replace(
                plain,
                sides=plain.sides if plain.places else tuple((p,) for p, _ in recorded),
                recorded=recorded,
            )
            scores.post(scores.entry_rows(part, at))
            yield part
            plain = PastMatch(0, None, at, (), ())

    def _recorded(self, entry_row: EntryRow, snapshot: bool) -> Recorded:
        lifetime = self._scores.lifetime(entry_row.player) + entry_row.lifetime
        values = entry_row.rating, entry_row.deviation or None, entry_row.volatility or None
        counts = entry_row.rounds, entry_row.matches, lifetime
        return Recorded(
            units(self._ladder),
            entry_row.change,
            entry_row.score,
            entry_row.season,
            *counts,
            *values,
            snapshot,
        )


def _summed(entry_rows: Sequence[EntryRow]) -> list[EntryRow]:
    """One for each player and season, where a points ladder has several, without rounds and reasons."""
    found: dict[tuple[str, str], EntryRow] = {}
    for entry_row in entry_rows:
        if old := found.get((entry_row.player, entry_row.season)):
            # Other matches' entries may have come between the two, so only the first one's start is sure.
            entry_row = entry_row._replace(
                change=old.change + entry_row.change,
                score=old.score + entry_row.change,
                rounds=old.rounds + entry_row.rounds,
                matches=old.matches + entry_row.matches,
                lifetime=old.lifetime + entry_row.lifetime,
            )
        found[entry_row.player, entry_row.season] = entry_row._replace(
            round=0, reason="", deviation=entry_row.deviation or 0.0, volatility=entry_row.volatility or 0.0
        )
    return list(found.values())


def _as_rated(together: list[Scored]) -> list[Scored]:
    """One write stores its entries player by player, so only each player's own show which came first."""
    if len(together) == 1:
        return together
    order = TopologicalSorter[int](dict.fromkeys(range(len(together)), ()))
    entries = sorted(
        (entry_row.player, id_, number)
        for number, scored in enumerate(together)
        for id_, entry_row in zip(scored.ids, scored.entry_rows, strict=True)
        if entry_row.rating is not None
    )
    for (player, _, earlier), (same, _, later) in pairwise(entries):
        if player == same and earlier != later:
            order.add(later, earlier)
    order.prepare()
    found, ready = [], list[int]()
    while order.is_active():
        for number in order.get_ready():
            heappush(ready, number)
        found.append(together[number := heappop(ready)])
        order.done(number)
    return found
