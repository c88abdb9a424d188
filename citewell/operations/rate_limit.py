"""How many requests one person may send in a minute, to all servers together.

A request only counts in memory. Each server adds its counts to the database about once a second and learns who has
run out, so the limit costs a request nothing, and can be passed by at most that second's traffic.
"""

import time
from collections import Counter
from collections.abc import Callable
from threading import Lock

from sqlalchemy import BigInteger, Column, Integer, Table, Text, delete, select

from citewell.errors import TooManyRequestsError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.trail import digest_of

# `person` is a digest of the name, and a row lasts only until a later minute is counted.
request_counts = Table(
    "request_counts",
    tables.metadata,
    Column("minute", BigInteger, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("requests", Integer, nullable=False),
)


class RateLimit:
    def __init__(self, database: Database, *, per_minute: int, clock: Callable[[], float] = time.time) -> None:
        self._database = database
        self._per_minute = per_minute
        self._clock = clock
        self._lock = Lock()
        self._minute = 0
        self._here: Counter[str] = Counter()
        self._shared: Counter[str] = Counter()
        self._run_out: set[str] = set()

    def count(self, name: str) -> None:
        person, (minute, second) = digest_of(name), divmod(int(self._clock()), 60)
        with self._lock:
            self._turn_to(minute)
            if self._here[person] < self._per_minute and person not in self._run_out:
                self._here[person] += 1
                return
        refusal = TooManyRequestsError(
            f"You have sent more than {self._per_minute:,} requests this minute.", "Wait as long as Retry-After says."
        )
        refusal.retry_after = 60 - second
        raise refusal

    def share(self) -> None:
        with self._lock:
            self._turn_to(int(self._clock()) // 60)
            minute, unshared = self._minute, self._here - self._shared
        if unshared:
            self._add(minute, unshared)
        counts = request_counts.c
        over = select(counts.person).where(counts.minute == minute, counts.requests >= self._per_minute)
        with self._database.read() as connection:
            run_out = set(connection.scalars(over))
        with self._lock:
            if self._minute == minute:
                self._shared += unshared
                self._run_out = run_out

    def _turn_to(self, minute: int) -> None:
        if minute != self._minute:
            self._minute, self._here, self._shared, self._run_out = minute, Counter(), Counter(), set()

    def _add(self, minute: int, counts: Counter[str]) -> None:
        adding = self._database.insert(request_counts)
        total = {"requests": request_counts.c.requests + adding.excluded.requests}
        rows = [{"minute": minute, "person": person, "requests": count} for person, count in counts.items()]
        with self._database.write() as connection:
            connection.execute(delete(request_counts).where(request_counts.c.minute < minute - 1))
            connection.execute(adding.on_conflict_do_update(index_elements=["minute", "person"], set_=total), rows)
