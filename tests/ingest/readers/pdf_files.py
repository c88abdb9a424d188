"""Draws PDFs with fonts that need no files."""

import random

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate

from citewell.text.folding import units

CHINESE = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))
WORDS = units("staff must keep each receipt and send their claims to finance within days")


def write(canvas, lines, *, x=72, y=740, size=11, font=None):
    for index, line in enumerate(lines):
        canvas.setFont(font or ("Helvetica" if line.isascii() else CHINESE), size)
        canvas.drawString(x, y - 1.3 * size * index, line)


def drawn(path, *pages, on_each=None, **options):
    """A page is a list of lines, or a function that draws it."""
    canvas = Canvas(str(path), pagesize=A4, invariant=True, **options)
    for number, page in enumerate(pages, start=1):
        page(canvas) if callable(page) else write(canvas, page)
        if on_each:
            on_each(canvas, number)
        canvas.showPage()
    canvas.save()
    return path


def flowed(path, *flowables):
    SimpleDocTemplate(str(path), pagesize=A4, invariant=True).build(list(flowables))
    return path


def prose(seed, lines, words=12):
    chooser = random.Random(seed)
    return [" ".join(chooser.choices(WORDS, k=words)) for _ in range(lines)]
