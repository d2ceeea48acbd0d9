import pytest

from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook
from ladderhall.services import retention
from ladderhall.store import retention as stored
from ladderhall.store.accounts import notices
from tests.venue import GAMES, RULEBOOK

DAY = 86_400


def keeping(kept_for):
    return RULEBOOK.replace('kept_for = "90d"', f'kept_for = "{kept_for}"')


def ended_duel(venue):
    first, second = venue.duel()
    first.move_if_asked()
    second.leave()
    return first, second


def logged(venue, person):
    return venue.sql(f"SELECT count(*) FROM log WHERE match = '{person.match_id}'")[0][0]


def replay(person):
    return person.send("GET", f"/matches/{person.match_id}/replay").json()


def test_a_log_goes_at_its_age_and_the_result_and_the_ledger_stay(venue):
    old, _ = ended_duel(venue)
    venue.advance(DAY)
    newer, _ = ended_duel(venue)
    venue.advance(89 * DAY - 1)
    assert replay(old)["count"] == 2
    before = old.match() | {"now": None}, old.entries()
    venue.advance(1)
    assert (logged(venue, old), replay(newer)["count"]) == (0, 2)
    assert (replay(old)["status"], replay(old)["code"]) == (410, "replay_unavailable")
    assert "moves have been deleted" in replay(old)["detail"]
    assert (old.match() | {"now": None}, old.entries()) == before
    assert len(before[1]) == 1


def test_an_open_report_keeps_the_log_until_it_is_settled(venue):
    first, second = ended_duel(venue)
    other, _ = ended_duel(venue)
    first.post("/reports", player=second.id, match=first.match_id, kind="leaving")
    venue.advance(200 * DAY)
    assert (replay(first)["count"], logged(venue, other)) == (2, 0)
    venue.admin.post(f"/players/{second.id}/reports/dismiss")
    venue.advance(0)
    assert logged(venue, first) == 0


def test_a_shorter_time_applies_to_old_matches_and_never_to_a_live_one(open_venue):
    venue = open_venue(rulebook=keeping("forever"))
    old, _ = ended_duel(venue)
    venue.advance(1000 * DAY)
    live, _ = venue.duel()
    live.move_if_asked()
    assert replay(old)["count"] == 2
    venue.rulebook = keeping("0s")
    venue.restart(after=1)
    venue.advance(0)
    assert logged(venue, old) == 0 < logged(venue, live)


@pytest.mark.both_databases
def test_each_commit_deletes_a_bounded_part_and_no_part_is_shown(open_venue, monkeypatch):
    monkeypatch.setattr(retention, "MOST_ROWS", 3)
    venue = open_venue(rulebook=keeping("1h"))
    person, *_ = table = venue.table()
    venue.play_match(table)
    rows = logged(venue, person)
    venue.hall.clock.at += 3_600_000
    venue.hall.write(retention.prune)
    assert logged(venue, person) == rows - 3 > 3
    assert "moves have been deleted" in replay(person)["detail"]
    venue.advance(0)
    assert logged(venue, person) == 0


def test_a_match_can_be_voided_after_its_log_has_gone(venue):
    person, _ = ended_duel(venue)
    venue.advance(90 * DAY)
    venue.admin.post(f"/matches/{person.match_id}/void", reason="Arranged")
    assert person.reasons() == ["match", "correction"]
    venue.advance(90 * DAY)
    assert logged(venue, person) == 0
    assert "moves have been deleted" in replay(person)["detail"]


@pytest.mark.parametrize("written", ["never", "400d"])
def test_a_bad_time_is_told_of_forever(written):
    with pytest.raises(FaultyRulebook, match=r'replays\.kept_for.*or "forever"'):
        parse_rulebook(keeping(written), GAMES, "under test")


def rows(venue, table):
    return venue.sql(f"SELECT count(*) FROM {table}")[0][0]


def notify(venue, person, *kinds):
    with venue.database.write() as db:
        return [notices.add(db, [person.id], kind, venue.hall.clock.at)[0].id for kind in kinds]


