"""Sources, syncs and uploads, for an `admin`. Held text is released on the command line alone."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import anyio
from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi import Path as InPath
from fastapi.concurrency import run_in_threadpool

from citewell.api import handover, running
from citewell.api.background import every
from citewell.api.identity import Caller, Kb
from citewell.domain import Value
from citewell.errors import ForbiddenError, TooLargeError
from citewell.ingest.access.upload_notes import write_missing_notes
from citewell.ingest.admin.administration import Administration, Reaches, Source, SyncJob, Uploaded
from citewell.ingest.admin.uploads import Upload
from citewell.ingest.sync.report import SyncReport

_FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


def install(app: FastAPI) -> None:
    kb = app.state.kb
    app.state.administration = Administration(kb.settings, kb.store, kb.sources)


@asynccontextmanager
async def _running_jobs(app: FastAPI) -> AsyncIterator[None]:
    jobs = app.state.administration.jobs
    try:
        noting = every(3_600, lambda kb: write_missing_notes(kb.store.database))
        async with every(1, lambda _: jobs.tick())(app), noting(app):
            yield
    finally:
        jobs.hand_back()


async def _administration(request: Request, caller: Caller) -> Administration:
    caller.require("admin")
    administration: Administration = request.app.state.administration
    return administration


router = APIRouter(prefix="/v1", tags=["sources"], lifespan=_running_jobs)

Admin = Annotated[Administration, Depends(_administration)]
Id = Annotated[int, InPath(ge=1, lt=2**31)]


class SourceList(Value):
    sources: list[Source]


class HandedOver(Value):
    folder: Path
    circumstances: str


@router.get("/sources")
def list_sources(administration: Admin, caller: Caller) -> SourceList:
    """Each source with its last report. An opaque id stands for any name that the caller may not read."""
    return SourceList(sources=administration.sources(admin=caller))


@router.get("/sources/{source_id}/documents")
def readers_of_documents(
    source_id: Id,
    administration: Admin,
    caller: Caller,
    role: Annotated[str | None, Query(description="Only what this role reaches by itself.")] = None,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 200,
) -> Reaches:
    """Which roles reach which documents."""
    return administration.reach(source_id, admin=caller, role=role, offset=offset, limit=limit)


@router.post("/sources/{source_id}/syncs", status_code=202)
def start_sync(source_id: Id, administration: Admin, caller: Caller) -> SyncJob:
    return administration.start_sync(source_id, admin=caller)


@router.get("/syncs/{job_id}")
def follow_sync(job_id: Id, administration: Admin, caller: Caller) -> SyncJob:
    return administration.job(job_id, admin=caller)


@router.post("/sources/{source_id}/uploads", openapi_extra={"requestBody": _FILE_BODY})
async def upload_file(
    source_id: Id,
    request: Request,
    administration: Admin,
    kb: Kb,
    caller: Caller,
    path: Annotated[str, Query(max_length=500, description="Where it goes in the source's folder.")],
    role: Annotated[list[str], Query(default_factory=list, description="Who may read it; repeat it for several.")],
    everyone: Annotated[bool, Query(description="In place of `role`: whoever the folder's rules admit.")] = False,
    dry_run: Annotated[bool, Query(description="Only preview the split.")] = False,
) -> Uploaded:
    """The body is the file itself. The reply shows how it is split, and names the sync that takes it in."""
    upload = Upload.checked(path, role, everyone=everyone, sender=caller)
    with TemporaryDirectory() as folder:
        received = Path(folder, upload.path.name)
        await _receive(request, received, kb.settings.upload_megabytes)
        return await run_in_threadpool(administration.upload, source_id, upload, received, dry_run=dry_run)


@router.post(handover.ROUTE.removeprefix(router.prefix), include_in_schema=False)
def sync_for_the_command_line(asked: HandedOver, request: Request, kb: Kb, caller: Caller) -> SyncReport | None:
    """The report names every file, so only the credential that the data folder's secret signs will do."""
    if not request.headers.get("Authorization", "").startswith(f"Bearer {running.PREFIX}"):
        raise ForbiddenError("Only `citewell ingest` may call this.", "Use POST /v1/sources/{id}/syncs.")
    if not asked.folder.is_dir() or asked.circumstances != handover.circumstances(asked.folder):
        return None
    return kb.sources.sync_if_brief(asked.folder, by=caller)


async def _receive(request: Request, file: Path, megabytes: int) -> None:
    async with await anyio.open_file(file, "wb") as stream:
        size = 0
        async for chunk in request.stream():
            size += len(chunk)
            if size > megabytes * 2**20:
                raise TooLargeError(
                    f"The file is over the limit of {megabytes:,} MB for an upload.",
                    "Copy it into the folder, or raise CITEWELL_UPLOAD_MEGABYTES.",
                )
            await stream.write(chunk)
