"""What players learn of the bank.

Discards go into its piles, so a pile's size would give them away, even if it only said "empty". Nor may a
list of moves or a refusal tell of it. So anything may be asked for, and asking commits the player. If the
bank cannot pay, nothing changes hands, and that pile is counted in front of everyone until the next discard.
"""

from ladderhall.games.island.cards import RESOURCES, Cards, Resource, as_cards
from ladderhall.games.island.log import Discarded, Lacked
from ladderhall.games.island.state import State


def known_piles(state: State) -> Cards:
    """A pile that has not been counted is taken to be as tall as any is shown."""
    shown, counted = state.options.bank_shown, _counted(state)
    return as_cards([min(state.bank[kind], shown) if kind in counted else shown for kind in RESOURCES])


def lacking(state: State, asked: Cards) -> State:
    short = tuple(kind for kind in RESOURCES if asked[kind] > state.bank[kind])
    return state.noting(Lacked(state.turn.seat, short))


def _counted(state: State) -> set[Resource]:
    if state.options.open_bank:
        return set(RESOURCES)
    counted: set[Resource] = set()
    for happening in reversed(state.log):
        if type(happening) is Discarded:
            break
        if type(happening) is Lacked:
            counted.update(happening.short)
    return counted
