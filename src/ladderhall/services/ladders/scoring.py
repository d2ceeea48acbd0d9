"""Scores a batch of steps: ledger entries, Away notices, and refunds after a mass failure."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from ladderhall.core.ladders import points
from ladderhall.core.ladders.ratings import rate
from ladderhall.core.ladders.seasons import season_at, season_id_at, season_named
from ladderhall.core.matches.record import Award, Match
from ladderhall.core.matches.table.state import Table
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.ladders import Ladder, PointsModel, SeasonRules
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.rating_model import Rating, RatingModel
from ladderhall.services import deadlines
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.ladders import corrections
from ladderhall.services.pinned_rules import Rules
from ladderhall.services.rulebook import effective
from ladderhall.store.accounts import notices
from ladderhall.store.cluster import outages
from ladderhall.store.cluster.outages import Drop
from ladderhall.store.ladders import ledger, ratings, seasons
from ladderhall.store.ladders.ledger import Entry, Posting
from ladderhall.store.matches import tables


class Scoring:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._postings: list[Posting] = []
        self._effective: dict[str, Ladder] = {}
        self._ratings: dict[str, dict[str, Rating]] = {}
        """By ladder and player: those that are yet to be stored."""
        self._seasons: dict[tuple[str, str], SeasonRules] = {}
        self._drops: list[Drop] = []
        self._excused: list[Drop] = []
        self._charged: list[Drop] = []

    def note_drops(self, before: Table, after: Table, external: bool) -> None:
        for seat, chair in enumerate(after.chairs):
            if not (offline := chair.offline) or not (player := after.match.seats[seat].player):
                continue
            was = before.chairs[seat].offline
            # An external match's server says when someone is offline, and may excuse an earlier leave.
            if offline != was if external else not was and before.match.seats[seat].at_table:
                (self._excused if offline.excused else self._drops).append(
                    Drop(after.match.id, player, self._work.now)
                )

    def score(self, rules: Rules, before: Match, after: Match) -> Match:
        """Gives the match with its new awards."""
        work, ladder, name = self._work, rules.ladder, rules.mode.ladder
        if ladder is None or name is None or after == before:
            return after
        if rules.id not in self._effective:
            self._effective[rules.id] = effective.now(work, name, ladder)
        ladder = self._effective[rules.id]
        if after.state == "void":
            return self._undo(name, ladder, after)
        if not after.live:
            notified = set() if before.live else {seat.player for seat in before.seats if seat.was_away}
            away = [p for seat, p in after.people.items() if after.seats[seat].was_away and p not in notified]
            work.updates.extend(notices.add(work.db, away, "away", work.now, match=after.id))
        if isinstance(ladder.model, PointsModel):
            return self._add_points(name, ladder, ladder.model, before, after)
        return (
            self._rate(name, ladder, ladder.model, rules.mode, after) if after.state == "finished" else after
        )

    def save(self) -> list[Drop]:
        """Gives the lost connections that have just been recognised as a mass failure."""
        db = self._work.db
        self._save_ratings()
        feed.record(self._work, feed.of_standings(ledger.post(db, self._postings)))
        for (name, season), rules in sorted(self._seasons.items()):
            ends_at = season_named(rules, season).ends_at
            seasons.begin(db, name, season, ends_at, ends_at + rules.close_after)
        outages.add_drops(db, self._excused, excused=True)
        outages.add_drops(db, self._drops, excused=False)
        excused = self._excuse_mass_failure() if self._drops else []
        for drop in self._charged:
            outages.charge(db, drop)
        # A penalty may come before the failure is recognised, or long after.
        if self._drops or self._charged:
            self._refund()
        return excused

    def _save_ratings(self) -> None:
        while self._ratings:
            ratings.save(self._work.db, *self._ratings.popitem())

    def _undo(self, name: str, ladder: Ladder, match: Match) -> Match:
        # A correction starts from the stored ratings.
        self._save_ratings()
        awards = list(match.awards)
        for posting in corrections.undoing(self._work, name, ladder, match):
            self._post(ladder, posting)
            entry = posting.entry
            if (seat := match.seat_of(entry.player)) is not None:
                awards.append(
                    Award(
                        seat,
                        entry.season,
                        entry.round,
                        entry.reason,
                        entry.change,
                        entry.rounds,
                        entry.matches,
                    )
                )
        return structs.replace(match, awards=tuple(awards), rated=())

    def _post(self, ladder: Ladder, posting: Posting) -> None:
        self._postings.append(posting)
        if ladder.season and posting.entry.season:
            self._seasons[posting.entry.ladder, posting.entry.season] = ladder.season

    def _season(self, name: str, ladder: Ladder, at: int | None) -> str | None:
        """The season of an instant, or of now. Only a game's own server can report something late."""
        if ladder.season is None:
            return None
        work = self._work
        season = season_at(ladder.season, work.now if at is None else at)
        if season.ends_at <= work.now:
            is_open = seasons.is_open(work.db, name, season.id)
            if is_open is None:
                is_open = work.now < deadlines.after(work, season.ends_at, ladder.season.close_after)
            if not is_open:
                raise Refusal("season_closed.result", season=season.id)
        return season.id

    def _add_points(
        self, name: str, ladder: Ladder, model: PointsModel, before: Match, after: Match
    ) -> Match:
        awards = points.awards(model, before, after, partial(self._season, name, ladder))
        for award in awards:
            self._post(ladder, Posting(self._entry(name, after, award), model.start))
            departure = after.seats[award.seat].departure
            if award.reason == "leave" and departure and departure.lost_at is not None:
                self._charged.append(Drop(after.id, after.people[award.seat], departure.lost_at))
        return structs.replace(after, awards=(*after.awards, *awards))

    def _rate(self, name: str, ladder: Ladder, model: RatingModel, mode: Mode, match: Match) -> Match:
        db, season = self._work.db, self._season(name, ladder, match.ended_at)
        late = season != season_id_at(ladder, self._work.now)
        people, unsaved = match.people.values(), self._ratings.get(name, {})
        stored = ratings.of_players(db, name, people)
        held = {player: unsaved.get(player) or stored.get(player) or model.newcomer() for player in people}
        before = [
            held[s.player] if s.player else model.fixed(mode.bots.ratings.get(s.level or "", model.start))
            for s in match.seats
        ]
        for rating, rated in rate(model, ladder.placement, match, before):
            if player := match.people.get(rated.seat):
                self._ratings.setdefault(name, {})[player] = rating
                # A round that was cut short counts, or a forfeit would leave its winner off the board.
                # Any beyond the mode's do not, or one reported game could earn a place that needs several.
                rounds = max(1, min(len(match.rounds), mode.match.rounds or len(match.rounds)))
                award = Award(
                    rated.seat, season, None, "match", rated.after - rated.before, rounds, matches=1
                )
                entry = replace(
                    self._entry(name, match, award),
                    rating=rating.value,
                    deviation=rating.deviation,
                    volatility=rating.volatility,
                )
                posting = Posting(entry, rated.before, rating.lifetime, rating.lifetime >= ladder.placement)
                self._post(ladder, self._carried(posting) if late else posting)
                match = structs.replace(match, awards=(*match.awards, award), rated=(*match.rated, rated))
        return match

    def _carried(self, posting: Posting) -> Posting:
        start, moved = ledger.carry(self._work.db, posting)
        feed.record(self._work, feed.of_standings(moved))
        return replace(posting, start=start)

    def _entry(self, ladder: str, match: Match, award: Award) -> Entry:
        fields = structs.asdict(award)
        return Entry(
            at=self._work.now,
            player=match.people[fields.pop("seat")],
            ladder=ladder,
            match=match.id,
            **fields,
        )

    def _excuse_mass_failure(self) -> list[Drop]:
        db, rules = self._work.db, self._work.hall.rulebook.outages.mass_failure
        since = self._work.now - rules.within
        hit = outages.tables_dropped_since(db, since)
        if hit >= rules.tables and hit * 100 >= rules.percent * tables.count_in_play(db):
            return outages.excuse_since(db, since)
        return []

    def _refund(self) -> None:
        work, refunds = self._work, []
        for drop in outages.take_owed(work.db):
            penalty = ledger.penalty(work.db, drop.match, drop.player)
            if penalty.season in seasons.closed(work.db, penalty.ladder):
                continue
            refund = replace(penalty, at=work.now, reason="refund", change=-penalty.change)
            # The penalty made the standing, so no starting score is needed.
            refunds.append(Posting(refund, start=0))
            work.updates.extend(
                notices.add(
                    work.db, [drop.player], "refund", work.now, match=drop.match, change=refund.change
                )
            )
        feed.record(work, feed.of_standings(ledger.post(work.db, refunds)))
