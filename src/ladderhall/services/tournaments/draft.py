"""One write's changes to a tournament. It reads only the entrants and pairings that it is asked for.

Putting a pairing keeps all that follows from it true: its entrants' sheets, and the pairings that it feeds.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.pairing import Pairing, Spot, line_of
from ladderhall.core.tournaments.tournament import Tournament, TournamentVersion
from ladderhall.services.accounts.notices import NoticeKind, notify_of_tournament
from ladderhall.services.hall import Work
from ladderhall.services.updates import Alarm
from ladderhall.store.accounts import notices, players
from ladderhall.store.tournaments import entrants, pairings, tournaments

# An arena lets free entrants gather for this long, so that it has some to choose among.
PAIRING_INTERVAL = 1000


class Draft:
    def __init__(self, work: Work, tournament: Tournament) -> None:
        self.work, self.before, self.tournament = work, tournament, tournament
        self.entrants: dict[int, Entrant] = {}
        self.pairings: dict[Spot, Pairing] = {}
        self.notices: dict[int, NoticeKind] = {}
        """By entrant. Each replaces all that its players were last told."""
        self.visible = False
        """Whether anything that watchers can see has changed."""
        self._stored: dict[int, Entrant] = {}
        self._first: dict[Spot, Pairing] = {}
        self._wakes: dict[Spot, int | None] = {}

    def change(self, **fields: Any) -> None:
        self.become(replace(self.tournament, **fields))

    def become(self, tournament: Tournament) -> None:
        self.visible |= tournament != self.tournament
        self.tournament = tournament

    def note(self, **fields: Any) -> None:
        """For fields that nobody is shown."""
        self.tournament = replace(self.tournament, **fields)

    def keep_entrants(self, found: Iterable[Entrant]) -> list[Entrant]:
        """Gives them as this write has left them."""
        numbers = []
        for entrant in found:
            if entrant.number not in self._stored:
                self.entrants[entrant.number] = self._stored[entrant.number] = entrant
            numbers.append(entrant.number)
        return [self.entrants[number] for number in numbers]

    def load_entrants(self, numbers: Iterable[int]) -> None:
        missing = set(numbers) - self.entrants.keys()
        self.keep_entrants(entrants.find(self.work.db, self.tournament.id, missing).values())

    def load_field(self) -> list[Entrant]:
        """Every entrant, by number. An arena never needs it. Flush first if any have come or gone."""
        return self.keep_entrants(entrants.page(self.work.db, self.tournament.id, 0, self.tournament.size))

    def entrants_of(self, people: Collection[str]) -> dict[str, Entrant]:
        numbers = entrants.numbers_of(self.work.db, self.tournament.id, people)
        self.load_entrants(numbers.values())
        return {player: self.entrants[number] for player, number in numbers.items()}

    def keep_pairings(self, found: Sequence[Pairing]) -> list[Pairing]:
        for pairing in found:
            self.pairings.setdefault(pairing.spot, pairing)
            self._first.setdefault(pairing.spot, pairing)
        self.load_entrants(number for pairing in found for number in pairing.present)
        return [self.pairings[pairing.spot] for pairing in found]

    def load_pairings(self, spots: Iterable[Spot]) -> None:
        missing = set(spots) - self.pairings.keys()
        self.keep_pairings(list(pairings.find(self.work.db, self.tournament.id, missing).values()))

    def put_entrant(self, entrant: Entrant) -> None:
        old = self.entrants.get(entrant.number)
        self.visible |= entrant != old
        self.entrants[entrant.number] = entrant
        if not entrant.idle(self.tournament):
            self.set_free(entrant.number, False)
        elif not (old and old.idle(self.tournament)):
            self.set_free(entrant.number, True)

    def set_free(self, number: int, free: bool) -> None:
        entrant, tournament = self.entrants[number], self.tournament
        if free and entrant.idle(tournament) and entrant.free_since is None:
            self.entrants[number] = replace(entrant, free_since=self.work.now)
            soonest = max(self.work.now, tournament.paired_at + PAIRING_INTERVAL)
            self.note(pair_at=min(soonest, tournament.pair_at or soonest))
        elif not free and entrant.free_since is not None:
            self.entrants[number] = replace(entrant, free_since=None)

    def drop_entrant(self, number: int) -> None:
        """Before the start. The last one takes its number."""
        last = self.tournament.size - 1
        self.load_entrants([last])
        self.entrants[number] = replace(self.entrants[last], number=number)
        del self.entrants[last]
        self.change(size=last)

    def renumber(self, field: Sequence[Entrant]) -> None:
        """At the start, once the whole field is loaded. Those who are not among these are dropped."""
        self.entrants = {number: replace(entrant, number=number) for number, entrant in enumerate(field)}
        self.change(size=len(field))

    def draw(self, drawn: Sequence[Pairing]) -> None:
        """Only stores them. Later writes look at them a few at a time."""
        wakes = [(pairing, None if pairing.unfed else self.work.now) for pairing in drawn]
        pairings.save(self.work.db, self.tournament.id, wakes)
        self.change(round=drawn[0].round)

    def put(self, pairing: Pairing) -> list[Pairing]:
        """Gives the pairings that it has changed, as they were."""
        old = self.pairings.get(pairing.spot, pairing)
        self._first.setdefault(pairing.spot, old)
        self.pairings[pairing.spot] = pairing
        self.look_at(pairing.spot, self.work.now)
        self.visible |= pairing != old
        self._write_sheets(old, pairing)
        changed = [old] if old != pairing else []
        for feed, entrant in progress.feeds(pairing) if old.decision or pairing.decision else ():
            self.load_pairings([feed.spot])
            target = self.pairings[feed.spot]
            if (fed := progress.fed(target, feed.slot, entrant, bool(pairing.decision))) != target:
                changed += self.put(fed)
        return changed

    def look_at(self, spot: Spot, at: int | None) -> None:
        pairing = self.pairings[spot]
        self._wakes[spot] = None if pairing.decision or pairing.match else at

    def flush(self) -> None:
        """Stores the entrants and the pairings, so that queries see them."""
        db, numbers = self.work.db, self.entrants.keys() | self._stored.keys()
        both = ((self._stored.get(number), self.entrants.get(number)) for number in sorted(numbers))
        entrants.save(db, self.tournament, [(old, new) for old, new in both if old != new])
        pairings.save(db, self.tournament.id, [(self.pairings[s], at) for s, at in self._wakes.items()])
        self._stored, self._wakes = dict(self.entrants), {}

    def save(self) -> None:
        work = self.work
        self.flush()
        self._notify()
        self.note(seq=self.tournament.seq + self.visible)
        if (push_at := self.tournament.push_at) is not None and push_at <= work.now:
            self.note(pushed_seq=self.tournament.seq, pushed_at=work.now)
            work.updates.append(TournamentVersion(self.tournament.id, self.tournament.seq))
        tournament = self.tournament
        times = (
            tournament.wake_at(work.now),
            tournament.playing and pairings.first_wake(work.db, tournament.id),
        )
        wake_at = min(filter(None, times), default=None)
        tournaments.save(work.db, tournament, wake_at)
        work.updates.append(Alarm(wake_at))

    def tell(
        self, people: Collection[str], kind: NoticeKind | None, kept: Collection[NoticeKind] = ()
    ) -> None:
        """In place of what they were last told of this tournament, apart from the `kept` kinds."""
        if people:
            notices.settle(self.work.db, self.tournament.id, people, self.work.now, kept)
        if people and kind:
            living = [
                player.id for player in players.find(self.work.db, people).values() if not player.deleted
            ]
            notify_of_tournament(self.work, sorted(living), kind, self.tournament)

    def _write_sheets(self, old: Pairing, new: Pairing) -> None:
        self.load_entrants(new.present)
        playing = [new.entrants[slot] for slot in new.seated]
        missed = [new.entrants[slot] for slot in new.absent if slot not in old.absent]
        for number in {*old.present, *new.present}:
            entrant = self.entrants[number]
            line = line_of(new, number) if number in new.entrants else None
            match = new.match if number in playing else None if entrant.match == old.match else entrant.match
            # Otherwise each later opponent would wait for them in vain. They can come back.
            sits_out = number in missed and self.tournament.come_and_go and new.section == "main"
            entrant = replace(entrant, match=match, withdrawn=entrant.withdrawn or sits_out)
            self.put_entrant(entrant.with_line(new.spot, line))

    def _notify(self) -> None:
        """What a pairing has to say is added to a notice of a correction, and replaces any other."""
        calls = {number: kind for spot in sorted(self._first) for number, kind in self._calls(spot)}
        groups: defaultdict[tuple[bool, NoticeKind | None], list[str]] = defaultdict(list)
        for number, kind in self.notices.items():
            groups[False, kind] += self.entrants[number].players
        for number, call in calls.items():
            if call or number not in self.notices:
                groups[True, call] += self.entrants[number].players
        for (is_call, told), people in groups.items():
            self.tell(people, told, notices.OF_CORRECTIONS if is_call else ())

    def _calls(self, spot: Spot) -> Iterable[tuple[int, NoticeKind | None]]:
        """None only clears the earlier notice."""
        old, new = self._first[spot], self.pairings[spot]
        for slot, number in enumerate(new.entrants):
            if number is None or (not self.entrants[number].active and slot not in new.absent):
                continue
            if slot in new.absent:
                if slot not in old.absent:
                    yield number, "match_missed" if new.section == "main" else "no_show"
            elif new.waiting != old.waiting:
                yield number, "match_due" if new.waiting else None
