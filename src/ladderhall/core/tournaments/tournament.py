"""A tournament's settings and where it has got to. Its entrants and pairings are stored apart."""

from datetime import datetime, time, timedelta
from typing import Literal, TypeAlias, assert_never, get_args
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from ladderhall.core.tournaments.arena import Arena
from ladderhall.core.tournaments.elimination import Elimination
from ladderhall.core.tournaments.format import Format
from ladderhall.core.tournaments.round_robin import RoundRobin
from ladderhall.core.tournaments.swiss import Swiss
from ladderhall.rulebook.tournaments import DrawRule, Every, FormatName, Schedule, Seeding

TournamentState: TypeAlias = Literal["registration", "check_in", "running", "finished", "cancelled"]
# Why it was cancelled, or has fewer rounds than were asked for.
Cut: TypeAlias = Literal["organiser", "mode_gone", "too_few_entrants", "too_many_rounds", "no_pairing_left"]

# Each hundred entrants add this much between pushes, since each of them may be watching.
_PUSH_GAP = 50


class EntryConditions(Struct, frozen=True):
    """Ratings are on the seeding ladder, and matches are in the game. Only a key enters the `invited`."""

    min_rating: int | None = None
    max_rating: int | None = None
    min_matches: int = 0
    invited: bool = False


class Announcement(Struct, frozen=True):
    """A notice for every contender. Those with numbers `below` this have yet to get it."""

    kind: Literal["check_in", "cancelled"]
    below: int


class Tournament(Struct, frozen=True):
    """Its times are pinned from the rulebook. Its entrants have the numbers from 0 up to `size`."""

    id: str
    title: str
    mode: str
    schedule: str | None
    team_size: int
    max_entrants: int
    check_in_at: int
    starts_at: int
    rest: int
    no_show: int
    state: TournamentState = "registration"
    seq: int = 0
    reconnect: int = 30_000
    search_closes: int = 1_800_000
    format: FormatName = "knockout"
    rounds: int | None = None
    lasts: int | None = None
    cycles: int = 1
    playoff: int | None = None
    table_sizes: tuple[int, ...] = (2,)
    best_of: int = 1
    draws: DrawRule = "replay"
    seeding: Seeding = "rating"
    entry: EntryConditions = EntryConditions()
    rated: bool = False
    prizes: tuple[int, ...] = ()
    correspondence: bool = False
    size: int = 0
    excluded: tuple[str, ...] = ()
    """The players whom the organiser removed before the start. Only a key enters them again."""
    round: int | None = None
    """The first of the rounds that were drawn last."""
    in_playoff: bool = False
    ends_at: int | None = None
    paused_at: int | None = None
    cut: Cut | None = None
    champion: int | None = None
    vacant: bool = False
    """Nobody won its final, so the best rank is 2."""
    paid: dict[int, int] = field(default_factory=dict)
    """The coins that each player of these entrants has had."""
    payments: int = 0
    paired: int = 0
    """How many pairings an arena has made."""
    paired_at: int = 0
    pair_at: int | None = None
    announcement: Announcement | None = None
    pushed_seq: int = 0
    pushed_at: int = 0

    @property
    def upcoming(self) -> bool:
        return self.state in ("registration", "check_in")

    @property
    def over(self) -> bool:
        return self.state in ("finished", "cancelled")

    @property
    def playing(self) -> bool:
        return self.state == "running" and self.paused_at is None

    @property
    def needs_check_in(self) -> bool:
        return self.check_in_at < self.starts_at

    @property
    def come_and_go(self) -> bool:
        """Whether one can enter late, and come back after withdrawing."""
        return self.format in ("swiss", "arena")

    @property
    def open(self) -> bool:
        """To new entrants."""
        last_round = self.in_playoff or (self.rounds is not None and self.round == self.rounds - 1)
        return self.upcoming or (self.state == "running" and self.come_and_go and not last_round)

    @property
    def in_bracket(self) -> bool:
        return self.in_playoff or self.format in ("knockout", "double_elimination")

    @property
    def rules(self) -> Format:
        """Of its first stage. A playoff is a knockout."""
        match self.format:
            case "knockout" | "double_elimination":
                return Elimination(double=self.format == "double_elimination")
            case "round_robin":
                return RoundRobin(self.cycles)
            case "swiss":
                return Swiss(self.rounds or 0, self.table_sizes)
            case "arena":
                return Arena(self.table_sizes[0])
            case _:
                assert_never(self.format)

    @property
    def push_at(self) -> int | None:
        """When its watchers may be told of a change that they have not heard of."""
        return None if self.pushed_seq == self.seq else self.pushed_at + self.size // 100 * _PUSH_GAP

    def wake_at(self, now: int) -> int | None:
        """Apart from its pairings."""
        times = [self.push_at, now if self.announcement else None]
        if self.upcoming:
            times.append(self.check_in_at if self.state == "registration" else self.starts_at)
        elif self.playing:
            times += [self.ends_at, self.pair_at]
        return min((at for at in times if at is not None), default=None)

    def starting(self, at: int) -> "Tournament":
        """With another start. A check-in that is open stays open."""
        opens = self.check_in_at + (0 if self.state == "check_in" else at - self.starts_at)
        ends_at = None if self.lasts is None else at + self.lasts * 1000
        return replace(self, starts_at=at, check_in_at=opens, ends_at=ends_at)


class TournamentVersion(Struct, frozen=True):
    """All that a tournament's watchers are told of a change."""

    id: str
    seq: int


def after_outage(tournament: Tournament, by: int, grace: int, now: int) -> Tournament:
    """The start moves only by as much as the outage cut into the time to check in."""
    if tournament.upcoming and tournament.size and tournament.check_in_at <= now:
        lost = min(by, now - tournament.check_in_at + grace)
        later = tournament.starting(tournament.starts_at + lost)
        return replace(later, check_in_at=tournament.check_in_at) if tournament.needs_check_in else later
    if tournament.playing and tournament.ends_at is not None:
        return replace(tournament, ends_at=tournament.ends_at + by)
    return tournament


def next_start(schedule: Schedule, after: int) -> int:
    zone, weekdays = ZoneInfo(schedule.zone), get_args(Every)[1:]
    today = datetime.fromtimestamp(after // 1000, zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(8))
    allowed = (day for day in days if schedule.every in ("day", weekdays[day.weekday()]))
    starts = (
        int(datetime.combine(day, time.fromisoformat(schedule.at), zone).timestamp()) * 1000
        for day in allowed
    )
    return next(start for start in starts if start > after)
