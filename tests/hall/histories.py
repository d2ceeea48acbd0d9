"""The history commands, run in this process on a venue's database."""

import json
from random import Random

from typer.testing import CliRunner

from ladderhall.cli.main import app
from ladderhall.store.ladders import imports
from tests.hall.game_server import GameServer, sides
from tests.venue import RULEBOOK

WITH_GLICKO = RULEBOOK + '[ladders.chess]\nmodel = { kind = "glicko2" }\n'
HEADER = "match,played_at,player,team,place,score\n"


def simulated_games(count, two_sides=False, seed=0):
    """Each has its teams and their scores."""
    rng, games = Random(seed), []
    for _ in range(count):
        size, number = rng.choice([(1, 2), (2, 2)] if two_sides else [(1, 2), (2, 2), (1, 4), (2, 3)])
        drawn = rng.sample("abcdef", size * number)
        games.append(([drawn[n::number] for n in range(number)], [rng.randrange(3) for _ in range(number)]))
    return games


def places_by(points):
    return [1 + sum(other > own for other in points) for own in points]


def as_file(games, date="2026-10-05", first=1):
    return HEADER + "".join(
        f"{match},{date},{player},{team},,{score}\n"
        for match, (teams, points) in enumerate(games, first)
        for team, score in enumerate(points)
        for player in teams[team]
    )


class Maker(GameServer):
    def __init__(self, venue, folder):
        super().__init__(venue)
        self.folder = folder

    def command(self, *arguments, code=0, database=None):
        database = database or self.venue.database.name
        ran = CliRunner().invoke(
            app, [*map(str, arguments), "--database", str(database)], catch_exceptions=False
        )
        assert ran.exit_code == code, ran.output
        return ran.stderr if code else ran.stdout

    def imports(self, ladder, text, *flags, code=0):
        (path := self.folder / "games.csv").write_text(text, encoding="utf-8")
        return self.command("import", path, "--ladder", ladder, *flags, code=code)

    def reports(self, ladder, games):
        for teams, points in games:
            self.result(ladder, sides=sides(*teams, places=places_by(points)), rounds=[{"points": points}])

    def board(self, ladder, **query):
        return self.get(f"/ladders/{ladder}/board", **query)

    def printed_board(self, ladder, *flags, **settings):
        return json.loads(self.command("board", ladder, "--json", *flags, **settings))

    def scores(self, ladder, **query):
        return {row["player"]["id"]: row["score"] for row in self.board(ladder, **query)["rows"]}

    def stored(self, ladder):
        return stored(self.venue.database, ladder)

    def count(self, table):
        return self.venue.sql(f"SELECT count(*) FROM {table}")[0][0]


def stored(database, ladder):
    """Every season's standings and every unrounded rating."""
    with database.read() as db:
        return sorted(imports.all_standings(db, ladder)), sorted(imports.all_ratings(db, ladder))
