"""Decides whether "1.", "一、" and "(a)" number the sections of a document or the items of a list."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import mean

from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import BULLET, DOTTED, NUMBER, STEP, Label, Rank
from citewell.ingest.structure.lines import Line

_OPEN_RUNS = 6
_CHINESE_SECTIONS = ("一、", "壹、")
_CLAUSE_STYLES = (NUMBER, "1)")


@dataclass(slots=True)
class _Run:
    """Consecutive numbers of one style, as places in the list of lines."""

    last: Label
    shape: tuple[object, ...]
    places: list[int] = field(default_factory=list)


def open_numbered_sections(lines: Sequence[Line], *, is_policy: bool) -> None:
    _fold_fragments(lines)
    judge = _Judge(lines, is_policy=is_policy)
    for run in _runs(lines, judge.parents):
        judge.settle(run)


def _fold_fragments(lines: Sequence[Line]) -> None:
    """In "4.1 Staff must not: 4.1.1 smoke; 4.1.2 drink", the parts finish their parent's sentence: they are its list."""
    parent: Label | None = None
    for above, line in pairwise(lines):
        if not (line.label and line.opens):
            continue
        fragment = line.level is None and line.words[:1].islower()
        if (
            fragment
            and above.label
            and above.opens
            and line.label.is_part_of(above.label)
            and cues.is_lead_in(above.text)
        ):
            parent = parent if parent and line.label.is_part_of(parent) else above.label
        if parent and line.label.is_part_of(parent) and line.level is None:
            line.opens = False
        else:
            parent = None


def _runs(lines: Sequence[Line], parents: set[int]) -> list[_Run]:
    runs: list[_Run] = []
    open_runs: defaultdict[str, list[_Run]] = defaultdict(list)
    for place, line in enumerate(lines):
        label = line.label
        if label is None or label.rank is not Rank.ITEM or label.style == BULLET:
            continue
        mark = line.text[len(label.printed) :][:1] if label.printed[-1].isdecimal() else label.printed[-1]
        shape = (
            line.level,
            line.level,
            line.indent,
            place in parents,
            mark,
            cues.is_caption(line.words),
            line.text.isupper(),
        )
        candidates = open_runs[label.style]
        run = _continued(candidates, label, shape)
        if run is None:
            run = _Run(label, shape)
            runs.append(run)
            candidates.append(run)
            del candidates[1:-_OPEN_RUNS]
        else:  # Whatever began inside the previous member ends with it.
            del candidates[next(index for index, other in enumerate(candidates) if other is run) + 1 :]
        run.last, run.shape = label, shape
        run.places.append(place)
    return runs


def _continued(runs: Sequence[_Run], label: Label, shape: tuple[object, ...]) -> _Run | None:
    """Of the runs that this number could continue, the one that looks most like it, and then the latest."""
    fitting = [run for run in reversed(runs) if label.follows(run.last)]
    if not fitting and not label.is_first:  # A number was skipped or repealed.
        fitting = [run for run in reversed(runs) if run.shape == shape and run.last.path < label.path]
    return max(fitting, key=lambda run: sum(a == b for a, b in zip(run.shape, shape, strict=True)), default=None)


class _Judge:
    def __init__(self, lines: Sequence[Line], *, is_policy: bool) -> None:
        self._lines = lines
        self._is_policy = is_policy
        self._lengths = [0, *accumulate(len(line.text) for line in lines)]
        self._headings = [0, *accumulate(not line.is_body for line in lines)]
        self._inside_clause = list(_inside_clause(lines))
        self._claimed: defaultdict[str, int] = defaultdict(int)
        self._listed_until = 0
        self.parents = set(_parents(lines))

    def settle(self, run: _Run) -> None:
        members = [self._lines[place] for place in run.places]
        sections = self._are_sections(run, members)
        if sections:
            self._claimed[run.last.style] = self._end(run.places[-1]) if len(members) == 1 else run.places[-1]
        elif not any(line.level for line in members):
            self._listed_until = max(self._listed_until, run.places[-1])
        for place, line in zip(run.places, members, strict=True):
            bare = (
                line.label is not None
                and line.text[len(line.label.printed) :][:1].isspace()
                and line.label.printed.isdecimal()
            )
            line.opens = (
                sections or place in self.parents or (line.level is not None and not (bare and len(members) == 1))
            )
            if bare and not line.opens and (len(members) == 1 or line.level):
                line.label = None

    def _are_sections(self, run: _Run, members: Sequence[Line]) -> bool:
        start, style = run.places[0], run.last.style
        if (
            2 * sum(place in self.parents or self._lines[place].level is not None for place in run.places)
            >= len(members)
            > 1
        ):
            return True
        nested = self._inside_clause[start] or start < self._claimed[style] or start < self._listed_until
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
        """Numbered paragraphs, as opposed to a list within a paragraph."""
        start = run.places[0]
        bare = members[0].text[len(members[0].label.printed if members[0].label else "") :][:1].isspace()
        if (bare and run.last.style == NUMBER and not members[0].certain) or any(
            start < end for end in self._claimed.values()
        ):
            return False
        if self._headings[run.places[-1]] > self._headings[start] and len(members) > 2:
            return True
        if self._is_introduced(start):
            return self._fills_document(run) and mean(sizes.size(line.text) for line in members) > 2 * sizes.CRUMB
        finished = 2 * sum(cues.is_finished(line.text) for line in members) > len(members)
        return finished and (self._is_policy or self._fills_document(run))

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
    """Places of items such as "4" whose next section is one of their parts, such as 4.1, or that head an article."""
    latest: dict[tuple[int | str, ...], int] = {}
    last: Label | None = None
    for place, line in enumerate(lines):
        label = line.label
        if label and label.rank is Rank.ITEM and label.style != BULLET:
            rival = latest.get(label.path)
            if rival is None or _standing(line) >= _standing(lines[rival]):
                latest[label.path] = place
        elif label and line.opens:
            found = latest.get(label.path[:1])
            parent = None if found is None else lines[found].label
            is_new = last is None or last.path[:1] != label.path[:1] or label.is_first
            if found is not None and parent and label.is_part_of(parent) and is_new:
                yield found
            elif place and label.style != DOTTED and _is_group_caption(lines[place - 1]):
                yield place - 1
            latest, last = {}, label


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
