"""Reads photographs and scans saved as images. Each frame of a TIFF is a page."""

from pathlib import Path

from citewell.ingest import limits
from citewell.ingest.blocks import Reading, Removal
from citewell.ingest.readers import ocr
from citewell.ingest.readers.layout import read_pages


def read(path: Path) -> Reading:
    ocr.engine()  # Pillow comes with the extra, so its absence is reported first.
    from PIL import Image, ImageOps, ImageSequence

    pages = []
    removed: list[Removal] = []
    with Image.open(path) as image:
        limits.SCANNED_PAGES.check(getattr(image, "n_frames", 1))
        for number, frame in enumerate(ImageSequence.Iterator(image) if image.format == "TIFF" else [image], start=1):
            limits.IMAGE_MEGAPIXELS.check(frame.width * frame.height / 1e6)
            upright = ImageOps.exif_transpose(frame).convert("RGBA")
            on_paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
            pages.append(ocr.read_page(on_paper, number, removed))
    return read_pages(pages, removed)
