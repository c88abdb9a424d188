"""The `ticket` specialist: the help desk, and the offer of a ticket that leads to it."""

import re
from dataclasses import replace
from functools import partial

from citewell.agents.desk import HelpDesk, intents, wording
from citewell.agents.desk.dialogue import Dialogue
from citewell.agents.phrasing import topic_terms
from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.routing.intents import Intent
from citewell.agents.specialists.research import Research
from citewell.agents.tools.loop import use_tools
from citewell.agents.trace import note_tool_roles
from citewell.domain import LONGEST_QUESTION
from citewell.retrieval.retriever import Finding, Quote
from citewell.text.folding import fold

_IF_UNFIXED = "If this does not fix it, I can open a ticket.", "如果仍未解决，我可以帮您提交工单。"
_ABOUT_ANY_FAULT = re.compile(
    r"\b(?:fix|solve|repair|cause|mean|happen|step|next|else|try|thank|ok)\w*|处理|解决|修理?|原因|步骤|意思|然后|谢谢|那"
)


class Ticketing:
    def __init__(self, desk: HelpDesk, research: Research) -> None:
        self._desk = desk
        self._research = research

    def takes(self, request: Request) -> bool:
        """Whether the desk waits for this message, or it calls one of the desk's tools by a phrase."""
        if request.context.summary and not request.rehearsal:
            return self._dialogue(request).is_for_the_desk()
        return self._desk.registry.phrased_in(request.text, agent="ticket", reader=request.reader) is not None

    def lacks_what_is_meant(self, request: Request) -> bool:
        """Whether it speaks of "my ticket" while the person has none here, so that it may be a parking ticket."""
        is_about_one = intents.intent_of(request.text) in ("status", "chase_ticket", "close_ticket")
        return is_about_one and not intents.ticket_named_in(request.text) and not self._desk.tickets.own(request.reader)

    def with_lookups(self, reply: Reply, request: Request) -> Reply:
        """Adds what the operator's tools for this agent say, if a model picks any. It is never cached."""
        registry, reader = self._desk.registry, request.reader
        if not (request.model and registry.offered_to(reply.agent, reader)):
            return reply
        with request.trace.step("tools", request.text) as step:
            results = use_tools(request.text, registry, request.model, agent=reply.agent, reader=reader).results
            step.outcome = ", ".join(call.tool.name for call, _ in results)
        lines = tuple(Line(result) for _, result in results)
        return Reply(reply.agent, "small_talk", lines) if lines and not reply.quotes else reply.adding(*lines)

    def answer(self, request: Request) -> Reply:
        with request.trace.step("desk", request.text) as step:
            # An offer is stored only once it is taken up, so that an unanswered fault costs no second write.
            problem = offered_for(request) if request.intent is Intent.ASSENT else None
            reply = self._dialogue(request).reply(offered_for=problem)
            step.outcome = reply.action.tool if reply.action else reply.status
            # A second "yes" repeats a write's result without calling its tool.
            if action := self._desk.actions.latest(request.context.conversation_id, request.reader):
                note_tool_roles(self._desk.registry.roles_of(action.tool))
        return reply

    def _dialogue(self, request: Request) -> Dialogue:
        return Dialogue(self._desk, request, partial(self._consult, request))

    def _consult(self, request: Request, problem: str) -> Finding:
        about = replace(request, text=problem[:LONGEST_QUESTION], context=replace(request.context, history=()))
        finding = self._research.find(about, self._research.scope(about))
        return finding if self._research.confirms(request, finding.quotes) else replace(finding, quotes=[])


def offer(request: Request) -> Line:
    return Line(request.words(*wording.OFFER))


def offer_if_unfixed(request: Request, remedy: Quote) -> Line:
    return Line(request.words(*_IF_UNFIXED, beside=remedy.text))


def after_failed_steps(request: Request) -> Reply:
    regret = Line(request.words("I am sorry that the steps did not help.", "很抱歉，这些步骤没能解决问题。"))
    topics = request.context.summary.topics if request.context.summary else ()
    problem = _open_fault(request) or next(reversed(topics), request.text)
    return Reply("fault", "needs_input", (regret, offer(request)), problem=problem)


def problem_of(request: Request) -> str:
    """A follow-up such as "how do I fix it?" is still about the fault that was told."""
    return (tells_nothing_new(request.text) and _open_fault(request)) or request.text


def tells_nothing_new(text: str) -> bool:
    return not topic_terms(_ABOUT_ANY_FAULT.sub(" ", fold(text)))


def offered_for(request: Request) -> str | None:
    """The problem for which the last answer offered a ticket. After steps to try, "okay" only acknowledges them."""
    history, summary = request.context.history, request.context.summary
    offers = (*wording.OFFER, *(_IF_UNFIXED if intents.assent_in(request.text) == "yes" else ())) if history else ()
    if not any(history[-1].role == "assistant" and each in history[-1].content for each in offers):
        return None
    if summary:
        return _open_fault(request)
    return next((turn.content for turn in reversed(history) if turn.role == "user"), None)


def is_asked_for(text: str) -> bool:
    """Whether the desk finds in these words something to do."""
    return intents.intent_of(text) is not None and not intents.asks_how(text)


def _open_fault(request: Request) -> str | None:
    task = request.context.summary and request.context.summary.open_task
    return task.request if task and task.kind == "fault" else None
