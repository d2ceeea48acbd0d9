"""Making and revoking keys. `access` checks them."""

from ladderhall.core.accounts.names import clean_name
from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import audit, tokens
from ladderhall.services.hall import Work
from ladderhall.store.accounts import keys, recoveries
from ladderhall.store.accounts.keys import Key, Role

# The name that the audit log shows for actions of the command line.
COMMAND_LINE = Key("command", "The command line", "admin", 0)


def create(
    work: Work, by: Key | None, name: str, role: Role, seconds: int | None = None, id_: str | None = None
) -> tuple[Key, str]:
    """Also returns its secret, which is not stored."""
    key = Key(id_ or work.new_id(), clean_name(name), role, work.now, seconds and work.now + seconds * 1000)
    secret = tokens.new_secret(work, "lhk")
    if id_ and (earlier := keys.change_digest(work.db, id_, tokens.digest_of(secret))):
        return earlier, secret
    keys.add(work.db, key, tokens.digest_of(secret))
    if by:
        audit.record(work, by, "key.created", key.id, f"{role}: {key.name}")
    return key, secret


def lacks_admin(work: Work) -> bool:
    return not (work.hall.admin_key or keys.admins(work.db, work.now, 1))


def last_admin(work: Work) -> str | None:
    """The key whose revoking would leave the hall without an admin."""
    working = keys.admins(work.db, work.now, 2)
    return working[0] if len(working) == 1 and not work.hall.admin_key else None


def create_first(work: Work) -> str | None:
    return create(work, None, "First start", "admin")[1] if lacks_admin(work) else None


def page(work: Work, after: str, limit: int) -> list[Key]:
    return keys.page(work.db, after, limit)


def revoke(work: Work, by: Key, key: str) -> None:
    if (name := keys.remove(work.db, key)) is None:
        raise Refusal("not_found.key")
    recoveries.remove_made_by(work.db, key)
    audit.record(work, by, "key.revoked", key, name)
