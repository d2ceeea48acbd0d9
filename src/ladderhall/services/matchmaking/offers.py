"""Offers of a draw or a rematch. They are in this feature because a rematch starts a match."""

from dataclasses import replace

from ladderhall.core.matches.record import Origin
from ladderhall.core.matches.table import inputs, offers
from ladderhall.services.accounts.notices import summary
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matches.play import Answer
from ladderhall.services.matchmaking import arranged
from ladderhall.services.updates import Snapshot
from ladderhall.store.accounts import notices


def answer(work: Work, match: str, input_: inputs.Offer | inputs.Decline) -> Answer:
    """A rematch that cannot start is refused whole, so the offer that was accepted still stands."""
    (answered,) = play.apply(work, [TableInput(match, input_)])
    snapshot = answered.snapshot
    if answered.refusal or snapshot is None or input_.kind == "draw":
        return answered
    if isinstance(input_, inputs.Offer) and offers.standing(snapshot.table, "rematch", work.now):
        answered = _follow_rematch(work, snapshot, input_.player) or answered
    if snapshot.rules.mode.correspondence and answered.snapshot:
        _tell_of_rematch(work, answered.snapshot)
    return answered


def _tell_of_rematch(work: Work, ended: Snapshot) -> None:
    """An ended match is in nobody's list, so those who have yet to answer an offer have a notice of it."""
    match, offer = ended.table.match, offers.standing(ended.table, "rematch", work.now)
    asked = {player for seat, player in match.people.items() if offer and seat not in offer.seats}
    notices.settle_rematch(work.db, set(match.people.values()) - asked, match.id, work.now)
    # A repeat of the request must not tell them again.
    if offer and len(offer.seats) == 1 and any(update is ended for update in work.updates):
        told = notices.add(work.db, sorted(asked), "rematch", work.now, match=match.id, stale_at=offer.until)
        for notice in told:
            work.updates.append(replace(notice, match_summary=summary(match, ended.rules, notice.player)))


def _follow_rematch(work: Work, ended: Snapshot, asker: str) -> Answer | None:
    match, played = ended.table.match, ended.rules.mode
    players, rated = offers.swapped(ended.table, played), played.ladder is not None
    if not offers.agreed(ended.table, "rematch", work.now):
        # Nobody is sent an offer that they could not accept, least of all from someone whom they blocked.
        arranged.require_able(work, match.mode, players, asker, rated)
        return None
    room = work.hall.mode(match.mode).room
    chosen = {
        key: value for key, value in played.options.items() if room and value in room.choices.get(key, ())
    }
    started = arranged.start(work, match.mode, players, Origin("rematch", match.id), asker, rated, chosen)
    return play.apply(work, [TableInput(match.id, inputs.Rematched(started.table.match.id))])[0]
