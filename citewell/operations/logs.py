"""The server's log: one JSON object a line, on standard error, with no document's or question's words in it."""

import json
import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from queue import Full, Queue
from threading import Thread

from citewell.text.masking import mask

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STANDARD_ERROR = 2
_BACKLOG = 10_000


class JsonFormatter(logging.Formatter):
    """A record's `fields`, passed through `extra`, become keys of the line."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
            "errors": list(_causes(record.exc_info[1])) if record.exc_info else None,
        }
        return json.dumps({key: value for key, value in line.items() if value is not None})


class _WithoutWaiting(logging.Handler):
    """Writes from a thread of its own, and drops lines rather than let a stalled reader of the log stall the server."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Queue[str | None] = Queue(_BACKLOG)
        self._writer = Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self._lines.put_nowait(self.format(record))

    def finish(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._writer.join(1)

    def _write(self) -> None:
        while line := self._lines.get():
            with suppress(OSError):
                os.write(_STANDARD_ERROR, f"{line}\n".encode())


@contextmanager
def logging_json(level: str) -> Iterator[None]:
    """Libraries are heard from WARNING up, whatever the level: below that, some log whole requests."""
    handler = _WithoutWaiting()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("citewell").setLevel(level)
    try:
        yield
    finally:
        handler.finish()


def _message(record: logging.LogRecord) -> str:
    """A library's message keeps its placeholders, since what fills them may be a person's words."""
    return mask(record.getMessage() if record.name.startswith("citewell") else str(record.msg)).strip()


def _causes(error: BaseException | None) -> Iterator[dict[str, object]]:
    """Each error's type and place, outermost first. Its text is left out: it often quotes the value at fault."""
    while error:
        frames = traceback.extract_tb(error.__traceback__)
        yield {"type": type(error).__name__, "at": [f"{each.filename}:{each.lineno} {each.name}" for each in frames]}
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
