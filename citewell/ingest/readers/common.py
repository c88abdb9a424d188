"""Small judgements that every format needs in the same form."""

import re
from collections.abc import Iterable
from importlib.util import find_spec

from citewell.errors import UnreadableFileError
from citewell.ingest.blocks import Block, Heading, Paragraph, Removal, Table
from citewell.text.folding import units

BULLET = "•"
# Text that is merely bold ranks below every heading that a style or a tag declares.
BOLD_HEADING_LEVEL = 10
LONGEST_HEADING = 40
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.IGNORECASE)
UNREAD_PAGE = "a picture of a page, which only the OCR extra can read"
INSTALL_OCR = 'Run `pip install ".[ocr]"` in the citewell folder.'

_LONGEST_GUESSED_HEADING = 24
_SENTENCE_LIKE = re.compile(r"[。；！]|[，,;、!]$|(?:\S+ ){4}\S+\.$")
_BLANKS = re.compile(r"[^\S\n\u3000]+")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
# The characters of the Symbol and Wingdings fonts that carry meaning in rules and tables.
_SYMBOLS = {
    "Symbol": {0xB0: "°", 0xB1: "±", 0xB4: "×", 0xA3: "≤", 0xB3: "≥", 0x6D: "μ", 0x57: "Ω", 0xAE: "→", 0xD6: "√"},
    "Wingdings": {0xFC: "✓", 0xFB: "✗", 0xFE: "☑", 0xA8: "☐", 0x6F: "☐", 0xE0: "→"},
    "Wingdings2": {0x50: "✓", 0x4F: "✗", 0x52: "☑", 0xA3: "☐"},
}


def tidy(text: str) -> str:
    """Single spaces, no empty lines, nothing invisible."""
    lines = _BLANKS.sub(" ", INVISIBLE.sub("", text).replace("\xad", "")).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def raised(text: str) -> str:
    """Superscript digits stay superscript, or 10³ and "30 days²" would read as other numbers."""
    return text.translate(_RAISED)


def symbol(font: str, code: int) -> str:
    family = font.replace(" ", "").removesuffix("MT").removesuffix("-Regular")
    return _SYMBOLS.get(family, {}).get(code & 0xFF, "")


def looks_like_heading(text: str) -> bool:
    """Whether text that stands out by its font alone is a heading, not a stressed sentence."""
    return (
        0 < len(units(text)) <= _LONGEST_GUESSED_HEADING
        and any(character.isalpha() for character in text)
        and not text.startswith(BULLET)
        and not _SENTENCE_LIKE.search(text)
    )


def text_block(text: str, *, level: int | None = None, bold: bool = False, page: int | None = None) -> Block:
    """Authors give heading styles to whole clauses to number them, and mark real headings with bold alone."""
    if level is not None and len(units(text)) <= LONGEST_HEADING and not text.endswith(("。", "；")):
        return Heading(text.replace("\n", " "), level, page)
    if bold and "\n" not in text and looks_like_heading(text):
        return Heading(text, BOLD_HEADING_LEVEL, page)
    return Paragraph(text, page)


def plain_text(blocks: Iterable[Block]) -> str:
    texts = (_table_text(block) if isinstance(block, Table) else block.text for block in blocks)
    return "\n".join(texts).replace("\t", " ")


def _table_text(table: Table) -> str:
    rows = [table.header or (), *(row.cells for row in table.rows)]
    return "\n".join(" | ".join(filter(None, cells)) for cells in rows if any(cells))


def removals(texts: Iterable[str], reason: str) -> list[Removal]:
    """Each distinct text once."""
    return [Removal(text, reason) for text in dict.fromkeys(map(tidy, texts)) if text]


def password_protected() -> UnreadableFileError:
    return UnreadableFileError("The file is password-protected.", "Save a copy without the password.")


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None
