"""Reads the files that changed, and makes of each all that the store needs but its vectors."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citewell.domain import Kind
from citewell.errors import CitewellError
from citewell.ingest.access.likeness import fingerprints
from citewell.ingest.editions import Effective, family_key, is_draft, stated_effective
from citewell.ingest.parse import parse_file
from citewell.ingest.parsed import ParsedDocument
from citewell.ingest.sync.folder import File
from citewell.settings import Settings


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


def read_files(jobs: Sequence[Job], settings: Settings) -> Iterator[tuple[Job, Outcome]]:
    return ((job, read_file(job)) for job in jobs)


def read_file(job: Job) -> Outcome:
    try:
        with job.file.location.open("rb") as stream:
            # A newly declared kind splits the same bytes differently, so it counts as a change.
            digest = hashlib.file_digest(stream, "sha256").hexdigest() + (f":{job.kind}" if job.kind else "")
        if digest == job.known_digest:
            return None
        parsed = parse_file(job.file.location, kind=job.kind)
    except OSError as error:
        return Failure(f"It cannot be opened: {error.strerror}. Check its permissions.")
    except CitewellError as error:
        return Failure(str(error))
    title, name, texts = parsed.title, job.file.location.name, [passage.text for passage in parsed.passages]
    stated, draft = stated_effective(title, name, texts), is_draft(title, name, texts)
    return Contents(digest, parsed, list(map(fingerprints, texts)), family_key(title, name), stated, draft)
