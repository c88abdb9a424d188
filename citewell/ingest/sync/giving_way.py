"""Slows embedding down while people are asking. The trail tells, so it holds across processes."""

import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from threading import Lock

from sqlalchemy import select

from citewell.store import tables
from citewell.store.database import Database

_LATELY = timedelta(seconds=2)
_SLICE = 8
_REST_FOR_WORK = 3


class GivingWay:
    """It never stops altogether, because a sync also carries removals and tighter rules."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_at_a_time = Lock()
        self._rested_at = 0.0

    def run(self, work: Callable[[Sequence[int]], None], keys: Sequence[int]) -> None:
        """Does all of the work at once, or while people ask, a little at a time with rests between."""
        while keys and self._people_are_asking():
            with self._one_at_a_time:
                time.sleep(max(0, self._rested_at - time.monotonic()))
                started = time.monotonic()
                work(keys[:_SLICE])
                self._rested_at = started + (1 + _REST_FOR_WORK) * (time.monotonic() - started)
            keys = keys[_SLICE:]
        if keys:
            work(keys)

    def _people_are_asking(self) -> bool:
        events = tables.events.c
        lately = select(events.seq).where(
            events.at > datetime.now(UTC) - _LATELY, events.kind.in_(("answer", "search"))
        )
        with self._database.read() as connection:
            return connection.scalar(lately.limit(1)) is not None
