"""The rules for account names and passwords, and how they are normalised for comparing."""

import unicodedata

from ladderhall.core.refusal import Refusal

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 256


def folded_name(typed: str) -> str:
    """Account names that differ only in case, spacing or composition are one name."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).casefold()).split())


def password_bytes(typed: str) -> bytes:
    """Keyboards differ in how they compose accents."""
    return unicodedata.normalize("NFKC", typed).encode()


def check_new_password(password: str, name: str) -> None:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal("invalid_password.length", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    if folded_name(password) == folded_name(name):
        raise Refusal("invalid_password.same_as_name")
