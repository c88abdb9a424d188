"""Turns a model's reply into an answer whose every sentence is backed by a quote, or refuses all of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from citewell.agents.llm.orders import own_sentences
from citewell.agents.llm.support import Judge, UnfaithfulError
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import Clause
from citewell.text.folding import fold, has_chinese, units
from citewell.text.sentences import Span, sentence_spans

_LONGEST_REPLY = 4_000
_MOST_SENTENCES = 30

_MARK = r"[\[【]\d{1,3}(?:[,，、] ?\d{1,3})*[\]】]"
_MARKS = re.compile(rf"(?: ?{_MARK})+")
_STOP_THEN_MARKS = re.compile(rf"([.!?。！？])((?: ?{_MARK})+)[.。]?")
_LIST_ITEM = re.compile(r"\s*(?:[-*•] |\d{1,2}(?:[.)] |[、）]))")
# A yes or a no is about the question, which no passage can confirm.
_VERDICT = re.compile(r"^(?:yes|no|是的|不是|不?可以|不行|不?能)[,.!，。！] ?", re.IGNORECASE)
_SOURCE = re.compile(rf"^(?:according to (?:passage )?|根据)(?={_MARK})({_MARK})[,，] ?", re.IGNORECASE)
_EXCEPTION = re.compile(r"^(?:but|however|except|unless)\b|\b(?:does|do) not apply\b|^但|除外|不适用")


@dataclass(frozen=True, slots=True)
class Written:
    """Where `text` marks `[n]`, `quotes[n - 1]` supports it. It `drew_on` all passages that the model was given."""

    text: str
    quotes: list[Quote]
    drew_on: frozenset[int]


class _Sentence(NamedTuple):
    """`lead` is what sets it off from the one before: a space, a line break, a bullet."""

    lead: str
    text: str
    cites: list[int]


def checked(reply: str, clauses: Sequence[Clause], judge: Judge) -> Written:
    """Raises `UnfaithfulError`. `clauses` are the passages that the model was given, in that order."""
    sentences = _cited(reply, len(clauses))
    evidence = [judge.evidence(each.text, [clauses[n - 1] for n in each.cites]) for each in sentences]
    for exception in list(_exceptions_left_out([quote for quotes in evidence for quote in quotes])):
        sentences.append(_Sentence("\n", exception.text, []))
        evidence.append([exception])
    spans: dict[Clause, Span] = {}
    for quote in (quote for quotes in evidence for quote in quotes):
        so_far = spans.get(quote.clause, quote.span)
        spans[quote.clause] = Span(min(so_far.start, quote.span.start), max(so_far.end, quote.span.end))
    numbers = {clause: n for n, clause in enumerate(spans, 1)}
    marks = ("".join(dict.fromkeys(f"[{numbers[quote.clause]}]" for quote in quotes)) for quotes in evidence)
    text = "".join(each.lead + _marked(each.text, mark) for each, mark in zip(sentences, marks, strict=True))
    quotes = [Quote(clause, span) for clause, span in spans.items()]
    return Written(text.strip(), quotes, frozenset(clause.key for clause in clauses))


def _cited(reply: str, passages: int) -> list[_Sentence]:
    """A sentence without a mark is held to the next mark, or else to the last. Small models mark nothing at
    all, and are then held to the best passage.
    """
    sentences = list(_sentences(reply)) if len(reply) <= _LONGEST_REPLY else []
    if not 0 < len(sentences) <= _MOST_SENTENCES:
        raise UnfaithfulError("it is empty or too long")
    cites = next((sentence.cites for sentence in reversed(sentences) if sentence.cites), [1])
    for index, sentence in reversed(list(enumerate(sentences))):
        cites = sentence.cites or cites
        if not all(1 <= n <= passages for n in cites):
            raise UnfaithfulError("it cites no passage that it was given")
        sentences[index] = sentence._replace(cites=cites)
    return sentences


def _sentences(reply: str) -> Iterator[_Sentence]:
    reply = re.sub(rf"\n\s*(?={_MARK}\s*$)", " ", reply.replace("**", "").replace("`", ""))
    for line in _STOP_THEN_MARKS.sub(r"\2\1", reply).splitlines():
        bullet = _LIST_ITEM.match(line)
        lead, line = (f"\n{bullet[0].lstrip()}", line[bullet.end() :]) if bullet else ("\n", line)
        for span in sentence_spans(line):
            cites = [int(n) for marks in _MARKS.findall(span.of(line)) for n in re.findall(r"\d+", marks)]
            text = _VERDICT.sub("", _MARKS.sub("", _SOURCE.sub("", span.of(line))).strip())
            if units(text):
                yield _Sentence(lead, text[0].upper() + text[1:], list(dict.fromkeys(cites)))
                lead = "" if has_chinese(text) else " "


def _exceptions_left_out(quotes: Sequence[Quote]) -> Iterator[Quote]:
    """A rule without the exception that follows it is not true, so the exception is added in its own words."""
    for clause in dict.fromkeys(quote.clause for quote in quotes):
        used = {quote.span for quote in quotes if quote.clause == clause}
        for span in own_sentences(clause.text):
            if span > min(used) and span not in used and _EXCEPTION.search(fold(span.of(clause.text))):
                yield Quote(clause, span)


def _marked(sentence: str, marks: str) -> str:
    body = sentence.rstrip(".!。！:：;；")
    return f"{body}{'' if has_chinese(body) else ' '}{marks}{sentence[len(body) :]}"
