"""Tickets and rooms, as wire models."""

from ladderhall.api import wire
from ladderhall.api.serializers.accounts import person
from ladderhall.api.serializers.durations import seconds
from ladderhall.core.instants import instant
from ladderhall.core.matchmaking.rooms import Summary
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.rulebook.rules import Rulebook


def ticket(found: Ticket, now: int) -> wire.Ticket:
    return wire.Ticket(
        id=found.id,
        mode=found.mode,
        state=found.state,
        seq=found.seq,
        now=instant(now),
        created_at=instant(found.created_at),
        waiting=found.waiting,
        score=found.shown_score,
        range=found.range,
        starts_at=instant(found.starts_at),
        expires_at=instant(found.expires_at),
        match=found.match,
        players=list(found.players),
        attributes=found.attributes,
        accept_by=instant(found.accept_by),
        accepted=list(found.accepted),
        group_accepted=found.group_accepted,
        expected_wait=seconds(found.expected_wait) if found.state == "waiting" else None,
        correspondence=found.correspondence,
    )


def room(summary: Summary, viewer: str | None, rulebook: Rulebook) -> wire.Room:
    found, own = summary.room, summary.unnamed.get(viewer or "")
    # A room that closed because its mode has gone has no seats to show.
    mode, seated, seats = rulebook.modes.get(found.mode), found.seated, []
    for side, members in enumerate(mode.layouts.get(found.seats, ()) if mode else ()):
        for seat in members:
            member, bot = seated.get(seat), seat in found.bots
            online = member is not None and member.offline_since is None
            seats.append(
                wire.RoomSeat(
                    seat, side, person(member) if member else None, online, bot, found.bots.get(seat)
                )
            )
    return wire.Room(
        code=found.code,
        mode=found.mode,
        state=found.state,
        seq=found.seq,
        listed=found.listed,
        options=found.options,
        host=found.host,
        seats=sorted(seats, key=lambda seat: seat.seat),
        spectators=[person(member) for member in (*found.spectators, own) if member],
        max_spectators=mode.room.max_spectators if mode and mode.room else 0,
        match=found.match,
        spectator_count=summary.spectator_count,
    )
