"""Tickets and the outcomes of actions, as every face shows them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from citewell.domain import LONGEST_QUESTION, Action, Value

Category = Literal["hardware", "printer", "network", "software", "account", "facilities", "equipment", "other"]
Urgency = Literal["low", "normal", "high"]
Affected = Literal["me", "team", "everyone"]
TicketKind = Literal["ticket", "handoff"]
TicketStatus = Literal["open", "in_progress", "resolved", "closed"]
ActionState = Literal["proposed", "cancelled", "running", "done", "failed"]
NoteText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)]


class Details(Value):
    summary: str = Field(description="The problem, in the person's own words.")
    category: Category = "other"
    device: str | None = None
    place: str | None = None
    urgency: Urgency = "normal"
    affected: Affected = "me"


class Note(Value):
    at: datetime
    author: str
    kind: Literal["reply", "chase", "status"]
    text: str


class Ticket(Details):
    """A `handoff` is a request that the desk could not serve, and passed to the people of `support`."""

    id: str
    kind: TicketKind
    status: TicketStatus
    person: str
    notes: tuple[Note, ...]
    created_at: datetime
    updated_at: datetime


class Decision(Value):
    """What became of a proposed write. `running`: an outside system was asked, and has not answered."""

    id: str
    tool: str
    status: ActionState
    text: str
    ticket: Ticket | None = None


class Proposal(Action):
    expired: bool
    decision: Decision | None = Field(description="Absent until it is confirmed or cancelled.")
