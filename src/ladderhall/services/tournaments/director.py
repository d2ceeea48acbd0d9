"""Runs a tournament. Its timer calls `review`, which does a bounded part of what is due, from stored state.

Matches and sockets never call a tournament. They leave it news, which is followed before any deadline.
Requests change it inside `changing`, and leave the rest to the timer.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from ladderhall.core.events import TournamentData
from ladderhall.core.matches.record import Match
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.pairing import Spot
from ladderhall.core.tournaments.tournament import Announcement, Tournament, after_outage
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.services.tournaments import awards, corrections, creation, matches, rounds
from ladderhall.services.tournaments.draft import Draft
from ladderhall.services.updates import Alarm
from ladderhall.store.matches import tables
from ladderhall.store.moderation import restrictions
from ladderhall.store.tournaments import entrants, news, pairings, tournaments
from ladderhall.store.tournaments.news import Account, News, Presence

MOST_NEWS = 100
MOST_ANNOUNCED = 200


def show(work: Work, tournament: str) -> Tournament:
    if (found := tournaments.find(work.db, tournament)) is None:
        raise Refusal("not_found.tournament")
    return found


@contextmanager
def changing(work: Work, tournament: str) -> Iterator[Draft]:
    yield (draft := Draft(work, show(work, tournament)))
    _save(draft)


def tell(work: Work, kind: Presence | Account, players: Collection[str], at: int | None = None) -> None:
    """Leaves news of these players for their tournaments."""
    if news.of_players(work.db, kind, players, at or work.now):
        work.updates.append(Alarm(work.now))


def review(work: Work, tournament: str) -> None:
    found, heard = tournaments.find(work.db, tournament), news.take(work.db, tournament, MOST_NEWS)
    if found is None:
        return
    work, mode = effective.with_mode(
        work, found.mode, lambda m: m.holds_tournament(found.team_size, found.table_sizes)
    )
    draft, on_call = Draft(work, found), list[str]()
    if mode is None:
        rounds.cancel(draft, "mode_gone")
    if draft.tournament.state != "cancelled":
        _follow_matches(draft, [item.subject for item in heard if item.kind == "match"])
        _follow_players(draft, [item for item in heard if item.kind != "match"])
    if len(heard) == MOST_NEWS:
        work.updates.append(Alarm(work.now))
    _begin(draft)
    if draft.tournament.playing:
        on_call = _play_on(draft, caught_up=len(heard) < MOST_NEWS)
    _announce(draft)
    _save(draft)
    matches.end_searches(draft, on_call)


def follow_outage(work: Work, by: int, grace: int) -> None:
    """It only moves deadlines, since nothing may act before all of the hall's have moved."""
    for tournament in tournaments.not_over(work.db):
        draft = Draft(work, show(work, tournament.id))
        draft.become(after_outage(draft.tournament, by, grace, work.now))
        if draft.tournament.playing:
            postpone(draft, by)
        draft.save()
        # The rulebook may have changed too.
        tournaments.save(work.db, draft.tournament, wake_at=work.now)
        work.updates.append(Alarm(work.now))


def postpone(draft: Draft, by: int) -> None:
    for pairing in draft.keep_pairings(pairings.waiting(draft.work.db, draft.tournament.id)):
        draft.put(progress.shifted(pairing, by))


def wake_pairings(draft: Draft, spots: Sequence[Spot]) -> None:
    draft.load_pairings(spots)
    for spot in spots:
        draft.look_at(spot, draft.work.now)


def _begin(draft: Draft) -> None:
    tournament, now = draft.tournament, draft.work.now
    if tournament.state == "registration" and now >= tournament.check_in_at:
        announcement = Announcement("check_in", tournament.size) if tournament.needs_check_in else None
        draft.change(state="check_in", announcement=announcement)
    if draft.tournament.state == "check_in" and now >= tournament.starts_at:
        draft.note(announcement=None)
        rounds.start(draft)


