"""Times some of a game server's calls, for a quick look or a profiler. It keeps no results."""

import argparse
import signal
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.speed.launch import costs, halls, release
from bench.speed.launch.game_server import CALLERS, KINDS
from bench.speed.options import installed_checkout, positive
from bench.speed.plan import Plan

_DATABASES = {"sqlite": halls.SQLITE, "postgres": halls.POSTGRES}


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.speed.launch", description=__doc__)
    add, usual = parser.add_argument, Plan()
    add("calls", nargs="+", choices=KINDS)
    add("--database", choices=_DATABASES, default="postgres")
    add("--ladder", choices=["small", "large", "teams"], default="small", help="teams play on the large one")
    add("--with-results", action="store_true", help="every other call is a result")
    add("--callers", type=positive(int), default=CALLERS)
    add("--runs", type=positive(int), default=usual.runs)
    add("--seconds", type=positive(float), default=usual.seconds, help="five times the length of a run")
    add("--size", type=positive(float), default=usual.size, help="multiplies the players")
    add(
        "--release",
        nargs="?",
        const=True,
        type=installed_checkout,
        metavar="PATH",
        help=f"also time {release.COMMIT} on the small ladder, from that checkout or else from git",
    )
    add("--pid-file", type=Path, help="gets the server's process id once the calls begin")
    options = parser.parse_args()
    if options.with_results and "ticket" in options.calls:
        parser.error("--with-results does not go with tickets")
    copy = str(options.release) if isinstance(options.release, Path) else ""
    plan, database = (
        Plan(options.runs, options.seconds, options.size, release=copy),
        _DATABASES[options.database],
    )
    with ExitStack() as stack:
        if options.ladder == "small":
            ours = stack.enter_context(halls.small(database, plan))
        else:
            singles, teams = stack.enter_context(halls.large(database, plan))
            ours = teams if options.ladder == "teams" else singles
        games = {costs.NOW: ours}
        if options.release:
            games[release.COMMIT] = stack.enter_context(halls.small(database, plan, release.installed(plan)))
        if options.pid_file:
            options.pid_file.write_text(str(ours.nodes[0].pid))
        for name in options.calls:
            calls = costs.with_results(KINDS[name].calls) if options.with_results else KINDS[name].calls
            workloads = {label: costs.Workload(game, calls, options.callers) for label, game in games.items()}
            taken = costs.in_turns(name, workloads, plan)
            new, *old = (median(window.cost for window in windows) for windows in taken.values())
            ratios = (f", {cost / new:.1f} times cheaper than {cost:.3f}" for cost in old)
            print(f"{name}: {new:.3f} ms of CPU", *ratios, sep="", flush=True)


if __name__ == "__main__":
    # So that the servers are ended too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main()
