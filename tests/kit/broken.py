"""A sound little game, and one way to break it for each thing that the kit checks."""

import os
import random
import threading
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.game import Game, IllegalMove, Prompt, Score


class State(Struct, frozen=True):
    secrets: list[int]
    left: int
    taken: list[int]


class Options(Struct, frozen=True):
    pile: int = 12
    greedy: bool | None = False
    colour: Literal["red", "blue"] = "red"


class Sound(Game):
    """Seats take one to three stones in turn, and each has a secret bonus."""

    state_type = State
    move_type = int
    options_type = Options
    bots = {"greedy": lambda view, moves, rng: moves[-1]}  # noqa: RUF012

    def check_sides(self, sides):
        if sides not in (((0,), (1,)), ((0,), (1,), (2,))):
            raise ValueError("it is for two or three")

    def start(self, setup, rng):
        return State([rng.below(9) for _ in setup.sides], setup.options.pile, [])

    def prompts(self, state):
        return {self.turn(state): Prompt()} if state.left else {}

    def turn(self, state):
        return len(state.taken) % len(state.secrets)

    def moves(self, state, seat):
        return list(range(1, min(3, state.left) + 1))

    def play(self, state, seat, move, rng):
        if seat != self.turn(state):
            raise IllegalMove("It is not your turn.")
        if not 1 <= move <= min(3, state.left):
            raise IllegalMove("Take one to three of the stones that are left.")
        return replace(state, left=state.left - move, taken=[*state.taken, move])

    def view(self, state, seat):
        return {"left": state.left, "secret": None if seat is None else state.secrets[seat]}

    def score(self, state):
        step = len(state.secrets)
        return Score.by_points([own + sum(state.taken[seat::step]) for seat, own in enumerate(state.secrets)])

    def reshuffle(self, state, seat, rng):
        secrets = [own if at == seat else rng.below(9) for at, own in enumerate(state.secrets)]
        return replace(state, secrets=secrets)


class KeepsNoSecrets(Sound):
    reshuffle = Game.reshuffle


class Chatters(Sound):
    def view(self, state, seat):
        print("thinking")
        return super().view(state, seat) | {"names": {"ann", "bo", "cy"}, "by_seat": {0: {"x", "y"}}}


class ListsARefusedMove(Sound):
    def moves(self, state, seat):
        return [1, 2, 3]


class HasNoMove(Sound):
    def moves(self, state, seat):
        return [] if state.left == 5 else super().moves(state, seat)


class MoveChangesInJson(Sound):
    move_type = list[int]

    def moves(self, state, seat):
        return [(1,)]


class MoveIsTooLongForBrowsers(Sound):
    def moves(self, state, seat):
        return [1, 2**60]


class CrashesOnAnUnlistedMove(Sound):
    def play(self, state, seat, move, rng):
        if seat in self.prompts(state) and 1 <= move <= 3:
            self.moves(state, seat)[move - 1]
        return super().play(state, seat, move, rng)


class CrashesOnANumberOutOfRange(Sound):
    def play(self, state, seat, move, rng):
        return super().play(state, seat, (0, 1, 2, 3)[move], rng)


class CrashesOnAnUnknownWord(Sound):
    move_type = dict[str, list[str]]
    bots = Game.bots

    def moves(self, state, seat):
        return [{"take": ["one"]}]

    def play(self, state, seat, move, rng):
        return super().play(state, seat, min(1, sum({"one": 1}[word] for word in move["take"])), rng)


class LetsAnyoneMove(Sound):
    def play(self, state, seat, move, rng):
        return super().play(state, self.turn(state), move, rng)


class MutatesInPlay(Sound):
    def play(self, state, seat, move, rng):
        after = super().play(state, seat, move, rng)
        state.taken.append(move)
        return after


class MutatesInView(Sound):
    def view(self, state, seat):
        state.taken.sort()
        return super().view(state, seat)


class MutatesTheLastRound(Sound):
    def start(self, setup, rng):
        if setup.previous:
            setup.previous.taken.clear()
        return super().start(setup, rng)


class ChangesInStorage(Sound):
    def play(self, state, seat, move, rng):
        after = super().play(state, seat, move, rng)
        return replace(after, taken=tuple(after.taken)) if after.left == 6 else after


class CannotBeReadBack(Sound):
    def play(self, state, seat, move, rng):
        return replace(super().play(state, seat, move, rng), left=state.left - move / 1)


class ViewIsNotJson(Sound):
    def view(self, state, seat):
        return {(0, 0): "corner"} if seat is None else super().view(state, seat)


class PromptsAStranger(Sound):
    def prompts(self, state):
        return {7: Prompt()} if state.left == 7 else super().prompts(state)


class NamesAnUnknownPhase(Sound):
    def prompts(self, state):
        return {seat: Prompt("take") for seat in super().prompts(state)}


class StartsFinished(Sound):
    def start(self, setup, rng):
        return replace(super().start(setup, rng), left=0)


class CannotStartAgain(Sound):
    def start(self, setup, rng):
        return setup.previous.no_such_thing if setup.previous else super().start(setup, rng)


class ScoresInHalves(Sound):
    def score(self, state):
        return Score.by_points([points / 2 for points in super().score(state).points])


class ScoresTwoSidesOnly(Sound):
    def score(self, state):
        return Score.by_points(super().score(state).points[:2])


class AutoplayIsRefused(Sound):
    def autoplay(self, view, moves):
        return 2


