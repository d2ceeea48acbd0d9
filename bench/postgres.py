"""A throwaway PostgreSQL, and a PgBouncer before it, each on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Self

import psycopg

INSTALL_HINT = "PostgreSQL is not installed: apt-get install postgresql, or brew install postgresql"
PGBOUNCER_HINT = "PgBouncer is not installed: apt-get install pgbouncer, or brew install pgbouncer"


def find_programs() -> Path | None:
    if initdb := shutil.which("initdb"):
        return Path(initdb).parent
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return debian[-1].parent if debian else None


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


class Postgres:
    def __init__(self, programs: Path, settings: str = "") -> None:
        self.programs = programs
        self.settings = settings
        self.folder = Path(tempfile.mkdtemp(prefix="ladderhall-postgres-"))
        self.port = free_port()
        self.numbers = count()
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = "initdb -D data -U hall -A trust -E UTF8 --locale=C --no-sync"
        try:
            # A language's collation, as most real servers have, so that a query that leans on it fails here.
            self._run(*initdb.split(), "--locale-provider=icu", "--icu-locale=en")
        except subprocess.CalledProcessError:
            self._run(*initdb.split())
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k '' {self.settings}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options)

    def crash(self) -> None:
        """Stops it with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def url(self, name: str, through: int | None = None) -> str:
        """`through` is the port of a relay or a pooler."""
        return f"postgresql://hall@127.0.0.1:{through or self.port}/{name}"

    def execute(self, statement: str) -> None:
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def create(self, template: str = "template1") -> str:
        name = f"hall{next(self.numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    @contextmanager
    def pooled(self, program: str, name: str, **settings: object) -> Iterator[str]:
        """Gives the URL of a database through PgBouncer, in transaction mode unless `settings` differ."""
        port = free_port()
        settings = {"pool_mode": "transaction", "auth_type": "any", "unix_socket_dir": "", **settings}
        lines = [
            "[databases]",
            f"{name} = host=127.0.0.1 port={self.port} user=hall",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            *(f"{key} = {value}" for key, value in settings.items()),
        ]
        file, log = (self.folder / f"pgbouncer-{port}.{ending}" for ending in ("ini", "log"))
        file.write_text("\n".join(lines))
        file.chmod(0o644)
        with log.open("w") as output:
            process = subprocess.Popen([program, file], cwd=self.folder, user=self.user, stderr=output)
        try:
            while "process up" not in log.read_text():
                if process.poll() is not None:
                    raise RuntimeError(f"PgBouncer did not start: {log.read_text()}")
                time.sleep(0.01)
            yield self.url(name, port)
        finally:
            process.kill()
            process.wait()

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)
