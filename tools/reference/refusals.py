"""The page of refusal codes."""

from collections.abc import Iterator

from ladderhall.messages.catalogue import STATUS
from tools.reference.markdown import table


def paragraphs() -> Iterator[str]:
    yield "# Refusals"
    yield table(["Code", "Status"], ([f"`{code}`", str(status)] for code, status in STATUS.items()))
