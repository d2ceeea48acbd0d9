from contextlib import ExitStack

import pytest

from tests.fixtures.remote import Remote


@pytest.fixture
def join():
    with ExitStack() as closing:
        yield lambda server: Remote(server, closing)
