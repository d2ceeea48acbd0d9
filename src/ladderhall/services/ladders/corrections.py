"""The entries that undo a void match. A closed season is left as it was."""

from collections import defaultdict
from dataclasses import replace

from ladderhall.core.ladders.seasons import season_id_at
from ladderhall.core.matches.record import Match
from ladderhall.rulebook.ladders import Ladder, PointsModel
from ladderhall.rulebook.rating_model import Rating, RatingModel
from ladderhall.services.hall import Work
from ladderhall.store.cluster import outages
from ladderhall.store.ladders import boards, ledger, ratings, seasons
from ladderhall.store.ladders.boards import Board
from ladderhall.store.ladders.ledger import Entry, Posting


def undoing(work: Work, name: str, ladder: Ladder, match: Match) -> list[Posting]:
    entries = ledger.of_match(work.db, match.id)
    closed = seasons.closed(work.db, name)
    if not isinstance(model := ladder.model, PointsModel):
        return [
            p
            for entry in entries
            for p in _unrated(work, ladder, model, match, entry, entry.season in closed)
        ]
    outages.forgive(work.db, match.id)
    by_round: defaultdict[tuple[str, int | None], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.season not in closed:
            by_round[entry.player, entry.round].append(entry)
    postings = []
    for own in by_round.values():
        change, rounds, matches = (
            -sum(getattr(e, name) for e in own) for name in ("change", "rounds", "matches")
        )
        if change or rounds or matches:
            entry = replace(
                own[0], at=work.now, reason="correction", change=change, rounds=rounds, matches=matches
            )
            postings.append(Posting(entry, ladder.model.start))
    return postings


def _unrated(
    work: Work, ladder: Ladder, model: RatingModel, match: Match, entry: Entry, closed: bool
) -> list[Posting]:
    """Takes the match's change off today's rating, so later results stand as they were rated."""
    rated = next(rated for rated in match.rated if match.people[rated.seat] == entry.player)
    now = ratings.of_players(work.db, entry.ladder, [entry.player]).get(entry.player) or model.newcomer()
    untouched = (now.value, now.deviation) == (entry.rating, entry.deviation)
    value, deviation, volatility = (
        rated.was
        if untouched
        else (now.value - (entry.rating or 0) + rated.was[0], now.deviation, now.volatility)
    )
    rating, season = Rating(value, now.lifetime - 1, deviation, volatility), season_id_at(ladder, work.now)
    ratings.save(work.db, entry.ladder, {entry.player: rating})
    placed = rating.lifetime >= ladder.placement
    undone = replace(entry, at=work.now, reason="correction", rounds=-entry.rounds, matches=-entry.matches)
    change = model.show(value) - model.show(now.value)
    carried = replace(undone, change=change, rating=value, deviation=deviation, volatility=volatility)
    # The match's own season takes the correction for as long as today's rating is read from it.
    played_since = boards.standings_of(work.db, Board(entry.ladder, season, 0), [entry.player])
    if entry.season == season or not (closed or played_since):
        found = [carried]
    else:
        found = [replace(carried, season=season, rounds=0, matches=0)]
        if not closed:
            # Its prizes are still to be paid. The round keeps the two corrections apart.
            found.append(
                replace(undone, round=1, change=-entry.change, rating=None, deviation=None, volatility=None)
            )
    return [Posting(each, model.show(now.value), rating.lifetime, placed) for each in found]
