"""What the grammar of a message shows, apart from its topic."""

import re

from citewell.retrieval.terms import terms
from citewell.text.folding import fold, has_chinese, units

_ASKS = re.compile(
    r"\?|\b(?:what|how|which|who|when|why|where)\b|^\W*(?:is|are|do|does|did|can|could|may|must|should|will|am) \w"
    r"|吗|呢|多少|多久|几[天点号个次年]|什么|怎[么样]|哪|如何|是否|能否|能不能|可不可以"
)
_CLAUSE_END = re.compile(r"(?<=[,.;!?，。；！？])")
_FRAME_OF_A_QUESTION = re.compile(
    r"\b(?:many|much|long|days?|get|need|please)\b"
    r"|多[少久]|几[天点号个次年]?|为?什么|怎[么样]办?|哪[些里个]?|如何|[是能]否|可以|需要|应该|请问|一下|[的了吗呢是有能我]"
)


def asks(text: str) -> bool:
    return _ASKS.search(fold(text)) is not None


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text) if units(clause)]


def topic_terms(text: str) -> set[str]:
    """The terms that say what a text is about. A lone Chinese character says too little."""
    found = terms(_FRAME_OF_A_QUESTION.sub(" ", fold(text)))
    return {term.replace(" ", "") for term in found if len(term) > 1 or not has_chinese(term)}
