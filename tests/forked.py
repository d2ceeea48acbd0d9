"""Runs the `ladderhall` command in a fork of a process that has already imported it.

The imports take most of a server's start, and the tests start dozens.
"""

import gc
import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "ladderhall.cli.main",
        "ladderhall.cli.commands.serve",
        "ladderhall.cli.commands.backtest",
        "ladderhall.cli.commands.backup",
        "ladderhall.cli.commands.check_game",
        "ladderhall.cli.commands.history",
        "ladderhall.cli.commands.rulebook",
        "ladderhall.cli.commands.simulate",
        "ladderhall.games.court",
        "ladderhall.games.island",
        "ladderhall.games.tiles",
        "alembic.command",
        "psycopg",
        "uvloop",
    ]
)


class ForkedCommand:
    """It has the parts of `subprocess.Popen` that the tests use. Its errors go to the end of `log`."""

    def __init__(self, arguments, cwd, env, log):
        reader, writer = _CONTEXT.Pipe(duplex=False)
        with reader, writer:
            self._process = _CONTEXT.Process(target=_run, args=[arguments, cwd, env, writer, log])
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, f"The command is still running after {timeout} s"
        return self.poll()


def _run(arguments, cwd, env, output, log):
    from ladderhall.cli.main import app

    # A collection would touch, and so copy, every page that the fork shares.
    gc.freeze()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with output, log.open("a") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    sys.argv = ["ladderhall", *arguments]
    app(prog_name="ladderhall")
