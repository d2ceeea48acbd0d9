"""Voice chat at a table: who may join, who has joined, and who may speak."""

from collections.abc import Collection
from dataclasses import dataclass

from ladderhall.core.matches.record import Match
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import MINUTE
from ladderhall.services import deadlines
from ladderhall.services.accounts import access
from ladderhall.services.hall import Work
from ladderhall.services.updates import VoiceChanged
from ladderhall.store import voice
from ladderhall.store.matches import tables
from ladderhall.store.voice import Participant

# Talk goes on at the result screen, and a connection that drops there can come back.
OPEN_AFTER_MATCH = 10 * MINUTE
# Sessions are drawn at random, so that none is used twice. A browser holds this many bits exactly.
_SESSION_BYTES = 6


@dataclass(frozen=True, slots=True)
class Chat:
    participants: list[Participant]
    restricted: frozenset[str]


def admit(work: Work, match: str, player: str) -> list[str]:
    """Refuses anyone who may not join this voice chat. Returns the people at its table."""
    if (stored := tables.load(work.db, [match]).get(match)) is None:
        raise Refusal("not_found.match", match=match)
    record = stored.table.match
    if refusal := barred(record, player):
        raise refusal
    if record.ended_at is not None and work.now > deadlines.after(work, record.ended_at, OPEN_AFTER_MATCH):
        raise Refusal("match_over.voice", match=match)
    return list(record.people.values())


def barred(match: Match, player: str) -> Refusal | None:
    if (number := match.seat_of(player)) is None:
        return Refusal("forbidden.voice_without_seat", match=match.id)
    if len(match.people) < 2:
        return Refusal("forbidden.voice_alone", match=match.id)
    seat = match.seats[number]
    if not seat.at_table or seat.forfeited:
        return Refusal("not_at_table.voice", match=match.id)
    return None


def enter(work: Work, connection: str, match: str, player: str, microphone: bool) -> int:
    """Takes over from any other socket of the player's. Gives the new session."""
    stored = tables.load(work.db, [match], lock=True)[match]
    if refusal := barred(stored.table.match, player):
        raise refusal
    session = 1 + int.from_bytes(work.hall.entropy(_SESSION_BYTES))
    voice.remove(work.db, match, [player])
    voice.enter(work.db, connection, match, session, microphone)
    work.updates.append(VoiceChanged(match))
    return session


def set_microphone(work: Work, connection: str, match: str, microphone: bool) -> None:
    voice.set_microphone(work.db, connection, microphone)
    work.updates.append(VoiceChanged(match))


def leave(work: Work, connection: str, match: str) -> None:
    if voice.leave(work.db, connection, match):
        work.updates.append(VoiceChanged(match))


def follow_table(work: Work, before: Match, after: Match) -> None:
    """Whoever leaves a table leaves its voice chat."""
    gone = [
        player for player in after.people.values() if barred(after, player) and not barred(before, player)
    ]
    if gone and voice.remove(work.db, after.id, gone):
        work.updates.append(VoiceChanged(after.id))


def show(work: Work, match: str, people: Collection[str]) -> Chat:
    return Chat(voice.participants(work.db, match), frozenset(access.restricted(work, people, "voice")))
