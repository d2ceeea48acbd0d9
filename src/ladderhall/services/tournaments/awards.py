"""The title and the prizes. They follow the standings, so a correction takes them back by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from ladderhall.core.events import Happened, TournamentPrizeData
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.services.accounts.notices import notify_of_tournament
from ladderhall.services.events import feed
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store import coins
from ladderhall.store.accounts import players
from ladderhall.store.coins import CoinEntry
from ladderhall.store.tournaments import entrants, pairings


class _Award(NamedTuple):
    entrant: Entrant
    rank: int
    coins: int
    alone: bool


def review(draft: Draft) -> None:
    """While a finished tournament is played on, those who are out of it keep their prizes."""
    before = draft.tournament
    if not (before.state == "finished" or before.paid or before.champion is not None or before.vacant):
        return
    draft.flush()
    draft.load_entrants([*before.paid, *([] if before.champion is None else [before.champion])])
    finished = before.state == "finished"
    draft.change(
        vacant=finished and before.in_bracket and pairings.last(draft.work.db, before.id).winner is None
    )
    awards = [award for award in _awards(draft) if award.entrant.took_part] if finished else []
    owed = {award.entrant.number: award.coins for award in awards if award.coins}
    if before.state == "running":
        out = [n for n in before.paid if not (draft.entrants[n].contending or draft.entrants[n].struck)]
        owed = {number: before.paid[number] for number in out}
    champion = next((award.entrant.number for award in awards if award.rank == 1 and award.alone), None)
    if champion != before.champion:
        if before.champion is not None:
            draft.notices[before.champion] = "title_lost"
        if champion is not None:
            draft.notices[champion] = "champion"
    if owed != before.paid:
        _pay(draft, owed, {award.entrant.number: award.rank for award in awards})
    draft.change(champion=champion)


def _awards(draft: Draft) -> Iterator[_Award]:
    """Those who share a rank split the prizes of the places that they fill."""
    db, tournament = draft.work.db, draft.tournament
    best = entrants.ranked(db, tournament.id, entrants.FIRST, max(1, len(tournament.prizes)))
    ahead = 0
    while ahead < len(best):
        place, rank = best[ahead][0], 1 + ahead + tournament.vacant
        level = entrants.ahead_of(db, tournament.id, place._replace(tie=place.tie + 1, number=0)) - ahead
        share = sum(tournament.prizes[rank - 1 : rank - 1 + level]) // level
        if share or level == 1:
            found = draft.keep_entrants(
                entrant for _, entrant in entrants.ranked(db, tournament.id, place, level)
            )
            yield from (_Award(entrant, rank, share, level == 1) for entrant in found)
        ahead += level


def _pay(draft: Draft, owed: dict[int, int], ranks: dict[int, int]) -> None:
    work, tournament = draft.work, draft.tournament
    entries, happened = [], list[Happened]()
    for number in sorted(owed.keys() | tournament.paid.keys()):
        if change := owed.get(number, 0) - tournament.paid.get(number, 0):
            found, rank = players.find(work.db, draft.entrants[number].players), ranks.get(number)
            living = sorted(player.id for player in found.values() if not player.deleted)
            for player in living:
                once = f"tournament {tournament.id}/{player}/{tournament.payments}"
                entries.append(
                    CoinEntry(work.now, player, "prize", once, change, 0, tournament.id, None, rank)
                )
                data = TournamentPrizeData(tournament.id, player, rank, owed.get(number, 0), change)
                happened.append(("tournament.prize", data))
            notify_of_tournament(work, living, "tournament_prize", tournament, place=rank, change=change)
    coins.post(work.db, *entries)
    feed.record(work, happened)
    draft.change(paid=owed, payments=tournament.payments + 1)
