"""Reading a ladder: its seasons, its board, and one player's standing and history."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.core.ladders.decay import Decay, next_decay
from ladderhall.core.ladders.ratings import tier
from ladderhall.core.ladders.record import PlayerState
from ladderhall.core.ladders.scoring import aged
from ladderhall.core.ladders.seasons import SEASON_ID, Season, season_at, season_id_at, season_named
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.rulebook.ladders import Frame, Ladder, PointsModel
from ladderhall.services import deadlines
from ladderhall.services.accounts import access
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.store.accounts import players as stored_players
from ladderhall.store.ladders import boards, ledger, ratings
from ladderhall.store.ladders import seasons as stored_seasons
from ladderhall.store.ladders.boards import Board, Place, Standing
from ladderhall.store.ladders.ledger import Posted

# Anyone may name a season centuries ahead, and each reset and decay on the way is a step.
_LOOKS_AHEAD = 366 * DAY


class Ranked(Struct, frozen=True):
    standing: Standing
    rank: int | None
    rounds_needed: int
    tier: str | None
    placement_left: int
    frame: Frame | None
    next_decay: Decay | None = None


class StandingWanted(NamedTuple):
    ladder: str
    season: str | None
    player: str


def page(
    work: Work, ladder: str, season: str | None, after: Place | None, limit: int
) -> tuple[str | None, list[Ranked]]:
    """The id of the season that was asked for, and its rows."""
    board, rules = board_of(work, ladder, season)
    rows = boards.page(work.db, board, after, limit)
    first = boards.rank(work.db, board, rows[0].place) if rows and after else 1
    return board.season, [ranked(rules, row, rank) for rank, row in enumerate(rows, first)]


def standing(work: Work, ladder: str, season: str | None, player: str) -> Ranked:
    found = standings(work, ladder, season, [player])
    if player not in found:
        raise Refusal("not_found.player")
    return found[player]


def standings(work: Work, ladder: str, season: str | None, players: Collection[str]) -> dict[str, Ranked]:
    """It leaves out those who do not exist."""
    return _ranked_players(work, *board_of(work, ladder, season), players)


def standings_and_decay(work: Work, wanted: Sequence[StandingWanted]) -> list[Ranked | Refusal]:
    """An answer for each, in the same few queries for all who are on one board."""
    by_board: dict[tuple[str, str | None], list[str]] = {}
    for ladder, season, player in wanted:
        by_board.setdefault((ladder, season), []).append(player)
    answers: dict[tuple[str, str | None, str], Ranked | Refusal] = {}
    for (ladder, season), players in by_board.items():
        try:
            board, rules = board_of(work, ladder, season)
            found = _with_decay(work, ladder, season, _ranked_players(work, board, rules, players))
            answers |= {(ladder, season, p): found.get(p) or Refusal("not_found.player") for p in players}
        except Refusal as refusal:
            answers |= {(ladder, season, player): refusal for player in players}
    return [answers[each] for each in wanted]


def _ranked_players(work: Work, board: Board, rules: Ladder, players: Collection[str]) -> dict[str, Ranked]:
    """It leaves out those who do not exist."""
    found = _standings(work, board, rules, players)
    if unplayed := set(players) - found.keys():
        start = effective.start(work, board.ladder, rules, board.season)
        found |= {own: Standing(who, start) for own, who in access.known_players(work, unplayed).items()}
    places = [row.place for row in found.values() if row.placed and row.rounds >= board.min_rounds]
    ranks = dict(zip((place.player for place in places), boards.ranks(work.db, board, places), strict=True))
    return {player: ranked(rules, row, ranks.get(player)) for player, row in found.items()}


def _with_decay(work: Work, ladder: str, season: str | None, found: dict[str, Ranked]) -> dict[str, Ranked]:
    rules = work.hall.rulebook.ladders.get(ladder)
    if not (rules and rules.decay) or (season and season != season_id_at(rules, work.now)):
        return found
    if not (states := ratings.of_players(work.db, ladder, found)):
        return found
    timeline = effective.timeline(work.db, ladder)
    return found | {
        player: replace(found[player], next_decay=next_decay(timeline, state, work.now))
        for player, state in states.items()
    }


def scores(work: Work, ladder: str, players: Collection[str]) -> dict[str, int]:
    board, rules = board_of(work, ladder, None)
    found, start = _standings(work, board, rules, players), effective.start(work, ladder, rules, board.season)
    return {player: found[player].score if player in found else start for player in players}


def scores_and_strengths(work: Work, ladder: str, players: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each one's score as it is shown, and as the matchmaker compares it."""
    if isinstance(model := rules_of(work, ladder).model, PointsModel):
        return {player: (score, score) for player, score in scores(work, ladder, players).items()}
    states, found = ratings.of_players(work.db, ladder, players), {}
    timeline = effective.timeline(work.db, ladder) if states else None
    for player in players:
        state = states.get(player)
        rating = aged(timeline, state, work.now).rating if state and timeline else model.newcomer()
        found[player] = model.show(rating.value), model.strength(rating, work.now)
    return found


