"""Decides whether the passages that a sentence cites say what it says.

Likeness cannot decide that: to an embedder, "a wet cloth" is nearly "a dry cloth". So each word of the sentence is
traced to the passage, and the parts that it was traced to are compared with it for figures, negation and direction.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from citewell.agents.llm.cases import misplaces_a_figure
from citewell.agents.llm.orders import own_sentences
from citewell.agents.llm.words import Part, Word, lexicon, parts_of
from citewell.retrieval.models import Floats, Models
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import Clause
from citewell.text.folding import fold, has_chinese

_LIKE_VERBS = 0.86
_LIKE_TRANSLATIONS = 0.85
_TRACED_FOR_EACH_STRAY = 3
_SHARED_ROOT = 5
_MOST_COMPARED = 200
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*[\w/]|[\w.+-]{1,64}@[\w.-]*\w|<[^<>]*>|\]\(", re.ASCII)


class UnfaithfulError(Exception):
    """Names the kind of fault and never the words, because it goes into traces."""


class _Source(NamedTuple):
    """One part of a cited sentence, and that whole sentence."""

    part: Part
    sentence: list[Part]
    quote: Quote


class Judge:
    def __init__(self, models: Models, embedder: str) -> None:
        self._vector = lru_cache(20_000)(lambda word: models.embed_queries([word], embedder)[0])

    def evidence(self, sentence: str, cited: Sequence[Clause]) -> list[Quote]:
        """The sentences of `cited` that support this one. Raises `UnfaithfulError`."""
        quotes = [Quote(clause, span) for clause in cited for span in own_sentences(clause.text)]
        if copied := [quote for quote in quotes if _bare(quote.text) == _bare(sentence)]:
            return copied[:1]
        if any(all(address not in quote.text for quote in quotes) for address in _ADDRESS.findall(sentence)):
            raise UnfaithfulError("an address or markup is not in the passage")
        sentences = [parts_of(quote.text) for quote in quotes]
        sources = [
            _Source(part, parts, quote) for quote, parts in zip(quotes, sentences, strict=True) for part in parts
        ]
        titles = [part for clause in cited for part in parts_of(_place_of(clause))]
        claim = self._in_the_words_of([source.part for source in sources] + titles, parts_of(sentence))
        _check_figures(claim, sentences, titles)
        used = [source for part in claim for source in _checked_sources(part, claim, sources)]
        if not used:
            raise UnfaithfulError("a sentence says nothing that the passage says")
        return list(dict.fromkeys(source.quote for source in used))

    def _in_the_words_of(self, passage: Sequence[Part], claim: Sequence[Part]) -> list[Part]:
        """A stray verb is borne with among enough traced words. A stray thing never is."""
        known = {word.text: word for part in passage for word in part.words}
        traced = {word: self._traced(word, known) for part in claim for word in part.words if not word.light}
        strays = [word for word, key in traced.items() if key is None]
        anchors = len(traced) - len(strays) + sum(len(part.figures) for part in claim)
        adrift = any(part.content and not part.figures and not any(map(traced.get, part.words)) for part in claim)
        if adrift or any(word.thing for word in strays) or anchors < _TRACED_FOR_EACH_STRAY * len(strays):
            raise UnfaithfulError("a sentence says something that the passage does not")
        return [
            replace(part, words=tuple(word._replace(key=traced.get(word) or word.key) for word in part.words))
            for part in claim
        ]

    def _traced(self, word: Word, known: dict[str, Word]) -> str | None:
        """The key of the passage's word that this one stands for."""
        if any(word.key == other.key for other in known.values()):
            return word.key
        others = [other for other in known.values() if (word.key, other.key) not in lexicon().opposites]
        if kin := next((other for other in others if not other.light and _share_a_root(word, other)), None):
            return kin.key
        foreign = [other for other in others if has_chinese(other.text) != has_chinese(word.text)]
        is_translated = 2 * len(foreign) > len(others)
        if word.thing and not is_translated:
            return None
        candidates = [other for other in others if not other.light][:_MOST_COMPARED]
        likeness, key = max(((self._likeness(word, other), other.key) for other in candidates), default=(0, ""))
        return key if likeness >= (_LIKE_TRANSLATIONS if is_translated else _LIKE_VERBS) else None

    def _likeness(self, word: Word, other: Word) -> float:
        vector: Floats = self._vector(word.text)
        return float(vector @ self._vector(other.text))


