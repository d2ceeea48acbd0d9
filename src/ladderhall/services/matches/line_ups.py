"""Makes a match from the line-up that a game's server, or a moderator, has named."""

from collections.abc import Mapping

from ladderhall.core import ids
from ladderhall.core.external import results
from ladderhall.core.external.results import LineUp
from ladderhall.core.ladders.record import BOT, Result
from ladderhall.core.ladders.stakes import Stake
from ladderhall.core.matches.record import Match, Origin
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.rules import PinnedRules, Rulebook
from ladderhall.services.accounts import access, external_players
from ladderhall.services.hall import Work
from ladderhall.services.ladders import stakes
from ladderhall.services.matches import seating
from ladderhall.services.matches.seating import Bot
from ladderhall.services.pinned_rules import Rules
from ladderhall.services.rulebook import effective
from ladderhall.store.accounts.players import Player


def seated(
    work: Work, match_id: str, line_up: LineUp, ladder: str | None, people: Mapping[str, Player] | None = None
) -> tuple[Match, Rules]:
    """It does not store the match. Unless it is given the `people`, it creates those who are new."""
    if people is None:
        results.check_line_up(line_up)
        people = external_players.meet(work, line_up.people)
    origin = _check_rules(work, line_up, ladder)
    rules = work.hall.pinned_rules.pin(
        work.db, work.hall.rulebook, _rules_for, line_up.mode, ladder, line_up.sizes
    )
    placed = {
        seat: player or Bot(line_up.level)
        for side, team in zip(rules.mode.sides, line_up.sides, strict=True)
        for seat, player in zip(side, team, strict=True)
    }
    seats = seating.seated(work, rules.mode, [placed[seat] for seat in sorted(placed)], people)
    return Match(
        match_id, line_up.mode or ladder or "", origin, work.now, seats, (0,) * len(line_up.sides)
    ), rules


def at_stake(work: Work, ladder: str, line_up: LineUp, seats: tuple[int, ...]) -> list[Stake]:
    """For a match that the hall has not been told of. It creates nobody."""
    rules = work.hall.ladder(ladder)
    results.check_line_up(line_up)
    for player in sorted(set(line_up.people) - access.known_players(work, line_up.people).keys()):
        ids.require_theirs(player, "player")
    _check_rules(work, line_up, ladder)
    mode = _rules_for(work.hall.rulebook, line_up.mode, ladder, line_up.sizes).mode
    bot = f"{BOT}{mode.bots.ratings.get(work.hall.level(mode, line_up.level) or '', '')}"
    sides = tuple(tuple(player or bot for player in side) for side in line_up.sides)
    return stakes.of_result(work, ladder, rules, Result(sides), [seats])


def require_no_points(work: Work, rules: Rules) -> None:
    """For a match that has no rounds."""
    if rules.ladder and not effective.agreed(work, rules.mode.ladder or "", rules.ladder).rated:
        raise Refusal("invalid_request.points_ladder_rounds")


def require_rounds(work: Work, rules: Rules, ended: Match) -> None:
    # With no round, only a forfeit can have decided it.
    if ended.places and not ended.rounds and all(ended.seats[seat].at_table for seat in ended.people):
        require_no_points(work, rules)


def _check_rules(work: Work, line_up: LineUp, ladder: str | None) -> Origin:
    if line_up.mode is None:
        assert ladder, "only a result can do without a mode"
        if len(line_up.sides) != 2 and not effective.agreed(work, ladder, work.hall.ladder(ladder)).rated:
            raise Refusal("invalid_request.points_ladder_sides", ladder=ladder)
        return Origin("server")
    mode = work.hall.mode(line_up.mode)
    if mode.ladder != ladder:
        if mode.ladder is None:
            raise Refusal("wrong_mode.no_ladder", mode=line_up.mode)
        raise Refusal("wrong_mode.mode_ladder", mode=line_up.mode, ladder=mode.ladder)
    results.check_shape(line_up, mode)
    return Origin("solo" if mode.kind == "solo" else "server")


def _rules_for(
    rulebook: Rulebook, mode: str | None, ladder: str | None, sizes: tuple[int, ...]
) -> PinnedRules:
    pinned = rulebook.pin(mode, sum(sizes)) if mode else rulebook.pin_ladder(ladder or "", sizes)
    return PinnedRules(mode=pinned.mode.elsewhere(), ladder=pinned.ladder)
