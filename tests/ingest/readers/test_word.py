import pytest
from docx import Document

from citewell.ingest.readers import read
from citewell.ingest.readers.numerals import spell
from tests.ingest.readers.views import headings, only_table, passage_with, removed, rows, texts
from tests.ingest.readers.word_files import (
    add_item,
    add_part,
    add_xml,
    chinese_policy,
    define_list,
    in_list,
    run,
    use_list,
    xml,
)

CHANGE = 'w:id="1" w:author="A"'


@pytest.fixture
def saved(tmp_path):
    def save(document):
        document.save(tmp_path / "file.docx")
        return tmp_path / "file.docx"

    return save


def test_automatic_numbers_are_as_word_shows_them(saved):
    path = saved(chinese_policy())
    assert texts(read(path))[-4:] == [
        "第十二章 总则",
        "第十二条 住宿标准为每晚12百元。",
        "一、发票须齐全。",
        "1、抬头须正确。",
    ]
    assert passage_with(path, "每晚3百元").section == "第三条"


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (10, "chineseCounting", "十"),
        (110, "chineseCounting", "一百一十"),
        (1001, "chineseCountingThousand", "一千零一"),
        (3, "ideographLegalTraditional", "參"),
        (14, "upperRoman", "XIV"),
        (28, "lowerLetter", "bb"),
        (2, "decimalEnclosedCircle", "②"),
        (21, "cardinalText", "Twenty-one"),
        (7, "decimalZero", "07"),
    ],
)
def test_numerals(number, number_format, shown):
    assert spell(number, number_format) == shown


def test_numbers_that_come_through_styles(saved):
    document = Document()
    define_list(document, 50, ("upperRoman", "Article %1"), ("decimal", "%1.%2"), extra="<w:isLgl/>")
    for depth in (0, 1):
        document.styles[f"Heading {depth + 1}"].element.pPr.append(xml(in_list(50, depth)))
    for chapter in range(1, 5):
        document.add_heading("Travel", 1)
        for section in (1, 2):
            document.add_heading("Hotels", 2)
            document.add_paragraph(f"Book {chapter}-{section} early.")
    passage = passage_with(saved(document), "Book 4-2")
    assert (passage.section, passage.headings[0]) == ("4.2", "Article IV Travel")


def test_a_list_goes_on_until_it_is_told_to_restart(saved):
    document = Document()
    define_list(document, 50, ("decimal", "%1."))
    use_list(document, 51, 50)
    use_list(document, 52, 50, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>')
    for list_id in (50, 51, 52, 52):
        add_item(document, "item", list_id)
    assert texts(read(saved(document))) == ["1. item", "2. item", "1. item", "2. item"]


def test_tracked_changes_are_read_as_accepted(saved):
    document = Document()
    define_list(document, 50, ("decimal", "%1."))
    deleted = f"<w:del {CHANGE}><w:r><w:delText>{{}}</w:delText></w:r></w:del>"
    add_xml(
        document, f"<w:p><w:pPr>{in_list(50)}<w:rPr><w:del {CHANGE}/></w:rPr></w:pPr>{deleted.format('Old.')}</w:p>"
    )
    change = f"{run('Limit ')}{deleted.format('500')}<w:ins {CHANGE}>{run('800')}</w:ins>"
    add_xml(document, f"<w:p><w:pPr>{in_list(50)}</w:pPr>{change}</w:p>")
    reading = read(saved(document))
    assert texts(reading) == ["1. Limit 800"]
    assert removed(reading) == {"Old.500": "deleted in tracked changes"}


def test_what_is_left_out_is_listed(saved):
    document = Document()
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = '<w:r><w:instrText> TOC \\o "1-3"</w:instrText></w:r>'
    add_xml(document, f"<w:p>{step('begin')}{code}{step('separate')}{run('Leave 2')}</w:p>")
    add_xml(document, f"<w:p>{run('Travel 3')}{step('end')}</w:p>")
    paragraph = document.add_paragraph("Ten days.")
    paragraph.add_run("Ask for more.").font.hidden = True
    document.add_comment(paragraph.runs[0], "Too few?")
    document.sections[0].header.paragraphs[0].text = "Acme"
    reading = read(saved(document))
    assert texts(reading) == ["Ten days."]
    assert removed(reading) == {
        "Leave 2": "table of contents",
        "Travel 3": "table of contents",
        "Ask for more.": "hidden text",
        "Too few?": "comment",
        "Acme": "running header",
    }


def test_merged_cells_and_a_header_of_two_rows(saved):
    document = Document()
    table = document.add_table(4, 3)
    for first, last, text in [((0, 0), (1, 0), "类别"), ((0, 1), (0, 2), "上限"), ((2, 0), (3, 0), "一线城市")]:
        table.cell(*first).merge(table.cell(*last)).text = text
    for row, values in enumerate([("经理", "员工"), ("800", "600"), ("700", "500")], start=1):
        table.cell(row, 1).text, table.cell(row, 2).text = values
    reading = read(saved(document))
    assert only_table(reading).header == ("类别", "上限 / 经理", "上限 / 员工")
    assert rows(reading) == [("一线城市", "800", "600"), ("一线城市", "700", "500")]


@pytest.mark.parametrize(
    ("anchor", "shown"), [("", ["Up to 80¹", "Keep receipts.", "¹ Net of tax."]), ("<w:vanish/>", ["Up to 80"])]
)
def test_text_boxes_and_footnotes_are_kept_once_unless_their_anchor_is_hidden(saved, anchor, shown):
    document = Document()
    note = f'<w:footnotes><w:footnote w:id="2"><w:p>{run("Net of tax.")}</w:p></w:footnote></w:footnotes>'
    add_part(document, "footnotes", note)
    box = f"<w:pict><w:txbxContent><w:p>{run('Keep receipts.')}</w:p></w:txbxContent></w:pict>"
    both = f'<AlternateContent xmlns="urn:mc"><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>'
    anchored = f'<w:r><w:rPr>{anchor}</w:rPr><w:footnoteReference w:id="2"/>{both}</w:r>'
    add_xml(document, f"<w:p>{run('Up to 80')}{anchored}</w:p>")
    assert texts(read(saved(document))) == shown


def test_bold_alone_makes_a_heading_but_not_of_a_sentence(saved):
    document = Document()
    for text in ("Annual leave", "Never book leave before it is approved."):
        document.add_paragraph().add_run(text).bold = True
    assert [text for text, _ in headings(read(saved(document)))] == ["Annual leave"]
