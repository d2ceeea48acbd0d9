"""What `backup`, `restore` and `copy` share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from ladderhall.cli.ledger_check import check_ledgers
from ladderhall.store.backups import transfer
from ladderhall.store.database.transactions import Database

PIPE = Path("-")


def check_loaded(store: Database, loaded: transfer.Loaded) -> None:
    for column, texts in loaded.mended.items():
        typer.echo(f"PostgreSQL cannot store NUL, so it is now U+FFFD in {texts:,} of {column}.", err=True)
    check_ledgers(store)


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
