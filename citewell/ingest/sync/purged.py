"""Keeps a sync from reading a purged document back in, under its own path or, unchanged, under another."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress

from citewell.ingest.sync.folder import File, Listing
from citewell.store.records import DocumentRecord, sha256_in, size_in


def leave_out_purged(listing: Listing, documents: Mapping[str, DocumentRecord], released: Collection[str]) -> set[str]:
    """Lists them as skipped, and returns their paths. Only a release of the very path lets one back."""
    purged = [document for document in documents.values() if document.purged]
    sizes, digests = {size_in(d.stamp) for d in purged}, {sha256_in(d.digest) for d in purged}

    def is_purged(file: File) -> bool:
        known = documents.get(file.path)
        if known and (known.purged or sha256_in(known.digest) in digests):
            return known.purged  # A twin that was there before the purge, or was released, is a document of its own.
        return not sizes.isdisjoint((file.size, None)) and not _is_as_stored(file, known) and _sha256(file) in digests

    paths = {path for path, file in listing.files.items() if purged and path not in released and is_purged(file)}
    for path in paths:
        del listing.files[path]
        listing.skipped[path] = f"It was purged. Take it out of the folder, or read it again with --release '{path}'."
    return paths


def _is_as_stored(file: File, known: DocumentRecord | None) -> bool:
    return known is not None and known.stamp == file.stamp


def _sha256(file: File) -> str | None:
    with suppress(OSError), file.location.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return None
