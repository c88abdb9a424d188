"""Pictures of a PDF's pages. A picture shows all that is printed there, so a page is shown whole or not at all."""

import re
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

import pypdfium2 as pdfium
from PIL import ImageDraw
from rapidfuzz import fuzz

from citewell.ingest.access.sections import label_and_caption
from citewell.store.layout import Place
from citewell.text.folding import squash

_PDFIUM = Lock()  # It is not thread-safe, even between two documents.
_PIXELS = 1_600
_LEAST_MATCH = 80
_MOST_PAGES_SEARCHED = 8
_MARGIN = 3
_FILL, _OUTLINE = (255, 214, 0, 60), (217, 119, 6, 255)
_LEADER = re.compile(r"(?:[.·．…⋯_] ?){4,}\s*\d|[…⋯]{2}\s*\d")


@dataclass(frozen=True, slots=True)
class PageImage:
    number: int
    png: bytes


class Pages:
    """`places` are all the passages of the file, and `hidden_headings` those that the reader must not learn of."""

    def __init__(self, content: bytes, places: Sequence[Place], hidden_headings: Collection[str]) -> None:
        self._content = content
        self._places = places
        self._hides_anything = not all(place.visible for place in places)
        self._captions = {squash(label_and_caption(heading)[1]) for heading in hidden_headings} - {""}

    def picture(self, key: int, quote: str) -> tuple[PageImage, list[int]] | None:
        """The page on which this passage has the quote, with the keys of the passages that may stand on it."""
        with _PDFIUM, closing(pdfium.PdfDocument(self._content)) as pdf:
            spans = self._spans(len(pdf))
            sheets = [_Sheet(pdf, number) for number in spans[key][:_MOST_PAGES_SEARCHED]]
            sheet = max(sheets, key=lambda sheet: len(sheet.find(quote)), default=None)
            shown = [place for place in self._places if sheet and sheet.number in spans[place.key]]
            if not sheet or not all(place.visible for place in shown) or self._may_name_hidden_text(sheet):
                return None
            return PageImage(sheet.number, sheet.draw(sheet.find(quote))), [place.key for place in shown]

    def _spans(self, page_count: int) -> dict[int, range]:
        """Only a passage's first page is stored. It may run on to where the next one begins."""
        spans, following = {}, page_count
        for place in reversed(self._places):
            first = place.page or 1
            spans[place.key] = range(first, min(max(first, following), page_count) + 1)
            following = place.page or following
        return spans

    def _may_name_hidden_text(self, sheet: "_Sheet") -> bool:
        """In a table of contents, in a running header, or as a heading left at the foot. A scan cannot be checked."""
        unsure = not sheet.letters or _LEADER.search(sheet.text) is not None
        return self._hides_anything and (unsure or any(caption in sheet.letters for caption in self._captions))


class _Sheet:
    """`letters` is the page's text as `squash` leaves it."""

    def __init__(self, pdf: pdfium.PdfDocument, number: int) -> None:
        self.number = number
        self._page = pdf[number - 1]
        self._text_page = self._page.get_textpage()
        codes = (pdfium.raw.FPDFText_GetUnicode(self._text_page, at) for at in range(self._text_page.count_chars()))
        self.text = "".join(chr(code) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else " " for code in codes)
        folded = [(at, letter) for at, character in enumerate(self.text) for letter in squash(character)]
        self._origins = [at for at, _ in folded]
        self.letters = "".join(letter for _, letter in folded)

    def find(self, quote: str) -> range:
        """The characters that print the quote or, if it runs off the page, its opening."""
        wanted = squash(quote)
        for part in (wanted, wanted[: len(wanted) // 2], wanted[:12]):
            if part and (found := fuzz.partial_ratio_alignment(part, self.letters, score_cutoff=_LEAST_MATCH)):
                return range(self._origins[found.dest_start], self._origins[found.dest_end - 1] + 1)
        return range(0)

    def draw(self, boxed: range) -> bytes:
        bitmap = self._page.render(scale=_PIXELS / max(self._page.get_size()), draw_annots=False)
        picture, convert = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(self._page)
        pen = ImageDraw.Draw(picture, "RGBA")
        for index in range(self._text_page.count_rects(boxed.start, len(boxed)) if boxed else 0):
            left, bottom, right, top = self._text_page.get_rect(index)
            xs, ys = zip(convert.to_bitmap(left, top), convert.to_bitmap(right, bottom), strict=True)
            pen.rectangle((min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN), _FILL, _OUTLINE)
        bitmap.close()
        picture.save(png := BytesIO(), "PNG", compress_level=3)
        return png.getvalue()
