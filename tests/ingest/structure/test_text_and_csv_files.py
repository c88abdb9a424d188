"""However a text or table file is saved, it gives the same passages."""

import subprocess
import sys

import pytest

from citewell.errors import TooLargeError, UnreadableFileError
from citewell.ingest import limits

POLICY = "請假辦法\n第一條 員工請假應事先申請。\n第二條 病假須附證明。\n"
TABLE = 'City,Limit,Note\nParis,200,"Breakfast, too"\nOslo,250,No breakfast\n'
ROWS = ["City: Paris\nLimit: 200\nNote: Breakfast, too", "City: Oslo\nLimit: 250\nNote: No breakfast"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "big5", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_one_policy_in_any_encoding(parse, encoding, line_ending):
    assert parse(POLICY.replace("\n", line_ending).encode(encoding)) == parse(POLICY)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("年假五天。", "gb18030"),
        ("每年特別休假七日。", "big5"),
        ("The café’s limit is €5.", "cp1252"),
        ("Zoë pays.", "utf-8"),
        ('网页须声明编码，例如 <meta charset="windows-1251">。', "gbk"),
        ("It is open. " * 20_000 + "年假五天，须提前申请。", "gb18030"),
    ],
    ids=["gb18030", "big5", "cp1252", "utf-8", "quoted label", "late"],
)
def test_little_evidence_of_the_encoding(texts, text, encoding):
    assert texts(text.encode(encoding)) == texts(text)


@pytest.mark.parametrize("stray", ["\x00", "\x1a"])
def test_a_stray_control_character_is_ignored(texts, stray):
    assert texts(f"The office opens at nine.{stray} It closes at six.") == [
        "The office opens at nine. It closes at six."
    ]


def test_a_binary_file_is_refused(parse):
    with pytest.raises(UnreadableFileError, match="does not hold text"):
        parse(bytes(range(256)) * 20)


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        "City;Limit;Note\nParis;200;Breakfast, too\nOslo;250;No breakfast",
        "City\tLimit\tNote\nParis\t200\tBreakfast, too\nOslo\t250\tNo breakfast",
        "City | Limit | Note\nParis | 200 | Breakfast, too\nOslo | 250 | No breakfast",
        'City, Limit, Note\nParis, 200, "Breakfast, too"\nOslo, 250, No breakfast',
        f"sep=,\n{TABLE}",
        "\n,,\n" + TABLE.replace("\n", "\n,,\n\n"),
        f"Hotel limits\n\n{TABLE}",
        f"Hotel limits,,\n,,\n{TABLE}",
        TABLE.replace("\n", ",,\n"),
        TABLE.replace("Oslo", "City,Limit,Note\nOslo"),
    ],
)
def test_one_table_however_saved(texts, text):
    assert texts(text, "limits.csv") == ROWS


def test_a_sheet_saved_as_unicode_text(texts):
    assert texts("City\tLimit\nParis\t200\nOslo\t250".encode("utf-16"))[1] == "City: Oslo\nLimit: 250"


def test_the_line_above_the_header_is_the_title(parse):
    assert parse(f"Hotel limits,,\n{TABLE}", "a.csv").title == "Hotel limits"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("E01,Fan stopped\nE02,Too hot\nE03,Door open", "E01\nFan stopped"),
        ("Paris,200\nOslo,250", "Paris: 200\nOslo: 250"),
        ("可以停车吗,可以\n哪天发工资,十五日\n如何请假,找主管", "可以停车吗\n可以"),
        ("Item,2024,2025\nMeals,30,35", "Item: Meals\n2024: 30\n2025: 35"),
        ("id,Answer,Question\n7,On the 15th.,When is payday?", "When is payday?\nOn the 15th.\nid: 7"),
        ("代码，现象\nE1，过热\nE2，缺纸", "代码 / 现象: E1 过热"),
        ("先申请，再休假。\n病假须附证明。", "先申请，再休假。\n病假须附证明。"),
        ("Name,Note\nAda,one,two", "Name: Ada\nNote: one\ntwo"),
        ('Part,Size\nPipe,3" wide', 'Part: Pipe\nSize: 3" wide'),
    ],
)
def test_whether_the_first_row_is_a_header(texts, text, first):
    assert texts(text, "a.csv")[0] == first


def test_a_column_of_html_copies_is_removed(parse):
    document = parse("question,answer,html\nWhy?,Because it is.,<p>Because it is.</p>", "a.csv")
    assert [p.text for p in document.passages] == ["Why?\nBecause it is."]
    assert [removal.text for removal in document.removed] == ["<p>Because it is.</p>"]


def test_a_quote_that_never_closes_is_refused_with_its_line(parse):
    with pytest.raises(UnreadableFileError, match="line 3"):
        parse('City,Note\nParis,fine\nOslo,"cold\nRome,warm\n', "a.csv")


def test_too_many_rows_are_refused(parse, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", limits.Limit(2, "rows"))
    with pytest.raises(TooLargeError, match="2 rows"):
        parse(TABLE, "a.csv")


def test_a_parsing_process_starts_without_the_slow_imports():
    program = "import sys, citewell.ingest.sync.child; print({'pydantic', 'lxml', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
