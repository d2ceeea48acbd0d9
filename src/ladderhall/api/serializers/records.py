"""Turns what the services give into wire types."""

from dataclasses import asdict
from typing import Any

from ladderhall.api import wire
from ladderhall.api.serializers.messages import worded
from ladderhall.core.instants import instant
from ladderhall.core.ladders.ratings import tier
from ladderhall.core.matches.record import Rated
from ladderhall.core.matchmaking.matchmaker import Ticket
from ladderhall.core.matchmaking.rooms import Member, Summary
from ladderhall.core.tournaments.registration import Competitor
from ladderhall.rulebook.ladders import Ladder
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.accounts import notices
from ladderhall.services.ladders.boards import Ranked
from ladderhall.store.accounts.notices import Notice
from ladderhall.store.accounts.players import Player
from ladderhall.store.ladders.ledger import Entry
from ladderhall.store.moderation.reports import Report
from ladderhall.store.moderation.restrictions import Restriction


def seconds(milliseconds: float | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000


def player(found: Player) -> wire.Player:
    return wire.Player(found.id, found.name, found.simulated, found.avatar, found.plate)


def person(member: Member | Competitor) -> wire.Player:
    """As a room or a tournament remembers them."""
    return wire.Player(member.player, member.name, member.simulated, member.avatar, None)


def notice(found: Notice) -> wire.Notice:
    headline, explanation = map(worded, notices.messages(found))
    return wire.Notice(
        str(found.id),
        found.kind,
        instant(found.at),
        found.match,
        found.tournament,
        found.ladder,
        found.season,
        found.place,
        found.change,
        headline.message_code,
        headline.parameters,
        headline.message,
        explanation,
    )


def restriction(found: Restriction, now: int) -> wire.Restriction:
    instants = {name: instant(getattr(found, name)) for name in ("created_at", "ends_at", "lifted_at")}
    return wire.Restriction(**asdict(found) | instants, holds=found.holds(now))


def report(found: Report, reporter: Player) -> wire.Report:
    shown: dict[str, Any] = {"at": instant(found.at), "reporter": player(reporter)}
    return wire.Report(**asdict(found) | shown)


def entry(number: int, found: Entry) -> wire.Entry:
    return wire.Entry(
        id=str(number),
        at=instant(found.at),
        player=found.player,
        ladder=found.ladder,
        season=found.season,
        match=found.match,
        round=found.round,
        reason=found.reason,
        change=found.change,
    )


def standing(row: Ranked) -> wire.Standing:
    return wire.Standing(
        player=player(row.standing.player),
        score=row.standing.score,
        rank=row.rank,
        matches=row.standing.matches,
        rounds=row.standing.rounds,
        rounds_needed=row.rounds_needed,
        tier=row.tier,
        placement=row.placement_left > 0,
        placement_left=row.placement_left,
        frame=wire.RankFrame(row.frame.up_to, row.frame.look) if row.frame else None,
    )


def ticket(found: Ticket, now: int) -> wire.Ticket:
    return wire.Ticket(
        id=found.id,
        mode=found.mode,
        state=found.state,
        seq=found.seq,
        now=instant(now),
        created_at=instant(found.created_at),
        waiting=found.waiting,
        score=found.score,
        range=found.range,
        starts_at=instant(found.starts_at),
        expires_at=instant(found.expires_at),
        match=found.match,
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


def rating_change(ladder: Ladder, rated: Rated) -> wire.RatingChange:
    before, after = tier(ladder, rated.before, rated.lifetime - 1), tier(ladder, rated.after, rated.lifetime)
    return wire.RatingChange(
        before=rated.before,
        after=rated.after,
        opponents=rated.opponents,
        expected=rated.expected,
        result=rated.result,
        k=rated.k,
        placement_left=max(0, ladder.placement - rated.lifetime),
        tier_before=before.name if before else None,
        tier=after.name if after else None,
    )
