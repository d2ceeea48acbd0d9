"""What a seat cannot know, stated apart from the views so that the two can be held against each other."""

from itertools import takewhile

from msgspec.structs import replace

from ladderhall.game import Rng, Seat
from ladderhall.games.island.cards import DEVELOPMENTS, RESOURCES, Cards, as_cards
from ladderhall.games.island.log import Bought, Discarded, Happening, Lacked, Robbed
from ladderhall.games.island.moves import Discard
from ladderhall.games.island.state import State

_TALLEST = 99


def reshuffled(state: State, viewer: Seat | None, rng: Rng) -> State:
    """Only the sizes of other hands and of the decks are kept, and the piles that everyone saw counted."""
    since_discard = takewhile(lambda entry: not isinstance(entry, Discarded), reversed(state.log))
    counted = {kind for entry in since_discard if isinstance(entry, Lacked) for kind in entry.short}
    face_down = [kind for kind in RESOURCES if kind not in counted]
    bank = list(state.bank)
    # Nothing is discarded in the opening.
    if state.turn.number and not state.options.open_bank and len(face_down) > 1:
        # A whole pile is moved, since it is an empty one that is most likely to show.
        emptied, filled = rng.shuffled(face_down)[:2]
        moved = min(bank[emptied], _TALLEST - bank[filled])
        bank[emptied] -= moved
        bank[filled] += moved
    for seat, player in enumerate(state.players):
        if seat != viewer:
            hand, cards = _pile(sum(player.hand), rng), tuple(rng.choice(DEVELOPMENTS) for _ in player.cards)
            state = state.with_player(seat, hand=hand, cards=cards, scored_at=rng.below(99))
    return replace(
        state,
        bank=as_cards(bank),
        for_sale=_pile(sum(state.for_sale), rng),
        dice_drawn=tuple(rng.shuffled(range(36))[: len(state.dice_drawn)]),
        log=tuple(_retold(entry, viewer, rng) for entry in state.log),
    )


def discards(state: State, seat: Seat) -> list[Discard]:
    """For each resource, the discard that sheds all it can of that one first. An open bank hides none."""
    player, found = state.players[seat], []
    held = [kind for kind in RESOURCES for _ in range(player.hand[kind])]
    for first in RESOURCES if player.owes and not state.options.open_bank else ():
        shed = sorted(held, key=first.__ne__)[: player.owes]
        found.append(Discard(as_cards([shed.count(kind) for kind in RESOURCES])))
    return found


def _pile(size: int, rng: Rng) -> Cards:
    cards = [rng.choice(RESOURCES) for _ in range(size)]
    return as_cards([cards.count(kind) for kind in RESOURCES])


def _retold(entry: Happening, viewer: Seat | None, rng: Rng) -> Happening:
    match entry:
        case Robbed(seat, victim) if viewer not in (seat, victim):
            return replace(entry, resource=rng.choice(RESOURCES))
        case Discarded(seat, count) if seat != viewer:
            return replace(entry, cards=_pile(count, rng))
        case Bought(seat) if seat != viewer:
            return replace(entry, card=rng.choice(DEVELOPMENTS))
    return entry
