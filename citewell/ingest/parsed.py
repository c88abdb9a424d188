"""A file after cleaning and splitting, before anything is stored."""

from dataclasses import dataclass
from typing import Literal

from citewell.ingest.blocks import Removal

# The same as `domain.Kind`, which would make every parsing process load pydantic. mypy keeps the two in step.
Kind = Literal["policy", "fault", "manual", "faq", "general"]


@dataclass(frozen=True, slots=True)
class ParsedPassage:
    """`headings` names everything that the passage stands beneath, outermost first, each with its label.

    Access rules match on `section` and `headings`, so a passage never holds text from two sections.
    """

    text: str
    section: str | None
    headings: tuple[str, ...]
    page: int | None = None


@dataclass(frozen=True, slots=True)
class ParsedDocument:
    title: str
    kind: Kind
    passages: tuple[ParsedPassage, ...]
    removed: tuple[Removal, ...]
