"""A label opens a clause when it continues a sequence."""

import pytest


def test_a_wrapped_cross_reference_opens_nothing(parse):
    document = parse("第四条 加班费按照本制度\n第九条规定的比例计算。\n第五条 加班须经批准。")
    assert [(p.section, p.text) for p in document.passages] == [
        ("第四条", "第四条 加班费按照本制度第九条规定的比例计算。"),
        ("第五条", "第五条 加班须经批准。"),
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "第四条 加班费的计算办法依照本制度\n第五条执行，不再另行通知。\n第五条 加班须经批准。",
            "第四条 加班费的计算办法依照本制度第五条执行，不再另行通知。",
        ),
        (
            "3.1 Overtime is paid at the rate given in\n3.2. Nothing else is paid.\n3.2 The rate is double.",
            "3.1 Overtime is paid at the rate given in 3.2. Nothing else is paid.",
        ),
        (
            "Article 1 Staff are paid as set out in\nArticle 2 of these rules.\nArticle 2 Pay is monthly.",
            "Article 1 Staff are paid as set out in Article 2 of these rules.",
        ),
    ],
)
def test_a_wrapped_reference_to_the_very_next_clause_opens_nothing(texts, text, first):
    assert texts(text) == [first, text.splitlines()[-1]]


@pytest.mark.parametrize("rest", ["2.5 mm between the plates.", "3.2 mm between the plates.", "3.2 V on the pin."])
def test_a_wrapped_quantity_opens_nothing(parse, rest):
    (passage,) = parse(f"3.1 Keep a gap of at least\n{rest}").passages
    assert (passage.section, passage.text) == ("3.1", f"3.1 Keep a gap of at least {rest}")


def test_a_long_list_does_not_outvote_the_articles(parse):
    items = "\n".join(f"{number}. 第{number}类物品；" for number in range(1, 13))
    document = parse(f"第一条 本办法适用于全体员工。\n第二条 下列物品不得带入：\n{items}\n第三条 本办法即日施行。")
    assert [p.section for p in document.passages] == ["第一条", "第二条", "第三条"]
    assert document.passages[1].text.endswith(items)


@pytest.mark.parametrize(
    "labels",
    [
        ["第一千条", "第一千零一条", "第一千零二条"],
        ["第十条", "第十条之一", "第十一条"],
        ["第 2 條", "第 3 條", "第 3-1 條"],
        ["第１条", "第２条"],
        ["ARTICLE III", "ARTICLE IV", "ARTICLE V"],
        ["Section 7", "Section 7A", "Section 8"],
        ["第2.1条", "第2.2条"],
        ["Article One", "Article Two"],
        ["§ 4.1", "§ 4.2"],
        ["A.1", "A.2", "B.1"],
        ["1.01", "1.02", "2.01"],
        ["第七条", "第十二条", "第三十条"],
        ["6.4", "6.7", "7.3"],
        ["第一千零一条"],
        ["第十条之一"],
        ["第 3 條"],
        ["ARTICLE IV"],
    ],
    ids=" ".join,
)
def test_each_label_opens_a_clause(sections, labels):
    assert sections("\n".join(f"{label} Staff wear a badge at work." for label in labels)) == labels


def test_an_article_needs_no_space_after_its_label(sections):
    assert sections("第一条为了规范考勤，制定本办法。\n第二条中午休息一小时。") == ["第一条", "第二条"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("2.3 出差须报批。\n2.4 元旦不安排出差。\n2.5 iPad随身携带。", ["2.3", "2.4", "2.5"]),
        ("第七条及时报销。\n第八条第三方人员除外。\n第九条的士费据实报销。", ["第七条", "第八条", "第九条"]),
        ("第一条 工资按月发。\n第二条规定的补贴另计。\n第二条 补贴按季发。", ["第一条", "第二条"]),
    ],
)
def test_the_sequence_decides_when_a_clause_starts_like_a_reference(sections, text, labels):
    assert sections(text) == labels


def test_a_number_alone_on_a_line_is_kept(texts):
    assert texts("第一条 住宿费每晚不得超过\n800\n元。\n第二条 超支自理。")[0] == "第一条 住宿费每晚不得超过800元。"


def test_a_quoted_article_stays_in_the_clause_that_quotes_it(sections):
    text = (
        "第一条 适用全体员工。\n第二条 法律原文如下：\n第四十条 单位应当支付工资。\n"
        "第四十一条 工资按月支付。\n第三条 即日施行。"
    )
    assert sections(text) == ["第一条", "第二条", "第三条"]


def test_versions_addresses_and_dates_open_nothing(sections):
    text = (
        "These releases are affected.\n\n7.5 Long-term release\n\n10.0.0.1 Gateway\n\n"
        "10.0.0.2 Printer\n\n2024.1.5 Published"
    )
    assert sections(text) == [None]


def test_styles_mix_in_one_file(parse):
    text = (
        "第一章 总则\n第一条 适用全体员工。\n第二条 即日施行。\n附件1 差旅细则\n"
        "1 住宿\n1.1 每晚限额五百元。\n1.2 超支自理。"
    )
    assert [(p.section, p.headings) for p in parse(text).passages] == [
        ("第一条", ("第一章 总则",)),
        ("第二条", ("第一章 总则",)),
        ("1.1", ("附件1 差旅细则", "1 住宿")),
        ("1.2", ("附件1 差旅细则", "1 住宿")),
    ]


def test_a_compilation_starts_again_under_each_title(parse):
    text = (
        "制度汇编\n\n考勤办法\n第一章 总则\n第一条 九点上班。\n第二条 六点下班。\n\n"
        "用车规定\n2024年1月发布\n第一条 用车须登记。"
    )
    found = [(p.headings, p.text) for p in parse(text).passages]
    assert found[1] == (("考勤办法", "第一章 总则"), "第二条 六点下班。")
    assert found[-1] == (("用车规定",), "第一条 用车须登记。")


def test_a_list_inside_a_numbered_section_is_not_taken_for_the_next_section(parse):
    text = (
        "1. Scope\nAll staff are covered.\n2. Leave\nTo ask for leave:\n1. Fill in the form.\n2. Send it to HR.\n"
        "3. Pay\nPay is monthly."
    )
    passages = parse(text).passages
    assert [p.section for p in passages] == ["1", "2", "3"]
    assert passages[1].text.endswith("2. Send it to HR.")


def test_chinese_numerals_number_the_sections_of_a_notice(sections):
    text = (
        "放假通知\n一、元旦放假一天。\n二、值班人员按下列办法补休：\n（一）白班补一天；\n"
        "（二）夜班补两天。\n三、请提前关闭电源。"
    )
    assert sections(text) == ["一、", "二、", "三、"]


def test_parts_that_finish_a_sentence_stay_with_it(texts):
    text = "4.1 Staff must not:\n4.1.1 smoke indoors; or\n4.1.2 drink at work.\n4.2 Guests sign in."
    assert texts(text) == [text.rpartition("\n")[0], "4.2 Guests sign in."]


def test_a_tab_sets_off_any_label(parse):
    text = "1.\tFEES\n1.1\tPayment\n1.1.1\t\n1.1.1.(1)\tFees are due yearly.\n1.1.1.Guidance.1.\tPay by transfer."
    assert [(p.section, p.headings) for p in parse(text).passages] == [
        ("1.1.1.(1)", ("1. FEES", "1.1 Payment", "1.1.1")),
        ("1.1.1.Guidance.1", ("1. FEES", "1.1 Payment", "1.1.1")),
    ]
