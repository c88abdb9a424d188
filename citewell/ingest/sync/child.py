"""The program that a worker process runs: a pickled request comes in, a parsed document or an error goes out."""

import ctypes
import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from citewell.errors import CitewellError, UnreadableFileError
from citewell.ingest.parse import parse_file
from citewell.ingest.parsed import ParsedDocument

Request = tuple[Path, dict[str, Any]]

_PR_SET_PDEATHSIG = 1


def main(idle_seconds: float) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not land among the replies.
    if sys.platform == "linux":
        # The listener needs the GIL to notice that the parent is gone, and a library may be stuck while holding it.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    requests: SimpleQueue[Request] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    with suppress(Empty, BrokenPipeError):
        while True:
            pickle.dump(_parse(*requests.get(timeout=idle_seconds)), replies)
            replies.flush()
    os._exit(0)  # An orderly exit would wait for the listener to let go of standard input.


def _listen(requests: SimpleQueue[Request]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _parse(path: Path, options: dict[str, Any]) -> ParsedDocument | CitewellError:
    try:
        return parse_file(path, **options)
    except CitewellError as error:
        return error
    except Exception as error:
        return UnreadableFileError(
            f"Splitting it failed ({type(error).__name__}).", "`citewell preview` on the file shows where."
        )


if __name__ == "__main__":
    main(float(sys.argv[1]))
