"""How one pairing moves on, in any format.

It waits for its feeds, comes due, and is then played or forfeited, once for each match of a best-of-N. Each
wait has a deadline and ends in a decision, so no absence can stall a tournament. Only a draw that is left to
the organiser waits without one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from ladderhall.core.matches.record import Match
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.pairing import Decision, Feed, Game, Pairing, Places
from ladderhall.core.tournaments.tournament import Tournament

# After this many more matches, the better seed goes through. Some games are always drawn when played well.
MOST_REPLAYS = 3


def no_show_at(tournament: Tournament, pairing: Pairing) -> int | None:
    return (
        None if pairing.due_at is None else max(pairing.due_at + tournament.no_show, pairing.extended_to or 0)
    )


def expected(pairing: Pairing, entrants: Mapping[int, Entrant]) -> dict[int, int]:
    """The slots that have neither withdrawn nor failed to turn up, with their entrants."""
    slots = enumerate(pairing.entrants)
    return {s: n for s, n in slots if n is not None and entrants[n].active and s not in pairing.absent}


def held(tournament: Tournament, pairing: Pairing) -> bool:
    """Whether it is drawn, and waits for the organiser to say who goes through."""
    played_out = len(pairing.games) >= tournament.best_of and not pairing.match
    return tournament.draws == "organiser" and played_out and not pairing.decision


def scheduled(tournament: Tournament, pairing: Pairing, entrants: Mapping[int, Entrant], now: int) -> Pairing:
    """With a time for its next match, or decided if too few are left to play one."""
    if pairing.decision or pairing.unfed or pairing.match:
        return pairing
    there = expected(pairing, entrants)
    if len(there) not in tournament.table_sizes or len(pairing.present) == 1:
        decision: Decision = "nobody" if not there else "bye" if len(pairing.present) == 1 else "walkover"
        places = tuple(1 if slot in there else None for slot in range(len(pairing.entrants)))
        return replace(pairing, decision=decision, places=places)
    if pairing.due_at is not None or held(tournament, pairing):
        return pairing
    rest = tournament.rest if pairing.round or pairing.games or pairing.replayed else 0
    # Resuming moves every time by the length of the pause.
    return replace(pairing, due_at=(tournament.paused_at or now) + rest)


def judged(
    tournament: Tournament,
    pairing: Pairing,
    entrants: Mapping[int, Entrant],
    ready: Collection[int],
    now: int,
) -> Pairing:
    """After its deadline, whoever is not `ready` is absent."""
    if not pairing.waiting or now < (no_show_at(tournament, pairing) or 0):
        return pairing
    missing = [slot for slot, entrant in expected(pairing, entrants).items() if entrant not in ready]
    if pairing.back_by and any(now < (pairing.back_by[slot] or 0) for slot in missing):
        return pairing
    return scheduled(tournament, replace(pairing, absent=(*pairing.absent, *missing)), entrants, now)


def seating(pairing: Pairing, entrants: Mapping[int, Entrant]) -> tuple[int, ...]:
    """The slots, in order of side. Two change seats after each match."""
    return tuple(expected(pairing, entrants))[:: -1 if len(pairing.games) % 2 else 1]


def call_at(tournament: Tournament, pairing: Pairing | None, now: int) -> int | None:
    """From when another match could make its entrants no-shows. One with no time may be due after a rest."""
    if not tournament.playing or tournament.correspondence or tournament.format == "arena":
        return None
    if pairing and held(tournament, pairing):
        return None
    deadline = pairing and no_show_at(tournament, pairing)
    soonest = now + tournament.no_show + (0 if pairing and not pairing.round else tournament.rest)
    return (deadline or soonest) - tournament.search_closes


def wake_at(tournament: Tournament, pairing: Pairing, now: int) -> int | None:
    """For one that has just been looked at."""
    if not pairing.waiting:
        return None
    deadline = no_show_at(tournament, pairing)
    times = (call_at(tournament, pairing, now), pairing.due_at, deadline, *pairing.back_by)
    return min((at for at in times if at is not None and at > now), default=deadline)


def shifted(pairing: Pairing, by: int) -> Pairing:
    def later(at: int | None) -> int | None:
        return None if at is None else at + by

    back_by = tuple(map(later, pairing.back_by))
    return replace(
        pairing, due_at=later(pairing.due_at), extended_to=later(pairing.extended_to), back_by=back_by
    )


def dropped(tournament: Tournament, pairing: Pairing, entrant: int, at: int) -> Pairing:
    """It lost its connection then, and has a moment to return. A drop after the deadline gains nothing."""
    until = at + tournament.reconnect
    if not pairing.waiting or not at <= (no_show_at(tournament, pairing) or 0) < until:
        return pairing
    before = zip(pairing.entrants, pairing.back_by or (None,) * len(pairing.entrants), strict=True)
    return replace(pairing, back_by=tuple(until if own == entrant else by for own, by in before))


def excused(tournament: Tournament, pairing: Pairing, until: int) -> Pairing:
    """Nobody is a no-show before then."""
    if not pairing.waiting or until <= (no_show_at(tournament, pairing) or 0):
        return pairing
    return replace(pairing, extended_to=until)


def ended(
    tournament: Tournament, pairing: Pairing, match: Match, entrants: Mapping[int, Entrant], now: int
) -> Pairing:
    """Its `match` is over. One that did not start, or that a server's fault made void, is tried again."""
    after = replace(pairing, match=None, seated=())
    if match.never_started or (match.state, match.ended_by) == ("void", "outage"):
        missing = sorted({pairing.seated[seat.side] for seat in match.seats if not seat.at_table})
        if not tournament.over and (missing or now < (no_show_at(tournament, pairing) or 0)):
            return replace(after, absent=(*pairing.absent, *missing))
    game = _game(tournament, pairing, match, pairing.seated)
    return _concluded(tournament, replace(after, games=(*pairing.games, game)), entrants)


