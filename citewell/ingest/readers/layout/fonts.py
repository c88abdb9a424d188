"""Tells headings from body text by their type."""

import re
from collections.abc import Iterable, Sequence

from citewell.ingest.readers.common import BOLD_HEADING_LEVEL
from citewell.ingest.readers.layout.geometry import Line, Text, usual_size

_LARGER = 1.12
_LEADER = re.compile(r"(?:[.…·] ?){4}")


class Fonts:
    def __init__(self, texts: Iterable[Text]) -> None:
        texts = list(texts)
        self.body_size = usual_size(texts)
        self._body_is_bold = sum(len(text.text) * (1 if text.bold else -1) for text in texts) > 0
        self._sizes = sorted({round(text.size) for text in texts if self.is_large(text)}, reverse=True)

    def is_large(self, line: Text) -> bool:
        return line.size > _LARGER * self.body_size

    def stands_out(self, line: Text) -> bool:
        return self.is_large(line) or (line.bold and not self._body_is_bold and line.size > 0.85 * self.body_size)

    def heading_level(self, lines: Sequence[Line]) -> int | None:
        """Larger type ranks higher; bold type of the body's size ranks last."""
        if len(lines) > 3 or not all(map(self.stands_out, lines)) or _LEADER.search(lines[-1].text):
            return None
        if not self.is_large(lines[0]):
            return BOLD_HEADING_LEVEL
        return min(1 + sum(size > round(lines[0].size) for size in self._sizes), BOLD_HEADING_LEVEL - 1)
