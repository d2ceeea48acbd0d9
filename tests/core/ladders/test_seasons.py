import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderhall.core.ladders.seasons import season_at
from ladderhall.rulebook.ladders import SeasonRules
from tests.fixtures.harness import milliseconds

BISHKEK = SeasonRules(every="month", zone="Asia/Bishkek")


@pytest.mark.parametrize(
    ("rules", "instant", "season", "name", "days_left"),
    [
        (BISHKEK, "2026-09-30T18:00:00Z", "2026-10", "October 2026", 31),
        (BISHKEK, "2026-10-31T17:59:59.999Z", "2026-10", "October 2026", 1),
        (BISHKEK, "2026-12-31T18:00:00Z", "2027-01", "January 2027", 31),
        (BISHKEK, "2028-02-01T00:00:00Z", "2028-02", "February 2028", 29),
        (SeasonRules(every="quarter"), "2026-12-30T00:00:00Z", "2026-Q4", "Q4 2026", 2),
    ],
)
def test_a_season_has_a_name_and_days_left_with_today(rules, instant, season, name, days_left):
    found = season_at(rules, milliseconds(instant))
    assert (found.id, found.name, found.days_left) == (season, name, days_left)


@given(
    st.sampled_from(["month", "quarter"]),
    st.sampled_from(["Asia/Bishkek", "America/Asuncion", "Europe/London", "Pacific/Chatham"]),
    st.integers(10**12, 4 * 10**12),
)
def test_seasons_follow_each_other_without_gap_or_overlap(every, zone, now):
    rules = SeasonRules(every=every, zone=zone)
    season = season_at(rules, now)
    assert season.starts_at <= now < season.ends_at
    assert season_at(rules, season.ends_at - 1).id == season.id
    assert season_at(rules, season.ends_at).starts_at == season.ends_at
