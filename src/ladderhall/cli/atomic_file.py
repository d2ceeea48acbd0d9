"""Writes a file so that it appears whole or not at all."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_file(
    file: Path, mode: int = 0o666, before_replacing: Callable[[], None] = lambda: None
) -> Iterator[BinaryIO]:
    """The file gets its name once all of it is on the disk. `before_replacing` can raise to keep the old."""
    partial = file.parent / f".ladderhall-{secrets.token_hex(8)}.partial"
    with ExitStack() as cleanup:
        with open(partial, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as output:
            cleanup.callback(partial.unlink, missing_ok=True)
            yield output
            output.flush()
            os.fsync(output.fileno())
        try:
            # Unlike renaming, this cannot replace a file that has appeared in the meantime.
            os.link(partial, file)
        except OSError:
            before_replacing()
            partial.replace(file)
    # Not every system can do this for a folder.
    with suppress(OSError), ExitStack() as cleanup:
        cleanup.callback(os.close, folder := os.open(file.parent, os.O_RDONLY))
        os.fsync(folder)
