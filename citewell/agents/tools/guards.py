"""Guards round a call to an outside system: a time limit, pauses between tries, and a circuit breaker."""

import random
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")


def within(seconds: float, call: Callable[[], T]) -> T:
    """Raises `TimeoutError`. The call is abandoned, not stopped; its thread does not keep the process alive."""
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    return outcome.result(seconds)


def back_off(failures: int, *, first: float) -> float:
    """Seconds to pause. They double each time, and vary so that callers who failed together do not return together."""
    return first * 2.0 ** (failures - 1) * random.uniform(0.75, 1.25)


class Breaker:
    """Opens after some failures in a row. After each rest it lets one call through, and closes if that succeeds."""

    def __init__(self, *, failures: int = 3, rest: float = 30, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit, self._rest, self._clock = failures, rest, clock
        self._failures, self._rests_until = 0, 0.0
        self._lock = Lock()

    def admits(self) -> bool:
        with self._lock:
            if self._failures < self._limit:
                return True
            if self._clock() < self._rests_until:
                return False
            self._rests_until = self._clock() + self._rest
            return True

    def record(self, *, succeeded: bool) -> None:
        with self._lock:
            self._failures = 0 if succeeded else self._failures + 1
            self._rests_until = self._clock() + self._rest
