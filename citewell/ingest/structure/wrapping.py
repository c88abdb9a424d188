"""Tells line breaks that the margin forced from those that the author meant, and undoes the first kind."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from citewell.ingest.structure import cues
from citewell.ingest.structure.lines import Line, Seam
from citewell.text.folding import HAN

_NARROWEST, _WIDEST = 16, 200
# In a proportional font a full line may hold far fewer characters than the widest one.
_FULL_MID_SENTENCE, _FULL_AFTER_SENTENCE = 0.75, 0.95
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_FIRST_WORD = re.compile(rf"[^\s{HAN}]*")
_RUNS_ON = re.compile(
    r"(?:[,，、(（《“]|[a-z][-\xad]|\b(?:a|an|the|of|to|in|for|and|or|by|with|that|from|at|as|under|than|least))$"
)
_WORDS_AT_END = re.compile(r"(?:[A-Za-z,']+ ){3}[A-Za-z]+$")
_WORDS_AT_START = re.compile(r"[a-z]+(?:[.,;]?$|[.,;]? [A-Za-z\d]+(?:[ .,;]|$))")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_HYPHENATED_PREFIX = re.compile("self|non|well|third|part|full|long|short|cross|half|e")


def mark_wraps(lines: Sequence[Line]) -> None:
    """Sets `Seam.WRAP` wherever the layout or the wording says that a paragraph goes on."""
    paragraphs = list(_paragraphs(lines))
    margin = _margin([pair for paragraph in paragraphs for pair in pairwise(paragraph)])
    above = None
    for paragraph in paragraphs:
        first = paragraph[0]
        if above and first.seam is Seam.GAP and _crosses_gap(above, first, margin):
            first.seam = Seam.WRAP
        own_margin = _own_margin(paragraph) or margin
        for upper, lower in pairwise(paragraph):
            if _is_wrap(upper, lower, own_margin):
                lower.seam = Seam.WRAP
        above = paragraph[-1]


def unwrap(lines: Sequence[Line]) -> list[Line]:
    """Joins each wrapped line to the one above, unless a confirmed label starts it."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _completes_label(groups[-1], line):
            groups[-1][0].text += f" {line.text}"
        elif groups and line.label is None and line.seam is Seam.WRAP:
            groups[-1].append(line)
        else:
            groups.append([line])
    joiner = _Joiner([line.text for line in lines])
    for group in groups:
        group[0].text = joiner.join([line.text for line in group])
    return [group[0] for group in groups]


def rejoin(upper: str, lower: str) -> str:
    return _Joiner([upper, lower]).join([upper, lower])


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if index == 0 or line.seam is not Seam.LINE_END]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _width(line: Line) -> int:
    """In columns. A Chinese character takes two columns and three bytes."""
    return line.indent + (len(line.text) + len(line.text.encode(errors="replace"))) // 2