def amended(
    tournament: Tournament, pairing: Pairing, match: Match, entrants: Mapping[int, Entrant]
) -> Pairing:
    """One of its games has another result now."""
    games = tuple(
        _game(tournament, pairing, match, game.seated) if game.match == match.id else game
        for game in pairing.games
    )
    return (
        pairing if games == pairing.games else _reopened(tournament, replace(pairing, games=games), entrants)
    )


def annulled(
    tournament: Tournament, pairing: Pairing, match: str, entrants: Mapping[int, Entrant]
) -> Pairing:
    """Without a match that was voided, which is to be played again."""
    games = tuple(game for game in pairing.games if game.match != match)
    live = None if pairing.match == match else pairing.match
    return _reopened(tournament, replace(pairing, games=games, match=live, replayed=True), entrants)


def ruled(pairing: Pairing, places: Sequence[int | None]) -> Pairing:
    """By the organiser, in place of any match. The same outcome as it has already changes nothing."""
    bracket, given = pairing.section != "main", [place for place in places if place is not None]
    if None in pairing.entrants or len(pairing.entrants) == 1:
        raise Refusal("pairing_not_ready.entrants")
    if len(places) != len(pairing.entrants):
        raise Refusal("invalid_request.pairing_places", entrants=len(pairing.entrants))
    if bracket and len(set(given)) < len(given):
        raise Refusal("invalid_request.bracket_draw")
    ranks = tuple(None if own is None else 1 + sum(other < own for other in given) for own in places)
    decision: Decision = "nobody" if not given else "walkover" if bracket or len(given) == 1 else "played"
    after = replace(blank(pairing), decision=decision, places=ranks, by_organiser=True)
    return pairing if pairing.decision and outcome(pairing) == outcome(after) else after


def outcome(pairing: Pairing) -> object:
    """All that the rest of the tournament depends on."""
    if not pairing.decision:
        return None
    return pairing.places if pairing.section == "main" else (pairing.winner, pairing.loser)


