"""Every refusal goes out as an RFC 9457 problem with a stable code."""

import logging
from http import HTTPStatus
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ladderhall.api import wire
from ladderhall.api.serializers import match_views
from ladderhall.core.refusal import Code, Refusal
from ladderhall.node import metrics
from ladderhall.services.matches.play import Answer
from ladderhall.store.database.errors import DatabaseError, Unavailable

log = logging.getLogger(__name__)

_MEDIA_TYPE = "application/problem+json"

STATUS: dict[Code, int] = {
    "already_linked": 409,
    "already_matched": 409,
    "already_playing": 409,
    "already_recorded": 409,
    "already_started": 409,
    "cannot_leave": 409,
    "check_in_not_open": 409,
    "cursor_expired": 410,
    "external_match": 409,
    "forbidden": 403,
    "friends_full": 409,
    "headers_too_large": 431,
    "hosted_match": 409,
    "id_reused": 409,
    "illegal_move": 422,
    "invalid_name": 422,
    "invalid_password": 422,
    "invalid_request": 422,
    "last_sign_in": 409,
    "match_not_over": 409,
    "match_over": 409,
    "method_not_allowed": 405,
    "name_taken": 409,
    "not_at_table": 409,
    "not_eligible": 403,
    "not_enough_coins": 409,
    "not_found": 404,
    "not_host": 403,
    "not_in_voice": 409,
    "not_registered": 409,
    "provider_unavailable": 503,
    "recording_too_late": 409,
    "registration_closed": 409,
    "removed_from_room": 403,
    "replay_unavailable": 410,
    "request_timeout": 408,
    "restricted": 403,
    "room_full": 409,
    "room_not_ready": 409,
    "room_started": 409,
    "season_closed": 409,
    "seat_released": 409,
    "seat_taken": 409,
    "sign_in_failed": 403,
    "sign_in_required": 403,
    "stale_move": 409,
    "table_unreadable": 503,
    "team_full": 409,
    "too_large": 413,
    "too_many_requests": 429,
    "tournament_full": 409,
    "unauthorized": 401,
    "unavailable": 503,
    "unknown_mode": 422,
    "unsupported_audio": 415,
    "voice_elsewhere": 409,
    "webhook_exists": 409,
    "webhooks_full": 409,
    "wrong_mode": 422,
}


class RefusedStep(Refusal):
    """Carries the match as it really is, for a client that was behind."""

    def __init__(self, refusal: Refusal, current: wire.Match) -> None:
        super().__init__(refusal.code, refusal.detail, match=current["id"])
        self.current = current


def accepted(answer: Answer, player: str, now: int) -> wire.Match:
    """The match after a player's step, or else raises the refusal."""
    snapshot, refusal = answer.snapshot, answer.refusal
    if refusal and (snapshot is None or snapshot.table.match.seat_of(player) is None):
        raise refusal
    assert snapshot, "only a refusal comes without a table"
    current = match_views.match(snapshot, player, now)
    if refusal:
        raise RefusedStep(refusal, current)
    return current


def problem(error: Refusal | DatabaseError) -> wire.Problem:
    if isinstance(error, DatabaseError):
        log.error("%s", error)
        cause = "is too busy" if isinstance(error, Unavailable) else "cannot use its database"
        error = Refusal("unavailable", f"The server {cause} just now. Try again shortly.")
    metrics.refusals.labels(error.code).inc()
    status = HTTPStatus(STATUS[error.code])
    current = error.current if isinstance(error, RefusedStep) else None
    return wire.Problem(
        "about:blank", status.phrase, status.value, error.code, error.detail, error.match, current
    )


def retry_after(error: Refusal | DatabaseError) -> int | None:
    return 1 if isinstance(error, DatabaseError) else error.retry_after


def problem_response(error: Refusal | DatabaseError) -> Response:
    found = problem(error)
    headers = {"WWW-Authenticate": "Bearer"} if found.status == HTTPStatus.UNAUTHORIZED else {}
    if seconds := retry_after(error):
        headers["Retry-After"] = str(seconds)
    return Response(msgspec.json.encode(found), found.status, headers, _MEDIA_TYPE)


def answer_with_problems(app: FastAPI) -> None:
    generated = app.openapi

    def document() -> dict[str, Any]:
        """FastAPI files every model under its route's own media type."""
        described = generated()
        for path in described["paths"].values():
            for operation in path.values():
                schema = {"$ref": "#/components/schemas/Problem"}
                operation["responses"]["default"]["content"] = {_MEDIA_TYPE: {"schema": schema}}
        return described

    app.openapi = document  # type: ignore[method-assign]

    @app.exception_handler(Refusal)
    @app.exception_handler(DatabaseError)
    async def refused(_: Request, error: Refusal | DatabaseError) -> Response:
        return problem_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"][1:] or first["loc"])[:100]
        return problem_response(
            Refusal("invalid_request", f"{field}: {first['msg'].removeprefix('Value error, ')}.")
        )

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            detail = f"This route does not take {request.method[:10]}.{_missing_prefix(request)}"
            response = problem_response(Refusal("method_not_allowed", detail))
            response.headers.update(error.headers or {})
            return response
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return problem_response(Refusal("invalid_request", f"{error.detail}."))
        return problem_response(Refusal("not_found", f"There is no such route.{_missing_prefix(request)}"))


def _missing_prefix(request: Request) -> str:
    return "" if request.scope["path"].startswith("/v1/") else " The API's routes begin with /v1."
