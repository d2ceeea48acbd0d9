"""The audit log. Every action by a key is recorded in the same transaction."""

from ladderhall.services.hall import Work
from ladderhall.store.accounts import audit
from ladderhall.store.accounts.audit import Action
from ladderhall.store.accounts.keys import Key


def record(work: Work, key: Key, action: str, subject: str, detail: str = "") -> None:
    audit.add(work.db, Action(work.now, key.id, key.name, action, subject, detail))


def page(work: Work, before: int | None, limit: int) -> list[tuple[int, Action]]:
    return audit.page(work.db, before, limit)
