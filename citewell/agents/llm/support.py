"""Decides whether the passages that a sentence cites say what it says.

Likeness cannot decide that: to an embedder, "a wet cloth" is nearly "a dry cloth". So each word of the sentence is
traced to the passage, and the parts that it was traced to are compared with it for figures, negation and direction.
The words that are left over are weighed by the models.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from citewell.agents.llm.cases import misplaces_a_figure
from citewell.agents.llm.orders import own_sentences
from citewell.agents.llm.strays import Strays
from citewell.agents.llm.words import Part, Word, lexicon, parts_of
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import Clause
from citewell.text.folding import fold, has_chinese

_LIKE_SYNONYMS = 0.5
_LIKE_TRANSLATIONS = 0.3
_SHORTEST_ROOT = 4
_WORDS_OF_A_RULE = 2
_MOST_COMPARED = 200
_EDGE = Word("", "", light=True)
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
        self._strays = Strays(models, embedder)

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
        known = {word.text: word for part in (*titles, *(source.part for source in sources)) for word in part.words}
        claim, strays = self._in_the_words_of(known, parts_of(sentence))
        _check_figures(claim, sentences, titles)
        used = [source for part in claim for source in _checked_sources(part, claim, sources)]
        if not used:
            raise UnfaithfulError("a sentence says nothing that the passage says")
        keys = {word.key for word in known.values()}
        swapped = (word for word in _in_anothers_place(claim, used) if word.text in strays and word.key not in keys)
        if any(self._strays.particularity(word.text) > 0 for word in swapped):
            raise UnfaithfulError("a sentence puts another word in the place of the passage's")
        passage = "\n".join([*map(_place_of, cited), *(quote.text for quote in quotes)])
        if strays and self._strays.add_a_fact(strays, sentence, passage):
            raise UnfaithfulError("a sentence says something that the passage does not")
        return list(dict.fromkeys(source.quote for source in used))

    def _in_the_words_of(self, known: dict[str, Word], claim: Sequence[Part]) -> tuple[list[Part], list[str]]:
        """The claim with the passage's keys for its words, and the strays: the words that the passage lacks."""
        own = {word: _kin_of(word, known) for part in claim for word in part.words if not word.light}
        traced = {word: key or self._likest(word, known) for word, key in own.items()}
        lost = sum(key is None for key in traced.values())
        anchors = len(traced) - lost + sum(len(part.figures) for part in claim)
        adrift = (len(part.content) > 1 and not part.figures and not any(map(traced.get, part.words)) for part in claim)
        if lost > anchors or any(adrift):
            raise UnfaithfulError("a sentence says something that the passage does not")
        restated = [
            replace(part, words=tuple(word._replace(key=traced.get(word) or word.key) for word in part.words))
            for part in claim
        ]
        return restated, [word.text for word, key in own.items() if key is None]

    def _likest(self, word: Word, known: dict[str, Word]) -> str | None:
        """The key of the passage's word that this one may be a synonym or a translation of."""
        others = _possible_kin(word, known)[:_MOST_COMPARED]
        is_translated = 2 * sum(has_chinese(other.text) != has_chinese(word.text) for other in others) > len(others)
        scored = ((self._strays.likeness(word.text, other.text), other.key) for other in others)
        likeness, key = max(scored, default=(0, ""))
        return key if likeness >= (_LIKE_TRANSLATIONS if is_translated else _LIKE_SYNONYMS) else None


def _kin_of(word: Word, known: dict[str, Word]) -> str | None:
    """The key of the passage's word that this one is, or is a form of."""
    if any(word.key == other.key for other in known.values()):
        return word.key
    others = _possible_kin(word, known)
    if not has_chinese(word.text):
        return next((other.key for other in others if _share_a_root(word.key, other.key)), None)
    # The segmenter may cut the same characters differently in two sentences.
    telling = {character for character in word.text if character not in lexicon().light}
    if not telling <= set("".join(known)):
        cores = (word.text[1:], word.text[:-1]) if len(word.text) > 2 else ()
        return next((other.key for other in others if other.text in cores), None)
    nearest = max(others, key=lambda other: len(telling & set(other.text)), default=word)
    return nearest.key if telling & set(nearest.text) else word.key


def _possible_kin(word: Word, known: dict[str, Word]) -> list[Word]:
    """None, if the passage says its opposite."""
    is_opposed = any((word.key, other.key) in lexicon().opposites for other in known.values())
    return [] if is_opposed else [other for other in known.values() if not other.light]


def _share_a_root(*stems: str) -> bool:
    shorter, longer = sorted(stems, key=len)
    return len(shorter) >= _SHORTEST_ROOT and longer.startswith(shorter)


