"""What a transaction has read or written once, and need not again."""

from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

_by_transaction: WeakKeyDictionary[object, dict[Any, Any]] = WeakKeyDictionary()


def remembered(db: Connection) -> dict[Any, Any]:
    """It lasts as long as the transaction. Whoever changes the rows behind an entry must clear it."""
    if (transaction := db.get_transaction()) is None:
        return {}
    if (found := _by_transaction.get(transaction)) is None:
        found = _by_transaction[transaction] = {}
    return found
