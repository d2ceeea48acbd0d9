"""A mode's guide for players. Every number in it is read from the rulebook, so none can drift."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ladderhall.rulebook.durations import DAY, HOUR, MINUTE, SECOND
from ladderhall.rulebook.ladders import EloModel, Glicko2Model, Ladder, PointsModel
from ladderhall.rulebook.matches import ClockRules
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.queues import QueueRules
from ladderhall.rulebook.rooms import RoomRules
from ladderhall.rulebook.rules import Rulebook
from ladderhall.rulebook.tournaments import KnockoutRules

_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", SECOND))


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    title: str
    points: list[str]


def guide(rulebook: Rulebook, mode: Mode) -> list[Chapter]:
    ladder = rulebook.ladders.get(mode.ladder or "")
    chapters = [
        Chapter("start", "Getting a game", [*_start(mode)]),
        Chapter("match", "The match", [*_match(mode)]),
        *([Chapter("clock", "Time", [*_clock(mode.clock)])] if mode.clock else []),
        Chapter("absence", "Leaving and coming back", [*_absence(mode)]),
    ]
    if ladder:
        unit = ladder.title or mode.ladder
        chapters.append(Chapter("score", f"{unit}: how it is counted", [*_score(rulebook, mode, ladder)]))
        chapters.append(Chapter("board", "The leaderboard", [*_board(ladder)]))
        chapters.append(Chapter("prizes", "Prizes", [*_prizes(ladder)]))
    return chapters


def _count(number: float, thing: str) -> str:
    plural = "" if number == 1 else "es" if thing.endswith("ch") else "s"
    return f"{number:,.10g} {thing}{plural}"


def _time(milliseconds: int) -> str:
    # 90 seconds and 24 hours read better than their larger units.
    fitting = (unit for unit in _UNITS if milliseconds % unit[1] == 0 and milliseconds >= 2 * unit[1])
    name, length = next(fitting, _UNITS[-1])
    return _count(milliseconds / length, name)


def _either(choices: Iterable[int]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def _start(mode: Mode) -> Iterator[str]:
    yield f"It is for {_either(sorted(mode.layouts))} players."
    if mode.queue:
        yield from _queue(mode.queue)
    if mode.room:
        yield from _room(mode.room)
    if mode.knockout:
        yield from _knockout(mode.knockout)
    if mode.kind == "solo":
        yield "You play against bots, and start whenever you like."
    if mode.external:
        yield "Matches are played in the game itself, and their results are shown here."
    if mode.ladder is None:
        yield "It counts toward no leaderboard."


def _queue(rules: QueueRules) -> Iterator[str]:
    if rules.requires:
        yield (
            f"To unlock it, finish {_count(rules.requires.matches, 'game')} with "
            f"{_either(rules.requires.players)} players, in any mode."
        )
    if reach := rules.range:
        yield (
            f"The search starts within {reach.start} points of you, "
            f"and widens by {reach.step} every {_time(reach.every)}."
        )
        yield f"After {_time(reach.any_after)}, any opponent will do."
    if rules.bots_after is None:
        yield "Every seat goes to a person."
    else:
        yield (
            f"Once {rules.min_people} are searching, a countdown of {_time(rules.bots_after)} starts, "
            "and each arrival restarts it."
        )
        yield "At zero, bots take the empty seats. A full table starts at once."
    if rules.expires_after:
        yield f"A search ends by itself after {_time(rules.expires_after)}."
    yield "Cancelling costs nothing until the match starts."


def _room(rules: RoomRules) -> Iterator[str]:
    yield f"Share the room's code or link. It has {_count(rules.max_spectators, 'place')} to watch from."
    yield f"The host adds bots and starts. A room closes after {_time(rules.idle_after)} of nothing."


def _knockout(rules: KnockoutRules) -> Iterator[str]:
    yield f"Register, and then check in during the {_time(rules.check_in)} before the start."
    yield (
        f"Your match opens by itself. If you are not there {_time(rules.no_show)} after it is "
        "due, you are out."
    )


def _match(mode: Mode) -> Iterator[str]:
    rules = mode.match
    if rules.first_to:
        yield f"The first side to reach {rules.first_to} wins."
    elif rules.rounds and rules.rounds > 1:
        yield f"There are {rules.rounds} rounds, and the total decides."
    else:
        yield "There is one round."
    if rules.ties == "round_wins":
        yield "On equal totals, whoever won more rounds is ahead."
    if rules.decider:
        name = rules.decider.game.replace("_", " ")
        yield f"If it is still level, a {name} decides, with {_time(rules.decider.move)} to choose."


def _clock(clock: ClockRules) -> Iterator[str]:
    yield f"You have {_time(clock.move)} to move{', except as follows' if clock.phases else ''}."
    yield from (
        f"{phase.replace('_', ' ').capitalize()}: {_time(time)}." for phase, time in clock.phases.items()
    )
    if clock.bank:
        yield f"After that you draw on a bank of {_time(clock.bank)}, which refills every round."
    if clock.timeout == "away":
        yield "When your time is gone you are Away, and a bot plays until you come back. That costs nothing."
    else:
        yield "When your time is gone, auto-play makes that one move."


def _absence(mode: Mode) -> Iterator[str]:
    rules = mode.absence
    yield {
        "leave": "You can leave, and rejoin while the match is on.",
        "forfeit": "Resigning takes the last place.",
        "refused": "A started game cannot be left.",
    }[rules.leave]
    if mode.external:
        return
    cover = {
        "bot": "a bot plays for you",
        "autoplay": "auto-play covers for you",
        "clock": "you count as gone",
    }
    back = "you rejoin" if rules.resume == "return" else "you connect again, on any device"
    yield f"After {_time(rules.left_after)} without a connection, {cover[rules.cover]} until {back}."
    if rules.deserted == "pause":
        yield f"The game pauses once you have been off its screen for {_time(rules.deserted_after)}."
    if rules.forfeit_after:
        gone = "off the game's screen" if rules.needs_screen else "without a connection"
        yield f"If you are {gone} for {_time(rules.forfeit_after)}, you lose."
    if rules.deserted == "decide":
        early = " Before play has properly begun, the game is void instead." if rules.void_in else ""
        yield f"If everyone is off the screen for {_time(rules.deserted_after)}, the scores decide.{early}"


def _score(rulebook: Rulebook, mode: Mode, ladder: Ladder) -> Iterator[str]:
    model = ladder.model
    if isinstance(model, PointsModel):
        yield from _points(rulebook, model, "each season " if ladder.season else "")
        return
    yield (
        f"Everyone starts on {model.start:,}. Beating stronger players gains more, "
        "and losing to weaker ones costs more."
    )
    if isinstance(model, EloModel):
        yield f"A match moves it by up to {model.k}."
        if ladder.placement:
            yield (
                f"Placement lasts {_count(ladder.placement, 'match')}, "
                f"and each moves it by up to {model.placement_k}."
            )
    elif isinstance(model, Glicko2Model):
        yield "Each opponent counts as a win, a draw or a loss. One whose rating is still unsure counts less."
        yield "Early games move it a lot, and later ones less, unless your results keep surprising."
    else:
        yield "Your finishing place counts. Early games move it a lot, and later ones less."
    yield from (f"The {level} bot is rated {rating:,}." for level, rating in mode.bots.ratings.items())
    for tier in ladder.tiers[1:]:
        also = f", and {_count(tier.min_matches, 'match')}" if tier.min_matches else ""
        yield f"{tier.name} needs {tier.min_score:,}{also}."


def _points(rulebook: Rulebook, model: PointsModel, when: str) -> Iterator[str]:
    yield (
        f"Everyone starts {when}on {model.start:,}. After each round, "
        "its winners gain its value and its losers drop it."
    )
    yield "A round counts if you were at the table when it began, or came back during it."
    if model.win:
        yield f"Each winner who is at the table at the end gets +{model.win}."
    if model.sweep:
        yield f"They get +{model.sweep} more if the losers scored nothing."
    if model.leave:
        mass = rulebook.outages.mass_failure
        yield (
            f"If you have left and are not back by the end, you pay {-model.leave}, "
            "unless no live opponent was there."
        )
        yield (
            f"That is refunded if the server was out, or if within {_time(mass.within)} connections were "
            f"lost at {_count(mass.tables, 'table')} or more, and {mass.percent}% of all. "
            "Pressing Leave is never refunded."
        )


def _board(ladder: Ladder) -> Iterator[str]:
    if ladder.season:
        kept = "starts afresh" if isinstance(ladder.model, PointsModel) else "keeps your rating"
        yield f"A season is a calendar {ladder.season.every} in {ladder.season.zone}, and a new one {kept}."
    placed = " and a finished placement" if ladder.placement else ""
    yield (
        f"A place needs {_count(ladder.board.min_rounds, 'round')}{placed}. "
        f"The board shows the top {ladder.board.size}."
    )
    yield "Of equal scores, the one with more rounds is higher."
    if ladder.frames:
        yield f"The top {ladder.frames[-1].up_to} wear a frame at the table."


def _prizes(ladder: Ladder) -> Iterator[str]:
    if not ladder.prizes:
        yield "This leaderboard has no prizes."
        return
    first = 1
    for prize in ladder.prizes:
        places = f"Place {first}" if first == prize.up_to else f"Places {first} to {prize.up_to}"
        yield f"{places}: {_count(prize.coins, 'coin')}."
        first = prize.up_to + 1
    if ladder.season:
        yield (
            f"They are paid {_time(ladder.season.close_after)} after the season ends, "
            "and can be spent but not given."
        )
