"""The one way from a file to passages."""

from pathlib import Path

from citewell.errors import UnreadableFileError
from citewell.ingest import readers
from citewell.ingest.access.naming import title_and_kind
from citewell.ingest.access.sections import SectionRules
from citewell.ingest.blocks import Reading
from citewell.ingest.parsed import Kind, ParsedDocument
from citewell.ingest.structure import contents, headings, lists, sequences, tables, titles, wrapping
from citewell.ingest.structure.lines import to_lines
from citewell.ingest.structure.outline import build_outline
from citewell.ingest.structure.passages import split_sections
from citewell.ingest.structure.splitters import unmark_fields


def parse_file(path: Path, *, kind: Kind | None = None, section_rules: SectionRules = ()) -> ParsedDocument:
    """Raises `UnreadableFileError` or `TooLargeError`. The kind is detected unless it is given."""
    document = parse_reading(readers.read(path), name=path.stem, kind=kind, section_rules=section_rules)
    if not document.passages:
        raise UnreadableFileError(
            "The file holds no text, or only headings.", "Add its text, or take the file out of the folder."
        )
    return document


def parse_reading(
    reading: Reading, *, name: str, kind: Kind | None = None, section_rules: SectionRules = ()
) -> ParsedDocument:
    """`name` is the title of a document that has none of its own."""
    removed = list(reading.removed)
    lines = to_lines(tables.settle_tables(reading.blocks, removed))
    title = titles.flatten_cover(lines, reading.title)
    lines, listed = contents.remove_contents(lines)

    wrapping.mark_wraps(lines)
    sequences.confirm_labels(lines)
    lines = wrapping.unwrap(lines)

    headings.settle_headings(lines)
    title = titles.take_title(lines, title) or name
    unmark_fields(lines)
    title, kind = title_and_kind(lines, title, name, kind, section_rules)
    lists.open_numbered_sections(lines, kind)
    headings.settle_levels(lines)

    passages, empty = split_sections(build_outline(lines), kind)
    return ParsedDocument(title, kind, tuple(passages), (*removed, *listed, *empty))
