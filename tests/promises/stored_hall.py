"""A small hall of simulated players, with something of everything that an operator would hate to lose.

Each is a folder named for its schema: the rulebook, an unpacked backup, and what the hall replied.
"""

import gzip
import json
from contextlib import closing
from datetime import UTC, datetime
from io import BufferedReader, BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ladderhall.store.backups import file_format, transfer
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from tests.fixtures.harness import RULEBOOK, Caller, Harness
from tests.fixtures.knockout import Knockout

_SMALLER = {
    "first_to = 3": "first_to = 1",
    "min_rounds = 20": "min_rounds = 1",
    "rounds = 3, ties": "rounds = 1, ties",
    'sign_ins = ["password", "apple", "telegram", "openid"]': "sign_ins = []",
}


def write(folder):
    rulebook = RULEBOOK
    for old, new in _SMALLER.items():
        assert old in rulebook, old
        rulebook = rulebook.replace(old, new)
    with TemporaryDirectory() as scratch, closing(Database(str(Path(scratch, "hall.db")))) as database:
        migrate(database)
        with closing(Harness(database, {}, "2026-10-31T12:00:00Z", rulebook)) as harness:
            told = _lived_in(harness)
            with transfer.contents(database) as contents:
                file_format.write(
                    contents, datetime.fromtimestamp(told["at"] / 1000, UTC), packed := BytesIO()
                )
    folder.mkdir()
    (folder / "rulebook.toml").write_text(rulebook, encoding="utf-8")
    (folder / "database.jsonl").write_bytes(gzip.decompress(packed.getvalue()))
    lines = ",\n".join(json.dumps(reply) for reply in told.pop("replies"))
    (folder / "told.json").write_text(
        f'{json.dumps(told)[:-1]}, "replies": [\n{lines}\n]}}\n', encoding="utf-8"
    )


def restore(folder, database):
    packed = BufferedReader(BytesIO(gzip.compress((folder / "database.jsonl").read_bytes())))
    transfer.load(database, file_format.read(packed).contents)


def play(people, turns):
    """Each who is asked makes a move, that many times over. Gives the number of moves."""
    made, rng = 0, Random(0)
    for person in people * turns:
        if (you := person.match()["you"])["moves"]:
            person.post(f"/matches/{person.match_id}/moves", ask=you["ask"], move=rng.choice(you["moves"]))
            made += 1
    return made


def _lived_in(harness):
    court = harness.table()
    finished = harness.play_match(court)["id"]
    harness.advance(86_400)
    harness.admin.call("PUT", f"/players/{court[0].id}/purchases/receipt-1", json={"coins": 70})
    court[0].call("PUT", "/gifts/gift-1", json={"to": court[1].id, "coins": 20})
    court[1].post("/shop/plates/meadow")
    duel = harness.duel(*court[:2])
    duel[0].leave()
    harness.admin.post("/restrictions", player=court[3].id, kind="voice", seconds=600, reason="Simulated")
    cup = Knockout(harness, 3).start()
    for person in court:
        person.search()
    _, island = harness.room_match("island-room", 3)
    semi_final = harness.in_order([person for person in cup.people if person.me()["match"]])
    tables = [harness.in_order(court), island, semi_final]
    assert all(play(table, turns=3) for table in tables)
    asked = [(None, "/ladders/cups/board?season=2026-10"), (None, cup.path), (None, f"{cup.path}/bracket")]
    asked += [
        (court[0].token, f"/matches/{finished}/replay?limit=3"),
        (court[0].token, f"/matches/{finished}"),
    ]
    for person in court:
        own = [f"/players/{person.id}/{part}" for part in ("wallet", "coins", "entries")]
        asked += [(person.token, path) for path in (*own, f"/ladders/tiles/players/{person.id}", "/me")]
    asked += [(table[0].token, f"/matches/{table[0].match_id}") for table in tables]
    return {
        "at": harness.hall.clock.at,
        "tournament": cup.path,
        "people": [{"token": person.token, "player": {"id": person.id}} for person in harness.people],
        "replies": [[token, path, Caller(harness, token).call("GET", path)] for token, path in asked],
    }
