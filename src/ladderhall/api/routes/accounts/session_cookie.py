"""A copy of the page's token, in a cookie.

Safari erases what scripts have stored after seven days without a visit, but not a cookie that the server set.
The cookie authorises nothing: the hall's own page can only exchange it for the token that it holds.
"""

import re
from dataclasses import dataclass

from fastapi import Request, Response

from ladderhall.api.middleware.cors import is_own
from ladderhall.core.refusal import Refusal

ROUTE = "/session"
# Browsers keep no cookie for longer.
_LASTS_SECONDS = 400 * 24 * 60 * 60
_ORIGIN = re.compile(r"http(s?)://.+?(:[0-9]{1,5})?")


@dataclass(frozen=True, slots=True)
class SessionCookie:
    name: str
    secure: bool
    token: str | None

    def set(self, response: Response, token: str, seconds: int = _LASTS_SECONDS) -> Response:
        # The prefix __Host- demands the root.
        path = "/" if self.secure else f"/v1{ROUTE}"
        response.set_cookie(
            self.name, token, seconds, path=path, secure=self.secure, httponly=True, samesite="lax"
        )
        return response

    def clear(self, response: Response) -> Response:
        return self.set(response, "", 0)


async def read(request: Request) -> SessionCookie:
    # The origin gives the scheme and the port that the browser used, whatever proxy is in between.
    origin = _ORIGIN.fullmatch(request.headers.get("origin", ""))
    if origin is None or not is_own(origin[0], request.headers):
        raise Refusal("forbidden.cookie")
    secure, port = bool(origin[1]), (origin[2] or "").replace(":", "-")
    # The prefix keeps a neighbouring subdomain from planting one. Halls on one host share their cookies.
    name = f"{'__Host-' if secure else ''}ladderhall{port}"
    return SessionCookie(name, secure, request.cookies.get(name) or None)
