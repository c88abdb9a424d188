"""Finds a document's title, and keeps the rest of its cover out of the outline."""

import re
from collections.abc import Sequence
from itertools import takewhile

from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import Rank
from citewell.ingest.structure.lines import Line
from citewell.text.folding import squash

_COVER_LINES = 25
_LONGEST_COVER = 120
_LONGEST_TITLE = 60
_LONGEST_NAME = 6  # "Acme Trading Co., Ltd." is no sentence.
_STOCK_HEADING = re.compile(
    r"introduction|overview|purpose|scope|summary|background|general|preface|foreword|abstract"
    r"|前言|引言|概述|目的|总则|简介|背景|摘要"
)


def flatten_cover(lines: Sequence[Line], declared: str | None) -> str | None:
    """Large type on a cover heads nothing. Returns the title, if the reader or the cover gives one."""
    cover = _cover(lines)
    largest = min((line for line in cover if line.level), key=lambda line: line.level or 0, default=None)
    named = next((line for line in cover if cues.names_document(line.text) and is_title_like(line.text)), None)
    best = largest if largest and largest.level == 1 else named
    for line in cover:
        line.level, line.label = None, None
    return declared or (best.text if best else None)


def _cover(lines: Sequence[Line]) -> Sequence[Line]:
    """A few words and no sentence, before the table of contents or on a first page of their own."""
    front = lines[:_COVER_LINES]
    cover = list(takewhile(lambda line: not cues.is_contents_title(line.text), front))
    if len(cover) == len(front):
        cover = list(takewhile(lambda line: line.page == 1, front))
        if len(cover) == len(front) or (front[len(cover)].page or 0) < 2 or front[len(cover)].is_item:
            return []
    is_text = any(map(_is_content, cover)) or sum(sizes.size(line.text) for line in cover) > _LONGEST_COVER
    return [] if is_text or _is_numbered_on(cover, lines[len(cover) :]) else cover


def _is_numbered_on(page: Sequence[Line], later: Sequence[Line]) -> bool:
    """Whether the next label of its style follows one on the page, which "Part 1" on a cover does not."""
    last = {line.label.style: line.label for line in page if line.label}
    following = {line.label.style: line.label for line in reversed(later) if line.label} if last else {}
    return any(following[style].follows(label) for style, label in last.items() if style in following)


def _is_content(line: Line) -> bool:
    is_clause = line.label is not None and line.label.rank is Rank.ARTICLE
    is_sentence = line.text.endswith(("。", ".")) or "，" in line.text
    return is_clause or (is_sentence and sizes.size(line.text) > _LONGEST_NAME)


def take_title(lines: list[Line], known: str | None) -> str | None:
    """The line that holds the title is taken out of `lines`. One that heads a section among others is no title."""
    line = _known_line(lines, known) if known else _marked_line(lines) or _first_line(lines)
    if line is None or _heads_section(line, lines):
        return known
    lines.remove(line)
    return known or line.text


def _heads_section(line: Line, lines: Sequence[Line]) -> bool:
    peers = [other for other in lines if other.level == line.level and other is not line and not other.label]
    if line.level is None or not peers or peers[0] is lines[lines.index(line) + 1]:
        return False
    return not cues.names_document(line.text) or any(cues.names_document(peer.text) for peer in peers)


def _front(lines: Sequence[Line]) -> list[Line]:
    """The lines before the first clause. A title needs something to follow it."""
    return list(takewhile(lambda line: not line.opens, lines[: min(_COVER_LINES, len(lines) - 1)]))


def _known_line(lines: Sequence[Line], title: str) -> Line | None:
    wanted = squash(title)
    return next(
        (line for line in _front(lines) if len(line.text) <= 2 * len(title) and squash(line.text) == wanted), None
    )


def _marked_line(lines: Sequence[Line]) -> Line | None:
    """The first heading, if none ranks higher and it comes before any sentence."""
    levels = [line.level for line in lines if line.level is not None]
    front = takewhile(lambda line: not line.text.endswith(("。", ".")) or line.level, _front(lines))
    place, line = next(((place, line) for place, line in enumerate(front) if line.level is not None), (0, None))
    if line is None or line.level != min(levels) or line.label or _is_stock(line.text):
        return None
    if line.level == 1:
        return line if place == 0 or levels.count(1) == 1 else None
    return line if place == 0 else None


def _first_line(lines: Sequence[Line]) -> Line | None:
    """Unless it names the first entry of a handbook or is the first line of a form."""
    if not _front(lines) or not lines[0].is_plain or not is_title_like(lines[0].text):
        return None
    first, second = lines[0].text, lines[1].text if lines[1].level is None else ""
    field = cues.field_of(second)
    names_entry = field in ("cause", "remedy") or (field == "symptom" and cues.starts_with_code(first))
    return None if names_entry or (cues.starts_with_key(first) and cues.starts_with_key(second)) else lines[0]


def is_title_like(text: str) -> bool:
    if sizes.size(text) > _LONGEST_TITLE or 2 * sum(map(str.isalpha, text)) < len(text) or text.startswith("<"):
        return False
    spoken = cues.is_finished(text.rstrip(")）")) or re.search("[。，]", text)
    return not (spoken or cues.field_of(text) or cues.has_question_marker(text) or _is_stock(text))


def _is_stock(text: str) -> bool:
    return _STOCK_HEADING.fullmatch(squash(text)) is not None
