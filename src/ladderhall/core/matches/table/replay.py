"""Plays an ended match again from its seed and its moves. Only the game runs: no clock and no absence.

Each position is made again by the rules that stand for the version which first made it, and a frame keeps
the state as those rules store it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.table import versions
from ladderhall.core.matches.table.plugin import GameFault, Plugin
from ladderhall.core.matches.table.state import Played, Table
from ladderhall.core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Frame:
    """The table at a round's start, or after a move by `seat`."""

    table: Table
    seat: int | None


def unavailable() -> Refusal:
    return Refusal("replay_unavailable.game_changed")


def frames(ended: Table, moves: Sequence[Played], plugin: Plugin) -> list[Frame]:
    """Refuses unless it arrives at the stored state and scores, so it never shows a false match."""
    if not versions.reaches(plugin.game, _version_at(ended, 1)):
        raise unavailable()
    try:
        found = list(_replayed(ended, moves, plugin))
        arrived = bool(found) and plugin.same_state(found[-1].table, ended)
    except (Refusal, GameFault):
        raise unavailable() from None
    if not arrived or (points := _points(found[-1].table)) != _points(ended)[: len(points)]:
        raise unavailable()
    return found


def _replayed(ended: Table, moves: Sequence[Played], plugin: Plugin) -> Iterator[Frame]:
    match = replace(ended.match, rounds=(), totals=(0,) * len(ended.match.totals))
    table = replace(ended, match=match, round=0, moves=0, deciding=False)
    replayer = cache(plugin.replayer)

    def prepared(table: Table) -> tuple[Table, Plugin, int]:
        """For the next position: the state as its rules read it, those rules, and who first made it."""
        rules = replayer(version := _version_at(ended, table.position + 1))
        to = rules.game.version
        return table if table.game_version == to else plugin.upgraded(table, to), rules, version

    for stage in [*range(1, ended.round + 1), *([0] if ended.deciding else [])]:
        table, rules, _ = prepared(table)
        table = replace(table, round=stage or ended.round, deciding=not stage)
        table = replace(table, state=rules.start(table).state)
        yield Frame(table, None)
        for played in (played for played in moves if played.stage == stage):
            table, rules, version = prepared(table)
            move = plugin.upgraded_move(played.move, version, table.game_version) if stage else played.move
            position = rules.play(table, played.seat, move)
            if position.score and stage:
                match = record.round_ended(match, position.score.points, position.score.places)
            table = replace(table, match=match, state=position.state, moves=table.moves + 1)
            yield Frame(table, played.seat)


def _version_at(table: Table, position: int) -> int:
    return next((old.version for old in table.outgrown if position < old.until), table.game_version)


def _points(table: Table) -> list[tuple[int, ...]]:
    return [ended.points for ended in table.match.rounds]
