"""Finishes a restore, in its transaction: what was revoked or deleted since the backup stays so."""

from collections.abc import Sequence
from dataclasses import replace

from ladderhall.core import ids
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.load import BUNDLED, load_rulebook
from ladderhall.services import privacy
from ladderhall.services.accounts import external_players
from ladderhall.services.clock import ManualClock
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import disqualifying
from ladderhall.services.matches.batch import Batch
from ladderhall.services.rulebook import effective
from ladderhall.store.accounts import subscriptions
from ladderhall.store.backups import replaced
from ladderhall.store.backups.replaced import Changes
from ladderhall.store.cluster import outages
from ladderhall.store.database.transactions import Database, Db
from ladderhall.store.events import feed, webhooks
from ladderhall.store.ladders import standings
from ladderhall.store.matches import seats
from ladderhall.store.rulebook import versions
from ladderhall.store.tournaments import news


def finish(database: Database, db: Db, found: Sequence[Changes], games: Games) -> None:
    feed.note_restore(db)
    were_disqualified = standings.disqualified(db)
    replaced.apply(db, found)
    for player in sorted(standings.disqualified(db) ^ were_disqualified):
        disqualifying.follow(db, player, disqualified=player not in were_disqualified)
        news.of_players(db, "standing", [player], 0)
    if deleted := sorted({player for changes in found for player in changes.deleted_players}):
        stored = versions.stored(db)
        # At the backup's own time no deadline is due. The first server moves them all by the gap.
        clock = ManualClock(outages.last_beat(db) or 0)
        rulebook = effective.as_rulebook(stored.body) if stored else load_rulebook(BUNDLED, games)
        hall = Hall(database, rulebook, games, clock)
        for player in deleted:
            _delete(Work(hall, db, clock.at), player)


def pause_webhooks(db: Db) -> int:
    """Gives how many were running. A copy must not notify players either, and their pages subscribe again."""
    subscriptions.remove_all(db)
    running = [webhook for webhook in webhooks.every(db) if webhook.stopped_by is None]
    for webhook in running:
        webhooks.save(db, replace(webhook, stopped_by="admin"))
    return len(running)


def _delete(work: Work, player: str) -> None:
    if not ids.ours(player):
        # Even if the backup is from before their first match, since its result will be sent again.
        external_players.meet(work, [player])
    batch = Batch(work)
    for held in seats.held_by(work.db, player):
        batch.load([held.match])
        # They did not leave this match, so nobody wins or loses by their absence.
        if held.among_people and not batch.peek(held.match)[1].mode.external:
            batch.void(held.match, "server")
    batch.save()
    privacy.erase(work, player)
