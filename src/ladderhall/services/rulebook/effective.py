"""Which rules apply after the rulebook changes, and while servers run different rulebooks side by side.

A table has its own pinned rules. Everything shared follows what `adoption.adopt` has stored.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import cast

from ladderhall.core.ladders.seasons import ending_after, has_season, season_named
from ladderhall.core.ladders.timeline import Timeline
from ladderhall.rulebook.ladder_changes import reinterpreted
from ladderhall.rulebook.ladders import Ladder
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.hall import Work
from ladderhall.store.database.remembered import remembered
from ladderhall.store.database.transactions import Db
from ladderhall.store.rulebook import versions
from ladderhall.store.rulebook.versions import Version


def newest(work: Work, ladder: str) -> Ladder | None:
    version = versions.newest_version(work.db, ladder)
    return None if version is None else _ladder(version.body)


def agreed(work: Work, name: str, own: Ladder) -> Ladder:
    """A table's or a server's own rules for a ladder, but with what all must agree on."""
    known, key = remembered(work.db), (agreed, name, id(own))
    if key not in known:
        # Keeping `own` keeps its `id` from being given to another.
        known[key] = own, _agreed(versions.newest_version(work.db, name), own)
    return cast(Ladder, known[key][1])


def _agreed(version: Version | None, own: Ladder) -> Ladder:
    stored = _ladder(version.body) if version else own
    # This is for a table or a server that began before the ladder's meaning changed.
    if (version and version.holds == "rerated") or reinterpreted(stored, own):
        return stored
    ladder = own if own.season == stored.season else own.model_copy(update={"season": stored.season})
    return ladder if ladder.rated else _starting_at(ladder, stored.model.start)


def timeline(db: Db, name: str, *coming: Version) -> Timeline:
    """`coming` are versions that have yet to be stored. There must be one of either kind."""
    return _timeline((*versions.versions(db, name), *coming))


@lru_cache(maxsize=256)
def _timeline(stored: tuple[Version, ...]) -> Timeline:
    first = max((number for number, version in enumerate(stored) if version.holds == "always"), default=0)
    return Timeline(_as_rated(stored[first:]))


def _as_rated(stored: Sequence[Version]) -> list[tuple[int, Ladder]]:
    """Those from before the ladder was rated again keep only their calendars, boards and prizes."""
    found = [(version.since, _ladder(version.body)) for version in stored]
    last = max((number for number, version in enumerate(stored) if version.holds == "rerated"), default=0)
    for number, (since, old) in enumerate(found[:last]):
        new = found[last][1]
        season = old.season and old.season.model_copy(
            update={"carry": new.season.carry if new.season else 1.0}
        )
        kept = {"season": season, "board": old.board, "prizes": old.prizes, "frames": old.frames}
        found[number] = since, new.model_copy(update=kept)
    return found


def start(work: Work, name: str, ladder: Ladder, season: str | None) -> int:
    """A season of points keeps the start that its first player had."""
    first = None if ladder.rated else versions.start_of(work.db, name, season)
    return ladder.model.start if first is None else first


def _starting_at(ladder: Ladder, score: int) -> Ladder:
    if ladder.model.start == score:
        return ladder
    return ladder.model_copy(update={"model": ladder.model.model_copy(update={"start": score})})


def of_season(work: Work, name: str, season: str) -> Ladder | None:
    """The last rules under which it was played. One from before any that are stored has the first."""
    found: Ladder | None = None
    for since, ladder in _as_rated(versions.versions(work.db, name)):
        before = season_named(found.season, season) if found and found.season else None
        if ladder.season and has_season(ladder.season, season):
            # A date may be added once it has come, and still ends the season that was running.
            cut_short = before and ladder.season.starts and since < before.ends_at
            if not found or cut_short or since < season_named(ladder.season, season).ends_at:
                found = ladder
        elif found and found.season and before and before.open_ended:
            # No date will follow it now, and its prizes are owed.
            found = found.model_copy(update={"season": ending_after(found.season, since)})
    return found or work.hall.rulebook.ladders.get(name)


def with_mode(work: Work, name: str, fits: Callable[[Mode], object]) -> tuple[Work, Mode | None]:
    """The mode of a stored search, room or tournament, and the work to do it in. None if it has gone.

    A server that has yet to restart must not end what a newer one began, so it borrows that one's rulebook.
    """
    if (mode := work.hall.rulebook.modes.get(name)) and fits(mode):
        return work, mode
    body = versions.newest(work.db)
    if body and (mode := as_rulebook(body).modes.get(name)) and fits(mode):
        hall = copy(work.hall)
        hall.rulebook = as_rulebook(body)
        return replace(work, hall=hall), mode
    return work, None


# A newer release may have stored keys that this one lacks.
@lru_cache(maxsize=1024)
def _ladder(body: str) -> Ladder:
    return Ladder.model_validate_json(body, extra="ignore")


@lru_cache(maxsize=1)
def as_rulebook(body: str) -> Rulebook:
    return Rulebook.model_validate_json(body, extra="ignore")
