"""Markdown: its words without its markup."""

import re
from pathlib import Path

from citewell.ingest.blocks import Block, Heading, Paragraph, Reading
from citewell.ingest.readers.decoding import decode


def read(path: Path) -> Reading:
    return read_markdown(decode(path.read_bytes()))


def read_markdown(text: str) -> Reading:
    blocks: list[Block] = []
    for line in filter(str.strip, text.split("\n")):
        marked = re.match(r"(#{1,6}) +(.*)", line)
        blocks.append(Heading(marked[2], len(marked[1])) if marked else Paragraph(line))
    return Reading(blocks)
