"""What can be read of a tournament: its summary, and pages of its standings, entrants and pairings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.format import Field
from ladderhall.core.tournaments.pairing import Pairing, Spot
from ladderhall.core.tournaments.tournament import Tournament, TournamentVersion
from ladderhall.services.hall import Work
from ladderhall.services.tournaments.director import show
from ladderhall.store.accounts import players
from ladderhall.store.accounts.players import Player
from ladderhall.store.tournaments import entrants, pairings, tournaments
from ladderhall.store.tournaments.entrants import Place


@dataclass(frozen=True, slots=True)
class View:
    """A part of a tournament. It has the entrants of its pairings, and the profiles of its entrants."""

    tournament: Tournament
    entrants: Mapping[int, Entrant]
    players: Mapping[str, Player]
    pairings: Sequence[Pairing] = ()
    ranks: Sequence[tuple[Place, int]] = ()
    own: int | None = None
    top_match: str | None = None


def version(work: Work, tournament: str) -> TournamentVersion:
    return TournamentVersion(tournament, show(work, tournament).seq)


def summary(work: Work, tournament: str, viewer: str | None = None) -> View:
    """With the viewer's entrant, its rank, and its next pairing or else its latest."""
    return _summary(work, show(work, tournament), viewer)


def summaries(work: Work, before: tuple[int, str] | None, limit: int, viewer: str | None) -> list[View]:
    return [_summary(work, found, viewer) for found in tournaments.page(work.db, before, limit)]


def standings(
    work: Work, tournament: str, first: Place | None, limit: int, player: str | None = None
) -> View:
    """From a place, or from that of a player."""
    found = show(work, tournament)
    if player is not None and first is None:
        if (own := _entrant_of(work, found, player)) is None:
            raise Refusal("not_found.entrant")
        first = entrants.place_of(found, own)
    rows, ranks = (
        entrants.ranked(work.db, tournament, first or entrants.FIRST, limit),
        list[tuple[Place, int]](),
    )
    ahead = entrants.ahead_of(work.db, tournament, first) if first else 0
    for position, (place, _) in enumerate(rows, 1 + ahead + found.vacant):
        level = ranks and ranks[-1][0][:2] == place[:2]
        ranks.append(
            (place, ranks[-1][1] if level else position if ranks or not first else _rank(work, found, place))
        )
    return replace(_view(work, found, [entrant for _, entrant in rows]), ranks=ranks)


def entrants_from(work: Work, tournament: str, first: int, limit: int) -> View:
    return _view(work, show(work, tournament), entrants.page(work.db, tournament, first, limit))


def pairings_from(
    work: Work,
    tournament: str,
    first: Spot | None,
    limit: int,
    round_: int | None,
    player: str | None,
    undecided: bool,
) -> View:
    found, first = show(work, tournament), max(first or pairings.FIRST, Spot(round_ or 0, 0))
    last_round = pairings.LAST_ROUND if round_ is None else round_
    if player is None:
        return _view(work, found, (), pairings.page(work.db, tournament, first, limit, last_round, undecided))
    own = _entrant_of(work, found, player)
    lines = [line for line in (own.sheet if own else ()) if not (undecided and line.decision)]
    spots = [line.spot for line in lines if first <= line.spot and line.spot.round <= last_round][:limit]
    theirs = pairings.find(work.db, tournament, spots)
    return _view(work, found, (), [theirs[spot] for spot in spots])


def bracket(work: Work, tournament: str) -> View:
    """Every entrant, and the pairings of any bracket, such as a playoff. An arena has neither."""
    found = show(work, tournament)
    field = [] if found.format == "arena" else entrants.page(work.db, tournament, 0, found.size)
    drawn = pairings.page(work.db, tournament, Spot(found.round or 0, 0)) if found.in_bracket else []
    return _view(work, found, field, drawn)


def swiss_field(work: Work, tournament: str) -> tuple[View, Field]:
    found = show(work, tournament)
    if found.format != "swiss" or found.table_sizes != (2,):
        raise Refusal("wrong_format.trf")
    field = entrants.page(work.db, tournament, 0, found.size)
    played = [pairing for pairing in pairings.page(work.db, tournament) if pairing.section == "main"]
    return _view(work, found, field), Field([entrant.contender(found) for entrant in field], played)


def _summary(work: Work, tournament: Tournament, viewer: str | None) -> View:
    own = _entrant_of(work, tournament, viewer) if viewer and tournament.size else None
    shown = entrants.find(
        work.db, tournament.id, [] if tournament.champion is None else [tournament.champion]
    )
    top_match = entrants.top_match(work.db, tournament.id) if tournament.state == "running" else None
    if own is None:
        return replace(_view(work, tournament, shown.values()), top_match=top_match)
    spots = own.open_spots[:1] or [line.spot for line in own.sheet[-1:]]
    view = _view(
        work, tournament, [own, *shown.values()], [*pairings.find(work.db, tournament.id, spots).values()]
    )
    place = entrants.place_of(tournament, own)
    ranks = [] if own.struck or tournament.upcoming else [(place, _rank(work, tournament, place))]
    return replace(view, ranks=ranks, own=own.number, top_match=top_match)


def _entrant_of(work: Work, tournament: Tournament, player: str) -> Entrant | None:
    numbers = entrants.numbers_of(work.db, tournament.id, [player])
    return next(iter(entrants.find(work.db, tournament.id, numbers.values()).values()), None)


def _rank(work: Work, tournament: Tournament, place: Place) -> int:
    return 1 + tournament.vacant + entrants.ahead_of(work.db, tournament.id, place._replace(number=0))


def _view(work: Work, tournament: Tournament, some: Iterable[Entrant], drawn: Sequence[Pairing] = ()) -> View:
    found = {entrant.number: entrant for entrant in some}
    found |= entrants.find(work.db, tournament.id, {n for p in drawn for n in p.present} - found.keys())
    people = [player for entrant in found.values() for player in entrant.players]
    return View(tournament, found, players.find(work.db, people) if people else {}, drawn)
