"""Which of a file's matches a ladder already has, so that importing is safe to repeat."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from ladderhall.analysis.history.ladder_fit import refusal, when
from ladderhall.analysis.history.read_options import quoted
from ladderhall.analysis.history.records import History, PastMatch
from ladderhall.core import ids
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import imports

_DECODER = msgspec.json.Decoder(list[PastMatch])
_CHOICE = "To add every match in it, give --append. To start again from this file alone, give --replace."
# Two short files without dates may start alike by chance.
_ALIKE_BY_CHANCE = 4


def stored(db: Db, edition: int) -> Iterator[PastMatch]:
    for body in imports.bodies(db, edition):
        yield from _DECODER.decode(body)


def digest(history: History, as_of: int | None) -> str:
    """The same for the same results, whatever the file's shape and spelling."""
    summed = hashlib.sha256(str(as_of).encode())
    for record in history.records:
        summed.update(msgspec.json.encode((record.at, _own_id(record), _result(record), record.recorded)))
    for held in sorted(history.snapshot, key=lambda held: held.player):
        values = held.player, held.rating, held.deviation, held.mu, held.sigma, held.volatility, held.matches
        summed.update(msgspec.json.encode(values))
    return summed.hexdigest()


def new_in(
    history: History, earlier: Sequence[Iterable[PastMatch]], scores_count: bool
) -> Sequence[PastMatch]:
    """`earlier` has the matches of each import so far."""
    if not earlier or not history.records:
        return history.records
    compare = _new_by_order if history.records[0].at is None else _new_by_date
    return compare(history, earlier, scores_count)


def _new_by_date(history: History, earlier: Sequence[Iterable[PastMatch]], scores: bool) -> list[PastMatch]:
    """Goes through both in step, one instant at a time."""
    olds = (old for own in earlier for old in own)
    ahead, new = next(olds, None), list[PastMatch]()
    same_time: defaultdict[object, list[PastMatch]] = defaultdict(list)
    at, known, gone = None, 0, None
    for record in history.records:
        assert record.at is not None
        if record.at != at:
            at = record.at
            same_time.clear()
            while ahead and (ahead.at or 0) <= at:
                if ahead.at == at:
                    same_time[_result(ahead, scores)].append(ahead)
                ahead = next(olds, None)
        twins = same_time.get(_result(record, scores), [])
        if twin := next((old for old in twins if _may_be_one(old, record)), None):
            twins.remove(twin)
            known += 1
            continue
        # The caller refuses what would go before a snapshot, which has another remedy.
        if ahead and not any(entry.snapshot for _, entry in ahead.recorded):
            raise refusal(
                history,
                record.row,
                f"this match of {when(at)} is new, but the ladder has imported matches from after it, and "
                "ratings depend on the order. To start again from this file alone, give --replace.",
            )
        # The file takes in the ladder's last day and lacks one of its matches, or reuses that one's id.
        lacking = [old for twins in same_time.values() for old in twins]
        if lacking and gone is None:
            gone = record, same_time.copy()
        new.append(record)
    if gone and (lacking := [old for twins in gone[1].values() for old in twins]):
        reused = {_own_id(old) for old in lacking} & {_own_id(r) for r in new if r.at == gone[0].at} - {None}
        if known or reused:
            cause = "this match is new, while one that was imported for the same date is missing or changed."
            raise refusal(history, gone[0].row, f"{cause} {_CHOICE}")
    return new


def _new_by_order(
    history: History, earlier: Sequence[Iterable[PastMatch]], scores: bool
) -> Sequence[PastMatch]:
    """Without dates, a file can only be known by starting as an earlier one did."""
    records, olds, starts = history.records, list[PastMatch](), []
    for own in earlier:
        starts.append(len(olds))
        olds += (old for old in own if old.places)
    longest = 0
    for start in starts:
        alike = 0
        for old, record in zip(olds[start:], records, strict=False):
            if _result(old, scores) != _result(record, scores) or not _may_be_one(old, record):
                break
            alike += 1
        if alike and alike in (len(records), len(olds) - start):
            return records[alike:]
        longest = max(longest, alike)
    taken = {_own_id(old) for old in olds} - {None}
    if reused := next((record for record in records[longest:] if record.id in taken), None):
        raise refusal(
            history, reused.row, f"a match {quoted(reused.id or '')} was imported before. {_CHOICE}"
        )
    if longest > _ALIKE_BY_CHANCE:
        cause = "the file starts like one that was imported before, and differs from it here."
        raise refusal(history, records[longest].row, f"{cause} {_CHOICE}")
    return records


def _result(record: PastMatch, scores: bool = True) -> tuple[object, ...]:
    """Whatever the order of its sides and their players."""
    nothing = [0] * len(record.sides)
    points = record.scores if scores and record.scores else nothing
    sides = (tuple(sorted(side)) for side in record.sides)
    return tuple(sorted(zip(record.places or nothing, sides, points, strict=True)))


def _own_id(record: PastMatch) -> str | None:
    """Export makes up an id for a match that had none."""
    return None if record.id is None or ids.ours(record.id) else record.id


def _may_be_one(old: PastMatch, record: PastMatch) -> bool:
    return None in (_own_id(old), _own_id(record)) or old.id == record.id
