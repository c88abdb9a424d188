"""Titles, headings, and what stands beneath what. Access rules rely on the last."""

import pytest

from citewell.errors import UnreadableFileError
from citewell.ingest.blocks import Heading, Paragraph, Reading
from citewell.ingest.parse import parse_reading


def place_of(document, words):
    (passage,) = (passage for passage in document.passages if words in passage.text)
    return passage.section, passage.headings


def test_a_caption_is_a_heading_and_starts_the_text(parse):
    (passage,) = parse("4 Travel\n4.2 Hotels\nBook through the portal.").passages
    assert (passage.section, passage.headings) == ("4.2", ("4 Travel", "4.2 Hotels"))
    assert passage.text == "4.2 Hotels\nBook through the portal."


def test_a_parent_with_body_text_is_its_bare_label(parse):
    document = parse("4.1 Executives have their own limits.\n4.1.1 Suites are allowed.\n4.2 Others share rooms.")
    assert place_of(document, "Suites") == ("4.1.1", ("4.1",))


@pytest.mark.parametrize(
    ("text", "heading"),
    [("第九条【住宿】每晚五百元。", "第九条【住宿】"), ("4.1 Hotel Limits. Staff may claim 500.", "4.1 Hotel Limits")],
)
def test_a_run_in_caption_is_a_heading(parse, text, heading):
    assert parse(text).passages[0].headings == (heading,)


def test_a_label_alone_on_its_line_takes_the_caption_below(parse):
    document = parse("ARTICLE IV\nOFFICERS\n\nSection 1. The board elects a chair.\n\nSection 2. Terms last a year.")
    assert place_of(document, "Terms") == ("Section 2", ("ARTICLE IV OFFICERS",))


@pytest.mark.parametrize("between", ["## Note", "# Note", "### Note", "**Worked example**", "EXAMPLE"])
def test_no_heading_takes_a_subclause_from_its_parent(parse, between):
    text = (
        f"# Rules\n\n## 4 Travel\n\n4.1 Fly economy.\n\n{between}\n\nSuites cost more.\n\n"
        "4.2 Book early.\n\n## 5 Pay\n\n5.1 Monthly pay."
    )
    document = parse(text, "rules.md")
    assert "4 Travel" in place_of(document, "Suites")[1]
    assert "4 Travel" in place_of(document, "Book early")[1]
    assert "4 Travel" not in place_of(document, "Monthly")[1]


@pytest.mark.parametrize("outer", ["", "## "])
@pytest.mark.parametrize("inner", ["", "### "])
@pytest.mark.parametrize("restricted", [1, 2])
def test_numbers_that_start_again_inside_a_section_stay_beneath_it(parse, outer, inner, restricted):
    parts = "".join(f"{inner}{number}. Grade\n\nIt earns sum{number}.\n\n" for number in (1, 2, 3))
    text = "".join(f"{outer}{n}. Topic\n\nText {n}.\n\n{parts if n == restricted else ''}" for n in (1, 2))
    document = parse(text, "rules.md")
    assert all(f"{restricted}. Topic" in place_of(document, f"sum{number}")[1] for number in (1, 2, 3))
    assert place_of(document, "Text 2") == ("2", ("2. Topic",))


def test_items_set_like_their_heading_stay_beneath_it(parse):
    text = "## 5 Use\n\n## 5.1 Status\n\n## a) Voltage\n\nVolts.\n\n## b) Load\n\nAmps.\n\n## 附录Ａ Parts\n\nFuses."
    document = parse(text, "manual.md")
    assert place_of(document, "Amps") == ("b)", ("5 Use", "5.1 Status", "b) Load"))
    assert place_of(document, "Fuses") == ("附录Ａ", ("附录Ａ Parts",))


def test_numbers_outrank_careless_heading_levels(parse):
    document = parse("## 4 Travel\n\n## 4.1 Hotels\n\nBook early.\n\n### 5 Pay\n\nIt is monthly.", "rules.md")
    assert place_of(document, "Book") == ("4.1", ("4 Travel", "4.1 Hotels"))
    assert place_of(document, "monthly") == ("5", ("5 Pay",))


def test_a_subheading_inside_an_article_stays_beneath_it(parse):
    text = (
        "# 办法\n\n## 第二章 报销\n\n第九条 高管另有标准。\n\n### 住宿\n\n"
        "每晚两千元。\n\n第十条 即日施行。\n\n## 联系方式\n\n请找财务部。"
    )
    document = parse(text, "rules.md")
    assert place_of(document, "两千") == ("住宿", ("第二章 报销", "第九条", "住宿"))
    assert place_of(document, "施行") == ("第十条", ("第二章 报销",))
    assert place_of(document, "财务部") == ("联系方式", ("联系方式",))


def test_a_heading_above_the_next_article_is_not_part_of_the_last(parse):
    document = parse("# 办法\n\n第一条 适用全体员工。\n\n## 报销\n\n第二条 凭票报销。", "rules.md")
    assert place_of(document, "凭票") == ("第二条", ("报销",))


def test_subheadings_set_at_their_parents_level_stay_beneath_it():
    names = ["1概述", "2参数", "电压", "3安装", "接线"]
    blocks = [block for name in names for block in (Heading(name, 2), Paragraph(f"关于{name}的说明。"))]
    document = parse_reading(Reading(blocks), name="manual")
    assert place_of(document, "关于电压")[1] == ("2参数", "电压")
    assert place_of(document, "关于接线")[1] == ("3安装", "接线")


