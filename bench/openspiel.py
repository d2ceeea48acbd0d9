"""Puts every hosted game of OpenSpiel's through the kit and a restart of a real server, and rates its bot."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from bench.arena import Arena, Timed, at_random
from ladderhall.game import Rng, Sides
from ladderhall.games.openspiel import game, positions, supported

LADDERHALL = [sys.executable, "-m", "ladderhall.cli"]
CHECK = """import sys; from ladderhall.testing import check_game
r = check_game(sys.argv[1], rounds=int(sys.argv[2]))
print(len(r.tables), "tables,", r.rounds, "rounds,", r.moves, "moves,", r.reshuffles, "reshuffles")"""
MOST_BOT_MOVES = 1500
# They can be long, but a few passes end them.
BRIEF = ("bridge", "cursor_go", "dou_dizhu", "hanabi", "tiny_bridge_4p", "social_deduction")


def sides_of(name: str) -> Sides:
    players = supported.player_counts(name)[0]
    return (
        ((0, 2), (1, 3)) if supported.in_teams(name, players) else tuple((seat,) for seat in range(players))
    )


def kit(names: list[str], rounds: int) -> Iterator[tuple[str, bool, str]]:
    """Each in a process of its own, so that a crash is one game's failure."""

    def checked(name: str) -> tuple[str, bool, str]:
        command = [sys.executable, "-c", CHECK, f"openspiel:{name}", str(rounds)]
        ended = subprocess.run(command, capture_output=True, text=True)
        failure = f"exit {ended.returncode}: {ended.stderr[-3000:]}"
        return name, not ended.returncode, failure if ended.returncode else ended.stdout.strip()

    with ThreadPoolExecutor() as threads:
        for done in as_completed([threads.submit(checked, name) for name in names]):
            yield done.result()


def bots(names: list[str], rounds: int) -> Iterator[tuple[str, bool, str]]:
    """A bot's standing in a round is the share of the other sides that it beat, with a tie as half."""
    for name in names:
        arena = Arena(game(name), sides := sides_of(name))
        bot, standings = Timed(arena.game.bots["standard"]), []
        for number in range(rounds):
            own = number % len(sides)
            *_, last = arena.states(
                [bot if at == own else at_random for at in range(len(sides))], str(number)
            )
            places = list(arena.game.score(last).places)
            place = places.pop(own)
            standings.append(fmean((place < other) + (place == other) / 2 for other in places))
            # Rounds are dear, so it stops once the answer is plain.
            error = max(stdev([*standings, 0.5]), 0.25) / len(standings) ** 0.5
            if number >= 7 and (fmean(standings) - 0.5 > 3 * error or len(bot.seconds) > MOST_BOT_MOVES):
                break
        cost = (
            f"{fmean(bot.seconds or [0]) * 1000:.0f} ms a move, at most {max(bot.seconds, default=0):.2f} s"
        )
        beats = fmean(standings) - 0.5 > 3 * error
        yield name, beats, f"{fmean(standings):.0%} over {len(standings)} rounds, {cost}"


def rulebook(names: list[str]) -> str:
    return "".join(
        f'[modes.{name}]\ngame = "openspiel:{name}"\nsides = {[list(side) for side in sides_of(name)]}\n'
        'match = { rounds = 1 }\nroom = {}\nclock = { move = "1h" }\nabsence = { left_after = "1h" }\n'
        for name in names
    )


@contextmanager
def serving(folder: Path) -> Iterator[httpx.Client]:
    """The server is killed at the end, with no chance to tidy up."""
    flags = ["--port", "0", "--rulebook", "rulebook.toml", "--database", "hall.db", "--rate-limits", "off"]
    with subprocess.Popen(
        [*LADDERHALL, "serve", *flags], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = next(
                found[1] for line in server.stdout or () if (found := re.search(r"at (http\S+)", line))
            )
            with httpx.Client(base_url=f"{url}/v1", timeout=60) as http:
                yield http
        finally:
            server.kill()


class Party:
    """People at one table, who move at random."""

    def __init__(self, http: httpx.Client, name: str) -> None:
        self.name, self._rng = name, Rng(name)
        players = supported.player_counts(name)[0]
        self._tokens = [http.post("/guests").raise_for_status().json()["token"] for _ in range(players)]
        self.lasts = positions.loaded(json.dumps({"name": name})).max_game_length() > 50 and name not in BRIEF
        host, *guests = self._tokens
        code = self._call(http, host, "/rooms", {"mode": name})["code"]
        for guest in guests:
            self._call(http, guest, f"/rooms/{code}/join", {})
        self._call(http, host, f"/rooms/{code}/start", {})
        self._match = f"/matches/{self._call(http, host, '/me')['match']}"

    def views(self, http: httpx.Client) -> list[Any]:
        matches = [self._call(http, token, self._match) for token in self._tokens]
        return [(match["state"], match["view"], match["you"]["moves"]) for match in matches]

    def play(self, http: httpx.Client, most: int) -> str:
        """Gives the state of the match after at most so many moves."""
        tokens = cycle(self._tokens)
        match = self._call(http, token := next(tokens), self._match)
        while match["state"] == "playing" and most:
            if moves := match["you"]["moves"]:
                move = {"ask": match["you"]["ask"], "move": self._rng.choice(moves)}
                match, most = self._call(http, token, f"{self._match}/moves", move), most - 1
            else:
                match = self._call(http, token := next(tokens), self._match)
        return str(match["state"])

    def _call(self, http: httpx.Client, token: str, path: str, body: Any = None) -> Any:
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        return http.request(method, path, json=body, headers=headers).raise_for_status().json()


def restart(names: list[str], rounds: int) -> Iterator[tuple[str, bool, str]]:
    """Begins a table of each game and kills the server. The next must show it unchanged and play on."""
    with TemporaryDirectory() as temporary:
        (folder := Path(temporary)).joinpath("rulebook.toml").write_text(rulebook(names))
        with serving(folder) as http:
            parties = [Party(http, name) for name in names]
            for party in parties:
                party.play(http, 6 if party.lasts else 1)
            before = [party.views(http) for party in parties]
        with serving(folder) as http:
            for party, views in zip(parties, before, strict=True):
                same, end = party.views(http) == views, party.play(http, 10)
                sound = same and views[0][0] == "playing" and end in ("playing", "finished")
                yield party.name, sound, f"{views[0][0]}, {'the same' if same else 'CHANGED'}, then {end}"


def main() -> None:
    parts = {"kit": (kit, 1), "restart": (restart, 1), "bots": (bots, 400)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*", help="every hosted game, if none is given")
    parser.add_argument("--rounds", type=int, help="the fewest for the kit, and the most for a bot")
    args = parser.parse_args()
    if refused := [f"{name}: {reason}" for name in args.names if (reason := supported.refusal(name))]:
        parser.error("; ".join(refused))
    (run, rounds), names, passed = parts[args.part], args.names or supported.hosted_names(), 0
    for name, sound, detail in run(names, args.rounds or rounds):
        print(f"{name:24} {'yes' if sound else 'NO ':3} {detail}", flush=True)
        passed += sound
    print(f"{passed} of {len(names)} games.")
    sys.exit(args.part != "bots" and passed < len(names))


if __name__ == "__main__":
    main()
