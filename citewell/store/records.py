"""A source's documents as a sync holds them while it works. Fields are named as their columns are."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from citewell.domain import Kind
from citewell.store.audience import Audience

PURGED = "purged:"
"""Opens the digest of a document whose text was erased."""


def key_of(*parts: object) -> int:
    """A 63-bit digest, which fits a signed SQL integer and a Qdrant point id."""
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest()[:8]) >> 1


def passage_keys(
    source: str, path: str, nth_edition: int, title: str, words: Iterable[tuple[str | None, Sequence[str], str]]
) -> Iterator[int]:
    """A revision's ids, from each passage's section, headings and text. An audit works them out again."""
    repeats: Counter[int] = Counter()
    for section, headings, text in words:
        place = key_of(source, path, nth_edition, title, section, headings, text)
        repeats[place] += 1
        yield key_of(place, repeats[place])


def family_id(family: str) -> str:
    """A digest, because it outlives a purge of the title that it is made from."""
    return f"{key_of(family):016x}"


def sha256_in(digest: str) -> str:
    """Of the file's bytes, from a document's or a revision's `digest`."""
    return digest.removeprefix(PURGED).partition(":")[0]


def size_in(stamp: str) -> int | None:
    return int(stamp.partition(":")[0]) if stamp else None


def in_context(title: str, headings: tuple[str, ...] | list[str], text: str) -> str:
    """What is embedded and indexed for a passage: its words, under the names of what it stands beneath."""
    return "\n".join([title, *(heading for heading in headings if not text.startswith(heading)), text])


@dataclass(eq=False, slots=True)
class PassageRecord:
    """`current`: in its edition's latest revision. `live`: served. `fresh`: not served before this sync."""

    id: int
    section: str | None
    headings: tuple[str, ...]
    text: str
    content_id: int
    fingerprints: frozenset[int]
    position: int = 0
    page: int | None = None
    audience: Audience = field(default_factory=Audience)
    held: bool = False
    current: bool = True
    live: bool = True
    fresh: bool = True


@dataclass(eq=False, slots=True)
class EditionRecord:
    """`stated` is the date that the file gives; `effective` is the one that counts, a declared one first."""

    title: str
    updated: date
    id: int | None = None
    kind: Kind = "general"
    family: str = ""
    series: str = ""
    declared: bool = False
    draft: bool = False
    stated: date | None = None
    stated_in: str | None = None
    effective: date | None = None
    effective_from: str | None = None
    owner: str | None = None
    retired: bool = False
    passages: list[PassageRecord] = field(default_factory=list)
    revised: bool = False

    @property
    def current(self) -> list[PassageRecord]:
        return sorted((passage for passage in self.passages if passage.current), key=lambda passage: passage.position)

    @property
    def contents(self) -> list[tuple[int, int | None]]:
        return [(passage.id, passage.page) for passage in self.current]


@dataclass(eq=False, slots=True)
class DocumentRecord:
    """`stamp` tells cheaply that a file is untouched; `digest` tells surely that it is unchanged."""

    path: str
    id: int | None = None
    stamp: str = ""
    digest: str = ""
    removed: bool = False
    hold: str | None = None
    uploaded_by: str | None = None
    upload_roles: list[str] | None = None
    editions: list[EditionRecord] = field(default_factory=list)

    @property
    def purged(self) -> bool:
        return self.digest.startswith(PURGED)

    @property
    def latest(self) -> EditionRecord:
        return self.editions[-1]

    @property
    def passages(self) -> list[PassageRecord]:
        return [passage for edition in self.editions for passage in edition.passages]


@dataclass(slots=True)
class SourceRecord:
    """`rules` are the last that were sound. `settled`: the last sync applied them to everything."""

    name: str
    folder: str
    id: int | None = None
    rules: dict[str, Any] | None = None
    settled: bool = False
