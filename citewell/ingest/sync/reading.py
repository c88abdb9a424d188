"""Reads the files that changed, and makes of each all that the store needs but its vectors."""

import hashlib
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Timer

from citewell.domain import Kind
from citewell.errors import CitewellError
from citewell.ingest import limits
from citewell.ingest.access.likeness import fingerprints
from citewell.ingest.editions import Effective, family_key, is_draft, stated_effective
from citewell.ingest.parsed import ParsedDocument
from citewell.ingest.readers.common import INSTALL_OCR, UNREAD_PAGE, has_ocr
from citewell.ingest.sync.folder import File, cannot_open, stamp_of
from citewell.ingest.sync.worker import Workers
from citewell.retrieval.models import usable_cores
from citewell.settings import Settings

_MOST_WORKERS = 8
_STAGGER_SECONDS = 1  # Each further worker starts only if the files have lasted so long.
_PARTLY_READ = ":without-ocr"
PICTURES_UNREAD = f"Its text is served, but some pages are pictures, which `preview` lists. {INSTALL_OCR}"


@dataclass(frozen=True, slots=True)
class Job:
    file: File
    kind: Kind | None
    known_digest: str


@dataclass(frozen=True, slots=True)
class Contents:
    digest: str
    parsed: ParsedDocument
    fingerprints: list[frozenset[int]]
    family: str
    stated: Effective | None
    draft: bool


@dataclass(frozen=True, slots=True)
class Failure:
    reason: str


Outcome = Contents | Failure | None
"""None: the file was touched, but its bytes are the same."""


def read_files(jobs: Sequence[Job], settings: Settings) -> Generator[tuple[Job, Outcome], None, None]:
    """Reads ahead of the caller, and yields each file as it is done."""
    waiting, workers = deque(jobs), Workers(settings)
    done: SimpleQueue[tuple[Job, Outcome] | Exception] = SimpleQueue()

    def work() -> None:
        with suppress(IndexError):
            while job := waiting.popleft():
                try:
                    done.put((job, _read_file(job, workers)))
                except Exception as error:
                    done.put(error)

    # Embedding is the greater part of the work, so it is left half of the cores.
    count = settings.parse_workers or min(max(usable_cores() // 2, 1), _MOST_WORKERS)
    threads = [Timer(number * _STAGGER_SECONDS, work) for number in range(min(count, len(jobs)))]
    for thread in threads:
        thread.daemon = True
        thread.start()
    try:
        for _ in jobs:
            if isinstance(result := done.get(), Exception):
                raise result
            yield result
    finally:
        waiting.clear()
        workers.interrupt()


def is_partly_read(digest: str) -> bool:
    """Such a file is read again once the OCR extra is there."""
    return digest.endswith(_PARTLY_READ)


def _read_file(job: Job, workers: Workers) -> Outcome:
    location = job.file.location
    try:
        limits.check_file(location)
        with location.open("rb") as stream:
            # A newly declared kind splits the same bytes differently, so it counts as a change.
            digest = hashlib.file_digest(stream, "sha256").hexdigest() + (f":{job.kind}" if job.kind else "")
        if digest == job.known_digest or (digest + _PARTLY_READ == job.known_digest and not has_ocr()):
            return None
        parsed = workers.parse(location, job.kind)
        if stamp_of(location.lstat()) != job.file.stamp:
            return Failure("It changed while it was being read. Ingest again once it is saved.")
    except OSError as error:
        return Failure(cannot_open(error))
    except CitewellError as error:
        return Failure(str(error))
    digest += _PARTLY_READ if any(removal.reason == UNREAD_PAGE for removal in parsed.removed) else ""
    title, name, texts = parsed.title, location.name, [passage.text for passage in parsed.passages]
    stated, draft = stated_effective(title, name, texts), is_draft(title, name, texts)
    return Contents(digest, parsed, list(map(fingerprints, texts)), family_key(title, name), stated, draft)
