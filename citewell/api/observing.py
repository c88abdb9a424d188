"""Gives each request an id, a line in the log, a span and its place in the metrics."""

import logging
import re
import secrets
import time
from dataclasses import dataclass
from http import HTTPMethod

from opentelemetry.trace import Span, StatusCode
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citewell.operations.logs import request_id
from citewell.operations.metrics import Metrics
from citewell.operations.tracing import Tracing

logger = logging.getLogger("citewell.requests")

_SOUND_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_POLLED = ("/healthz", "/metrics")
_HUNG_UP = 499


@dataclass(frozen=True, slots=True)
class Observing:
    """Only a route's pattern is noted. The path and query as sent can hold a document's name."""

    app: ASGIApp
    metrics: Metrics
    tracing: Tracing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, started, status = Headers(scope=scope), time.perf_counter(), _HUNG_UP
        given = headers.get("x-request-id", "")
        own_id = given if _SOUND_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(own_id)  # Never reset: the request has its own task, and a crash is logged further out.

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)["X-Request-ID"] = own_id
            await send(message)

        with self.tracing.request(headers) as span:
            try:
                return await self.app(scope, receive, send_with_id)
            except Exception:
                status = 500
                raise
            finally:
                self._note(scope, span, status, time.perf_counter() - started)

    def _note(self, scope: Scope, span: Span, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
        self.metrics.note_request(route, status, seconds)
        span.update_name(f"{method} {route}")
        span.set_attributes({"http.request.method": method, "http.route": route, "http.response.status_code": status})
        span.set_attribute("citewell.request_id", request_id.get() or "")
        span.set_status(StatusCode.ERROR if status >= 500 else StatusCode.UNSET)
        level = logging.ERROR if status >= 500 else logging.DEBUG if route in _POLLED else logging.INFO
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1_000, 1)}
        logger.log(level, "request", extra={"fields": fields})
