"""An entrant: one player or a team, with all that it has done in its tournament."""

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.core.tournaments.elimination import Elimination
from ladderhall.core.tournaments.format import Contender, Tally
from ladderhall.core.tournaments.pairing import Line, Spot
from ladderhall.core.tournaments.tournament import Tournament

# Above any merit from before a playoff.
_IN_PLAYOFF = 1 << 60


class Entrant(Struct, frozen=True, omit_defaults=True):
    """From the start, `number` is its seed, from 0, except in an arena. Friends join by the `team` code."""

    number: int
    players: tuple[str, ...]
    team: str | None = None
    checked_in: tuple[str, ...] = ()
    entered: int = 0
    """Lower for those who registered earlier."""
    rating: int = 0
    withdrawn: bool = False
    removed: bool = False
    disqualified: bool = False
    qualified: bool | None = None
    """For the playoff, once that is drawn."""
    sheet: tuple[Line, ...] = ()
    tie: int = 0
    """Its rank when the whole field was last ranked, which orders those of equal merit."""
    tie_breaks: tuple[float, ...] = ()
    free_since: int | None = None
    """In an arena, unless it was found to be away."""
    match: str | None = None
    """The one that it is playing."""

    @property
    def struck(self) -> bool:
        """From the standings. Its opponents keep their results against it."""
        return self.removed or self.disqualified

    @property
    def active(self) -> bool:
        return not (self.withdrawn or self.struck)

    @property
    def contending(self) -> bool:
        """Whether it may have another match, unless the tournament is over."""
        return self.active and self.qualified is not False and not any(line.out for line in self.sheet)

    @property
    def open_spots(self) -> list[Spot]:
        return [line.spot for line in self.sheet if not line.decision]

    @property
    def took_part(self) -> bool:
        return any(line.decision == "played" or (line.share and line.opponents) for line in self.sheet)

    @property
    def seed(self) -> tuple[int, int]:
        """The better is lower. In a playoff, it goes by the rank in the rounds before."""
        return self.tie, self.number

    def present(self, tournament: Tournament) -> bool:
        """Whether it is complete, and each member has checked in."""
        return len(self.checked_in) == tournament.team_size

    def idle(self, tournament: Tournament) -> bool:
        """Whether an arena should pair it."""
        return (
            tournament.format == "arena" and self.active and self.present(tournament) and not self.open_spots
        )

    def contender(self, tournament: Tournament, waited: int = 0) -> Contender:
        return Contender(
            self.number, self.active and self.present(tournament), self.rating, self.sheet, waited
        )

    def tally(self, tournament: Tournament) -> Tally:
        """A playoff puts its entrants first, in its own order, and adds no points."""
        if not self.qualified:
            return tournament.rules.tally(self.sheet)
        before = [line for line in self.sheet if line.spot.round < (tournament.round or 0)]
        merit = Elimination().tally(self.sheet[len(before) :]).merit
        return Tally(tournament.rules.tally(before).points, _IN_PLAYOFF + merit)

    def with_line(self, spot: Spot, line: Line | None) -> "Entrant":
        lines = [own for own in self.sheet if own.spot != spot] + ([line] if line else [])
        return replace(self, sheet=tuple(sorted(lines, key=lambda own: own.spot)))

    def checking_in(self, *players: str) -> "Entrant":
        there = {*self.checked_in, *players}
        return replace(self, checked_in=tuple(player for player in self.players if player in there))

    def without(self, player: str) -> "Entrant":
        return replace(self, players=tuple(own for own in self.players if own != player)).checking_in()
