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
        ("ppt", "Be open.\nDeclare gifts.", {"Tell the story.", "Layoffs", "Not agreed."}),
        ("xlsb", "Name: Li\nTeam: Sales\nDesk: 12", {"Salary", "9000"}),
    ],
)
def test_hidden_sheets_columns_and_slides_and_speaker_notes_are_left_out(tmp_path, suffix, shown, left_out):
    path = tmp_path / f"file.{suffix}"
    path.write_bytes(getattr(office_files, suffix)())
    document = parse_file(path)
    assert (document.title, [passage.text for passage in document.passages]) == ("file", [shown])
    assert set(removed(document)) == left_out


def odt_with(position):
    style = f'<style:style style:name="S"><style:text-properties style:text-position="{position}"/></style:style>'
    return office_files.odf("text", style, '<text:p>10<text:span text:style-name="S">3</text:span> m</text:p>')


SUPERSCRIPT, SUBSCRIPT, ITALIC = (0x2A48, 1), (0x2A48, 2), (0x0836, 0x81)
SCRIPTS = [
    ("rtf", rb"{\rtf1 10{\super 3} {\i 20\super 4\i0 5\nosupersub 6} H{\sub 2}O C:\\i}", "10³ 20⁴⁵6 H2O C:\\i"),
    ("odt", odt_with("super 58%"), "10³ m"),
    ("odt", odt_with("33% 58%"), "10³ m"),
    ("odt", odt_with("0% 100%"), "103 m"),
    ("odt", odt_with("-33% 58%"), "103 m"),
    ("doc", office_files.doc("3", [SUPERSCRIPT, ITALIC]), "第一章 Leave³"),
    ("doc", office_files.doc("3", [SUBSCRIPT, ITALIC]), "第一章 Leave3"),
]


@pytest.mark.parametrize(("suffix", "data", "shown"), SCRIPTS, ids=[suffix for suffix, _, _ in SCRIPTS])
def test_a_superscript_stays_raised_and_nothing_else_is(tmp_path, suffix, data, shown):
    path = tmp_path / f"file.{suffix}"
    path.write_bytes(data)
    assert texts(read(path))[0] == shown
