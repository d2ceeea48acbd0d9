"""Runs the independent parts of a long job side by side."""

import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Progress: TypeAlias = Callable[[float], None]
"""Is told each further share of the whole work."""


def no_progress(share: float) -> None:
    """Progress that nobody is shown."""


def run_all(jobs: Sequence[Callable[[Progress], T]], progress: Progress, long: bool) -> list[T]:
    """If they are `long`, all but the first get a process each, and its progress stands for theirs."""
    if not long or (os.cpu_count() or 1) == 1:
        return [job(lambda share: progress(share / len(jobs))) for job in jobs]
    # Ctrl-C reaches the others too, which then end without a traceback.
    quietly = signal.SIGINT, signal.SIG_DFL
    with ProcessPoolExecutor(len(jobs) - 1, get_context("spawn"), signal.signal, quietly) as pool:
        others = [pool.submit(job, no_progress) for job in jobs[1:]]
        return [jobs[0](progress), *(other.result() for other in others)]
