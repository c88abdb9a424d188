"""Finds where a message might pass from one request to another. The router decides whether it does."""

import re
from typing import NamedTuple

from citewell.agents.phrasing import topic_terms
from citewell.text.folding import HAN, fold, units
from citewell.text.sentences import sentence_spans

_LONGEST_MESSAGE = 300
_SHORTEST_PART = 3
_MOST_SENTENCES = 2
_LONGEST_BARE_PART = 16
_ANNOUNCED = re.compile(
    r"(?<=[,.;!?，。；！？])\s*"
    r"(?:(?:and |oh,? )?(?:also|separately|by the way|btw|secondly|(?:one more|another) (?:thing|question))\b"
    r"|另外|还有(?![多几哪什没])|還有|此外|顺便|順便|对了|再问一[下个]|其次)[,:，：\s]*|\s+and also\s+",
    re.IGNORECASE,
)
_BARE = re.compile(
    r"(?<=[?？])\s*(?:and\s+)?|,?\s+and\s+(?=(?:what|how|who|when|where|why|which|please|can you)\b)"
    r"|[，；,;]\s*(?:以及|同时|然后|再)|(?:(?<=多少|几天|多久)|(?<=[吗呢])|(?<=怎么办))[，；,;]",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"\b(?:it|its|they|them|those|these|so|then)\b|\b(?:that|this)\W*$|[它这那其此]|上述")
_STORY_BEFORE_A_COMMA = re.compile(rf"[{HAN}].{{4,}}[,。].|(?:\w+ ){{3}}\w+[,.] ")


class Parts(NamedTuple):
    """`distinct`: the wording shows two requests, by "also" or 另外, or by asking the same of two subjects."""

    first: str
    second: str
    distinct: bool


def possible_parts(message: str) -> Parts | None:
    """A long or many-lined message is one story, however many questions it has."""
    if len(message) > _LONGEST_MESSAGE or message.count("\n") > 1:
        return None
    if parts := _halves(message, _ANNOUNCED):
        return Parts(*parts, distinct=True)
    if (parts := _halves(message, _BARE)) and _are_unrelated(*parts):
        first, second = (units(fold(part)) for part in parts)
        return Parts(*parts, distinct=first[:3] == second[:3] or first[-3:] == second[-3:])
    return None


def points_back(text: str) -> bool:
    return _POINTS_BACK.search(fold(text)) is not None


def _halves(message: str, joint: re.Pattern[str]) -> tuple[str, str] | None:
    parts = [part.strip().rstrip(",;，；") for part in joint.split(message) if units(part)]
    if len(parts) == 2 and all(map(_may_be_one_request, parts)):
        return parts[0], parts[1]
    return None


def _may_be_one_request(part: str) -> bool:
    return len(units(part)) >= _SHORTEST_PART and len(sentence_spans(part)) <= _MOST_SENTENCES


def _are_unrelated(first: str, second: str) -> bool:
    are_bare_questions = all(
        topic_terms(part) and len(units(part)) <= _LONGEST_BARE_PART and not _STORY_BEFORE_A_COMMA.search(fold(part))
        for part in (first, second)
    )
    return are_bare_questions and topic_terms(first).isdisjoint(topic_terms(second))
