"""What a sync did, and how it tells of its progress."""

from collections.abc import Callable

from citewell.domain import Value

Progress = Callable[[int, int], None]
"""Called with the bytes done and the bytes to do."""


def no_progress(done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""


class Notice(Value):
    document: str
    reason: str


class SyncReport(Value):
    """`skipped` files are links, of another kind, or read in part; `doubts` are editions whose order is not certain."""

    source: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    failed: tuple[Notice, ...] = ()
    held: tuple[Notice, ...] = ()
    skipped: tuple[Notice, ...] = ()
    doubts: tuple[Notice, ...] = ()
    rules_are_sound: bool = True
