"""Stops a call into the game that takes too long, and says where it was.

The kit's work runs on a thread that can be left behind, while the caller looks at it between short waits.
"""

import ctypes
import faulthandler
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from threading import Thread, get_ident
from time import thread_time
from typing import TypeVar

from ladderhall.testing.results import Fault

T = TypeVar("T")

RULE_SECONDS = 2.0
# A slow bot only loses its move to auto-play, and a hall never calls reshuffle.
OTHER_SECONDS = 60.0
# check_options is allowed to be slow.
SETUP_SECONDS = 600.0
_FROZEN_SECONDS = 60.0
_SLICE_SECONDS = 0.125
_ADVICE = "A hall stops a rule that runs for more than 2 s, and the table is void"


@dataclass(slots=True)
class _Call:
    what: str
    seconds: float
    waited: float = 0


_calls: dict[int | None, _Call] = {}


def timed(what: str, call: Callable[[], T], seconds: float) -> T:
    """Within `watched`, this is a call that may be stopped."""
    _calls[thread := get_ident()] = _Call(what, seconds)
    began = thread_time()
    try:
        result = call()
    finally:
        del _calls[thread]
    # Compiled code can keep the watcher from running at all.
    if (spent := thread_time() - began) > seconds:
        raise Fault("time", f"{what} took {spent:.1f} s. {_ADVICE}")
    return result


def watched(job: Callable[[], T]) -> T:
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    (worker := Thread(target=work, name="kit", daemon=True)).start()
    try:
        while True:
            # Python cannot stop compiled code that holds the interpreter. This says where, and exits.
            faulthandler.dump_traceback_later(_FROZEN_SECONDS, exit=True, file=2)
            if wait([outcome], _SLICE_SECONDS).done:
                return outcome.result()
            # Slices are counted, and not seconds, so that a machine that was suspended fails no game.
            if call := _calls.get(worker.ident):
                call.waited += _SLICE_SECONDS
                if call.waited > call.seconds:
                    raise _overrun(call, worker)
    finally:
        faulthandler.cancel_dump_traceback_later()
        if not outcome.done():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident or 0), ctypes.py_object(SystemExit)
            )


def _overrun(call: _Call, worker: Thread) -> Fault:
    stack = traceback.extract_stack(sys._current_frames().get(worker.ident or 0))
    start = max((at for at, frame in enumerate(stack) if frame.filename == __file__), default=0)
    advice = f". {_ADVICE}" if call.seconds == RULE_SECONDS else ""
    return Fault("time", f"{call.what} did not return in {call.seconds:g} s{advice}", stack[start:])
