"""Turns text placed on pages, from a PDF or from a scan, into blocks in reading order."""

from citewell.ingest.blocks import Block, Heading, Reading, Removal
from citewell.ingest.readers.common import BOLD_HEADING_LEVEL
from citewell.ingest.readers.layout.columns import columns_of
from citewell.ingest.readers.layout.flow import Flow
from citewell.ingest.readers.layout.fonts import Fonts
from citewell.ingest.readers.layout.furniture import remove_furniture
from citewell.ingest.readers.layout.geometry import Page, Text, in_rows

_TITLE_WITHIN = 8
_LONGEST_LOGO = 2


def read_pages(pages: list[Page], removed: list[Removal]) -> Reading:
    removed = removed + remove_furniture(pages)
    flow = Flow(Fonts(item for page in pages for item in page.items if isinstance(item, Text)))
    for page in pages:
        for column in columns_of(page.items):
            flow.add_column(in_rows(column), page.number)
    blocks = flow.finished()
    return Reading(blocks, list(dict.fromkeys(removed + flow.removed)), _title(blocks))


def _title(blocks: list[Block]) -> str | None:
    """The largest type, if it comes once, near the start. The title in a PDF's properties is too often a file name."""
    headings = [block for block in blocks if isinstance(block, Heading) and len(block.text) > _LONGEST_LOGO]
    highest = min((heading.level for heading in headings), default=0)
    largest = [heading for heading in headings if heading.level == highest < BOLD_HEADING_LEVEL]
    return largest[0].text if len(largest) == 1 and largest[0] in blocks[:_TITLE_WITHIN] else None
