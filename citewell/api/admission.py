"""Decides when a request is worked on: never a stranger's, one too large or one over its sender's rate.

Strangers are turned away before their body is read, even from a route that forgot to ask for its `Caller`.
"""

from dataclasses import dataclass

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citewell.api.http_errors import error_response
from citewell.api.identity import caller_of, is_public
from citewell.errors import CitewellError, TooLargeError
from citewell.operations.fair_queue import FairQueue
from citewell.operations.rate_limit import RateLimit


@dataclass(frozen=True, slots=True)
class Admission:
    app: ASGIApp
    rate_limit: RateLimit
    queue: FairQueue
    body_megabytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        try:
            return await self._admit(Request(scope, receive), send)
        except ClientDisconnect:
            return None
        except CitewellError as error:
            return await error_response(error)(scope, receive, send)

    async def _admit(self, request: Request, send: Send) -> None:
        scope, path = request.scope, request.scope["path"]
        caller = None if is_public(path) else await caller_of(request)
        if caller:
            self.rate_limit.count(caller.name)
        if caller and _is_an_upload(path):
            return await self.app(scope, request.receive, send)
        # The body is read before the turn is taken, so a slow sender holds nobody up.
        receive = _replaying(await self._body(request), then=request.receive)
        if caller is None or request.method != "POST":  # Only a POST runs the models.
            return await self.app(scope, receive, send)
        async with self.queue.turn(caller.name):
            if await request.is_disconnected():
                raise ClientDisconnect
            return await self.app(scope, receive, send)

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        self._check_size(int(request.headers.get("content-length", 0)))
        async for chunk in request.stream():
            body += chunk
            self._check_size(len(body))
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.body_megabytes * 2**20:
            raise TooLargeError(f"The request is over the limit of {self.body_megabytes} MB.", "Send less at once.")


def _is_an_upload(path: str) -> bool:
    """Its route streams the file to disk, under a limit of its own."""
    return path.startswith("/v1/sources/") and path.endswith("/uploads")


def _replaying(body: bytes, *, then: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await then()

    return receive
