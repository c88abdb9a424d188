"""Takes a file's new contents into its record, as a correction or as a new edition."""

from collections import Counter
from datetime import date, datetime

from citewell.ingest.access.rules import Declaration
from citewell.ingest.sync.folder import File
from citewell.ingest.sync.reading import Contents
from citewell.store.records import DocumentRecord, EditionRecord, PassageRecord, in_context, key_of


def revise(document: DocumentRecord, file: File, contents: Contents, declared: Declaration, *, source: str) -> None:
    parsed, stated = contents.parsed, contents.stated
    edition = _edition_for(document, file, declared.effective or (stated.day if stated else None))
    document.digest, document.removed = contents.digest, False
    edition.title, edition.kind, edition.family, edition.draft = (
        parsed.title,
        parsed.kind,
        contents.family,
        contents.draft,
    )
    edition.stated, edition.stated_in = (stated.day, stated.source) if stated else (None, None)
    edition.updated, edition.retired, edition.revised = _modified(file), False, True
    known = {passage.id: passage for passage in edition.passages}
    repeats: Counter[int] = Counter()
    for passage in edition.passages:
        passage.current = False
    for position, (new, fingerprints) in enumerate(zip(parsed.passages, contents.fingerprints, strict=True)):
        place = key_of(source, document.path, len(document.editions), parsed.title, new.section, new.headings, new.text)
        repeats[place] += 1
        key = key_of(place, repeats[place])
        if key not in known:
            content_id = key_of(in_context(parsed.title, new.headings, new.text))
            known[key] = PassageRecord(key, new.section, new.headings, new.text, content_id, fingerprints)
            edition.passages.append(known[key])
        known[key].current, known[key].position, known[key].page = True, position, new.page


def mark_unreadable(document: DocumentRecord, file: File, declared: Declaration) -> None:
    """A declared edition ends the one before it even if its file cannot be read, so an empty one stands in."""
    if declared.effective and (declared.series or document.editions) and not document.removed:
        _edition_for(document, file, declared.effective)


def withdraw(document: DocumentRecord) -> None:
    """The text stays, under its last rule, for the audit trail alone."""
    document.removed, document.stamp, document.digest = True, "", ""
    for edition in document.editions:
        edition.retired = True
        for passage in edition.passages:
            passage.live = False


def stop_serving_corrected(document: DocumentRecord) -> None:
    for passage in document.passages:
        passage.live &= passage.current


def _edition_for(document: DocumentRecord, file: File, effective: date | None) -> EditionRecord:
    """Only a later effective date makes a new edition. An earlier one corrects a mistaken date."""
    if not document.editions or (effective and effective > (document.latest.effective or date.min)):
        document.editions.append(EditionRecord(file.location.stem, _modified(file), effective=effective))
    return document.latest


def _modified(file: File) -> date:
    return datetime.fromtimestamp(file.modified).astimezone().date()
