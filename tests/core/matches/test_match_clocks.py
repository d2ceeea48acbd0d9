import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pydantic import ValidationError

from ladderhall.api.server.round_trips import RoundTrips
from ladderhall.core.matches.record import Origin
from ladderhall.core.matches.table import inputs, offers
from ladderhall.core.matches.table.state import Table
from ladderhall.rulebook.modes import Mode
from tests.fixtures.turns import BLITZ, DAYS, OFFERS, Sitting, mode_of

DAY = 86_400


def test_a_move_costs_its_time_and_gains_the_increment():
    game = Sitting(BLITZ)
    game.move(0, after=10)
    game.move(1, after=1)
    assert (game.time_left(0), game.time_left(1)) == (293, 302)


def test_running_out_loses_and_is_no_leave():
    game = Sitting(BLITZ).opened()
    game.advance(302.999)
    assert game.table.live
    game.advance(0.001)
    assert (game.ending, game.time_left(0)) == (("finished", "timeout", (2, 1)), 0)
    assert (game.table.match.outcome(0), game.table.match.seats[0].departure) == ("lost", None)


@pytest.mark.parametrize("moved_after", [8, 0])
def test_a_move_through_another_node_does_not_pay_for_a_dead_one(moved_after):
    game = Sitting(BLITZ).opened()
    game.move(0, after=moved_after)
    game.advance(10 - moved_after)
    game.step(inputs.Dropped("0", lasted=10_000, grace=0))
    assert game.time_left(0) == 306


def test_the_game_can_make_a_timeout_a_draw():
    game = Sitting(BLITZ).opened()
    game.move(0, "bare")
    game.advance(400)
    assert game.ending == ("finished", "timeout", (1, 1))


def test_among_three_the_others_play_on_after_a_flag():
    game = Sitting(BLITZ, players=3).opened()
    game.advance(303)
    assert (game.table.live, game.bots_to_move()) == (True, [0])
    game.step(inputs.BotMove(0, game.table.chairs[0].ask))
    game.advance(303)
    assert game.ending == ("finished", "timeout", (3, 2, 1))


def test_the_total_is_not_refilled_between_rounds():
    game = Sitting(BLITZ, 'match = { rounds = 2, interval = "5s" }')
    game.move(0, "win", after=100)
    game.advance(5)
    assert (game.table.round, game.time_left(0)) == (2, 203)


def test_a_time_for_each_move_is_a_delay_before_the_total():
    game = Sitting('clock = { move = "5s", total = "1m" }')
    game.move(0, after=4)
    game.move(1, after=15)
    assert [chair.bank for chair in game.table.chairs] == [60_000, 50_000]


@pytest.mark.parametrize("absent", [0, 1])
@pytest.mark.parametrize("resigns", [False, True])
def test_a_match_without_a_first_move_is_aborted(absent, resigns):
    game = Sitting(BLITZ)
    if absent:
        game.move(0)
    game.step(inputs.Leave(str(absent))) if resigns else game.advance(300)
    assert game.ending == ("void", "aborted", None)
    assert [seat.at_table for seat in game.table.match.seats] == [absent != 0, absent != 1]


def test_a_first_move_can_have_a_time_of_its_own():
    game = Sitting('clock = { total = "5m", first_move = "30s" }')
    game.move(0, after=29)
    assert (game.time_left(0), game.time_left(1)) == (300, 30)
    game.advance(30)
    assert game.ending[1] == "aborted"


@pytest.mark.parametrize(("took", "lag", "left"), [(10, 200, 293.2), (10, 60_000, 293.5), (0.1, 400, 303)])
def test_lag_is_given_back_up_to_its_bound_and_never_beyond_the_move(took, lag, left):
    game = Sitting(BLITZ)
    game.move(0, after=took, lag=lag)
    assert game.time_left(0) == left


def test_lag_is_the_median_of_pings_that_were_asked_for():
    trips = RoundTrips()
    assert trips.answered(900) == 0
    for at, took in ((1000, 80), (4000, 3000), (9000, 100)):
        assert (trips.ask(at), trips.ask(at + 1)) == (True, False)
        lag = trips.answered(at + took)
    assert (lag, trips.answered(20_000)) == (100, 100)


def test_no_bot_steps_in_for_a_lost_connection_and_a_move_is_a_return():
    game = Sitting('clock = { total = "3h" }').opened()
    game.step(inputs.Disconnected("0"))
    game.advance(3 * 3600 - 1)
    assert (game.bots_to_move(), game.move(0), game.time_left(0)) == ([], None, 1)


def test_a_live_mode_with_days_a_move_keeps_an_offline_players_seat():
    game = Sitting('clock = { move = "3d" }').opened()
    game.step(inputs.Disconnected("0"))
    game.advance(3 * DAY - 1)
    assert (game.bots_to_move(), game.step(inputs.Return("0")), game.move(0)) == ([], None, None)


def test_a_holiday_stops_the_clock_and_coming_back_early_restarts_it():
    game = Sitting(DAYS).opened()
    game.advance(DAY)
    game.step(inputs.Holiday("0", game.now + 10 * DAY * 1000))
    assert game.time_left(0) == 12 * DAY
    game.move(0, after=DAY)
    game.move(1, after=DAY)
    assert game.time_left(0) == (8 + 3) * DAY
    game.step(inputs.Holiday("0", game.now))
    assert game.time_left(0) == 3 * DAY


def test_a_draw_needs_everyone_and_can_be_offered_out_of_turn():
    game = Sitting(BLITZ, OFFERS, players=3).opened()
    assert (game.offer(2), game.offer(2), game.offer(1), game.table.live) == (None, None, None, True)
    game.offer(0)
    assert game.ending == ("finished", "agreement", (1, 1, 1))


