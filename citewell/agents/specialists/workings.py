"""Works out the amount or the date that a question asks for, from its own figures and those in the quotes."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from citewell.agents.phrasing import topic_terms
from citewell.agents.replies import Line
from citewell.agents.request import Request
from citewell.agents.specialists import quantities
from citewell.agents.specialists.quantities import Rate
from citewell.agents.tools import Registry
from citewell.agents.tools.calculator import CALCULATOR
from citewell.errors import CitewellError
from citewell.retrieval.retriever import Finding, Quote
from citewell.text.folding import fold

_MOST_WORKINGS = 3
_SURE = 0.5
_WANTS_AN_AMOUNT = re.compile(
    r"how much|\b(?:total|maximum|most|calculate|work out|amount|what (?:is|would|will|can))\b|多少|[总一]共|合计|算"
)
_WANTS_A_DAY = re.compile(
    r"\b(?:when|deadline|(?:what|which) (?:day|date)|last day|latest|earliest|due)\b"
    r"|哪一?天|几号|时候|何时|截止|最[晚迟早]"
)
_VARIES = re.compile(r"^(?:and|what about|how about|what if)\b|^那|呢\W*$")
_NAMES_THE_END = re.compile(
    r"\b(?:want|plan|like) to (?:leave|finish)|last day (?:is|will be|to be)|\bleav(?:e|ing) on\b"
)
_LABEL = re.compile(
    r"(?<![a-z])(?:[a-z]\d{1,2}|(?:tier|grade|level|band|zone|class) \w)(?![a-z\d])|[一二三四五\d][线类级档]"
)
_SHARE = re.compile(r"(?P<base>\w+)的(?P<zh>\d+(?:\.\d+)?)[%％]|(?P<en>\d+(?:\.\d+)?)% of (?P<of>(?:\w+ ?){1,4})")


class Workings:
    """Each working shows its inputs and cites the quote that they came from. In doubt there is none."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def lines(self, request: Request, finding: Finding, *, today: date) -> list[Line]:
        asked = fold(f"{request.text}\n{_leaned_on(request)}")
        own = [quote for quote in finding.quotes if quote.clause.key == finding.quotes[0].clause.key]
        is_sure = finding.hits[0].chance >= _SURE  # Many clauses have a time limit, and any fits any date.
        found: list[Line] = []
        try:
            if is_sure and _WANTS_A_DAY.search(asked) and (day := quantities.day_in(request.text, today=today)):
                found += self._dates(request, own, day)
            if _WANTS_AN_AMOUNT.search(asked):
                found += [*self._totals(request, own), *self._shares(request, own)]
        except (CitewellError, ValueError):
            return []  # A figure that is garbled, or past the calculator's range; the quotes still answer.
        lead = request.words("Worked out: ", "计算：")
        return [Line(lead + line.text, line.quotes) for line in found] if len(found) <= _MOST_WORKINGS else []

    def _totals(self, request: Request, quotes: Sequence[Quote]) -> Iterator[Line]:
        counts = quantities.counts_in(request.text)
        once = {c.measure: c for c in counts if sum(other.measure == c.measure for other in counts) == 1}
        rates = {rate: q for q in quotes if once for rate in quantities.rates_in(q.text) if once.keys() & rate.measures}
        for rate in _meant(list(rates), request):
            factors = [once[measure] for measure in rate.measures if measure in once]
            if (times := math.prod(factor.number for factor in factors)) != 1:
                total = self._calculate(request, amount=rate.money.amount, times=times)
                each = rate.money.written(f"{rate.money.amount:,}")
                whose = f" ({rate.phrase})" if len(rates) > 1 else ""
                working = " × ".join([each, *(factor.written for factor in factors)])
                yield Line(f"{working} = {rate.money.written(total)}{whose}", (rates[rate],))

    def _shares(self, request: Request, quotes: Sequence[Quote]) -> Iterator[Line]:
        """A percentage of a base that the question names and gives a sum for."""
        sums = quantities.money_in(request.text)
        for quote in quotes if len(sums) == 1 else ():
            for share in _SHARE.finditer(quote.text):
                if topic_terms(share["of"] or share["base"][-4:]) & topic_terms(request.text):
                    (money,), percent = sums, share["zh"] or share["en"]
                    total = self._calculate(request, amount=money.amount, times=Decimal(percent) / 100)
                    base = money.written(f"{money.amount:,}")
                    yield Line(f"{base} × {percent}% = {money.written(total)}", (quote,))

    def _dates(self, request: Request, quotes: Sequence[Quote], day: date) -> Iterator[Line]:
        periods = {period: quote for quote in quotes for period in quantities.periods_in(quote.text)}
        for period, quote in periods.items():
            count = -period.length if period.is_notice and _NAMES_THE_END.search(fold(request.text)) else period.length
            result = self._calculate(request, start=day, count=count, unit=period.unit)
            caveat = request.words(" (Monday to Friday, without public holidays)", "（按周一至周五计，未计节假日）")
            working = f"{day} {'+' if count > 0 else '−'} {period.written} = {result}"
            yield Line(working + (caveat if period.unit == "working days" else ""), (quote,))

    def _calculate(self, request: Request, **inputs: object) -> str:
        call = self._registry.bind(CALCULATOR.name, {"of": inputs}, agent="policy", reader=request.reader)
        with request.trace.step("tool", " ".join(f"{name}={value}" for name, value in inputs.items())) as step:
            step.outcome = CALCULATOR.name
            return self._registry.read(call)


def _leaned_on(request: Request) -> str:
    """The question before, if this one only varies it: "And for 5 days?"."""
    asked_before = (turn.content for turn in reversed(request.context.history) if turn.role == "user")
    return next(asked_before, "") if _VARIES.search(fold(request.text)) else ""


def _meant(rates: list[Rate], request: Request) -> list[Rate]:
    """The rates whose own words the person used, such as a tier or a grade; with none used, all of them.

    The first phrase also names what all the rates are for, so only a label can single it out.
    """
    earlier = "" if _labels(request.text) else _leaned_on(request)
    told = " ".join([request.text, earlier, *(fact.value for fact in request.facts)])
    for marks_of, candidates in ((_labels, rates), (topic_terms, rates[1:])):
        marks = {rate: marks_of(rate.phrase) for rate in rates}
        own = {rate: marks[rate].difference(*(marks[other] for other in rates if other != rate)) for rate in candidates}
        if meant := [rate for rate in candidates if not _figures_aside(own[rate]).isdisjoint(marks_of(told))]:
            return meant
    return rates


def _labels(text: str) -> set[str]:
    return set(_LABEL.findall(fold(text)))


def _figures_aside(marks: set[str]) -> set[str]:
    return {mark for mark in marks if not mark.isdigit()}
