"""A ranked Court match on the pure rules alone: the table engine and the points model, with no server."""

import json

from msgspec import Raw
from msgspec.structs import replace

from ladderhall.core.ladders import points
from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.core.matches.table import engine, inputs, rounds
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, load_rulebook
from tests.scripted import Scripted

_RULES = load_rulebook(BUNDLED, InstalledGames())
_MODE, _MODEL = _RULES.modes["court-ranked"], _RULES.ladders["cups"].model


class Scenario:
    """`results` are the points of each round, as for `Scripted`. Seats 0 and 2 play against 1 and 3."""

    def __init__(self, *results, bots=()):
        self.plugin, self.now = Plugin({"court": Scripted(*results)}, _MODE), 0
        seats = tuple(Seat(n % 2, str(n), None if n in bots else str(n), level="standard") for n in range(4))
        match = Match("match", "court-ranked", Origin("queue"), 0, seats, totals=(0, 0))
        online = dict.fromkeys(match.people.values(), True)
        self.table = rounds.started(engine.seated(match, online, b"seed", self.plugin), self.plugin, 0)

    @property
    def match(self):
        return self.table.match

    @property
    def played(self):
        return json.loads(bytes(self.table.state))["played"]

    def leave(self, *seats):
        self._each(inputs.Leave, seats)

    def come_back(self, *seats):
        self._each(inputs.Return, seats)

    def disconnect(self, *seats):
        self._each(inputs.Disconnected, seats)

    def move(self, *seats):
        for seat in seats:
            self._step(inputs.Move(str(seat), self.table.chairs[seat].ask, Raw(b'"person"')))

    def advance(self, seconds):
        """Stops at each deadline on the way, as the timers do."""
        until = self.now + round(seconds * 1000)
        while (wake := engine.wake_at(self.table, self.plugin, self.now)) is not None and wake <= until:
            self.now = wake
            self._step(inputs.Tick())
        self.now = until

    def play_round(self):
        """Time passes only while a bot waits for someone who left."""
        while self.table.live and not self.table.interval:
            (asked,) = (seat for seat, chair in enumerate(self.table.chairs) if chair.turn)
            self.move(asked) if self.presence(asked) == "present" else self.advance(10)

    def play_rounds(self, count):
        for _ in range(count):
            self.play_round()
            self.advance(5)

    def play_match(self):
        while self.table.live:
            self.play_rounds(1)

    def presence(self, seat):
        return self.match.seats[seat].presence

    def bank(self, seat):
        return self.table.chairs[seat].bank / 1000

    def time_left(self, seat):
        return (self.table.chairs[seat].deadline - self.now) / 1000

    def cost_of_leaving(self, seat):
        return points.leave_change(_MODEL, self.match, seat)

    def awards(self, seat):
        return [award for award in self.match.awards if award.seat == seat]

    def changes(self, seat):
        return [(award.reason, award.change) for award in self.awards(seat)]

    def reasons(self, seat):
        return [award.reason for award in self.awards(seat)]

    def gain(self, seat):
        return sum(award.change for award in self.awards(seat))

    def _each(self, kind, seats):
        for seat in seats:
            self._step(kind(str(seat)))

    def _step(self, happening):
        """Scores what it changes, and lets any bot that is due answer."""
        step = engine.step(self.table, happening, self.now, self.plugin)
        assert (step.refusal, step.fault) == (None, None)
        before, after = self.match, step.table.match
        won = points.awards(_MODEL, before, after, lambda _: "season") if after != before else []
        self.table = replace(step.table, match=replace(after, awards=(*after.awards, *won)))
        for seat in engine.bot_turns(self.table, self.plugin, self.now):
            self._step(inputs.BotMove(seat, self.table.chairs[seat].ask, self.plugin.think(self.table, seat)))
