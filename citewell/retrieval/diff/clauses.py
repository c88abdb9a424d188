"""A passage as a comparison sees it: words without spacing, punctuation or label, each tied to its place."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from citewell.domain import Passage
from citewell.text.folding import HAN, fold
from citewell.text.sentences import sentence_spans

Wording = tuple[str, ...]

_NUMERALS = "〇零一二两兩三四五六七八九十百千万萬亿億"
_NUMBER_WORDS = (
    "once twice half one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty "
    "sixty ninety"
)
_FIGURE = (
    r"(?:(?<![\w)])[-−](?=\d))?[$€£¥￥]?\d+(?:[.:．]\d+|,\d{3}(?!\d))*[%％万萬亿億]?"
    rf"|[{_NUMERALS}]+|半|\b(?:{'|'.join(_NUMBER_WORDS.split())})\b"
)
_WORD = re.compile(rf"(?P<figure>{_FIGURE})|[{HAN}]|[^\W\d_{HAN}][^\W_{HAN}]*|[<>≤≥±=%$€£¥￥✓✗√×]|[;；]", re.IGNORECASE)
_SEMICOLONS = ";；"
_LABEL = re.compile(
    rf"\s*(?:第\s*[\d{_NUMERALS}]+\s*[条條章节節编編项項](?:之[{_NUMERALS}]+)?|[(（]\w{{1,3}}[)）]|[{_NUMERALS}]+、"
    r"|(?:article|section|clause|rule|chapter|part|§)\s*(?:\d+(?:\.\d+)*[a-z]?|[ivxlc]+)\b|\d+(?:\.\d+)*(?![\w-])"
    r"|(?:[a-z]|[ivx]+)\.(?=\s|$))",
    re.IGNORECASE,
)


class Word(NamedTuple):
    folded: str
    start: int
    end: int
    is_figure: bool


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A sentence, or the part of one between semicolons: the least that moves when a clause is split."""

    words: tuple[Word, ...]
    wording: Wording


@dataclass(frozen=True, slots=True, eq=False)
class Clause:
    """`label` is its number, if it has one, and `topic` the words of its own heading."""

    passage: Passage
    place: int
    label: Wording
    topic: Wording
    pieces: tuple[Piece, ...]
    wording: Wording


def clause_of(passage: Passage, place: int) -> Clause:
    section = passage.section or ""
    label = found[0] if (found := _LABEL.match(section)) else ""
    heading = passage.headings[-1] if passage.headings and passage.headings[-1].startswith(section) else section
    topic = heading.removeprefix(label) if section else ""
    pieces = _pieces(passage.text, len(label) if passage.text.startswith(label) else 0)
    wording = tuple(word for piece in pieces for word in piece.wording)
    return Clause(passage, place, _wording(label), _wording(topic), pieces, wording)


def _pieces(text: str, start: int) -> tuple[Piece, ...]:
    runs: list[list[Word]] = []
    for sentence in sentence_spans(text):
        runs.append([])
        for found in _WORD.finditer(text, max(start, sentence.start), sentence.end):
            if found[0] in _SEMICOLONS:
                runs.append([])
            else:
                runs[-1].append(Word(_folded(found[0]), *found.span(), found.lastgroup is not None))
    return tuple(Piece(tuple(run), tuple(word.folded for word in run)) for run in runs if run)


def _wording(text: str) -> Wording:
    return tuple(_folded(found[0]) for found in _WORD.finditer(text))


@lru_cache(maxsize=50_000)
def _folded(word: str) -> str:
    return fold(word).replace(",", "")
