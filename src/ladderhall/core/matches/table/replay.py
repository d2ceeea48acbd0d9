"""Plays an ended match again from its seed and its moves. Only the game runs: no clock and no absence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ladderhall.core.matches import record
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
    try:
        found = list(_replayed(ended, moves, plugin))
    except (Refusal, GameFault):
        raise unavailable() from None
    last = found[-1].table if found else None
    if last is None or last.state != ended.state or _points(last) != _points(ended)[: len(_points(last))]:
        raise unavailable()
    return found


def _replayed(ended: Table, moves: Sequence[Played], plugin: Plugin) -> Iterator[Frame]:
    match = replace(ended.match, rounds=(), totals=(0,) * len(ended.match.totals))
    table = replace(ended, match=match, round=0, moves=0, deciding=False)
    for stage in [*range(1, ended.round + 1), *([0] if ended.deciding else [])]:
        table = replace(table, round=stage or ended.round, deciding=not stage)
        table = replace(table, state=plugin.start(table).state)
        yield Frame(table, None)
        for played in (played for played in moves if played.stage == stage):
            position = plugin.play(table, played.seat, played.move)
            if position.score and stage:
                match = record.round_ended(match, position.score.points, position.score.places)
            table = replace(table, match=match, state=position.state, moves=table.moves + 1)
            yield Frame(table, played.seat)


def _points(table: Table) -> list[tuple[int, ...]]:
    return [ended.points for ended in table.match.rounds]
