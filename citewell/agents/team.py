"""Hands each request to its specialist, through the answer cache and the check of its citations."""

from collections.abc import Sequence
from dataclasses import replace

from citewell.agents.cache import Cache
from citewell.agents.replies import Reply
from citewell.agents.request import Request
from citewell.agents.review.faq import Faq
from citewell.agents.routing.intents import Intent
from citewell.agents.specialists import chat, tickets
from citewell.agents.specialists.answering import Answering
from citewell.agents.specialists.compare import Compare
from citewell.agents.specialists.editions import Editions
from citewell.agents.specialists.notices import Notices
from citewell.agents.specialists.research import Research
from citewell.agents.specialists.tickets import Ticketing
from citewell.agents.specialists.workings import Workings
from citewell.agents.tools import Registry
from citewell.errors import UnavailableError
from citewell.store.snapshot import Scope
from citewell.store.store import Store

_ANSWERS_KEPT = 1_024
_TRIES = 3


class Team:
    def __init__(self, store: Store, research: Research, ticketing: Ticketing, registry: Registry) -> None:
        editions = Editions(store.catalogue)
        self._research = research
        self._answering = Answering(research, Workings(registry))
        self._compare = Compare(editions, research)
        self._notices = Notices(editions, research)
        self._ticketing = ticketing
        self._faq = Faq(store)
        self._cache: Cache[Reply] = Cache(_ANSWERS_KEPT)

    def answer(self, requests: Sequence[Request]) -> Reply:
        if len(requests) == 1:
            return self._answer(requests[0])
        from citewell.agents.workflow import SideBySide  # Slow to import, and few messages ask for two things.

        return SideBySide(requests, self._answer).reply()

    def _answer(self, request: Request) -> Reply:
        if request.is_doubtful and (searched := self._checked(_as_a_question(request))).quotes:
            return searched
        match request.intent:
            case Intent.POLICY | Intent.FAULT | Intent.COMPARE:
                return self._ticketing.with_lookups(self._checked(request), request)
            case Intent.TICKET | Intent.ASSENT:
                return self._ticketing.answer(request)
            case Intent.UNHELPED:
                return tickets.after_failed_steps(request)
            case Intent.UNCLEAR:
                return chat.question_back(request)
            case _:
                return chat.small_talk(request)

    def _checked(self, request: Request) -> Reply:
        """A sync can change a passage between the search and the check; then the search is made again."""
        for _ in range(_TRIES):
            scope = self._research.scope(request)
            approved = self._faq.answer(request, scope)
            reply = self._notices.added_to(approved, request, scope) if approved else self._cached(request, scope)
            if self._research.confirms(request, reply.quotes):
                return reply
        raise UnavailableError("The answer's quotes do not match the stored documents.", "Ask again in a moment.")

    def _cached(self, request: Request, scope: Scope) -> Reply:
        if request.rehearsal or request.context.history:  # A history is seldom the same twice.
            return self._from_documents(request, scope)
        asked = request.text, request.intent, request.as_of, request.facts, request.context.summary
        if reply := self._cache.get(scope, asked):
            with request.trace.step("cache", request.text) as step:
                step.outcome = reply.status
            return reply
        reply = self._from_documents(request, scope)
        if reply.repeatable:
            self._cache.put(scope, asked, reply)
        return reply

    def _from_documents(self, request: Request, scope: Scope) -> Reply:
        if request.intent is Intent.COMPARE and (comparison := self._compare.answer(request, scope)):
            return comparison
        reply = self._answering.answer(request, scope)
        if request.intent is Intent.COMPARE:
            reply = self._compare.explained(reply, request, scope)
        return self._notices.added_to(reply, request, scope)


def _as_a_question(doubtful: Request) -> Request:
    """After an answer of ours, a pleasantry searched with its history would only bring that answer again."""
    history = () if doubtful.context.summary else doubtful.context.history
    return replace(doubtful, intent=Intent.POLICY, context=replace(doubtful.context, history=history))
