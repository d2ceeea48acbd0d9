"""A tournament under test."""

from datetime import UTC, datetime

from tests.venue import RULEBOOK

SLOW = RULEBOOK.replace('move = "15s"', 'move = "5h"').replace('move = "10s", bank', 'move = "5h", bank')


class Knockout:
    """It starts an hour after it is made. `people` are in order of registration."""

    def __init__(self, venue, people, mode="tiles-knockout", **settings):
        self.venue = venue
        starts_at = datetime.fromtimestamp(venue.hall.clock.at / 1000 + 3600, UTC).isoformat()
        self.id = venue.admin.post("/tournaments", mode=mode, title="Cup", starts_at=starts_at, **settings)[
            "id"
        ]
        self.path = f"/tournaments/{self.id}"
        self.people = [venue.guest() for _ in range(people)] if isinstance(people, int) else people
        for person in self.people:
            person.post(f"{self.path}/register")

    def start(self, offline=()):
        self.venue.advance(3000)
        for person in self.people:
            person.post(f"{self.path}/check-in")
        for number in offline:
            self.people[number].disconnect()
        self.venue.advance(600)
        return self

    def get(self):
        return self.venue.public.get(self.path)

    def rounds(self):
        return self.venue.public.get(f"{self.path}/bracket")["rounds"]

    def decisions(self):
        return [
            [(pairing["decision"], pairing["winner"]) for pairing in pairings] for pairings in self.rounds()
        ]

    def champion(self):
        found = self.get()
        assert found["state"] == "finished"
        return found["champion"] and found["champion"]["number"]

    def resign(self, number):
        self.venue.in_order([self.people[number]])[0].leave()

    def told(self, number):
        return [notice["kind"] for notice in self.people[number].me()["notices"]]
