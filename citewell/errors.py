"""Errors that a person can act on, sorted by whose fault they are. Each face shows them in its own way."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

_MOST_PROBLEMS_NAMED = 5
_BY_CODE: dict[str, type["CitewellError"]] = {}


class CitewellError(Exception):
    """Names the cause in `message` and the next step in `suggestion`."""

    code: ClassVar[str] = "internal_error"
    http_status: ClassVar[int] = 500
    retry_after: int | None = None

    def __init_subclass__(cls) -> None:
        _BY_CODE.setdefault(cls.code, cls)

    def __init__(self, message: str, suggestion: str = "") -> None:
        super().__init__(message, suggestion)
        self.message = message
        self.suggestion = suggestion

    def __str__(self) -> str:
        return f"{self.message} {self.suggestion}".strip()

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message, "suggestion": self.suggestion}


class InvalidRequestError(CitewellError):
    code = "invalid_request"
    http_status = 422


class TooLargeError(InvalidRequestError):
    code = "too_large"
    http_status = 413


class UnreadableFileError(InvalidRequestError):
    code = "unreadable_file"


class RulesError(InvalidRequestError):
    code = "invalid_rules"


class UnauthenticatedError(CitewellError):
    code = "unauthenticated"
    http_status = 401


class ForbiddenError(CitewellError):
    """The caller lacks a reserved role. Never raised for hidden text, which is `NotFoundError`."""

    code = "forbidden"
    http_status = 403


class NotFoundError(CitewellError):
    code = "not_found"
    http_status = 404


class ConflictError(CitewellError):
    code = "conflict"
    http_status = 409


class TooManyRequestsError(CitewellError):
    code = "too_many_requests"
    http_status = 429
    retry_after = 1


class SettingsError(CitewellError):
    code = "invalid_settings"


class UnavailableError(CitewellError):
    """A part that we depend on failed; the same call may work later."""

    code = "unavailable"
    http_status = 503
    retry_after = 5


def error_from(reply: Mapping[str, str]) -> CitewellError:
    """The error whose `as_json` a server sent."""
    return _BY_CODE.get(reply["code"], CitewellError)(reply["message"], reply["suggestion"])


def refusal_for(problems: Sequence[Mapping[str, Any]], *, settings: bool = False) -> CitewellError:
    """Names the fields that pydantic found fault with. Their values are left out: they may be huge, or secret."""

    def described(problem: Mapping[str, Any]) -> str:
        place = () if problem["type"] == "json_invalid" else problem["loc"]
        field = ".".join(str(part) for part in place if part != "body") or "body"
        return f"{f'CITEWELL_{field.upper()}' if settings else field}: {problem['msg']}"

    message = "; ".join(map(described, problems[:_MOST_PROBLEMS_NAMED])) + "."
    if settings:
        return SettingsError(message, "Correct or unset it; docs/settings.md lists every setting.")
    return InvalidRequestError(message, "Correct it and try again.")
