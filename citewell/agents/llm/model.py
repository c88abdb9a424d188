"""The four things that a language model is asked to do, each within one answer's limits and each with a check."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from citewell.agents.llm import prompts
from citewell.agents.llm.client import Client, Message
from citewell.agents.llm.rewriting import is_a_rewrite
from citewell.agents.llm.support import Judge, UnfaithfulError
from citewell.agents.llm.usage import Meter, Usage
from citewell.agents.llm.written import Written, checked
from citewell.agents.restricted import strike_restricted
from citewell.agents.tools import Tool
from citewell.agents.tools.loop import Step, Wish
from citewell.domain import Principal, Turn
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Hit
from citewell.settings import Settings
from citewell.stages import stage
from citewell.store.catalogue import Clause
from citewell.store.store import Store
from citewell.text.folding import squash
from citewell.text.masking import Masks

_MOST_PASSAGES = 5
_LONGEST_REPLY = 1_024
_BYTES_IN_A_TOKEN = 3
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)


class _NoReplyError(Exception):
    """Says why, for the trace."""


class LanguageModel:
    """One for the process. Each answer asks it through its own `Consultation`."""

    def __init__(self, settings: Settings, store: Store, models: Models) -> None:
        self.settings = settings
        self.store = store
        self.client = Client(settings)
        self.meter = Meter(settings, store.database)
        self.judge = Judge(models, settings.embedder)

    def for_answer(self, reader: Principal) -> "Consultation":
        return Consultation(self, reader)

    def close(self) -> None:
        self.client.close()


class Consultation:
    """The calls for one answer. No method raises because of the model: None means "go on without it"."""

    def __init__(self, model: LanguageModel, reader: Principal) -> None:
        self._model = model
        self._reader = reader
        self._masks = Masks()
        self._spent: list[Usage] = []
        self.trusted = model.settings.llm_trusted
        self.deadline = time.monotonic() + model.settings.llm_answer_seconds

    @property
    def usage(self) -> Usage:
        return sum(self._spent, Usage())

    def rewrite(self, question: str, history: Sequence[Turn]) -> str | None:
        """A follow-up as a question that stands alone. Without history it costs no call."""
        # Earlier answers may quote restricted text, and a caller's own history does not say which do.
        turns = [turn for turn in history if self.trusted or turn.role == "user"]
        if not turns:
            return None
        turns = [Turn(role=turn.role, content=self._cleared(turn.content)) for turn in turns]
        with suppress(_NoReplyError):
            reply = self._say(prompts.to_rewrite(self._cleared(question), turns)).strip('"“” ')
            return reply if is_a_rewrite(reply, question, turns) else None
        return None

    def choose(self, message: str, options: Mapping[str, str]) -> str | None:
        """One of the keys of `options`, whose values say what each is for."""
        with suppress(_NoReplyError):
            reply = squash(self._say(prompts.to_choose(self._cleared(message), options)))
            return reply if reply in options else None
        return None

    def write(self, question: str, hits: Sequence[Hit]) -> Written | str:
        """An answer of which every sentence passed the check against the passage that it cites, or else why not."""
        clauses = [hit.clause for hit in hits[:_MOST_PASSAGES]]
        if not self.trusted and any(clause.restricted for clause in clauses):
            return "A passage is restricted, and the model is not trusted."
        cleared = self._cleared(question, [hit.clause for hit in hits])
        try:
            reply = self._say(prompts.to_write(cleared, clauses, self._model.settings.llm_instructions))
            with stage("check"):
                return checked(reply, clauses, self._model.judge)
        except _NoReplyError as reason:
            return str(reason)
        except UnfaithfulError as fault:
            return f"The written answer was not used: {fault}."

    def pick(self, message: str, tools: Sequence[Tool[Any]], steps: Sequence[Step]) -> Wish | None:
        """The next tool call, for `tools.loop.use_tools`."""
        try:
            reply = self._ask(prompts.to_pick(self._cleared(message), steps), tools=list(map(prompts.declared, tools)))
        except _NoReplyError:
            return None
        if not reply.tool_calls:
            return None
        function = reply.tool_calls[0].function
        arguments = function.arguments if isinstance(function.arguments, str) else json.dumps(function.arguments)
        return Wish(function.name or "", self._masks.restore(arguments))

    def _cleared(self, text: str, found: Sequence[Clause] = ()) -> str:
        return text if self.trusted else strike_restricted(text, self._model.store, reader=self._reader, also=found)

    def _say(self, messages: prompts.Messages) -> str:
        return self._masks.restore(_THINKING.sub("", self._ask(messages).content or "")).strip()

    def _ask(self, messages: prompts.Messages, **more: object) -> Message:
        """The one way out: everything that is sent is masked and counted here."""
        request = {"messages": self._masked(messages), "temperature": 0, "max_tokens": _LONGEST_REPLY, **more}
        size = _tokens_in(json.dumps(request, ensure_ascii=False))
        if self.usage.tokens + size > self._model.settings.llm_answer_tokens or self._model.meter.is_spent():
            raise _NoReplyError("The budget for the model is spent.")
        with stage("language_model"):
            completion = self._model.client.complete(request, deadline=self.deadline)
        if completion is None:
            raise _NoReplyError("The model did not answer.")
        choice, counts = completion.choices[0], completion.usage
        sent = (counts and counts.prompt_tokens) or size
        received = (counts and counts.completion_tokens) or _tokens_in(choice.message.model_dump_json())
        self._spent.append(self._model.meter.record(sent, received))
        if choice.finish_reason in ("length", "content_filter"):
            raise _NoReplyError("The model's reply was cut short.")  # Its last words may have been the exception.
        return choice.message

    def _masked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._masked(each) for key, each in value.items()}
        return [self._masked(each) for each in value] if isinstance(value, list) else self._masks.hide(value)


def _tokens_in(text: str) -> int:
    """An estimate, for the budget before a call and for a server that reports no counts."""
    return len(text.encode(errors="replace")) // _BYTES_IN_A_TOKEN + 1
