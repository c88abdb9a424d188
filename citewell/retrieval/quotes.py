"""Picks the words that answer, from the passages most likely to hold them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from citewell.retrieval.ranking.weights import Row
from citewell.retrieval.wording import wording
from citewell.store.catalogue import Clause
from citewell.text.sentences import Span

_BUDGET = 200  # units; people read no further
_SHORTEST = 30
_WHOLE = 110
_ROW = 50  # A table row or a brief clause misleads when it is cut.
_WORTH_ADDING = 0.003
_LEADS_IN = re.compile(r"[:：]$")
_IS_ITEM = re.compile(r"[-*•]|[(（]?(?:\d{1,2}|[a-z]|[ivx]{1,4}|[一二三四五六七八九十]{1,3})[.)）、]")


@dataclass(frozen=True, slots=True)
class Quote:
    clause: Clause
    span: Span

    @property
    def text(self) -> str:
        return self.span.of(self.clause.text)


class Excerpt:
    """Some sentences of a clause. `chances` says of each sentence how likely it is the answer."""

    def __init__(self, clause: Clause, chances: Row) -> None:
        found = wording(clause)
        self._clause, self._spans, self.sizes = clause, found.spans, found.sizes
        self.chances = chances
        self.taken: set[int] = set()

    def size(self, sentences: set[int]) -> int:
        return sum(self.sizes[n] for n in sentences - self.taken)

    def core(self) -> set[int]:
        """The best sentence, with enough around it to be understood."""
        first = last = int(np.argmax(self.chances))
        while sum(self.sizes[first : last + 1]) < _SHORTEST and last - first + 1 < len(self.sizes):
            goes_on = last + 1 < len(self.sizes) and (first == 0 or self.chances[last + 1] >= self.chances[first - 1])
            first, last = (first, last + 1) if goes_on else (first - 1, last)
        return set().union(*map(self.with_its_list, range(first, last + 1)))

    def whole(self) -> set[int]:
        return set(range(len(self.sizes)))

    def with_its_list(self, sentence: int) -> set[int]:
        """An item says nothing without its lead-in, nor a lead-in without an item."""
        texts = [span.of(self._clause.text) for span in self._spans[: sentence + 1]]
        if _LEADS_IN.search(texts[-1]):
            return {sentence, min(sentence + 1, len(self.sizes) - 1)}
        lead_ins = [n for n, text in enumerate(texts) if _LEADS_IN.search(text)] if _IS_ITEM.match(texts[-1]) else []
        return {sentence, *lead_ins[-1:]}

    def quotes(self) -> Iterator[Quote]:
        """Neighbouring sentences make one quote."""
        for _, run in groupby(enumerate(sorted(self.taken)), key=lambda pair: pair[1] - pair[0]):
            sentences = [n for _, n in run]
            yield Quote(self._clause, Span(self._spans[sentences[0]].start, self._spans[sentences[-1]].end))


def pick_quotes(excerpts: Sequence[Excerpt]) -> list[Quote]:
    """Each excerpt's core if there is room, the first one whole if it is short, then the likeliest other sentences."""
    leader, *rivals = excerpts
    leader.taken = leader.core()
    room = _BUDGET - sum(leader.sizes[n] for n in leader.taken)

    def take(excerpt: Excerpt, sentences: set[int]) -> None:
        nonlocal room
        if (size := excerpt.size(sentences)) <= room:
            excerpt.taken |= sentences
            room -= size

    for rival in rivals:
        take(rival, rival.whole() if sum(rival.sizes) <= _ROW else rival.core())
    if sum(leader.sizes) <= _WHOLE:
        take(leader, leader.whole())
    others = [(e, n) for e in excerpts if e.taken for n in np.flatnonzero(e.chances >= _WORTH_ADDING).tolist()]
    for excerpt, sentence in sorted(others, key=lambda pair: -pair[0].chances[pair[1]]):
        take(excerpt, excerpt.with_its_list(sentence))
    return [quote for excerpt in excerpts for quote in excerpt.quotes()]
