"""Reads a sentence as the check needs it: in parts, each with its words, its figures and its negations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import yaml

from citewell.agents.llm.figures import Figure, figures_in
from citewell.retrieval.terms import terms
from citewell.text.folding import HAN, fold, has_chinese

_FIGURE = "\ue000"  # Stands where a figure was.
_BREAK = re.compile(
    rf"(;)|[,:|()。—]| - |、(?=[^{_FIGURE}、]*{_FIGURE})|\b(?:but|unless|if|while|whereas|(?=except\b))\b|但是?|除非"
    rf"|\b(?:and|or) (?=(?:must|may|can|cannot|should|is|are|do|does|will|they|you|it|not|no|never)\b|{_FIGURE})"
    rf"|(?<={_FIGURE} )(?:and|or) (?=[^,]*{_FIGURE})"
)
_NO_NEGATION = re.compile(
    r"\bnot (?:only|even)\b|\bor not\b|\bno matter\b|\bno\."
    r"|是否|能否|与否|有没有|是不是|不[同仅但论管过断久少]|无[线论人]|未来|非常|[得]?不到位"
)
_CONTRACTION = re.compile(r"(?:\b(?:ca|wo))?n't\b|\bcannot\b")
_NEGATION = re.compile(
    r"\b(?:not?|never|none|nobody|nothing|neither|without|except|optional"
    r"|prohibit\w*|forbid\w*|ban(?:ned|s)?|disallowed|exclud\w+|exempt\w*|waived|unable|unnecessary|ineligible|refrain)\b"
    r"|\b(?:non-?|un(?=paid|used|approved|authori[sz]ed|available))"
    r"|禁止|严禁|切勿|除外|免于|无法|没有|无[需须]|不[得必予准]|[不未无没勿非]"
)
_ONLY = re.compile(r"\bonly\b|只有|只能|仅限?")
_TOKEN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")
_LIST_ITEM_WORDS = 2


class Word(NamedTuple):
    """Words that may stand for each other share a `key`."""

    key: str
    text: str
    light: bool


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch between commas or conjunctions. `denied` and `only` hold the words after a negation and an "only"."""

    words: tuple[Word, ...]
    figures: tuple[Figure, ...]
    negations: int
    denied: tuple[str, ...]
    only: frozenset[str]
    after_semicolon: bool

    @property
    def content(self) -> set[str]:
        return {word.key for word in self.words if not word.light}

    @property
    def keys(self) -> set[str]:
        return {word.key for word in self.words}


class Lexicon(NamedTuple):
    light: frozenset[str]
    keys: dict[str, str]
    opposites: frozenset[tuple[str, str]]
    particular: list[str]
    general: list[str]


def content_words(text: str) -> set[str]:
    return {key for part in parts_of(text) for key in part.content}


def parts_of(sentence: str) -> list[Part]:
    text = _CONTRACTION.sub(" not", fold(sentence).replace("’", "'")).replace(_FIGURE, "")
    text = text.replace("第二年", "次年").replace("第二天", "次日")
    figures = figures_in(text)
    for start, end in (figure.cue for figure in figures if figure.cue):
        text = text[:start] + " " * (end - start) + text[end:]
    for figure in reversed(figures):
        text = f"{text[: figure.start]} {_FIGURE} {text[figure.end :]}"
    text = re.sub(rf"(?<={_FIGURE} )[之以]?[前后]", r"\g<0> ", text)  # Or the segmenter may join it to the next word.
    remaining = iter(figures)
    parts = (
        _part(piece, tuple(next(remaining) for _ in range(piece.count(_FIGURE))), after_semicolon)
        for piece, after_semicolon in _pieces(re.sub(" +", " ", text))
    )
    return _rejoined([part for part in parts if part.words or part.figures or part.negations])


def _rejoined(parts: list[Part]) -> list[Part]:
    """In "Sharing it, even with IT, is prohibited", the last part negates the first."""
    if len(parts) < 2 or parts[-1].content or parts[-1].figures or parts[0].negations:
        return parts
    return [replace(parts[0], negations=parts[-1].negations), *parts[1:-1], replace(parts[-1], negations=0)]


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """An item of an English list stays with what is said of it, as in "Tips, fines and laundry are not covered"."""
    start, after_semicolon = 0, False
    for stop in _BREAK.finditer(text):
        piece = text[start : stop.start()]
        is_item = stop[0] == "," and piece.isascii() and len(piece.split()) <= _LIST_ITEM_WORDS
        if not is_item:
            yield piece, after_semicolon
            start, after_semicolon = stop.end(), bool(stop[1]) or (after_semicolon and not piece.strip())
    yield text[start:], after_semicolon


def _part(text: str, figures: tuple[Figure, ...], after_semicolon: bool) -> Part:
    stated, *negated = _NEGATION.split(_NO_NEGATION.sub(" ", text))
    text = " ".join([stated, *negated])
    denied, only = _content_of(negated), _content_of(_ONLY.split(text)[1:])[:2]
    return Part(tuple(_words(text)), figures, len(negated), tuple(denied), frozenset(only), after_semicolon)


def _content_of(pieces: list[str]) -> list[str]:
    return [word.key for piece in pieces for word in _words(piece) if not word.light]


def _words(text: str) -> Iterator[Word]:
    for token in _TOKEN.findall(text):
        yield from _chinese_words(token) if has_chinese(token) else [_word(token)]


def _chinese_words(run: str) -> Iterator[Word]:
    import rjieba  # Its dictionary takes a moment to load, and English text has no need of it.

    for token in rjieba.cut(run):
        cuts = ([token[:n], token[n:]] for n in range(1, len(token)))
        known = (pieces for pieces in ([token], *cuts) if all(map(_is_known, pieces)))
        yield from map(_word, next(known, [token]))


def _is_known(text: str) -> bool:
    return text in lexicon().light or text in lexicon().keys


def _word(text: str) -> Word:
    stem = _stem(text)
    key = lexicon().keys.get(stem, stem)
    return Word(key, text, stem in lexicon().light or key in ("must", "may", "befor", "after"))


def _stem(word: str) -> str:
    return word if has_chinese(word) else next(iter(terms(word)), word)


@cache
def lexicon() -> Lexicon:
    lists = yaml.safe_load(Path(__file__).with_name("lexicon.yaml").read_text(encoding="utf-8"))
    groups = [list(map(_stem, line.split())) for line in lists["same"].splitlines()]
    keys = {stem: group[0] for group in groups for stem in group}
    rivals = [[keys.get(stem, stem) for stem in map(_stem, line.split())] for line in lists["opposite"].splitlines()]
    opposites = frozenset(pair for line in rivals for pair in permutations(line, 2))
    light = frozenset(map(_stem, lists["light"].split()))
    return Lexicon(light, keys, opposites, lists["particular"].split(), lists["general"].split())
