"""Takes a file's new contents into its record, as a correction or as a new edition."""

from datetime import date, datetime
from pathlib import PurePosixPath

from citewell.ingest.access.rules import Declaration
from citewell.ingest.editions import stated_effective
from citewell.ingest.sync.folder import File
from citewell.ingest.sync.reading import Contents, is_same_file
from citewell.store.records import (
    DocumentRecord,
    EditionRecord,
    PassageRecord,
    family_id,
    in_context,
    key_of,
    passage_keys,
)


def is_declared(declared: Declaration) -> bool:
    """An entry that gives only an owner or a kind says nothing about editions."""
    return bool(declared.series or declared.effective)


def revise(document: DocumentRecord, file: File, contents: Contents, declared: Declaration, *, source: str) -> None:
    parsed, stated = contents.parsed, contents.stated
    if is_same_file(document.digest, contents.digest):
        # A rule or a reader may change the date, or the title and so every id, but it makes no new edition.
        edition = document.latest
        stored = {(old.section, old.headings, old.text): old for old in edition.current}
        before = edition.contents
    else:
        stored, before = {}, None
        edition = _edition_for(document, declared.effective or (stated.day if stated else None))
        edition.updated = datetime.fromtimestamp(file.modified).astimezone().date()
    document.digest, document.removed = contents.digest, False
    edition.title, edition.kind, edition.draft = parsed.title, parsed.kind, contents.draft
    edition.family = family_id(contents.family)
    edition.stated, edition.stated_in = (stated.day, stated.source) if stated else (None, None)
    edition.retired = False
    known = {passage.id: passage for passage in edition.passages}
    for passage in edition.passages:
        passage.current = False
    words = ((new.section, new.headings, new.text) for new in parsed.passages)
    keys = passage_keys(source, document.path, len(document.editions), parsed.title, words)
    for position, (key, new, prints) in enumerate(zip(keys, parsed.passages, contents.fingerprints, strict=True)):
        if key not in known:
            content_id = key_of(in_context(parsed.title, new.headings, new.text))
            known[key] = PassageRecord(key, new.section, new.headings, new.text, content_id, prints)
            edition.passages.append(known[key])
        passage = known[key]
        if old := stored.get((new.section, new.headings, new.text)):
            passage.audience, passage.held, passage.live, passage.fresh = old.audience, old.held, old.live, False
        passage.current, passage.position, passage.page = True, position, new.page
    edition.revised = edition.contents != before


def mark_unreadable(document: DocumentRecord, declared: Declaration) -> None:
    """A declared edition ends the one before it even if its file cannot be read, so an empty one stands in."""
    named = stated_effective("", document.path, []) if declared.series and not document.digest else None
    day = declared.effective or (named.day if named else None)
    if day is None or not (declared.series or document.editions) or document.purged:
        return
    if document.removed or _is_later(day, document):
        family = document.latest.family if document.editions else ""
        edition = _open_edition(document, day)
        edition.family, document.removed = family, False
        edition.stated, edition.stated_in = (named.day, named.source) if named else (None, None)


def withdraw(document: DocumentRecord) -> None:
    """The text stays, under its last rule, for the audit trail alone."""
    if not document.purged:
        document.removed, document.stamp, document.digest = True, "", ""
    for edition in document.editions:
        _retire(edition)


def serve_latest_revisions(document: DocumentRecord) -> None:
    """What a correction removed is no longer served. An earlier edition is, whole, as it last stood."""
    for edition in document.editions:
        for passage in edition.passages:
            passage.live = passage.current and not (edition.retired or document.removed)


def _edition_for(document: DocumentRecord, effective: date | None) -> EditionRecord:
    """Only a later effective date makes a new edition. An earlier one corrects a mistaken date."""
    if document.purged:
        withdraw(document)
    if document.purged or _is_later(effective, document):
        return _open_edition(document, effective)
    for earlier in document.editions[:-1]:
        if earlier.effective == effective or (effective and earlier.effective and earlier.effective > effective):
            _retire(earlier)
    return document.latest


def _is_later(effective: date | None, document: DocumentRecord) -> bool:
    return not document.editions or bool(effective and effective > (document.latest.effective or date.min))


def _open_edition(document: DocumentRecord, effective: date | None) -> EditionRecord:
    today = datetime.now().astimezone().date()
    document.editions.append(EditionRecord(PurePosixPath(document.path).stem, today, effective=effective))
    return document.latest


def _retire(edition: EditionRecord) -> None:
    edition.retired = True
    for passage in edition.passages:
        passage.live = False
