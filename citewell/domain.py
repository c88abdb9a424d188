"""The types that travel between layers and out through every face."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from citewell.errors import ForbiddenError

LONGEST_QUESTION = 8_000
MOST_TURNS = 200

Kind = Literal["policy", "fault", "manual", "faq", "general"]
Status = Literal["answered", "not_found", "small_talk", "needs_input", "needs_confirmation", "handed_off"]
QuestionText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)]


def fold_role(role: str) -> str:
    return role.strip().casefold()


def place_name(document: str, section: str | None) -> str:
    return f"{document} {section}" if section else document


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Principal(Value):
    """Who is reading. Every read of document text takes one."""

    name: str
    roles: frozenset[str] = frozenset()

    @field_validator("roles")
    @classmethod
    def _fold(cls, roles: frozenset[str]) -> frozenset[str]:
        return frozenset(map(fold_role, roles))

    @classmethod
    def operator(cls, roles: Iterable[str] = ()) -> Self:
        """Whoever runs the process. They can read the data folder, so they may look with any roles."""
        return cls(name="operator", roles=frozenset(roles))

    def require(self, role: str) -> None:
        if role not in self.roles:
            raise ForbiddenError(f"This needs the role '{role}'.", "Ask an administrator for it.")


class Turn(Value):
    role: Literal["user", "assistant"]
    content: Annotated[str, StringConstraints(max_length=4 * LONGEST_QUESTION)]


History = Annotated[tuple[Turn, ...], Field(max_length=MOST_TURNS)]


class Query(Value):
    query: QuestionText
    limit: int = Field(10, ge=1, le=50)
    min_score: float | None = Field(None, ge=0, le=1, description="Absent: the server's threshold. 0 turns it off.")
    as_of: date | None = Field(None, description="Absent: a date that the query names, else today.")
    history: History = ()
    documents: tuple[str, ...] = Field((), max_length=1_000, description="Search these paths alone; only narrows.")
    rerank: bool = Field(True, description="False skips the cross-encoder: faster, and less sure of its scores.")
    explain: bool = Field(False, description="Adds to each passage what its score is made of.")


class Question(Value):
    question: QuestionText
    conversation_id: Annotated[str, StringConstraints(pattern=r"^[\w.:-]+$", max_length=64)] | None = None
    history: History = ()
    as_of: date | None = None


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
    explanation: dict[str, float] | None = None


class Citation(Value):
    """`quote` is the stretch of the passage's text that begins at `start`, counted in characters."""

    n: int
    passage_id: str
    document: str
    title: str
    section: str | None
    page: int | None
    effective: date | None
    quote: str
    start: int


class Action(Value):
    """A write that waits for its proposer's confirmation."""

    id: str
    tool: str
    summary: str


class Answer(Value):
    """`related` holds near misses worth a look; they back no claim."""

    id: str
    conversation_id: str
    agent: str
    status: Status
    text: str
    citations: tuple[Citation, ...] = ()
    related: tuple[Passage, ...] = ()
    action: Action | None = None
    withheld: bool = False
