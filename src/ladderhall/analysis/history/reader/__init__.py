"""Reads a history as people save it: `read_history(path, Reading())`."""

from ladderhall.analysis.history.read_options import Reading
from ladderhall.analysis.history.reader.file import read_history

__all__ = ["Reading", "read_history"]
