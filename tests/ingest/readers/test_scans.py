import json
import socket
import sys

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from citewell.errors import UnreadableFileError
from citewell.ingest.readers import ocr, read
from citewell.ingest.readers.common import UNREAD_PAGE
from tests.ingest.readers.pdf_files import drawn, write
from tests.ingest.readers.views import texts
from tests.support import run, visible_text

LINES = ["Claims are due within thirty days of travel.", "Receipts must be kept for five years."]


@pytest.fixture
def picture(tmp_path):
    source = drawn(tmp_path / "source.pdf", lambda canvas: write(canvas, LINES, x=30, y=800, size=12))
    return pypdfium2.PdfDocument(source)[0].render(scale=2, crop=(0, 620, 280, 0)).to_pil()


@pytest.fixture
def scan(picture):
    def draw(canvas):
        canvas.setPageSize(picture.size)
        canvas.drawImage(ImageReader(picture), 0, 0)

    return draw


@pytest.fixture
def partly_scanned(tmp_path, scan):
    return drawn(tmp_path / "scan.pdf", ["A typed page."], scan)


@pytest.fixture
def without_ocr(monkeypatch):
    ocr.engine.cache_clear()
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.mark.usefixtures("without_ocr")
def test_a_scan_without_the_extra_fails_with_the_install_command(partly_scanned, picture, tmp_path):
    picture.save(tmp_path / "photo.png")
    for path in (partly_scanned, tmp_path / "photo.png"):
        with pytest.raises(UnreadableFileError, match=r'pip install "\.\[ocr\]"'):
            read(path)


def test_a_typed_pdf_with_a_picture_page_is_served_and_reported_then_read_in_full(kb, folder, scan, tmp_path):
    pytest.importorskip("rapidocr")
    path = drawn(folder.path / "rules.pdf", ["Hotels are booked by the office."], ["Taxis need a reason."], scan)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['rapidocr'] = None")

    def without_ocr(*arguments):
        return json.loads(run(tmp_path / "data", *arguments, "--json", PYTHONPATH=str(tmp_path)).stdout)

    assert without_ocr("preview", path)["removed"] == [{"text": "(page 3)", "reason": UNREAD_PAGE}]
    for change in ("added", "unchanged"):
        report = without_ocr("ingest", folder.path)
        assert (report[change], report["failed"]) == (1, [])
        assert [(each["document"], ".[ocr]" in each["reason"]) for each in report["skipped"]] == [("rules.pdf", True)]
    assert "Taxis" in visible_text(kb)
    assert kb.ingest(folder.path).skipped == ()
    assert "Receipts" in visible_text(kb)


@pytest.mark.usefixtures("without_ocr")
def test_a_blank_page_is_no_scan(tmp_path):
    assert [block.page for block in read(drawn(tmp_path / "file.pdf", [], ["Text."])).blocks] == [2]


def test_a_scanned_page_is_read_in_its_place_with_no_connection(partly_scanned, monkeypatch):
    pytest.importorskip("rapidocr")
    monkeypatch.setattr(ocr, "PIXELS", 700)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR opened a connection"))
    reading = read(partly_scanned)
    assert " ".join(texts(reading)) == " ".join(["A typed page.", *LINES])
    assert (reading.blocks[0].page, reading.blocks[-1].page) == (1, 2)


@pytest.mark.parametrize("angle", [3, 180])
def test_a_crooked_or_upside_down_image_is_read(picture, tmp_path, angle):
    pytest.importorskip("rapidocr")
    picture.rotate(angle, fillcolor="white").save(tmp_path / "photo.JPG")
    assert " ".join(texts(read(tmp_path / "photo.JPG"))) == " ".join(LINES)
