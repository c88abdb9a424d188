"""MCP over streamable HTTP."""

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from citewell.knowledge_base import KnowledgeBase

router = APIRouter()


class _Endpoint:
    """Built on first use, so that a starting server does not wait for the SDK's import."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope["app"].state
        if not hasattr(state, "mcp"):
            state.mcp = await run_in_threadpool(_build, state.kb)
        await state.mcp(scope, receive, send)


def _build(kb: KnowledgeBase) -> ASGIApp:
    from citewell.api.mcp_tools import create_endpoint

    return create_endpoint(kb)


router.routes.append(Route("/mcp", _Endpoint(), methods=["POST"]))
