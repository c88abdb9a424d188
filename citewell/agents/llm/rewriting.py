"""Tells a follow-up that was made to stand alone from whatever else a model may reply."""

import re
from collections.abc import Sequence

from citewell.agents.llm.figures import figures_in
from citewell.agents.llm.words import content_words
from citewell.domain import Turn
from citewell.text.folding import fold, has_chinese

_LONGEST_ADDITION = 200
_ONE_QUESTION = re.compile(r"[^\n\[\]?？]+[?？]")


def is_a_rewrite(reply: str, question: str, turns: Sequence[Turn]) -> bool:
    """It is one question, says more than the follow-up and drops none of it, and adds little that nobody said."""
    if len(reply) > len(question) + _LONGEST_ADDITION or not _ONE_QUESTION.fullmatch(reply):
        return False
    said = "\n".join([*(turn.content for turn in turns), question])
    words, asked, known = (content_words(text) for text in (reply, question, said))
    figures, asked_figures, known_figures = (
        {figure.value for figure in figures_in(fold(text))} for text in (reply, question, said)
    )
    return (
        has_chinese(reply) == has_chinese(question)
        and asked_figures <= figures <= known_figures
        and asked < words
        and 3 * len(words - known) <= len(words)
    )
