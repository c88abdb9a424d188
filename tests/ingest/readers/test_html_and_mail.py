from email.message import EmailMessage

import pytest

from citewell.ingest.readers import read
from citewell.ingest.readers.html import read_html
from tests.ingest.readers.views import headings, only_table, removed, rows, texts

POLICY = "Claims are due within thirty days of the last day of travel, with every receipt attached."
LINKS = '<a href="/">Home</a> <a href="/n">News</a> <a href="/j">Jobs</a>'


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<nav>Home News Jobs</nav>", "web navigation"),
        ('<div class="site-footer">Home News Jobs</div>', "web navigation"),
        (f"<div>{LINKS}</div>", "web navigation"),
        ("<script>Home News Jobs</script>", "script or style"),
        ('<p style="display: none">Home News Jobs</p>', "hidden text"),
        ('<div class="price-table" hidden>Home News Jobs</div>', "hidden text"),
        ("<del>Home News Jobs</del>", "struck out"),
    ],
)
def test_the_site_around_the_content_is_removed_and_listed(markup, reason):
    reading = read_html(f"<body>{markup}<div class='has-sidebar'><p>{POLICY}</p></div>")
    assert texts(reading) == [POLICY]
    assert removed(reading) == {"Home News Jobs": reason}


@pytest.mark.parametrize(
    "markup",
    [
        '<section id="social-media"><h2>Posting</h2><p>Ask first.</p></section>',
        '<h2 id="share-options">Options</h2>',
        '<div class="faq-answer" hidden>Yes, you may.</div>',
        f"<p>Read these:</p><p>{LINKS}</p>",
        "</body></html><p>A late addition.</p>",
    ],
)
def test_content_that_only_resembles_boilerplate_stays(markup):
    reading = read_html(f"<body><p>{POLICY}</p>{markup}")
    assert reading.removed == []
    assert len(reading.blocks) > 1


def test_struck_text_is_removed_even_when_it_is_most_of_the_page():
    assert texts(read_html("<p>Limit <del>five hundred a night</del> 600.")) == ["Limit 600."]


def test_a_line_break_in_a_listing_is_kept():
    assert texts(read_html("<pre>port 80<br>443</pre>")) == ["port 80 443"]


def test_headings_lists_and_inline_markup():
    reading = read_html(
        "<title>Site</title><h1>Leave</h1>Ten <b>work</b>ing\n days<br>a year, per m<sup>2</sup>"
        '<ol type="a" start="2"><li><p>Ask</p><ul><li>early</ul><li>Book</ol><p>年假\n  十天'
    )
    assert (reading.title, headings(reading)) == ("Leave", [("Leave", 1)])
    assert texts(reading)[1:] == ["Ten working days a year, per m²", "b. Ask", "• early", "c. Book", "年假十天"]


def test_rowspan_and_colspan():
    reading = read_html(
        "<table><caption>Rates</caption><tr><th>Tier<th>Low<th>High"
        "<tr><td rowspan=2>One<td>5<td>8<tr><td colspan=2>by request</table>"
    )
    assert (texts(reading), only_table(reading).header) == (["Rates"], ("Tier", "Low", "High"))
    assert rows(reading) == [("One", "5", "8"), ("One", "by request", "by request")]


@pytest.mark.parametrize(
    ("label", "encoding"), [("gb2312", "gb18030"), ("big5", "cp950"), ("gb2312", "utf-8"), ("utf-8", "utf-16")]
)
def test_a_page_is_read_in_its_real_encoding(tmp_path, label, encoding):
    (tmp_path / "page.html").write_bytes(f'<meta charset="{label}"><p>員工請假</p>'.encode(encoding))
    assert texts(read(tmp_path / "page.html")) == ["員工請假"]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("Shift_JIS", "cp932", "休暇は十日①"),
        ("ISO-2022-JP", "iso2022_jp", "休暇は十日"),
        ("windows-1251", "cp1251", "Отпуск"),
        ("iso-8859-1", "cp1252", "“café”"),
        ("windows-1251", "utf-8", "Отпуск"),
        ("utf-16", "utf-16", "员工请假"),
        ("utf-8", "ascii", "Key +AGEAYgBjAGQ- opens it"),
        ("utf-8", "gbk", "员工请假需要提前三天申请"),
        ("unheard-of", "gbk", "员工请假需要提前三天申请"),
    ],
)
def test_a_declared_charset_is_followed_if_it_fits(tmp_path, label, encoding, text):
    (tmp_path / "page.html").write_bytes(f'<meta charset="{label}">{" " * 300_000}<p>{text}</p>'.encode(encoding))
    message = EmailMessage()
    message.set_content(text.encode(encoding), "text", "plain", params={"charset": label})
    (tmp_path / "note.eml").write_bytes(bytes(message))
    assert texts(read(tmp_path / "page.html")) == texts(read(tmp_path / "note.eml")) == [text]


@pytest.mark.parametrize(("name", "subtype"), [("note.eml", "plain"), ("note.eml", "html"), ("export.doc", "html")])
def test_mail(tmp_path, name, subtype):
    message = EmailMessage()
    message["Subject"], message["To"] = "放假通知", "all@example.com"
    message.set_content("十月一日放假。", subtype=subtype, charset="gb2312")
    message.add_attachment(b"x", maintype="application", subtype="pdf", filename="rota.pdf")
    (tmp_path / name).write_bytes(bytes(message))
    reading = read(tmp_path / name)
    assert (reading.title, texts(reading)[-1], list(removed(reading))) == ("放假通知", "十月一日放假。", ["rota.pdf"])
