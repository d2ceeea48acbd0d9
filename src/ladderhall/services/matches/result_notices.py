"""Tells players how a match ended, unless they saw it end."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ladderhall.core.matches.table import inputs
from ladderhall.core.matches.table.state import Table
from ladderhall.services.accounts.notices import summary
from ladderhall.services.hall import Work
from ladderhall.services.updates import Snapshot
from ladderhall.store.accounts import notices
from ladderhall.store.matches.tables import Logged


def send(
    work: Work, changed: Sequence[tuple[Table | None, Snapshot]], log: Sequence[Logged], in_bulk: bool
) -> None:
    """`changed` has each table as it was stored, or None for a new one, and as it is now.

    Matches that are voided `in_bulk` give each player one notice of the correction, in place of these.
    """
    ended = {now.table.match.id: (before, now) for before, now in changed if _just_ended(before, now.table)}
    if not ended:
        return
    last_inputs = {logged.match: logged.input for logged in log}
    rows: defaultdict[notices.NoticeKind, list[dict[str, object]]] = defaultdict(list)
    superseded: defaultdict[str | None, list[str]] = defaultdict(list)
    for id_, (before, now) in ended.items():
        match, ladder = now.table.match, now.rules.mode.ladder
        void = match.state == "void"
        # A player has many such matches at once, and this may be all that they hear of one's end.
        cause = notices.OF_CORRESPONDENCE if now.rules.mode.correspondence else None
        if void and before and not before.live:
            notices.settle_result(work.db, list(match.people.values()), id_, work.now)
        for seat, player in match.people.items():
            if in_bulk or _knows(before, now, seat, last_inputs.get(id_)) or not _matters(now, seat):
                continue
            awards = [a for a in match.awards if a.seat == seat and (not void or a.reason == "correction")]
            rows["void" if void else "result"].append(
                {
                    "player": player,
                    "match": id_,
                    "ladder": ladder,
                    "cause": cause,
                    "place": match.places[match.seats[seat].side] if match.places else None,
                    "change": sum(award.change for award in awards) if ladder or void else None,
                }
            )
            if not void and cause is None:
                superseded[ladder].append(player)
    # Otherwise a client that acknowledges nothing would gather one for every live match.
    for ladder, players in superseded.items():
        notices.settle_live_results(work.db, players, ladder, work.now)
    for kind, theirs in rows.items():
        for notice in notices.add_each(work.db, kind, work.now, theirs):
            now = ended[notice.match or ""][1]
            about = summary(now.table.match, now.rules, notice.player)
            work.updates.append(replace(notice, match_summary=about))


def _just_ended(before: Table | None, after: Table) -> bool:
    """An expired match may still get its result."""
    if after.live or after.match.expired:
        return False
    return before is None or before.match.expired or before.match.state != after.match.state


def _knows(before: Table | None, now: Snapshot, seat: int, last_input: object) -> bool:
    match = now.table.match
    if match.annulled:
        return False
    if now.rules.mode.external:
        # The game shows its own result, but not that the hall has voided it.
        return match.seats[seat].at_table and (match.state != "void" or match.never_started)
    if before is None:
        return True
    # A game's new version comes with a restart, which has cut everyone off.
    if not before.live or before.held_at is not None or now.rules.is_lost(before):
        return False
    by_someone = inputs.Move | inputs.Leave | inputs.Offer
    ended_it = isinstance(last_input, by_someone) and last_input.player == match.people[seat]
    return ended_it or (before.chairs[seat].unseen is None and not now.rules.mode.correspondence)


def _matters(now: Snapshot, seat: int) -> bool:
    match = now.table.match
    if match.origin.kind == "tournament":
        # The tournament itself tells those who did not turn up, and those whose match it has undone.
        return not match.never_started and (match.state, match.ended_by) != ("void", "bracket")
    if now.rules.mode.ladder or match.state == "void":
        return True
    return match.origin.kind != "solo" and match.outcome(seat) not in ("left", "abandoned")
