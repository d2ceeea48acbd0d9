"""The real app, node and database in this process, on the test clock, driven by plain calls."""

import asyncio
from contextlib import AsyncExitStack
from datetime import datetime
from random import Random

import httpx

from ladderhall.api.app import describe_app
from ladderhall.api.routes import clock
from ladderhall.core.matches.table.inputs import Move
from ladderhall.node.test_clock import ManualClockNode
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, parse_rulebook
from ladderhall.services.clock import ManualClock
from ladderhall.services.hall import Hall
from ladderhall.services.rulebook import adoption
from ladderhall.services.updates import Snapshot
from ladderhall.store import verification
from ladderhall.store.accounts import identities
from ladderhall.store.accounts.identities import Identity

ADMIN = "admin-key"
START = "2026-10-10T12:00:00Z"
RULEBOOK = BUNDLED.read_text()
GAMES = dict(InstalledGames())
# Building the routes takes longer than most tests, so they share one app.
APP = describe_app([clock.router])


def milliseconds(instant):
    return round(datetime.fromisoformat(instant).timestamp() * 1000)


def seconds_until(instant, shown):
    """From the `now` of a match or a ticket."""
    return (milliseconds(instant) - milliseconds(shown["now"])) / 1000


def refusal(reply):
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.json()["detail"]
    return reply.status_code, reply.json()["code"]


class _RecordingNode(ManualClockNode):
    def __init__(self, hall, snapshots):
        super().__init__(hall)
        self.snapshots = snapshots

    def _publish(self, updates):
        self.snapshots += (item for item in updates if isinstance(item, Snapshot))
        super()._publish(updates)


class Venue:
    def __init__(self, database, games, start=START, rulebook=RULEBOOK, seed=0):
        self.database = database
        self.games, self.rulebook = games, rulebook
        self.entropy = Random(seed).randbytes
        self.runner = asyncio.Runner()
        self.run = self.runner.run
        self.people, self.snapshots = [], []
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(APP), base_url="http://hall/v1")
        self.admin = Caller(self, ADMIN)
        self.public = Caller(self, None)
        self.start(milliseconds(start))

    def start(self, at):
        games = {**GAMES, **self.games}
        rules = parse_rulebook(self.rulebook, games, "under test")
        self.hall = Hall(self.database, rules, games, ManualClock(at), ADMIN, self.entropy)
        self.hall.write(adoption.adopt)

        async def started():
            return await _RecordingNode(self.hall, self.snapshots).__aenter__()

        self.node = APP.state.node = self.run(started())

    def kill(self):
        """Like a crash, it stores nothing on the way out."""
        self.node.drain()
        for person in self.people:
            person.disconnect()
        self.run(self.node.__aexit__())

    def restart(self, after):
        self.kill()
        self.start(self.hall.clock.at + after * 1000)

    def close(self):
        self.kill()
        self.runner.close()

    def advance(self, seconds):
        return self.admin.post("/test-clock", advance=seconds)["now"]

    def sql(self, statement):
        with self.database.write() as db:
            result = db.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    def faults(self):
        with self.database.read() as db:
            return verification.verify(db).faults

    def guest(self, online=True, **body):
        self.people.append(person := Person(self, self.public.post("/guests", **body)))
        if online:
            person.connect()
        return person

    def searching(self, people):
        found = [self.guest() for _ in range(people)]
        for person in found:
            person.search()
        return found

    def table(self, people=4):
        """People at a ranked table that has just started, in the order of their seats."""
        found = self.searching(people)
        if people < 4:
            self.advance(30)
        return self.in_order(found)

    def pair(self, partners):
        """Two people and two bots. Tables whose draw went the other way are played out."""
        while True:
            first, second = self.table(2)
            if (first.seat()["side"] == second.seat()["side"]) == partners:
                return first, second
            self.play_match([first, second])

    def duel(self, first=None, second=None):
        """Two people in ranked Tiles, in the order of their seats."""
        found = [first or self.guest(), second or self.guest()]
        for person in found:
            person.search("tiles-ranked")
        while not found[0].me()["match"]:
            self.advance(30)
        return self.in_order(found)

    def in_order(self, people):
        for person in people:
            person.match_id = person.me()["match"]
        return sorted(people, key=lambda person: self.newest(person.match_id).table.match.seat_of(person.id))

    def room(self, mode, people):
        """Its code, and those who sit in it, the host first."""
        host, *guests = found = [self.guest() for _ in range(people)]
        code = host.post("/rooms", mode=mode)["code"]
        for guest in guests:
            guest.post(f"/rooms/{code}/join")
        return code, found

    def room_match(self, mode, people):
        code, found = self.room(mode, people)
        found[0].post(f"/rooms/{code}/start")
        return code, self.in_order(found)

    def play_round(self, people):
        """Until the round is over, with time passing only while a bot waits for someone who left."""
        while (now := self.newest(people[0].match_id)).table.live and not now.table.interval:
            seated = [(now.table.match.seat_of(person.id), person) for person in people]
            asked = [(seat, person) for seat, person in seated if now.views[seat].moves]
            for seat, person in asked:
                move = Move(person.id, now.table.chairs[seat].ask, now.views[seat].moves[0])
                assert self.run(self.node.step(person.match_id, move)).refusal is None
            if not asked:
                self.advance(10)
        return people[0].match()

    def newest(self, match):
        return next(updates for updates in reversed(self.snapshots) if updates.table.match.id == match)

    def play_rounds(self, people, rounds):
        for _ in range(rounds):
            self.play_round(people)
            self.advance(5)

    def play_match(self, people):
        while (match := self.play_round(people))["state"] == "playing":
            self.advance(5)
        return match


