"""A report's voice recording: who may attach it, who may play it, and when it is deleted."""

from ladderhall.core.message import in_seconds
from ladderhall.core.refusal import Refusal
from ladderhall.core.voice.audio import MEDIA_TYPE, check_wav
from ladderhall.services import deadlines
from ladderhall.services.accounts import access, audit
from ladderhall.services.hall import Work
from ladderhall.store.accounts.keys import Key
from ladderhall.store.moderation import recordings, reports, restrictions
from ladderhall.store.moderation.recordings import Recording
from ladderhall.store.moderation.reports import Report


def require_attachable(work: Work, report: str, player: str) -> Report:
    found = reports.find(work.db, report)
    # The same answer for another's report as for none, so that nobody can tell that they were reported.
    if found is None or found.reporter != player:
        raise Refusal("not_found.own_report")
    access.living_player(work, found.player)
    if found.recorded:
        raise Refusal("already_recorded.report")
    within = work.hall.rulebook.recordings.attach_within
    if work.now >= deadlines.after(work, found.at, within):
        raise Refusal("recording_too_late.report", seconds=in_seconds(within))
    return found


def attach(work: Work, report: str, player: str, audio: bytes) -> None:
    found, rules = require_attachable(work, report, player), work.hall.rulebook.recordings
    check_wav(audio, rules.length)
    if not recordings.add(
        work.db, report, found.player, Recording(MEDIA_TYPE, audio), work.now + rules.kept_for
    ):
        raise Refusal("already_recorded.report")


def play_to_moderator(work: Work, report: str, key: Key) -> Recording:
    access.require_role(key, "moderator")
    recording, found = _kept(work, report), reports.find(work.db, report)
    assert found, "a recording has a report"
    audit.record(work, key, "recording.played", found.player, f"Report {report}")
    return recording


def play_to_player(work: Work, report: str, player: str) -> Recording:
    found = reports.find(work.db, report)
    cited = any(held.report == report for held in restrictions.holding(work.db, player, work.now))
    if found is None or found.player != player or not cited:
        raise Refusal("forbidden.recording")
    return _kept(work, report)


def expire(work: Work, report: str) -> None:
    recordings.remove(work.db, report)


def _kept(work: Work, report: str) -> Recording:
    if (recording := recordings.find(work.db, report, work.now)) is None:
        raise Refusal("not_found.recording")
    return recording
