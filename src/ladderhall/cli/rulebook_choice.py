"""Which rulebook a command uses: the one that it is given, or else the hall's, or else the bundled one."""

from contextlib import closing
from pathlib import Path

from ladderhall.cli.options import BadSetting
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.load import BUNDLED, load_rulebook, playable
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.hall import Hall, Work
from ladderhall.services.rulebook import adoption, effective, losses
from ladderhall.store import migrate
from ladderhall.store.database.transactions import Database
from ladderhall.store.rulebook import versions as stored_rulebooks


def remembered(store: Database) -> Rulebook | None:
    """None if it has no hall yet, or one that runs the bundled rulebook."""
    if migrate.is_empty(store):
        return None
    migrate.require_current(store)
    with store.read() as db:
        return adoption.remembered(db)


def last_run(store: Database) -> Rulebook | None:
    """The database may be waiting for its upgrade."""
    with migrate.reading(store) as (db, _):
        body = stored_rulebooks.newest(db)
    return None if body is None else effective.as_rulebook(body)


def chosen(given: Path | None, database: str, games: Games) -> Rulebook:
    """For a command that wants nothing else of the database."""
    if given is None:
        with closing(Database(database)) as store:
            if not migrate.is_empty(store) and (own := last_run(store)):
                return playable(own, games, last_run_by(store))
    return load_rulebook(given or BUNDLED, games)


def last_run_by(store: Database) -> str:
    return f"that {store.name} last ran"


def adopt(hall: Hall, given: Path | None, code: str | None) -> bool:
    """Stores a server's rulebook. With none given, the hall's own takes its place, and this says so."""

    # One write, so that no other node can change the rulebook in between.
    def write(work: Work) -> bool:
        own = settle(work, given, code)
        adoption.adopt(work, bundled=not own and given in (None, BUNDLED))
        return own

    return hall.write(write).result


def settle(work: Work, given: Path | None, code: str | None) -> bool:
    """What `adopt` does before it stores anything: it chooses the rulebook, and refuses it if need be."""
    hall = work.hall
    if own := None if given else adoption.remembered(work.db):
        hall.rulebook = playable(own, hall.games, last_run_by(hall.database))
    work = adoption.at_start(work)
    adoption.require_fit(work, hall.rulebook.ladders)
    if (change := losses.of_change(work)).unconfirmed(code):
        source = "The bundled rulebook" if given in (None, BUNDLED) else f"The rulebook {given}"
        raise BadSetting(
            f"{described(change, source, hall.database, code)}\nNone of it has happened. To keep the "
            f"rules as they are, {_way_back(given, work)}."
        )
    return own is not None


def described(change: losses.Change, source: str, store: Database, code: str | None) -> str:
    lines = "".join(f"\n  {loss.key}: {loss.what}" for loss in change.losses)
    other = "The code that was given is for another change. " if code else ""
    return (
        f"{source} would change what {store.name} holds:{lines}\n"
        f"{other}To go ahead, serve it with --confirm {change.code}"
    )


def _way_back(given: Path | None, work: Work) -> str:
    if (stored := stored_rulebooks.stored(work.db)) is None:
        return "give --rulebook the file that its history was imported with"
    if given and (given != BUNDLED or not stored.bundled):
        return "start without --rulebook and LADDERHALL_RULEBOOK"
    return "save what `ladderhall rulebook show` prints, and give it as --rulebook"
