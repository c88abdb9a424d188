"""Tickets, the support queue, and confirming what the help desk proposed."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from citewell.agents.desk import HelpDesk
from citewell.agents.desk.records import Decision, NoteText, Proposal, Ticket, TicketStatus
from citewell.agents.desk.tickets import UNFINISHED
from citewell.api.background import every
from citewell.api.identity import Caller, Kb
from citewell.domain import Value


async def _desk(kb: Kb) -> HelpDesk:
    return kb.assistant.desk


Desk = Annotated[HelpDesk, Depends(_desk)]
router = APIRouter(prefix="/v1", tags=["help desk"], lifespan=every(2, lambda kb: kb.assistant.desk.webhook.deliver()))


class OwnTickets(Value):
    tickets: list[Ticket]
    handoffs: list[Ticket]


class Queue(Value):
    tickets: list[Ticket]


class NewStatus(Value):
    status: TicketStatus


class NewReply(Value):
    text: NoteText


@router.get("/actions/{action_id}")
def action(action_id: str, desk: Desk, caller: Caller) -> Proposal:
    """What would be written, for its proposer to read before confirming."""
    return desk.actions.get(action_id, reader=caller)


@router.post("/actions/{action_id}/confirm")
def confirm_action(action_id: str, desk: Desk, caller: Caller) -> Decision:
    """Carries out a proposed write: only for its proposer, and once however often it is sent."""
    return desk.actions.confirm(action_id, reader=caller)


@router.post("/actions/{action_id}/cancel")
def cancel_action(action_id: str, desk: Desk, caller: Caller) -> Decision:
    return desk.actions.cancel(action_id, reader=caller)


@router.get("/tickets")
def own_tickets(desk: Desk, caller: Caller) -> OwnTickets:
    """The tickets that the caller confirmed, and their requests that were handed off. Newest first."""
    own = desk.tickets.own(caller)
    return OwnTickets(
        tickets=[each for each in own if each.kind == "ticket"],
        handoffs=[each for each in own if each.kind != "ticket"],
    )


@router.get("/tickets/{ticket_id}")
def ticket(ticket_id: str, desk: Desk, caller: Caller) -> Ticket:
    """For its owner or `support`, as are chasing, closing and replying."""
    return desk.tickets.get(ticket_id, reader=caller)


@router.post("/tickets/{ticket_id}/chase")
def chase_ticket(ticket_id: str, desk: Desk, caller: Caller) -> Ticket:
    return desk.tickets.chase(ticket_id, by=caller)


@router.post("/tickets/{ticket_id}/close")
def close_ticket(ticket_id: str, desk: Desk, caller: Caller) -> Ticket:
    return desk.tickets.close(ticket_id, by=caller)


@router.post("/tickets/{ticket_id}/replies")
def reply_to_ticket(ticket_id: str, reply: NewReply, desk: Desk, caller: Caller) -> Ticket:
    return desk.tickets.reply(ticket_id, reply.text, by=caller)


@router.get("/support/tickets")
def support_queue(desk: Desk, caller: Caller, status: Annotated[list[TicketStatus] | None, Query()] = None) -> Queue:
    """For `support`: everyone's tickets and hand-offs, the urgent first. Without `status`, the unfinished ones."""
    return Queue(tickets=desk.tickets.queue(caller, statuses=status or UNFINISHED))


@router.patch("/support/tickets/{ticket_id}")
def set_ticket_status(ticket_id: str, change: NewStatus, desk: Desk, caller: Caller) -> Ticket:
    """For `support`."""
    return desk.tickets.update(ticket_id, change.status, by=caller)
