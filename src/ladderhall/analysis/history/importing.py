"""Writes a planned import. It is staged as a new edition of the ladder, which one small write publishes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import msgspec

from ladderhall.analysis.history.chunked_writes import ChunkedWriter
from ladderhall.analysis.history.planning import Plan, require_open
from ladderhall.analysis.history.records import FaultyHistory, PastMatch
from ladderhall.services.hall import Hall, Work
from ladderhall.services.privacy import DELETED
from ladderhall.services.rulebook import adoption
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.transactions import Database, Db
from ladderhall.store.ladders import editions, imports, seasons
from ladderhall.store.ladders.imports import EntryRow, RatingRow, StandingRow


def match_id(edition: int, number: int) -> str:
    """A file's own id could be one that the game's server uses later."""
    return f"lh_import_{edition}_{number:08}"


def apply_plan(hall: Hall, plan: Plan, progress: Callable[[int, int], None] | None = None) -> None:
    """`progress` is told how many matches have been staged, and how many there are."""
    database, writer = hall.database, ChunkedWriter(hall.database)
    if plan.size:
        staging = _Staging(writer, plan)
        try:
            delete_leftovers(database, writer, plan.request.name)
            staging.stage(progress or (lambda done, size: None))
            writer.write(lambda db: staging.publish(Work(hall, db, plan.request.now)))
        except BaseException as error:
            with suppress(DatabaseError):
                writer.write(partial(imports.drop, edition=staging.edition))
                # Ctrl+C should stop it at once. The next import deletes what is left.
                if isinstance(error, FaultyHistory):
                    delete_leftovers(database, writer, plan.request.name)
            raise
    # The import stands, whatever happens to the tidying.
    with suppress(DatabaseError):
        delete_leftovers(database, writer, plan.request.name)


def delete_leftovers(database: Database, writer: ChunkedWriter, ladder: str) -> None:
    with database.read() as db:
        leftovers = imports.leftovers(db, ladder)
    for left in leftovers:
        while writer.write_rows(partial(imports.clear, ladder=ladder, left=left, most=writer.rows)):
            pass


class _Staging:
    def __init__(self, writer: ChunkedWriter, plan: Plan) -> None:
        self._writer, self._plan, self._name = writer, plan, plan.request.name
        self._closed: set[str] = set()
        self.edition = writer.write(self._begin)

    def stage(self, progress: Callable[[int, int], None]) -> None:
        writer, plan = self._writer, self._plan
        exported = plan.history.exported
        people = (
            (id_, name, exported and name == DELETED) for id_, name in sorted(plan.history.names.items())
        )
        writer.write_all(people, self._add_players)
        done = 0
        for records, entry_rows in self._chunks():
            body = msgspec.json.encode(records).decode()
            writer.write_rows(partial(self._add_matches, done, body, entry_rows))
            progress(done := done + len(records), plan.size)
        writer.write_all(plan.scores.ratings(), self._add_ratings)
        writer.write_all(plan.scores.standings(), self._add_standings)

    def publish(self, work: Work) -> None:
        db = work.db
        self._require_unchanged(db)
        require_open(self._plan, db, self._plan.seasons)
        adoption.adopt_ladder(work, self._name)
        imports.publish(db, self._name, self.edition, alone=self._plan.request.replace)

    def _chunks(self) -> Iterator[tuple[list[PastMatch], list[tuple[str, int, EntryRow]]]]:
        records: list[PastMatch] = []
        entry_rows: list[tuple[str, int, EntryRow]] = []
        for number, (record, own) in enumerate(self._plan.scored()):
            match = match_id(self.edition, number)
            records.append(record)
            entry_rows += [(match, record.at or 0, entry_row) for entry_row in own]
            if len(entry_rows) >= self._writer.rows:
                yield records, entry_rows
                records, entry_rows = [], []
        if records:
            yield records, entry_rows

    def _begin(self, db: Db) -> int:
        plan = self._plan
        if editions.number(db, self._name) != plan.edition:
            raise self._overtaken()
        self._closed = set(seasons.closed(db, self._name))
        return imports.begin(db, self._name, plan.digest, plan.after_entry, plan.request.now)

    def _add_players(self, people: list[tuple[str, str, bool]], db: Db) -> None:
        self._require_unchanged(db)
        imports.add_players(db, people, self._plan.request.now)

    def _add_matches(
        self, first: int, body: str, entry_rows: list[tuple[str, int, EntryRow]], db: Db
    ) -> None:
        self._require_unchanged(db)
        imports.add_matches(db, self.edition, first, body)
        imports.add_entries(db, self._name, self.edition, entry_rows)

    def _add_ratings(self, rows: list[RatingRow], db: Db) -> None:
        self._require_unchanged(db)
        imports.add_ratings(db, self._name, self.edition, rows)

    def _add_standings(self, rows: list[StandingRow], db: Db) -> None:
        self._require_unchanged(db)
        imports.add_standings(db, self._name, self.edition, rows, self._closed)

    def _require_unchanged(self, db: Db) -> None:
        if imports.state(db, self.edition) != "staging":
            raise self._overtaken()
        if imports.last_live_entry(db, self._name) != self._plan.after_entry:
            raise FaultyHistory(
                f"A live result arrived on {self._name} during the import, and history cannot go before live "
                "results. Nothing was imported. Import into a ladder that is not yet in play."
            )

    def _overtaken(self) -> FaultyHistory:
        return FaultyHistory(
            f"Another import into {self._name} has started, so this one stopped and imported nothing. "
            "Run it again when that one has finished."
        )
