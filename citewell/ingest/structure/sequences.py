"""Confirms the labels that continue a sequence and drops the rest: cross-references, quantities, version numbers."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from citewell.ingest.structure import cues
from citewell.ingest.structure.labels import BULLET, DOTTED, NUMBER, Label, Rank, as_letter
from citewell.ingest.structure.lines import Line, Seam

_LOOKAHEAD = 12

Labelled = tuple[Line, Label]


def confirm_labels(lines: Sequence[Line]) -> None:
    """Confirmed articles, chapters and dotted numbers open sections. Items only keep their label, for now."""
    _settle_romans(lines)
    doubtful: set[Line] = set()
    styles: defaultdict[str, list[Labelled]] = defaultdict(list)
    for above, line in pairwise([Line(""), *lines]):
        if line.label is None:
            continue
        mentions = _is_mention(line, line.label)
        if not _is_plausible(line, line.label) or (mentions and not above.text.endswith(("。", "."))):
            line.label = None
            continue
        styles[line.label.style].append((line, line.label))
        if mentions or (line.seam is Seam.WRAP and not cues.is_finished(above.text)):
            doubtful.add(line)
    expected = _expected(lines)
    for candidates in styles.values():
        if candidates[0][1].rank is Rank.ITEM:
            _confirm_items(candidates, doubtful)
        else:
            _Sequence(candidates, doubtful, expected).confirm()
    _drop_mentioned_appendices(lines)


def _is_evident(line: Line, label: Label) -> bool:
    return line.certain or (label.rank is Rank.ITEM and not line.has_bare_number)


def _is_mention(line: Line, label: Label) -> bool:
    return not _is_evident(line, label) and cues.reads_as_reference(line.rest)


def _is_plausible(line: Line, label: Label) -> bool:
    if _is_evident(line, label):
        return True
    if label.style == DOTTED:  # Not an address such as 10.0.0.1.
        return 0 not in label.path[1:-1] or label.is_first
    if label.is_division and line.words and not cues.is_caption(line.words):
        return line.rest[0].isspace() and line.words[0].isupper() and not cues.is_finished(line.text)
    return not line.words[:1].islower()


def _expected(lines: Sequence[Line]) -> set[Line]:
    """Where any number may start a sequence: at the top, below the title, or as the first part of a number above."""
    expected = set(lines[:1] if lines and cues.is_finished(lines[0].text) else lines[:2])
    above: set[tuple[int | str, ...]] = set()
    for line in lines:
        if line.label and line.label.style == DOTTED:
            if line.label.path[:-1] in above and line.label.path[-1] == 1:
                expected.add(line)
            above = set()
        if line.label and (line.label.rank < Rank.ITEM or line.certain or cues.is_caption(line.words)):
            above.add(line.label.path)
    return expected


class _Sequence:
    """The candidates of one style. Doubtful ones come in mid-sentence, or read as a reference or a quantity."""

    def __init__(self, candidates: Sequence[Labelled], doubtful: set[Line], expected: set[Line]) -> None:
        self._candidates = candidates
        self._doubtful = doubtful
        self._expected = expected
        self._last: Label | None = None
        self._last_setoff: str | None = None

    def confirm(self) -> None:
        for index, (line, label) in enumerate(self._candidates):
            if line.certain or self._belongs(line, label, self._candidates[index + 1 : index + 1 + _LOOKAHEAD]):
                line.opens, self._last, self._last_setoff = True, label, _setoff(line)
            else:
                line.label = None

    def _belongs(self, line: Line, label: Label, later: Sequence[Labelled]) -> bool:
        in_turn = label.follows(self._last) if self._last else label.is_first and not _is_mention(line, label)
        if line in self._doubtful:
            typed_alike = self._last_setoff in (None, _setoff(line)) and not line.words[:1].islower()
            return in_turn and typed_alike and not _comes_again(label, later, self._doubtful)
        if in_turn:
            return True
        taken_up = self._is_taken_up(label, later)
        if taken_up is not None:
            return taken_up
        return self._stands_alone(line, label)

    def _is_taken_up(self, label: Label, later: Sequence[Labelled]) -> bool | None:
        """After a jump: True if later labels go on from here, False if they go on from before it."""
        verdict, newest = None, label
        for line, candidate in later:
            if line in self._doubtful:
                continue
            if candidate.follows(newest):
                verdict, newest = True, candidate
            elif candidate.is_first:
                break
            elif self._last and candidate.follows(self._last):
                return False
        return verdict

    def _stands_alone(self, line: Line, label: Label) -> bool:
        """For a label that neither follows nor is followed, as in an excerpt or among repealed clauses."""
        if not label.printed[0].isdecimal() and label.style != DOTTED:
            moves_on = self._last is not None and label.number > self._last.number
            return label.is_first or moves_on or _setoff(line) != ""
        if not line.words or line.words[0].islower() or line.words[0].isdecimal():
            return False
        if line in self._expected or not label.printed[0].isdecimal():
            return True
        if self._last is None:
            return label.path[-1] == 1
        return 0 <= label.number - self._last.number <= 1


def _setoff(line: Line) -> str:
    """What parts the label from its text: a space, a mark, or nothing."""
    mark = line.rest[:1]
    return "" if mark.isalnum() else mark.strip() or " "


def _comes_again(label: Label, later: Sequence[Labelled], doubtful: set[Line]) -> bool:
    """Whether a likelier line carries the same label before the sequence moves on."""
    for line, candidate in later:
        if candidate.path == label.path:
            return True
        if line not in doubtful:
            break
    return False


def _confirm_items(candidates: Sequence[Labelled], doubtful: set[Line]) -> None:
    """In mid-sentence, "(b)" is an item only between its neighbours."""
    earlier: Label | None = None
    for index, (line, label) in enumerate(candidates):
        later = candidates[index + 1 : index + 1 + _LOOKAHEAD]
        if line in doubtful and not line.certain and not _has_neighbour(label, earlier, later, doubtful):
            line.label = None
        else:
            earlier = label


def _has_neighbour(label: Label, earlier: Label | None, later: Sequence[Labelled], doubtful: set[Line]) -> bool:
    if label.style == BULLET:
        return label.printed not in "-–—*+" or earlier is not None
    if _comes_again(label, later, doubtful):
        return False
    leads = bool(later) and later[0][1].follows(label)
    return (leads and (label.is_first or label.style == NUMBER)) or (earlier is not None and label.follows(earlier))


def _settle_romans(lines: Sequence[Line]) -> None:
    """(i) is a letter when it comes after (h) and no (ii) comes after it."""
    items = [(line, line.label) for line in lines if line.label and line.label.rank is Rank.ITEM]
    latest: dict[str, Label] = {}
    for index, (line, label) in enumerate(items):
        if label.style.lower().strip("().") == "i" and len(label.printed.strip("(（)）.．、 ")) == 1:
            letter = as_letter(label)
            before, roman_before = latest.get(letter.style), latest.get(label.style)
            roman = (index + 1 < len(items) and items[index + 1][1].follows(label)) or (
                roman_before is not None and items[index - 1][1] is roman_before and label.follows(roman_before)
            )
            if before and letter.follows(before) and not roman:
                line.label = label = letter
        latest[label.style] = label


def _drop_mentioned_appendices(lines: Sequence[Line]) -> None:
    """A line "附件1 报销单" between two consecutive clauses only mentions an appendix."""
    last: Label | None = None
    between: list[Line] = []
    for line in lines:
        if not line.label or not line.opens:
            continue
        if line.label.rank is Rank.APPENDIX and not line.certain:
            between.append(line)
        elif line.label.rank is Rank.ARTICLE:
            if last and line.label.follows(last):
                for mention in between:
                    mention.label, mention.opens = None, False
            last, between = line.label, []
