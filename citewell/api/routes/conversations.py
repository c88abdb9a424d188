"""A person's own conversations, the facts that they gave about themselves, and asking with progress."""

import logging
from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent

from citewell.agents.memory.conversations import Conversation, Listed
from citewell.agents.memory.facts import Fact
from citewell.api.identity import Caller, Kb
from citewell.domain import Answer, Question, Value
from citewell.errors import CitewellError

logger = logging.getLogger(__name__)
router = APIRouter(prefix="/v1", tags=["conversations"])


class Conversations(Value):
    conversations: list[Listed]


class Remembered(Value):
    facts: list[Fact]


class Forgotten(Value):
    forgotten: int


@router.get("/conversations")
def conversations(kb: Kb, caller: Caller, limit: Annotated[int, Query(ge=1, le=200)] = 50) -> Conversations:
    """The caller's own, the latest first."""
    return Conversations(conversations=kb.assistant.conversations.latest(reader=caller, limit=limit))


@router.get("/conversations/{conversation_id}")
def conversation(conversation_id: str, kb: Kb, caller: Caller) -> Conversation:
    """One of the caller's own. An answer that drew on text they may not read today is withheld."""
    return kb.assistant.conversations.get(conversation_id, reader=caller)


@router.get("/memory")
def remembered(kb: Kb, caller: Caller) -> Remembered:
    """The caller's office, grade and device, as far as they gave them. They never grant access."""
    return Remembered(facts=kb.assistant.facts.of(caller))


@router.delete("/memory")
def forget_all(kb: Kb, caller: Caller) -> Forgotten:
    return Forgotten(forgotten=kb.assistant.facts.forget(None, reader=caller))


@router.delete("/memory/{kind}")
def forget(kind: str, kb: Kb, caller: Caller) -> Forgotten:
    return Forgotten(forgotten=kb.assistant.facts.forget(kind, reader=caller))


@router.post("/ask/stream", response_class=EventSourceResponse)
def ask_with_progress(question: Question, kb: Kb, caller: Caller) -> Iterator[ServerSentEvent]:
    """`progress` events, then the checked `text` line by line, then the `answer`; or else one `error`."""
    try:
        for event in kb.assistant_for(caller).stream(question, reader=caller):
            if isinstance(event, Answer):
                lines = event.text.splitlines(keepends=True)
                yield from (ServerSentEvent(event="text", data={"text": line}) for line in lines)
            yield ServerSentEvent(event="answer" if isinstance(event, Answer) else "progress", data=event)
    except CitewellError as error:
        yield ServerSentEvent(event="error", data=error.as_json())
    except Exception:
        logger.exception("A streamed answer failed.")  # The status is already sent, so only an event can say so.
        yield ServerSentEvent(event="error", data=CitewellError("The server failed.", "Try again.").as_json())
