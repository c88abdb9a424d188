"""Sources, their syncs and their readers, as one `admin` may see them."""

from datetime import datetime
from pathlib import Path
from typing import Any, Literal, cast

from pydantic import Field
from sqlalchemy import Row

from citewell.domain import Principal, Value
from citewell.errors import NotFoundError
from citewell.ingest.admin.jobs import SyncJobs
from citewell.ingest.admin.uploads import Upload, Uploads
from citewell.ingest.admin.veil import Veil, VeiledReport
from citewell.ingest.preview import Preview
from citewell.ingest.sources import Sources
from citewell.ingest.sync.report import SyncReport
from citewell.settings import Settings
from citewell.store.records import SourceRecord
from citewell.store.store import Store


class SyncJob(Value):
    id: int
    source_id: int
    state: Literal["queued", "running", "done", "failed"]
    progress: float = Field(description="From 0 to 1.")
    started_by: str
    created_at: datetime
    report: VeiledReport | None
    error: str | None


class Source(Value):
    id: int
    name: str = Field(description="An opaque id, if the caller may read nothing in it.")
    documents: int
    synced_at: datetime | None
    report: VeiledReport | None
    job: SyncJob | None = Field(description="The latest that was started over HTTP.")


class Reach(Value):
    document: str
    hidden: bool = Field(description="`document` is an opaque id.")
    readers: list[list[list[str]]] = Field(
        description="One entry for each part with its own readers, who need a role from each list in it."
    )
    held: bool
    uploaded_by: str | None


class Reaches(Value):
    documents: list[Reach]
    total: int


class Uploaded(Value):
    preview: Preview
    job: SyncJob | None = Field(description="The sync that takes the file in. Absent after a dry run.")


class Administration:
    def __init__(self, settings: Settings, store: Store, sources: Sources) -> None:
        self._database = store.database
        self._sources = sources
        self._uploads = Uploads(settings, store, sources)
        self.jobs = SyncJobs(store.database, sources)

    def sources(self, *, admin: Principal) -> list[Source]:
        admin.require("admin")
        return [self._described(source, admin) for source in self._sources.known()]

    def reach(self, source_id: int, *, admin: Principal, role: str | None, offset: int, limit: int) -> Reaches:
        """With `role`, only the documents of which a holder of that role alone may read something."""
        veil = Veil(self._database, self._source(source_id, admin), admin)
        holder = Principal(name="", roles=frozenset([role])) if role else None
        found = [
            Reach(
                document=path if (named := veil.may_name(path)) else veil.opaque(path),
                hidden=not named,
                readers=sorted(audience.as_lists() for audience in document.served),
                held=document.held,
                uploaded_by=document.uploaded_by if named else None,
            )
            for path, document in veil.documents.items()
            if any(not holder or audience.admits(holder.roles) for audience in document.served)
        ]
        found.sort(key=lambda reach: (reach.hidden, reach.document))
        return Reaches(documents=found[offset : offset + limit], total=len(found))

    def start_sync(self, source_id: int, *, admin: Principal) -> SyncJob:
        self._source(source_id, admin)
        job_id = self.jobs.add(source_id, by=admin)
        self.jobs.tick()
        return self.job(job_id, admin=admin)

    def job(self, job_id: int, *, admin: Principal) -> SyncJob:
        admin.require("admin")
        if not (row := self.jobs.get(job_id)):
            raise NotFoundError("There is no such sync.", "Check its id.")
        source = self._source(row.source_id, admin)
        return _job(row, Veil(self._database, source, admin) if row.report else None)

    def upload(self, source_id: int, upload: Upload, received: Path, *, dry_run: bool) -> Uploaded:
        """A file that cannot be read is refused before it can replace one that can."""
        preview = self._uploads.preview(self._source(source_id, upload.sender), upload, received)
        if dry_run:
            return Uploaded(preview=preview, job=None)
        self._uploads.place(self._source(source_id, upload.sender), upload, received)
        return Uploaded(preview=preview, job=self.start_sync(source_id, admin=upload.sender))

    def _source(self, source_id: int, admin: Principal) -> SourceRecord:
        admin.require("admin")
        for source in self._sources.known():
            if source.id == source_id:
                return source
        raise NotFoundError("There is no such source.", "GET /v1/sources lists them; `citewell ingest` adds one.")

    def _described(self, source: SourceRecord, admin: Principal) -> Source:
        source_id, veil = cast(int, source.id), Veil(self._database, source, admin)
        (synced_at, report), job = self._sources.last_sync(source), self.jobs.latest(source_id)
        return Source(
            id=source_id,
            name=veil.source_name(),
            documents=sum(bool(document.served) for document in veil.documents.values()),
            synced_at=synced_at,
            report=veil.report(report),
            job=_job(job, veil) if job else None,
        )


def _job(row: Row[Any], veil: Veil | None) -> SyncJob:
    report = veil.report(SyncReport.model_validate(row.report)) if veil and row.report else None
    return SyncJob.model_validate(row._asdict() | {"report": report})
