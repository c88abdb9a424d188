"""A conversation in brief. It is made of the person's own words, so it never holds a document's."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from citewell.domain import Status, Value

_MOST_TOPICS = 10
_LONGEST_TOPIC = 120


class Task(Value):
    """What is unfinished, and the request that began it."""

    kind: Literal["clarification", "comparison", "fault", "ticket"]
    request: str


class Summary(Value):
    topics: tuple[str, ...]
    open_task: Task | None


class Outcome(NamedTuple):
    """What came of one message. `problem` is the part of it that told of a fault."""

    question: str
    agent: str
    status: Status
    problem: str | None


def summarise(outcomes: Sequence[Outcome]) -> Summary:
    topics: list[str] = []
    task: Task | None = None
    for outcome in outcomes:
        if outcome.agent != "chat" and outcome.status in ("answered", "not_found"):
            topics.append(outcome.question[:_LONGEST_TOPIC])
        task = _task_after(task, outcome)
    return Summary(topics=tuple(dict.fromkeys(topics))[-_MOST_TOPICS:], open_task=task)


def _task_after(task: Task | None, outcome: Outcome) -> Task | None:
    question, agent, status, problem = outcome
    waits = status in ("needs_input", "needs_confirmation")
    kind = task.kind if task else None
    if agent == "ticket":
        return (task if kind == "ticket" else Task(kind="ticket", request=question)) if waits else None
    if problem:
        return Task(kind="fault", request=problem)
    if waits:
        return Task(kind="comparison" if agent == "compare" else "clarification", request=question)
    # A draft outlasts a question in between, and a fault outlasts "thanks, I will try that".
    return task if kind == "ticket" or (kind, agent) == ("fault", "chat") else None
