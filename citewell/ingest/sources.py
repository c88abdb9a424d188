"""The named folders that a knowledge base is made from."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Update, select, update

from citewell.domain import Principal
from citewell.errors import CitewellError, InvalidRequestError, NotFoundError, TooLargeError
from citewell.ingest.access.rules_file import RULES_FILE
from citewell.ingest.access.upload_notes import write_missing_notes
from citewell.ingest.sync.embedding import Embedding
from citewell.ingest.sync.reading import Contents, Job, Outcome, read_files
from citewell.ingest.sync.report import Progress, SyncReport, no_progress
from citewell.ingest.sync.revising import withdraw
from citewell.ingest.sync.run import Plan, Sync
from citewell.locks import is_locked
from citewell.retrieval.models import Models
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.ledger import Ledger, list_sources
from citewell.store.records import SourceRecord, in_context, key_of
from citewell.store.store import Store
from citewell.store.vectors import Vectors

_BRIEF_FILES, _BRIEF_BYTES = 20, 2**20
_REMOVED = "removed:"  # Stands in a removed source's `folder`; its row stays, as its documents' do.


class Sources:
    """`on_change` is called once a sync is stored."""

    def __init__(self, settings: Settings, store: Store, models: Models, on_change: Callable[[], None]) -> None:
        self._settings = settings
        self._database = store.database
        self._models = models
        self._trail = store.trail
        self._on_change = on_change
        self._lock_file = settings.data / "sync.lock"
        self._vectors = Vectors(store.database, settings.embedder)

    def known(self) -> list[SourceRecord]:
        return [source for source in list_sources(self._database) if not source.folder.startswith(_REMOVED)]

    def source_at(self, folder: Path) -> SourceRecord:
        """The source that this folder is, or would become."""
        folder, known = self._checked(folder), self.known()
        for source in known:
            if folder == Path(source.folder):
                return source
        _refuse_overlap(folder, known)
        taken = {source.name for source in list_sources(self._database)}
        names = (folder.name if number == 1 else f"{folder.name}-{number}" for number in count(1))
        return SourceRecord(next(name for name in names if name not in taken), str(folder))

    def last_sync(self, source: SourceRecord) -> tuple[datetime, SyncReport]:
        query = select(*tables.sources.c["synced_at", "report"]).where(tables.sources.c.id == source.id)
        with self._database.read() as connection:
            synced_at, report = connection.execute(query).one()
        return synced_at, SyncReport.model_validate(report)

    def sync(
        self,
        folder: Path,
        *,
        by: Principal,
        release: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = no_progress,
        choose: Callable[[list[Job]], list[Job]] = list,
    ) -> SyncReport:
        """`choose` picks, of the files that may have changed, those to read now. The others stay as they were."""
        with nullcontext() if dry_run else self.turn():
            source = self.source_at(folder)
            sync = Sync(self._database, source, release=[_place_in(Path(source.folder), path) for path in release])
            read = self._read if dry_run else self._read_and_embed
            plan = sync.plan(choose(sync.jobs()), lambda jobs: read(jobs, progress))
            if dry_run:
                return plan.report
            self._store(plan, by=by, release=list(release))
            write_missing_notes(self._database)
        self._on_change()
        return plan.report

    def sync_if_brief(self, folder: Path, *, by: Principal) -> SyncReport | None:
        """None where the sync would wait, fail, or last long enough to deserve a progress bar."""

        def if_few(jobs: list[Job]) -> list[Job]:
            if len(jobs) > _BRIEF_FILES or sum(job.file.size for job in jobs) > _BRIEF_BYTES:
                raise TooLargeError("Too much has changed.")
            return jobs

        with suppress(CitewellError):
            if self.source_at(folder).id and self._vectors.is_adopted() and not is_locked(self._lock_file):
                return self.sync(folder, by=by, choose=if_few)
        return None

    def move(self, name: str, folder: Path, *, by: Principal) -> None:
        """Says where a source's folder now is. Its passages keep their ids, their history and their rules."""
        with self.turn():
            source, folder = self._named(name), self._checked(folder)
            _refuse_overlap(folder, [other for other in self.known() if other != source])
            with self._database.write() as connection:
                connection.execute(_update(source), {"folder": str(folder)})
                self._trail.record("source", by, {"moved": name, "to": str(folder)}, connection=connection)

    def remove(self, name: str, *, by: Principal) -> int:
        """Stops serving a source, and returns how many documents it had. Their text stays for the audit trail."""
        with self.turn():
            ledger = Ledger(self._database, self._named(name))
            present = [document for document in ledger.documents.values() if not document.removed]
            ledger.open(present)
            for document in present:
                withdraw(document)
            ledger.source.rules = None
            with self._database.write() as connection:
                ledger.save(connection, {})
                connection.execute(
                    _update(ledger.source), {"folder": _REMOVED + name, "synced_at": None, "report": None}
                )
                self._trail.record("source", by, {"removed": name}, connection=connection)
        self._on_change()
        return len(present)

    def turn(self, seconds: float = -1) -> FileLock:
        """Whoever changes a source holds this. It raises `filelock.Timeout` after `seconds`."""
        return FileLock(self._lock_file, timeout=seconds)

    def _named(self, name: str) -> SourceRecord:
        known = {source.name: source for source in self.known()}
        if name not in known:
            raise NotFoundError(f"No source is named '{name}'.", f"The sources are: {', '.join(known) or 'none'}.")
        return known[name]

    def _checked(self, folder: Path) -> Path:
        folder = folder.expanduser().resolve()
        if not folder.is_dir():
            raise InvalidRequestError(f"{folder} is not a folder.", "Give the folder that holds the documents.")
        if self._settings.data.resolve() == folder:
            raise InvalidRequestError(f"{folder} is the data folder.", "Keep the documents in a folder of their own.")
        return folder

    def _read(self, jobs: list[Job], progress: Progress) -> dict[str, Outcome]:
        outcomes, advance = {}, _counter(jobs, progress)
        with closing(read_files(jobs, self._settings)) as reading:
            for job, outcome in reading:
                outcomes[job.file.path] = outcome
                advance(job.file.size)
        return outcomes

    def _read_and_embed(self, jobs: list[Job], progress: Progress) -> dict[str, Outcome]:
        outcomes = {}
        adopted = self._vectors.is_adopted()
        stored = [] if adopted else list(self._vectors.unembedded())
        stored_size = sum(len(text) for _, text in stored)
        with (
            Embedding(self._models, self._vectors, _counter(jobs, progress, stored_size)) as embedding,
            closing(read_files(jobs, self._settings)) as reading,
        ):
            if jobs and not adopted:
                embedding.warm()
            embedding.add(stored, weight=stored_size)
            for job, outcome in reading:
                outcomes[job.file.path] = outcome
                embedding.add(_texts_to_embed(outcome), weight=job.file.size)
        return outcomes

    def _store(self, plan: Plan, *, by: Principal, release: list[str]) -> None:
        report, source = plan.report, plan.ledger.source
        adopted = self._vectors.is_adopted()
        with self._database.write() as connection:
            plan.ledger.save(connection, report.model_dump(mode="json"))
            if not adopted:
                self._vectors.adopt(connection)
            if plan.rules_changed:
                self._trail.record("rules", by, {"source": source.name, "rules": source.rules}, connection=connection)
            counts = report.model_dump(include={"source", "added", "updated", "unchanged", "removed"})
            details = counts | {"failed": len(report.failed), "held": len(report.held), "released": release}
            self._trail.record("ingest", by, details | {"embedder": self._vectors.embedder}, connection=connection)


