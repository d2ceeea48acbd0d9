"""What idle players do: search, practise, meet in a room, or enter a knockout."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bench.simulator.cluster import Cluster
from bench.simulator.environment import Timeline
from bench.simulator.players import Person
from bench.simulator.servers import Call
from ladderhall.core.matchmaking.rooms import Room
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.tournament import Tournament
from ladderhall.rulebook.rules import Rulebook
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.tournaments import creation, registration

# A busy player is asked again after this long, in case its plan came to nothing.
_PLAN_LASTS = 40_000
_KNOCKOUT_STARTS_IN = 30_000


class Activities:
    def __init__(self, people: list[Person], rulebook: Rulebook, cluster: Cluster, time: Timeline) -> None:
        self.open = True
        self.checked_in: set[tuple[str, str]] = set()
        self._people = people
        self._cluster = cluster
        self._time = time
        self._modes = {
            kind: [
                name
                for name, m in rulebook.modes.items()
                if m.kind == kind and not m.external and m.absence.deserted != "pause"
            ]
            for kind in ("queue", "solo", "room", "tournament")
        }
        self._busy_until = dict.fromkeys(people, 0)
        time.after(2, 2, self._plan)

    def _plan(self) -> None:
        time = self._time
        time.after(0.5, 1.5, self._plan)
        idle = [person for person in self._people if person.idle and self._busy_until[person] <= time.now()]
        time.rng.shuffle(idle)
        plans = {self._search: 24, self._practise: 2, self._meet: 3, self._compete: 1}
        while self.open and len(idle) > 1:
            (plan,) = time.rng.choices(list(plans), list(plans.values()))
            size = time.rng.randint(2, 4)
            group, idle = idle[:size], idle[size:]
            self._busy_until |= dict.fromkeys(group, time.now() + _PLAN_LASTS)
            plan(group)

    def _ask(self, service: Callable[[Work], Any], then: Callable[[Any], object] = lambda _: None) -> None:
        self._cluster.send(Call(service, lambda result: isinstance(result, Refusal) or then(result)))

    def _search(self, group: list[Person]) -> None:
        mode = self._time.rng.choice(self._modes["queue"])
        for person in group:
            self._ask(partial(queues.join, players=[person.id], mode=mode))

    def _practise(self, group: list[Person]) -> None:
        mode = self._time.rng.choice(self._modes["solo"])
        self._ask(partial(play.start_against_bots, player=group[0].id, mode=mode))

    def _meet(self, group: list[Person]) -> None:
        def made(room: Room) -> None:
            for guest in group[1:]:
                self._ask(partial(rooms.join, player=guest.player, code=room.code))
            self._time.after(3, 8, partial(self._ask, partial(rooms.start, host=host, code=room.code)))

        host = group[0].player
        self._ask(partial(rooms.create, player=host, mode=self._time.rng.choice(self._modes["room"])), made)

    def _compete(self, group: list[Person]) -> None:
        def made(tournament: Tournament) -> None:
            for person in group:
                entering = partial(registration.register, player=person.player, tournament=tournament.id)
                self._ask(entering, partial(entered, (tournament.id, person.id)))

        def entered(entry: tuple[str, str], _: Tournament) -> None:
            self.checked_in.add(entry)

        mode, starts_at = (
            self._time.rng.choice(self._modes["tournament"]),
            self._time.now() + _KNOCKOUT_STARTS_IN,
        )
        self._ask(
            partial(
                creation.create, rules=TournamentRules(title="Simulated", mode=mode), starts_at=starts_at
            ),
            made,
        )
