"""Removes running headers, footers and page numbers: what recurs at the same height at the edge of the pages."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.layout.geometry import Line, Page, PageTable, Text, in_rows, usual_gap, usual_size
from citewell.ingest.readers.layout.pieces import ends_sentence
from citewell.ingest.structure.labels import Rank, read_label
from citewell.text.folding import fold

# Shares of the page's height, from its edge.
_MARGIN = 0.2
_OUTER_MARGIN = 0.075
_MOST_ROWS = 5
_BAND = 6.0

_NUMBER = re.compile(r"\d{1,5}")
_BARE_NUMBER = re.compile(r"\W*(\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))\W*")
_PAGE_LABEL = re.compile(r"(?:\W*(?:page\d+(?:(?:of|/)\d+)?|[第共]\d+页)\W*)+|[-–—]\d{1,4}[-–—]")
_COUNTED = re.compile(r"(\d+)(?:/|of)\d+")


@dataclass(slots=True)
class _Candidate:
    row: Line | PageTable
    page: int
    at_top: bool
    band: int
    set_apart: bool
    text: str

    @property
    def masked(self) -> tuple[str]:
        return (_NUMBER.sub("", self.text),)

    def signatures(self, band: int) -> set[Hashable]:
        """Its text, and its text with each number in turn taken as counting the pages."""
        found: set[Hashable] = {self.text}
        label = read_label(self.row.text)
        # The number of an article may count on with the pages too, when each has a page to itself.
        start = len("".join(label.printed.split())) if label and label.rank < Rank.ITEM else 0
        for number in list(_NUMBER.finditer(self.text, start))[-6:]:
            found.add((self.text[: number.start()], int(number[0]) - self.page, self.text[number.end() :]))
        if isinstance(self.row, Line):
            # A header that names the chapter changes, but the page number at one end of it still counts on.
            ends = (self.row.pieces[0].text, self.row.pieces[-1].text)
            found |= {("", int(end) - self.page, "") for end in ends if _NUMBER.fullmatch(end)}
        return {(self.at_top, band, signature) for signature in found}


def remove_furniture(pages: list[Page]) -> list[Removal]:
    edges = [(page, edge) for page in pages for edge in _edges(page)]
    judge = _Judge([candidate for _, edge in edges for candidate in edge], pages)
    removed = []
    for page, edge in edges:
        for candidate in judge.furniture(edge):
            row = candidate.row
            gone = row.pieces if isinstance(row, Line) else [row]
            page.items = [item for item in page.items if item not in gone]
            removed.append(Removal(row.text, _reason(candidate)))
    return removed


def _edges(page: Page) -> list[list[_Candidate]]:
    """The rows in the top and bottom margins, outermost first."""
    rows = in_rows(page.items)
    gap = usual_gap(rows) if len(rows) > 4 else 0
    edges = []
    for at_top, inwards in ((True, rows), (False, rows[::-1])):
        edge = []
        for row, inner in zip(inwards[:_MOST_ROWS], [*inwards[1:], None], strict=False):
            depth = row.bottom - page.box.top if at_top else page.box.bottom - row.top
            if depth > _MARGIN * page.box.height:
                break
            clear = inner is None or max(inner.top - row.bottom, row.top - inner.bottom) > gap + 4
            set_apart = clear or depth < _OUTER_MARGIN * page.box.height
            text = "".join(fold(row.text).split())
            edge.append(_Candidate(row, page.number, at_top, round(depth / _BAND), set_apart, text))
        edges.append(edge)
    return edges


class _Judge:
    def __init__(self, candidates: list[_Candidate], pages: list[Page]) -> None:
        self._pages = len(pages)
        self._body_size = usual_size(item for page in pages for item in page.items if isinstance(item, Text))
        self._seen = Counter(s for c in candidates for band in _near(c.band) for s in c.signatures(band))
        self._seen.update((c.at_top, band, c.masked) for c in candidates for band in _near(c.band))
        self._used = Counter((c.at_top, band) for c in candidates for band in _near(c.band))
        self._recurring = Counter(
            (c.at_top, band) for c in candidates if self._repeats(c) > 1 and c.set_apart for band in _near(c.band)
        )

    def furniture(self, edge: list[_Candidate]) -> list[_Candidate]:
        run: list[_Candidate] = []
        for candidate in edge:
            if not (self._is_page_number(candidate) or self._runs(candidate, outermost=not run)):
                break
            run.append(candidate)
        while run and not (run[-1].set_apart or (self._is_page_number(run[-1]) and self._repeats(run[-1]) > 2)):
            run.pop()
        return run

    def _repeats(self, candidate: _Candidate) -> int:
        return max(self._seen[signature] for signature in candidate.signatures(candidate.band))

    def _is_page_number(self, candidate: _Candidate) -> bool:
        """A number alone must count the pages; "800" at the foot of a page may be the end of a sentence."""
        if _PAGE_LABEL.fullmatch(candidate.text):
            return True
        number = _BARE_NUMBER.fullmatch(candidate.text) or _COUNTED.fullmatch(candidate.text)
        if number is None:
            return False
        return number[1].isalpha() or number[1] == str(candidate.page) or self._repeats(candidate) > 1

    def _runs(self, candidate: _Candidate, *, outermost: bool) -> bool:
        row, repeats = candidate.row, self._repeats(candidate)
        if isinstance(row, PageTable):
            return repeats >= max(2, self._pages / 2)
        masked = self._seen[candidate.at_top, candidate.band, candidate.masked]
        if row.size < 0.9 * self._body_size and masked >= max(3, self._pages / 2) and len(candidate.masked[0]) > 20:
            return True  # A printer's line, with several counters in it.
        if row.size > 1.15 * self._body_size:
            # Large text that changes with the page is the page's own heading.
            return self._seen[candidate.at_top, candidate.band, candidate.text] >= max(2, 0.7 * self._pages)
        # Where the body reaches, most lines differ from page to page; in a true margin, most recur.
        band = (candidate.at_top, candidate.band)
        in_margin = self._recurring[band] >= max(2, 0.6 * self._used[band])
        lone_chapter = outermost and candidate.set_apart and self._recurring[band] > 3 and not ends_sentence(row.text)
        return repeats >= max(2, self._pages / 2) or (in_margin and (repeats > 1 or lone_chapter))


def _near(band: int) -> range:
    return range(band - 1, band + 2)


def _reason(candidate: _Candidate) -> str:
    if any(pattern.fullmatch(candidate.text) for pattern in (_PAGE_LABEL, _BARE_NUMBER, _COUNTED)):
        return "page number"
    return "running header" if candidate.at_top else "running footer"
