"""Points, the two awards, winning and places."""

from collections.abc import Sequence

from msgspec.structs import replace

from ladderhall.game import Score, Seat
from ladderhall.games.island.log import Award, AwardLost, AwardWon, Won
from ladderhall.games.island.state import State


def public_points(state: State, seat: Seat) -> int:
    pieces, options = state.board.pieces[seat], state.options
    awards = (state.longest_road == seat) + (state.largest_army == seat)
    built = len(pieces.settlements) * options.settlement_points + len(pieces.cities) * options.city_points
    return built + awards * options.award_points


def points(state: State, seat: Seat) -> int:
    return public_points(state, seat) + state.players[seat].cards.count("point")


def awarded(state: State, award: Award, sizes: Sequence[int]) -> State:
    """The holder keeps it while level for the lead. Otherwise it goes to a sole leader, or to nobody."""
    holder: Seat | None = getattr(state, award)
    enough = max(*sizes, getattr(state.options, award))
    leaders = [seat for seat, size in enumerate(sizes) if size == enough]
    if holder in leaders:
        return state
    if holder is not None:
        state = replace(state, **{award: None}).noting(AwardLost(holder, award))
    if len(leaders) == 1:
        state = replace(state, **{award: leaders[0]}).noting(AwardWon(leaders[0], award))
    return state


def with_scores_updated(before: State, state: State) -> State:
    """After any move: notes whose score changed, and ends the game if the seat in turn has the target."""
    changed = [seat for seat in state.order if points(state, seat) != points(before, seat)]
    # An award can change several scores in one move. Whoever had more before it counts as the earlier.
    for seat in sorted(changed, key=lambda seat: -points(before, seat)):
        state = state.with_player(seat, scored_at=1 + max(player.scored_at for player in state.players))
    seat = state.turn.seat
    if state.phase != "over" and points(state, seat) >= state.options.target:
        return replace(state.with_turn(free_roads=0), phase="over", winner=seat).noting(Won(seat))
    return state


def score(state: State) -> Score:
    totals = tuple(points(state, seat) for seat in range(len(state.players)))
    ranks = [
        (seat != state.winner, -totals[seat], player.scored_at) for seat, player in enumerate(state.players)
    ]
    return Score(totals, tuple(1 + sum(other < own for other in ranks) for own in ranks))
