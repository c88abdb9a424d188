"""OpenAI's routes, so that existing chat front ends work."""

from typing import Literal

from fastapi import APIRouter, FastAPI, Request, Response

from citewell.api.browsers import site_of
from citewell.api.compatible import chat
from citewell.api.compatible.dialects import ErrorDialect
from citewell.api.identity import Caller, Kb
from citewell.domain import Value

router = APIRouter(prefix="/v1", tags=["compatible"])

_EVENTS = "text/event-stream"


class Model(Value):
    id: str = chat.MODEL
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "citewell"


class Models(Value):
    object: Literal["list"] = "list"
    data: list[Model]


def install(app: FastAPI) -> None:
    app.add_middleware(ErrorDialect, paths=("/v1/models", "/v1/chat/completions"), translate=chat.error_fields)


@router.get("/models")
def models(caller: Caller) -> Models:
    return Models(data=[Model()])


@router.post("/chat/completions", response_model=chat.Completion, responses={200: {"content": {_EVENTS: {}}}})
def chat_completions(asked: chat.ChatRequest, request: Request, kb: Kb, caller: Caller) -> chat.Completion | Response:
    """A cited answer in Markdown. Its citations, and any write that it proposes, link to the web page."""
    completion = chat.complete(kb, asked, reader=caller, site=site_of(request))
    if asked.stream:
        return Response(b"".join(chat.events(completion, asked.stream_options)), media_type=_EVENTS)
    return completion
