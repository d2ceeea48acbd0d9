"""The title and the prizes. They follow the standings, so a correction takes them back by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ladderhall.core.events import Happened, TournamentPrizeData
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.tournament import Tournament
from ladderhall.services.accounts.notices import notify_of_tournament
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store import coins
from ladderhall.store.accounts import players
from ladderhall.store.accounts.players import Player
from ladderhall.store.coins import CoinEntry
from ladderhall.store.moderation import restrictions
from ladderhall.store.tournaments import entrants, pairings, tournaments
from ladderhall.store.tournaments.entrants import Place


class _Award(NamedTuple):
    entrant: Entrant
    rank: int
    coins: int
    alone: bool


class PrizeMove(NamedTuple):
    tournament: Tournament
    player: Player
    place_before: int | None
    place: int | None
    change: int


def review(draft: Draft) -> None:
    before = draft.tournament
    if not (before.state == "finished" or before.paid or before.champion is not None or before.vacant):
        return
    draft.flush()
    draft.load_entrants([*before.paid, *([] if before.champion is None else [before.champion])])
    finished = before.state == "finished"
    draft.change(
        vacant=finished and before.in_bracket and pairings.last(draft.work.db, before.id).winner is None
    )
    awards, owed = _due(draft)
    champion = next((award.entrant.number for award in awards if award.rank == 1 and award.alone), None)
    if champion != before.champion:
        if before.champion is not None:
            draft.notices[before.champion] = "title_lost"
        if champion is not None:
            draft.notices[champion] = "champion"
    if owed != before.paid:
        _pay(draft, owed, {award.entrant.number: award.rank for award in awards})
    draft.change(champion=champion)


def if_disqualified(work: Work, player: str, disqualified: bool) -> list[PrizeMove]:
    """What disqualifying or reinstating them would do to the prizes that tournaments have paid."""
    moves: list[PrizeMove] = []
    for tournament in tournaments.entered_by(work.db, player):
        if not tournament.prizes or not (tournament.state == "finished" or tournament.paid):
            continue
        draft = Draft(work, tournament)
        draft.load_entrants(tournament.paid)
        own = draft.entrants_of([player])[player]
        before = {award.entrant.number: award.rank for award in _due(draft)[0] if award.coins}
        mates = (restrictions.disqualification(work.db, mate) for mate in own.players if mate != player)
        draft.put_entrant(supposed := replace(own, disqualified=disqualified or any(mates)))
        awards, owed = _due(draft, None if supposed.struck == own.struck else supposed)
        after = {award.entrant.number: award.rank for award in awards if award.coins}
        for number, change, living in _changes(draft, owed):
            places = before.get(number), after.get(number)
            moves += (PrizeMove(tournament, person, *places, change) for person in living)
    return moves


def _due(draft: Draft, turned: Entrant | None = None) -> tuple[list[_Award], dict[int, int]]:
    """With the coins by entrant. While a finished tournament is played on, those who are out keep theirs."""
    tournament = draft.tournament
    if tournament.state == "finished":
        awards = [award for award in _awards(draft, turned) if award.entrant.took_part]
        return awards, {award.entrant.number: award.coins for award in awards if award.coins}
    paid = tournament.paid.items() if tournament.state == "running" else ()
    return [], {n: had for n, had in paid if not (draft.entrants[n].contending or draft.entrants[n].struck)}


def _awards(draft: Draft, turned: Entrant | None) -> Iterator[_Award]:
    """Those who share a rank split the prizes of the places that they fill.

    `turned` is supposed to have left the stored standings, or to have come back into them.
    """
    db, tournament = draft.work.db, draft.tournament
    own = [(entrants.place_of(tournament, turned), turned)] if turned else []

    def ranked(first: Place, most: int) -> list[tuple[Place, Entrant]]:
        rows = dict(entrants.ranked(db, tournament.id, first, most + len(own)) + own)
        return sorted(row for row in rows.items() if row[0] >= first and not row[1].struck)[:most]

    best, ahead = ranked(entrants.FIRST, max(1, len(tournament.prizes))), 0
    while ahead < len(best):
        place, rank = best[ahead][0], 1 + ahead + tournament.vacant
        below = place._replace(tie=place.tie + 1, number=0)
        level = entrants.ahead_of(db, tournament.id, below) - ahead
        level += sum(-1 if entrant.struck else 1 for at, entrant in own if at < below)
        share = sum(tournament.prizes[rank - 1 : rank - 1 + level]) // level
        if share or level == 1:
            found = draft.keep_entrants(entrant for _, entrant in ranked(place, level))
            yield from (_Award(entrant, rank, share, level == 1) for entrant in found)
        ahead += level


def _changes(draft: Draft, owed: dict[int, int]) -> Iterator[tuple[int, int, list[Player]]]:
    """Each entrant whose prize is not what it was paid, by how much, and its players who are not deleted."""
    paid = draft.tournament.paid
    for number in sorted(owed.keys() | paid.keys()):
        if change := owed.get(number, 0) - paid.get(number, 0):
            found = players.find(draft.work.db, draft.entrants[number].players)
            yield number, change, [found[id_] for id_ in sorted(found) if not found[id_].deleted]


def _pay(draft: Draft, owed: dict[int, int], ranks: dict[int, int]) -> None:
    work, tournament = draft.work, draft.tournament
    entries, happened = [], list[Happened]()
    for number, change, found in _changes(draft, owed):
        living, rank = [player.id for player in found], ranks.get(number)
        for player in living:
            once = f"tournament {tournament.id}/{player}/{tournament.payments}"
            entries.append(CoinEntry(work.now, player, "prize", once, change, 0, tournament.id, None, rank))
            data = TournamentPrizeData(tournament.id, player, rank, owed.get(number, 0), change)
            happened.append(("tournament.prize", data))
        notify_of_tournament(work, living, "tournament_prize", tournament, place=rank, change=change)
    coins.post(work.db, *entries)
    feed.record(work, happened)
    draft.change(paid=owed, payments=tournament.payments + 1)
