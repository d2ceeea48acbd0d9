"""The rows about size: long queues, how even their sides are, and boards of a million simulated players."""

from collections.abc import Iterator

from bench.speed.plan import Plan
from bench.speed.rows import Row
from bench.speed.scale import balance, closing, history, matchmaking, million, ranks


def queues(plan: Plan) -> Iterator[Row]:
    return matchmaking.measure(plan)


def sides(plan: Plan) -> Iterator[Row]:
    return balance.measure(plan)


def upkeep(plan: Plan) -> Iterator[Row]:
    yield from ranks.in_batches(plan)
    yield from ranks.among_ties(plan)


def console(plan: Plan) -> Iterator[Row]:
    return history.measure(plan)


def boards(plan: Plan) -> Iterator[Row]:
    """Ranks and the closing of a season are one measure, as they share the filled databases."""
    for name, location in million.databases(plan):
        yield from ranks.measure(plan, name, location)
        yield closing.measure(plan, name, location)
