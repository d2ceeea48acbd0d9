"""Puts the routes, the socket and the client together."""

from collections.abc import Sequence
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI

from ladderhall.api import wire
from ladderhall.api.client_files import ClientFiles
from ladderhall.api.limits import CheckedBodies
from ladderhall.api.middleware.cors import Cors
from ladderhall.api.middleware.proxies import Forwarded
from ladderhall.api.middleware.rate_limits import Capacity, Quotas, Throttle
from ladderhall.api.middleware.request_log import RequestLog
from ladderhall.api.middleware.security_headers import SecurityHeaders
from ladderhall.api.middleware.settings import NO_RATES, Admission
from ladderhall.api.parameters import ThisNode
from ladderhall.api.problems import answer_with_problems
from ladderhall.api.queries import refuse_unknown_query
from ladderhall.api.routes import (
    careers,
    coins,
    correspondence,
    ladders,
    matches,
    privacy,
    tournaments,
    uploads,
)
from ladderhall.api.routes.accounts import friends, keys, players, sign_ins
from ladderhall.api.routes.events import feed, webhooks
from ladderhall.api.routes.external import reports
from ladderhall.api.routes.matchmaking import blocks, parties, rooms, tickets
from ladderhall.api.routes.moderation import actions, activity, corrections, recordings
from ladderhall.api.routes.rulebook import games, modes
from ladderhall.api.socket import session
from ladderhall.api.socket.schema import publish_socket_schema
from ladderhall.node.node import Node

_REFUSAL = {"description": "A refusal, as application/problem+json"}


def create_app(node: Node, admission: Admission, extra_routers: Sequence[APIRouter] = ()) -> FastAPI:
    app = describe_app(extra_routers, admission)
    app.state.node = node
    # FastAPI prepares its routes on first use, which would stall a node that has joined for a second.
    for route in app.routes:
        route.matches({"type": "http", "method": "GET", "path": "/v1/", "headers": []})
    return app


def describe_app(extra_routers: Sequence[APIRouter] = (), admission: Admission | None = None) -> FastAPI:
    """An app with no node behind it, which is enough for its OpenAPI document."""
    # The interactive pages would load their scripts from another host.
    app = FastAPI(
        title="Ladderhall",
        version=version("ladderhall"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={"default": _REFUSAL},
    )
    # Routes are tried in this order, so the busiest come first.
    for part in (
        matches,
        session,
        tickets,
        players,
        sign_ins,
        friends,
        blocks,
        correspondence,
        modes,
        games,
        rooms,
        parties,
        tournaments,
        ladders,
        careers,
        reports,
        coins,
        privacy,
        actions,
        corrections,
        recordings,
        activity,
        keys,
        feed,
        webhooks,
        uploads,
    ):
        app.include_router(part.router, prefix="/v1", dependencies=[Depends(refuse_unknown_query)])
    for router in extra_routers:
        app.include_router(router, prefix="/v1", dependencies=[Depends(refuse_unknown_query)])
    app.include_router(games.boards)
    # Every route refers to this model. Naming it on each would build it a hundred times at every start.
    problem = {**_REFUSAL, "model": wire.Problem}
    app.add_api_route("/healthz", check_health, tags=["health"], responses={"default": problem})
    app.add_api_route("/healthz", check_health, methods=["HEAD"], include_in_schema=False)
    app.router.routes.append(ClientFiles())
    _guard(app, admission or Admission(rates=NO_RATES))
    app.add_middleware(RequestLog, app.routes)
    answer_with_problems(app)
    publish_socket_schema(app)
    return app


def _guard(app: FastAPI, admission: Admission) -> None:
    app.state.quotas = Quotas(admission.rates)
    # A request meets these from the last to the first.
    app.add_middleware(Capacity)
    app.add_middleware(CheckedBodies)
    app.add_middleware(Throttle)
    app.add_middleware(Cors, admission)
    app.add_middleware(SecurityHeaders, (admission.public_origin or "").startswith("https://"))
    app.add_middleware(Forwarded, admission.trusted_proxies)


async def check_health(node: ThisNode) -> dict[str, str]:
    """200 when the server is ready and can write to its database."""
    await node.check_health()
    return {"status": "ready"}
