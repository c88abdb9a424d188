"""Turns a validation failure into an error that names the field and the next step."""

from collections.abc import Mapping, Sequence
from typing import Any

from citewell.errors import CitewellError, InvalidRequestError, SettingsError

_MOST_NAMED = 5


def refusal_for(problems: Sequence[Mapping[str, Any]], *, settings: bool = False) -> CitewellError:
    """The offending values are left out: they may be huge, or secret."""

    def name(place: Sequence[object]) -> str:
        field = ".".join(str(part) for part in place if part != "body") or "body"
        return f"CITEWELL_{field.upper()}" if settings else field

    named = ((() if each["type"] == "json_invalid" else each["loc"], each["msg"]) for each in problems[:_MOST_NAMED])
    message = "; ".join(f"{name(place)}: {fault}" for place, fault in named) + "."
    if settings:
        return SettingsError(message, "Correct or unset it; docs/settings.md lists every setting.")
    return InvalidRequestError(message, "Correct it and try again.")
