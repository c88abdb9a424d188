"""A passage's words, taken apart once for all that weighs them."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import fsum, log

from citewell.retrieval.codes import spellings_in
from citewell.retrieval.terms import terms
from citewell.store.catalogue import Clause
from citewell.text.folding import chinese_characters, fold, units
from citewell.text.sentences import sentence_spans

REMEDY = re.compile(
    r"\b(?:resolv|resolution|solution|remed|answer|fix|workaround|action|conclusion|procedure)|处理|解决|排除|对策|措施"
)
CAUSE = re.compile(r"\bcauses?\b|原因")
SYMPTOM = re.compile(
    r"^(?:symptoms?|problem ?(?:\(abstract\))?|question|error description|environment)$|diagnos|现象|症状"
)

Terms = frozenset[str]
Pair = tuple[str, str]


class Wording:
    """`sentences` holds each sentence's terms, in order."""

    def __init__(self, title: str, headings: tuple[str, ...], text: str) -> None:
        self._text, self._names = text, (title, *headings)
        self.spans = sentence_spans(text)
        sentences = [span.of(text) for span in self.spans]
        self.sentences = list(map(terms, sentences))
        self.sizes = [len(units(sentence)) for sentence in sentences]
        self.title = frozenset(_name_terms(title))
        self.headings = frozenset().union(*map(_name_terms, headings))
        self.terms = self.title.union(self.headings, *self.sentences)
        self.heading = fold(headings[-1]) if headings else ""

    def pairs(self) -> Iterator[Pair]:
        """Each term with the next."""
        return chain.from_iterable(map(pairwise, [*map(_name_terms, self._names), *self.sentences]))

    @cached_property
    def characters(self) -> Terms:
        return chinese_characters(self._text)

    @cached_property
    def codes(self) -> Terms:
        return spellings_in("\n".join([*self._names, self._text]))


class Sought:
    """Terms or pairs to look for. Each counts for more the fewer of the rival texts have it.

    `shares` says how much of them each rival has.
    """

    def __init__(self, sought: Iterable[Hashable], rivals: Iterable[Iterable[Hashable]]) -> None:
        self._sought = frozenset(sought)
        found = [self._sought.intersection(rival) for rival in rivals]
        holders = Counter(chain.from_iterable(found))
        self._weights = {each: log(1.5 + len(found) / (holders[each] + 1)) for each in self._sought}
        self._total = fsum(self._weights.values()) or 1.0
        self.shares = list(map(self.share_in, found))

    def share_in(self, text: Iterable[Hashable]) -> float:
        return fsum(map(self._weights.__getitem__, self._sought.intersection(text))) / self._total


def wording(clause: Clause) -> Wording:
    return _wording(clause.edition.title, clause.headings, clause.text)


_wording = lru_cache(2_048)(Wording)
_name_terms = lru_cache(4_096)(terms)
