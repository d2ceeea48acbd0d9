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
        self._tally = MemoryLadder(ladder)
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
        for record, lines in self._ledger():
            at = record.at if at is None else max(at, record.at or 0)
            for part in self._reproducing(structs.replace(record, at=at), _summed(lines)):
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
                yield next(r for n, r in numbered if match_id(each.id, n) == scored.match), scored.lines
        yield from self._live(after, imports.last_live_entry(db, name))

    def _live(self, after: int, up_to: int) -> Iterator[tuple[PastMatch, list[EntryRow]]]:
        found: Iterable[Scored] = exports.live(self._db, self._name, after, up_to)
        if self._ladder.model.kind != "points":
            found = (each for _, own in groupby(found, lambda s: s.at) for each in _as_rated(list(own)))
        for scored in found:
            match = tables.load(self._db, [scored.match])[scored.match].table.match
            if match.places is None or scored.lines[0].reason == "correction":
                yield PastMatch(0, match.id, scored.at, (), ()), scored.lines
                continue
            sides = tuple(
                tuple(seat.player or BOT for seat in match.seats if seat.side == side)
                for side in range(len(match.places))
            )
            at = min(scored.at, match.ended_at or scored.at)
            yield (
                PastMatch(0, match.id, at, sides, match.places, match.totals if match.rounds else ()),
                scored.lines,
            )

    def _reproducing(self, record: PastMatch, lines: list[EntryRow]) -> Iterator[PastMatch]:
        scores, at = self._tally, record.at or 0
        plain = structs.replace(record, recorded=())
        if plain.places and not ladder_fit.unfit(plain, self._ladder):
            replayed = scores.lines(plain, at)
            if sorted(_summed(replayed)) == sorted(lines):
                scores.post(replayed)
                yield plain
                return
        snapshot = any(entry.snapshot for _, entry in record.recorded)
        # A row holds one entry, so a player's second, in another season, goes into a record of its own.
        # The one that moves the rating goes first, since both standings take its count of matches.
        lines = sorted(lines, key=lambda line: line.rating is None)
        while lines:
            firsts = {line.player: line for line in reversed(lines)}
            lines = [line for line in lines if line is not firsts[line.player]]
            recorded = tuple((p, self._recorded(line, snapshot)) for p, line in sorted(firsts.items()))
            part = structs.replace(
                plain,
                sides=plain.sides if plain.places else tuple((p,) for p, _ in recorded),
                recorded=recorded,
            )
            scores.post(scores.lines(part, at))
            yield part
            plain = PastMatch(0, None, at, (), ())

    def _recorded(self, line: EntryRow, snapshot: bool) -> Recorded:
        lifetime = self._tally.lifetime(line.player) + line.lifetime
        values = line.rating, line.deviation or None, line.volatility or None
        counts = line.rounds, line.matches, lifetime
        return Recorded(units(self._ladder), line.change, line.score, line.season, *counts, *values, snapshot)


def _summed(lines: Sequence[EntryRow]) -> list[EntryRow]:
    """One for each player and season, where a points ladder has several, without rounds and reasons."""
    found: dict[tuple[str, str], EntryRow] = {}
    for line in lines:
        if old := found.get((line.player, line.season)):
            # Other matches' entries may have come between the two, so only the first one's start is sure.
            line = line._replace(
                change=old.change + line.change,
                score=old.score + line.change,
                rounds=old.rounds + line.rounds,
                matches=old.matches + line.matches,
                lifetime=old.lifetime + line.lifetime,
            )
        found[line.player, line.season] = line._replace(
            round=0, reason="", deviation=line.deviation or 0.0, volatility=line.volatility or 0.0
        )
    return list(found.values())


def _as_rated(together: list[Scored]) -> list[Scored]:
    """One write stores its entries player by player, so only each player's own show which came first."""
    if len(together) == 1:
        return together
    order = TopologicalSorter[int](dict.fromkeys(range(len(together)), ()))
    entries = sorted(
        (line.player, id_, number)
        for number, scored in enumerate(together)
        for id_, line in zip(scored.ids, scored.lines, strict=True)
        if line.rating is not None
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
