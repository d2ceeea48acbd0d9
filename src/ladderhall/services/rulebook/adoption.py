"""Stores a hall's rulebook, and adopts a new one unless it would change what the stored scores mean."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ladderhall.core.ladders.record import Edit
from ladderhall.core.ladders.seasons import season_id_at, season_named
from ladderhall.rulebook.ladder_changes import reinterpreted
from ladderhall.rulebook.ladders import Ladder, SeasonRules
from ladderhall.rulebook.load import FaultyRulebook
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.accounts import notifications
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.store.cluster import outages
from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, rank_counts, results, seasons
from ladderhall.store.rulebook import versions
from ladderhall.store.rulebook.versions import Version

_RERATE = "run `ladderhall rerate` with this rulebook to rate its results again"
_AFRESH = "give the ladder a new name, which starts it afresh and keeps the old one's scores"


def remembered(db: Db) -> Rulebook | None:
    """None if the hall runs the bundled one, which is then this release's."""
    stored = versions.stored(db)
    return effective.as_rulebook(stored.body) if stored and not stored.bundled else None


def remember_first(work: Work, bundled: bool) -> None:
    """For an import into a hall that was never served, unless that would hide an earlier one's ladder."""
    locks.take_whole_hall(work.db)
    has_all = work.hall.rulebook.ladders.keys() >= set(versions.ladder_names(work.db))
    if has_all and versions.stored(work.db) is None:
        versions.save(work.db, work.hall.rulebook.model_dump_json(), bundled)


def at_start(work: Work) -> Work:
    """A test clock that is started at an earlier instant resumes the stored time."""
    return replace(work, now=max(work.now, outages.last_beat(work.db) or 0))


def adopt(work: Work, bundled: bool = False) -> None:
    """At a server's start, before anything else is written, so that a refused rulebook leaves no trace."""
    locks.take_whole_hall(work.db)
    work, rulebook = at_start(work), work.hall.rulebook
    require_fit(work, rulebook.ladders)
    notifications.make_secret(work)
    versions.save(work.db, rulebook.model_dump_json(), bundled)
    for name, ladder in rulebook.ladders.items():
        if (stored := effective.newest(work, name)) != ladder:
            in_use = _in_use(work, name)
            _add_version(
                work, name, Version(work.now, ladder.model_dump_json(), None if in_use else "always")
            )
            _follow_dates(work, name)
            if in_use and stored and (stored.decay or ladder.decay) and _ageing(stored) != _ageing(ladder):
                # A rebuild sets each player's timer anew.
                head = editions.head(work.db, name)
                head.defer(Edit("rules", "lh_rules"))
                editions.save(work.db, head)


def _add_version(work: Work, name: str, version: Version) -> None:
    versions.add_version(work.db, name, version)
    rank_counts.uncount(work.db, name, work.hall.ladder(name).board.min_rounds, seasons.closed(work.db, name))


def _ageing(ladder: Ladder) -> object:
    return ladder.decay, ladder.season


def _follow_dates(work: Work, name: str) -> None:
    """An open season ends on the next listed date, which may have just been added, moved or dropped."""
    for season in sorted(seasons.begun(work.db, name) - seasons.closed(work.db, name).keys()):
        ladder = effective.of_season(work, name, season)
        if ladder and (rules := ladder.season) and rules.starts:
            ends_at = season_named(rules, season).ends_at
            seasons.move_end(work.db, name, season, ends_at, ends_at + rules.close_after)


def require_as_stored(work: Work, name: str) -> None:
    """For a command that writes scores, which must mean what a server takes them to."""
    ladder, stored = work.hall.ladder(name), effective.newest(work, name)
    require_fit(work, [name])
    if stored and (reinterpreted(stored, ladder) or _ageing(stored) != _ageing(ladder)):
        raise FaultyRulebook(
            f"for {work.hall.database.name}",
            f"ladders.{name}: its model, season or decay is not the one that was last used there. "
            "Give that rulebook as --rulebook, or start the server with this one first",
        )


def adopt_ladder(work: Work, name: str) -> None:
    """In the write that publishes an import. It changes no rule that a server has set."""
    require_as_stored(work, name)
    if effective.newest(work, name) is None:
        _add_version(work, name, Version(work.now, work.hall.ladder(name).model_dump_json(), "always"))


def adopt_rerated(work: Work, name: str, version: Version) -> None:
    """In the write that publishes a ladder's new ratings. The hall's stored rulebook follows."""
    _add_version(work, name, version)
    if stored := versions.stored(work.db):
        rulebook = effective.as_rulebook(stored.body)
        if rulebook.ladders.get(name) not in (None, ladder := work.hall.ladder(name)):
            changed = rulebook.model_copy(update={"ladders": rulebook.ladders | {name: ladder}})
            versions.save(work.db, changed.model_dump_json(), bundled=False)


def faults(work: Work, ladders: Iterable[str]) -> Iterator[str]:
    for name in ladders:
        ladder = work.hall.ladder(name)
        if (stored := effective.newest(work, name)) is None:
            continue
        changes = reinterpreted(stored, ladder)
        for key, value, reason in changes if changes and _in_use(work, name) else ():
            ways_out = f"Set it back to {json.dumps(value)}, {_RERATE}, or {_AFRESH}"
            yield f"ladders.{name}.model.{key}: {reason}. {ways_out}"
        if fault := _resumed_season(work, name, stored, ladder):
            yield f"ladders.{name}.season: {fault}, or {_AFRESH}"


def require_fit(work: Work, ladders: Iterable[str]) -> None:
    if found := list(faults(work, ladders)):
        raise FaultyRulebook(f"for {work.hall.database.name}", *found)


def _in_use(work: Work, name: str) -> bool:
    live = (work.hall.pinned_rules.pinned(work.db, r) for r in versions.pinned_by_live_matches(work.db))
    recorded = versions.has_standings(work.db, name) or bool(results.latest(work.db, name, None, 1))
    return recorded or any(rules.mode.ladder == name for rules in live)


def _resumed_season(work: Work, name: str, stored: Ladder, ladder: Ladder) -> str | None:
    """A board that was left behind lacks what has been played since."""
    season = season_id_at(ladder, work.now)
    if season == season_id_at(stored, work.now) or versions.start_of(work.db, name, season) is None:
        return None
    last_played = [item.season or None for item in results.latest(work.db, name, None, 1)]
    if season not in seasons.closed(work.db, name) and last_played == [season]:
        return None
    was = _written(stored.season) if stored.season else "no season"
    if season is None:
        return f"this would reopen the board from before it had seasons. Keep {was}"
    return f"this would reopen the season {season}, which play has left. Keep {was} until that would end"


def _written(rules: SeasonRules) -> str:
    calendar = (
        f'every = "{rules.every}"' if rules.every else f"starts = [{', '.join(map(str, rules.starts))}]"
    )
    return f'{calendar}, zone = "{rules.zone}"'
