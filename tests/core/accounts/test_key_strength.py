from base64 import b64encode, urlsafe_b64encode
from random import Random
from uuid import UUID

import pytest

from ladderhall.core.accounts.key_strength import weakness


@pytest.mark.parametrize(
    "key",
    [
        "a",
        "hunter2",
        "change-me-to-a-long-secret",
        "CHANGE_ME_TO_A_LONG_SECRET2",
        "$(openssl rand -hex 32)",
        "a" * 64,
        "passwordpassword",
        "secretpassword123456",
        "0123456789abcdef" * 2,
        "abcdefghijklmnopqrstuvwxyz",
        "qwertyuiopasdfghjkl",
        "00000000-0000-0000-0000-000000000000",
    ],
)
def test_a_guessable_key_is_refused(key):
    assert weakness(key)


@pytest.mark.parametrize("key", ["purple-otter-climbs-9", "my-staging-admin-key", "Tr0ub4dor&3-and-more"])
def test_a_varied_phrase_passes(key):
    assert weakness(key) is None


def test_generated_keys_pass():
    rng = Random(0)
    for _ in range(2000):
        short, long = rng.randbytes(16), rng.randbytes(32)
        made = [short.hex(), long.hex(), short[:10].hex(), str(UUID(bytes=short, version=4))]
        made += [b64encode(short[:12]).decode(), urlsafe_b64encode(long).decode().rstrip("=")]
        assert [key for key in made if weakness(key)] == []
