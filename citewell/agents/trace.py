"""The steps that made an answer, with their inputs, scores and times. It holds passages' ids, never their text."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import BaseModel, Field

from citewell import stages
from citewell.domain import Answer, Turn, fold_role

_LONGEST_INPUT = 300

Roles = tuple[str, ...]
"""Any one of these."""


class Step(BaseModel):
    name: str
    input: str | None = None
    outcome: str | None = None
    scores: dict[str, float] = Field({}, description="By intent.")
    passages: dict[str, float] = Field({}, description="Scores by passage id.")
    stages: dict[str, float] = Field({}, description="Milliseconds spent in each inner stage.")
    ms: float = 0


class TracedAnswer(Answer):
    """An answer as the trail keeps it.

    `asked_before` is the person's own side of a history that the caller sent, for a replay. The other side is not
    kept: it may quote documents, and nothing says which, so a purge could not find it. `problem` is the person's own
    words for the fault that the answer is about. `tool_roles` has the roles of each restricted tool that it drew on.
    """

    steps: tuple[Step, ...] = ()
    asked_before: tuple[Turn, ...] = ()
    problem: str | None = None
    tool_roles: tuple[Roles, ...] = ()

    def plain(self) -> Answer:
        return Answer(**{name: getattr(self, name) for name in Answer.model_fields})


_current: ContextVar[tuple["Trace", Step] | None] = ContextVar("step", default=None)


class Trace:
    def __init__(self, on_step: Callable[[str], object] | None = None) -> None:
        self.steps: list[Step] = []
        self.tool_roles: set[Roles] = set()
        self._on_step = on_step

    @contextmanager
    def step(self, name: str, given: str | None = None) -> Iterator[Step]:
        step = Step(name=name, input=given and given[:_LONGEST_INPUT])
        self.steps.append(step)
        if self._on_step:
            self._on_step(name)
        started, token = time.perf_counter(), _current.set((self, step))
        try:
            yield step
        finally:
            _current.reset(token)
            step.ms = round(1_000 * (time.perf_counter() - started), 2)


def note_tool_roles(roles: Iterable[str]) -> None:
    """The answer that is being made draws on a tool that needs one of these roles."""
    if (current := _current.get()) and (needed := tuple(sorted(map(fold_role, roles)))):
        trace, _ = current
        trace.tool_roles.add(needed)


def _note_stage(name: str, seconds: float) -> None:
    if current := _current.get():
        _, step = current
        step.stages[name] = round(step.stages.get(name, 0) + 1_000 * seconds, 2)


stages.listeners.append(_note_stage)
