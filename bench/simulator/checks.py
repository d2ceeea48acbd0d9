"""The checks that run as the simulation goes on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from bench import audit
from bench.simulator.activities import Activities
from bench.simulator.players import Person
from bench.traffic.calls import DOUBLES, DUELS
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table.state import Table
from ladderhall.services.ladders import verification
from ladderhall.store.database.transactions import Db
from ladderhall.store.matches import tables

# No game here goes this long without a move.
_STUCK_AFTER = 12 * 60_000
# The traffic's matches have checks of their own.
_HOSTED = f"SELECT DISTINCT match FROM seats WHERE mode NOT IN ('{DUELS}', '{DOUBLES}')"


class Broken(Exception):
    pass


class Checks:
    def __init__(self, people: list[Person], activities: Activities) -> None:
        self.ended: dict[str, Match] = {}
        self.live: dict[str, Table] = {}
        self.moves = 0
        self._people = people
        self._faithful = {person.id for person in people if person.faithful}
        self._activities = activities
        self._moved_at: dict[str, tuple[tuple[int, int], int]] = {}

    def run(self, db: Db, now: int) -> None:
        every = {match for (match,) in audit.rows(db, _HOSTED)}
        live = tables.load(db, [match for match in tables.live(db) if match in every])
        self.live = {match: stored.table for match, stored in live.items()}
        fresh = sorted(every - self.live.keys() - self.ended.keys())
        require(self._seats(), self._progress(now), self._acknowledged_moves(db, fresh))
        for table in self.live.values():
            require(audit.standing(table.match, self._faithful))
        for key, stored in tables.load(db, fresh).items():
            self.ended[key] = match = stored.table.match
            require(audit.standing(match, self._faithful), audit.stand_ins(db, match, self._faithful))
            require(audit.result(db, match))

    def run_thoroughly(self, db: Db) -> None:
        require(verification.verify(db).faults, self._no_shows(db))

    def _acknowledged_moves(self, db: Db, just_ended: list[str]) -> Iterator[str]:
        """A match's whole log is read once it is over."""
        acknowledged = defaultdict[str, list[tuple[str, int]]](list)
        for person in self._people:
            for match, asks in list(person.acknowledged.items()):
                if (table := self.live.get(match)) is None:
                    acknowledged[match] += [(person.id, ask) for ask in person.acknowledged.pop(match)]
                elif (chair := table.chairs[table.match.seat_of(person.id) or 0]).turn and chair.ask in asks:
                    yield f"An acknowledged move is missing from {match}: {person.id} is still asked for it"
        for match in sorted({*just_ended, *acknowledged}):
            self.moves += len(acknowledged[match])
            yield from audit.moves(db, match, acknowledged[match])

    def _seats(self) -> Iterator[str]:
        among_people = [table.match for table in self.live.values() if table.match.origin.kind != "solo"]
        held = Counter(s.player for match in among_people for s in match.seats if s.player and not s.released)
        yield from (f"{player} holds two seats" for player, seats in held.items() if seats > 1)

    def _progress(self, now: int) -> Iterator[str]:
        for match, table in self.live.items():
            position, since = self._moved_at.get(match, (None, now))
            if position != (table.round, table.moves):
                self._moved_at[match] = (table.round, table.moves), now
            elif now - since > _STUCK_AFTER:
                yield f"{match} does not end"

    def _no_shows(self, db: Db) -> Iterator[str]:
        """Being in another match is a reason of the player's own."""
        spans = defaultdict(list)
        for match in [*self.ended.values(), *(table.match for table in self.live.values())]:
            for player in match.people.values():
                spans[player].append((match.started_at, match.ended_at))
        query = "SELECT tournament, player, at FROM notices WHERE kind = 'no_show'"
        for tournament, player, at in audit.rows(db, query):
            busy = any(start <= at and (end is None or at <= end) for start, end in spans[player])
            if player in self._faithful and (tournament, player) in self._activities.checked_in and not busy:
                yield f"{player} paid for a fault: a no-show in {tournament}"


def require(*checks: Iterable[str]) -> None:
    for faults in checks:
        for fault in faults:
            raise Broken(fault)
