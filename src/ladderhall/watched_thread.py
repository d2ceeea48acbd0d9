"""Runs a game's code on a thread that can be abandoned if the code never returns.

The caller waits in short slices and looks at the thread's stack between them, so a call that returns in
time costs nothing extra. Counting slices, not seconds, keeps a suspended or busy machine from being taken
for a stuck game. The server and the conformance kit each give a `Limit` that says when to stop waiting.
"""

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from types import FrameType
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
E = TypeVar("E", bound=Exception)
_Jobs: TypeAlias = Sequence[Callable[[], Any]]

LONGEST_RULE_SECONDS = 2.0
_SLICE_SECONDS = 0.125

_idle: list["_Runner"] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@dataclass(frozen=True, slots=True)
class Limit(Generic[E]):
    entry_file: str
    """A call into the game starts at the outermost frame whose code is in this file."""
    fault: type[E]
    """What a job raises when the game is to blame."""
    overrun: Callable[[list[FrameType], float], E | None]
    """Takes a call's frames, from its start inwards, and its seconds so far. A fault stops the call."""
    before_slice: Callable[[], None] = lambda: None


def run(job: Callable[[], T], limit: Limit[Any]) -> T:
    (result,) = run_each([job], limit)
    if isinstance(result, limit.fault):
        raise result
    return result


def run_each(jobs: Sequence[Callable[[], T]], limit: Limit[E]) -> list[T | E]:
    """In order, with one change of thread for all. A job that fails in the game's code gives its fault."""
    results: list[T | E] = []
    while len(results) < len(jobs):
        try:
            runner = _idle.pop()
        except IndexError:
            runner = _Runner()
        results += runner.wait_for(jobs[len(results) :], limit)
    return results


class _Runner(Thread):
    def __init__(self) -> None:
        super().__init__(name="rules", target=self._serve, daemon=True)
        self._asked: SimpleQueue[tuple[_Jobs, type[Exception], list[Any]]] = SimpleQueue()
        self._finished: SimpleQueue[BaseException | None] = SimpleQueue()
        self._abandoned = False
        self.start()

    def _serve(self) -> None:
        while not self._abandoned:
            # In a call of its own, so that an idle thread holds on to nothing.
            self._finished.put(self._do(*self._asked.get()))

    def _do(self, jobs: _Jobs, game_fault: type[Exception], results: list[Any]) -> BaseException | None:
        try:
            for job in jobs:
                try:
                    results.append(job())
                except game_fault as fault:
                    results.append(fault)
                if self._abandoned:
                    break
        except BaseException as error:
            return error
        return None

    def wait_for(self, jobs: _Jobs, limit: Limit[Any]) -> list[Any]:
        """The results up to and including that of the first job that hangs."""
        results: list[Any] = []
        self._asked.put((jobs, limit.fault, results))
        call, waited = None, 0.0
        while True:
            try:
                limit.before_slice()
                error = self._finished.get(timeout=_SLICE_SECONDS)
            except Empty:
                done, stack = results.copy(), self._stack(limit.entry_file)
                waited = waited + _SLICE_SECONDS if stack and stack[0] is call else 0
                call = stack[0] if stack else None
                if waited and (fault := limit.overrun(stack, waited)):
                    self._abandon()
                    return [*done, fault]
            except BaseException:
                # Such as Ctrl-C.
                self._abandon()
                raise
            else:
                _idle.append(self)
                if error:
                    raise error
                return results

    def _stack(self, entry_file: str) -> list[FrameType]:
        """From the call into the game inwards. It is empty between two such calls."""
        frames: list[FrameType] = []
        frame = sys._current_frames().get(self.ident or 0)
        while frame:
            frames.insert(0, frame)
            frame = frame.f_back
        return next((frames[n:] for n, f in enumerate(frames) if f.f_code.co_filename == entry_file), [])

    def _abandon(self) -> None:
        self._abandoned = True
        # This ends a loop at once, and a sleep or a wait whenever that returns.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
        )
