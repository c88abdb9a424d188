"""File locks that tell whether another process is at work."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


def is_locked(path: Path) -> bool:
    with suppress(Timeout), FileLock(path, blocking=False):
        return False
    return True
