"""Searching for a match."""

from fastapi import APIRouter, Response

from ladderhall.api import serializers, wire
from ladderhall.api.parameters import Body, Caller, ChosenId, Id, ThisNode, reply
from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import access
from ladderhall.services.matchmaking import queues
from ladderhall.store.accounts.players import Player

router = APIRouter(prefix="/tickets", tags=["tickets"])


class TicketRequest(Body):
    mode: str
    player: ChosenId | None = None


@router.post("", response_model=wire.Ticket)
async def create_ticket(node: ThisNode, caller: Caller, body: TicketRequest) -> Response:
    """Asking again for the same mode gives the same ticket. A server key names the `player`."""
    if isinstance(caller, Player) and body.player in (None, caller.id):
        ticket = await node.write(queues.join, caller.id, body.mode)
    else:
        access.require_role(caller, "server")
        if body.player is None:
            raise Refusal("invalid_request.ticket_without_player")
        ticket = await node.write(queues.join, body.player, body.mode, by_server=True)
    return reply(serializers.ticket(ticket, node.hall.clock.now()))


@router.get("/{ticket_id}", response_model=wire.Ticket)
async def get_ticket(node: ThisNode, caller: Caller, ticket_id: Id) -> Response:
    return reply(serializers.ticket(await node.read(queues.show, caller, ticket_id), node.hall.clock.now()))


@router.delete("/{ticket_id}", response_model=wire.Ticket)
async def cancel_ticket(node: ThisNode, caller: Caller, ticket_id: Id) -> Response:
    return reply(
        serializers.ticket(await node.write(queues.cancel, caller, ticket_id), node.hall.clock.now())
    )
