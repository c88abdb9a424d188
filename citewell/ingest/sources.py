"""The named folders that a knowledge base is made from."""

import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from filelock import FileLock

from citewell.domain import Principal
from citewell.errors import InvalidRequestError
from citewell.ingest.access.rules_file import RULES_FILE
from citewell.ingest.sync.embedding import Embedding
from citewell.ingest.sync.reading import Contents, Job, Outcome, read_files
from citewell.ingest.sync.report import Progress, SyncReport
from citewell.ingest.sync.run import Plan, Sync
from citewell.retrieval.models import Models
from citewell.settings import Settings
from citewell.store.ledger import list_sources
from citewell.store.records import SourceRecord, in_context, key_of
from citewell.store.store import Store
from citewell.store.vectors import Vectors


class Sources:
    """`on_change` is called once a sync is stored."""

    def __init__(self, settings: Settings, store: Store, models: Models, on_change: Callable[[], None]) -> None:
        self._settings = settings
        self._database = store.database
        self._models = models
        self._trail = store.trail
        self._on_change = on_change
        self._vectors = Vectors(store.database, settings.embedder)

    def sync(
        self,
        folder: Path,
        *,
        by: Principal,
        release: Sequence[str] = (),
        dry_run: bool = False,
        progress: Progress = lambda done, total: None,
    ) -> SyncReport:
        with FileLock(self._settings.data / "sync.lock"):
            source = self._source_at(folder)
            sync = Sync(self._database, source, release=[_place_in(Path(source.folder), path) for path in release])
            if dry_run:
                outcomes = {job.file.path: outcome for job, outcome in read_files(sync.jobs(), self._settings)}
                return sync.plan(outcomes).report
            plan = sync.plan(self._read_and_embed(sync.jobs(), progress))
            self._store(plan, by=by, release=list(release))
        self._on_change()
        return plan.report

    def _source_at(self, folder: Path) -> SourceRecord:
        folder = folder.expanduser().resolve()
        if not folder.is_dir():
            raise InvalidRequestError(f"{folder} is not a folder.", "Give the folder that holds the documents.")
        if self._settings.data.resolve() == folder:
            raise InvalidRequestError(f"{folder} is the data folder.", "Keep the documents in a folder of their own.")
        known = list_sources(self._database)
        for source in known:
            if folder == Path(source.folder):
                return source
            if folder.is_relative_to(source.folder) or Path(source.folder).is_relative_to(folder):
                raise InvalidRequestError(
                    f"{folder} overlaps the source '{source.name}' at {source.folder}.", "Ingest that folder instead."
                )
        names = (folder.name if number == 1 else f"{folder.name}-{number}" for number in count(1))
        return SourceRecord(next(name for name in names if all(name != source.name for source in known)), str(folder))

    def _read_and_embed(self, jobs: list[Job], progress: Progress) -> dict[str, Outcome]:
        total, done = sum(job.file.size for job in jobs), 0.0

        def advance(size: float) -> None:
            nonlocal done
            done += size
            progress(round(done), total)

        outcomes = {}
        with Embedding(self._models, self._vectors, advance) as embedding:
            if not self._vectors.is_adopted():
                embedding.add(self._vectors.unembedded(), weight=0)
            for job, outcome in read_files(jobs, self._settings):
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
