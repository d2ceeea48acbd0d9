"""Tournaments, with their entrants, pairings and standings."""

from dataclasses import dataclass
from datetime import datetime

from ladderhall.api.wire.accounts import Player
from ladderhall.core.tournaments.pairing import Decision, Section
from ladderhall.core.tournaments.tournament import Cut, TournamentState
from ladderhall.rulebook.tournaments import DrawRule, FormatName, Seeding


@dataclass(slots=True)
class Entrant:
    """`number` is its index in the bracket's `entrants`. After the start, its seed is `number` + 1.

    An arena has no seeds. One that is `removed`, by the organiser or by a disqualification, has no rank.
    """

    number: int
    players: list[Player]
    checked_in: bool
    withdrawn: bool
    removed: bool


@dataclass(slots=True)
class Entrants:
    seq: int
    entrants: list[Entrant]
    next: str | None


@dataclass(slots=True)
class Pairing:
    """`entrants` are their numbers. The next match opens from `due_at`. Anyone absent at `no_show_at` loses.

    `places`, `points` and `scores` are in the order of `entrants`. A place is null for an absent entrant, and
    `scores` sum the matches of a best-of-N. `match` is the last of `matches`, and is `live` while it is on.
    It is `replayed` if a match was voided, and `held` if it is drawn and the organiser must decide.
    In a bracket, a decision `by_organiser` is a `walkover` or `nobody`.
    """

    round: int
    position: int
    section: Section
    entrants: list[int | None]
    due_at: datetime | None
    no_show_at: datetime | None
    match: str | None
    matches: list[str]
    live: bool
    scores: list[float]
    decision: Decision | None
    winner: int | None
    places: list[int | None]
    points: list[float]
    replayed: bool
    held: bool
    by_organiser: bool


@dataclass(slots=True)
class Pairings:
    """`entrants` are those of these pairings."""

    seq: int
    pairings: list[Pairing]
    entrants: list[Entrant]
    next: str | None


@dataclass(slots=True)
class Bracket:
    """The rounds of a knockout, a double elimination or a playoff, once they are drawn. An arena's is empty.

    Among the `winners`, pairings 2n and 2n + 1 of a round feed pairing n of the next. The `losers` follow
    them, and then the `final` and its reset, which is a `bye` if it is not needed.
    """

    seq: int
    entrants: list[Entrant]
    rounds: list[list[Pairing]]


@dataclass(slots=True)
class TournamentResult:
    """One of an entrant's pairings. `points` is 1 for a win and 0.5 for a draw. `seat` counts from 0."""

    round: int
    position: int
    seat: int
    opponents: list[int]
    decision: Decision | None
    points: float


@dataclass(slots=True)
class TournamentStanding:
    """`players` are ids. `tie_breaks` are in the order of the tournament's, as of the last whole round.

    `prize` is the coins that each player has had, and `match` the one that it is playing. `on_streak` says
    that its next arena game counts twice. In an arena, `results` are only the latest 20.
    """

    rank: int
    players: list[str]
    points: float
    entrant: Entrant
    rating: int
    tie_breaks: list[float]
    won: int
    drawn: int
    lost: int
    on_streak: bool
    contending: bool
    prize: int
    match: str | None
    results: list[TournamentResult]


@dataclass(slots=True)
class TournamentStandings:
    seq: int
    rows: list[TournamentStanding]
    next: str | None


@dataclass(slots=True)
class Registration:
    """The caller's part in a tournament. Friends join by the `team` code.

    `pairing` is their next, or else their latest, and `opponents` are its other entrants. From the start they
    have a `standing`.
    """

    entrant: Entrant
    checked_in: bool
    team: str | None
    contending: bool
    pairing: Pairing | None
    opponents: list[Entrant]
    standing: TournamentStanding | None


@dataclass(slots=True)
class EntryConditions:
    min_rating: int | None
    max_rating: int | None
    min_matches: int
    invited: bool


@dataclass(slots=True)
class CutShort:
    """Why a tournament was cancelled, or has fewer rounds than were asked for."""

    reason: Cut
    message: str


@dataclass(slots=True)
class Tournament:
    """It is `open` while new entrants may register. Without `check_in`, registering is enough.

    `rounds` is how many a Swiss or a round robin has, and `round` the one that is on, from 0. In a bracket,
    `round` is the bracket's first. `top_match` is that of the best-placed entrant who is playing. There is no
    `champion` if first place is shared.
    """

    id: str
    title: str
    mode: str
    format: FormatName
    state: TournamentState
    paused: bool
    open: bool
    seq: int
    now: datetime
    check_in: bool
    check_in_at: datetime
    starts_at: datetime
    ends_at: datetime | None
    team_size: int
    table_size: int
    entrants: int
    max_entrants: int
    rounds: int | None
    round: int | None
    lasts: int | None
    cycles: int
    playoff: int | None
    in_playoff: bool
    best_of: int
    draws: DrawRule
    seeding: Seeding
    entry: EntryConditions
    rated: bool
    prizes: list[int]
    tie_breaks: list[str]
    cut_short: CutShort | None
    top_match: str | None
    champion: Entrant | None
    you: Registration | None


@dataclass(slots=True)
class Tournaments:
    tournaments: list[Tournament]
    next: str | None
