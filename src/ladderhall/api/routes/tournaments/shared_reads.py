"""All of a tournament's watchers ask for the same pages after each push, so one read answers them all."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Annotated, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from fastapi import Query, Response

from ladderhall.api.parameters import encoded_reply
from ladderhall.node.node import Node
from ladderhall.services.tournaments import director

MOST_KEPT = 32
KEPT_FOR = 10_000

KnownSeq = Annotated[
    int | None,
    Query(ge=0, description="That of a push. The answer is at least as new, and may be up to 10 s old"),
]


class _Answer(NamedTuple):
    seq: int
    at: int
    body: asyncio.Future[bytes]


_answers: WeakKeyDictionary[Node, dict[tuple[str, Hashable], _Answer]] = WeakKeyDictionary()


async def shared(
    node: Node, tournament: str, page: Hashable, seq: int | None, read: Callable[[], Awaitable[object]]
) -> Response:
    """Without `seq`, the answer is current. `page` tells apart all that `read` could give."""
    answers, key = _answers.setdefault(node, {}), (tournament, page)

    def kept(least: int) -> _Answer | None:
        found = answers.get(key)
        return found if found and found.seq >= least and node.hall.clock.now() < found.at + KEPT_FOR else None

    async def encoded() -> bytes:
        try:
            return msgspec.json.encode(await read())
        except Exception:
            answers.pop(key, None)
            raise

    if seq is None or (answer := kept(seq)) is None:
        current = await node.read(director.show, tournament)
        answer = kept(current.seq if seq is None else min(seq, current.seq))
        # A new name changes the `seq` only of a tournament that is not over.
        if answer is None or (seq is None and current.over):
            answers.pop(key, None)
            answer = answers[key] = _Answer(
                current.seq, node.hall.clock.now(), asyncio.ensure_future(encoded())
            )
            if len(answers) > MOST_KEPT:
                del answers[next(iter(answers))]
    return encoded_reply(await asyncio.shield(answer.body))
