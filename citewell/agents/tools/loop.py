"""Lets a language model pick tools, step by step. It may read; a write ends the run as a proposal. Every run ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from citewell.agents.tools.registry import Call, Registry, bound
from citewell.agents.tools.tool import Tool
from citewell.domain import Principal
from citewell.errors import CitewellError, UnavailableError

MOST_STEPS = 5


class Wish(NamedTuple):
    """A call as the model spelled it, not yet checked. `arguments` should be JSON."""

    tool: str
    arguments: str


class Step(NamedTuple):
    """`result` is what the model is told: the tool's words, or why the call was refused."""

    wish: Wish
    result: str


class Picker(Protocol):
    """A model at work on one answer. It holds the limits on time and tokens, and past them it picks nothing."""

    deadline: float
    trusted: bool

    def pick(self, message: str, tools: Sequence[Tool[Any]], steps: Sequence[Step]) -> Wish | None: ...


@dataclass
class Outcome:
    """What the tools said, in their own words. The model's own words are never shown."""

    results: list[tuple[Call, str]] = field(default_factory=list)
    proposal: Call | None = None


def use_tools(message: str, registry: Registry, picker: Picker, *, agent: str, reader: Principal) -> Outcome:
    tools, outcome, refusals = registry.offered_to(agent, reader), Outcome(), 0
    steps: list[Step] = []
    while tools and len(steps) < MOST_STEPS and refusals < 2 and (wish := picker.pick(message, tools, steps)):
        try:
            call = bound(tools, *wish, reader=reader)
            if call.tool.kind == "write":
                return Outcome(outcome.results, call)
            if any(call == earlier for earlier, _ in outcome.results):
                break
            result = registry.read(call, deadline=picker.deadline)
        except UnavailableError:
            break
        except CitewellError as refusal:
            refusals += 1
            steps.append(Step(wish, f"Refused: {refusal}"))
            continue
        outcome.results.append((call, result))
        if call.tool.roles and not picker.trusted:
            break  # What only some roles may see is restricted, like a passage.
        steps.append(Step(wish, result))
    return outcome
