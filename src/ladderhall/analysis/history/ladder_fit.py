"""Fits what a file says to one ladder and to the players who are here, or says why it does not fit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from msgspec import structs

from ladderhall.analysis.history.memory_ladder import units
from ladderhall.analysis.history.read_options import quoted
from ladderhall.analysis.history.reader.people import id_for
from ladderhall.analysis.history.records import FaultyHistory, History, PastMatch, Recorded
from ladderhall.core import ids
from ladderhall.core.instants import instant
from ladderhall.rulebook.ladders import Ladder, PointsModel
from ladderhall.rulebook.rating_model import Rating, SnapshotRating


def timestamp(at: int) -> str:
    return instant(at).isoformat(timespec="milliseconds" if at % 1000 else "seconds").replace("+00:00", "Z")


def when(at: int) -> str:
    return timestamp(at).removesuffix("T00:00:00Z")


def refusal(history: History, row: int, cause: str) -> FaultyHistory:
    return FaultyHistory(f"{history.source}, row {row}: {cause}")


def with_known_ids(history: History, here: Iterable[str]) -> History:
    """A name is the player whose id it is, or else the only one whose id differs just in letter case."""
    wanted = {} if history.exact else {player.lower(): player for player in history.names}
    # The reader makes no id that starts as ours do, but a file may name a guest who is here.
    may_be_guests = any(player.startswith("lh-") for player in history.names)
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for player in here if wanted or may_be_guests else ():
        if may_be_guests and ids.ours(player) and id_for(player) in history.names:
            alike[id_for(player)].append(player)
        elif player.lower() in wanted:
            alike[wanted[player.lower()]].append(player)
    same = {read: found[0] for read, found in alike.items() if len(found) == 1 and found[0] != read}
    if not same:
        return history
    side_of = cache(lambda side: tuple(same.get(player, player) for player in side))
    return replace(
        history,
        records=[
            structs.replace(
                record,
                sides=tuple(map(side_of, record.sides)),
                recorded=tuple((same.get(player, player), entry) for player, entry in record.recorded),
            )
            for record in history.records
        ],
        snapshot=[replace(held, player=same.get(held.player, held.player)) for held in history.snapshot],
        names={same.get(player, player): name for player, name in history.names.items()},
    )


def for_ladder(history: History, name: str, ladder: Ladder) -> History:
    history = _in_own_units(history, units(ladder))
    for held in history.snapshot:
        if cause := _unfit_rating(held, name, ladder):
            raise refusal(history, held.row, cause)
    for record in history.records:
        if cause := unfit(record, ladder):
            raise refusal(history, record.row, f"{name} {cause}")
    return history


def unfit(record: PastMatch, ladder: Ladder) -> str | None:
    """Why the ladder cannot score it."""
    for _, entry in record.recorded:
        if not _sound(entry, ladder):
            return "cannot take this ledger cell, which is not as export wrote it. Restore or empty it."
    if ladder.rated or record.recorded:
        return None
    if len(record.sides) != 2:
        return f"is a points ladder, so it needs two sides, and this match has {len(record.sides)}."
    if not record.scores:
        return (
            "is a points ladder, so it needs both sides' scores. Name their columns with --column, "
            "or choose a ladder with ratings."
        )
    if any(score != int(score) for score in record.scores):
        return "is a points ladder, so its scores must be whole numbers."
    return None


def _sound(entry: Recorded, ladder: Ladder) -> bool:
    if entry.rating is None:
        return True
    rating = Rating(entry.rating, entry.lifetime, entry.deviation or 0, entry.volatility or 0)
    return not isinstance(ladder.model, PointsModel) and ladder.model.can_hold(rating)


def _unfit_rating(held: SnapshotRating, name: str, ladder: Ladder) -> str | None:
    model = ladder.model
    if held.rating is None and not model.reads_mu:
        return f"mu is OpenSkill's, and {name} is not an OpenSkill ladder. Give --column rating=NAME."
    if not isinstance(model, PointsModel):
        return model.snapshot_fault(held, name)
    if held.rating != int(held.rating or 0):
        return f"{name} is a points ladder, so its scores must be whole numbers."
    return None


def _in_own_units(history: History, own: str) -> History:
    """From another kind of ladder, results are scored afresh, and snapshots go by the shown score."""
    other = next((e.model for record in history.records for _, e in record.recorded if e.model != own), None)
    if other is None:
        return history
    kept = [structs.replace(r, recorded=()) for r in history.records if r.places]
    held: Sequence[SnapshotRating] = [
        SnapshotRating(record.row, player, entry.score, matches=entry.lifetime or entry.matches or None)
        for record in history.records
        for player, entry in record.recorded
        if entry.snapshot
    ]
    note = (
        f"It is from another kind of ladder, {quoted(other)}, so its results are scored afresh, "
        "without its corrections and unfinished matches."
    )
    return replace(history, records=kept, snapshot=held, notes=[*history.notes, note])
