"""Answers a question and records the answer."""

from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from citewell.agents.calculator import CALCULATOR
from citewell.agents.desk import HelpDesk
from citewell.agents.memory.conversations import Context, Conversations, new_answer_id
from citewell.agents.memory.facts import Facts, facts_in, to_forget
from citewell.agents.replies import Reply
from citewell.agents.request import Request
from citewell.agents.review.faq import Faq
from citewell.agents.routing.router import Router
from citewell.agents.specialists.editions import Editions
from citewell.agents.specialists.research import Research
from citewell.agents.specialists.tickets import Tickets
from citewell.agents.specialists.workings import Workings
from citewell.agents.team import Team
from citewell.agents.tools import Registry
from citewell.agents.tools.restricted import restricted_in
from citewell.agents.trace import Trace, TracedAnswer
from citewell.agents.triage import Triage
from citewell.domain import Answer, Principal, Question, Value
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.store.store import Store
from citewell.store.trail import search_settings

if TYPE_CHECKING:
    from citewell.agents.workflow import Runner

_USER_TURNS_KEPT = 8


class Progress(Value):
    """A step of the trace has begun."""

    step: str


class Rehearsal(NamedTuple):
    """All that would have been recorded."""

    answer: TracedAnswer
    drew_on: frozenset[int]
    made_with: dict[str, object]


class Assistant:
    def __init__(self, settings: Settings, store: Store, retriever: Retriever, models: Models) -> None:
        self._settings = settings
        self._store = store
        self.conversations = Conversations(store)
        self.facts = Facts(store.database)
        self.desk = HelpDesk(settings, store, Registry.installed(CALCULATOR))
        self._model = None
        if settings.llm_base_url:
            from citewell.agents.llm import LanguageModel  # Its client is slow to import.

            self._model = LanguageModel(settings, store, models)
        research = Research(retriever, store.catalogue)
        tickets = Tickets(self.desk, research)
        self._triage = Triage(Router(settings, store.catalogue, retriever, models), tickets)
        self._team = Team(research, Editions(store.catalogue), Workings(self.desk.registry), tickets, Faq(store))
        self._runner: Runner | None = None
        self._starting = Lock()

    def ask(self, question: Question, *, reader: Principal) -> Answer:
        message = self._message(question, reader, self.conversations.context(question, reader=reader))
        return self._recorded(question, message, self._reply(message))

    def stream(self, question: Question, *, reader: Principal) -> Iterator[Progress | Answer]:
        """Progress as it is made, and then the answer, once it is checked and recorded."""
        begun: SimpleQueue[str | None] = SimpleQueue()
        message = self._message(question, reader, self.conversations.context(question, reader=reader), begun.put)
        running = self._workflow().submit(message)
        running.add_done_callback(lambda _: begun.put(None))
        yield from (Progress(step=step) for step in iter(begun.get, None))
        yield self._recorded(question, message, running.result())

    def rehearse(self, question: Question, *, reader: Principal, before: int | None = None) -> Rehearsal:
        """Answers afresh and stores nothing. `before` cuts the conversation off at that place in the trail."""
        context = self.conversations.context(question, reader=reader, before=before)
        message = self._message(question, reader, context, rehearsal=True)
        reply = self._reply(message)
        return Rehearsal(_traced(question, message, reply), reply.passage_keys, self._made_with(message))

    def warm(self) -> None:
        """Called when a server starts."""
        self._workflow()
        self.rehearse(Question(question="你好"), reader=Principal.operator())

    def close(self) -> None:
        """Called when the knowledge base closes."""
        if self._runner:
            self._runner.close()
        if self._model:
            self._model.close()

    def _workflow(self) -> "Runner":
        from citewell.agents.workflow import AnswerWorkflow, Runner  # Slow to import, and one command seldom needs it.

        with self._starting:
            self._runner = self._runner or Runner(AnswerWorkflow(self._triage, self._team))
            return self._runner

    def _reply(self, message: Request) -> Reply:
        """A lone request has nothing to run beside it, and a workflow's run would double what the agents cost."""
        requests = self._triage.requests(message)
        return self._workflow().submit(message, requests).result() if requests[1:] else self._team.answer(requests[0])

    def _message(
        self,
        question: Question,
        reader: Principal,
        context: Context,
        on_step: Callable[[str], object] | None = None,
        *,
        rehearsal: bool = False,
    ) -> Request:
        facts = {fact.kind: fact for fact in (*self.facts.of(reader), *facts_in(question.question))}
        return Request(
            text=question.question,
            reader=reader,
            as_of=question.as_of,
            context=context,
            facts=tuple(facts.values()),
            trace=Trace(on_step),
            model=self._model.for_answer(reader) if self._model else None,
            rehearsal=rehearsal,
        )

    def _recorded(self, question: Question, message: Request, reply: Reply) -> Answer:
        for fact in facts_in(question.question):
            self.facts.note(fact, reader=message.reader)
        for fact in to_forget(question.question, message.facts) or ():
            self.facts.forget(fact.kind, reader=message.reader)
        traced = _traced(question, message, reply)
        made_with = self._made_with(message)
        # The record holds the question, so restricted words pasted into that close it as a citation would.
        drew_on = reply.drew_on | restricted_in(question.question, self._store, reader=message.reader)
        self._store.answers.record(question, traced, reader=message.reader, made_with=made_with, drew_on=drew_on)
        return traced.plain()

    def _made_with(self, message: Request) -> dict[str, object]:
        made_with = search_settings(self._settings, self._store.catalogue.snapshot().embedder)
        if message.model:
            recorded = {"llm_model", "llm_fallback_model", "llm_instructions", "llm_trusted"}
            made_with |= self._settings.model_dump(include=recorded)
            made_with["usage"] = message.model.usage.model_dump()
        return made_with


def _traced(question: Question, message: Request, reply: Reply) -> TracedAnswer:
    conversation_id = message.context.conversation_id
    answer = reply.answer(new_answer_id(conversation_id, message.reader), conversation_id)
    asked_before = [turn for turn in question.history if turn.role == "user"][-_USER_TURNS_KEPT:]
    steps = tuple(message.trace.steps)
    return TracedAnswer(**dict(answer), steps=steps, asked_before=tuple(asked_before), problem=reply.problem)
