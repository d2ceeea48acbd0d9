"""The server's time limit on a game's rules, so that a rule which never returns costs only its table.

Rules are pure, so the thread that is stuck in one can be abandoned without harm.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from types import CodeType, FrameType
from typing import TypeVar

from ladderhall import watched_thread
from ladderhall.core.matches.table import plugin
from ladderhall.core.matches.table.plugin import GameFault
from ladderhall.watched_thread import LONGEST_RULE_SECONDS, Limit

T = TypeVar("T")

# The same bug may hang many tables, and every write waits for each.
_KNOWN_TO_HANG_SECONDS = 0.5
_FRAMES_NAMED = 8

_known_to_hang: set[CodeType] = set()


def run(job: Callable[[], T], seconds: float | None = None) -> T:
    """Raises GameFault if a rule had to be stopped."""
    return watched_thread.run(partial(_contained, job), _limit(seconds))


def run_each(jobs: Sequence[Callable[[], T]]) -> list[T | GameFault]:
    return watched_thread.run_each([partial(_contained, job) for job in jobs], _limit(None))


def _contained(job: Callable[[], T]) -> T:
    """`sys.exit()`, or a panic in a Rust extension, is no `Exception`, and would stop the writer."""
    try:
        return job()
    except Exception:
        raise
    except BaseException as error:
        raise GameFault(repr(error)) from error


@cache
def _limit(seconds: float | None) -> Limit[GameFault]:
    return Limit(plugin.__file__, GameFault, partial(_overrun, seconds))


def _overrun(seconds: float | None, stack: list[FrameType], waited: float) -> GameFault | None:
    if not (theirs := [f for f in stack if f.f_code.co_filename != plugin.__file__][:_FRAMES_NAMED]):
        return None
    rule = theirs[0].f_code
    if waited < (seconds or (_KNOWN_TO_HANG_SECONDS if rule in _known_to_hang else LONGEST_RULE_SECONDS)):
        return None
    _known_to_hang.add(rule)
    where = " > ".join(f"{f.f_code.co_filename}, line {f.f_lineno}, in {f.f_code.co_name}" for f in theirs)
    return GameFault(f"{rule.co_name} did not return in {waited:g} s, and was stopped at {where}")
