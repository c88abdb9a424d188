"""The line, which every later step works on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from citewell.ingest.blocks import Block, Heading, Paragraph, Table
from citewell.ingest.readers.common import INVISIBLE
from citewell.ingest.structure.labels import Label, read_label

_BLANKS = re.compile(r"\s(?:\s+|(?<![ \u3000]))")  # Two or more, or one that is no ordinary space.
_BEFORE_TEXT = " \t\u3000\xa0.．:：、-–—"


class Seam(Enum):
    """What parts a line from the one above."""

    BREAK = auto()
    GAP = auto()  # A blank line, or the end of a page or column, in hard-wrapped text.
    LINE_END = auto()  # A line break in hard-wrapped text.
    WRAP = auto()  # Either of the last two, found to fall inside a paragraph.


@dataclass(eq=False, slots=True)
class Line:
    """`level` makes it a heading. `label` is first a candidate, then confirmed; `opens` says that it starts a section.

    `certain` marks a label that a tab or a heading style sets off. A table travels as one line with no text.
    """

    text: str
    page: int | None = None
    level: float | None = None
    label: Label | None = None
    seam: Seam = Seam.BREAK
    indent: int = 0
    certain: bool = False
    opens: bool = False
    verbatim: bool = False
    table: Table | None = None

    @property
    def rest(self) -> str:
        """Everything after the label, starting with the space or mark that sets it off."""
        return self.text[len(self.label.printed) :] if self.label else self.text

    @property
    def words(self) -> str:
        return self.rest.lstrip(_BEFORE_TEXT) if self.label else self.text

    @property
    def has_bare_number(self) -> bool:
        """As in "4 Travel", which is far weaker evidence than "4. Travel"."""
        return self.label is not None and self.label.printed.isdecimal() and not self.rest.startswith((".", "．"))

    @property
    def is_body(self) -> bool:
        return self.level is None and not self.opens

    @property
    def is_item(self) -> bool:
        return self.label is not None and self.is_body

    @property
    def is_plain(self) -> bool:
        """Running text with no label."""
        return self.label is None and self.level is None and not self.verbatim and self.table is None


def to_lines(blocks: Iterable[Block]) -> list[Line]:
    lines: list[Line] = []
    after_wrapped = False
    for block in blocks:
        if isinstance(block, Table):
            lines.append(Line("", table=block))
        elif not INVISIBLE.sub("", block.text).strip():
            continue
        elif isinstance(block, Heading):
            lines.append(_line(block.text, block.page, level=block.level))
        elif block.verbatim:
            lines.append(Line(block.text, block.page, verbatim=True))
        else:
            lines += _paragraph_lines(block, after_wrapped=after_wrapped)
        after_wrapped = isinstance(block, Paragraph) and block.hard_wrapped
    return lines


def _paragraph_lines(paragraph: Paragraph, *, after_wrapped: bool) -> list[Line]:
    lines = [line for text in paragraph.text.split("\n") if (line := _line(text, paragraph.page)).text]
    if paragraph.hard_wrapped:
        for line in lines:
            line.seam = Seam.LINE_END
        lines[0].seam = Seam.GAP if after_wrapped else Seam.BREAK
    return lines


def _line(source: str, page: int | None, level: int | None = None) -> Line:
    source = INVISIBLE.sub("", source)
    text = source.lstrip()
    indent = len(source) - len(text)
    text = _BLANKS.sub(lambda blanks: "\t" if "\t" in blanks[0] else " ", text)
    label = read_label(text, in_heading=level is not None)
    tabbed = label is not None and text[len(label.printed) :].lstrip(".").startswith("\t")
    return Line(text.replace("\t", " ").rstrip(), page, level, label, indent=indent, certain=tabbed or bool(level))
