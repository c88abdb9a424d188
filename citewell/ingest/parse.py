"""The one way from a file to passages."""

import re
from pathlib import Path

from citewell.domain import Kind
from citewell.errors import UnreadableFileError
from citewell.ingest.blocks import Heading, Paragraph
from citewell.ingest.parsed import ParsedDocument, ParsedPassage
from citewell.ingest.readers import markdown, plain
from citewell.text.folding import units

_LABEL = re.compile(r"第[零〇一二三四五六七八九十百千\d]+[条條]|\d+(?:\.\d+)+(?=\s)")


def parse_file(path: Path, *, kind: Kind | None = None) -> ParsedDocument:
    reading = markdown.read(path) if path.suffix == ".md" else plain.read(path)
    title, trail = path.stem, []
    label, parts, passages = None, [], []

    def flush() -> None:
        if parts:
            headings = tuple(heading.text for heading in trail)
            passages.append(ParsedPassage("\n".join(parts), label or (headings[-1] if headings else None), headings))
            parts.clear()

    for index, block in enumerate(reading.blocks):
        if isinstance(block, Heading):
            flush()
            label = None
            if index == 0:
                title = block.text
            else:
                trail = [*(heading for heading in trail if heading.level < block.level), block]
        elif isinstance(block, Paragraph):
            for line in filter(None, map(str.strip, block.text.split("\n"))):
                if opened := _LABEL.match(line):
                    flush()
                    label = opened[0]
                elif len(units(" ".join([*parts, line]))) > (350 if label else 150):
                    flush()
                parts.append(line)
    flush()
    if not passages:
        raise UnreadableFileError(f"{path.name} holds no text.", "Check that it is the right file.")
    return ParsedDocument(title, kind or "general", tuple(passages), ())
