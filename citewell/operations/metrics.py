"""Prometheus metrics. No label names a document, a source or a person.

Requests and stages are this process's own. What is read from the database describes the whole installation, and
every server reports it alike.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from threading import Lock
from typing import Any, get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from sqlalchemy import Connection, func, select

from citewell.agents.desk.tables import deliveries, tickets
from citewell.agents.llm.usage import model_usage
from citewell.domain import Status
from citewell.errors import CitewellError
from citewell.operations.fair_queue import FairQueue
from citewell.store import tables
from citewell.store.database import Database

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self, database: Database, queue: FairQueue) -> None:
        self._database = database
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._registry = CollectorRegistry()
        ours: dict[str, Any] = {"namespace": "citewell", "registry": self._registry}
        self._requests = Counter("requests", "HTTP requests.", ["route", "status"], **ours)
        self._request_time = Histogram("request_seconds", "Time to reply.", ["route"], buckets=_SECONDS, **ours)
        self._stage_time = Histogram("stage_seconds", "Time in each stage.", ["stage"], buckets=_SECONDS, **ours)
        self._tool_failures = Counter("tool_failures", "Calls of a tool that failed or timed out.", **ours)
        self._reranker_failures = Counter("reranker_failures", "Searches ranked without the reranker.", **ours)
        self._answers = Counter("answers", "Answers; not_found is a refusal.", ["status"], **ours)
        self._cache_hits = Counter("cache_hits", "Answers that came from the cache.", **ours)
        self._rollbacks = Counter("canary_rollbacks", "Canaries that ended on worse figures.", **ours)
        Gauge("queue_waiting", "Requests waiting for their turn.", **ours).set_function(lambda: queue.waiting)
        Gauge("queue_running", "Requests being worked on.", **ours).set_function(lambda: queue.running)
        ProcessCollector(**ours)
        self._registry.register(_StoredState(database))
        for status in get_args(Status):
            self._answers.labels(status)
        self._reading = Lock()
        with database.read() as connection:
            self._read_up_to: int = connection.execute(select(tables.trail_head.c.seq)).scalar_one()

    def note_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._request_time.labels(route).observe(seconds)

    def note_stage(self, name: str, seconds: float) -> None:
        """A stage that fails calls this while its error is on the way out. A tool that says no has not failed."""
        self._stage_time.labels(name).observe(seconds)
        error = sys.exception()
        if name == "tool" and error and not (isinstance(error, CitewellError) and error.http_status < 500):
            self._tool_failures.inc()
        elif name == "rerank_failed":
            self._reranker_failures.inc()

    def read_trail(self) -> None:
        """Counts what any process has recorded since the last call."""
        events = tables.events.c
        with self._reading, self._database.read() as connection:
            news = select(events.seq, events.kind, events.payload).where(events.seq > self._read_up_to)
            for seq, kind, payload in connection.execute(news.order_by(events.seq)):
                self._read_up_to = seq
                if payload and kind in ("answer", "canary"):
                    self._count(kind, json.loads(payload)["details"])

    def text(self) -> bytes:
        self.read_trail()
        return generate_latest(self._registry)

    def _count(self, kind: str, details: dict[str, Any]) -> None:
        if kind == "canary":
            self._rollbacks.inc(bool(details.get("rolled_back")))
            return
        self._answers.labels(details["answer"]["status"]).inc()
        self._cache_hits.inc(any(step["name"] == "cache" for step in details["answer"].get("steps", ())))


@dataclass(frozen=True)
class _StoredState:
    database: Database

    def collect(self) -> list[Metric]:
        with self.database.read() as connection:
            return [*_syncs(connection), *_help_desk(connection), *_language_model(connection)]


def _syncs(connection: Connection) -> Iterator[GaugeMetricFamily]:
    """Sources are told apart by the number that `GET /v1/sources` gives them."""
    age = GaugeMetricFamily("citewell_sync_age_seconds", "Time since the last sync.", labels=["source"])
    failed = GaugeMetricFamily("citewell_sync_failed_files", "Files that it could not read.", labels=["source"])
    held = GaugeMetricFamily("citewell_sync_held_files", "Files that it held closed.", labels=["source"])
    sources = tables.sources.c
    synced = select(sources.id, sources.synced_at, sources.report).where(sources.synced_at.is_not(None))
    for number, synced_at, report in connection.execute(synced):
        age.add_metric([str(number)], (datetime.now(UTC) - synced_at).total_seconds())
        failed.add_metric([str(number)], len(report["failed"]))
        held.add_metric([str(number)], len(report["held"]))
    yield from (age, failed, held)


def _help_desk(connection: Connection) -> Iterator[GaugeMetricFamily]:
    counts = GaugeMetricFamily("citewell_tickets", "Tickets and hand-offs.", labels=["kind", "status"])
    groups = (tickets.c.kind, tickets.c.status)
    for kind, status, count in connection.execute(select(*groups, func.count()).group_by(*groups)):
        counts.add_metric([kind, status], count)
    yield counts
    waiting = connection.execute(select(func.count()).select_from(deliveries)).scalar_one()
    yield GaugeMetricFamily("citewell_webhook_backlog", "Posts that the ticket webhook has not taken.", waiting)


def _language_model(connection: Connection) -> Iterator[CounterMetricFamily]:
    for name in ("calls", "input_tokens", "output_tokens", "cost"):
        total = connection.scalar(select(func.sum(model_usage.c[name]))) or 0
        yield CounterMetricFamily(f"citewell_model_{name}", f"The language model's {name.replace('_', ' ')}.", total)
