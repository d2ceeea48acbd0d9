"""Offers of a draw or a rematch. One stands until everyone has agreed to it, or anyone has declined it.

A move by someone who has not agreed to a draw declines it. A rematch that everyone has agreed to stays on
the table until a service has started it.
"""

from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.table import rounds
from ladderhall.core.matches.table.state import Offer, Table
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY, MINUTE
from ladderhall.rulebook.matches import OfferKind, Pace
from ladderhall.rulebook.modes import Mode

MOST_OFFERS = 3
"""Of each kind, by each player, in one match."""
_REMATCH_WITHIN: dict[Pace, int] = {"live": DAY, "correspondence": 7 * DAY}
# A live match starts at once, so whoever offered it must still be there.
_REMATCH_STANDS: dict[Pace, int] = {"live": 2 * MINUTE, "correspondence": 7 * DAY}


def made(table: Table, seat: int, kind: OfferKind, mode: Mode, now: int) -> Table:
    """Makes the offer, or agrees to the one that stands. A repeat changes nothing."""
    if kind == "rematch" and table.rematch:
        return table
    if refusal := obstacle(table, seat, kind, mode, now):
        raise refusal
    if (offer := standing(table, kind, now)) is None:
        offer = Offer(kind, (seat,), now + _REMATCH_STANDS[mode.pace] if kind == "rematch" else None)
        table = replace(table, offered=(*table.offered, (kind, seat)))
    elif seat not in offer.seats:
        offer = replace(offer, seats=(*offer.seats, seat))
    table = replace(table, offers=(*declined(table, kind).offers, offer))
    if kind == "draw" and agreed(table, kind, now):
        if _too_early_to_rate(table, mode):
            return rounds.ended(table, record.voided(table.match, now, "aborted"))
        return rounds.finished(table, table.match, record.drawn(table.match), "agreement", now)
    return table


def obstacle(table: Table, seat: int, kind: OfferKind, mode: Mode, now: int) -> Refusal | None:
    """Why this seat can neither make that offer nor agree to it."""
    match = table.match
    if kind not in mode.offers:
        return Refusal("cannot_offer.not_in_mode", kind=kind)
    if kind == "draw":
        if not match.live:
            return Refusal("match_over.ended")
        if match.seats[seat].released:
            return Refusal("seat_released.yours")
        # Nobody could speak for such a side, and the others would escape a loss to it.
        if len({match.seats[own].side for own in match.people}) < len(match.totals):
            return Refusal("cannot_offer.bots", kind=kind)
        # It would abort the match, and with nobody at fault a tournament could not say who advances.
        if match.origin.kind == "tournament" and _too_early_to_rate(table, mode):
            return Refusal("cannot_offer.too_early")
    elif match.live:
        return Refusal("match_not_over.rematch")
    elif match.origin.kind == "tournament":
        return Refusal("cannot_offer.tournament")
    elif len(match.people) < len(match.seats):
        return Refusal("cannot_offer.bots", kind=kind)
    if standing(table, kind, now):
        return None
    if kind == "rematch" and (table.rematch or now >= (match.ended_at or 0) + _REMATCH_WITHIN[mode.pace]):
        return Refusal("cannot_offer.too_late")
    if table.offered.count((kind, seat)) >= MOST_OFFERS:
        return Refusal("too_many_offers.match", kind=kind, most=MOST_OFFERS)
    return None


def _too_early_to_rate(table: Table, mode: Mode) -> bool:
    """A draw moves ratings, which a match that someone has not begun to play must not do."""
    playing = (seat for seat in table.match.people if not table.match.seats[seat].forfeited)
    return mode.ladder is not None and not all(table.chairs[seat].moved for seat in playing)


def standing(table: Table, kind: OfferKind, now: int) -> Offer | None:
    return next((o for o in table.offers if o.kind == kind and (o.until is None or now < o.until)), None)


def agreed(table: Table, kind: OfferKind, now: int) -> bool:
    """Someone who has forfeited has no say in a draw."""
    match, offer = table.match, standing(table, kind, now)
    asked = {seat for seat in match.people if kind == "rematch" or not match.seats[seat].forfeited}
    return offer is not None and asked <= set(offer.seats)


def declined(table: Table, kind: OfferKind) -> Table:
    return replace(table, offers=tuple(offer for offer in table.offers if offer.kind != kind))


def after_move(table: Table, seat: int) -> Table:
    return replace(table, offers=tuple(offer for offer in table.offers if seat in offer.seats))


def swapped(table: Table, mode: Mode) -> list[str]:
    """Who sits where in the rematch. Each side moves on to the next one's seats, if they are as many."""
    people, sides = table.match.people, mode.sides
    if len(set(map(len, sides))) > 1:
        return [people[(seat - 1) % len(people)] for seat in range(len(people))]
    pairs = (zip(sides[number], sides[number - 1], strict=True) for number in range(len(sides)))
    came_from = {new: old for side in pairs for new, old in side}
    return [people[came_from[seat]] for seat in range(len(people))]
