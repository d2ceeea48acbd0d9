"""A ladder in memory. Past matches go through the same scoring as live ones, and give the same entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ladderhall.analysis.history.records import BOT, PastMatch, Recorded
from ladderhall.core.ladders import points
from ladderhall.core.ladders.seasons import Season, season_at
from ladderhall.core.matches import record as matches
from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.rulebook.ladders import Ladder, PointsModel
from ladderhall.rulebook.rating_model import Lineup, Outcome, Rating, RatingModel, SnapshotRating
from ladderhall.store.ladders.imports import EntryRow, RatingRow, StandingRow

_FROM_ELSEWHERE = Origin("server")


class _Standing(Struct, gc=False):
    start: int
    score: int
    rounds: int = 0
    matches: int = 0
    lifetime: int = 0
    placed: bool = False


def units(ladder: Ladder) -> str:
    """A recorded entry means the same on any ladder for which this is the same."""
    model = ladder.model
    keys = [getattr(model, key) for key in model.unit_keys]
    return "/".join(map(str, [model.kind, *keys, *([ladder.season.every] if ladder.season else [])]))


class MemoryLadder:
    def __init__(
        self, ladder: Ladder, standings: Iterable[StandingRow] = (), ratings: Iterable[RatingRow] = ()
    ) -> None:
        self.ladder = ladder
        self._placement = ladder.placement if ladder.rated else 0
        self._ratings = {row.player: Rating(*row[1:]) for row in ratings}
        self._seasons: defaultdict[str, dict[str, _Standing]] = defaultdict(dict)
        for row in standings:
            self._seasons[row.season][row.player] = _Standing(*row[2:])
        self.latest_season = max(filter(self._of_this_length, self._seasons), default="")
        self._season: Season | None = None

    def season(self, at: int) -> str:
        if self.ladder.season is None:
            return ""
        if self._season is None or not self._season.starts_at <= at < self._season.ends_at:
            self._season = season_at(self.ladder.season, at)
        return self._season.id

    def lifetime(self, player: str) -> int:
        return rating.lifetime if (rating := self._ratings.get(player)) else 0

    def entry_rows(self, record: PastMatch, at: int) -> list[EntryRow]:
        """The entries that it would bring. Nothing changes until they are posted."""
        if record.recorded:
            return list(self._as_recorded(record))
        if isinstance(model := self.ladder.model, PointsModel):
            return self._by_points(model, record, self.season(at))
        return self._by_rating(model, record, self.season(at))

    def post(self, entry_rows: Iterable[EntryRow]) -> None:
        for (
            player,
            season,
            _,
            _,
            change,
            rounds,
            played,
            score,
            value,
            deviation,
            volatility,
            more,
        ) in entry_rows:
            lifetime = self.lifetime(player) + more
            if value is not None:
                self._ratings[player] = Rating(value, lifetime, deviation or 0.0, volatility or 0.0)
            placed = lifetime >= self._placement
            own = self._seasons[season].get(player)
            if own is None:
                own = self._seasons[season][player] = _Standing(score - change, score - change)
            own.score, own.rounds, own.matches = own.score + change, own.rounds + rounds, own.matches + played
            own.lifetime, own.placed = lifetime, placed
            if season == self.latest_season or not self._of_this_length(season):
                continue
            if season > self.latest_season:
                self.latest_season = season
            elif value is not None and played > 0:
                self._carry(player, season, change, lifetime, placed)

    def holding(self, held: SnapshotRating, at: int) -> Recorded:
        """The entry that gives a player a snapshot's rating, in place of any that they have."""
        ladder, model, season = self.ladder, self.ladder.model, self.season(at)
        own = self._seasons.get(season, {}).get(held.player)
        # Someone who has a rating and no count is taken to have played enough for the board.
        counted = held.matches if held.matches is not None else 0
        rounds = counted if held.matches is not None else ladder.board.min_rounds
        more = max(0, rounds - (own.rounds if own else 0)), max(0, counted - (own.matches if own else 0))
        if isinstance(model, PointsModel):
            assert held.rating is not None
            score = round(held.rating)
            return Recorded(
                units(ladder),
                score - (own.score if own else model.start),
                score,
                season,
                *more,
                snapshot=True,
            )
        old, new = self._ratings.get(held.player, model.newcomer()), model.from_snapshot(held)
        score = model.show(new.value)
        return Recorded(
            units(ladder),
            score - model.show(old.value),
            score,
            season,
            *more,
            lifetime=max(old.lifetime, ladder.placement) if held.matches is None else held.matches,
            rating=float(new.value),
            deviation=float(new.deviation),
            volatility=float(new.volatility),
            snapshot=True,
        )

    def standings(self, season: str | None = None) -> Iterator[StandingRow]:
        for name in sorted(self._seasons) if season is None else [season]:
            for player, own in sorted(self._seasons.get(name, {}).items()):
                yield StandingRow(
                    name, player, own.start, own.score, own.rounds, own.matches, own.lifetime, own.placed
                )

    def ratings(self) -> Iterator[RatingRow]:
        for player, own in sorted(self._ratings.items()):
            yield RatingRow(player, own.value, own.lifetime, own.deviation, own.volatility)

    def _of_this_length(self, season: str) -> bool:
        """The rulebook may once have had others, whose ids sort another way."""
        rules = self.ladder.season
        return rules is not None and ("Q" in season) == (rules.every == "quarter")

    def _by_rating(self, model: RatingModel, record: PastMatch, season: str) -> list[EntryRow]:
        known = self._ratings
        before = [[known.get(player) or _newcomer(model, player) for player in side] for side in record.sides]
        after = model.update(Lineup(before, self.ladder.placement), Outcome(record.places))
        entry_rows = []
        for side, olds, updates in zip(record.sides, before, after, strict=True):
            for player, old, new in zip(side, olds, updates, strict=True):
                if not player.startswith(BOT):
                    score = model.show(new.value)
                    change = score - model.show(old.value)
                    rated = float(new.value), new.deviation, new.volatility
                    entry_rows.append(EntryRow(player, season, 0, "match", change, 1, 1, score, *rated, 1))
        return entry_rows

    def _by_points(self, model: PointsModel, record: PastMatch, season: str) -> list[EntryRow]:
        """The match is one round, whose points are its scores."""
        seats = tuple(
            Seat(number, player, None if player.startswith(BOT) else player)
            for number, side in enumerate(record.sides)
            for player in side
        )
        before = matches.round_started(Match("", "", _FROM_ELSEWHERE, 0, seats, (0, 0)))
        played = matches.round_ended(before, tuple(map(int, record.scores)), record.places)
        entry_rows, scores = [], self._seasons.get(season, {})
        so_far: dict[str, int] = {}
        for award in points.awards(
            model, before, matches.finished(played, record.places, "score", 0), lambda _: season
        ):
            player = seats[award.seat].name
            was = so_far.get(player, scores[player].score if player in scores else model.start)
            so_far[player] = score = was + award.change
            counts = award.rounds, award.matches
            entry_rows.append(
                EntryRow(player, season, award.round or 0, award.reason, award.change, *counts, score)
            )
        return entry_rows

    def _as_recorded(self, record: PastMatch) -> Iterator[EntryRow]:
        earlier: Counter[str] = Counter()
        lifetimes: dict[str, int] = {}
        for player, entry in record.recorded:
            before = lifetimes.get(player, self.lifetime(player))
            lifetimes[player] = before if entry.rating is None else entry.lifetime
            yield EntryRow(
                player,
                entry.season,
                # The round keeps one player's entries apart.
                earlier[player],
                "match" if record.places else "correction",
                entry.change,
                entry.rounds,
                entry.matches,
                entry.score,
                entry.rating,
                None if entry.rating is None else entry.deviation or 0.0,
                None if entry.rating is None else entry.volatility or 0.0,
                lifetimes[player] - before,
            )
            earlier[player] += 1

    def _carry(self, player: str, season: str, change: int, lifetime: int, placed: bool) -> None:
        """A result that was reported late also moved what its player took into later seasons."""
        for name, standings in self._seasons.items():
            if name > season and self._of_this_length(name) and (later := standings.get(player)):
                later.start, later.score = later.start + change, later.score + change
                later.lifetime, later.placed = lifetime, placed


def _newcomer(model: RatingModel, player: str) -> Rating:
    return (
        model.fixed(int(player.removeprefix(BOT) or model.start))
        if player.startswith(BOT)
        else model.newcomer()
    )
