"""The roll, and what it pays."""

from msgspec.structs import replace

from ladderhall.game import Rng
from ladderhall.games.island.board import share
from ladderhall.games.island.cards import RESOURCES, as_cards
from ladderhall.games.island.log import Rolled
from ladderhall.games.island.robber import start_discards
from ladderhall.games.island.state import State

_PAIRS = tuple((first, second) for first in range(1, 7) for second in range(1, 7))


def roll(state: State, rng: Rng) -> State:
    drawn = state.dice_drawn
    card = rng.choice([card for card in range(len(_PAIRS)) if card not in drawn])
    # Ordinary dice are a deck that is made whole after every draw.
    draws = state.options.deck_draws if state.options.dice == "deck" else 1
    state = replace(state, dice_drawn=(*drawn, card) if len(drawn) + 1 < draws else ())
    return rolled(state, _PAIRS[card])


def rolled(state: State, dice: tuple[int, int]) -> State:
    board, number = state.board, sum(dice)
    claims = [[0] * len(RESOURCES) for _ in state.players]
    for at, resource in enumerate(board.terrain):
        if board.numbers[at] == number and at != board.robber and resource is not None:
            for claim, pieces in zip(claims, board.pieces, strict=True):
                claim[resource] += share(pieces, at, state.options)

    short = tuple(kind for kind in RESOURCES if sum(claim[kind] for claim in claims) > state.bank[kind])
    for kind in short:
        claimants = [claim for claim in claims if claim[kind]]
        for claim in claimants:
            claim[kind] = state.bank[kind] if len(claimants) == 1 else 0

    state = replace(state.with_turn(rolled=True), dice=dice, phase="main")
    state = state.noting(Rolled(state.turn.seat, dice, short))
    for seat in state.order:
        state = state.collecting(seat, as_cards(claims[seat]))
    return start_discards(state) if number == state.options.robber_roll else state
