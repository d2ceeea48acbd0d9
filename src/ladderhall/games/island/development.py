"""Buying and playing development cards."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from msgspec.structs import replace

from ladderhall.game import IllegalMove, Rng
from ladderhall.games.island.bank import known_piles, lacking
from ladderhall.games.island.building import with_free_roads
from ladderhall.games.island.cards import (
    DEVELOPMENTS,
    RESOURCES,
    Cards,
    Development,
    Resource,
    as_cards,
    covers,
    drawn_from,
    only,
)
from ladderhall.games.island.log import Bought, Monopolised, Played
from ladderhall.games.island.moves import CardPlay, PlayKnight, PlayMonopoly, PlayPlenty, PlayRoadBuilding
from ladderhall.games.island.scoring import awarded
from ladderhall.games.island.state import State


def buy(state: State, rng: Rng) -> State:
    if not any(state.for_sale):
        raise IllegalMove("There are no development cards left.")
    seat = state.turn.seat
    state = state.paying(seat, state.options.costs.card)
    drawn = drawn_from(state.for_sale, rng)
    left = tuple(count - (kind == drawn) for kind, count in enumerate(state.for_sale))
    state = replace(state, for_sale=left).with_turn(cards_bought=state.turn.cards_bought + 1)
    card = DEVELOPMENTS[drawn]
    return state.with_player(seat, cards=(*state.active.cards, card)).noting(Bought(seat, card))


def plays_left(state: State) -> int:
    return state.options.cards_per_turn - state.turn.cards_played


def playable(state: State) -> set[Development]:
    """The kinds that the seat in turn may play now."""
    if not plays_left(state) or state.turn.free_roads or state.offer or state.phase not in ("roll", "main"):
        return set()
    return set(_from_earlier_turns(state)) - {"point"}


def card_moves(state: State) -> Iterator[CardPlay]:
    kinds = playable(state)
    if "knight" in kinds:
        yield PlayKnight()
    if "road_building" in kinds:
        yield PlayRoadBuilding()
    if "plenty" in kinds:
        yield from map(PlayPlenty, _plenty_choices(state))
    if "monopoly" in kinds:
        yield from map(PlayMonopoly, RESOURCES)


def play_card(state: State, move: CardPlay) -> State:
    seat = state.turn.seat
    match move:
        case PlayKnight():
            state = _spending(state, "knight").with_player(seat, knights=state.active.knights + 1)
            state = awarded(state, "largest_army", [player.knights for player in state.players])
            return replace(state, phase="robber")
        case PlayRoadBuilding():
            return with_free_roads(_spending(state, "road_building"), state.options.free_roads)
        case PlayPlenty(cards):
            spent = _spending(state, "plenty")
            if cards not in _plenty_choices(state):
                raise IllegalMove(f"Choose {_plenty_size(state)} of the cards that the bank holds.")
            return spent.collecting(seat, cards) if covers(state.bank, cards) else lacking(state, cards)
        case PlayMonopoly(resource):
            return _monopolise(_spending(state, "monopoly"), resource)


def _from_earlier_turns(state: State) -> tuple[Development, ...]:
    cards = state.active.cards
    return cards[: len(cards) - state.turn.cards_bought]


def _spending(state: State, card: Development) -> State:
    seat, kept = state.turn.seat, list(state.active.cards)
    if card not in kept:
        raise IllegalMove("You do not hold that card.")
    if not plays_left(state):
        raise IllegalMove("You may play no more development cards in this turn.")
    if card not in _from_earlier_turns(state):
        raise IllegalMove("A card cannot be played in the turn in which it was bought.")
    kept.remove(card)
    state = state.with_turn(cards_played=state.turn.cards_played + 1)
    return state.with_player(seat, cards=tuple(kept)).noting(Played(seat, card))


def _plenty_size(state: State) -> int:
    return min(state.options.plenty, sum(state.bank))


def _plenty_choices(state: State) -> list[Cards]:
    picks = combinations_with_replacement(RESOURCES, _plenty_size(state))
    choices = (as_cards([pick.count(kind) for kind in RESOURCES]) for pick in picks)
    piles = known_piles(state)
    return [cards for cards in choices if covers(piles, cards)]


def _monopolise(state: State, resource: Resource) -> State:
    seat = state.turn.seat
    taken = tuple(0 if other == seat else player.hand[resource] for other, player in enumerate(state.players))
    for other, count in enumerate(taken):
        state = state.passing(only(resource, count), other, seat)
    return state.noting(Monopolised(seat, resource, taken))
