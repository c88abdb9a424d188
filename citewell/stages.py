"""Times the named stages of a request, for whoever listens: metrics, tracing, an answer's own trace."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str, float], None]
"""Called in the stage's own context with its name and its seconds."""

listeners: list[Listener] = []


@contextmanager
def stage(name: str) -> Iterator[None]:
    started = time.perf_counter()
    try:
        yield
    finally:
        for listener in listeners:
            listener(name, time.perf_counter() - started)
