"""Short ways to look at what a reader made of a file."""

from citewell.ingest.blocks import Heading, Table
from citewell.ingest.parse import parse_file


def texts(reading):
    return [" ".join(block.text.split()) for block in reading.blocks if not isinstance(block, Table)]


def headings(reading):
    return [(block.text, block.level) for block in reading.blocks if isinstance(block, Heading)]


def only_table(reading):
    (table,) = [block for block in reading.blocks if isinstance(block, Table)]
    return table


def rows(reading):
    return [row.cells for row in only_table(reading).rows]


def removed(reading):
    return {removal.text: removal.reason for removal in reading.removed}


def passage_with(path, words):
    (passage,) = [passage for passage in parse_file(path).passages if words in passage.text]
    return passage
