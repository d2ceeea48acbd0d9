import pytest

from tests.hall.moderation.test_moderation import report

pytestmark = pytest.mark.both_databases


def open_texts(harness, player):
    return [
        each["text"] for each in harness.admin.get(f"/players/{player.id}/reports")["reports"] if each["open"]
    ]


def test_a_second_report_is_kept_and_a_retry_is_not(harness):
    hurt, rude = harness.duel()
    first = report(hurt, rude, text="Once")
    assert report(hurt, rude, text="Once") == first
    report(hurt, rude, text="Again")
    assert open_texts(harness, rude) == ["Again", "Once"]

    harness.admin.post(f"/players/{rude.id}/reports/dismiss")
    report(hurt, rude, text="Once")
    for request_id in "aab":
        report(hurt, rude, text="Once", request_id=request_id)
    assert open_texts(harness, rude) == ["Once"] * 3


def test_a_report_that_the_moderator_has_not_read_stays_open_even_from_the_same_instant(harness):
    hurt, rude = harness.duel()
    first, second, _ = (report(hurt, rude, text=text) for text in "123")
    harness.admin.post(f"/players/{rude.id}/reports/dismiss", reports_until=first["at"])
    assert open_texts(harness, rude) == ["3", "2"]
    harness.admin.post(
        "/restrictions", player=rude.id, kind="voice", seconds=60, reason="Rude", reports_until=second["at"]
    )
    assert open_texts(harness, rude) == ["3"]
