import socket
import sys

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from citewell.errors import UnreadableFileError
from citewell.ingest.readers import ocr, read
from tests.ingest.readers.pdf_files import drawn, write
from tests.ingest.readers.views import texts

LINES = ["Claims are due within thirty days of travel.", "Receipts must be kept for five years."]


@pytest.fixture
def picture(tmp_path):
    source = drawn(tmp_path / "source.pdf", lambda canvas: write(canvas, LINES, x=30, y=800, size=12))
    return pypdfium2.PdfDocument(source)[0].render(scale=2, crop=(0, 620, 280, 0)).to_pil()


@pytest.fixture
def partly_scanned(tmp_path, picture):
    def scan(canvas):
        canvas.setPageSize(picture.size)
        canvas.drawImage(ImageReader(picture), 0, 0)

    return drawn(tmp_path / "scan.pdf", ["A typed page."], scan)


@pytest.fixture
def without_ocr(monkeypatch):
    ocr.engine.cache_clear()
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.mark.usefixtures("without_ocr")
def test_a_scan_without_the_extra_fails_with_the_install_command(partly_scanned, picture, tmp_path):
    picture.save(tmp_path / "photo.png")
    for path in (partly_scanned, tmp_path / "photo.png"):
        with pytest.raises(UnreadableFileError, match=r"pip install 'citewell\[ocr\]'"):
            read(path)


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
