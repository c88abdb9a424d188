"""A message's way to its reply, as a LlamaIndex workflow: route, answer each request in parallel, merge."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread

from pydantic import InstanceOf
from workflows import Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from citewell.agents.replies import Reply, merge
from citewell.agents.request import Request
from citewell.agents.team import Team
from citewell.agents.triage import Triage

_STEPS_AT_ONCE = 128


class Received(StartEvent):
    message: InstanceOf[Request]
    routed: list[InstanceOf[Request]]


class Routed(Event):
    place: int
    request: InstanceOf[Request]


class Replied(Event):
    place: int
    request: InstanceOf[Request]
    reply: InstanceOf[Reply]


class AnswerWorkflow(Workflow):
    """Workflows runs the steps that are not `async` in threads, so they may block."""

    def __init__(self, triage: Triage, team: Team) -> None:
        super().__init__(timeout=None)  # Each call to a model or a tool has its own limit.
        self._triage = triage
        self._team = team

    @step
    def route(self, event: Received) -> list[Routed]:
        requests = event.routed or self._triage.requests(event.message)
        return [Routed(place=place, request=request) for place, request in enumerate(requests)]

    @step
    def answer(self, event: Routed) -> Replied:
        return Replied(place=event.place, request=event.request, reply=self._team.answer(event.request))

    @step
    async def merge(self, events: list[Replied]) -> StopEvent:
        parts = sorted(events, key=lambda event: event.place)
        return StopEvent(result=merge([part.request.text for part in parts], [part.reply for part in parts]))


class Runner:
    """Gives the workflow a thread and a loop of its own, so that a caller needs none and may be inside another."""

    def __init__(self, workflow: AnswerWorkflow) -> None:
        self._workflow = workflow
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(_STEPS_AT_ONCE, thread_name_prefix="specialist"))
        self._thread = Thread(target=self._loop.run_forever, name="workflow", daemon=True)
        self._thread.start()

    def submit(self, message: Request, routed: Sequence[Request] = ()) -> Future[Reply]:
        """`routed` are the message's requests, if they are known already."""
        return asyncio.run_coroutine_threadsafe(self._run(Received(message=message, routed=list(routed))), self._loop)

    def close(self) -> None:
        """Runs that have begun are finished first."""
        if not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(_others_finished(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _run(self, start: Received) -> Reply:
        reply: Reply = await self._workflow.run(start_event=start)
        return reply


async def _others_finished() -> None:
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
