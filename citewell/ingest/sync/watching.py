"""Follows a folder: by events where the system sends them, and by listing it now and then where it does not."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from threading import Event

import watchfiles

from citewell.domain import Principal
from citewell.errors import CitewellError
from citewell.ingest.access.rules_file import RULES_FILE
from citewell.ingest.sources import Sources
from citewell.ingest.sync.folder import list_folder, stamp_of
from citewell.ingest.sync.reading import Job
from citewell.ingest.sync.report import Progress, SyncReport, no_progress
from citewell.settings import Settings

Stamps = dict[str, str]

_TICK_SECONDS = 0.25
_CALM_AWAITED = 10  # times; then what has settled goes ahead without what is still being written


class Watch:
    """`showing` is entered for each sync, and yields where its progress goes."""

    def __init__(
        self,
        settings: Settings,
        sources: Sources,
        folder: Path,
        *,
        stop: Event | None = None,
        showing: Callable[[], AbstractContextManager[Progress]] = lambda: nullcontext(no_progress),
    ) -> None:
        self._settings = settings
        self._sources = sources
        self._showing = showing
        self._folder = folder.expanduser().resolve()
        self._stop = stop or Event()

    def __iter__(self) -> Iterator[SyncReport | CitewellError]:
        """What came of each sync, from a first that starts at once. One that fails is tried again."""
        synced: Stamps | None = None
        look_at = 0.0
        for stirred in self._ticks():
            if not stirred and time.monotonic() < look_at:
                continue
            if (stamps := self._stamps()) != synced and (settled := self._settled(stamps)) is not None:
                try:
                    report = self._sync(settled)
                except CitewellError as error:
                    yield error
                else:
                    synced = settled
                    yield report
            look_at = time.monotonic() + self._settings.watch_poll_seconds

    def _sync(self, settled: Stamps) -> SyncReport:
        def choose(jobs: list[Job]) -> list[Job]:
            return [job for job in jobs if settled.get(job.file.path) == job.file.stamp]

        with self._showing() as progress:
            return self._sources.sync(self._folder, by=Principal.operator(), progress=progress, choose=choose)

    def _ticks(self) -> Iterator[bool]:
        """Whether any event came since the last tick."""
        with suppress(OSError, RuntimeError):  # The system has no watches left, or none for this kind of disk.
            events = watchfiles.watch(
                self._folder,
                stop_event=self._stop,
                rust_timeout=int(_TICK_SECONDS * 1_000),
                yield_on_timeout=True,
                ignore_permission_denied=True,
                watch_filter=lambda _, path: not Path(path).is_relative_to(self._settings.data.resolve()),
            )
            yield from map(bool, events)
        while not self._stop.wait(_TICK_SECONDS):
            yield False

    def _settled(self, before: Stamps) -> Stamps | None:
        """The files that have stopped changing. None while the rules file has not: half of it would open too much."""
        for _ in range(_CALM_AWAITED):
            if self._stop.wait(self._settings.watch_settle_seconds):
                return None
            after = self._stamps()
            if after == before:
                return after
            settled = dict(before.items() & after.items())
            rules_settled = before.get(RULES_FILE) == after.get(RULES_FILE)
            before = after
        return settled if rules_settled else None

    def _stamps(self) -> Stamps:
        listing = list_folder(self._folder)
        stamps = {path: file.stamp for path, file in listing.files.items()} | listing.blocked
        for rules in (self._folder / RULES_FILE, *listing.stray_rules):
            with suppress(OSError):
                stamps[RULES_FILE] = stamps.get(RULES_FILE, "") + stamp_of(rules.stat())
        return stamps
