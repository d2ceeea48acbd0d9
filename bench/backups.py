"""Times backup, restore and copy on a made-up hall whose bulk is move logs, as a real one's is.

python -m bench.backups --matches 10000 [--postgresql URL_OF_AN_EMPTY_DATABASE]
"""

import argparse
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from ladderhall.store.schema import log, matches, rules

MOVES = 200


def fill(file: Path, count: int) -> None:
    random = Random(0)
    with closing(Database(str(file))) as database:
        migrate(database)
        with database.write() as db:
            db.execute(rules.insert(), {"id": "rules", "body": "{}"})
            for _ in range(count):
                match, *players = (f"lh_{random.randbytes(8).hex()}" for _ in range(5))
                ended = {"rules": "rules", "state": "finished", "seq": MOVES}
                db.execute(matches.insert(), {"id": match, "body": random.randbytes(1500).hex(), **ended})
                db.execute(log.insert(), [step(random, match, players, seq) for seq in range(MOVES)])


def step(random: Random, match: str, players: list[str], seq: int) -> dict[str, object]:
    move = f'{{"type":"play","card":{random.randrange(52)}}}'
    return {
        "match": match,
        "seq": seq,
        "at": 1_800_000_000_000 + seq * 3000 + random.randrange(3000),
        "input": f'{{"type":"move","player":"{players[seq % 4]}","ask":{seq // 4},"move":{move}}}',
        "played": f"[[1,{seq % 4},{move}]]",
    }


def measure(title: str, *arguments: object) -> None:
    began = time.perf_counter()
    command = [sys.executable, "-m", "ladderhall.cli", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed")
    wall, cpu = time.perf_counter() - began, used.ru_utime + used.ru_stime
    print(f"{title}: {wall:.0f} s, {cpu:.0f} CPU-s, at most {used.ru_maxrss / 1024:.0f} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--postgresql", help="an empty database, which is left filled")
    given = parser.parse_args()
    with TemporaryDirectory() as name:
        hall, saved, restored = (Path(name, file) for file in ("hall.db", "hall.backup", "restored.db"))
        fill(hall, given.matches)
        measure("Backup of SQLite", "backup", saved, "--database", hall)
        sizes = (f"{file.stat().st_size / 2**20:.0f} MiB" for file in (hall, saved))
        print(f"{given.matches * (MOVES + 1):,} rows: {' as a database, '.join(sizes)} as a backup")
        measure("Restore to SQLite", "restore", saved, "--database", restored)
        if given.postgresql:
            measure("Copy to PostgreSQL", "copy", "--database", hall, "--to", given.postgresql)
            measure("Backup of PostgreSQL", "backup", saved, "--overwrite", "--database", given.postgresql)


if __name__ == "__main__":
    main()