def test_closed_tickets_go_after_a_month_a_few_at_a_time(venue, monkeypatch):
    monkeypatch.setattr(retention, "MOST_ROWS", 2)
    person = venue.guest()
    for _ in range(5):
        person.search()
        person.cancel()
    venue.advance(30 * DAY - 1)
    assert (person.ticket()["state"], rows(venue, "tickets")) == ("cancelled", 5)
    venue.hall.clock.at += 1000
    venue.hall.write(retention.prune)
    assert rows(venue, "tickets") == 3
    person.search()
    venue.advance(0)
    assert venue.sql("SELECT state FROM tickets") == [("waiting",)]


@pytest.mark.both_databases
def test_a_notice_goes_a_month_after_it_is_read_and_an_unread_prize_never(venue):
    person = venue.guest()
    read, *_ = notify(venue, person, "gift", "prize", "away", "refund")
    venue.advance(100 * DAY)
    for _ in range(2):
        person.post(f"/notices/{read}/acknowledge")
        assert rows(venue, "notices") == 4
        venue.advance(29 * DAY)
    venue.advance(DAY)
    assert rows(venue, "notices") == len(person.me()["notices"]) == 3
    venue.advance(236 * DAY)
    assert venue.sql("SELECT kind FROM notices ORDER BY id") == [("prize",), ("refund",)]


def test_no_notice_gets_the_id_of_one_that_has_gone(venue):
    person = venue.guest()
    (first,) = notify(venue, person, "away")
    venue.advance(400 * DAY)
    assert notify(venue, person, "away")[0] > first


@pytest.mark.both_databases
def test_old_drops_go_and_conduct_still_counts_them(venue):
    first, second = venue.duel()
    first.disconnect()
    second.leave()

    def offline():
        return [venue.admin.get(f"/players/{p.id}/record")["all_time"]["offline"] for p in (first, second)]

    assert (rows(venue, "drops"), offline()) == (1, [1, 0])
    venue.advance(30 * DAY)
    assert (rows(venue, "drops"), offline()) == (0, [1, 0])


def test_a_drop_stays_while_a_refund_is_owed_and_an_excused_one_never_counts(venue):
    first, second = venue.duel()
    first.disconnect()
    second.leave()
    venue.sql("UPDATE drops SET excused = true, charged = true")
    venue.advance(100 * DAY)
    assert rows(venue, "drops") == 1
    venue.sql("UPDATE drops SET charged = false")
    venue.advance(0)
    assert rows(venue, "drops") == venue.admin.get(f"/players/{first.id}/record")["all_time"]["offline"] == 0


def test_a_live_match_keeps_its_tickets_and_its_excused_drops(venue):
    first, _ = venue.duel()
    first.disconnect()
    venue.sql("UPDATE drops SET excused = true, at = 0")
    venue.sql("UPDATE tickets SET closed_at = 0")
    venue.advance(0)
    assert (rows(venue, "drops"), rows(venue, "tickets")) == (1, 2)
    first.leave()
    venue.advance(0)
    assert (rows(venue, "drops"), rows(venue, "tickets")) == (0, 0)


@pytest.mark.both_databases
def test_a_token_goes_a_month_after_it_expires(venue):
    gone, kept = venue.guest(), venue.guest()
    venue.sql(f"UPDATE tokens SET expires_at = {venue.hall.clock.at} WHERE player = '{gone.id}'")
    venue.advance(30 * DAY)
    assert venue.sql("SELECT player FROM tokens") == [(kept.id,)]


@pytest.mark.both_databases
def test_looking_for_what_is_stale_scans_no_table(venue):
    statement = stored._OLDEST.params(stale_by=0).compile(compile_kwargs={"literal_binds": True})
    if venue.database.file:
        plan = [row[-1] for row in venue.sql(f"EXPLAIN QUERY PLAN {statement}")]
        assert [step for step in plan if step.startswith(("SCAN", "USE TEMP"))] == ["SCAN CONSTANT ROW"]
    else:
        with venue.database.write() as db:
            db.exec_driver_sql("SET LOCAL enable_seqscan = off")
            plan = str(db.exec_driver_sql(f"EXPLAIN {statement}").all())
        assert "Seq Scan" not in plan
