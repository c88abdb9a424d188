"""OpenAI's chat completions. Sampling options, tools and the model's name are accepted and have no effect."""

import time
from collections.abc import Iterator
from datetime import date
from typing import Literal

from pydantic import Field
from pydantic_core import to_json

from citewell.api.compatible import markdown
from citewell.api.compatible.waiting import conversation_after
from citewell.domain import LONGEST_QUESTION, MOST_TURNS, Answer, Principal, Question, Turn, Value
from citewell.errors import InvalidRequestError, TooLargeError
from citewell.knowledge_base import KnowledgeBase

MODEL = "citewell"


class Part(Value):
    """Only text is read; pictures and sound are passed over."""

    type: str
    text: str | None = None


class Message(Value):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text).strip()
        return (self.content or "").strip()


class StreamOptions(Value):
    include_usage: bool | None = None


class ChatRequest(Value):
    model: str = MODEL
    messages: list[Message] = Field(min_length=1, description="System, developer and tool messages are ignored.")
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    as_of: date | None = Field(None, description="Ours, beside OpenAI's fields: use what was in force that day.")


class Usage(Value):
    """Nothing is metered."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0


class Reply(Value):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(Value):
    index: int = 0
    message: Reply
    finish_reason: Literal["stop"] = "stop"


class Completion(Value):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str = MODEL
    choices: tuple[Choice]
    usage: Usage = Usage()
    answer: Answer = Field(description="Ours, beside OpenAI's fields: the status and the citations, for programs.")


def complete(kb: KnowledgeBase, asked: ChatRequest, *, reader: Principal, site: str) -> Completion:
    text, earlier = _last_question(asked.messages)
    if earlier and (waiting := conversation_after(earlier[-1].text, kb.store, reader=reader, site=site)):
        question = Question(question=text, conversation_id=waiting, as_of=asked.as_of)
    else:
        question = Question(question=text, history=tuple(map(_turn, earlier[-MOST_TURNS:])), as_of=asked.as_of)
    answer = kb.ask(question, reader=reader)
    choice = Choice(message=Reply(content=markdown.render(answer, site)))
    return Completion(id=f"chatcmpl-{answer.id}", created=int(time.time()), choices=(choice,), answer=answer)


def events(completion: Completion, options: StreamOptions | None) -> Iterator[bytes]:
    """An answer's citations are checked before any of it is shown, so the stream is the finished answer, by lines."""
    head = completion.model_dump(include={"id", "created", "model"}) | {"object": "chat.completion.chunk"}

    def event(**fields: object) -> bytes:
        return b"data: " + to_json(head | fields) + b"\n\n"

    def choices(finish_reason: str | None = None, **delta: str) -> list[dict[str, object]]:
        return [{"index": 0, "delta": delta, "finish_reason": finish_reason}]

    yield event(choices=choices(role="assistant", content=""))
    for line in completion.choices[0].message.content.splitlines(keepends=True):
        yield event(choices=choices(content=line))
    yield event(choices=choices("stop"), answer=completion.answer)
    if options and options.include_usage:
        yield event(choices=[], usage=completion.usage)
    yield b"data: [DONE]\n\n"


def error_fields(status: int, code: str, message: str) -> dict[str, object]:
    kind = "invalid_request_error" if status < 500 else "server_error"
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def _last_question(messages: list[Message]) -> tuple[str, list[Message]]:
    """The user's last message, and the turns that led to it."""
    spoken = [message for message in messages if message.role in ("user", "assistant")]
    while spoken and spoken[-1].role != "user":
        spoken.pop()
    if not spoken or not (text := spoken.pop().text):
        raise InvalidRequestError("The last user message has no text.", "Send the question as text.")
    if len(text) > LONGEST_QUESTION:
        raise TooLargeError(f"The question is longer than {LONGEST_QUESTION:,} characters.", "Shorten it.")
    return text, [message for message in spoken if message.text]


def _turn(message: Message) -> Turn:
    text = message.text[:LONGEST_QUESTION]
    if message.role == "user":
        return Turn(role="user", content=text)
    return Turn(role="assistant", content=markdown.plain_text(text))