def _in_anothers_place(claim: Sequence[Part], used: Sequence[_Source]) -> list[Word]:
    """The words that stand between the same two words as one of the passage's that the claim leaves out."""
    said = {key for part in claim for key in part.keys}
    places = {
        (left.key, right.key)
        for left, word, right in _triples([source.part for source in used])
        if not (word.light or word.key in said or (left.light and right.light))
    }
    return [word for left, word, right in _triples(claim) if (left.key, right.key) in places]


def _triples(parts: Sequence[Part]) -> Iterator[tuple[Word, Word, Word]]:
    for part in parts:
        words = (_EDGE, *part.words, _EDGE)
        yield from zip(words, words[1:], words[2:], strict=False)


def _check_figures(claim: Sequence[Part], sentences: Sequence[Sequence[Part]], titles: Sequence[Part]) -> None:
    stated = [figure for parts in (*sentences, titles) for part in parts for figure in part.figures]
    units = {figure.unit for figure in stated}
    figures = (figure for part in claim for figure in part.figures if figure.unit in units or not figure.is_a_rate)
    if not all(any(map(figure.agrees_with, stated)) for figure in figures):
        raise UnfaithfulError("a figure, date or code is not the passage's")
    if misplaces_a_figure(claim, sentences):
        raise UnfaithfulError("a figure belongs to another case")


def _checked_sources(part: Part, claim: Sequence[Part], sources: Sequence[_Source]) -> list[_Source]:
    used = _sources_of(part, claim, sources)
    if not used:
        if part.negations:
            raise UnfaithfulError("a negation is not the passage's")
        return []
    said = {key for each in claim for key in each.keys}
    nearest = used[0].part
    fellows = [each for each in claim if _sources_of(each, claim, sources)[:1] == used[:1]]
    if _flips(part, used) and not _share_its_negations(fellows, nearest):
        raise UnfaithfulError("a negation is not the passage's")
    around = {key for source in used for each in source.sentence for key in each.keys}
    if any(one in part.keys - around and other in around - said for one, other in lexicon().opposites):
        raise UnfaithfulError("a sentence says the opposite of the passage")
    if nearest.only and nearest.only.isdisjoint(said) and not part.negations:
        raise UnfaithfulError("a sentence drops the passage's 'only'")
    is_alike = part.content <= nearest.content and len(part.content) >= min(len(nearest.content), _WORDS_OF_A_RULE)
    duties = part.keys & {"must", "may"}, nearest.keys & {"must", "may"}
    if is_alike and all(duties) and duties[0].isdisjoint(duties[1]) and not part.negations:
        raise UnfaithfulError("a sentence mixes up what may and what must be done")
    return used


def _sources_of(part: Part, claim: Sequence[Part], sources: Sequence[_Source]) -> list[_Source]:
    """The fewest parts of the passage that hold this part's words and figures, the nearest first."""
    words, figures, used = part.content, set(part.figures), []
    said = {key for each in claim for key in each.content}

    def fit(source: _Source) -> tuple[int, int, bool]:
        held = len(words & source.part.keys) + 2 * sum(any(map(f.agrees_with, source.part.figures)) for f in figures)
        beside = len(said & {key for each in source.sentence for key in each.keys})
        return held, beside, source.part.negations % 2 == part.negations % 2

    while sources and fit(best := max(sources, key=fit))[0]:
        used.append(best)
        words -= best.part.keys
        figures = {figure for figure in figures if not any(map(figure.agrees_with, best.part.figures))}
    return used


def _flips(part: Part, used: Sequence[_Source]) -> bool:
    """Two negations cancel: "not without approval" is "with approval"."""
    counts = [source.part.negations for source in used if not _denies_something_else(source, part, used)]
    return part.negations != sum(counts) and bool(part.negations % 2) != any(count % 2 for count in counts)


def _share_its_negations(parts: Sequence[Part], source: Part) -> bool:
    """Whether parts that were all drawn from one negate, between them, just what it negates."""
    heads = {key for part in parts for key in part.denied[:1]}
    return len(parts) > 1 and sum(part.negations for part in parts) == source.negations and heads <= set(source.denied)


def _denies_something_else(source: _Source, part: Part, used: Sequence[_Source]) -> bool:
    """In "Interns get no bonus, but may attend courses", the "no" has nothing to do with the courses."""
    if not source.part.denied or not part.keys.isdisjoint(source.part.denied[:1]):
        return False
    later = source.sentence[source.sentence.index(source.part) + 1 :]
    return source is not used[0] or any(other.part in later for other in used)


def _place_of(clause: Clause) -> str:
    return "; ".join([clause.edition.title, *clause.headings, clause.section or ""])


def _bare(sentence: str) -> str:
    return "".join(fold(sentence).split()).rstrip(".。;:")
