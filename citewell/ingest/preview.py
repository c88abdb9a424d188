"""Shows how one file would be cleaned and split, and who would read it. Nothing is stored and no model is loaded."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from pydantic import Field

from citewell.domain import Kind, Passage, Value
from citewell.errors import InvalidRequestError
from citewell.ingest.access.coverage import Coverage
from citewell.ingest.access.rules import Rules
from citewell.ingest.access.rules_file import RULES_FILE, RulesFile, read_rules
from citewell.ingest.access.sections import common_passages
from citewell.ingest.blocks import Removal
from citewell.ingest.editions import stated_effective
from citewell.ingest.parsed import ParsedDocument
from citewell.store.records import DocumentRecord, EditionRecord, PassageRecord


class PreviewedPassage(Passage):
    readers: str = Field(description="Who may read it, such as 'hr or finance'.")


class Preview(Value):
    title: str
    kind: Kind
    passages: tuple[PreviewedPassage, ...]
    removed: tuple[Removal, ...]
    rule_faults: tuple[str, ...] = ()


def preview_file(file: Path) -> Preview:
    """Under the nearest rules file above it."""
    from citewell.ingest.parse import parse_file  # A server previews through a worker, and need not load the parsers.

    if not file.is_file():
        raise InvalidRequestError(f"{file} is not a file.", "Check the path.")
    file = file.parent.resolve() / file.name
    root = next((folder for folder in file.parents if (folder / RULES_FILE).is_file()), None)
    found = read_rules(root / RULES_FILE) if root else RulesFile()
    path = file.relative_to(root or file.parent).as_posix()
    parsed = parse_file(file, kind=found.rules.declaration(path).kind, section_rules=found.rules.section_rules(path))
    return preview_of(parsed, file, path, found.rules).model_copy(update={"rule_faults": tuple(found.faults)})


def preview_of(
    parsed: ParsedDocument, file: Path, path: str, rules: Rules, upload_roles: Sequence[str] = ()
) -> Preview:
    """`path` is where `file` stands, or would stand, in the folder that `rules` govern."""
    declared = rules.declaration(path)
    common = common_passages(parsed.passages, rules.section_rules(path))
    stated = stated_effective(parsed.title, file.name, [passage.text for passage in common])
    updated = datetime.fromtimestamp(file.stat().st_mtime).astimezone().date()
    records = [PassageRecord(0, each.section, each.headings, "", 0, frozenset()) for each in parsed.passages]
    edition = EditionRecord(parsed.title, updated, series=declared.series or "", passages=records)
    coverage = Coverage(rules, DocumentRecord(path, upload_roles=list(upload_roles), editions=[edition]))
    passages = tuple(
        PreviewedPassage(
            id=str(number),
            document=path,
            title=parsed.title,
            section=passage.section,
            headings=passage.headings,
            page=passage.page,
            text=passage.text,
            effective=declared.effective or (stated.day if stated else None),
            updated=updated,
            readers=str(coverage.audience(record)),
        )
        for number, (passage, record) in enumerate(zip(parsed.passages, records, strict=True), 1)
    )
    return Preview(title=parsed.title, kind=parsed.kind, passages=passages, removed=parsed.removed)
