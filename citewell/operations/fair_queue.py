"""A bounded queue in which people, not requests, take turns."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from citewell.errors import TooManyRequestsError, UnavailableError
from citewell.retrieval.models import usable_cores
from citewell.settings import Settings

_WAITING_ON_A_MODEL = 32  # A request that waits for a language model uses no core.


class FairQueue:
    """Belongs to one event loop. A place that comes free goes to the next person in the round."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.places = settings.concurrency or 2 * usable_cores() + (_WAITING_ON_A_MODEL if settings.llm_base_url else 0)
        self.running = 0
        self.waiting = 0
        self._lines: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, person: str) -> AsyncIterator[None]:
        if self.running < self.places:
            self.running += 1
        else:
            await self._wait(person)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, person: str) -> None:
        if len(self._lines.get(person, ())) >= self._settings.queue_per_person:
            raise TooManyRequestsError("Too many of your requests are waiting.", "Send fewer at once.")
        if self.waiting >= self._settings.queue_size:
            raise _busy()
        called = asyncio.get_running_loop().create_future()
        self._lines.setdefault(person, deque()).append(called)
        self.waiting += 1
        try:
            await asyncio.wait([called], timeout=self._settings.queue_seconds)
        except asyncio.CancelledError:
            if called.done():
                self._pass_on()
            raise
        finally:
            if not called.done():
                self._leave(person, called)
        if not called.done():
            raise _busy()

    def _pass_on(self) -> None:
        if not self._lines:
            self.running -= 1
            return
        person = next(iter(self._lines))
        self._lines[person] = line = self._lines.pop(person)  # They go to the back of the round.
        line[0].set_result(None)
        self._leave(person, line[0])

    def _leave(self, person: str, called: asyncio.Future[None]) -> None:
        self._lines[person].remove(called)
        self.waiting -= 1
        if not self._lines[person]:
            del self._lines[person]


def _busy() -> UnavailableError:
    return UnavailableError("The server is too busy.", "Wait as long as Retry-After says, then try again.")
