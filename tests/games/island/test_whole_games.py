"""What must hold at every moment of a game."""

from itertools import pairwise, product
from typing import get_args

import msgspec
import pytest

from ladderhall.game import IllegalMove, Rng
from ladderhall.games.island import moves as kinds
from ladderhall.games.island.board import share
from ladderhall.games.island.cards import RESOURCES, only
from ladderhall.games.island.geometry import CORNER_HEXES, CORNERS, EDGE_CORNERS, HEXES
from ladderhall.games.island.log import Happening, Lacked
from tests.games.island.positions import ISLAND, after, phases, sampled_states, start, whole_games

PASSIVE = (
    kinds.Roll | kinds.DiscardBlind | kinds.MoveRobber | kinds.Decline | kinds.Withdraw | kinds.ForgoRoads
) | kinds.EndTurn


def by_brute_force(board, seat):
    """Grows every walk by a road at a time, until none can grow."""
    walls = {at for other, p in enumerate(board.pieces) if other != seat for at in p.settlements + p.cities}
    steps = [EDGE_CORNERS[road][::way] for road in board.pieces[seat].roads for way in (1, -1)]
    walks, length = [[step] for step in steps], 0
    while walks:
        length += 1
        walks = [
            [*walk, (a, b)]
            for walk, (a, b) in product(walks, steps)
            if a == walk[-1][1] and a not in walls and (a, b) not in walk and (b, a) not in walk
        ]
    return length


def test_the_games_meet_every_phase_and_happening():
    states = sampled_states(1)
    assert {phase for state in states for phase in phases(state).values()} == set(ISLAND.phases)
    # The bank is seldom asked for what it lacks, so that has tests of its own.
    assert {type(entry) for state in states for entry in state.log[-4:]} | {Lacked} == set(
        get_args(Happening)
    )


def test_no_resource_is_made_lost_or_owed():
    for state in sampled_states(1):
        piles = [state.bank, *(player.hand for player in state.players)]
        assert [sum(column) for column in zip(*piles, strict=True)] == [state.options.bank] * 5
        assert min(map(min, piles)) >= 0


def test_pieces_keep_to_their_limits_and_their_distance():
    for state in sampled_states(5):
        all_pieces, options = state.board.pieces, state.options
        for own in all_pieces:
            assert len(own.roads) <= options.roads
            assert len(own.settlements) <= options.settlements
            assert len(own.cities) <= options.cities
        roads = [road for own in all_pieces for road in own.roads]
        built = [corner for own in all_pieces for corner in own.settlements + own.cities]
        assert (len(set(roads)), len(set(built))) == (len(roads), len(built))
        assert not any(a in built and b in built for a, b in EDGE_CORNERS)


def test_road_lengths_and_the_award_agree_with_brute_force():
    for game in whole_games():
        for before, state in pairwise(game):
            if state.board.pieces != before.board.pieces:
                lengths = [by_brute_force(state.board, seat) for seat in range(len(state.players))]
                assert [player.road_length for player in state.players] == lengths
                if state.longest_road is None:
                    assert max(lengths) < 5 or lengths.count(max(lengths)) > 1
                else:
                    assert lengths[state.longest_road] == max(lengths) >= 5


def test_every_listed_move_is_accepted_as_it_comes_off_the_wire():
    decoder = msgspec.json.Decoder(ISLAND.move_type)
    for state in sampled_states(3):
        for seat in state.order:
            moves = ISLAND.moves(state, seat)
            assert bool(moves) == (seat in ISLAND.prompts(state))
            for move in moves:
                assert after(state, decoder.decode(msgspec.json.encode(move)), seat=seat) != state


def test_every_unlisted_move_is_refused():
    bare = (
        kinds.Roll,
        kinds.BuyCard,
        kinds.PlayKnight,
        kinds.PlayRoadBuilding,
        kinds.ForgoRoads,
        kinds.EndTurn,
    )
    candidates = {
        *(kind() for kind in bare),
        *map(kinds.BuildRoad, range(len(EDGE_CORNERS))),
        *(kind(corner) for kind in (kinds.BuildSettlement, kinds.BuildCity) for corner in CORNERS),
        *(kinds.MoveRobber(at, victim) for at in HEXES for victim in (None, 0, 1)),
        *(kinds.BankTrade(give, take) for give in RESOURCES for take in RESOURCES),
        *map(kinds.PlayMonopoly, RESOURCES),
        *(kinds.PlayPlenty(only(kind, 2)) for kind in RESOURCES),
    }
    rng = Rng(0)
    for state in sampled_states(25):
        for seat in ISLAND.prompts(state):
            for move in candidates.difference(ISLAND.moves(state, seat)):
                with pytest.raises(IllegalMove):
                    ISLAND.play(state, seat, move, rng)


def test_views_stay_small():
    for state in sampled_states(7):
        assert len(msgspec.json.encode(ISLAND.view(state, 0))) < 7000


def test_a_happening_keeps_its_number_from_view_to_view():
    seen = {}
    for state in whole_games()[0][::5]:
        view = ISLAND.view(state, 0)
        for number, entry in enumerate(view.log, view.log_start):
            assert seen.setdefault(number, entry) == entry
    assert (len(view.log), list(seen)) == (64, list(range(len(seen))))


def test_final_places_are_distinct():
    for *_, last in whole_games():
        assert sorted(ISLAND.score(last).places) == list(range(1, len(last.players) + 1))


def autoplayed(state):
    seat = max(ISLAND.prompts(state))
    move = ISLAND.autoplay(ISLAND.view(state, seat), ISLAND.moves(state, seat))
    assert state.turn.number == 0 or isinstance(move, PASSIVE)
    return after(state, move, seat=seat, seed=state.logged)


def test_autoplay_ends_any_turn_without_building_buying_trading_or_playing_a_card():
    awkward = [state for state in sampled_states(1) if state.turn.free_roads]
    assert awkward
    for state in [*awkward, *sampled_states(4)]:
        number, steps = state.turn.number, 0
        while state.turn.number == number and state.phase != "over":
            state, steps = autoplayed(state), steps + 1
            assert steps <= 16


def test_autoplay_alone_opens_soundly_and_reaches_the_turn_limit():
    state = start(turn_limit=60)
    while ISLAND.prompts(state):
        state = autoplayed(state)
        if state.phase == "main" and sum(state.dice) == 7:
            assert not share(state.board.pieces[state.turn.seat], state.board.robber, state.options)
    assert (state.turn.number, ISLAND.score(state).points) == (60, (2, 2, 2, 2))
    assert all(len(CORNER_HEXES[at]) > 1 for own in state.board.pieces for at in own.settlements)
