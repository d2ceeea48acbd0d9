"""Several nodes' services on one database, on a clock that moves only when told and has no test rules."""

from functools import partial
from random import Random

from msgspec import Raw

from ladderhall.core.matches.table.inputs import Move, Tick
from ladderhall.rulebook.load import parse_rulebook
from ladderhall.services import timers
from ladderhall.services.accounts import access
from ladderhall.services.clock import SystemClock
from ladderhall.services.cluster import nodes, presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.cluster.outbox import Reader
from ladderhall.services.hall import Hall
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matchmaking import queues
from ladderhall.store.matches import seats, tables
from tests.scripted import Scripted, ScriptedLone
from tests.venue import GAMES, RULEBOOK, START, milliseconds


class HeldClock(SystemClock):
    at = milliseconds(START)

    def now(self):
        return self.at


class Member:
    def __init__(self, cluster, games):
        games = {**GAMES, "court": Scripted(), "tiles": ScriptedLone(), **games}
        rules = parse_rulebook(cluster.rulebook, games, "under test")
        self.hall = Hall(cluster.database, rules, games, cluster.clock, entropy=cluster.entropy)
        self.told = []
        self.lease = Lease(self.hall, self.told.extend, alone=False)
        self.lease.heartbeat()
        self.reader = self.hall.read(Reader)

    def write(self, service, *arguments):
        return self.lease.write(lambda work: service(work, *arguments))

    def step(self, match, happening):
        return self.lease.write(lambda work: play.apply(work, [TableInput(match, happening)]), True)[0]

    def guest(self):
        player = self.write(access.create_guest, None)[0].id
        self.connect(player)
        return player

    def connect(self, player):
        self.write(presence.follow, [presence.Opening(connection := self.hall.new_id(), player)])
        return connection

    def read_updates(self, wanted=lambda _: True, notified=None):
        return self.hall.read(
            partial(self.reader.read, own=self.lease.node, notified=notified, wanted=wanted)
        )

    def work(self):
        self.lease.heartbeat()
        while self.lease.others.any_dead and self.write(nodes.release):
            pass
        for kind, key in self.hall.read(partial(timers.due, node=self.lease.node)).now:
            if kind == "match":
                self.step(key, Tick())
            else:
                self.write(timers.HANDLERS[kind], key)


class Cluster:
    def __init__(self, database, rulebook=RULEBOOK):
        self.database, self.rulebook = database, rulebook
        self.clock, self.entropy = HeldClock(), Random(0).randbytes

    def start(self, **games):
        return Member(self, games)

    def run(self, seconds, *awake):
        """Long stretches pass in strides that are just short of an outage."""
        until = self.clock.at + round(seconds * 1000)
        while self.clock.at < until:
            self.clock.at = min(until, self.clock.at + (500 if seconds < 10 else 2500))
            for member in awake:
                member.work()

    def seat(self, *members):
        """A ranked table with one player on each of these nodes. Gives its id and them, by seat."""
        homes = {member.guest(): member for member in members}
        for player, member in homes.items():
            member.write(queues.join, player, "court-ranked")
        match = self.match_of(player)
        return match, [(player, homes[player]) for player in self.table(match).match.people.values()]

    def match_of(self, player):
        with self.database.read() as db:
            return seats.held_by(db, player)[0].match

    def table(self, match):
        with self.database.read() as db:
            return tables.load(db, [match])[match].table

    def move(self, match, seat, through):
        table = self.table(match)
        move = Move(table.match.people[seat], table.chairs[seat].ask, Raw(b'"person"'))
        return through.step(match, move).refusal

    def time_left(self, match, seat):
        return (self.table(match).chairs[seat].deadline - self.clock.at) / 1000

    def presences(self, match):
        return [seat.presence for seat in self.table(match).match.seats]

    def sql(self, query):
        with self.database.read() as db:
            return db.exec_driver_sql(query).all()
