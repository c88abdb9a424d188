"""Sends each request in a message to an agent. In doubt it searches, since a search costs little and may answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock

from citewell.agents.phrasing import asks, clauses
from citewell.agents.routing.intents import Classifier, Intent
from citewell.agents.routing.splitting import Parts, points_back, possible_parts
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.stages import stage
from citewell.store.catalogue import Catalogue
from citewell.text.folding import units

SEARCHING = (Intent.POLICY, Intent.FAULT)
SMALL_TALK = (Intent.GREETING, Intent.THANKS, Intent.FAREWELL, Intent.ABOUT)
FOLLOW_UPS = (Intent.ASSENT, Intent.REPLY, Intent.UNHELPED, Intent.UNCLEAR)

_HINT, _LEAST_SCORE, _PLAIN_SCORE = 0.15, 0.3, 0.5
# How far an intent must lead the searching ones. A comparison falls back to a plain search, so it needs little.
_LEAD = 0.1
_LEAD_OF_COMPARE = 0.03
_LEAD_IN_DIALOGUE = 0.3
_LONGEST_REMARK = 16
_LONGEST_COMPARISON = 60
_LONGEST_TICKET = 120
_CLOSEST_DISTINCT, _CLOSEST_OTHERS = 0.85, 0.25


@dataclass(frozen=True, slots=True)
class Route:
    """`rival` is an intent that scored best but did not lead by enough; a language model may break that tie."""

    text: str
    intent: Intent
    scores: Mapping[Intent, float]
    rival: Intent | None = None

    @property
    def strength(self) -> float:
        return _strengths(self.scores, self.text).get(self.intent, 0)

    @property
    def hints_at_a_ticket(self) -> bool:
        return self.scores[Intent.TICKET] >= _HINT and len(units(self.text)) <= _LONGEST_TICKET


class Router:
    def __init__(self, settings: Settings, catalogue: Catalogue, retriever: Retriever, models: Models) -> None:
        self._embed = retriever.embed
        self._embedder: Callable[[], str] = lambda: catalogue.snapshot().embedder or settings.embedder
        self._models = models
        self._cache = settings.model_cache
        self._classifiers: dict[str, Classifier] = {}
        self._loading = Lock()

    def routes(self, message: str, *, in_dialogue: bool = False) -> list[Route]:
        """One route for each request. Within a dialogue a part may lean on earlier turns, so fewer are split."""
        parts = possible_parts(message)
        if parts and (parts.distinct or not in_dialogue) and (routes := self._apart(message, parts)):
            return routes
        route = self._route(message, in_dialogue=in_dialogue)
        is_remark = route.intent in (*SMALL_TALK, Intent.UNCLEAR)
        if is_remark and (question := self._question_within(message, in_dialogue=in_dialogue)):
            return [replace(route, intent=question.intent)]
        return [route]

    def classifier(self) -> Classifier:
        embedder = self._embedder()
        with self._loading:
            if embedder not in self._classifiers:
                embed = partial(self._models.embed_queries, embedder=embedder)
                self._classifiers[embedder] = Classifier(embed, embedder=embedder, cache=self._cache)
            return self._classifiers[embedder]

    def _route(self, text: str, *, in_dialogue: bool = False) -> Route:
        classifier, vector = self.classifier(), self._embed(text)
        with stage("route"):
            scores = classifier.scores(text, vector)
        searching = max(SEARCHING, key=scores.__getitem__)
        strengths = _strengths(scores, text)
        if not strengths:
            return Route(text, searching, scores)
        best = max(strengths, key=lambda intent: (strengths[intent], scores[intent]))
        lead = strengths[best] - scores[searching]
        needed = _LEAD_OF_COMPARE if best is Intent.COMPARE else _LEAD_IN_DIALOGUE if in_dialogue else _LEAD
        if strengths[best] >= _LEAST_SCORE and lead >= needed:
            return Route(text, best, scores)
        return Route(text, searching, scores, rival=best if lead > 0 else None)

    def _question_within(self, remark: str, *, in_dialogue: bool) -> Route | None:
        """Warm words can drown a short question beside them, so each clause is heard alone."""
        for route in (self._route(clause, in_dialogue=in_dialogue) for clause in clauses(remark)):
            is_plain = route.intent in SEARCHING and route.scores[route.intent] >= _PLAIN_SCORE
            if is_plain or (asks(route.text) and route.intent not in (*SMALL_TALK, Intent.UNCLEAR)):
                return route
        return None

    def _apart(self, message: str, parts: Parts) -> list[Route] | None:
        first, second = self._route(parts.first), self._route(parts.second)
        for ticket, other in ((first, second), (second, first)):
            if ticket.intent is Intent.TICKET and (other.intent is Intent.TICKET or not asks(other.text)):
                return [replace(ticket, text=message)]  # The other part is what the ticket is about.
        if points_back(parts.second) or (points_back(parts.first) and not parts.distinct):
            return None  # Both parts are about one thing.
        closeness = self.classifier().closeness(self._embed(parts.first), self._embed(parts.second))
        if closeness > (_CLOSEST_DISTINCT if parts.distinct else _CLOSEST_OTHERS):
            return None
        return [first, second] if _is_request(first) and _is_request(second) else None


def _is_request(route: Route) -> bool:
    if route.intent is Intent.POLICY:
        return asks(route.text)
    return route.intent in (Intent.FAULT, Intent.COMPARE, Intent.TICKET)


def _strengths(scores: Mapping[Intent, float], text: str) -> dict[Intent, float]:
    """The intents other than a plain search that a message of this shape can have. Small talk pools its scores."""
    length = len(units(text))
    longest = {Intent.COMPARE: _LONGEST_COMPARISON, Intent.TICKET: _LONGEST_TICKET}
    strengths = {intent: scores[intent] for intent in longest if length <= longest[intent]}
    if length <= _LONGEST_REMARK and not any(map(str.isdigit, text)):  # A code or a figure is something to look up.
        strengths |= {intent: scores[intent] for intent in FOLLOW_UPS}
        strengths |= dict.fromkeys(SMALL_TALK, sum(scores[intent] for intent in SMALL_TALK))
    return strengths
