"""The `policy` and `fault` specialists. They search alike, and differ in what they make of the clause."""

from dataclasses import replace

from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.routing.intents import Intent
from citewell.agents.specialists import chat, quoting
from citewell.agents.specialists.research import Research
from citewell.agents.specialists.tickets import offer, offer_if_unfixed, problem_of
from citewell.agents.specialists.workings import Workings
from citewell.domain import Query, Turn
from citewell.retrieval.retriever import Finding
from citewell.store.catalogue import Clause
from citewell.store.snapshot import Scope

_TURNS_FOR_A_REWRITE = 5
_WORTH_A_LOOK = 0.1


class Answering:
    def __init__(self, research: Research, workings: Workings) -> None:
        self._research = research
        self._workings = workings

    def answer(self, request: Request, scope: Scope) -> Reply:
        rewritten = _rewritten(request)
        finding = self._research.find(request, scope, rewritten) if rewritten else None
        if not (finding and finding.quotes):
            finding, rewritten = self._research.find(request, scope), None
        if not finding.quotes:
            return _not_found(request, finding, scope)
        is_fault = _is_fault(request, finding.quotes[0].clause)
        lines = quoting.with_whole_entry(finding.quotes) if is_fault else quoting.with_provisos(finding.quotes)
        reply = Reply("fault" if is_fault else "policy", "answered", tuple(lines), leading=tuple(finding.quotes))
        if request.model:
            reply = _written(reply, request, rewritten.query if rewritten else request.text, finding)
        if is_fault:
            return replace(reply.adding(offer_if_unfixed(request, finding.quotes[0])), problem=problem_of(request))
        return reply.adding(*self._for_this_person(request, finding, scope))

    def _for_this_person(self, request: Request, finding: Finding, scope: Scope) -> list[Line]:
        lines = self._workings.lines(request, finding, today=scope.snapshot.today())
        if bearing := [fact for fact in request.facts if fact.value in finding.quotes[0].text]:
            lines.append(Line(chat.recalled(request, bearing)))
        return lines


def _is_fault(request: Request, clause: Clause) -> bool:
    """The clause that answers knows better than the router."""
    if request.intent is Intent.FAULT:
        return clause.edition.kind != "policy"
    return clause.edition.kind == "fault" and quoting.is_an_entry(clause)


def _not_found(request: Request, finding: Finding, scope: Scope) -> Reply:
    text = request.words("I found no answer in the documents that you can read.", "在您可以查阅的文件中没有找到答案。")
    if contact := scope.snapshot.contact:
        text += request.words(" Please contact: ", "请联系：") + contact
    related = tuple(hit.passage() for hit in finding.near if hit.score >= _WORTH_A_LOOK)
    if request.intent is Intent.FAULT:
        return Reply("fault", "not_found", (Line(text), offer(request)), related=related, problem=problem_of(request))
    return Reply("policy", "not_found", (Line(text),), related=related)


def _rewritten(request: Request) -> Query | None:
    """A follow-up as a model restates it, from the recent turns and the topics that came before them."""
    history, summary = request.context.history[-_TURNS_FOR_A_REWRITE:], request.context.summary
    if not (request.model and history):
        return None
    recent = "\n".join(turn.content for turn in history)
    older = [topic for topic in summary.topics if topic not in recent] if summary else []
    turns = [Turn(role="user", content="\n".join(older)), *history] if older else history
    with request.trace.step("rewrite", request.text) as step:
        text = request.model.rewrite(request.text, turns)
        step.outcome = "used" if text else "not used"
    return Query(query=text, as_of=request.as_of) if text else None


def _written(extractive: Reply, request: Request, question: str, finding: Finding) -> Reply:
    assert request.model
    with request.trace.step("write") as step:
        written = request.model.write(question, finding.hits)
        step.outcome = written if isinstance(written, str) else "used"
    if isinstance(written, str):
        return replace(extractive, repeatable=False)  # The model may do better next time.
    line = Line(written.text, tuple(written.quotes), is_marked=True)
    return replace(extractive, lines=(line,), leading=(), drew_on=written.drew_on)
