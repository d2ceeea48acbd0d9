"""Games as each version played them, in files, and the check that today's version can take them over.

A waiting table needs its state upgraded, and a replay needs its moves to lead to that state again.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from ladderhall.core.matches.table import versions
from ladderhall.game import Prompt, Seat
from ladderhall.testing.cases import Case
from ladderhall.testing.checks import PositionChecker
from ladderhall.testing.loading import AnyGame
from ladderhall.testing.playthrough import Playthrough
from ladderhall.testing.position import CheckedPosition, attempted
from ladderhall.testing.results import CannotCheck, Fault
from ladderhall.testing.values import difference

MOST_GAMES = 24
_SPREAD = 6


class Kept(Struct, frozen=True, omit_defaults=True):
    """The position with this `number`, which came after so many `moves`. `points` end a round."""

    number: int
    moves: int
    state: Raw
    prompts: dict[Seat, Prompt]
    points: tuple[int, ...] | None = None


class RecordedGame(Struct, frozen=True):
    case: Case
    positions: list[Kept]


class Recording(Struct, frozen=True):
    version: int
    games: list[RecordedGame]


def file_of(folder: Path, version: int) -> Path:
    return folder / f"version-{version}.json"


def read(folder: Path) -> list[Recording]:
    if not folder.is_dir():
        raise CannotCheck(f"There is no folder {folder}. To make it, record the game's present version.")
    found = []
    for file in folder.glob("version-*.json"):
        try:
            found.append(recording := msgspec.json.decode(file.read_bytes(), type=Recording))
        except (OSError, msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise CannotCheck(f"{file} cannot be read as a recording: {error}") from None
        if file != file_of(folder, recording.version) or any(g.case.moves is None for g in recording.games):
            raise CannotCheck(f"{file} has been renamed or edited. Restore it, or delete it.")
    return sorted(found, key=lambda recording: recording.version)


def write(folder: Path, game: AnyGame, cases: Sequence[Case]) -> None:
    """A version that has a recording keeps it, since players' tables may be as old."""
    if (file := file_of(folder, game.version)).exists():
        return
    recording = Recording(game.version, [_recorded(game, case) for case in cases[:MOST_GAMES]])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.encode(recording) + b"\n")
    except OSError as error:
        raise CannotCheck(f"Cannot write {file}: {error.strerror or error}") from None


def _recorded(game: AnyGame, case: Case) -> RecordedGame:
    playthrough, seen = Playthrough(game, case), []
    for number, position in enumerate(playthrough):
        points = None if position.prompts else position.score().points
        state = Raw(position.stored)
        seen.append(Kept(number, len(playthrough.played), state, dict(position.prompts), points))
    stride = max(1, len(seen) // _SPREAD)
    kept = [each for each in seen if each.points or each.number < 3 or each.number % stride == 0]
    return RecordedGame(case.playing(tuple(playthrough.played)), kept)


class Takeover:
    """Checks one recorded game. `at` is the position that a Fault is about."""

    def __init__(self, game: AnyGame, version: int, recorded: RecordedGame) -> None:
        self._game, self._version, self._recorded = game, version, recorded
        self.at: Kept | None = None

    def check(self) -> None:
        game, version = self._game, self._version
        if version > game.version:
            raise Fault("upgrades", f"The game's version has gone back to {game.version}")
        if not versions.reaches(game, version):
            raise Fault("upgrades", f"Its tables would be void, since upgrades has no entry for {version}")
        self._require_options(game)
        upgraded = {kept.number: self._plays_on(kept) for kept in self._recorded.positions}
        self.at = None
        try:
            self._replays(upgraded)
        except (CannotCheck, Fault) as error:
            reason = str(error).removeprefix("The case no longer fits the game. ").rstrip(".")
            raise Fault("replays", f"Its replay would be refused. {reason}") from error.__cause__

    def _plays_on(self, kept: Kept) -> CheckedPosition:
        self.at = kept
        position = self._position(kept.state, self._version)
        if position.prompts.keys() != kept.prompts.keys():
            asked, was = sorted(position.prompts), sorted(kept.prompts)
            raise Fault("upgrades", f"The state now prompts seats {asked}, and not {was}")
        PositionChecker(Playthrough(self._game, self._recorded.case)).check(position, bots=False)
        return position

    def _replays(self, upgraded: dict[int, CheckedPosition]) -> None:
        case, rules = self._recorded.case, versions.replayer(self._game, self._version)
        self._require_options(rules)
        moves = [
            (seat, self._upgraded("move", m, self._version, rules.version)) for seat, m in case.moves or ()
        ]
        kept = {each.number: each for each in self._recorded.positions}
        for number, position in enumerate(Playthrough(rules, case.playing(tuple(moves)))):
            if number not in kept:
                continue
            self.at = was = kept.pop(number)
            replayed = self._position(Raw(position.stored), rules.version)
            if found := difference(replayed.state, upgraded[number].state, "state"):
                raise Fault("replays", f"The moves lead to another state than the recorded one: {found}")
            if was.points and (points := position.score().points) != was.points:
                raise Fault("replays", f"The round now scores {list(points)}, and not {list(was.points)}")
            self.at = None
        if kept:
            raise Fault("replays", "The moves no longer end the round")

    def _position(self, stored: Raw, version: int) -> CheckedPosition:
        game = self._game
        stored = self._upgraded("state", stored, version, game.version)
        try:
            state = msgspec.json.decode(stored, type=game.state_type)
        except Exception as error:
            raise Fault("upgrades", f"The state cannot be read as today's state_type: {error}") from None
        return CheckedPosition(game, self._recorded.case.sides, state)

    def _upgraded(self, part: Literal["state", "move"], stored: Raw, version: int, to: int) -> Raw:
        upgrade = partial(versions.upgraded, self._game, part, stored, version, to)
        return attempted("upgrades", f"The upgrade of a {part}", upgrade)

    def _require_options(self, game: Any) -> None:
        try:
            msgspec.convert(self._recorded.case.options, game.options_type)
        except msgspec.ValidationError as error:
            raise Fault("upgrades", f"Its table's options are no longer accepted: {error}") from None
