"""OpenTelemetry traces: a span for each request, and one beneath it for each stage.

The provider is our own and not the global one, so the libraries' spans, which hold URLs and errors' text, stay off.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from citewell.errors import SettingsError
from citewell.settings import Settings

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

_request_span: ContextVar[trace.Span | None] = ContextVar("request_span", default=None)


class Tracing:
    """Does nothing unless a collector is configured."""

    def __init__(self, settings: Settings) -> None:
        self._provider = _exporting_to(str(settings.otlp_endpoint)) if settings.otlp_endpoint else None
        self._tracer = self._provider.get_tracer("citewell") if self._provider else trace.NoOpTracer()

    @contextmanager
    def request(self, headers: Mapping[str, str]) -> Iterator[trace.Span]:
        """It joins the caller's trace if `traceparent` names one."""
        parent = TraceContextTextMapPropagator().extract({"traceparent": headers.get("traceparent", "")})
        span = self._tracer.start_span("request", parent, kind=trace.SpanKind.SERVER)
        token = _request_span.set(span)
        try:
            yield span
        finally:
            _request_span.reset(token)
            span.end()

    def note_stage(self, name: str, seconds: float) -> None:
        if (parent := _request_span.get()) and parent.is_recording():
            started = time.time_ns() - round(seconds * 1e9)
            self._tracer.start_span(name, trace.set_span_in_context(parent), start_time=started).end()

    def close(self) -> None:
        if self._provider:
            self._provider.shutdown()


def _exporting_to(endpoint: str) -> "TracerProvider":
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError as error:
        raise SettingsError("OpenTelemetry's SDK is not installed.", 'Run `pip install ".[tracing]"`.') from error
    provider = TracerProvider(resource=Resource.create({"service.name": "citewell"}), shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint)))
    return provider
