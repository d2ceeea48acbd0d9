"""Argon2id, on threads of its own, so that neither the event loop nor the writer waits for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from ladderhall.core.accounts.credentials import password_bytes

_HASHER = PasswordHasher()
# Each hash takes 64 MiB, so this also bounds the memory.
_THREADS = ThreadPoolExecutor(2, "passwords")


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, password_bytes(password)))


async def is_right(password: str, stored: str | None) -> bool:
    """With nothing stored it works just as long, so that its speed does not tell which names exist."""
    if stored is None:
        await hashed(password)
        return False
    try:
        return await asyncio.wrap_future(_THREADS.submit(_HASHER.verify, stored, password_bytes(password)))
    except VerifyMismatchError:
        return False
