"""Discards on the robber's roll, and the robber's move."""

from msgspec.structs import replace

from ladderhall.game import IllegalMove, Rng, Seat
from ladderhall.games.island.cards import RESOURCES, Cards, as_cards, drawn_from, minus, only
from ladderhall.games.island.geometry import CORNER_HEXES, HEXES, Hex
from ladderhall.games.island.log import Discarded, Robbed, RobberMoved
from ladderhall.games.island.moves import Discard, MoveRobber
from ladderhall.games.island.scoring import public_points
from ladderhall.games.island.state import Player, State


def start_discards(state: State) -> State:
    for seat, player in enumerate(state.players):
        if (held := sum(player.hand)) > state.options.safe_cards:
            state = state.with_player(seat, owes=held * state.options.discard_percent // 100)
    return _awaiting_discards(state)


def plain_discard(player: Player) -> Discard:
    """From the tallest piles."""
    kept, dropped = list(player.hand), [0] * len(RESOURCES)
    for _ in range(player.owes):
        tallest = kept.index(max(kept))
        kept[tallest] -= 1
        dropped[tallest] += 1
    return Discard(as_cards(dropped))


def drawn_discard(player: Player, rng: Rng) -> Cards:
    kept = player.hand
    for _ in range(player.owes):
        kept = minus(kept, only(drawn_from(kept, rng)))
    return minus(player.hand, kept)


def discard(state: State, seat: Seat, cards: Cards) -> State:
    owes = state.players[seat].owes
    if sum(cards) != owes:
        raise IllegalMove(f"You must discard exactly {owes} of your cards, not {sum(cards)}.")
    state = state.paying(seat, cards).with_player(seat, owes=0)
    return _awaiting_discards(state.noting(Discarded(seat, owes, cards)))


def robber_moves(state: State) -> list[MoveRobber]:
    return [MoveRobber(at, victim) for at, victims in _targets(state).items() for victim in victims or [None]]


def move_robber(state: State, move: MoveRobber, rng: Rng) -> State:
    seat, victim = state.turn.seat, move.victim
    victims = _targets(state).get(move.hex)
    if victims is None and move.hex == state.board.robber:
        raise IllegalMove("The robber must move to another hex.")
    if victims is None:
        spares = state.options.robber_spares
        raise IllegalMove(f"The robber may not go beside an opponent who shows {spares} points or fewer.")
    if victim not in (victims or [None]):
        raise IllegalMove(
            "Choose an opponent who has a building at that hex and a card to take."
            if victims
            else "Nobody at that hex can be robbed."
        )
    state = replace(state, board=replace(state.board, robber=move.hex)).noting(RobberMoved(seat, move.hex))
    if victim is not None:
        resource = RESOURCES[drawn_from(state.players[victim].hand, rng)]
        state = state.passing(only(resource), victim, seat).noting(Robbed(seat, victim, resource))
    return state.resumed()


def _awaiting_discards(state: State) -> State:
    return replace(state, phase="discard" if any(player.owes for player in state.players) else "robber")


def _targets(state: State) -> dict[Hex, list[Seat | None]]:
    """Where the robber may go, and who can be robbed there."""
    victims: list[list[Seat | None]] = [[] for _ in HEXES]
    barred = {state.board.robber}
    for seat, pieces in enumerate(state.board.pieces):
        if seat == state.turn.seat:
            continue
        beside = {at for corner in pieces.settlements + pieces.cities for at in CORNER_HEXES[corner]}
        if public_points(state, seat) <= state.options.robber_spares:
            barred |= beside
        elif any(state.players[seat].hand):
            for at in beside:
                victims[at].append(seat)
    allowed = [at for at in HEXES if at not in barred] or [state.board.terrain.index(None)]
    return {at: victims[at] for at in allowed}
