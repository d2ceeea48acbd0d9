from dataclasses import replace

from ladderhall.core.events import (
    SHAPES,
    BracketData,
    ChallengeData,
    EntryData,
    LadderData,
    MatchData,
    PlayerData,
    PrizeChangeData,
    PrizeData,
    RestrictionData,
    RoundData,
    SeasonData,
    StandingData,
    TicketData,
    TournamentData,
    TournamentPrizeData,
    TurnData,
    identity,
)
from ladderhall.core.instants import instant

MATCH = MatchData("x", "duel", True, "elo", "server", None, None, "finished", [], [1, 0], [1, 2], "score")
ENTRY = EntryData("x", 1, "round", 5)
STANDING = StandingData("elo", "2026-10", "x", 1205, 1, 0, 5, [ENTRY])
PRIZE = PrizeData("elo", "2026-10", "x", 1, 1000)
# Each with the changes that make it another happening.
SAMPLES = [
    (ChallengeData("x", "x", "x", None, True, None, instant(0)), {"challenge": "y"}),
    (RoundData("x", "x", "x"), {"tournament": "y", "player": "y"}),
    (MATCH, {"match": "y"}),
    (TurnData("x", "duel", "x", 0, 1, instant(0)), {"match": "y", "seat": 1, "ask": 2}),
    (TicketData("x", "x", "duel"), {"ticket": "y"}),
    (STANDING, {"ladder": "y", "season": None, "player": "y", "entries": [ENTRY, replace(ENTRY, round=2)]}),
    (SeasonData("elo", "2026-10"), {"ladder": "y", "season": "2026-11"}),
    (PRIZE, {"ladder": "y", "season": "2026-11", "player": "y"}),
    (RestrictionData("x", "x", "voice", 60, ""), {"restriction": "y"}),
    (PlayerData("x"), {"player": "y"}),
    (PrizeChangeData("elo", "2026-10", "x", None, 0, -9), {"season": "2026-11", "player": "y"}),
    (LadderData("x"), {"ladder": "y"}),
    (
        TournamentData("x", "duel", "swiss", "finished", []),
        {"tournament": "y", "state": "cancelled", "champion": ["y"]},
    ),
    (TournamentPrizeData("x", "x", 1, 10, 10), {"tournament": "y", "player": "y"}),
    (
        BracketData("x", 0, 0, "x", [], [], [], []),
        {"tournament": "y", "round": 1, "position": 1, "match": None, "winner": ["y"]},
    ),
]


def test_different_happenings_never_share_an_identity():
    every = [
        (kind, data)
        for sample, changes in SAMPLES
        for data in [sample, *(replace(sample, **{name: value}) for name, value in changes.items())]
        for kind, shape in SHAPES.items()
        if shape is type(data)
    ]
    assert {kind for kind, _ in every} == SHAPES.keys()
    every += [("match.ended", replace(MATCH, **other)) for other in ({"state": "void"}, {"places": [2, 1]})]
    every += [
        ("standing.changed", replace(STANDING, entries=[replace(ENTRY, **other)]))
        for other in ({"match": "y"}, {"round": None}, {"reason": "correction"})
    ]
    assert len({identity(*happened) for happened in every}) == len(every)


def test_amounts_make_no_other_happening():
    assert identity("prize.granted", PRIZE) == identity("prize.granted", replace(PRIZE, place=2, coins=600))
    rerated = replace(STANDING, score=1300, rounds=9, change=3, entries=[replace(ENTRY, change=3)])
    assert identity("standing.changed", STANDING) == identity("standing.changed", rerated)


def test_the_identities_of_one_match_sort_in_its_order():
    found = [identity(f"match.{stage}", MATCH) for stage in ("found", "started", "ended", "voided")]
    assert found == sorted(found)


def test_identities_are_the_same_in_every_release():
    found = {
        kind: identity(kind, data) for data, _ in SAMPLES for kind in SHAPES if SHAPES[kind] is type(data)
    }
    assert found == {
        "match.found": "c81dfa4c7b872702a3a40f1b4046e29589ef06138",
        "match.started": "c81dfa4c7b872702a3a41f1b4046e29589ef06138",
        "match.ended": "c81dfa4c7b872702a3a428d002cd3118b74e3a428",
        "match.voided": "c81dfa4c7b872702a3a43f1b4046e29589ef06138",
        "turn.started": "7e44033e1d35d432865b0f1b4046e29589ef06138",
        "turn.low_time": "7e44033e1d35d432865b1f1b4046e29589ef06138",
        "challenge.created": "ded9c6c532559d9c19e20825558474e614e0418bb",
        "challenge.accepted": "ded9c6c532559d9c19e21e7e9d2419c39b119ac69",
        "challenge.declined": "ded9c6c532559d9c19e21a50cfab887186f8c923c",
        "challenge.cancelled": "ded9c6c532559d9c19e212116292da51d893e2fa4",
        "challenge.expired": "ded9c6c532559d9c19e218da271eead4b1300782c",
        "tournament.match_due": "57e67d8ac06ef73b51680f1b4046e29589ef06138",
        "ticket.expired": "cb7e3a9c036e3117c9740f1b4046e29589ef06138",
        "ticket.cancelled": "cb7e3a9c036e3117c9741f1b4046e29589ef06138",
        "ticket.proposed": "cb7e3a9c036e3117c9742f1b4046e29589ef06138",
        "ticket.requeued": "cb7e3a9c036e3117c9743f1b4046e29589ef06138",
        "standing.changed": "8bc708a912c31903c95e08f2a15fcdfac266195e6",
        "season.closed": "6c797b08b99c39dc94a80f1b4046e29589ef06138",
        "prize.granted": "6c797b08b99c39dc94a81c5dd79c156c3074bc4ed",
        "match.amended": "c81dfa4c7b872702a3a448d002cd3118b74e3a428",
        "prize.held": "6c797b08b99c39dc94a82c5dd79c156c3074bc4ed",
        "prize.changed": "6c797b08b99c39dc94a83c5dd79c156c3074bc4ed",
        "season.corrected": "6c797b08b99c39dc94a84f1b4046e29589ef06138",
        "ladder.rerated": "c8b58f3ab06005f70cbd0f1b4046e29589ef06138",
        "restriction.created": "39dceaa64d6b5a807db20f1b4046e29589ef06138",
        "restriction.lifted": "39dceaa64d6b5a807db21f1b4046e29589ef06138",
        "player.deleted": "f0eca3257f2514e90f4c0f1b4046e29589ef06138",
        "tournament.started": "20d181d476d6f454de3e074c5baf779d7d87c4e41",
        "tournament.ended": "20d181d476d6f454de3e274c5baf779d7d87c4e41",
        "tournament.prize": "20d181d476d6f454de3e3c5dd79c156c3074bc4ed",
        "tournament.corrected": "20d181d476d6f454de3e06bc42c00a509f9bab54e",
    }
