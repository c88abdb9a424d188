"""Adds to our error replies the fields that another product's clients read."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


@dataclass(frozen=True, slots=True)
class ErrorDialect:
    """`translate` takes the status, our code, and the message followed by the suggestion."""

    app: ASGIApp
    paths: tuple[str, ...]
    translate: Callable[[int, str, str], Mapping[str, object]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held: list[Message] = []

        async def send_translated(message: Message) -> None:
            if not held and message.get("status", 0) < 400:
                return await send(message)
            held.append(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                start, *parts = held
                body = self._extend(start["status"], b"".join(part["body"] for part in parts))
                MutableHeaders(scope=start)["Content-Length"] = str(len(body))
                await send(start)
                await send({**message, "body": body})
            return None

        await self.app(scope, receive, send_translated if scope.get("path") in self.paths else send)

    def _extend(self, status: int, body: bytes) -> bytes:
        problem = json.loads(body)
        theirs = self.translate(status, problem["code"], f"{problem['message']} {problem['suggestion']}")
        return json.dumps({**problem, **theirs}).encode()