def _update(source: SourceRecord) -> Update:
    return update(tables.sources).where(tables.sources.c.id == source.id)


def _refuse_overlap(folder: Path, sources: list[SourceRecord]) -> None:
    for source in sources:
        if folder.is_relative_to(source.folder) or Path(source.folder).is_relative_to(folder):
            raise InvalidRequestError(
                f"{folder} overlaps the source '{source.name}' at {source.folder}.",
                "Ingest that folder instead, or drop it with `citewell sources remove`.",
            )


def _counter(jobs: list[Job], progress: Progress, more: int = 0) -> Callable[[float], None]:
    total, done = more + sum(job.file.size for job in jobs), 0.0

    def advance(size: float) -> None:
        nonlocal done
        done += size
        progress(round(done), total)

    advance(0)
    return advance


def _texts_to_embed(outcome: Outcome) -> list[tuple[int, str]]:
    if not isinstance(outcome, Contents):
        return []
    texts = (in_context(outcome.parsed.title, passage.headings, passage.text) for passage in outcome.parsed.passages)
    return [(key_of(text), text) for text in texts]


def _place_in(root: Path, given: str) -> str:
    """A released path is relative to the folder, as reports print it, or else to where the command runs."""
    for candidate in (Path(os.path.normpath(root / given)), Path(given).resolve()):
        if candidate.is_relative_to(root) and (candidate.exists() or candidate == root / RULES_FILE):
            return candidate.relative_to(root).as_posix()
    raise InvalidRequestError(
        f"--release {given}: there is no such file in {root}.", "Give the path as `held` lists it."
    )