def rules_of(work: Work, ladder: str) -> Ladder:
    return effective.agreed(work, ladder, work.hall.ladder(ladder))


def history(work: Work, ladder: str, player: str, before: int | None, limit: int) -> list[Posted]:
    work.hall.ladder(ladder)
    access.known_player(work, player)
    return ledger.of_player(work.db, player, ladder, before, limit)


def seasons(work: Work, ladder: str) -> list[Season]:
    """The current one, and then each earlier one in which anyone played."""
    rules = rules_of(work, ladder).season
    current = [season_at(rules, work.now)] if rules else []
    return current + [past for past in _played(work, ladder) if all(past.id != now.id for now in current)]


def closed_seasons(work: Work, ladder: str) -> set[str]:
    """Includes past seasons that hold only imported matches, which are never closed by a timer."""
    rules, begun = work.hall.ladder(ladder).season, stored_seasons.begun(work.db, ladder)
    unplayed = [season for season in seasons(work, ladder) if season.id not in begun]
    over = {
        s.id for s in unplayed if rules and deadlines.after(work, s.ends_at, rules.close_after) <= work.now
    }
    return set(stored_seasons.closed(work.db, ladder)) | over


def _played(work: Work, ladder: str) -> list[Season]:
    """The latest first, each with the dates that it had."""
    ruled = {
        season: effective.of_season(work, ladder, season)
        for season in boards.seasons(work.db, ladder)
        if SEASON_ID.fullmatch(season)
    }
    found = [season_named(rules.season, season) for season, rules in ruled.items() if rules and rules.season]
    return sorted(found, key=lambda season: (season.starts_at, season.ends_at), reverse=True)


def _standings(work: Work, board: Board, rules: Ladder, players: Collection[str]) -> dict[str, Standing]:
    """A rating carries over, also into a season in which its player has not played."""
    found = boards.standings_of(work.db, board, players)
    if isinstance(model := rules.model, PointsModel) or not (missing := set(players) - found.keys()):
        return found
    if board.season == season_id_at(rules, work.now):
        held = ratings.of_players(work.db, board.ladder, missing)
        timeline = effective.timeline(work.db, board.ladder) if held else None
        for player in stored_players.find(work.db, held).values() if held else ():
            assert timeline
            rating = aged(timeline, held[player.id], work.now).rating
            found[player.id] = Standing(player, model.show(rating.value), lifetime=rating.lifetime)
    elif board.season and rules.season:
        began = season_named(rules.season, board.season).starts_at
        # Player by player, since an imported history can have hundreds of seasons.
        for missed in missing:
            own = boards.every_season_of(work.db, board.ladder, missed)
            dated = [
                season_named(rules.season, season) for season in own if season and SEASON_ID.fullmatch(season)
            ]
            if earlier := [(s.starts_at, s.ends_at, s.id) for s in dated if s.starts_at < began]:
                _, ended, season = max(earlier)
                until = min(began, work.now + _LOOKS_AHEAD)
                score = _carried(work, board.ladder, missed, own[season].score, ended, until)
                found[missed] = replace(own[season], score=score, rounds=0, matches=0)
    return found


def _carried(work: Work, ladder: str, player: str, score: int, ended: int, until: int) -> int:
    """The score with which they ended a season, after the soft resets up to that instant."""
    if not (timeline := effective.timeline(work.db, ladder)).ages:
        return score
    state = ratings.of_players(work.db, ladder, [player]).get(player)
    if state is None or state.at >= until:
        # They have played since, so only the rounded score is left.
        state = PlayerState(timeline.model.fixed(score), ended - 1)
    return timeline.model.show(aged(timeline, state, until).rating.value)


def ranked(ladder: Ladder, row: Standing, rank: int | None) -> Ranked:
    held = tier(ladder, row.score, row.lifetime) if ladder.tiers else None
    frame = next((frame for frame in ladder.frames if rank <= frame.up_to), None) if rank else None
    left = max(0, ladder.placement - row.lifetime)
    return Ranked(
        row, rank, max(0, ladder.board.min_rounds - row.rounds), held.name if held else None, left, frame
    )


def board_of(work: Work, name: str, season: str | None) -> tuple[Board, Ladder]:
    """A past season keeps the rules that it had, even if its ladder has left the rulebook."""
    if season and not SEASON_ID.fullmatch(season):
        work.hall.ladder(name)
        raise Refusal("invalid_request.season_id")
    past = effective.of_season(work, name, season) if season else None
    rules = effective.agreed(
        work, name, work.hall.rulebook.ladders.get(name) or past or work.hall.ladder(name)
    )
    current = season_id_at(rules, work.now)
    if past and season != current:
        bar = stored_seasons.closed(work.db, name).get(season or "", past.board.min_rounds)
        rules = past.model_copy(update={"board": past.board.model_copy(update={"min_rounds": bar})})
    return Board(name, season or current, rules.board.min_rounds), rules
