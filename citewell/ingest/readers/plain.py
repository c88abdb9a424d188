"""Plain text: paragraphs between blank lines."""

import re
from pathlib import Path

from citewell.ingest.blocks import Paragraph, Reading
from citewell.ingest.readers.decoding import decode


def read(path: Path) -> Reading:
    return Reading([Paragraph(text) for text in re.split(r"\n\s*\n", decode(path.read_bytes())) if text.strip()])