def test_a_rated_match_is_not_drawn_before_everyone_has_moved():
    game, cup = (Sitting(BLITZ, OFFERS, 'ladder = "elo"') for _ in range(2))
    game.move(0)
    assert (game.offer(0), game.offer(1), game.ending) == (None, None, ("void", "aborted", None))
    assert all(seat.at_table for seat in game.table.match.seats)
    cup.table = replace(cup.table, match=replace(cup.table.match, origin=Origin("tournament", "cup")))
    assert cup.offer(0) == "cannot_offer"
    assert (cup.opened().offer(0), cup.offer(1), cup.ending[1]) == (None, None, "agreement")


def test_an_offer_outlasts_its_makers_move_and_not_the_reply():
    game = Sitting(BLITZ, OFFERS)
    game.offer(0)
    game.move(0)
    assert game.table.offers
    game.move(1)
    assert not game.table.offers


def test_pestering_is_limited_and_accepting_is_not():
    game = Sitting(BLITZ, OFFERS)
    assert [game.offer(0) or game.decline(1) for _ in range(4)] == [None] * 3 + ["too_many_offers"]
    assert (game.offer(1), game.offer(0), game.ending[1]) == (None, None, "agreement")


def test_offers_that_cannot_be_made():
    assert Sitting(BLITZ).offer(0) == Sitting(BLITZ, OFFERS, bots=[1]).offer(0) == "cannot_offer"
    game = Sitting(BLITZ, OFFERS)
    assert game.offer(0, "rematch") == "match_not_over"
    game.move(0, "win")
    assert (game.offer(0), game.offer(0, "rematch")) == ("match_over", None)
    game.advance(120)
    assert offers.standing(game.table, "rematch", game.now) is None
    game.advance(DAY)
    assert game.offer(1, "rematch") == "cannot_offer"


@pytest.mark.parametrize(
    ("sides", "after"),
    [([[0], [1]], "10"), ([[0, 2], [1, 3]], "1032"), ([[0, 1], [2, 3]], "2301"), ([[0], [1, 2]], "201")],
)
def test_a_rematch_swaps_the_sides_seats(sides, after):
    mode = mode_of(BLITZ).model_copy(update={"sides": sides})
    assert "".join(offers.swapped(Sitting(BLITZ, players=len(after)).table, mode)) == after


def killed(game, lasted):
    """Only what was stored survives, and the server returns that much later."""
    game.table = msgspec.json.decode(msgspec.json.encode(game.table), type=Table)
    game.now += lasted
    game.step(inputs.Outage(lasted, grace=0, restart=True))


KILLS = st.none() | st.integers(1, 1_000_000)


@given(st.integers(0, 900), st.integers(-700, 700), st.permutations(["move", "timer", "kill"]), KILLS)
def test_a_move_against_the_flag_has_one_outcome_whatever_comes_first(lag, late, order, outage):
    game = Sitting(BLITZ)
    game.move(0, lag=lag)
    game.move(1)
    game.now += 303_000 + late
    for happening in order:
        if happening == "move":
            refusal = game.move(0, "win", lag=lag)
        elif happening == "timer":
            game.step(inputs.Tick())
        elif outage:
            killed(game, outage)
    in_time = late < min(lag, 500)
    assert game.ending == (("finished", "score", (1, 2)) if in_time else ("finished", "timeout", (2, 1)))
    assert (refusal, game.table.moves) == ((None, 3) if in_time else ("stale_move", 2))


@given(st.permutations(["move", "accept", "again", "kill"]), st.sampled_from(["win", "pass"]), KILLS)
def test_an_accepted_draw_against_a_move_has_the_outcome_of_the_first(order, move, outage):
    game, refused = Sitting(BLITZ, OFFERS).opened(), {}
    game.offer(0)
    for happening in order:
        if happening == "move":
            refused["move"] = game.move(0, move)
        elif happening != "kill":
            refused.setdefault("accept", game.offer(1))
        elif outage:
            killed(game, outage)
    moved_first = next(iter(refused)) == "move"
    won = moved_first and move == "win"
    assert game.ending == (("finished", "score", (1, 2)) if won else ("finished", "agreement", (1, 1)))
    assert refused == {"move": None if moved_first else "stale_move", "accept": "match_over" if won else None}


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("clock = {}", "give move"),
        ('clock = { total = "5m", bank = "1m" }', "either bank"),
        ('clock = { move = "5s", increment = "1s" }', "give total too"),
        ('clock = { total = "5m", timeout = "away" }', "no time to move in"),
        ('clock = { move = "5s", first_move = "1s" }', "first_move aborts"),
        ('clock = { total = "5m", lag = "3s" }', "at most"),
        (DAYS + '\nabsence = { cover = "bot" }', "only the clock counts"),
        (DAYS + '\nqueue = { accept_within = "9s" }', "accept_within"),
        ("external = true\n" + OFFERS, "no offers"),
    ],
)
def test_keys_that_do_not_fit_together_are_refused(keys, fault):
    with pytest.raises(ValidationError, match=fault):
        mode_of(keys)


@pytest.mark.parametrize(
    "keys", [DAYS, BLITZ + '\nabsence = { cover = "bot" }', DAYS.replace('"3d"', '"3d", timeout = "away"')]
)
def test_a_mode_written_without_its_defaults_reads_back_the_same(keys):
    mode = mode_of(keys)
    assert Mode.model_validate(mode.model_dump(mode="json", exclude_defaults=True)) == mode
