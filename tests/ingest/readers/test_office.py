import pytest

from citewell.ingest.readers import read
from tests.ingest.readers import office_files
from tests.ingest.readers.views import removed, texts

HIDDEN = {"secret": "hidden, deleted or struck out"}


@pytest.mark.parametrize(
    ("suffix", "left_out"),
    [
        ("doc", HIDDEN | {"Too few?": "comment"}),
        ("rtf", HIDDEN),
        ("odt", HIDDEN),
        ("epub", {"First": "table of contents", "secret": "hidden text"}),
    ],
)
def test_chinese_numbers_are_as_shown_and_what_is_left_out_is_listed(tmp_path, suffix, left_out):
    path = tmp_path / f"file.{suffix}"
    path.write_bytes(getattr(office_files, suffix)())
    reading = read(path)
    assert texts(reading) == ["第一章 Leave", "第二章 Leave"]
    assert removed(reading) == left_out
