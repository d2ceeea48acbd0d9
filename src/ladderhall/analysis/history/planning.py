"""What an import would add to a ladder as it stands, or why it may not. It writes nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from ladderhall.analysis.history import ladder_fit, overlap
from ladderhall.analysis.history.ladder_fit import refusal, when
from ladderhall.analysis.history.memory_ladder import MemoryLadder
from ladderhall.analysis.history.records import FaultyHistory, History, PastMatch
from ladderhall.core.ladders.seasons import season_named
from ladderhall.rulebook.durations import DAY
from ladderhall.rulebook.ladders import Ladder
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, imports, seasons
from ladderhall.store.ladders.imports import EntryRow

# A date without a zone may be a day ahead of this one.
_LEEWAY = DAY


@dataclass(frozen=True, slots=True)
class Request:
    name: str
    ladder: Ladder
    now: int
    """The hall's time, which the test clock may have set."""
    real_now: int
    as_of: int | None = None
    """The date of a snapshot, or of matches that have none."""
    append: bool = False
    replace: bool = False


@dataclass(slots=True)
class Plan:
    request: Request
    history: History
    """What is new in it."""
    scores: MemoryLadder
    digest: str
    known: int = 0
    edition: int = 0
    after_entry: int = 0
    seasons: set[str] = field(default_factory=set)
    """Those that its entries fall in, once it has been scored."""

    @property
    def size(self) -> int:
        return len(self.history.snapshot) + len(self.history.records)

    @property
    def undated_at(self) -> int:
        return self.request.now if self.request.as_of is None else self.request.as_of

    @property
    def first(self) -> tuple[int, int]:
        """The row and the time that it starts with."""
        history = self.history
        at = history.records[0].at if history.records else None
        return (history.snapshot or history.records)[0].row, self.undated_at if at is None else at

    def scored(self) -> Iterator[tuple[PastMatch, list[EntryRow]]]:
        """Each with its time and its entries, which are posted to `scores`. It can be gone through once."""
        for record in self._records():
            assert record.at is not None
            entry_rows = self.scores.entry_rows(record, record.at)
            self.scores.post(entry_rows)
            self.seasons.update([entry_row.season for entry_row in entry_rows])
            yield record, entry_rows

    def _records(self) -> Iterator[PastMatch]:
        at = self.first[1]
        for held in self.history.snapshot:
            entry = held.player, self.scores.holding(held, at)
            yield PastMatch(held.row, None, at, ((held.player,),), (), (), (entry,))
        for record in self.history.records:
            yield structs.replace(record, at=at) if record.at is None else record


def plan(db: Db | None, history: History, request: Request) -> Plan:
    """`db` is None if there is no database yet."""
    name, ladder = request.name, request.ladder
    history = ladder_fit.for_ladder(history, name, ladder)
    if db is None:
        return _not_ahead(
            Plan(request, history, MemoryLadder(ladder), overlap.digest(history, request.as_of))
        )
    history = ladder_fit.with_known_ids(history, imports.player_ids(db))
    whole = Plan(request, history, MemoryLadder(ladder), overlap.digest(history, request.as_of))
    whole.edition, whole.after_entry = editions.number(db, name), imports.last_live_entry(db, name)
    earlier, live_at = imports.published(db, name), imports.last_time(db, name, 0)
    if request.replace and [each.digest for each in earlier] != [whole.digest]:
        if live_at is not None:
            raise FaultyHistory(
                f"{name} has live results, the last of {when(live_at)}, which were scored on top of its "
                "history, so --replace cannot change that history. Import into a new ladder."
            )
        return _not_ahead(whole)
    if whole.digest in (each.digest for each in earlier):
        new = replace(history, records=(), snapshot=())
    elif request.append:
        new = history
    else:
        olds = [overlap.stored(db, each.id) for each in earlier]
        new = replace(history, records=overlap.new_in(history, olds, not ladder.rated))
    found = replace(whole, history=new)
    found.known = whole.size - found.size
    if found.size:
        found.scores = MemoryLadder(ladder, imports.all_standings(db, name), imports.all_ratings(db, name))
        _after_live(found, live_at)
        _after_imports(found, imports.last_time(db, name, earlier[-1].id) if earlier else None)
        require_open(found, db, {found.scores.season(found.first[1])})
    return _not_ahead(found)


def dry_run(found: Plan, progress: Callable[[int, int], None]) -> None:
    """Scores it in memory alone."""
    if found.size:
        for done, _ in enumerate(found.scored()):
            if done % 1000 == 0:
                progress(done, found.size)


def require_open(found: Plan, db: Db, wanted: set[str]) -> None:
    if closed := sorted(wanted & seasons.closed(db, found.request.name).keys()):
        cause = f"the season {closed[0]} of {found.request.name} is closed, so its board cannot change."
        raise refusal(found.history, found.first[0], cause)


def _after_live(found: Plan, live_at: int | None) -> None:
    (row, at), history = found.first, found.history
    dated = found.request.as_of is not None or (history.records and history.records[0].at is not None)
    if live_at is not None and (not dated or at <= live_at):
        raise refusal(
            history,
            row,
            f"{f'this is from {when(at)}' if dated else 'this has no date'}, and {found.request.name} has "
            f"live results up to {when(live_at)}. History cannot go before live results, because they were "
            "scored without it. Import into a new ladder"
            + ("." if dated else ", or give --as-of if it is from after them."),
        )


def _after_imports(found: Plan, last_at: int | None) -> None:
    row, at = found.first
    if last_at is not None and at < last_at:
        raise refusal(
            found.history,
            row,
            f"this is from {when(at)}, but the ladder has imports up to {when(last_at)}, and ratings depend "
            "on the order. To start again from this file alone, give --replace. A snapshot counts as of the "
            "day of its import, unless that import gives --as-of.",
        )


def _not_ahead(found: Plan) -> Plan:
    """A rating from a season still to come would not carry into this one. An export's dates are trusted."""
    history, scores, soon = (
        found.history,
        found.scores,
        max(found.request.now, found.request.real_now) + _LEEWAY,
    )
    dated: Sequence[PastMatch] = (
        history.records if history.records and history.records[0].at is not None else ()
    )
    last_at = dated[-1].at or 0 if dated else found.undated_at
    if found.size and history.exported:
        _no_season_ahead(found, max(soon, last_at))
    if not found.size or history.exported or last_at <= soon:
        return found
    row, at = next(((r.row, r.at or 0) for r in dated if (r.at or 0) > soon), (found.first[0], last_at))
    if scores.season(last_at) > scores.season(soon):
        cause = f"{when(at)} is in the future. Correct it, or read it with --day-first or --month-first."
        raise refusal(history, row, cause)
    found.history = replace(history, notes=[*history.notes, f"Row {row} is dated in the future: {when(at)}."])
    return found


def _no_season_ahead(found: Plan, latest: int) -> None:
    if rules := found.request.ladder.season:
        rows = {entry.season: record.row for record in found.history.records for _, entry in record.recorded}
        for season, row in rows.items():
            if season and season_named(rules, season).starts_at > latest:
                raise refusal(found.history, row, f"the season {season} has not begun.")
