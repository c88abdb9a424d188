"""Turns a message into requests, weighing what the router hears against where the conversation stands."""

from dataclasses import replace

from citewell.agents.desk.intents import assent_in
from citewell.agents.memory.facts import is_about_memory, is_only_facts, spelled_out
from citewell.agents.phrasing import asks
from citewell.agents.request import Request
from citewell.agents.routing.intents import Intent
from citewell.agents.routing.router import FOLLOW_UPS, SEARCHING, SMALL_TALK, Route, Router
from citewell.agents.specialists import tickets
from citewell.agents.specialists.tickets import Ticketing
from citewell.domain import LONGEST_QUESTION, MOST_TURNS, Turn
from citewell.text.folding import units

_SCORES_KEPT = 3
_FAIRLY_SURE, _SURE = 0.55, 0.75
_PURPOSES = {
    Intent.POLICY: "A question about rules, facts or how to do something.",
    Intent.FAULT: "Something does not work, and the person wants the cause or a fix.",
    Intent.COMPARE: "What changed between editions of a document, or why.",
    Intent.TICKET: "Asks to open, check, chase or close a support ticket, or to reach a person.",
}


class Triage:
    def __init__(self, router: Router, ticketing: Ticketing) -> None:
        self._router = router
        self._ticketing = ticketing

    def requests(self, message: Request) -> list[Request]:
        with message.trace.step("route", message.text) as step:
            if expected := self._expected(message):
                requests = [replace(message, intent=expected)]
            else:
                routes = self._router.routes(message.text, in_dialogue=bool(message.context.history))
                requests = _in_sequence([self._request(message, route) for route in routes])
                best = sorted(routes[0].scores.items(), key=lambda scored: -scored[1])[:_SCORES_KEPT]
                step.scores = {intent: round(score, 3) for intent, score in best}
            step.outcome = ", ".join(request.intent for request in requests)
        return requests

    def _expected(self, message: Request) -> Intent | None:
        """The intent of a message that needs no router."""
        if tickets.offered_for(message) and (assent := assent_in(message.text)):
            return Intent.REPLY if assent == "no" else Intent.ASSENT
        if is_about_memory(message.text):
            return Intent.REPLY
        if self._ticketing.takes(message):
            return Intent.TICKET
        is_ours = message.context.summary or not message.context.history
        return Intent.REPLY if is_ours and is_only_facts(message.text) else None

    def _request(self, message: Request, route: Route) -> Request:
        route = _untied(message, route)
        text = spelled_out(route.text, message.facts)[:LONGEST_QUESTION]
        request = replace(message, text=text, intent=_in_context(message, route))
        return replace(request, is_doubtful=self._is_doubtful(request, route))

    def _is_doubtful(self, request: Request, route: Route) -> bool:
        if request.intent in SMALL_TALK:
            return route.strength < (_SURE if _is_our_question_open(request) else _FAIRLY_SURE)
        if request.intent is not Intent.TICKET or route.strength >= _SURE:
            return False
        is_faint = route.strength < _FAIRLY_SURE and not tickets.is_asked_for(route.text)
        return is_faint or self._ticketing.lacks_what_is_meant(request)


def _is_our_question_open(request: Request) -> bool:
    """In a caller's own history, where the message is likelier to answer that question than to make small talk."""
    last = () if request.context.summary else request.context.history[-1:]
    return any(turn.role == "assistant" and turn.content.rstrip().endswith(("?", "？")) for turn in last)


def _in_sequence(requests: list[Request]) -> list[Request]:
    """A second question may lean on the first, as in "What is the fee? Also, can I pay by card?"."""
    first, *others = requests
    if not (others and first.intent is others[0].intent is Intent.POLICY):
        return requests
    history = (*first.context.history, Turn(role="user", content=first.text))[-MOST_TURNS:]
    return [first, replace(others[0], context=replace(first.context, history=history))]


def _untied(message: Request, route: Route) -> Route:
    """The desk's own reading of the words breaks a tie first, and then a model's."""
    if route.hints_at_a_ticket and tickets.is_asked_for(route.text):
        return replace(route, intent=Intent.TICKET)
    if message.model and route.rival in _PURPOSES:
        options = {intent.value: _PURPOSES[intent] for intent in (route.intent, route.rival)}
        return replace(route, intent=Intent(message.model.choose(route.text, options) or route.intent))
    return route


def _in_context(message: Request, route: Route) -> Intent:
    """`ASSENT` comes back only for an offer that is taken up, and `REPLY` only where a nod is answer enough."""
    history, summary = message.context.history, message.context.summary
    task = summary.open_task.kind if summary and summary.open_task else None
    if task == "comparison" and route.intent in SEARCHING and not asks(route.text):
        return Intent.COMPARE
    if task == "fault" and route.intent in SEARCHING and tickets.tells_nothing_new(route.text):
        return Intent.FAULT
    if route.intent in SMALL_TALK and assent_in(route.text) == "no":
        return Intent.REPLY
    if route.intent not in FOLLOW_UPS:
        return route.intent
    if route.intent is Intent.UNHELPED and summary and summary.topics:
        return Intent.UNHELPED
    is_a_nod = route.intent is Intent.ASSENT and not (task or asks(route.text))
    if summary and (is_a_nod or assent_in(route.text)):
        return Intent.REPLY  # We asked nothing, so it only acknowledges our answer.
    if not (units(route.text) and (history or task == "clarification")):
        return Intent.UNCLEAR
    return Intent.FAULT if task == "fault" else Intent.POLICY
