"""What a rule's `sections` cover. The parser uses this too, so it imports nothing slow."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from citewell.text.folding import fold

SectionRules = Sequence[tuple[str, ...]]
"""The `sections` of each rule that restricts part of one document."""

_NUMERALS = r"[\d零〇一二两三四五六七八九十百千]+"
_LABEL = re.compile(
    rf"第\s*{_NUMERALS}\s*(?:部分|[编篇章节条款项])(?:之{_NUMERALS})?"
    r"|(?:article|section|chapter|part|clause|appendix|annex|schedule|§)\s*(?:\d+(?:\.\d+)*|[ivxlc]+\b|[a-z]\b)"
    rf"|\({_NUMERALS}\)|{_NUMERALS}、|(?:[a-z]\.)?\d+(?:\.\d+)*|[ivx]+\.|[a-z]\."
)
_TRIMMED = " .、:-–—"


class Placed(Protocol):
    """A passage, however far it has come."""

    @property
    def section(self) -> str | None: ...
    @property
    def headings(self) -> tuple[str, ...]: ...


_Passage = TypeVar("_Passage", bound=Placed)


def common_passages(passages: Sequence[_Passage], rules: SectionRules) -> list[_Passage]:
    """Those that every reader of the document may read. Only they may say anything about it as a whole."""
    names = dividing_names(passages, rules)
    return [passage for passage in passages if not covers(names, passage)]


def dividing_names(passages: Sequence[Placed], rules: SectionRules) -> list[str]:
    """Of the rules that leave part of the document open. One that covers it all hides nothing from its readers."""
    return [name for names in rules if not all(covers(names, passage) for passage in passages) for name in names]


def covers(names: Sequence[str], passage: Placed) -> bool:
    return any(is_beneath(name, passage.section, passage.headings) for name in names)


def is_beneath(name: str, section: str | None, headings: tuple[str, ...]) -> bool:
    """`name` is a label, a caption or both; "4.2" also covers "4.2.1"."""
    label, caption = label_and_caption(name)
    for its_label, its_caption in map(label_and_caption, (section or "", *headings)):
        same_label = its_label == label or (not caption and its_label.startswith(f"{label}."))
        if (label or caption) and (same_label or not label) and caption in ("", its_caption):
            return True
    return False


@lru_cache(16_384)
def label_and_caption(name: str) -> tuple[str, str]:
    name = fold(name).strip()
    label = found[0] if (found := _LABEL.match(name)) else ""
    return label.replace(" ", "").strip(_TRIMMED), "".join(name[len(label) :].split()).strip(_TRIMMED)
