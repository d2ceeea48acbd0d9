"""Players' reports and moderators' actions. Nothing here is automatic."""

from dataclasses import replace

from ladderhall.core import ids
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.services.accounts import access, audit
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.ladders import disqualifying
from ladderhall.services.matches.batch import Batch
from ladderhall.services.matchmaking import matching, queues
from ladderhall.services.moderation import restrictions
from ladderhall.services.tournaments import director, registration
from ladderhall.services.updates import Alarm, Snapshot
from ladderhall.store.accounts.keys import Key
from ladderhall.store.matches import tables
from ladderhall.store.matchmaking import tickets
from ladderhall.store.moderation import reports
from ladderhall.store.moderation import restrictions as stored_restrictions
from ladderhall.store.moderation.reports import Report, ReportKind
from ladderhall.store.moderation.restrictions import Restriction, RestrictionKind

_FOR_GOOD = 100 * 365 * 86_400


def report(
    work: Work, reporter: str, player: str, match: str, kind: ReportKind, text: str, id_: str | None = None
) -> Report:
    """A repeat returns the first. It has the same `id_` or, without one, adds nothing to an open report."""
    access.living_player(work, reporter)
    stored = tables.load(work.db, [match]).get(match)
    if (
        stored is None
        or reporter == player
        or not {reporter, player} <= set(stored.table.match.people.values())
    ):
        raise Refusal("forbidden.report_stranger")
    # Always later than the last, so that closing those that a moderator has seen cannot close this one.
    at = max([work.now, *(last.at + 1 for last in reports.about(work.db, player, None, 1))])
    made = Report(id_ or work.new_id(), at, reporter, player, match, kind, text)
    if earlier := reports.find(work.db, id_) if id_ else reports.find_same(work.db, made):
        return earlier
    most = work.hall.rulebook.moderation.reports_per_day
    recent = reports.made_since(work.db, reporter, work.now - DAY)
    if len(recent) >= most:
        wait = recent[-most] + DAY - work.now
        raise Refusal("too_many_requests.reports", most=most, retry_after=-(-wait // 1000))
    reports.add(work.db, made)
    return made


def dismiss_reports(work: Work, key: Key, player: str, until: int | None = None) -> None:
    access.known_player(work, player)
    audit.record(work, key, "reports.dismissed", player, f"{reports.close(work.db, player, until)} open")


def restrict(
    work: Work,
    key: Key,
    player: str,
    kind: RestrictionKind,
    seconds: int,
    reason: str,
    cited: str | None = None,
    id_: str | None = None,
    reports_until: int | None = None,
) -> Restriction:
    """It closes the open reports about the player. A match in progress is played out."""
    if id_ and (earlier := stored_restrictions.find(work.db, id_)):
        return earlier
    access.living_player(work, player)
    if cited is not None and ((found := reports.find(work.db, cited)) is None or found.player != player):
        raise Refusal("invalid_request.report")
    audit.record(work, key, "restriction.created", player, f"{kind} for {seconds} s: {reason}")
    made = Restriction(id_ or work.new_id(), player, kind, seconds, reason, cited, work.now)
    # The player of a game's own server may never see a page of ours, on which to acknowledge it.
    return _impose(work, made if ids.ours(player) else made.started(work.now), reports_until)


def disqualify(work: Work, key: Key, player: str, reason: str) -> Restriction:
    """A restriction on ranked play that lasts until it is lifted, and that strikes out the player's wins."""
    if earlier := stored_restrictions.disqualification(work.db, player):
        return earlier
    access.known_player(work, player)
    disqualifying.follow(work.db, player, disqualified=True)
    work.updates.append(Alarm(work.now))
    return record_disqualification(work, key, player, reason)


def record_disqualification(work: Work, key: Key, player: str, reason: str) -> Restriction:
    """It leaves the ladders to its caller."""
    audit.record(work, key, "player.disqualified", player, reason)
    director.tell(work, "standing", [player])
    made = Restriction(work.new_id(), player, "ranked", _FOR_GOOD, reason, None, work.now, disqualifies=True)
    return _impose(work, made, None)


def reinstate(work: Work, key: Key, player: str) -> None:
    access.known_player(work, player)
    if found := stored_restrictions.disqualification(work.db, player):
        lift(work, key, found.id)


def _impose(work: Work, made: Restriction, reports_until: int | None) -> Restriction:
    restrictions.save(work, made)
    reports.close(work.db, player := made.player, reports_until)
    feed.record(work, [("restriction.created", feed.restriction_data(made))])
    if made.kind == "ranked":
        searches = tickets.all_among(work.db, [player])
        rated = [t for t in searches if (mode := matching.searched_mode(work, t.mode)[1]) and mode.ladder]
        queues.withdraw(work, rated, ())
        registration.bar(work, player)
    return made


def lift(work: Work, key: Key, restriction: str) -> Restriction:
    if (found := stored_restrictions.find(work.db, restriction)) is None:
        raise Refusal("not_found.restriction")
    if not found.holds(work.now):
        return found
    if found.disqualifies:
        audit.record(work, key, "player.reinstated", found.player, found.reason)
        disqualifying.follow(work.db, found.player, disqualified=False)
        director.tell(work, "standing", [found.player])
        work.updates.append(Alarm(work.now))
    else:
        audit.record(work, key, "restriction.lifted", found.player, f"{found.kind}: {found.reason}")
    feed.record(work, [("restriction.lifted", feed.restriction_data(found))])
    return restrictions.save(work, replace(found, lifted_at=work.now))


def void(work: Work, key: Key, match: str, reason: str) -> Snapshot:
    """Ends a live match, and takes it out of its ladder's record. A repeat changes nothing."""
    batch = Batch(work)
    changed = batch.void(match, "server" if key.role == "server" else "moderator")
    snapshot = batch.save()[match]
    if changed:
        audit.record(work, key, "match.voided", match, reason)
    return snapshot
