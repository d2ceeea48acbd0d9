"""What a change of rulebook would delete, cancel or orphan, and the code that confirms that one change."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from ladderhall.core.ladders.seasons import prize_for, season_id_at
from ladderhall.rulebook.durations import as_written
from ladderhall.rulebook.ladders import Ladder
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.events.feed import NEWEST_KEPT
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.store.events import feed
from ladderhall.store.matchmaking import rooms, tickets
from ladderhall.store.rulebook import dependents, versions
from ladderhall.store.tournaments import tournaments


@dataclass(frozen=True, slots=True)
class Loss:
    key: str
    what: str
    subject: str | None = ""
    """What the code covers besides the key. None for searches, rooms and the like, which come and go."""


@dataclass(frozen=True, slots=True)
class Change:
    losses: list[Loss]
    code: str
    ends_modes: bool
    """Play that begins later may add losses."""

    def unconfirmed(self, code: str | None) -> bool:
        return bool(self.losses) and (code or "").strip().lower() != self.code


def of_change(work: Work) -> Change:
    """From the stored rulebook to the hall's.

    The code holds while play goes on. It is another for any other pair of rulebooks, for the same pair at
    a later change, and once a further tournament, ladder or plate is at stake.
    """
    stored, new = versions.stored(work.db), work.hall.rulebook
    old = effective.as_rulebook(stored.body) if stored else None
    losses: list[Loss] = []
    if old != new:
        # Only imports have filled a hall that has no rulebook yet.
        for name in old.ladders if old else versions.ladder_names(work.db):
            losses += _of_ladder(work, name)
    if old and old != new:
        for find in (_of_modes, _of_retention, _of_plates):
            losses += find(work, old, new)
        losses += _of_tables(work)
    lasting = sorted((loss.key, loss.subject) for loss in losses if loss.subject is not None)
    digest = sha256(repr((stored and (stored.changes, stored.body), new.model_dump_json(), lasting)).encode())
    modes = old.modes.items() if old else ()
    ends_modes = any(_shape(mode) != _shape(new.modes.get(name)) for name, mode in modes)
    return Change(losses, digest.hexdigest()[:8], ends_modes)


def _shape(mode: Mode | None) -> object:
    return mode and (mode.game, bool(mode.external), mode.kind, mode.layouts, mode.tournament_layouts)


def _of_modes(work: Work, old: Rulebook, new: Rulebook) -> Iterator[Loss]:
    def consequence(name: str, fits: Callable[[Mode], bool], ending: str) -> str | None:
        before, after = old.modes.get(name), new.modes.get(name)
        if before is None or not fits(before):
            return None
        if after is None or not fits(after):
            return ending
        if after.game != before.game:
            return f"would go on with the game {after.game}, in place of {before.game}"
        if bool(after.external) != bool(before.external):
            return f"would move to {'an external server' if after.external else 'hosted tables'}"
        return None

    for found in tournaments.not_over(work.db):
        if what := consequence(
            found.mode,
            partial(Mode.holds_tournament, team_size=found.team_size, table_sizes=found.table_sizes),
            "would be cancelled",
        ):
            players = _some(found.size, "player" if found.team_size == 1 else "team")
            # An empty one that a schedule opened is only the rulebook's own doing.
            if found.size or not found.schedule:
                yield Loss(
                    f"modes.{found.mode}", f"the tournament {found.title!r} ({players}) {what}", found.id
                )
    for (name, seats), count in Counter((room.mode, room.seats) for room in rooms.every(work.db)).items():
        if what := consequence(name, partial(Mode.holds_room, seats=seats), "would close"):
            yield Loss(f"modes.{name}", f"{_some(count, 'room')} {what}", None)
    for name, count in tickets.count_searching(work.db).items():
        if what := consequence(name, lambda mode: bool(mode.queue), "would expire"):
            yield Loss(f"modes.{name}", f"{_some(count, 'waiting ticket')} {what}", None)
    for name, count in dependents.paused_by_mode(work.db).items():
        if name in old.modes and name not in new.modes:
            yield Loss(f"modes.{name}", f"{_some(count, 'paused game')} would be left without a mode", None)


def _of_tables(work: Work) -> Iterator[Loss]:
    """A table outlives its mode, but only while its game is installed and takes its options."""
    ended = Counter[str]()
    for rules_id, count in dependents.live_by_rules(work.db).items():
        rules = work.hall.pinned_rules.pinned(work.db, rules_id)
        if not rules.mode.external and rules.installed is None:
            ended[rules.mode.game] += count
    for game, count in sorted(ended.items()):
        yield Loss("modes", f"{_some(count, 'live table')} of {game} would end without a result", game)


def _of_ladder(work: Work, name: str) -> Iterator[Loss]:
    key, old, new = f"ladders.{name}", effective.newest(work, name), work.hall.rulebook.ladders.get(name)
    if new is None:
        if players := dependents.players_on(work.db, name):
            yield Loss(key, f"the scores of {_some(players, 'player')} would no longer be shown")
        live = dependents.live_by_rules(work.db).items()
        if count := sum(n for r, n in live if work.hall.pinned_rules.pinned(work.db, r).mode.ladder == name):
            yield Loss(key, f"{_some(count, 'live table')} would score on a ladder that is not shown", None)
    elif old and (season := season_id_at(old, work.now)) != season_id_at(new, work.now):
        if players := dependents.players_in(work.db, name, season):
            board = f"the season {season}" if season else "the board without seasons"
            yield Loss(
                f"{key}.season", f"{board}, with {_some(players, 'player')}, would take no more matches"
            )
    elif old and season and (old.prizes, old.board.min_rounds) != (new.prizes, new.board.min_rounds):
        due, then = _prizes(work, name, season, old), _prizes(work, name, season, new)
        if cuts := [coins - then.get(place, 0) for place, coins in due.items() if coins > then.get(place, 0)]:
            less = f"{_some(len(cuts), 'place')} would be paid {_some(sum(cuts), 'coin')} less in all"
            yield Loss(f"{key}.prizes", f"as the season {season} stands, {less}")


def _prizes(work: Work, name: str, season: str, ladder: Ladder) -> dict[int, int]:
    paid = ladder.prizes[-1].up_to if ladder.prizes else 0
    places = min(paid, dependents.ranked_in(work.db, name, season, ladder.board.min_rounds))
    return {place: prize_for(ladder, place) for place in range(1, places + 1)}


def _of_retention(work: Work, old: Rulebook, new: Rulebook) -> Iterator[Loss]:
    """A recording is not among them, since it keeps the expiry that it was stored with."""
    removable = partial(dependents.events_up_to, work.db, feed.newest(work.db) - NEWEST_KEPT)
    for noun, before, after, count in (
        ("replay", old.replays.kept_for, new.replays.kept_for, partial(dependents.replays, work.db)),
        ("event", old.events.kept_for, new.events.kept_for, removable),
    ):
        if after is None or (before is not None and before <= after):
            continue
        kept_since = None if before is None else work.now - before
        at_once, later = count(kept_since, work.now - after), count(work.now - after)
        if at_once or later:
            was = "for ever" if before is None else as_written(before)
            yield Loss(
                f"{noun}s.kept_for",
                f"{_some(at_once, noun)} would be deleted at once, "
                f"and {later:,} more kept for {as_written(after)} instead of {was}",
            )


def _of_plates(work: Work, old: Rulebook, new: Rulebook) -> Iterator[Loss]:
    for plate, owners in sorted(dependents.plate_owners(work.db).items()):
        if plate in old.shop.plates and plate not in new.shop.plates:
            yield Loss(f"shop.plates.{plate}", f"{_some(owners, 'player')} who paid for it would lose it")


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
