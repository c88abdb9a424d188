"""Reads the picture of a page with RapidOCR, the optional extra `ocr`."""

import math
import os
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from citewell.errors import UnreadableFileError
from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import INSTALL_OCR
from citewell.ingest.readers.layout.geometry import Box, Page, Text, usual_size
from citewell.ingest.readers.layout.ruled import items_of

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS = 1_800
# Layout is judged in points, so every picture is taken to be as long as a sheet of A4.
_POINTS = 842
_MOST_SLANT = 15

Corners = list[list[float]]


@cache
def engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import rapidocr
    except ImportError as error:
        raise UnreadableFileError(
            "The file has scanned pages, and the OCR extra is not installed.", INSTALL_OCR
        ) from error
    # Naming the models that come in the wheel is what keeps RapidOCR from ever downloading one.
    models = Path(rapidocr.__file__).parent / "models"
    paths = {f"{step}.model_path": str(next(models.glob(f"*_{step.lower()}_*.onnx"))) for step in ("Det", "Cls", "Rec")}
    return rapidocr.RapidOCR(params={**paths, "Global.log_level": "critical"})


def read_page(picture: "Image", number: int, removed: list[Removal]) -> Page:
    picture = picture.convert("RGB")
    picture.thumbnail((PIXELS, PIXELS))
    picture, found = _upright(picture)
    scale = _POINTS / max(picture.size)
    skew = median([_slant(corners) for corners, text in found for _ in text[::10]] or [0])
    lines = []
    for corners, text in found:
        if abs(_slant(corners) - skew) > _MOST_SLANT and len(text) > 2:
            removed.append(Removal(text, "watermark"))
        else:
            lines.append(_placed(text, corners, skew, picture, scale))
    _even_sizes(lines)
    box = Box(0, 0, picture.width * scale, picture.height * scale)
    return Page(number, box, items_of(lines, _rules(picture.rotate(skew, fillcolor="white"), scale), box))


def _recognise(picture: "Image") -> tuple[list[tuple[Corners, str]], float]:
    """The lines found, and how sure the model is of them. Lines are not flipped singly, which garbles level ones."""
    result = engine()(picture, use_cls=False, text_score=0)
    if not getattr(result, "txts", None):
        return [], 1
    lines = zip(result.boxes.tolist(), result.txts, result.scores, strict=True)
    return [(corners, text.strip()) for corners, text, score in lines if text.strip() and score >= 0.5], median(
        result.scores
    )


def _upright(picture: "Image") -> tuple["Image", list[tuple[Corners, str]]]:
    """Pages go through scanners sideways and upside down."""
    found, sureness = _recognise(picture)
    if sum(math.dist(c[0], c[3]) > 2 * math.dist(c[0], c[1]) for c, _ in found) > len(found) / 2:
        picture = picture.rotate(90, expand=True)
        found, sureness = _recognise(picture)
    if sureness < 0.85:
        flipped = picture.rotate(180)
        found_flipped, sureness_flipped = _recognise(flipped)
        if sureness_flipped > sureness:
            return flipped, found_flipped
    return picture, found


def _slant(corners: Corners) -> float:
    (x0, y0), (x1, y1) = corners[:2]
    return math.degrees(math.atan2(y1 - y0, x1 - x0))


def _placed(text: str, corners: Corners, skew: float, picture: "Image", scale: float) -> Text:
    """Where the line would be had the page lain straight, without the padding that the detector adds."""
    pivot = complex(*picture.size) / 2
    turn = complex(math.cos(math.radians(skew)), -math.sin(math.radians(skew)))
    centre = ((sum(complex(*corner) for corner in corners) / 4 - pivot) * turn + pivot) * scale
    size = max(0.8 * math.dist(corners[0], corners[3]) * scale, 1)
    reach = max(math.dist(corners[0], corners[1]) * scale - 0.3 * size, 1) / 2
    return Text(
        centre.real - reach, centre.imag - size / 2, centre.real + reach, centre.imag + size / 2, f" {text}", size
    )


def _even_sizes(lines: list[Text]) -> None:
    """Measured heights are rough, so only a large difference counts as another size of type."""
    body = usual_size(lines)
    for line in lines:
        if line.size < 1.4 * body:
            line.size, line.top, line.bottom = body, line.middle - body / 2, line.middle + body / 2


def _rules(picture: "Image", scale: float) -> list[Box]:
    """Long level and upright runs of ink."""
    import cv2
    import numpy as np

    grey = np.asarray(picture.convert("L"))
    ink = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 25, 15)
    length = round(20 / scale) + 1
    rules = []
    for shape in ((1, length), (length, 1)):
        runs = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for contour in cv2.findContours(runs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = (scale * measure for measure in cv2.boundingRect(contour))
            rules.append(Box(x, y, x + width, y + height))
    return rules
