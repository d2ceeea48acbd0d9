"""Which names an OpenID provider may give itself, in its discovery document and in its ID tokens."""

import re
from typing import Any

from ladderhall.core.accounts.providers import GOOGLE
from ladderhall.store.accounts.identities import spellings

# Microsoft serves many tenants at one address, and there gives its issuer as a template.
ANY_TENANT = "{tenantid}"
_TENANT_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_WITH_TENANT = re.compile(r"(https?://[^/]+/)([^/]+)(.*)")


def is_same_provider(configured: str, discovered: str) -> bool:
    if discovered in spellings(configured):
        return True
    # A tenant's alias, such as `common`, `consumers` or its domain, is answered with its id or the template.
    ours, theirs = _WITH_TENANT.fullmatch(configured), _WITH_TENANT.fullmatch(discovered)
    if not ours or not theirs or _TENANT_ID.fullmatch(ours[2]):
        return False
    is_tenant = theirs[2] == ANY_TENANT or bool(_TENANT_ID.fullmatch(theirs[2]))
    return is_tenant and discovered in spellings(ours[1] + theirs[2] + ours[3])


def checked_subject(discovered: str, claims: dict[str, Any], key_issuer: str | None) -> str:
    """Checks who issued an ID token, and gives what its account is known by at this provider."""
    issuer, subject = discovered, str(claims["sub"])
    if ANY_TENANT in discovered:
        if not _TENANT_ID.fullmatch(tenant := str(claims.get("tid"))):
            raise ValueError("it names no tenant")
        # One list holds the keys of all tenants, and a subject is unique only within its own.
        issuer, subject = discovered.replace(ANY_TENANT, tenant), f"{tenant}:{subject}"
        if str(key_issuer).replace(ANY_TENANT, tenant) != issuer:
            raise ValueError("its key is not for its tenant")
    # Google documents its bare host as well.
    allowed = [GOOGLE, GOOGLE.removeprefix("https://")] if issuer == GOOGLE else spellings(issuer)
    if claims.get("iss") not in allowed:
        raise ValueError(f"its issuer is not {issuer}")
    return subject
