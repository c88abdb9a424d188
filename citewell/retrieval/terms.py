"""Turns text into keyword terms, and terms into the sparse vectors with which Qdrant scores BM25."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, filterfalse, pairwise
from threading import Lock
from typing import NamedTuple

import Stemmer

from citewell.text.folding import HAN, fold, has_chinese

K1 = 1.2
B = 0.75
# A constant, because the true average would let hidden text move a reader's scores.
TYPICAL_LENGTH = 100

_PIECE = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:[-_./][^\W_{HAN}]+)*")
_PART = re.compile(r"[^\W_]+")
_STOP_WORDS = frozenset(
    """a an and are as at be been but by can could did do does for from had has have how i if in into is it its me my
    of on or our s should so t that the their them then there these they this to was we were what when where which who
    why will with would you your
    的 了 是 在 和 与 或 及 吗 呢 啊 吧 我 你 他 这 那 有 什么 怎么 如何 哪些 哪个 哪 多少""".split()  # noqa: SIM905
)
_stemmer, _stemming = Stemmer.Stemmer("english"), Lock()


class Sparse(NamedTuple):
    indices: list[int]
    values: list[float]


def terms(text: str) -> list[str]:
    """Words, whole codes, and pairs of Chinese characters, which find a company's own words however they are cut."""
    folded = fold(text)
    return list(chain.from_iterable(map(_any_terms if has_chinese(folded) else _latin_terms, _PIECE.findall(folded))))


def passage_vector(words: list[str]) -> Sparse:
    """BM25's term-frequency half. Qdrant multiplies in the IDF, over what the reader may see."""
    saturation = K1 * (1 - B + B * len(words) / TYPICAL_LENGTH)
    return sparse({word: count * (K1 + 1) / (count + saturation) for word, count in Counter(words).items()})


def sparse(weights: Mapping[str, float]) -> Sparse:
    by_index = {zlib.crc32(word.encode()): weight for word, weight in weights.items()}
    return Sparse(list(by_index), list(by_index.values()))


def _any_terms(piece: str) -> Iterable[str]:
    import rjieba  # Its dictionary takes a moment to load, and English text has no need of it.

    if not has_chinese(piece):
        return _latin_terms(piece)
    return chain(filterfalse(_STOP_WORDS.__contains__, rjieba.cut(piece)), map(" ".join, pairwise(piece)))


@lru_cache(100_000)
def _latin_terms(piece: str) -> tuple[str, ...]:
    parts = _PART.findall(piece)
    with _stemming:
        stems = _stemmer.stemWords([part for part in parts if part not in _STOP_WORDS])
    return (*stems, "".join(parts)) if len(parts) > 1 else tuple(stems)
