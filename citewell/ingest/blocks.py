"""What a reader makes of a file, whatever its format: cleaned blocks in reading order."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Heading:
    """A line that the format itself marks as a heading, by style, markup or font. Level 1 is outermost."""

    text: str
    level: int
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text or a list item, starting with its label or bullet as printed.

    `hard_wrapped` says that line breaks in `text` may be mere wraps (PDF, plain text), so that any line may
    either open a clause or continue a sentence. `verbatim` marks code, in which nothing opens a clause.
    """

    text: str
    page: int | None = None
    hard_wrapped: bool = False
    verbatim: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """Merged cells are repeated in each row that they span, and a table that crosses pages is one table.

    `header` is None when the format does not say; the splitter then decides from the rows.
    """

    rows: tuple[Row, ...]
    header: tuple[str, ...] | None = None


Block = Heading | Paragraph | Table


@dataclass(frozen=True, slots=True)
class Removal:
    text: str
    reason: str


@dataclass(slots=True)
class Reading:
    blocks: list[Block]
    removed: list[Removal] = field(default_factory=list)
    title: str | None = None
