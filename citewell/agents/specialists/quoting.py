"""Words an answer from quotes alone. The retriever's quotes stay as they are and are cited first."""

import re
from collections.abc import Callable, Iterator, Sequence

from citewell.agents.replies import Line
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import Clause
from citewell.text.folding import fold, units
from citewell.text.sentences import Span, sentence_spans

_LONGEST_ENTRY = 250
_MOST_PROVISOS = 3
_PROVISO = re.compile(
    r"^但|除外|除非|不适用|不得|不予|[还另]须|\b(?:unless|except|only if|provided that|(?:does|do) not apply)\b"
    r"|^(?:however|but)\b|\b(?:is|are) not (?:eligible|paid|allowed|covered)\b|\balso needs?\b"
)
_STEP = re.compile(
    r"^(?:step )?\(?\d{1,2}[.)、:]|^(?:cause|remedy|solution|resolution|warning|原因|处理|解决|警告)\w{0,2}:"
)


def with_provisos(quotes: Sequence[Quote]) -> list[Line]:
    """A rule comes with the conditions and exceptions that its clause attaches."""
    return _completed(quotes, lambda clause: _sentences(clause, _PROVISO)[:_MOST_PROVISOS])


def with_whole_entry(quotes: Sequence[Quote]) -> list[Line]:
    """A fault's entry comes whole, cause and steps in order; of a long one, only the cause and the steps."""

    def wanted(clause: Clause) -> list[Span]:
        return sentence_spans(clause.text) if len(units(clause.text)) <= _LONGEST_ENTRY else _sentences(clause, _STEP)

    return _completed(quotes, wanted)


def whole(clause: Clause) -> Quote:
    return Quote(clause, Span(0, len(clause.text)))


def is_an_entry(clause: Clause) -> bool:
    return bool(_sentences(clause, _STEP))


def _completed(quotes: Sequence[Quote], wanted: Callable[[Clause], list[Span]]) -> list[Line]:
    """The best clause comes first, in reading order and with what is `wanted` of it. The other quotes follow."""
    best = quotes[0].clause
    own = [quote for quote in quotes if quote.clause.key == best.key]
    own += [Quote(best, span) for span in _unquoted(wanted(best), own, best.text)]
    others = [quote for quote in quotes if quote.clause.key != best.key]
    return [Line.quoting(quote) for quote in (*sorted(own, key=lambda quote: quote.span), *others)]


def _unquoted(sentences: list[Span], quotes: Sequence[Quote], text: str) -> Iterator[Span]:
    """Neighbouring sentences make one stretch."""
    run: Span | None = None
    for span in sentences:
        if any(quote.span.start < span.end and span.start < quote.span.end for quote in quotes):
            continue
        if run and text[run.end : span.start].strip():
            yield run
            run = None
        run = Span(run.start if run else span.start, span.end)
    if run:
        yield run


def _sentences(clause: Clause, form: re.Pattern[str]) -> list[Span]:
    return [span for span in sentence_spans(clause.text) if form.search(fold(span.of(clause.text)))]
