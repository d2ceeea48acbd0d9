"""Builds a view from the state. Nothing else reaches a player, so all that is hidden is left out here."""

from msgspec.structs import replace

from ladderhall.game import Seat
from ladderhall.games.island.bank import known_piles
from ladderhall.games.island.board import trade_rates
from ladderhall.games.island.cards import NOTHING
from ladderhall.games.island.development import playable, plays_left
from ladderhall.games.island.log import Happening, secrets
from ladderhall.games.island.scoring import public_points
from ladderhall.games.island.state import State
from ladderhall.games.island.view import HeldCard, SeatFacts, View
from ladderhall.games.latest import kept_for_latest

_secrets = kept_for_latest(secrets)


def shown_to(seat: Seat | None, state: State) -> View:
    public = _public(state)
    if seat is None:
        return public
    return replace(
        public,
        seat=seat,
        hand=state.players[seat].hand,
        cards=_held_cards(state, seat),
        rates=trade_rates(state.board, seat, state.options),
        log=_log(state, seat),
    )


@kept_for_latest
def _public(state: State) -> View:
    turn = state.turn
    return View(
        seat=None,
        options=state.options,
        board=state.board,
        order=state.order,
        turn=turn.seat,
        turn_number=turn.number,
        phase=state.phase,
        dice=state.dice,
        rolled=turn.rolled,
        plays_left=plays_left(state),
        free_roads=turn.free_roads,
        offer=state.offer,
        offers_left=state.options.offers_per_turn - turn.offers_made,
        hand=NOTHING,
        cards=(),
        rates=trade_rates(state.board, None, state.options),
        bank=known_piles(state),
        cards_left=sum(state.for_sale),
        players=tuple([_facts(state, other) for other in range(len(state.players))]),
        longest_road=state.longest_road,
        largest_army=state.largest_army,
        winner=state.winner,
        log=_log(state, None),
        log_start=state.logged - len(state.log),
    )


def _log(state: State, seat: Seat | None) -> tuple[Happening, ...]:
    log = list(state.log)
    for at, knowing, for_others in _secrets(state.log):
        if seat not in knowing:
            log[at] = for_others
    return tuple(log)


def _held_cards(state: State, seat: Seat) -> tuple[HeldCard, ...]:
    if not (cards := state.players[seat].cards):
        return ()
    if seat != state.turn.seat:
        return tuple(HeldCard(card, new=False, playable=False) for card in cards)
    old, kinds = len(cards) - state.turn.cards_bought, playable(state)
    return tuple(HeldCard(card, at >= old, at < old and card in kinds) for at, card in enumerate(cards))


def _facts(state: State, seat: Seat) -> SeatFacts:
    player, pieces, options = state.players[seat], state.board.pieces[seat], state.options
    return SeatFacts(
        points=public_points(state, seat),
        point_cards=player.cards.count("point") if state.phase == "over" else None,
        resource_cards=sum(player.hand),
        development_cards=len(player.cards),
        knights=player.knights,
        road_length=player.road_length,
        roads_left=options.roads - len(pieces.roads),
        settlements_left=options.settlements - len(pieces.settlements),
        cities_left=options.cities - len(pieces.cities),
        owes=player.owes,
    )