def _play_on(draft: Draft, caught_up: bool) -> list[str]:
    """Gives the players whose searches must end. Deadlines wait for unread news, which may move them."""
    work, tournament, on_call = draft.work, draft.tournament, []
    if tournament.ends_at is not None and work.now >= tournament.ends_at:
        if caught_up:
            draft.change(state="finished")
        return []
    if caught_up:
        draft.flush()
        due = pairings.due(work.db, tournament.id, work.now, matches.MOST_OPENED_AT_ONCE)
        on_call = matches.look_at(draft, draft.keep_pairings(due))
    if tournament.pair_at is not None and work.now >= tournament.pair_at:
        rounds.pair_arena(draft)
    rounds.go_on(draft)
    return on_call


def _follow_matches(draft: Draft, ids: Collection[str]) -> None:
    spots = pairings.spots_of(draft.work.db, ids)
    over = tables.ended(draft.work.db, spots) if spots else {}
    draft.load_pairings(spots.values())
    # The earliest first, since it may undo the later ones.
    for match in sorted(over, key=spots.__getitem__):
        _follow_match(draft, spots[match], over[match])


def _follow_match(draft: Draft, spot: Spot, match: Match) -> None:
    tournament, pairing = draft.tournament, draft.pairings[spot]
    if match.id not in pairing.matches:
        return
    if match.annulled:
        corrections.apply(draft, progress.annulled(tournament, pairing, match.id, draft.entrants), match.id)
    elif match.id != pairing.match:
        corrections.apply(draft, progress.amended(tournament, pairing, match, draft.entrants), match.id)
    else:
        after = progress.ended(tournament, pairing, match, draft.entrants, draft.work.now)
        draft.put(progress.scheduled(tournament, after, draft.entrants, draft.work.now))


def _follow_players(draft: Draft, heard: Sequence[News]) -> None:
    numbers = {player: own.number for player, own in draft.entrants_of({n.subject for n in heard}).items()}
    draft.load_pairings(spot for number in numbers.values() for spot in draft.entrants[number].open_spots)
    for kind, player, at in (item for item in heard if item.subject in numbers):
        entrant, tournament = draft.entrants[numbers[player]], draft.tournament
        waiting = [draft.pairings[spot] for spot in entrant.open_spots if not draft.pairings[spot].match]
        if kind == "profile":
            draft.visible = True
        elif kind == "standing":
            out = any(restrictions.disqualification(draft.work.db, member) for member in entrant.players)
            draft.put_entrant(replace(entrant, disqualified=out))
        elif kind == "free":
            draft.set_free(entrant.number, True)
        for pairing in waiting:
            if kind == "dropped":
                pairing = progress.dropped(tournament, pairing, entrant.number, at)
            draft.put(progress.excused(tournament, pairing, at) if kind == "excused" else pairing)


def _announce(draft: Draft) -> None:
    """From the last entrant down, so that none is missed when the last takes the number of one who goes."""
    if announcement := draft.tournament.announcement:
        draft.flush()
        first = max(0, announcement.below - MOST_ANNOUNCED)
        some = entrants.page(draft.work.db, draft.tournament.id, first, announcement.below - first)
        told = [
            player
            for entrant in some
            for player in entrant.players
            if entrant.contending and (announcement.kind == "cancelled" or player not in entrant.checked_in)
        ]
        draft.tell(told, announcement.kind)
        draft.note(announcement=replace(announcement, below=first) if first else None)


def _save(draft: Draft) -> None:
    if draft.visible:
        awards.review(draft)
    draft.save()
    work, before, after = draft.work, draft.before, draft.tournament
    if after.schedule and not after.size and after.over and after.starts_at <= work.now:
        tournaments.remove(work.db, after.id)
    elif after.over and (after.state, after.champion) != (before.state, before.champion):
        feed.record(work, [("tournament.ended", _data(draft))])
    elif before.upcoming and not after.upcoming and (after.size or not after.schedule):
        feed.record(work, [("tournament.started", _data(draft))])
    if after.schedule and before.upcoming and not after.upcoming:
        creation.keep_schedules(work)


def _data(draft: Draft) -> TournamentData:
    tournament = draft.tournament
    champion = corrections.players_of(draft, tournament.champion)
    return TournamentData(tournament.id, tournament.mode, tournament.format, tournament.state, champion)
