import pytest

from citewell.ingest.parse import parse_file
from citewell.ingest.readers import read
from tests.ingest.readers import office_files
from tests.ingest.readers.views import removed, texts

HIDDEN = {"secret": "hidden, deleted or struck out"}


@pytest.mark.parametrize(
    ("suffix", "left_out"),
    [
        ("doc", HIDDEN | {"Too few?": "comment"}),
        ("rtf", HIDDEN),
        ("odt", HIDDEN | {"Too few?": "comment", "Draft": "hidden text"}),
        ("epub", {"First": "table of contents", "secret": "hidden text"}),
    ],
)
def test_chinese_numbers_are_as_shown_and_what_is_left_out_is_listed(tmp_path, suffix, left_out):
    path = tmp_path / f"file.{suffix}"
    path.write_bytes(getattr(office_files, suffix)())
    reading = read(path)
    assert texts(reading) == ["第一章 Leave", "第二章 Leave"]
    assert removed(reading) == left_out


@pytest.mark.parametrize(
    ("suffix", "shown", "left_out"),
    [
        ("ods", "Name: Li\nTeam: Sales\nDesk: 12", {"Salary", "9000", "Bonus"}),
        ("odp", "Declare gifts.", {"Tell the story.", "Not agreed."}),
        ("ppt", "Declare gifts.", {"Tell the story."}),
    ],
)
def test_hidden_sheets_columns_and_slides_and_speaker_notes_are_left_out(tmp_path, suffix, shown, left_out):
    path = tmp_path / f"file.{suffix}"
    path.write_bytes(getattr(office_files, suffix)())
    document = parse_file(path)
    assert (document.title, [passage.text for passage in document.passages]) == ("file", [shown])
    assert set(removed(document)) == left_out
