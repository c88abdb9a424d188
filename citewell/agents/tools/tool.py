"""What a tool declares about itself, and what it is told when it runs."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from citewell.domain import Principal, fold_role
from citewell.errors import SettingsError

Arguments = TypeVar("Arguments", bound=BaseModel)

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")  # What OpenAI's API takes as a function's name.


@dataclass(frozen=True, slots=True)
class Context:
    """`reader` comes from the credential, never from an argument. `action_id` serves a write as an idempotency key."""

    reader: Principal
    action_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Tool(Generic[Arguments]):
    """A `read` runs at once and may be retried. A `write` runs only on a person's confirmation, and at most once."""

    name: str
    description: str
    arguments: type[Arguments]
    run: Callable[[Arguments, Context], str]
    kind: Literal["read", "write"]
    agents: Collection[str] = ("ticket",)
    """Of `ticket`, `policy` and `fault`. Only the first can ask for a confirmation, so only it may write."""
    roles: Collection[str] = ()
    """Any one of these. Empty: everyone who is signed in."""
    seconds: float = 10
    phrases: Collection[str] = ()
    """Regular expressions that call the tool without a language model. Their named groups are the arguments."""
    for_models: bool = True
    """Whether a language model may pick it."""
    check: Callable[[Arguments, Context], bool] | None = None
    """Reads a write back. Success is reported only if it returns true."""

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name) or self.kind not in ("read", "write"):
            raise SettingsError(
                f"The tool '{self.name}' is not well declared.",
                "Its name is 1 to 64 letters, digits, `_` or `-`, and its kind is 'read' or 'write'.",
            )
        if any(isinstance(several, str) for several in (self.agents, self.roles, self.phrases)):
            raise SettingsError(f"The agents, roles and phrases of '{self.name}' must be lists.", "Add the brackets.")
        if not set(self.agents) <= ({"ticket"} if self.kind == "write" else {"ticket", "policy", "fault"}):
            raise SettingsError(
                f"The tool '{self.name}' names an agent that cannot use it.",
                "A read may name 'ticket', 'policy' and 'fault'; a write only 'ticket'.",
            )

    def is_open_to(self, agent: str, reader: Principal) -> bool:
        return agent in self.agents and (not self.roles or not reader.roles.isdisjoint(map(fold_role, self.roles)))
