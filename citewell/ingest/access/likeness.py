"""Recognises the same words in another place: exactly, by fingerprints, or reworded, by shared pairs of units."""

import re
from functools import lru_cache
from itertools import pairwise

from citewell.store.records import key_of
from citewell.text.folding import fold, units
from citewell.text.sentences import sentence_spans

Pairs = frozenset[tuple[str, str]]

_OPENING_LABEL = re.compile(
    r"^\W*(?:第[^条\n]{1,9}条(?:之.)?|(?:article|section) \w+|\d+(?:\.\d+)+|\d+[.)、]|[一二三四五六七八九十]+[)、])",
    re.M,
)
_SHORTEST_SENTENCE = 6  # units; shorter ones recur by chance
_ALIKE = 0.4


def fingerprints(text: str) -> frozenset[int]:
    """One for the whole text and one for each sentence, whatever their numbering, spacing and script."""
    sentences = (units(body(span.of(text))) for span in sentence_spans(text))
    long_enough = ("".join(sentence) for sentence in sentences if len(sentence) >= _SHORTEST_SENTENCE)
    return frozenset(map(key_of, filter(None, (wording(text), *long_enough))))


def wording(text: str) -> str:
    """Equal for two passages that differ only in their labels."""
    return "".join(units(body(text)))


@lru_cache(4_096)
def pairs(text: str) -> Pairs:
    return frozenset(pairwise(units(body(text))))


def likeness(one: Pairs, other: Pairs) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def rewords(text: str, original: str, rivals: list[str]) -> bool:
    """Whether `text` is, or takes in, another wording of `original` rather than of one of the `rivals`."""
    ours, its = pairs(text), pairs(original)
    if len(ours & its) <= _ALIKE * min(len(ours), len(its)):
        return False
    theirs = [pairs(rival) for rival in rivals]
    distinctive = its.difference(*theirs)
    if len(ours & distinctive) > max(2, _ALIKE * len(distinctive)):
        return True
    return likeness(ours, its) >= max([_ALIKE, *(likeness(ours, rival) for rival in theirs)])


def body(text: str) -> str:
    """Folded, and without its labels."""
    return _OPENING_LABEL.sub("", fold(text))