def feeds(pairing: Pairing) -> Iterator[tuple[Feed, int | None]]:
    for feed, entrant in ((pairing.winner_to, pairing.winner), (pairing.loser_to, pairing.loser)):
        if feed:
            yield feed, entrant


def fed(target: Pairing, slot: int, entrant: int | None, decided: bool) -> Pairing:
    """If that changes who is in it, all that it has done is undone."""
    entrants = tuple(entrant if own == slot else other for own, other in enumerate(target.entrants))
    unfed = tuple(sorted(set(target.unfed) - {slot} if decided else {*target.unfed, slot}))
    if (entrants, unfed) == (target.entrants, target.unfed):
        return target
    return replace(blank(target), entrants=entrants, unfed=unfed)


def scores(pairing: Pairing, games: int | None = None) -> list[float]:
    """Each slot's points from its games, or from the first so many."""
    each = [replace(pairing, decision="played", places=g.places) for g in pairing.games[:games] if g.places]
    return [0 if n is None else sum(game.share(n) for game in each) for n in pairing.entrants]


def blank(pairing: Pairing) -> Pairing:
    return Pairing(*pairing.spot, pairing.entrants, pairing.section, pairing.winner_to, pairing.loser_to)


def _game(tournament: Tournament, pairing: Pairing, match: Match, seated: tuple[int, ...]) -> Game:
    deserted = match.state == "abandoned" and match.ended_by != "expired"
    late = tournament.paused_at is None and (tournament.ends_at or float("inf")) < (match.ended_at or 0)
    places: dict[int, int] | None = None
    if deserted or (match.state, match.ended_by) == ("void", "absence"):
        places = {}
    elif match.places and not late:
        places = dict(zip(seated, match.places, strict=True))
    by_slot = None if places is None else tuple(map(places.get, range(len(pairing.entrants))))
    return Game(match.id, by_slot, seated)


def _reopened(tournament: Tournament, pairing: Pairing, entrants: Mapping[int, Entrant]) -> Pairing:
    """Where the tournament has moved on, nothing is played again, and its remaining games decide it."""
    after = _concluded(tournament, pairing, entrants)
    current = tournament.format != "arena" and pairing.round >= (tournament.round or 0)
    if after.decision or current or (after.absent and len(after.entrants) == 2):
        return after
    if not after.games:
        return replace(after, decision="nobody", places=(None,) * len(after.entrants), replayed=False)
    return _concluded(replace(tournament, best_of=len(after.games)), after, entrants)


def _concluded(tournament: Tournament, pairing: Pairing, entrants: Mapping[int, Entrant]) -> Pairing:
    """Decided by the fewest of its games that are enough, or else open for the next."""
    for count in range(1, len(pairing.games) + 1):
        if (places := _places(tournament, pairing, count, entrants)) is not None:
            decision: Decision = "played" if any(places) else "nobody"
            return replace(pairing, decision=decision, places=places, match=None, seated=())
    after = replace(pairing, decision=None, places=())
    return after if pairing.match else replace(after, due_at=None, extended_to=None, back_by=(), seated=())


def _places(
    tournament: Tournament, pairing: Pairing, games: int, entrants: Mapping[int, Entrant]
) -> Places | None:
    last, slots = pairing.games[games - 1], range(len(pairing.entrants))
    nobody = tuple(None for _ in slots)
    if len(slots) > 2 or (last.places and not any(last.places)):
        return last.places or nobody
    first, second = scores(pairing, games)
    if first != second and abs(first - second) > tournament.best_of - games:
        return (1, 2) if first > second else (2, 1)
    if games < tournament.best_of:
        return None
    if pairing.section == "main":
        return (1, 1) if any(game.places for game in pairing.games[:games]) else nobody
    replays = {"seed": 0, "replay": MOST_REPLAYS, "organiser": float("inf")}[tournament.draws]
    if games - tournament.best_of < replays:
        return None
    one, other = (entrants[number].seed for number in pairing.present)
    return (1, 2) if one < other else (2, 1)
