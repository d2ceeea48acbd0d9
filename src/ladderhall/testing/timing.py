"""The kit's time limits. A call into the game that takes too long is stopped, and its line is named."""

import faulthandler
from collections.abc import Callable
from time import thread_time
from traceback import StackSummary
from types import FrameType
from typing import TypeVar

from ladderhall import watched_thread
from ladderhall.testing.results import Fault

T = TypeVar("T")

RULE_SECONDS = watched_thread.LONGEST_RULE_SECONDS
# A slow bot only loses its move to auto-play, and a hall never calls reshuffle.
OTHER_SECONDS = 60.0
# check_options is allowed to be slow.
SETUP_SECONDS = 600.0
_FROZEN_SECONDS = 60.0
_ADVICE = f"A hall stops a rule that runs for more than {RULE_SECONDS:g} s, and the table is void"


def timed(what: str, call: Callable[[], T], seconds: float) -> T:
    """Within `watched`, this is a call that may be stopped. `_overrun` reads its arguments from its frame."""
    began = thread_time()
    result = call()
    # Compiled code can keep the watcher from running at all.
    if (spent := thread_time() - began) > seconds:
        raise Fault("time", f"{what} took {spent:.1f} s. {_ADVICE}")
    return result


def watched(job: Callable[[], T]) -> T:
    try:
        return watched_thread.run(job, watched_thread.Limit(__file__, Fault, _overrun, _exit_if_frozen))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _exit_if_frozen() -> None:
    """Python cannot stop compiled code that holds the interpreter. This says where it is, and exits."""
    faulthandler.dump_traceback_later(_FROZEN_SECONDS, exit=True, file=2)


def _overrun(stack: list[FrameType], waited: float) -> Fault | None:
    what, seconds = stack[0].f_locals["what"], stack[0].f_locals["seconds"]
    if waited < seconds:
        return None
    advice = f". {_ADVICE}" if seconds == RULE_SECONDS else ""
    frames = StackSummary.extract((frame, frame.f_lineno) for frame in stack)
    return Fault("time", f"{what} did not return in {seconds:g} s{advice}", frames)
