"""The rows of each measure, kept in a file from one command to the next."""

import platform
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
import psutil

from bench.speed.plan import Plan
from bench.speed.rows import Row
from bench.speed.servers import CHECKOUT, node_version

RESULTS = Path(__file__).parents[1] / "results" / "speed.json"
_MEASURED = (
    "src/ladderhall/**/*.py",
    "bench/speed/**/*.py",
    "bench/speed/**/*.toml",
    "bench/peers/load/*.js",
    "bench/peers/servers/*.js",
    "uv.lock",
)


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """`rows` are from the latest go. The `earlier` goes had the same plan, machine and code."""

    rows: tuple[Row, ...]
    plan: Plan
    machine: str
    code: str = ""
    earlier: tuple[tuple[Row, ...], ...] = ()

    def pooled(self) -> list[Row]:
        """Each row over every go, so that trying again cannot pick out a lucky one."""
        alike: dict[tuple[str, int], list[Row]] = defaultdict(list)
        for go in (self.rows, *self.earlier):
            seen: Counter[str] = Counter()
            for row in go:
                seen[row.name] += 1
                alike[row.name, seen[row.name]].append(row)
        return [Row.pooling(rows) for rows in alike.values()]


def load(path: Path) -> dict[str, Result]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Result]) if path.exists() else {}


def save(path: Path, results: Mapping[str, Result]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (msgspec.json.encode({name: result})[1:-1] for name, result in results.items())
    path.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


def keep(path: Path, measure: str, rows: tuple[Row, ...], plan: Plan) -> None:
    kept, plan = load(path), replace(plan, release="")
    last = kept.get(measure)
    alike = last and (last.plan, last.machine, last.code) == (plan, machine(), code())
    earlier = (*last.earlier, last.rows) if last and alike else ()
    save(path, kept | {measure: Result(rows, plan, machine(), code(), earlier)})


@cache
def code() -> str:
    """A digest of the server and the benchmark."""
    files = sorted(file for pattern in _MEASURED for file in CHECKOUT.glob(pattern))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


@cache
def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{psutil.cpu_count()} cores of {next(names, platform.machine())}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Linux, "
        f"Python {platform.python_version()} and Node {node_version() or 'missing'}"
    )
