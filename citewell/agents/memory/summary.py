"""A conversation in brief. It is made of the person's own words, so it never holds a document's."""

from collections.abc import Sequence
from typing import Literal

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


def summarise(exchanges: Sequence[tuple[str, str, Status]]) -> Summary:
    """Each exchange is a question, and the agent and the status of its answer."""
    topics: list[str] = []
    task: Task | None = None
    for question, agent, status in exchanges:
        if agent != "chat" and status in ("answered", "not_found"):
            topics.append(question[:_LONGEST_TOPIC])
        task = _task_after(task, question, agent, status)
    return Summary(topics=tuple(dict.fromkeys(topics))[-_MOST_TOPICS:], open_task=task)


def _task_after(task: Task | None, question: str, agent: str, status: Status) -> Task | None:
    waits = status in ("needs_input", "needs_confirmation")
    kind = task.kind if task else None
    if agent == "ticket":
        return (task if kind == "ticket" else Task(kind="ticket", request=question)) if waits else None
    if agent == "fault":
        return task if waits and kind == "fault" else Task(kind="fault", request=question)
    if waits:
        return Task(kind="comparison" if agent == "compare" else "clarification", request=question)
    return task if kind == "ticket" else None  # A draft outlasts a question in between.
