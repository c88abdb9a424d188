"""Syncs that a server runs in the background. The queue is in SQL, so any process may take a job or report on it."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, Row, Table, Text, insert, select, update

from citewell.domain import Principal
from citewell.errors import CitewellError, InvalidRequestError
from citewell.ingest.sources import Sources
from citewell.store import tables
from citewell.store.database import Database

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
_MOST_ATTEMPTS = 3

# A running job belongs to whoever holds its `lease`, for as long as they renew `alive_at`.
sync_jobs = Table(
    "sync_jobs",
    tables.metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", ForeignKey("sources.id"), nullable=False, index=True),
    Column("started_by", Text, nullable=False),
    Column("created_at", tables.Moment, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("attempts", Integer, nullable=False),
    Column("progress", Float, nullable=False),
    Column("lease", Text),
    Column("alive_at", tables.Moment),
    Column("report", JSON(none_as_null=True)),
    Column("error", Text),
)


@dataclass
class _Claim:
    id: int
    lease: str
    progress: float = 0

    def advance(self, done: int, total: int) -> None:
        self.progress = done / total if total else 0


class SyncJobs:
    """Jobs run one at a time, oldest first. A server calls `tick` about once a second."""

    def __init__(self, database: Database, sources: Sources) -> None:
        self._database = database
        self._sources = sources
        self._current: _Claim | None = None
        self._ticking = Lock()

    def add(self, source_id: int, *, by: Principal) -> int:
        """A job that has not begun will see every change so far, so it is shared."""
        waiting = select(sync_jobs.c.id).where(sync_jobs.c.source_id == source_id, sync_jobs.c.state == "queued")
        new = insert(sync_jobs).values(
            source_id=source_id,
            started_by=by.name,
            created_at=datetime.now(UTC),
            state="queued",
            attempts=0,
            progress=0,
        )
        with self._database.write() as connection:
            return int(connection.scalar(waiting) or connection.execute(new.returning(sync_jobs.c.id)).scalar_one())

    def get(self, job_id: int) -> Row[Any] | None:
        with self._database.read() as connection:
            return connection.execute(select(sync_jobs).where(sync_jobs.c.id == job_id)).first()

    def latest(self, source_id: int) -> Row[Any] | None:
        query = select(sync_jobs).where(sync_jobs.c.source_id == source_id).order_by(sync_jobs.c.id.desc()).limit(1)
        with self._database.read() as connection:
            return connection.execute(query).first()

    def tick(self) -> None:
        """Renews the lease of the job in hand, or takes the next: one that waits, or one whose process died."""
        with self._ticking:
            if claim := self._current:
                self._update(claim, progress=claim.progress, alive_at=datetime.now(UTC))
            elif (job := self._next()) and (claim := self._claim(job)):
                self._current = claim
                Thread(target=self._run, args=(job, claim), name="sync-job", daemon=True).start()

    def hand_back(self) -> None:
        """For a server that stops. What has been embedded is kept, so the next to take the job loses little."""
        if claim := self._current:
            self._update(claim, state="queued", lease=None, attempts=sync_jobs.c.attempts - 1)

    def _next(self) -> Row[Any] | None:
        unfinished = select(sync_jobs).where(sync_jobs.c.state.in_(("queued", "running")))
        with self._database.read() as connection:
            job = connection.execute(unfinished.order_by(sync_jobs.c.id).limit(1)).first()
        return job if job and (job.state == "queued" or job.alive_at + LEASE < datetime.now(UTC)) else None

    def _claim(self, job: Row[Any]) -> _Claim | None:
        claim = _Claim(job.id, secrets.token_hex(8))
        as_seen = sync_jobs.c.id == job.id, sync_jobs.c.state == job.state, sync_jobs.c.lease == job.lease
        ours = {"state": "running", "lease": claim.lease, "alive_at": datetime.now(UTC), "attempts": job.attempts + 1}
        with self._database.write() as connection:
            return claim if connection.execute(update(sync_jobs).where(*as_seen), ours).rowcount else None

    def _run(self, job: Row[Any], claim: _Claim) -> None:
        try:
            self._update(claim, **self._result(job, claim.advance))
        finally:
            self._current = None

    def _result(self, job: Row[Any], progress: Callable[[int, int], None]) -> dict[str, Any]:
        """Errors are worded here, because their own messages name paths."""
        folders = {source.id: Path(source.folder) for source in self._sources.known()}
        if job.source_id not in folders:
            return _failed("The source has been removed.")
        if job.attempts >= _MOST_ATTEMPTS:
            return _failed(f"The server stopped {job.attempts} times during this sync. Run `citewell ingest`.")
        try:
            report = self._sources.sync(folders[job.source_id], by=Principal(name=job.started_by), progress=progress)
        except InvalidRequestError:
            return _failed("The folder is not there. Mount it, or run `citewell sources move`.")
        except Exception as error:
            cause = error.code if isinstance(error, CitewellError) else type(error).__name__
            logger.warning("Sync job %s failed: %s", job.id, cause)
            return _failed(f"The sync failed ({cause}). Try again; `citewell ingest` says more.")
        return {"state": "done", "progress": 1, "report": report.model_dump(mode="json")}

    def _update(self, claim: _Claim, **values: Any) -> None:
        still_ours = sync_jobs.c.id == claim.id, sync_jobs.c.lease == claim.lease, sync_jobs.c.state == "running"
        with self._database.write() as connection:
            connection.execute(update(sync_jobs).where(*still_ours).values(values))


def _failed(error: str) -> dict[str, Any]:
    return {"state": "failed", "error": error}