def _share_a_root(word: Word, other: Word) -> bool:
    if has_chinese(word.text):
        return word.text in other.text or (
            other.text in word.text and len(word.text) - len(other.text) == 1 < len(other.text)
        )
    return len(commonprefix([word.key, other.key])) >= max(_SHARED_ROOT - 1, min(len(word.key), len(other.key)))


def _check_figures(claim: Sequence[Part], sentences: Sequence[Sequence[Part]], titles: Sequence[Part]) -> None:
    stated = [figure for parts in (*sentences, titles) for part in parts for figure in part.figures]
    if not all(any(map(figure.agrees_with, stated)) for part in claim for figure in part.figures):
        raise UnfaithfulError("a figure, date or code is not the passage's")
    if misplaces_a_figure(claim, sentences):
        raise UnfaithfulError("a figure belongs to another case")


def _checked_sources(part: Part, claim: Sequence[Part], sources: Sequence[_Source]) -> list[_Source]:
    used = _sources_of(part, sources)
    if not used:
        if part.negations:
            raise UnfaithfulError("a negation is not the passage's")
        return []
    said = {key for each in claim for key in each.keys}
    nearest = used[0].part
    if _flips(part, used):
        raise UnfaithfulError("a negation is not the passage's")
    around = {key for source in used for each in source.sentence for key in each.keys}
    if any(one in part.keys - around and other in around - said for one, other in lexicon().opposites):
        raise UnfaithfulError("a sentence says the opposite of the passage")
    if nearest.only and nearest.only.isdisjoint(said) and not part.negations:
        raise UnfaithfulError("a sentence drops the passage's 'only'")
    duties = part.keys & {"must", "may"}, nearest.keys & {"must", "may"}
    if part.content == nearest.content and all(duties) and duties[0].isdisjoint(duties[1]) and not part.negations:
        raise UnfaithfulError("a sentence mixes up what may and what must be done")
    return used


def _sources_of(part: Part, sources: Sequence[_Source]) -> list[_Source]:
    """The fewest parts of the passage that hold this part's words and figures, the nearest first."""
    words, figures, used = part.content, set(part.figures), []

    def fit(source: _Source) -> tuple[int, int, bool]:
        held = len(words & source.part.keys) + 2 * sum(any(map(f.agrees_with, source.part.figures)) for f in figures)
        beside = len(part.content & {key for each in source.sentence for key in each.keys})
        return held, beside, source.part.negations % 2 == part.negations % 2

    while sources and fit(best := max(sources, key=fit))[0]:
        used.append(best)
        words -= best.part.keys
        figures = {figure for figure in figures if not any(map(figure.agrees_with, best.part.figures))}
    return used


def _flips(part: Part, used: Sequence[_Source]) -> bool:
    """Two negations cancel: "not without approval" is "with approval"."""
    counts = [source.part.negations for source in used if not _lends_its_subject(source, part, used)]
    return part.negations != sum(counts) and bool(part.negations % 2) != any(count % 2 for count in counts)


def _lends_its_subject(source: _Source, part: Part, used: Sequence[_Source]) -> bool:
    """In "Interns get no bonus, but may attend courses", the "no" has nothing to do with the courses."""
    later = source.sentence[source.sentence.index(source.part) + 1 :]
    denies_something_else = bool(source.part.denied) and source.part.denied.isdisjoint(part.keys)
    return denies_something_else and any(other.part in later for other in used)


def _place_of(clause: Clause) -> str:
    return "; ".join([clause.edition.title, *clause.headings, clause.section or ""])


def _bare(sentence: str) -> str:
    return "".join(fold(sentence).split()).rstrip(".。;:")