class AutoplayDithers(Sound):
    def play(self, state, seat, move, rng):
        return state if move == 0 and seat == self.turn(state) else super().play(state, seat, move, rng)

    def autoplay(self, view, moves):
        return 0


class BotCheats(Sound):
    bots = {"greedy": lambda view, moves, rng: 3}  # noqa: RUF012


class NeverEnds(KeepsNoSecrets):
    def play(self, state, seat, move, rng):
        super().play(state, seat, move, rng)
        return replace(state, taken=[] if len(state.taken) + 1 == len(state.secrets) else [*state.taken, 1])


class UsesGlobalRandomness(KeepsNoSecrets):
    def start(self, setup, rng):
        return replace(super().start(setup, rng), secrets=[random.randrange(10**5) for _ in setup.sides])


class ReliesOnTheOrderOfASet(Sound):
    def moves(self, state, seat):
        moves = super().moves(state, seat)
        return moves if state.left > 8 else [int(move) for move in set(map(str, moves))]


class ReadsItsProcess(Sound):
    def view(self, state, seat):
        return super().view(state, seat) | {"process": os.getpid()}


class LeaksInAView(Sound):
    def view(self, state, seat):
        return super().view(state, seat) | {"best": max(state.secrets) if seat == 1 and state.left < 7 else 0}


class LeaksToSpectators(Sound):
    def view(self, state, seat):
        return {"secrets": state.secrets} if seat is None else super().view(state, seat)


class LeaksInMoves(Sound):
    def moves(self, state, seat):
        return super().moves(state, seat)[:: 1 if state.secrets[seat - 1] < 5 else -1]


class LeaksInPrompts(Sound):
    def prompts(self, state):
        return {seat: Prompt(budget=str(state.secrets[seat])) for seat in super().prompts(state)}


class LeaksInARefusal(Sound):
    def play(self, state, seat, move, rng):
        if seat == self.turn(state) and move > state.left:
            raise IllegalMove(f"That would beat their {state.secrets[seat - 1]}.")
        return super().play(state, seat, move, rng)


class ReshufflesNothing(Sound):
    def reshuffle(self, state, seat, rng):
        return state


class ReshufflesForSpectatorsAlone(Sound):
    def reshuffle(self, state, seat, rng):
        return super().reshuffle(state, seat, rng) if seat is None else state


class BreaksWhenBlue(Sound):
    def start(self, setup, rng):
        if setup.options.colour == "blue" or setup.options.pile == 13:
            raise RuntimeError("it's \x1b[31m blue")
        return super().start(setup, rng)


class PromptsWithAList(Sound):
    def prompts(self, state):
        return [self.turn(state)]


class PromptsWithAWord(Sound):
    def prompts(self, state):
        return {self.turn(state): "move"}


class ForgetsToReturn(Sound):
    def play(self, state, seat, move, rng):
        super().play(state, seat, move, rng)


class ForgetsSpectators(Sound):
    def view(self, state, seat):
        return state.secrets[seat]


class TakesRngForRandom(Sound):
    def start(self, setup, rng):
        return State([rng.randint(0, 8) for _ in setup.sides], 12, [])


class ScoresWithAList(Sound):
    def score(self, state):
        return state.secrets


class ScoresWithADict(Sound):
    def score(self, state):
        return Score.by_points(dict(enumerate(state.secrets)))


class KeepsItsSeatsOnItself(Sound):
    def start(self, setup, rng):
        self.seats = len(setup.sides)
        return super().start(setup, rng)

    def turn(self, state):
        return len(state.taken) % self.seats


class RefusesWithValueError(Sound):
    def play(self, state, seat, move, rng):
        if move > 3:
            raise ValueError("too many")
        return super().play(state, seat, move, rng)


class TakesInSecret(KeepsNoSecrets):
    """Nobody is told how many stones the others take."""

    def secret_moves(self, state, seat):
        return self.moves(state, seat) if state.left > 5 else ()

    def view(self, state, seat):
        return {"turns": len(state.taken)}


class PileTellsASecretMove(TakesInSecret):
    def view(self, state, seat):
        return super().view(state, seat) | {"pile": min(state.left, 7)}


class ShowsFoldedCards(Sound):
    secrets_outlast_round = True

    def view(self, state, seat):
        return super().view(state, seat) | {"cards": None if state.left else state.secrets}


class ShowsCardsAtTheEnd(ShowsFoldedCards):
    secrets_outlast_round = False


class Exits(Sound):
    def score(self, state):
        raise SystemExit(0)


class LoopsForEver(Sound):
    def score(self, state):
        while state.left < 12:
            pass
        return super().score(state)


class WaitsForEver(Sound):
    def view(self, state, seat):
        threading.Event().wait()


class HangsOnItsSides(Sound):
    def check_sides(self, sides):
        threading.Event().wait()


SECRETS = []


class KeepsItsDealInAGlobal(KeepsNoSecrets):
    def start(self, setup, rng):
        state = super().start(setup, rng)
        SECRETS[:] = state.secrets
        return state

    def view(self, state, seat):
        return {"secret": None if seat is None else SECRETS[seat]}


DEALS = {}


class KeepsADealForEachTable(KeepsNoSecrets):
    def start(self, setup, rng):
        state = super().start(setup, rng)
        DEALS[tuple(state.secrets)] = sum(state.secrets)
        return state

    def view(self, state, seat):
        return {"sum": DEALS.get(tuple(state.secrets))}