def _margin(pairs: Sequence[tuple[Line, Line]]) -> int | None:
    """The width at which lines break, if they do: then most of the longest lines stop in mid-sentence."""
    if not pairs:
        return None
    widths = [_width(upper) for upper, _ in pairs]
    margin = sorted(widths)[len(widths) * 19 // 20]
    longest = [pair for pair, width in zip(pairs, widths, strict=True) if width >= _FULL_MID_SENTENCE * margin]
    cut = sum(not cues.is_finished(upper.text) and not _starts_afresh(lower) for upper, lower in longest)
    ends_sentences = any(cues.is_finished(lower.text) for _, lower in pairs)
    return margin if _NARROWEST <= margin <= _WIDEST and ends_sentences and 3 * cut > len(longest) else None


def _own_margin(paragraph: Sequence[Line]) -> int | None:
    """Narrow columns and pasted text are wrapped differently from the rest of their document."""
    if len(paragraph) < 3 or cues.is_caption(paragraph[0].words):
        return None
    return _margin(list(pairwise(paragraph))) if cues.is_finished(paragraph[-1].text) else None


def _is_wrap(upper: Line, lower: Line, margin: int | None) -> bool:
    if _is_field(lower.text):
        return False
    goes_on = margin is not None and lower.label is None and lower.text[0].islower()
    if _ends_sentence(upper, lower):
        indented = lower.indent > upper.indent + len(upper.text) - len(upper.words) + 1
        return not indented and _is_full(upper, lower, margin, _FULL_MID_SENTENCE if goes_on else _FULL_AFTER_SENTENCE)
    if goes_on or _is_full(upper, lower, margin, _FULL_MID_SENTENCE):
        return True
    return _runs_on(upper.text, lower) and not cues.starts_with_key(lower.text)


def _ends_sentence(upper: Line, lower: Line) -> bool:
    """A line that ends in ", and" is complete only if another item follows."""
    return cues.is_finished(upper.text) and (lower.label is not None or not upper.text[-1].isalpha())


def _crosses_gap(upper: Line, lower: Line, margin: int | None) -> bool:
    if _ends_sentence(upper, lower) or _starts_afresh(lower):
        return False
    full = _is_full(upper, lower, margin, _FULL_MID_SENTENCE)
    if upper.page is None:
        return full and (
            lower.text[0].islower() or (bool(_WIDE.match(lower.text)) and not cues.is_caption(upper.words))
        )
    turns_page = upper.page != lower.page
    return _runs_on(upper.text, lower) or (full and (turns_page or not lower.text[0].isupper()))


def _is_full(upper: Line, lower: Line, margin: int | None, share: float) -> bool:
    """Whether the next word would not have fitted."""
    if margin is None:
        return False
    width = _width(upper)
    next_word = _FIRST_WORD.match(lower.text[:_WIDEST])
    needed = width + 1 + max(len(next_word[0]) if next_word else 0, 1)
    return needed > share * margin and width <= 1.5 * margin


def _runs_on(upper: str, lower: Line) -> bool:
    """Whether the wording alone shows one sentence, whatever the widths."""
    end = upper[-80:]
    if lower.label and cues.reads_as_reference(lower.rest):
        return True
    if _RUNS_ON.search(end[-8:]):
        return not (lower.label and end.endswith((",", "，", "、"))) and (" " in end or bool(_WIDE.search(end)))
    if _WIDE.match(lower.text) or _WIDE.match(end[-1]):
        return ("，" in end or end.isdecimal()) and lower.label is None and not cues.is_question(upper)
    return bool(_WORDS_AT_START.match(lower.words) and _WORDS_AT_END.search(end)) and not _starts_afresh(lower)


def _starts_afresh(line: Line) -> bool:
    return (line.label is not None and line.rest[:1] in " .\u3000") or _is_field(line.text)


def _is_field(text: str) -> bool:
    named = cues.field_of(text) is not None and not text[0].islower()
    return named or cues.has_question_marker(text) or cues.has_answer_marker(text)


def _completes_label(group: Sequence[Line], line: Line) -> bool:
    """A label alone on its line belongs with the caption or the item below it."""
    above = group[0]
    if len(group) > 1 or above.label is None or above.words or above.certain or not line.is_plain:
        return False
    return cues.is_caption(line.text) or not above.opens


class _Joiner:
    def __init__(self, document: Sequence[str]) -> None:
        self._document = document

    def join(self, texts: Sequence[str]) -> str:
        joined = "".join([*(self._before(upper, lower) for upper, lower in pairwise(texts)), texts[-1]])
        return joined.replace("\xad", "")

    def _before(self, upper: str, lower: str) -> str:
        """The upper line as it reads once the lower one follows it."""
        if upper.endswith("-") and upper[-2:-1].isalnum():
            return upper[:-1] if self._is_one_word(upper, lower) else upper
        unspaced = upper.endswith(("\xad", "/", "—")) or _WIDE.match(upper[-1]) or _WIDE.match(lower)
        return upper if unspaced and not upper.endswith(" /") else f"{upper} "

    def _is_one_word(self, upper: str, lower: str) -> bool:
        """Whether the hyphen came with the line break. How the document spells the word elsewhere decides first."""
        start, end = re.search(r"[A-Za-z][a-z]*(?=-$)", upper[-40:]), re.match("[a-z]+", lower)
        if not start or not end:
            return False
        head, tail = start[0].lower(), end[0]
        if head + tail in self._vocabulary or f"{head}-{tail}" in self._vocabulary:
            return head + tail in self._vocabulary
        both_are_words = min(len(head), len(tail)) > 3 and {head, tail} <= self._vocabulary
        return not _HYPHENATED_PREFIX.fullmatch(head) and not both_are_words

    @cached_property
    def _vocabulary(self) -> set[str]:
        """The words of the document, without the halves of those that a line break cuts."""
        text = "\n".join(self._document).lower()
        return set(_WORD.findall(re.sub(r"(?<![a-z])[a-z]+-\n[a-z]+", " ", text)))
