"""Reads the files that changed, and makes of each all that the store needs but its vectors."""

import hashlib
import re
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
from citewell.ingest.access.sections import SectionRules, common_passages
from citewell.ingest.editions import Effective, family_key, is_draft, stated_effective
from citewell.ingest.parsed import ParsedDocument
from citewell.ingest.readers.common import INSTALL_OCR, UNREAD_PAGE, has_ocr
from citewell.ingest.sync.folder import File, cannot_open, stamp_of
from citewell.ingest.sync.worker import Workers
from citewell.retrieval.models import usable_cores
from citewell.settings import Settings
from citewell.store.records import key_of, sha256_in

_MOST_WORKERS = 8
_STAGGER_SECONDS = 1  # Each further worker starts only if the files have lasted so long.
# A document's digest is its file's SHA-256, then whatever else decided how it was read: its declared kind, and these.
_SECTION_RULES, _READERS, _PARTLY_READ = ":sections=", ":readers=", ":without-ocr"
READERS_VERSION = 2  # Raise it when the same bytes may give other passages: the next sync then reads every file again.
PICTURES_UNREAD = f"Its text is served, but some pages are pictures, which `preview` lists. {INSTALL_OCR}"


@dataclass(frozen=True, slots=True)
class Job:
    file: File
    kind: Kind | None
    section_rules: SectionRules
    known_digest: str

    def digest(self, sha256: str) -> str:
        rules = f"{_SECTION_RULES}{key_of(self.section_rules)}" if self.section_rules else ""
        return sha256 + (f":{self.kind}" if self.kind else "") + rules + f"{_READERS}{READERS_VERSION}"

    @property
    def is_read_alike(self) -> bool:
        """Whether the same bytes would now be read as they last were."""
        as_now = self.digest(sha256_in(self.known_digest))
        return self.known_digest == as_now or (self.known_digest == as_now + _PARTLY_READ and not has_ocr())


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


def is_same_file(digest: str, other: str) -> bool:
    """Whether at most the section rules and the readers differ."""
    how_read = re.compile(rf"(?:{_SECTION_RULES}|{_READERS})\d+")
    return how_read.sub("", digest) == how_read.sub("", other)


def _read_file(job: Job, workers: Workers) -> Outcome:
    location = job.file.location
    try:
        limits.check_file(location)
        with location.open("rb") as stream:
            sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        if sha256 == sha256_in(job.known_digest) and job.is_read_alike:
            return None
        parsed = workers.parse(location, job.kind, job.section_rules)
        if stamp_of(location.lstat()) != job.file.stamp:
            return Failure("It changed while it was being read. Ingest again once it is saved.")
    except OSError as error:
        return Failure(cannot_open(error))
    except CitewellError as error:
        return Failure(str(error))
    digest = job.digest(sha256) + (_PARTLY_READ if any(each.reason == UNREAD_PAGE for each in parsed.removed) else "")
    prints = [fingerprints(passage.text) for passage in parsed.passages]
    title, name = parsed.title, location.name
    texts = [passage.text for passage in common_passages(parsed.passages, job.section_rules)]
    stated, draft = stated_effective(title, name, texts), is_draft(title, name, texts)
    return Contents(digest, parsed, prints, family_key(title, name), stated, draft)
