"""One message's way through the desk: parse, knowledge base, act, check."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from sqlalchemy import Row

from citewell.agents.desk import HelpDesk, intents, wording
from citewell.agents.desk.actions import AGENT
from citewell.agents.desk.details import (
    amended,
    describes,
    details_in,
    missing_from,
    reports_trouble,
    stated_in,
    verbatim_details,
)
from citewell.agents.desk.drafts import Draft, Stage
from citewell.agents.desk.records import Details, Ticket
from citewell.agents.desk.tickets import UNFINISHED
from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.restricted import strike_restricted
from citewell.agents.tools import Call
from citewell.agents.tools.loop import use_tools
from citewell.domain import Action, Status
from citewell.errors import CitewellError, UnavailableError
from citewell.retrieval.retriever import Finding
from citewell.text.folding import has_chinese, units

Step = Callable[[], Reply]

_MOST_LISTED = 10
_LONGEST_BARE_DETAIL = 12


class Dialogue:
    """`consult` asks the documents about a problem. A rehearsal takes its message as the first of a conversation."""

    def __init__(self, desk: HelpDesk, request: Request, consult: Callable[[str], Finding]) -> None:
        self.desk = desk
        self.message, self.reader = request.text, request.reader
        self.conversation_id, self.history = request.context.conversation_id, request.context.history
        self.model, self.rehearsal = request.model, request.rehearsal
        self._consult = cache(consult)

    def is_for_the_desk(self) -> bool:
        """Whatever the router thinks. It writes nothing.

        It is so for a yes, a no or a detail that the desk waits for, for "chase it" after the desk spoke of a ticket,
        and for a tool's phrase. An unrelated question in between is not, and leaves the draft or the proposal open.
        """
        return self._next_step() is not None or self._phrased_call() is not None

    def reply(self, *, offered_for: str | None = None) -> Reply:
        """`offered_for` is the problem for which the last answer offered a ticket, in the person's own words."""
        if offered_for:
            self._keep("offered", details_in(offered_for))
        try:
            step = self._next_step() or self._begin
            return step()
        except UnavailableError:
            raise
        except CitewellError as refusal:
            return _saying("needs_input", str(refusal))

    # Going on from what the desk last said.

    def _next_step(self) -> Step | None:
        return self._step_that_waits() or self._step_about_the_last_ticket()

    def _step_about_the_last_ticket(self) -> Step | None:
        said = self.history[-1].content if self.history and self.history[-1].role == "assistant" else ""
        spoken_of = set(re.findall(r"\bT-\d+", said, re.ASCII))
        intent = intents.follow_up_in(self.message) if spoken_of and not intents.intent_of(self.message) else None
        if intent and (own := spoken_of.intersection(ticket.id for ticket in self.desk.tickets.own(self.reader))):
            return lambda: self._about_tickets(intent, own.pop() if len(own) == 1 else None)
        return None

    def _step_that_waits(self) -> Step | None:
        draft, action = self._draft, self._action
        if not (last := draft or action):
            return None
        assent = intents.assent_in(self.message, to=self._proposal.tool if self._proposal and not draft else "")
        # After another answer, "ok" or "no" may be about that one, and a few bare words may be a new question.
        at_once = not self.desk.drafts.talked_since(last.created_at, self.reader)
        if assent == "no":
            return self._drop if (at_once if draft else self._proposal) else None
        if draft:
            return self._step_of(draft, agreed=assent is not None and at_once, at_once=at_once)
        if action and action.state != "cancelled" and (assent == "yes" or (assent and at_once and self._proposal)):
            return lambda: self._confirm(action.id)
        if self._proposal and self._proposal.tool == "open_ticket" and at_once and self._corrects():
            return self._correct
        return None

    def _step_of(self, draft: Draft, *, agreed: bool, at_once: bool) -> Step | None:
        if draft.stage == "offered":
            return (lambda: self._open(draft.details, advise=False)) if agreed else None
        if draft.stage != "asking":
            named = intents.ticket_named_in(self.message, bare=True)
            points_to_one = named or (at_once and stated_in(self.message) and not reports_trouble(self.message))
            is_reply = points_to_one and intents.intent_of(self.message) in (None, "status") and self._is_statement
            return (lambda: self._about_tickets(draft.stage, named)) if is_reply else None
        if agreed:
            return lambda: self._open(draft.details, advise=False, ask=False)
        gives_detail = stated_in(self.message) or (at_once and self._could_be_detail(draft.details))
        if gives_detail and self._is_statement and not intents.intent_of(self.message):
            return lambda: self._complete(draft.details)
        return None

    def _could_be_detail(self, details: Details) -> bool:
        return describes(self.message) and (not details.summary or len(units(self.message)) <= _LONGEST_BARE_DETAIL)

    def _corrects(self) -> bool:
        """A new device with its own trouble is another problem, not a correction."""
        stated = stated_in(self.message)
        is_new_problem = "device" in stated and reports_trouble(self.message)
        return bool(stated) and self._is_statement and not is_new_problem and not intents.intent_of(self.message)

    def _complete(self, details: Details) -> Reply:
        asked_for, fuller = missing_from(details), amended(details, self.message)
        if asked_for and asked_for != "summary" and not stated_in(self.message):
            fuller = fuller.model_copy(update={asked_for: self.message})
        is_first_account = asked_for == "summary"
        return self._open(fuller, advise=is_first_account, ask=is_first_account)

    def _correct(self) -> Reply:
        assert self._proposal
        self.desk.actions.cancel(self._proposal.id, reader=self.reader)
        return self._open(amended(Details(**self._proposal.arguments), self.message), advise=False, ask=False)

    def _confirm(self, action_id: str) -> Reply:
        decision = self.desk.actions.confirm(action_id, reader=self.reader)
        with_support = decision.ticket and decision.ticket.status in UNFINISHED
        return _saying("handed_off" if with_support else "small_talk", decision.text)

    def _drop(self) -> Reply:
        if self._draft:
            self.desk.drafts.drop(self.conversation_id, self.reader)
        elif self._proposal:
            self.desk.actions.cancel(self._proposal.id, reader=self.reader)
        return _saying("small_talk", wording.DROPPED(self._chinese))

    # A new request.

    def _begin(self) -> Reply:
        is_bare = not (stated_in(self.message) or reports_trouble(self.message))
        intent = intents.intent_of(self.message) or (intents.follow_up_in(self.message) if is_bare else None)
        if phrased := self._phrased_call():
            return self._call(self.desk.registry.bind(*phrased, agent=AGENT, reader=self.reader))
        if intents.assent_in(self.message):
            return _saying("small_talk", wording.NOTHING_WAITS(self._chinese))
        if intent in ("status", "chase_ticket", "close_ticket"):
            return self._about_tickets(intent, intents.ticket_named_in(self.message))
        if intent == "human":
            return self._hand_off(self._with_earlier())
        if intent is None and (used := self._use_tools()):
            return used
        if informed := self._inform(intent):
            return informed
        if intent == "open_ticket" or reports_trouble(self.message):
            return self._open(details_in(self._with_earlier()), advise=self._draft is None)
        return self._hand_off(self.message)

    def _inform(self, intent: intents.Intent | None) -> Reply | None:
        """For someone who wants to know, and has not asked for anything to be done."""
        declines = intents.declines_a_ticket(self.message)
        if not (declines or intents.asks_how(self.message) or (intent is None and not self._is_statement)):
            return None
        if quotes := self._consult(self.message).quotes:
            return Reply(AGENT, "answered", tuple(map(Line.quoting, quotes)))
        return _saying("small_talk", wording.DROPPED(self._chinese)) if declines else None

    def _with_earlier(self) -> str:
        """The message, after the problem that it points back to if it describes none itself."""
        if describes(self.message) and intents.intent_of(self.message) != "human":
            return self.message
        told = [turn.content for turn in self.history if turn.role == "user" and not intents.intent_of(turn.content)]
        told += [self._draft.details.summary] if self._draft else []
        problems = [text for text in told[-3:] if describes(text) and not intents.assent_in(text)]
        troubles = [text for text in problems if reports_trouble(text)]
        return "\n".join(dict.fromkeys([*(troubles or problems)[-1:], self.message]))

    def _open(self, details: Details, *, advise: bool, ask: bool = True) -> Reply:
        finding = self._consult(details.summary) if details.summary else Finding([], [], [])
        details = self._cleared(details, finding)
        missing = missing_from(details)
        if missing and (ask or missing == "summary"):
            self._keep("asking", details)
            reply = _saying("needs_input", wording.ASK[missing](self._chinese))
        else:
            reply = self._propose("open_ticket", details.model_dump(), wording.in_full(details, self._chinese))
        if not (advise and finding.quotes):
            return reply
        advice = Line.quoting(finding.quotes[0], f"{wording.MAY_HELP(self._chinese)}\n")
        return replace(reply, lines=(advice, *map(Line.quoting, finding.quotes[1:]), *reply.lines))

    def _about_tickets(self, intent: str, named: str | None) -> Reply:
        own = self.desk.tickets.own(self.reader)
        live = [ticket for ticket in own if ticket.status != "closed"]
        meant = [ticket for ticket in own if ticket.id == named] if named else live
        if not (named or meant) and intent == "status":
            meant = own[:1]
        if not meant:
            return _saying("not_found", (wording.NO_SUCH_TICKET if named else wording.NO_TICKETS)(self._chinese))
        if intent == "status" or meant[0].status == "closed":
            return _saying("small_talk", self._listed(meant))
        for field, value in stated_in(self.message).items():
            meant = [ticket for ticket in meant if getattr(ticket, field) == value] or meant
        if len(meant) > 1:
            self._keep("chase_ticket" if intent == "chase_ticket" else "close_ticket", Details(summary=self.message))
            return _saying("needs_input", wording.WHICH_TICKET(self._chinese, tickets=self._listed(meant)))
        return self._propose(intent, {"ticket": meant[0].id}, self._listed(meant))

    def _use_tools(self) -> Reply | None:
        if not self.model:
            return None
        outcome = use_tools(self.message, self.desk.registry, self.model, agent=AGENT, reader=self.reader)
        if outcome.proposal:
            return self._call(outcome.proposal)
        return _saying("small_talk", "\n\n".join(result for _, result in outcome.results)) if outcome.results else None

    def _call(self, call: Call) -> Reply:
        if call.tool.kind == "write":
            return self._propose(call.tool.name, call.arguments.model_dump(mode="json", by_alias=True), str(call))
        try:
            return _saying("small_talk", self.desk.registry.read(call))
        except UnavailableError:
            return self._hand_off(self.message)

    # All that the desk writes before a confirmation.

    def _keep(self, stage: Stage, details: Details) -> None:
        if not self.rehearsal:
            self.desk.drafts.keep(stage, details, self.conversation_id, self.reader)

    def _propose(self, tool: str, arguments: Mapping[str, object], what: str) -> Reply:
        summary = wording.PROPOSE.get(tool, wording.PROPOSE_TOOL)(self._chinese, what=what)
        action = Action(id=secrets.token_hex(12), tool=tool, summary=summary)
        if not self.rehearsal:
            self.desk.drafts.drop(self.conversation_id, self.reader)
            action = self.desk.actions.propose(
                action, arguments, conversation_id=self.conversation_id, reader=self.reader, chinese=self._chinese
            )
        return replace(_saying("needs_confirmation", wording.CONFIRM(self._chinese, summary=summary)), action=action)

    def _hand_off(self, request: str) -> Reply:
        details = self._cleared(verbatim_details(request), self._consult(request))
        number = "T-…" if self.rehearsal else self.desk.tickets.hand_off(details, by=self.reader).id
        return _saying("handed_off", wording.HANDED_OFF(self._chinese, id=number, summary=details.summary))

    def _cleared(self, details: Details, finding: Finding) -> Details:
        """People paste what they were shown, and support may not have the role to read it."""
        found = [hit.clause for hit in (*finding.hits, *finding.near)]
        summary = strike_restricted(details.summary, self.desk.store, reader=self.reader, also=found)
        return details if summary == details.summary else verbatim_details(summary)

    def _listed(self, tickets: Sequence[Ticket]) -> str:
        return "\n".join(wording.in_brief(ticket, self._chinese) for ticket in tickets[:_MOST_LISTED])

    def _phrased_call(self) -> tuple[str, dict[str, str]] | None:
        return self.desk.registry.phrased_in(self.message, agent=AGENT, reader=self.reader)

    @cached_property
    def _draft(self) -> Draft | None:
        return None if self.rehearsal else self.desk.drafts.get(self.conversation_id, self.reader)

    @cached_property
    def _action(self) -> Row[Any] | None:
        return None if self.rehearsal else self.desk.actions.latest(self.conversation_id, self.reader)

    @property
    def _proposal(self) -> Row[Any] | None:
        return self._action if self._action and self._action.state == "proposed" else None

    @property
    def _is_statement(self) -> bool:
        return not intents.is_question(self.message)

    @property
    def _chinese(self) -> bool:
        return has_chinese(self.message + (self._draft.details.summary if self._draft else ""))


def _saying(status: Status, text: str) -> Reply:
    return Reply.saying(AGENT, status, text)
