"""Works out what a query asks, before anything is searched."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from citewell.domain import Query, Turn
from citewell.retrieval.codes import codes_in
from citewell.retrieval.references import Reference, references_in
from citewell.retrieval.terms import terms
from citewell.store.snapshot import Scope
from citewell.text.dates import without_moment
from citewell.text.folding import clip, fold, has_chinese, units
from citewell.text.sentences import sentence_spans

_LONGEST_GIST = 48  # units
_LONGEST_TURN = 40
_LONGEST_ANSWER = 300
_TURNS_HEARD = 6
_PLAIN_QUESTION = 12  # words
_ASKING = re.compile(r"[?？]\W*$|请问|^(?:how|what|why|where|which|can|is there)\b", re.IGNORECASE)
# Words that can be asked of any subject, and so name none.
_OF_ANY_SUBJECT = frozenset(
    terms(
        "many much long often get need take apply cost limit deadline mean happen work help know tell about more any "
        "fix please thanks ok okay yes no not also am must exception require"
    )
    + """要 需要 可以 能 会 还 多久 几 天 几天 钱 时候 怎么办 怎样 为什么 谁 哪里 请问
    处理 申请 办理 条件 材料 流程 上限 标准 原因 例外 等 内 有没有 是否 最多 至少 几个""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Reading:
    """`gist` is the part of a long question that asks. `turns` are the recent ones, if the question leans on them.

    A date that chooses an edition is left out of all but the `keywords`, where it can only help.
    """

    question: str
    gist: str
    words: tuple[str, ...]
    keywords: tuple[str, ...]
    codes: frozenset[str]
    references: tuple[Reference, ...]
    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, query: Query, scope: Scope) -> Self:
        has_editions = bool(scope.excluded_editions)
        question = without_moment(query.query, today=scope.snapshot.today()) if has_editions else query.query
        synonyms = tuple(_synonyms(question, scope.snapshot.glossary))
        gist = " ".join([_gist(question), *synonyms])
        words = tuple(terms("\n".join([question, *synonyms])))
        recent = [turn for turn in query.history if turn.content.strip()][-_TURNS_HEARD:]
        turns = tuple(Turn(role=turn.role, content=clip(turn.content, _LONGEST_ANSWER)) for turn in recent)
        keywords = words if question == query.query else (*words, *terms(query.query))
        return cls(question, gist, words, keywords, codes_in(gist), tuple(references_in(gist)), turns)

    @cached_property
    def story(self) -> float:
        """0 for a plain question, rising to 1 for an account of what happened."""
        words = len(units(self.question)) * (0.6 if self.in_chinese else 1)
        return min(max(words / _PLAIN_QUESTION - 1, 0) / 2, 1)

    @cached_property
    def gist_words(self) -> tuple[str, ...]:
        return tuple(terms(self.gist))

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The whole words that say what is asked about."""
        return frozenset(word for word in self.gist_words if " " not in word) - _OF_ANY_SUBJECT

    @cached_property
    def earlier(self) -> str:
        return "\n".join(clip(turn.content, _LONGEST_TURN) for turn in self.turns)

    @cached_property
    def earlier_words(self) -> tuple[str, ...]:
        return tuple(terms(self.earlier))

    @cached_property
    def answered_pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(terms(self.last_said("assistant"))))

    @cached_property
    def in_chinese(self) -> bool:
        return has_chinese(self.question)

    def last_said(self, role: str) -> str:
        return next((turn.content for turn in reversed(self.turns) if turn.role == role), "")

    def alone(self) -> Self:
        return replace(self, turns=())


def _gist(question: str) -> str:
    """People open with a subject line, then paste logs or tell a story, and ask somewhere in between."""
    if len(units(question)) <= _LONGEST_GIST:
        return question
    first, *others = (span.of(question) for span in sentence_spans(question))
    asking = [sentence for sentence in others if _ASKING.search(sentence)]
    kept = dict.fromkeys([clip(first, _LONGEST_GIST * 2 // 3) if asking else first, *(asking or others)])
    return clip(" ".join(kept), _LONGEST_GIST)


def _synonyms(question: str, glossary: Iterable[Sequence[str]]) -> Iterable[str]:
    folded = fold(question)
    for group in glossary:
        used = [name for name in group if _is_in(fold(name), folded)]
        if used:
            yield from (name for name in group if name not in used)


def _is_in(name: str, text: str) -> bool:
    return name in text and bool(has_chinese(name) or re.search(rf"(?<![a-z]){re.escape(name)}s?(?![a-z])", text))
