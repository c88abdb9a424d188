"""Decides whether "1.", "一、" and "(a)" number the sections of a document or the items of a list."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from statistics import mean

from citewell.ingest.parsed import Kind
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import BULLET, DOTTED, NUMBER, PARENT_STYLES, STEP, Label, Rank
from citewell.ingest.structure.lines import Line

_OPEN_RUNS = 6
_LONGEST_SKIP = 6
_CHINESE_SECTIONS = ("一、", "壹、")
_CLAUSE_STYLES = (NUMBER, "1)")


@dataclass(eq=False, slots=True)
class _Run:
    """Consecutive numbers of one style, as places in the list of lines."""

    last: Label
    shape: tuple[object, ...]
    in_clause: bool
    places: list[int] = field(default_factory=list)


def open_numbered_sections(lines: Sequence[Line], kind: Kind) -> None:
    _fold_fragments(lines)
    judge = _Judge(lines, kind)
    for run in _runs(lines, judge.parents):
        judge.settle(run)


def _fold_fragments(lines: Sequence[Line]) -> None:
    """In "4.1 Staff must not: 4.1.1 smoke; 4.1.2 drink", the parts finish a sentence, so they are its list."""
    parent: Label | None = None
    for above, line in pairwise(lines):
        if not (line.label and line.opens):
            continue
        if above.opens and cues.is_lead_in(above.text) and line.words[:1].islower():
            parent = above.label
        if parent and line.label.is_part_of(parent) and line.level is None:
            line.opens = False
        else:
            parent = None


def _runs(lines: Sequence[Line], parents: set[int]) -> list[_Run]:
    runs: list[_Run] = []
    open_runs: list[_Run] = []
    for place, (line, in_clause) in enumerate(zip(lines, _inside_clause(lines), strict=True)):
        label = line.label
        if line.opens:  # A list ends with its clause.
            open_runs = [run for run in open_runs if not run.in_clause]
        if label is None or label.rank is not Rank.ITEM or label.style == BULLET:
            continue
        shape = _shape(line, is_parent=place in parents)
        run = _continued(open_runs, label, shape)
        if run is None:
            run = _Run(label, shape, in_clause and line.level is None and place not in parents)
            runs.append(run)
            open_runs.append(run)
            del open_runs[_OPEN_RUNS:-_OPEN_RUNS]
        else:  # Whatever began inside the previous member ends with it.
            later = open_runs[open_runs.index(run) + 1 :]
            open_runs = [other for other in open_runs if other not in later or other.last.style != label.style]
        run.last, run.shape = label, shape
        run.places.append(place)
    return runs


def _shape(line: Line, *, is_parent: bool) -> tuple[object, ...]:
    """What the members of one run tend to share. The surer signs count twice."""
    stop = line.text[: len(line.text) - len(line.words)].rstrip()[-1:]
    surer = (line.indent, stop.isdecimal() or stop, cues.is_caption(line.words))
    return (*surer, *surer, line.level, line.level is None, is_parent, line.text.isupper())


def _continued(runs: Sequence[_Run], label: Label, shape: tuple[object, ...]) -> _Run | None:
    """Of the runs that this number could continue, the one that looks most like it, and then the latest."""
    fitting = [run for run in reversed(runs) if label.follows(run.last)]
    if not fitting and not label.is_first:  # A number was skipped or repealed.
        alike = (run for run in reversed(runs) if (run.last.style, run.shape) == (label.style, shape))
        fitting = [run for run in alike if 0 < label.number - run.last.number < _LONGEST_SKIP]
    return max(fitting, key=lambda run: sum(a == b for a, b in zip(run.shape, shape, strict=True)), default=None)


class _Judge:
    """Runs come in order of their first member, so the judge knows what each one stands inside."""

    def __init__(self, lines: Sequence[Line], kind: Kind) -> None:
        self._lines = lines
        self._kind = kind
        self._lengths = [0, *accumulate(len(line.text) for line in lines)]
        self._headings = [0, *accumulate(not line.is_body for line in lines)]
        self._claimed: defaultdict[str, int] = defaultdict(int)
        self._listed_until = 0
        self.parents = set(_parents(lines))

    def settle(self, run: _Run) -> None:
        members = [self._lines[place] for place in run.places]
        start, end = run.places[0], run.places[-1]
        sections = self._are_sections(run, members)
        if sections:
            self._claimed[run.last.style] = max(self._claimed[run.last.style], self._end(end))
        elif self._headings[end + 1] == self._headings[start]:
            self._listed_until = max(self._listed_until, end)
        for place, line in zip(run.places, members, strict=True):
            stray = line.has_bare_number and len(members) == 1
            line.opens = sections or place in self.parents or (line.level is not None and not stray)
            if stray and not line.opens:
                line.label = None

    def _are_sections(self, run: _Run, members: Sequence[Line]) -> bool:
        start, style = run.places[0], run.last.style
        vouched = sum(place in self.parents or self._lines[place].level is not None for place in run.places)
        if 2 * vouched >= len(members) > 1:
            return True
        nested = run.in_clause or start < self._claimed[style] or start < self._listed_until
        if len(members) < 2 or nested or style == STEP:
            return False
        captioned = 2 * sum(map(self._heads_text, run.places)) > len(members)
        if style in _CHINESE_SECTIONS:
            return captioned or not self._is_introduced(start) or self._fills_document(run)
        if 2 * sum(cues.is_instruction(line.words) for line in members) >= len(members):
            return False
        if captioned:
            return not self._is_introduced(start) or self._fills_document(run)
        return style in _CLAUSE_STYLES and self._are_clauses(run, members)

    def _are_clauses(self, run: _Run, members: Sequence[Line]) -> bool:
        """Numbered paragraphs, as opposed to steps or a list within a paragraph."""
        start = run.places[0]
        weak = members[0].has_bare_number and not members[0].certain
        if weak or self._kind in ("fault", "manual") or any(start < end for end in self._claimed.values()):
            return False
        if self._headings[run.places[-1]] > self._headings[start] and len(members) > 2:
            return True
        if self._is_introduced(start):
            return self._fills_document(run) and mean(sizes.size(line.text) for line in members) > 2 * sizes.CRUMB
        finished = 2 * sum(cues.is_finished(line.text) for line in members) > len(members)
        return finished and (self._kind == "policy" or self._fills_document(run))

    def _heads_text(self, place: int) -> bool:
        """Whether the line is a caption with something of its own beneath it."""
        line, below = self._lines[place], self._lines[place + 1 : place + 2]
        if not below or not line.label or not cues.is_caption(line.words) or below[0].verbatim:
            return False
        return not (below[0].label and below[0].label.style == line.label.style and not below[0].label.is_first)

    def _is_introduced(self, place: int) -> bool:
        above = self._lines[place - 1]
        return place > 0 and (cues.is_lead_in(above.text) or cues.field_of(above.text) is not None)

    def _fills_document(self, run: _Run) -> bool:
        return 2 * (self._lengths[self._end(run.places[-1])] - self._lengths[run.places[0]]) > self._lengths[-1]

    def _end(self, place: int) -> int:
        """Where the next heading or section starts."""
        return min(bisect_right(self._headings, self._headings[place + 1]) - 1, len(self._lines))


def _parents(lines: Sequence[Line]) -> Iterator[int]:
    """Places of items that nearby sections vouch for: "4" before 4.1 or after 3.9, "二、" above an article."""
    latest: dict[int, int] = {}  # By number, since the last section.
    last: Label | None = None
    for place, line in enumerate(lines):
        label = line.label
        if label and label.style in PARENT_STYLES:
            previous, rival = latest.get(label.number - 1), latest.get(label.number)
            if last and _takes_up(line, last, None if previous is None else lines[previous]):
                yield place
            if rival is None or _standing(line) >= _standing(lines[rival]):
                latest[label.number] = place
        elif label and line.opens:
            goes_on = last is not None and (last.style, last.number) == (DOTTED, label.number)
            is_new = not goes_on or (label.is_first and last is not None and not label.follows(last))
            if label.style == DOTTED and len(label.path) > 1 and is_new and label.number in latest:
                yield latest[label.number]
            elif place and label.style != DOTTED and _is_group_caption(lines[place - 1]):
                yield place - 1
            latest, last = {}, label


def _takes_up(line: Line, last: Label, previous_item: Line | None) -> bool:
    """Whether this is the caption "4 Pay" after 3.9, and not one more item of a list."""
    label = line.label
    if label is None or label.style != NUMBER or last.style != DOTTED or not cues.is_caption(line.words):
        return False
    in_list = previous_item is not None and previous_item.has_bare_number == line.has_bare_number
    return replace(label, style=DOTTED).follows(last) and not in_list


def _standing(line: Line) -> tuple[bool, bool]:
    return line.level is not None, cues.is_caption(line.words)


def _is_group_caption(line: Line) -> bool:
    return line.label is not None and line.label.style in _CHINESE_SECTIONS and cues.is_caption(line.words)


def _inside_clause(lines: Sequence[Line]) -> Iterator[bool]:
    inside = False
    for line in lines:
        yield inside
        if not line.is_body:
            inside = line.opens and line.label is not None and line.label.rank is Rank.ARTICLE
