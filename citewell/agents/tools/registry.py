"""The tools that exist, who may use which, and the one way to run them."""

import logging
import math
import re
import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from citewell.agents.tools.guards import Breaker, back_off, within
from citewell.agents.tools.tool import Context, Tool
from citewell.agents.trace import note_tool_roles
from citewell.domain import Principal
from citewell.errors import CitewellError, InvalidRequestError, NotFoundError, SettingsError, UnavailableError
from citewell.stages import stage

ENTRY_POINTS = "citewell.tools"
READ_TRIES = 3
LONGEST_RESULT = 4_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Call:
    """A tool that this reader may use, with arguments that are valid."""

    tool: Tool[Any]
    arguments: BaseModel
    reader: Principal

    def __str__(self) -> str:
        given = self.arguments.model_dump(mode="json", exclude_none=True)
        return f"{self.tool.name}({', '.join(f'{name}={value!r}' for name, value in given.items())})"


def bound(allowed: Iterable[Tool[Any]], name: str, arguments: Mapping[str, object] | str, *, reader: Principal) -> Call:
    """`arguments` may be JSON. A tool that is not allowed is refused exactly as if it did not exist."""
    tools = {tool.name: tool for tool in allowed}
    if name not in tools:
        raise NotFoundError("There is no such tool.", f"The tools are: {', '.join(tools) or 'none'}.")
    note_tool_roles(tools[name].roles)
    shape = tools[name].arguments
    try:
        valid = shape.model_validate_json(arguments) if isinstance(arguments, str) else shape(**arguments)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, each['loc'])) or 'arguments'}: {each['msg']}" for each in error.errors())
        raise InvalidRequestError(f"{'; '.join(problems)}.", "Correct the arguments.") from error
    return Call(tools[name], valid, reader)


class Registry:
    def __init__(self, tools: Iterable[Tool[Any]]) -> None:
        self._tools: dict[str, Tool[Any]] = {}
        for tool in tools:
            if self._tools.setdefault(tool.name, tool) is not tool:
                raise SettingsError(f"Two tools are named '{tool.name}'.", "Rename or uninstall one.")
        self._breakers = {name: Breaker() for name in self._tools}

    @classmethod
    def installed(cls, *own: Tool[Any]) -> Self:
        """Our own tools, and those that installed packages declare."""
        tools = list(own)
        for point in entry_points(group=ENTRY_POINTS):
            try:
                tool = point.load()
            except Exception as error:
                raise SettingsError(f"The tool {point.value} does not load: {error}", "Mend or remove it.") from error
            if not isinstance(tool, Tool):
                raise SettingsError(f"{point.value} is not a tool.", "Point at a `citewell.agents.tools.Tool`.")
            tools.append(tool)
        return cls(tools)

    def all_roles(self) -> set[str]:
        return {role for tool in self._tools.values() for role in tool.roles}

    def roles_of(self, name: str) -> Collection[str]:
        return self._tools[name].roles if name in self._tools else ()

    def open_to(self, agent: str, reader: Principal) -> list[Tool[Any]]:
        return [tool for tool in self._tools.values() if tool.is_open_to(agent, reader)]

    def offered_to(self, agent: str, reader: Principal) -> list[Tool[Any]]:
        """What a language model may pick from."""
        return [tool for tool in self.open_to(agent, reader) if tool.for_models]

    def bind(self, name: str, arguments: Mapping[str, object] | str, *, agent: str, reader: Principal) -> Call:
        return bound(self.open_to(agent, reader), name, arguments, reader=reader)

    def phrased_in(self, message: str, *, agent: str, reader: Principal) -> tuple[str, dict[str, str]] | None:
        """The name and the arguments of the first tool that has a phrase in this message."""
        for tool in self.open_to(agent, reader):
            for phrase in tool.phrases:
                if found := re.search(phrase, message, re.IGNORECASE):
                    return tool.name, {name: value for name, value in found.groupdict().items() if value is not None}
        return None

    def read(self, call: Call, *, deadline: float = math.inf) -> str:
        """`deadline` is on the monotonic clock."""
        if call.tool.kind != "read":
            raise InvalidRequestError(f"'{call.tool.name}' writes.", "Propose it, and wait for the confirmation.")
        return self._run(call, Context(call.reader), tries=READ_TRIES, deadline=deadline)

    def write(self, call: Call, *, action_id: str) -> str:
        """For a confirmed action. It is never tried again, because a write that timed out may have happened."""
        context = Context(call.reader, action_id)
        result = self._run(call, context, tries=1, deadline=math.inf)
        if not self._reads_back(call, context):
            raise UnavailableError(f"The change by '{call.tool.name}' could not be read back.", "Ask support.")
        return result

    def _run(self, call: Call, context: Context, *, tries: int, deadline: float) -> str:
        tool, breaker = call.tool, self._breakers[call.tool.name]
        for failures in range(tries):
            time.sleep(back_off(failures, first=0.1) if failures else 0)
            seconds = min(tool.seconds, deadline - time.monotonic())
            if seconds <= 0 or not breaker.admits():
                break
            try:
                with stage("tool"):
                    result = within(seconds, lambda: tool.run(call.arguments, context))
            except Exception as error:
                if isinstance(error, CitewellError) and error.http_status < 500:
                    breaker.record(succeeded=True)  # The tool works, and says no.
                    raise
                logger.warning("The tool %s failed: %s.", tool.name, type(error).__name__)
                breaker.record(succeeded=False)
            else:
                breaker.record(succeeded=True)
                return str(result)[:LONGEST_RESULT]
        raise UnavailableError(f"The tool '{tool.name}' did not answer.", "Try again later.")

    def _reads_back(self, call: Call, context: Context) -> bool:
        check = call.tool.check
        try:
            return check is None or within(call.tool.seconds, lambda: check(call.arguments, context))
        except Exception as error:
            logger.warning("The check of the tool %s failed: %s.", call.tool.name, type(error).__name__)
            return False
