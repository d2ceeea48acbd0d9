"""Account recovery: an admin issues a code, with which the player sets a new password once."""

from ladderhall.core import ids
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.services.accounts import access, attempts, audit, sign_ins, tokens
from ladderhall.services.hall import Work
from ladderhall.store.accounts import identities, recoveries
from ladderhall.store.accounts.keys import Key
from ladderhall.store.accounts.players import Player

_LASTS = DAY


def issue(work: Work, key: Key, player: str, reason: str) -> tuple[str, int]:
    """Gives the code, which is not stored, and its expiry. The account is untouched until it is used."""
    if access.living_player(work, player).simulated:
        raise Refusal("forbidden.recover_simulated")
    if not ids.ours(player):
        raise Refusal("forbidden.recover_external")
    code, expires_at = tokens.new_secret(work, "lhr"), work.now + _LASTS
    if key.expires_at is not None:
        expires_at = min(expires_at, key.expires_at)
    digest = _digest_with_admin_key(work, code) if key == access.KEY_FROM_SETTINGS else tokens.digest_of(code)
    recoveries.save(work.db, player, digest, key.id, expires_at)
    audit.record(work, key, "recovery.created", player, reason)
    return code, expires_at


def check(work: Work, code: str) -> tuple[str, Key]:
    """Gives the player whose code it is, and the key that made it."""
    found = recoveries.find(work.db, [tokens.digest_of(code), _digest_with_admin_key(work, code)], work.now)
    if found and found.key == access.KEY_FROM_SETTINGS.id:
        return found.player, access.KEY_FROM_SETTINGS
    if found and found.key_name is not None:
        return found.player, Key(found.key, found.key_name, "admin", 0)
    raise Refusal("sign_in_failed.recovery_link")


def account_of(work: Work, code: str) -> tuple[Player, str | None]:
    """The player whose code it is, and their account name if they have one."""
    player, _ = check(work, code)
    password = sign_ins.password_of(work, player)
    return access.known_player(work, player), password.label if password else None


def redeem(work: Work, code: str, name: str, hashed: str) -> tuple[Player, str]:
    """The new password is then the only way in, since the account may have been in the wrong hands."""
    player, key = check(work, code)
    tokens.revoke_all(work, player)
    providers = [each.issuer for each in sign_ins.linked(work, player) if each.issuer != sign_ins.PASSWORD]
    for issuer in providers:
        identities.remove(work.db, player, issuer)
    token = tokens.issue(work, player)
    # This uses up the code, and a refusal leaves it good.
    sign_ins.set_password(work, token, name, hashed, sign_ins.password_of(work, player))
    attempts.forgive(work, name)
    # The log outlasts the account, so it names the providers and not the accounts there.
    audit.record(work, key, "recovery.used", player, f"Unlinked {', '.join(providers)}" if providers else "")
    return access.known_player(work, player), token


def _digest_with_admin_key(work: Work, code: str) -> str:
    """The key from the settings is revoked by changing it, and its codes then match nothing."""
    return tokens.digest_of(f"{tokens.digest_of(code)} {work.hall.admin_key}")
