"""Shows long work on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event, Thread

from citewell.api.console import say, terminal

Progress = Callable[[int, int], None]

_FIRST_LINE_AFTER = 5
_SECONDS_BETWEEN_LINES = 15


def showing_progress(work: str) -> AbstractContextManager[Progress]:
    """Yields a function to call with the amount done and the amount to do."""
    return _bar(work) if sys.stderr.isatty() else _lines(work)


@contextmanager
def _bar(work: str) -> Iterator[Progress]:
    import rich.progress

    with rich.progress.Progress(console=terminal(stderr=True), transient=True) as bar:
        task = bar.add_task(work, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


@contextmanager
def _lines(work: str) -> Iterator[Progress]:
    share, started, finished = 0.0, time.monotonic(), Event()

    def note(done: int, total: int) -> None:
        nonlocal share
        share = done / total if total else 0

    def tell() -> None:
        pause = _FIRST_LINE_AFTER
        while not finished.wait(pause):
            say(f"{work}: {share:.0%} after {time.monotonic() - started:.0f} s", stderr=True)
            pause = _SECONDS_BETWEEN_LINES

    Thread(target=tell, daemon=True).start()
    try:
        yield note
    finally:
        finished.set()
