"""Talks to an OpenAI-compatible server: a hard time limit, back-off, a fallback model, and a breaker for each model."""

import logging
import time
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from citewell.agents.tools.guards import Breaker, back_off, within
from citewell.settings import Settings

TRIES = 3
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 2

logger = logging.getLogger(__name__)


class Function(BaseModel):
    name: str | None = None
    arguments: Any = None


class ToolCall(BaseModel):
    function: Function = Function()


class Message(BaseModel):
    content: str | None = None
    tool_calls: list[ToolCall] | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Counts(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class Completion(BaseModel):
    """The part of a reply that we read. The `openai` package does not validate what a server sends."""

    choices: Annotated[list[Choice], Field(min_length=1)]
    usage: Counts | None = None


class Client:
    def __init__(self, settings: Settings) -> None:
        import openai

        self._seconds = settings.llm_timeout
        self._breakers = {name: Breaker() for name in (settings.llm_model, settings.llm_fallback_model) if name}
        self._server = openai.OpenAI(
            base_url=settings.llm_base_url,
            # Given no key, the package would send this server the one in OPENAI_API_KEY.
            api_key=settings.llm_api_key.get_secret_value() if settings.llm_api_key else "none",
            max_retries=0,  # Its own retries may wait two minutes.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self._create = self._server.chat.completions.with_raw_response.create

    def complete(self, request: Mapping[str, Any], *, deadline: float) -> Completion | None:
        """None if no model gave a whole reply before `deadline`, which is on the monotonic clock."""
        for model, breaker in self._breakers.items():
            if time.monotonic() < deadline and breaker.admits():
                completion = self._persist({**request, "model": model}, deadline)
                breaker.record(succeeded=completion is not None)
                if completion:
                    return completion
        return None

    def close(self) -> None:
        self._server.close()

    def _persist(self, request: Mapping[str, Any], deadline: float) -> Completion | None:
        import openai

        for failures in range(1, TRIES + 1):
            # The package's own time-out is for each read, so a server that trickles would outlast it.
            seconds = min(self._seconds, deadline - time.monotonic())
            try:
                return within(seconds, partial(self._post, request, seconds))
            except (openai.OpenAIError, ValidationError, TimeoutError) as error:
                # The error's text may repeat the prompt.
                logger.warning("The language model %s failed: %s.", request["model"], type(error).__name__)
                pause = _pause_after(error, failures)
            if pause is None or failures == TRIES or pause > min(_LONGEST_PAUSE, deadline - time.monotonic()):
                break
            time.sleep(pause)
        return None

    def _post(self, request: Mapping[str, Any], seconds: float) -> Completion:
        return Completion.model_validate_json(self._create(**request, timeout=seconds).content)


def _pause_after(error: Exception, failures: int) -> float | None:
    """None if trying again is no use: the request is refused, or the server is too slow."""
    import openai

    pause = back_off(failures, first=_FIRST_PAUSE)
    if isinstance(error, openai.RateLimitError | openai.InternalServerError):
        asked = error.response.headers.get("retry-after", "")
        return max(pause, float(asked)) if asked.isdecimal() else pause
    return None if isinstance(error, openai.APIStatusError | openai.APITimeoutError | TimeoutError) else pause
