"""Parses files in another process, so that one that hangs, swells or crashes its reader fails alone.

It is a plain subprocess: `multiprocessing` would run the user's script again, and a fork is not safe among threads.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, cast

import psutil

from citewell.domain import Kind
from citewell.errors import CitewellError, TooLargeError, UnavailableError, UnreadableFileError
from citewell.ingest.access.sections import SectionRules
from citewell.ingest.parsed import ParsedDocument
from citewell.settings import Settings

_LOOK_EVERY = 0.05
_MEGABYTE = 2**20
_KEPT_SECONDS = 30

# Starting a process costs more than parsing most files, so one that is done waits a while for the next sync.
_idle: deque["_Child"] = deque()


class Workers:
    """Safe to share between threads. A process starts only when a file finds none idle."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._busy: set[_Child] = set()

    def parse(self, path: Path, kind: Kind | None = None, section_rules: SectionRules = ()) -> ParsedDocument:
        """As `parse_file`, under the caps on time and memory."""
        child = _take_idle() or _Child()
        self._busy.add(child)
        try:
            child.send((path, {"kind": kind, "section_rules": section_rules}))
            reply = self._reply_of(child)
        except BaseException:
            child.end()
            raise
        finally:
            self._busy.discard(child)
        if child.megabytes > self._settings.parse_megabytes / 2:
            child.end()  # What it has not given back would count against the next file.
        child.used_at = time.monotonic()
        _idle.append(child)
        if isinstance(reply, CitewellError):
            raise reply
        return reply

    def interrupt(self) -> None:
        for child in self._busy.copy():
            child.end()

    def _reply_of(self, child: "_Child") -> ParsedDocument | CitewellError:
        seconds, megabytes = self._settings.parse_seconds, self._settings.parse_megabytes
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(Empty):
                return child.receive(_LOOK_EVERY)
            child.measure()
            if child.megabytes > megabytes:
                raise TooLargeError(
                    f"Reading it took over {megabytes:,} MB of memory.", "Split it, or raise CITEWELL_PARSE_MEGABYTES."
                )
        raise TooLargeError(f"Reading it took over {seconds:g} seconds.", "Split it, or raise CITEWELL_PARSE_SECONDS.")


def _take_idle() -> "_Child | None":
    with suppress(IndexError):
        while child := _idle.pop():
            if child.is_running and time.monotonic() < child.used_at + _KEPT_SECONDS:
                return child
            child.end()
    return None


class _Child:
    def __init__(self) -> None:
        self.megabytes = 0.0
        self.used_at = 0.0
        self._replies: SimpleQueue[ParsedDocument | CitewellError | None] = SimpleQueue()
        started: Future[None] = Future()
        Thread(target=self._attend, args=(started,), name="worker", daemon=True).start()
        started.result()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, request: object) -> None:
        with suppress(OSError, ValueError):  # It has ended, which `receive` reports.
            pickle.dump(request, self._requests)
            self._requests.flush()

    def receive(self, seconds: float) -> ParsedDocument | CitewellError:
        if (reply := self._replies.get(timeout=seconds)) is None:
            raise UnreadableFileError(
                f"The process that read it crashed or was killed (status {self._process.wait()}).",
                "Try again; if it recurs, open the file in the program that made it and save it again.",
            )
        return reply

    def measure(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.megabytes = psutil.Process(self._process.pid).memory_info().rss / _MEGABYTE

    def end(self) -> None:
        self._process.kill()
        self._process.wait()

    def _attend(self, started: Future[None]) -> None:
        """On Linux the process dies with the thread that started it, so that is this one, which stays to the end."""
        try:
            self._process = subprocess.Popen(
                # It ends itself only well after we would last have given it a file.
                [sys.executable, "-P", "-m", f"{__package__}.child", str(2 * _KEPT_SECONDS)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # Ctrl-C is for the parent to handle.
            )
        except OSError as error:
            refusal = UnavailableError(f"No worker can be started: {error.strerror}.", "Check the free memory.")
            started.set_exception(refusal)
            return
        self._requests, replies = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        started.set_result(None)
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._requests, replies:
            while True:
                self._replies.put(pickle.load(replies))
        self.end()
        self._replies.put(None)