def test_numbers_inside_an_article_do_not_belong_to_an_earlier_chapter(parse):
    document = parse("第一章\n总则\n第一条 适用全员。\n第二章 薪酬\n第二条 工资\n1.1 按月发放。\n1.2 税后发放。")
    assert place_of(document, "全员")[1] == ("第一章 总则",)
    assert place_of(document, "税后") == ("1.2", ("第二章 薪酬", "第二条 工资"))


def test_a_heading_never_carries_body_text(parse):
    document = parse("# 办法\n\n## 第一条 高管的年薪不得对外披露。\n\n违者解聘。", "rules.md")
    assert place_of(document, "解聘") == ("第一条", ())


def test_lines_in_capitals_are_headings_but_command_output_is_not(parse):
    text = "Queue stops\n\nSYMPTOM\nThe queue shows this.\nSTATUS(STOPPED) DEPTH( )\nTYPE X X\nCAUSE\nThe disk is full."
    document = parse(text)
    assert document.title == "Queue stops"
    assert [p.section for p in document.passages] == ["SYMPTOM", "CAUSE"]


def test_underlined_and_lone_lines_are_headings(sections):
    assert sections("Guide\n=====\n\nParking\n-------\nUse level two.") == ["Parking"]
    assert sections("Guide\n\nParking\n\nUse level two.\n\nVisitors\n\nSign them in.") == ["Parking", "Visitors"]


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("---\ntitle: 'Leave: the rules'\n---\nAsk first.", "a.md", "Leave: the rules"),
        ("# Leave\n\n## Asking\n\nAsk first.", "a.md", "Leave"),
        ("休假办法\n第一条 先申请。", "a.txt", "休假办法"),
        ("Ask first.\n\nThen go.", "leave.txt", "leave"),
        ("The door code is 4411", "door.txt", "door"),
        ("# Bonuses\n\nPaid in March.\n\n# Parking\n\nUse level two.", "staff.md", "staff"),
    ],
)
def test_title(parse, text, name, title):
    document = parse(text, name)
    assert document.title == title
    assert not any(title in passage.headings for passage in document.passages)


def test_a_short_first_page_with_a_clause_is_no_cover():
    blocks = [Paragraph("1.1 Hotels are paid up to", 1, hard_wrapped=True), Paragraph("a limit.", 2, hard_wrapped=True)]
    assert [p.section for p in parse_reading(Reading(blocks), name="file").passages] == ["1.1"]


@pytest.mark.parametrize(
    ("first", "second", "sections"),
    [
        ("第一条 年假五天", "第二条 病假三天。", ["第一条", "第二条"]),
        ("一、范围\n全体员工", "二、年假\n每年五天。", ["一、", "二、"]),
        ("1. Scope\nAll staff", "2. Leave\nStaff have five days.", ["1", "2"]),
    ],
)
def test_a_short_first_page_whose_numbering_goes_on_is_no_cover(first, second, sections):
    blocks = [Paragraph(line, page) for page, text in enumerate((first, second), 1) for line in text.split("\n")]
    assert [p.section for p in parse_reading(Reading(blocks), name="file").passages] == sections


def test_large_type_on_a_cover_heads_nothing():
    cover = [Heading("Pump Manual", 1, 1), Heading("Acme Limited", 2, 1)]
    body = [Heading("1 Safety", 3, 2), Paragraph("Wear gloves.", 2), Heading("2 Use", 3, 3), Paragraph("Prime it.", 3)]
    document = parse_reading(Reading([*cover, *body]), name="file")
    assert document.title == "Pump Manual"
    assert (document.passages[-1].headings, document.passages[-1].page) == (("2 Use",), 3)


@pytest.mark.parametrize(
    "contents",
    [
        "Contents\n1 Scope ........ 2\n2 Leave ........ 3\n3 Pay ........ 5",
        "1 Scope ........ 2\n2 Leave ........ 3\n3 Pay ........ 5",
        "Table of Contents\n1 Scope\n2 Leave\n3 Pay",
        "目 录\n1 Scope 2\n2 Leave 3\n3 Pay 5",
    ],
)
def test_a_typed_table_of_contents_is_removed(parse, contents):
    document = parse(f"Staff Rules\n\n{contents}\n\n1 Scope\nAll staff.\n2 Leave\nTen days.\n3 Pay\nPaid monthly.")
    assert [p.text for p in document.passages] == ["1 Scope\nAll staff.", "2 Leave\nTen days.", "3 Pay\nPaid monthly."]
    assert [(removal.text, removal.reason) for removal in document.removed] == [(contents, "table of contents")]


@pytest.mark.parametrize(
    "text", ["Tea ........ 2\nSoup ........ 3\nLunch ........ 9", "Contents\nOne printer\nTwo cables\nThree rolls"]
)
def test_a_price_list_or_a_packing_list_is_kept(parse, text):
    document = parse(f"Read this first.\n\n{text}")
    assert not document.removed
    assert text.splitlines()[-1] in document.passages[-1].text


def test_an_empty_heading_is_listed_as_removed(parse):
    document = parse("# Guide\n\n## Parking\n\nUse level two.\n\n## Canteen", "guide.md")
    assert [removal.text for removal in document.removed] == ["Canteen"]


@pytest.mark.parametrize(
    ("content", "name"), [(" \n\n", "a.md"), ("# Title", "a.md"), (",,\n,,", "a.csv"), ("-----", "a.txt")]
)
def test_a_file_with_no_passage_is_an_error(parse, content, name):
    with pytest.raises(UnreadableFileError, match="no text"):
        parse(content, name)
