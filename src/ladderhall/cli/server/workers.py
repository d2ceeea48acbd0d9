"""Several nodes on one machine, sharing a port. One that dies is replaced."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)

MOST_WORKERS = 64
_RESTART_SECONDS = 1.0
# A node drains well within this, unless it is frozen or its database has hung.
_DRAIN_SECONDS = 20.0
_STOPS = (signal.SIGINT, signal.SIGTERM)


def supervise(count: int, listener: socket.socket, serve: Callable[[int], None]) -> None:
    """Until interrupted. Nothing may be open but listeners, since each worker is a fork.

    `serve` is given the worker's number, from 0. A replacement takes over the number.
    """
    workers: dict[int, BaseProcess] = {}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            while True:
                for number in sorted(set(range(count)) - workers.keys()):
                    forking = multiprocessing.get_context("fork")
                    workers[number] = forking.Process(target=_work, args=[serve, number])
                    workers[number].start()
                wait([worker.sentinel for worker in workers.values()])
                time.sleep(_RESTART_SECONDS)
                for number in [number for number, worker in workers.items() if not worker.is_alive()]:
                    worker = workers.pop(number)
                    log.warning(
                        "Worker %s ended with status %s, so another starts", worker.pid, worker.exitcode
                    )
    finally:
        for stop in _STOPS:
            signal.signal(stop, signal.SIG_IGN)
        # Or callers would wait at a port that nobody answers.
        listener.close()
        _stop([worker for worker in workers.values() if worker.pid])


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    until = time.monotonic() + _DRAIN_SECONDS
    for worker in workers:
        worker.join(max(0, until - time.monotonic()))
        worker.kill()
        worker.join()


def _work(serve: Callable[[int], None], number: int) -> None:
    # Out of the terminal's reach, or Ctrl-C and the supervisor's signal would count as two.
    os.setpgid(0, 0)
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            serve(number)
    except Exception:
        # Left to multiprocessing, it would be printed past the log, and unredacted.
        log.exception("A worker failed")
        raise SystemExit(1) from None


def _stop_with_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
