"""Answers the requests of one message side by side and merges the replies, as a LlamaIndex workflow."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from pydantic import InstanceOf
from workflows import Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from citewell.agents.replies import Reply, merge
from citewell.agents.request import Request


class Asked(Event):
    place: int


class Replied(Event):
    place: int
    reply: InstanceOf[Reply]


class SideBySide(Workflow):
    def __init__(self, requests: Sequence[Request], answer: Callable[[Request], Reply]) -> None:
        super().__init__(timeout=None)  # Each call to a model or a tool has its own limit.
        self._requests = requests
        self._answer = answer

    def reply(self) -> Reply:
        """It runs in a thread of its own, because the caller's may already have an event loop."""

        async def run() -> Reply:
            reply: Reply = await self.run()
            return reply

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(copy_context().run, lambda: asyncio.run(run())).result()

    @step
    async def hand_out(self, _: StartEvent) -> list[Asked]:
        return [Asked(place=place) for place in range(len(self._requests))]

    @step
    def answer(self, event: Asked) -> Replied:
        """A step that is not `async` is given a thread, so it may block."""
        return Replied(place=event.place, reply=self._answer(self._requests[event.place]))

    @step
    async def gather(self, events: list[Replied]) -> StopEvent:
        replies = [event.reply for event in sorted(events, key=lambda event: event.place)]
        return StopEvent(result=merge([request.text for request in self._requests], replies))
