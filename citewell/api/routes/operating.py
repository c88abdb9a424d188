"""Health and metrics, and the chores that keep a server ready and small."""

import ctypes
import sys

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from citewell.api.background import every
from citewell.api.http_errors import Problem
from citewell.api.identity import Caller, Kb
from citewell.knowledge_base import KnowledgeBase


def _keep_up(kb: KnowledgeBase) -> None:
    """Takes in another process's sync, or mends a lost index, before a question has to wait for it."""
    snapshot = kb.store.catalogue.snapshot()
    if kb.follower.is_open:
        kb.follower.catch_up(snapshot)
        kb.follower.discard_superseded()


def _return_freed_memory(_: KnowledgeBase) -> None:
    """glibc keeps what loading the models and each busy moment leave free, until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


router = APIRouter(tags=["operating"], lifespan=every(1, _keep_up))
router.include_router(APIRouter(lifespan=every(60, _return_freed_memory)))


@router.get("/healthz", responses={503: {"model": Problem}})
def health(kb: Kb) -> dict[str, str]:
    """503 while the database or the index is out of reach."""
    _keep_up(kb)
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request, caller: Caller) -> PlainTextResponse:
    caller.require("admin")
    return PlainTextResponse(request.app.state.metrics.text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
