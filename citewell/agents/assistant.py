"""Answers a question and records the answer."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue
from typing import NamedTuple

from citewell.agents.desk import HelpDesk
from citewell.agents.memory.conversations import Conversations, new_answer_id
from citewell.agents.memory.facts import Facts
from citewell.agents.request import Request
from citewell.agents.restricted import restricted_in
from citewell.agents.routing.router import Router
from citewell.agents.specialists.research import Research
from citewell.agents.specialists.tickets import Ticketing
from citewell.agents.team import Team
from citewell.agents.tools import Registry
from citewell.agents.tools.calculator import CALCULATOR
from citewell.agents.trace import Roles, Trace, TracedAnswer
from citewell.agents.triage import Triage
from citewell.domain import Answer, Principal, Question, Value
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.store.store import Store
from citewell.store.trail import search_settings

_TURNS_KEPT = 8
_STREAMS_AT_ONCE = 128


class Progress(Value):
    """A step of the trace has begun."""

    step: str


class Record(NamedTuple):
    """All that the trail keeps of an answer. Whoever may not read the passages that it `drew_on` is not shown it."""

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
            from citewell.agents.llm.model import LanguageModel  # Slow to import, and optional.

            self._model = LanguageModel(settings, store, models)
        research = Research(retriever, store.catalogue)
        ticketing = Ticketing(self.desk, research)
        self._triage = Triage(Router(settings, store.catalogue, retriever, models), ticketing)
        self._team = Team(store, research, ticketing, self.desk.registry)
        self._streams = ThreadPoolExecutor(_STREAMS_AT_ONCE, thread_name_prefix="stream")

    def ask(self, question: Question, *, reader: Principal, on_step: Callable[[str], object] | None = None) -> Answer:
        answer, drew_on, made_with = self._answer(question, reader, Trace(on_step))
        self.facts.heed(question.question, reader=reader)
        self._store.answers.record(question, answer, reader=reader, made_with=made_with, drew_on=drew_on)
        return answer.plain()

    def stream(self, question: Question, *, reader: Principal) -> Iterator[Progress | Answer]:
        """Progress as it is made, and then the answer. That is recorded even if nobody waits for it."""
        begun: SimpleQueue[str | None] = SimpleQueue()
        asking = self._streams.submit(copy_context().run, lambda: self.ask(question, reader=reader, on_step=begun.put))
        asking.add_done_callback(lambda _: begun.put(None))
        yield from (Progress(step=step) for step in iter(begun.get, None))
        yield asking.result()

    def rehearse(self, question: Question, *, reader: Principal, before: int | None = None) -> Record:
        """Answers afresh and stores nothing. `before` cuts the conversation off at that place in the trail."""
        return self._answer(question, reader, Trace(), rehearsal=True, before=before)

    def warm(self) -> None:
        self.rehearse(Question(question="你好"), reader=Principal.operator())

    def close(self) -> None:
        self._streams.shutdown()
        if self._model:
            self._model.close()

    def _answer(
        self, question: Question, reader: Principal, trace: Trace, *, rehearsal: bool = False, before: int | None = None
    ) -> Record:
        context = self.conversations.context(question, reader=reader, before=before)
        message = Request(
            text=question.question,
            reader=reader,
            as_of=question.as_of,
            context=context,
            facts=self.facts.with_those_in(question.question, reader=reader),
            trace=trace,
            model=self._model.for_answer(reader) if self._model else None,
            rehearsal=rehearsal,
        )
        reply = self._team.answer(self._triage.requests(message))
        drew_on, tool_roles = self._repeated_in_record(question, message)
        answer = TracedAnswer(
            **dict(reply.answer(new_answer_id(context.conversation_id, reader), context.conversation_id)),
            steps=tuple(trace.steps),
            asked_before=tuple(turn for turn in question.history if turn.role == "user")[-_TURNS_KEPT:],
            problem=reply.problem,
            tool_roles=tuple(sorted(trace.tool_roles | tool_roles)),
        )
        return Record(answer, reply.passage_keys | drew_on, self._made_with(message))

    def _repeated_in_record(self, question: Question, message: Request) -> tuple[frozenset[int], frozenset[Roles]]:
        """The passages and the tools whose words a record may hold outside its answer. They close it as citations do.

        It holds the question, into which anything can be pasted. It also holds what was searched for, and where that
        is not the question's own words, they came from the conversation.
        """
        searched = [step.input for step in message.trace.steps if step.name == "search" and step.input]
        borrowed = [words for words in searched if words not in message.text]
        earlier = [turn.content for turn in question.history[-_TURNS_KEPT:]] if borrowed else []
        pasted = restricted_in("\n".join([message.text, *borrowed, *earlier]), self._store, reader=message.reader)
        if borrowed:
            return message.context.drew_on | pasted, message.context.tool_roles
        return frozenset(pasted), frozenset()

    def _made_with(self, message: Request) -> dict[str, object]:
        made_with = search_settings(self._settings, self._store.catalogue.snapshot().embedder)
        if message.model:
            recorded = {"llm_model", "llm_fallback_model", "llm_instructions", "llm_trusted"}
            made_with |= self._settings.model_dump(include=recorded)
            made_with["usage"] = message.model.usage.model_dump()
        return made_with