class Caller:
    def __init__(self, venue, token):
        self.venue = venue
        self.token = token

    def request(self, method, path, **arguments):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.venue.http.request(method, path, headers=headers, **arguments)

    def send(self, method, path, **arguments):
        return self.venue.run(self.request(method, path, **arguments))

    def refused(self, method, path, **body):
        return refusal(self.send(method, path, json=body or None))

    def call(self, method, path, **arguments):
        reply = self.send(method, path, **arguments)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def get(self, path, **query):
        return self.call("GET", path, params=query)

    def post(self, path, **body):
        return self.call("POST", path, json=body)


class Person(Caller):
    def __init__(self, venue, guest):
        super().__init__(venue, guest["token"])
        self.id = guest["player"]["id"]
        self.sockets = []
        self.heard = []
        self.connection = self.ticket_id = self.match_id = None

    def connect(self):
        self.sockets.append(socket := AsyncExitStack())
        connected = self.venue.node.connected(self.id, self.heard.append)
        self.connection = self.venue.run(socket.enter_async_context(connected))

    def look(self, visible, match=None):
        """Says what the newest socket is showing."""
        self.venue.run(self.venue.node.set_visible(self.id, self.connection, visible, match))

    def close_oldest_socket(self):
        self.venue.run(self.sockets.pop(0).aclose())

    def disconnect(self):
        while self.sockets:
            self.close_oldest_socket()

    def me(self):
        return self.get("/me")

    def link_password(self):
        """Straight into the store, since hashing a real one is slow on purpose."""
        with self.venue.database.write() as db:
            identities.save(db, self.id, Identity("password", self.id, "password", self.id), 0)

    def search(self, mode="court-ranked"):
        ticket = self.post("/tickets", mode=mode)
        self.ticket_id = ticket["id"]
        return ticket

    def ticket(self):
        return self.get(f"/tickets/{self.ticket_id}")

    def cancel(self):
        return self.call("DELETE", f"/tickets/{self.ticket_id}")

    def practise(self, mode="court-practice", **choices):
        match = self.post("/matches", mode=mode, **choices)
        self.match_id = match["id"]
        return match

    def match(self):
        return self.get(f"/matches/{self.match_id}")

    def seat(self):
        match = self.match()
        return match["seats"][match["you"]["seat"]]

    def move_if_asked(self):
        you = self.match()["you"]
        return you["moves"] and self.post(
            f"/matches/{self.match_id}/moves", ask=you["ask"], move=you["moves"][0]
        )

    def leave(self):
        return self.post(f"/matches/{self.match_id}/leave")

    def come_back(self):
        return self.post(f"/matches/{self.match_id}/return")

    def standing(self, ladder="cups", **query):
        return self.venue.public.get(f"/ladders/{ladder}/players/{self.id}", **query)

    def cups(self):
        return self.standing()["score"]

    def entries(self):
        """Oldest first."""
        return self.get(f"/players/{self.id}/entries")["entries"][::-1]

    def changes(self):
        return [(entry["reason"], entry["change"]) for entry in self.entries()]

    def reasons(self):
        return [entry["reason"] for entry in self.entries()]
