"""Prometheus metrics, for an `admin`."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from citewell.api.identity import Caller

router = APIRouter(tags=["operating"])


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request, caller: Caller) -> PlainTextResponse:
    caller.require("admin")
    return PlainTextResponse(request.app.state.metrics.text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
