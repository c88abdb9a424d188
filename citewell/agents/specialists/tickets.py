"""The `ticket` specialist: the help desk, and the offer of a ticket that leads to it."""

from dataclasses import replace
from functools import cache

from citewell.agents.desk import HelpDesk, intents, wording
from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.routing.intents import Intent
from citewell.agents.specialists.research import Research
from citewell.domain import LONGEST_QUESTION
from citewell.retrieval.retriever import Finding


class Tickets:
    def __init__(self, desk: HelpDesk, research: Research) -> None:
        self._desk = desk
        self._research = research

    def takes(self, request: Request) -> bool:
        """Whether the desk waits for this message, or it calls one of the desk's tools by a phrase."""
        if request.context.summary and not request.rehearsal:
            return self._desk.takes(request.text, request.context.conversation_id, request.reader)
        return self._desk.registry.phrased_in(request.text, agent="ticket", reader=request.reader) is not None

    def answer(self, request: Request) -> Reply:
        @cache
        def consult(problem: str) -> Finding:
            about = replace(request, text=problem[:LONGEST_QUESTION], context=replace(request.context, history=()))
            finding = self._research.find(about, self._research.scope(about))
            return finding if self._research.confirms(request, finding.quotes) else replace(finding, quotes=[])

        conversation_id, reader = request.context.conversation_id, request.reader
        with request.trace.step("desk", request.text) as step:
            # An offer is stored only once it is taken up, so that an unanswered fault costs no second write.
            if request.intent is Intent.ASSENT and (problem := offered_for(request)):
                self._desk.offer(problem, conversation_id, reader, rehearsal=request.rehearsal)
            reply = self._desk.handle(
                request.text,
                conversation_id,
                reader,
                consult,
                history=request.context.history,
                model=request.model,
                rehearsal=request.rehearsal,
            )
            step.outcome = reply.action.tool if reply.action else reply.status
        return Reply(
            "ticket", reply.status, (Line(reply.text, tuple(reply.quotes), is_marked=True),), action=reply.action
        )


def offer(request: Request) -> Line:
    return Line(request.words(*wording.OFFER))


def after_failed_steps(request: Request) -> Reply:
    regret = Line(request.words("I am sorry that the steps did not help.", "很抱歉，这些步骤没能解决问题。"))
    return Reply("fault", "needs_input", (regret, offer(request)))


def offered_for(request: Request) -> str | None:
    """The problem for which the last answer offered a ticket, if it did."""
    history, summary = request.context.history, request.context.summary
    if not (history and history[-1].role == "assistant" and any(each in history[-1].content for each in wording.OFFER)):
        return None
    if summary:
        return summary.open_task.request if summary.open_task and summary.open_task.kind == "fault" else None
    return next((turn.content for turn in reversed(history) if turn.role == "user"), None)


def is_asked_for(text: str) -> bool:
    """Whether the desk finds in these words something to do."""
    return intents.intent_of(text) is not None and not intents.asks_how(text)
