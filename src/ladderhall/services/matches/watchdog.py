"""Runs a game's rules on a thread of their own, so that one which never returns costs only its table.

Rules are pure, so a thread that is stuck in one can simply be left behind. The caller waits in short slices
and looks at the thread's stack between them. Counting slices, not seconds, keeps a frozen or busy machine
from being taken for a stuck rule.
"""

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from types import CodeType, FrameType
from typing import Any, TypeVar

from ladderhall.core.matches.table import plugin
from ladderhall.core.matches.table.plugin import GameFault

T = TypeVar("T")

LONGEST_RULE_SECONDS = 2.0
_SLICE_SECONDS = 0.125
# The same bug may hang many tables, and every write waits for each.
_KNOWN_TO_HANG_SECONDS = 0.5
_FRAMES_NAMED = 8

_idle: list["_Runner"] = []
_known_to_hang: set[CodeType] = set()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def run(job: Callable[[], T], seconds: float | None = None) -> T:
    """Raises GameFault if a rule had to be stopped."""
    (result,) = run_each([job], seconds)
    if isinstance(result, GameFault):
        raise result
    return result


def run_each(jobs: Sequence[Callable[[], T]], seconds: float | None = None) -> list[T | GameFault]:
    """In order, with one change of thread for all. A job that fails in a game's code gives its fault."""
    results: list[T | GameFault] = []
    while len(results) < len(jobs):
        try:
            runner = _idle.pop()
        except IndexError:
            runner = _Runner()
        results += runner.wait_for(jobs[len(results) :], seconds)
    return results


class _Runner(Thread):
    def __init__(self) -> None:
        super().__init__(name="rules", target=self._serve, daemon=True)
        self._asked: SimpleQueue[tuple[Sequence[Callable[[], Any]], list[Any]]] = SimpleQueue()
        self._finished: SimpleQueue[BaseException | None] = SimpleQueue()
        self._given_up = False
        self.start()

    def _serve(self) -> None:
        while not self._given_up:
            jobs, results = self._asked.get()
            try:
                for job in jobs:
                    try:
                        results.append(job())
                    except GameFault as fault:
                        results.append(fault)
                    if self._given_up:
                        return
            except BaseException as error:
                self._finished.put(error)
            else:
                self._finished.put(None)

    def wait_for(self, jobs: Sequence[Callable[[], Any]], seconds: float | None) -> list[Any]:
        """The results up to and including that of the first job that hangs."""
        results: list[Any] = []
        self._asked.put((jobs, results))
        call, waited = None, 0.0
        while True:
            try:
                error = self._finished.get(timeout=_SLICE_SECONDS)
            except Empty:
                done, stack = results.copy(), self._stack()
                waited = waited + _SLICE_SECONDS if stack and stack[0] is call else 0
                call = stack[0] if stack else None
                if waited and (fault := _overrun(stack, waited, seconds)):
                    self._give_up()
                    return [*done, fault]
            else:
                _idle.append(self)
                if error:
                    raise error
                return results

    def _stack(self) -> list[FrameType]:
        """From the call into the game inwards. It is empty between two such calls."""
        frames: list[FrameType] = []
        frame = sys._current_frames().get(self.ident or 0)
        while frame:
            frames.insert(0, frame)
            frame = frame.f_back
        return next((frames[n:] for n, each in enumerate(frames) if _is_ours(each)), [])

    def _give_up(self) -> None:
        self._given_up = True
        # This ends a loop at once, and a sleep or a wait whenever that returns.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
        )


def _is_ours(frame: FrameType) -> bool:
    return frame.f_code.co_filename == plugin.__file__


def _overrun(stack: list[FrameType], waited: float, seconds: float | None) -> GameFault | None:
    if not (theirs := [frame for frame in stack if not _is_ours(frame)][:_FRAMES_NAMED]):
        return None
    rule = theirs[0].f_code
    if waited < (seconds or (_KNOWN_TO_HANG_SECONDS if rule in _known_to_hang else LONGEST_RULE_SECONDS)):
        return None
    _known_to_hang.add(rule)
    where = " > ".join(f"{f.f_code.co_filename}, line {f.f_lineno}, in {f.f_code.co_name}" for f in theirs)
    return GameFault(f"{rule.co_name} did not return in {waited:g} s, and was stopped at {where}")
