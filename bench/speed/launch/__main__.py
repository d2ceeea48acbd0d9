"""Times some of a game server's calls, for a quick look or a profiler. It keeps no results."""

import argparse
import signal
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.speed.launch import costs, release
from bench.speed.launch.game_server import CALLERS, KINDS
from bench.speed.plan import Plan


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.speed.launch", description=__doc__)
    add, usual = parser.add_argument, Plan()
    add("calls", nargs="+", choices=KINDS)
    add("--database", choices=costs.DATABASES, default="postgres")
    add("--callers", type=int, default=CALLERS)
    add("--runs", type=int, default=usual.runs)
    add("--seconds", type=float, default=usual.seconds, help="four times the length of a run")
    add("--size", type=float, default=usual.size, help="multiplies the players")
    add(
        "--release",
        nargs="?",
        const="",
        metavar="PATH",
        help=f"also time {release.COMMIT}, or its copy there",
    )
    add("--pid-file", type=Path, help="gets the server's process id once the calls begin")
    options = parser.parse_args()
    copy = str(Path(options.release).resolve()) if options.release else ""
    plan = Plan(options.runs, options.seconds, options.size, release=copy)
    with ExitStack() as stack:
        games = {costs.OURS: stack.enter_context(costs.serving(options.database, plan))}
        if options.release is not None:
            old = costs.serving(options.database, plan, release.installed(plan))
            games[release.COMMIT] = stack.enter_context(old)
        if options.pid_file:
            options.pid_file.write_text(str(games[costs.OURS].nodes[0].pid))
        for kind in (KINDS[name] for name in options.calls):
            taken = costs.in_turns(kind.title, games, kind.calls, plan, options.callers)
            ours, *old_cost = (median(window.cost for window in windows) for windows in taken.values())
            ratios = (f", {cost / ours:.1f} times cheaper than {cost:.3f}" for cost in old_cost)
            print(f"{kind.title}: {ours:.3f} ms of CPU", *ratios, sep="", flush=True)


if __name__ == "__main__":
    # So that the servers are ended too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main()
