"""How commands print: JSON for programs, and for people plain text that a document cannot restyle."""

import json
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from citewell.errors import CitewellError, UnavailableError, refusal_for

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_json_wanted = False


def use_json(wanted: bool) -> None:
    global _json_wanted
    _json_wanted |= wanted


def wants_json() -> bool:
    return _json_wanted


def show(value: T, for_people: Callable[[T], object]) -> None:
    if _json_wanted:
        sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False, default=_jsonable).encode() + b"\n")
        sys.stdout.flush()
    else:
        for_people(value)


def say(text: str = "", style: str | None = None, *, stderr: bool = False) -> None:
    terminal(stderr=stderr).print(plain(text), style=style, soft_wrap=True)


def plain(text: str) -> str:
    """Without the control characters by which text could drive a terminal."""
    return _CONTROL.sub("", text)


@cache
def terminal(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def explain(error: Exception) -> int:
    """Prints the cause and the next step, and returns the exit status. A fault of our own is raised again."""
    from pydantic import ValidationError

    if isinstance(error, ValidationError):
        error = refusal_for(error.errors(), settings=error.title == "Settings")
    elif isinstance(error, OSError):
        error = UnavailableError(f"{error}.", "Check the path, its permissions and the free space on the disk.")
    if not isinstance(error, CitewellError):
        raise error
    say(error.message, "red", stderr=True)
    say(error.suggestion, stderr=True)
    show(error.as_json(), lambda _: None)
    return 1 if isinstance(error, UnavailableError) else 2


def _jsonable(value: object) -> Any:
    from pydantic_core import to_jsonable_python

    return to_jsonable_python(value)
