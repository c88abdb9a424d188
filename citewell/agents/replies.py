"""A reply as a specialist builds it. Its citations are numbered last, so that replies can be merged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from citewell.domain import Action, Answer, Citation, Passage, Status
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import passage_key, public_id
from citewell.text.folding import has_chinese

_LIKE_A_MARK = re.compile(r"\[(\d+)\]")
# A merged reply takes the first of these that a part has: what waits for the person comes first.
_PRECEDENCE: tuple[Status, ...] = (
    "needs_confirmation",
    "needs_input",
    "answered",
    "handed_off",
    "not_found",
    "small_talk",
)


class Line(NamedTuple):
    """A paragraph, and the quotes that back it. One that `is_marked` already says `[n]` for its own nth quote."""

    text: str
    quotes: tuple[Quote, ...] = ()
    is_marked: bool = False

    @classmethod
    def quoting(cls, quote: Quote, lead: str = "") -> Self:
        return cls(lead + quote.text, (quote,))


@dataclass(frozen=True, repr=False)
class Reply:
    """`leading` quotes are cited first, in their order, wherever the lines put them.

    `drew_on` names passages that shaped the reply without being cited. A reply that is not `repeatable` is not cached.
    `problem` is the person's own words for a fault, which a ticket would be about. There is no repr, because
    Workflows would hand it to any tracing handler.
    """

    agent: str
    status: Status
    lines: tuple[Line, ...]
    leading: tuple[Quote, ...] = ()
    related: tuple[Passage, ...] = ()
    action: Action | None = None
    drew_on: frozenset[int] = frozenset()
    repeatable: bool = True
    problem: str | None = None

    @classmethod
    def saying(cls, agent: str, status: Status, text: str) -> Self:
        return cls(agent, status, (Line(text),))

    @property
    def quotes(self) -> list[Quote]:
        used = [quote for line in self.lines for quote in line.quotes]
        return list(dict.fromkeys([*(quote for quote in self.leading if quote in used), *used]))

    @property
    def passage_keys(self) -> frozenset[int]:
        shown = [quote.clause.key for quote in self.quotes] + [passage_key(passage.id) for passage in self.related]
        return self.drew_on.union(shown)

    @property
    def text(self) -> str:
        numbers = {quote: n for n, quote in enumerate(self.quotes, 1)}
        return "\n\n".join(_marked(line, [numbers[quote] for quote in line.quotes]) for line in self.lines)

    def answer(self, answer_id: str, conversation_id: str) -> Answer:
        return Answer(
            id=answer_id,
            conversation_id=conversation_id,
            agent=self.agent,
            status=self.status,
            text=self.text,
            citations=tuple(_citation(n, quote) for n, quote in enumerate(self.quotes, 1)),
            related=self.related,
            action=self.action,
        )

    def adding(self, *lines: Line) -> Self:
        return replace(self, lines=(*self.lines, *lines))


def merge(asked: Sequence[str], replies: Sequence[Reply]) -> Reply:
    """Each reply stands under the request that it answers."""
    chief = min(replies, key=lambda reply: _PRECEDENCE.index(reply.status))
    headings = (Line(("问：" if has_chinese(request) else "Q: ") + request) for request in asked)
    return replace(
        chief,
        lines=tuple(line for heading, reply in zip(headings, replies, strict=True) for line in (heading, *reply.lines)),
        leading=tuple(quote for reply in replies for quote in reply.quotes),
        related=tuple({passage.id: passage for reply in replies for passage in reply.related}.values()),
        drew_on=frozenset(key for reply in replies for key in reply.drew_on),
        problem=next((reply.problem for reply in replies if reply.problem), None),
    )


def _marked(line: Line, numbers: list[int]) -> str:
    """A document's own "[3]" gets wide brackets, so that it is not taken for one of our marks."""
    renumbered = {str(own): f"[{n}]" for own, n in enumerate(numbers, 1)} if line.is_marked else {}
    text = _LIKE_A_MARK.sub(lambda mark: renumbered.get(mark[1], f"［{mark[1]}］"), line.text)
    return f"{text} {''.join(f'[{n}]' for n in numbers)}" if numbers and not line.is_marked else text


def _citation(n: int, quote: Quote) -> Citation:
    return Citation(
        n=n,
        passage_id=public_id(quote.clause.key),
        document=quote.clause.edition.document,
        title=quote.clause.edition.title,
        section=quote.clause.section,
        page=quote.clause.page,
        effective=quote.clause.edition.effective,
        quote=quote.text,
        start=quote.span.start,
    )
