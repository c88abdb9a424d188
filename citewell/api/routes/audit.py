"""The audit trail, for an `auditor`, less what they may not read today; and the chore that keeps it within its age."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from citewell.api.background import every
from citewell.api.identity import Caller, Kb
from citewell.audit.citations import Recheck, Told, recheck, who_was_told
from citewell.audit.events import Event, Events, Filters, Name, Page
from citewell.audit.export import as_csv, as_jsonl
from citewell.audit.purge import apply_retention
from citewell.audit.verify import Verification, verify
from citewell.domain import Value
from citewell.store.database import batches

_MEDIA_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv"}

router = APIRouter(prefix="/v1/audit", tags=["audit"], lifespan=every(3_600, apply_retention))


class Paged(Filters):
    before: int | None = Field(None, ge=1, le=10**18, description="The `next` of the page before.")
    limit: int = Field(50, ge=1, le=500)


class Exported(Filters):
    format: Literal["jsonl", "csv"] = "jsonl"


class KeptHead(Value):
    head: Name | None = Field(None, description="One that an earlier check returned.")


@router.get("/events")
def audit_events(asked: Annotated[Paged, Query()], kb: Kb, caller: Caller) -> Page:
    """The latest first."""
    return Events(kb.store, caller).page(asked, before=asked.before, limit=asked.limit)


@router.get("/events/{event_id}")
def audit_event(event_id: str, kb: Kb, caller: Caller) -> Event:
    """By its number, or an answer by its id."""
    return Events(kb.store, caller).get(event_id)


@router.post("/answers/{answer_id}/recheck")
def recheck_answer(answer_id: str, kb: Kb, caller: Caller) -> Recheck:
    """Checks each quote against the revision that it came from, and gives the clause as it was and as it is."""
    return recheck(kb.store, answer_id, reader=caller)


@router.get("/told")
def told(document: Name, kb: Kb, caller: Caller, clause: Name | None = None) -> Told:
    """Who was shown a clause before it changed. Without `clause`, any changed clause of the document."""
    return who_was_told(kb.store, document, clause, reader=caller)


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
def export_events(asked: Annotated[Exported, Query()], kb: Kb, caller: Caller) -> StreamingResponse:
    """The oldest first, as a download."""
    lines = (as_csv if asked.format == "csv" else as_jsonl)(Events(kb.store, caller).export(asked))
    headers = {"Content-Disposition": f'attachment; filename="audit.{asked.format}"', "Cache-Control": "no-store"}
    return StreamingResponse(map("".join, batches(lines, 100)), media_type=_MEDIA_TYPES[asked.format], headers=headers)


@router.post("/verify")
def verify_trail(kb: Kb, caller: Caller, kept: KeptHead | None = None) -> Verification:
    """Rechecks the chain, the stored passages and every quote."""
    return verify(kb.store, reader=caller, head=kept.head if kept else None)
