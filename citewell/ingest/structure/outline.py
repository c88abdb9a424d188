"""Nests headings and labelled clauses into sections.

Access rules cover all that stands beneath a section, so when the evidence is mixed a section stays open.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from citewell.ingest.readers.common import BOLD_HEADING_LEVEL
from citewell.ingest.structure import cues
from citewell.ingest.structure.headings import COMPILED_TITLE_LEVEL
from citewell.ingest.structure.labels import DOTTED, NUMBER, Label, Rank
from citewell.ingest.structure.lines import Line

_DEEPEST = 30


@dataclass(eq=False, slots=True)
class Section:
    """`head` is the heading or the labelled first line, and is None for the text before any."""

    head: Line | None = None
    parent: "Section | None" = None
    above: tuple[str, ...] = ()
    body: list[Line] = field(default_factory=list)
    has_parts: bool = False

    @property
    def label(self) -> Label | None:
        return self.head.label if self.head else None

    @property
    def lineage(self) -> list["Section"]:
        return [*self.parent.lineage, self] if self.parent else [self]

    @property
    def name(self) -> str | None:
        if self.label:
            return self.label.printed
        return self.head.text if self.head else None

    @property
    def is_captioned(self) -> bool:
        """Whether the first line only names the section."""
        head = self.head
        if head is None or head.label is None:
            return head is not None
        if head.level is not None and not head.text.endswith((".", ";", ":", "：")):
            return True
        return not head.words or (cues.is_caption(head.words) and bool(self.body or self.has_parts))

    @property
    def heading(self) -> str | None:
        """The label and the caption as printed, if there is a caption."""
        if self.head is None or (self.label and not self.head.words):
            return None
        if self.is_captioned:
            return self.head.text
        caption = cues.run_in_caption(self.head.words)
        return self.head.text.removesuffix(self.head.words) + caption if caption else None

    @property
    def headings(self) -> tuple[str, ...]:
        heading = self.heading
        return (*self.above, heading) if heading else self.above


def build_outline(lines: Sequence[Line]) -> list[Section]:
    """The sections in reading order, starting with the one for the text before any heading."""
    builder = _Builder()
    for line, ahead in zip(lines, _ahead(lines), strict=True):
        if line.is_body:
            builder.sections[-1].body.append(line)
        else:
            builder.open(line, ahead)
    return builder.sections


@dataclass(frozen=True, slots=True)
class _Ahead:
    """The next labelled section, and whether it comes before any body text."""

    label: Label | None = None
    at_once: bool = False


def _ahead(lines: Sequence[Line]) -> Iterator[_Ahead]:
    found, ahead = [], _Ahead()
    for line in reversed(lines):
        found.append(ahead)
        if line.opens:
            ahead = _Ahead(line.label, at_once=True)
        elif line.is_body and ahead.at_once:
            ahead = _Ahead(ahead.label)
    return reversed(found)


class _Builder:
    def __init__(self) -> None:
        self.sections = [Section()]
        self._open: list[tuple[Line, Section]] = []
        self._numbered: dict[tuple[int | str, ...], Section] = {}

    def open(self, head: Line, ahead: _Ahead) -> None:
        del self._open[min(self._depth(head, ahead), _DEEPEST) :]
        parent = self._open[-1][1] if self._open else self.sections[0]
        parent.has_parts = True
        above = (*parent.above, *filter(None, [parent.heading or parent.name]))
        section = Section(head, parent, self._with_lost_parents(head.label, above))
        self.sections.append(section)
        self._open.append((head, section))
        if head.level == COMPILED_TITLE_LEVEL or (head.label and head.label.is_division):
            self._numbered.clear()
        elif head.label and (head.label.style == DOTTED or (head.label.style == NUMBER and parent.label is None)):
            self._numbered[head.label.path] = section

    def _depth(self, head: Line, ahead: _Ahead) -> int:
        """How many of the open sections stay open."""
        if head.level == COMPILED_TITLE_LEVEL:
            return 0
        heads = [line for line, _ in self._open]
        floor = max((depth + 1 for depth, outer in enumerate(heads) if _holds(outer, head, ahead)), default=0)
        if head.label and head.label.rank is Rank.ITEM:  # An inner "2." is not the one that follows the outer "1.".
            floor = max([floor, *(depth for depth, outer in enumerate(heads) if _is_next_after(head, outer))])
        for depth in range(floor, len(heads)):
            under_heading = any(outer.level is not None for outer in heads[:depth])
            if _closes(head, heads[depth], ahead, under_heading=under_heading):
                return depth
        return len(heads)

    def _with_lost_parents(self, label: Label | None, above: tuple[str, ...]) -> tuple[str, ...]:
        """4.2 stands beneath 4 even if a stray heading came between them."""
        if label is None or label.style != DOTTED:
            return above
        open_paths = {line.label.path for line, _ in self._open if line.label}
        prefixes = (label.path[:length] for length in range(1, len(label.path)))
        lost = (self._numbered.get(prefix) for prefix in prefixes if prefix not in open_paths)
        names = (section.heading or section.name for section in lost if section)
        return tuple(dict.fromkeys([*above, *filter(None, names)]))


def _is_guessed(line: Line) -> bool:
    return line.level is not None and line.level >= BOLD_HEADING_LEVEL


def _contains(outer: Label, inner: Label) -> bool:
    return inner.is_part_of(outer) or (outer.is_division and outer.rank < inner.rank)


def _holds(outer: Line, head: Line, ahead: _Ahead) -> bool:
    """Whether the numbering shows that `outer` is still going on, whatever the fonts and styles say."""
    if outer.label is None:
        return False
    if head.label and head.label.rank is not Rank.ITEM:
        outranked = outer.level is not None and head.level is not None and head.level < outer.level
        return head.label.is_part_of(outer.label) or (_contains(outer.label, head.label) and not outranked)
    if ahead.label is None or (head.label and head.label.style == outer.label.style):
        return False
    if ahead.label.is_part_of(outer.label):
        return True
    if not _is_guessed(head) or (head.label and outer.label.rank is Rank.ITEM):
        return False
    goes_on = outer.label.rank is Rank.ARTICLE and not ahead.at_once and ahead.label.follows(outer.label)
    return goes_on or (_contains(outer.label, ahead.label) and not ahead.label.is_first)


def _closes(head: Line, outer: Line, ahead: _Ahead, *, under_heading: bool) -> bool:
    if head.level is not None and outer.level is not None:
        return _ends_heading(head.label, outer.label, deeper_by=head.level - outer.level)
    if outer.label is None:
        return _is_guessed(outer) and head.label is not None and head.label.is_division
    if head.label and _succeeds(head.label, outer.label):
        return True
    return outer.level is None and _ends_clause(head, outer.label, ahead, under_heading=under_heading)


def _ends_heading(label: Label | None, outer: Label | None, *, deeper_by: float) -> bool:
    """Levels decide, unless the numbers go on at a deeper level, or items are set like the heading above them."""
    if label is None or outer is None or deeper_by < 0:
        return deeper_by <= 0
    if deeper_by > 0:
        return _succeeds(label, outer) and not label.is_first
    return _succeeds(label, outer) or label.style == outer.style or label.rank is not Rank.ITEM


def _ends_clause(head: Line, clause: Label, ahead: _Ahead, *, under_heading: bool) -> bool:
    """For a clause that no heading style marks. A caption just above the next clause is not part of this one."""
    following = ahead.label
    is_caption = ahead.at_once and following and (head.label is None or following.rank < head.label.rank)
    if is_caption and following and _succeeds(following, clause):
        return True
    starts_again = head.label is not None and head.label.is_first and head.label.style == clause.style
    if head.level is None or _is_guessed(head) or under_heading or starts_again:
        return False
    return not (following and (following.follows(clause) or _contains(clause, following)))


def _succeeds(label: Label, outer: Label) -> bool:
    """Whether `label` takes the place of `outer`, or of something that holds it."""
    if label.is_part_of(outer):
        return False
    if {label.style, outer.style} == {DOTTED, NUMBER} or (label.style == outer.style and label.rank is Rank.ITEM):
        return label.number > outer.number
    return label.style == outer.style or (label.is_division and label.rank < outer.rank)


def _is_next_after(head: Line, outer: Line) -> bool:
    if head.label is None or outer.label is None or head.level != outer.level:
        return False
    return len(head.label.path) == len(outer.label.path) and head.label.follows(outer.label)
