"""The types that travel between layers and out through every face."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from citewell.errors import ForbiddenError

LONGEST_QUESTION = 8_000
LONGEST_HISTORY = 200

Kind = Literal["policy", "fault", "manual", "faq", "general"]
Status = Literal["answered", "not_found", "small_talk", "needs_input", "needs_confirmation", "handed_off"]
QuestionText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Passage(Value):
    """One clause, entry or row of a document."""

    id: str
    document: str
    title: str
    section: str | None
    headings: tuple[str, ...]
    page: int | None
    text: str
    score: float | None = None
    effective: date | None = None
    updated: date
