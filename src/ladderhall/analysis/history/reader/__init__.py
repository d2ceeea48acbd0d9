"""Reads a history as people save it: `read_history(path, ReadOptions())`."""

from ladderhall.analysis.history.read_options import ReadOptions
from ladderhall.analysis.history.reader.file import read_history

__all__ = ["ReadOptions", "read_history"]
