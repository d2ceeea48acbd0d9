import io
import wave

import pytest

from tests.fixtures.harness import Caller, refusal

DAY = 24 * 60 * 60


def wav(seconds=1.0, rate=16_000, channels=1):
    file = io.BytesIO()
    with wave.open(file, "wb") as writing:
        writing.setparams((channels, 2, rate, 0, "NONE", ""))
        writing.writeframes(b"\x01\x02" * channels * int(seconds * rate))
    return file.getvalue()


class Case:
    def __init__(self, harness):
        self.harness = harness
        self.reporter, self.reported, self.bystander, _ = harness.table()
        body = {"player": self.reported.id, "match": self.reporter.match_id, "kind": "insults"}
        self.report = self.reporter.post("/reports", **body)["id"]
        self.path = f"/reports/{self.report}/recording"

    def put(self, audio, caller=None, media_type="audio/wav"):
        token = (caller or self.reporter).token
        headers = {"Content-Type": media_type} | ({"Authorization": f"Bearer {token}"} if token else {})
        return self.harness.run(self.harness.http.put(self.path, content=audio, headers=headers))

    def restrict(self, **citing):
        body = {"player": self.reported.id, "kind": "voice", "seconds": 5, "reason": "Insults"}
        return self.harness.admin.post("/restrictions", **body, **citing)["id"]

    def key(self, role):
        return Caller(self.harness, self.harness.admin.post("/keys", role=role)["key"])


@pytest.fixture
def case(harness):
    return Case(harness)


@pytest.mark.both_databases
def test_a_moderator_hears_the_one_recording_and_that_is_logged(harness, case):
    moderator, audio = case.key("moderator"), wav(30)
    assert moderator.refused("GET", case.path) == (404, "not_found")
    assert case.put(audio).status_code == 204
    assert refusal(case.put(wav())) == (409, "already_recorded")
    reply = moderator.send("GET", case.path)
    assert reply.content == audio
    assert (reply.headers["content-type"], reply.headers["cache-control"]) == ("audio/wav", "no-store")
    logged = harness.sql("SELECT key_name, subject FROM audit_log WHERE action = 'recording.played'")
    assert logged == [("moderator", case.reported.id)]


def test_the_reported_player_hears_it_only_while_a_restriction_cites_it(harness, case):
    case.put(wav())
    case.restrict()
    assert case.reported.refused("GET", case.path) == (403, "forbidden")
    restriction = case.restrict(report=case.report)
    assert case.reported.send("GET", case.path).content == wav()
    for caller in (case.reporter, case.bystander, case.key("server")):
        assert caller.refused("GET", case.path) == (403, "forbidden")
    assert harness.public.refused("GET", case.path) == (401, "unauthorized")
    case.reported.post(f"/restrictions/{restriction}/acknowledge")
    harness.advance(5)
    assert case.reported.refused("GET", case.path) == (403, "forbidden")


@pytest.mark.both_databases
def test_a_body_is_read_only_from_the_reporter_in_time_and_only_up_to_the_limit(harness, case):
    read = []

    async def large():
        for _ in range(100):
            read.append(64)
            yield bytes(64 * 1024)

    refused = [refusal(case.put(large(), by)) for by in (harness.public, harness.admin, case.reported)]
    assert (refused, read) == ([(401, "unauthorized"), (403, "forbidden"), (404, "not_found")], [])
    assert (refusal(case.put(large())), sum(read)) == ((413, "too_large"), 1024 + 64)
    assert refusal(case.reporter.send("POST", case.path, content=wav(30))) == (413, "too_large")
    harness.advance(300)
    assert refusal(case.put(wav())) == (409, "recording_too_late")


def test_only_plain_short_audio_is_taken(case):
    assert refusal(case.put(wav(), media_type="text/html")) == (415, "unsupported_audio")
    for bad in (b"", b"<script>" * 9, wav(0), wav(channels=2), wav(rate=100), wav()[:-2], wav() + b"LIST"):
        assert refusal(case.put(bad)) == (415, "unsupported_audio")
    assert refusal(case.put(wav(30.1, rate=8000))) == (413, "too_large")
    assert case.put(wav(), media_type="Audio/WAV; codecs=1").status_code == 204


@pytest.mark.both_databases
def test_a_recording_is_deleted_when_its_time_is_up(harness, case):
    harness.play_match(harness.in_order(harness.people))
    report = {"player": case.reported.id, "match": case.reporter.match_id, "kind": "other"}
    case.path = f"/reports/{case.reporter.post('/reports', **report)['id']}/recording"
    case.put(wav())
    harness.advance(30 * DAY - 1)
    assert harness.admin.send("GET", case.path).content == wav()
    harness.advance(1)
    assert harness.sql("SELECT report FROM recordings") == []
    assert harness.admin.refused("GET", case.path) == (404, "not_found")


def test_a_recording_goes_with_its_speakers_account(harness, case):
    assert case.put(wav()).status_code == 204
    harness.play_match(harness.in_order(harness.people))
    case.reported.call("DELETE", "/me")
    assert harness.admin.refused("GET", case.path) == (404, "not_found")
