"""Misnamed, damaged and oversized files."""

import io
import random
from contextlib import suppress
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from citewell.errors import TooLargeError, UnreadableFileError
from citewell.ingest import limits
from citewell.ingest.readers import is_supported, read
from tests.ingest.readers import office_files
from tests.ingest.readers.pdf_files import drawn, prose
from tests.ingest.readers.views import rows, texts
from tests.ingest.readers.word_files import chinese_policy

PAGE = b"<html><h1>Rates</h1><ol><li>One</ol><table><tr><td rowspan=2>a<td>b<tr><td>c</table>"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    chinese_policy().save(folder / "a.docx")
    drawn(folder / "a.pdf", prose(1, 5), prose(2, 5), pageCompression=0)
    book = Workbook()
    for number in range(3):
        book.active.append(("row", number))
    book.save(folder / "a.xlsx")
    built = {suffix: getattr(office_files, suffix)() for suffix in ("doc", "rtf", "odt", "epub")}
    return {path.suffix[1:]: path.read_bytes() for path in folder.iterdir()} | built | {"html": PAGE}


def written(folder, name, data):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize(("real", "named"), [("docx", "doc"), ("doc", "docx"), ("rtf", "doc"), ("pdf", "DOCX")])
def test_the_content_decides_the_format(tmp_path, samples, real, named):
    expected = texts(read(written(tmp_path, f"a.{real}", samples[real])))
    assert texts(read(written(tmp_path, f"a.{named}", samples[real]))) == expected != []


@pytest.mark.parametrize("data", [PAGE, b"a\tb\na\tc\n"])
def test_exports_that_only_call_themselves_xls(tmp_path, data):
    assert rows(read(written(tmp_path, "export.xls", data))) == [("a", "b"), ("a", "c")]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.exe", b"MZ", "type '.exe'"),
        ("a.pdf", b"", "empty"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.xlsx", office_files.compound_file({"EncryptionInfo": b"", "EncryptedPackage": b""}), "password"),
        ("a.odt", office_files.odf("text", "", "<", {"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
    ],
    ids=["unknown", "empty", "damaged", "encrypted", "encrypted odf"],
)
def test_an_unreadable_file_gets_its_cause_and_a_next_step(tmp_path, name, data, cause):
    path = written(tmp_path, name, data)
    with pytest.raises(UnreadableFileError, match=cause) as refusal:
        read(path)
    assert refusal.value.suggestion
    assert is_supported(path) == (name != "a.exe")


@pytest.mark.parametrize(
    ("limit", "suffix"),
    [("FILE_MEGABYTES", "html"), ("UNPACKED_MEGABYTES", "docx"), ("PAGES", "pdf"), ("ROWS", "xlsx"), ("CELLS", "html")],
)
def test_a_refusal_names_the_limit(tmp_path, samples, monkeypatch, limit, suffix):
    unit = getattr(limits, limit).unit
    monkeypatch.setattr(limits, limit, limits.Limit(0, unit))
    with pytest.raises(TooLargeError, match=f"limit of 0 {unit}"):
        read(written(tmp_path, f"a.{suffix}", samples[suffix]))


def test_one_far_cell_is_refused_before_the_sheet_is_built(tmp_path):
    book = Workbook()
    book.active["A1"] = book.active["XFD400000"] = "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(TooLargeError, match="cells"):
        read(tmp_path / "a.xlsx")


def damaged(data, chooser):
    """A zip is damaged inside one part, where its checksums will not notice."""
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        parts = {name: archive.read(name) for name in archive.namelist()}
        name = chooser.choice(sorted(parts))
        return office_files.zipped(parts | {name: damaged(parts[name], chooser)})
    place = chooser.randrange(len(data))
    return data[:place] + bytes([chooser.choice(b"0199<\xff")]) + data[place + 1 :]


@pytest.mark.parametrize("suffix", ["docx", "pdf", "xlsx", "doc", "rtf", "odt", "epub", "html"])
def test_a_damaged_file_is_read_or_refused(tmp_path, samples, suffix):
    chooser = random.Random(suffix)
    still_read = 0
    for _ in range(20):
        with suppress(UnreadableFileError, TooLargeError):
            still_read += bool(read(written(tmp_path, f"a.{suffix}", damaged(samples[suffix], chooser))).blocks)
    assert still_read
