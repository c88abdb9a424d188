"""A passage's words, taken apart once for all that weighs them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log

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


class Wording:
    def __init__(self, title: str, headings: tuple[str, ...], text: str) -> None:
        self._text = text
        self.spans = sentence_spans(text)
        in_order = [terms(span.of(text)) for span in self.spans]
        self.sentences = [frozenset(found) for found in in_order]
        self.sentence_pairs = [pairs(found) for found in in_order]
        self.sizes = [len(units(span.of(text))) for span in self.spans]
        self.title = _name_terms(title)
        self.headings = frozenset().union(*map(_name_terms, headings))
        self.terms = self.title.union(self.headings, *self.sentences)
        self.pairs = _name_pairs(title).union(*map(_name_pairs, headings), *self.sentence_pairs)
        self.heading = fold(headings[-1]) if headings else ""
        self.characters = chinese_characters(text)
        self._names = "\n".join([title, *headings])

    @cached_property
    def codes(self) -> Terms:
        return spellings_in(f"{self._names}\n{self._text}")


class Sought:
    """Terms to look for. Each counts for more the fewer of the rival texts have it."""

    def __init__(self, sought: Iterable[str], rivals: Sequence[Terms]) -> None:
        self._terms = frozenset(sought)
        holders = Counter(term for rival in rivals for term in rival & self._terms)
        self._weights = {term: log(1.5 + len(rivals) / (holders[term] + 1)) for term in self._terms}
        self._total = sum(sorted(self._weights.values())) or 1.0

    def share_in(self, found: Terms) -> float:
        return sum(sorted(self._weights[term] for term in self._terms & found)) / self._total


def wording(clause: Clause) -> Wording:
    return _wording(clause.edition.title, clause.headings, clause.text)


def pairs(words: Sequence[str]) -> Terms:
    return frozenset(f"{first}|{second}" for first, second in pairwise(words))


_wording = lru_cache(2_048)(Wording)


@lru_cache(4_096)
def _name_terms(name: str) -> Terms:
    return frozenset(terms(name))


@lru_cache(4_096)
def _name_pairs(name: str) -> Terms:
    return pairs(terms(name))
