"""A file after cleaning and splitting, before anything is stored."""

from dataclasses import dataclass

from citewell.domain import Kind
from citewell.ingest.blocks import Removal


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
