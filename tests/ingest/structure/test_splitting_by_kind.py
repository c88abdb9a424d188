import pytest

from citewell.ingest.structure import sizes
from citewell.text.folding import units

ENTRIES = [
    "故障代码：E17\n原因：电机过热。\n处理：\n1. 断电。\n2. 清洁滤网。",
    "故障代码：E18\n现象：不能启动\n原因：门未关\n处理：关门",
]
SENTENCE = "The clerk checks every receipt against the claim before the payment run. "


def test_one_fault_entry_is_one_passage(texts):
    assert texts(ENTRIES[0]) == ENTRIES[:1]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_fault_handbook_is_split_by_entry(parse, gap):
    document = parse("\n".join(ENTRIES).replace("\n", gap))
    assert (document.kind, [p.text for p in document.passages]) == ("fault", ENTRIES)


def test_an_entry_starts_at_the_line_that_names_it(texts):
    entries = [f"E{code} Motor stalls\nCause: The belt is tight.\nRemedy: Loosen it." for code in (1, 2, 3)]
    assert texts("\n\n".join(entries)) == entries


def test_headings_for_cause_and_remedy_do_not_split_an_entry(parse):
    text = "# Pump\n\n" + "".join(
        f"## E{n}\n\n### Cause\n\nPart {n} is worn.\n\n### Remedy\n\nSwap it.\n\n" for n in (1, 2)
    )
    assert [(p.section, p.text) for p in parse(text, "pump.md").passages] == [
        (f"E{n}", f"Cause\nPart {n} is worn.\nRemedy\nSwap it.") for n in (1, 2)
    ]


@pytest.mark.parametrize(
    "pairs",
    [
        ["Q: Can I park here?\nA: Yes. Why not?", "Q: When is payday?\nA: On the 15th."],
        ["问：可以停车吗\n答：可以", "问：哪天发工资\n答：十五日"],
        ["Can I park here?\nYes, on level two.\nAsk for a pass.", "When is payday?\nOn the 15th."],
        ["1. Can I park here?\nYes.", "2. When is payday?\nOn the 15th."],
    ],
)
def test_an_faq_is_split_by_pair(parse, pairs):
    document = parse("\n\n".join(pairs))
    assert (document.kind, [p.text for p in document.passages]) == ("faq", pairs)


def test_a_question_in_a_heading_starts_its_passage(texts):
    assert (
        texts("# Help\n\n## Can I park?\n\nYes.\n\n## When is payday?\n\nFriday.", "a.md")[1]
        == "When is payday?\nFriday."
    )


def test_a_procedure_stays_with_its_warning(parse):
    steps = "\n".join(f"{n}. Turn the screw marked {n} until the plate is level." for n in range(1, 16))
    text = f"# Press manual\n\n## Levelling\n\nWARNING\n\nThe plate is hot.\n\n{SENTENCE * 3}\n\n{steps}"
    document = parse(text, "press.md")
    assert document.kind == "manual"
    assert [p.section for p in document.passages] == ["Levelling"]


def test_a_declared_kind_decides_the_splitter(parse):
    text = "1 Claims\n" + "\n\n".join([SENTENCE * 8] * 3) + "\n2 Other\nNothing else."
    assert len(parse(text, kind="policy").passages) == 2
    assert len(parse(text, kind="general").passages) == 4


@pytest.mark.parametrize(
    ("paragraph", "limit"),
    [(SENTENCE * 3, sizes.ENGLISH_PROSE), ("会计在付款前逐张核对发票。" * 5, sizes.CHINESE_PROSE)],
)
def test_prose_is_packed_by_whole_paragraphs(texts, paragraph, limit):
    passages = texts("\n\n".join([paragraph] * 9), "a.md")
    assert [text.split("\n") for text in passages] == [[paragraph.strip()] * 3] * 3
    assert limit / 2 < len(units(passages[0])) <= limit


@pytest.mark.parametrize("repeats", [1, 12])
def test_every_passage_with_an_item_holds_the_lead_in_and_the_exception(texts, repeats):
    items = [f"（{number}）{'因公外出期间发生的交通费用，' * repeats}据实报销；" for number in "一二三四"]
    passages = texts("\n".join(["第三条 员工可以报销下列费用：", *items, "但试用期员工除外。"]))
    assert (len(passages) > 1) == (repeats > 1)
    assert all(
        text.startswith("第三条 员工可以报销下列费用：\n") and text.endswith("\n但试用期员工除外。")
        for text in passages
    )
    assert [line for text in passages for line in text.split("\n")[1:-1]] == items


def test_a_split_sublist_keeps_both_lead_ins(texts):
    parts = "\n".join(f"({number}) {SENTENCE * 3}" for number in range(1, 16))
    passages = texts(
        f"2.1 Staff may claim:\n(a) meals;\n(b) travel, which covers:\n{parts}\nHowever, fines are never paid."
    )
    with_parts = [text for text in passages if "clerk" in text]
    assert len(with_parts) > 1
    for text in with_parts:
        assert text.startswith("2.1 Staff may claim:\n")
        assert "(b) travel, which covers:\n" in text
        assert text.endswith("However, fines are never paid.")


def test_each_piece_of_a_long_clause_starts_with_its_opening(parse):
    passages = parse("第七条 公司实行年薪制。\n" + "\n".join(["绩效部分按季度考核结果发放。" * 10] * 6)).passages
    assert len(passages) > 1
    assert all(p.section == "第七条" and p.text.startswith("第七条 公司实行年薪制。\n绩效") for p in passages)


@pytest.mark.parametrize("text", ["字" * 50_000, "a" * 50_000, "ab " * 17_000], ids=["chinese", "one word", "words"])
def test_text_with_no_punctuation_is_bounded_and_all_kept(texts, text):
    passages = texts(text)
    assert all(len(units(passage)) <= 600 and len(passage) <= 4_000 for passage in passages)
    assert "".join("".join(passages).split()) == text.replace(" ", "")


def test_each_row_in_a_clause_has_its_lead_in_header_and_exception(parse):
    text = (
        "第五条 住宿标准如下：\n\n|城市|限额|\n|-|-|\n|北京|600|\n|成都|400|\n\n但会议期间除外。\n\n第六条 超支自理。"
    )
    assert [(p.section, p.text) for p in parse(text, "a.md").passages] == [
        ("第五条", "第五条 住宿标准如下：\n城市: 北京\n限额: 600\n但会议期间除外。"),
        ("第五条", "第五条 住宿标准如下：\n城市: 成都\n限额: 400\n但会议期间除外。"),
        ("第六条", "第六条 超支自理。"),
    ]


def test_a_table_that_holds_one_fault_is_one_passage(texts):
    table = "|Fault code|E17|\n|-|-|\n|Cause|Dust|\n|Remedy|Clean the fan|"
    assert texts(table, "a.md") == ["Fault code: E17\nCause: Dust\nRemedy: Clean the fan"]


def test_a_code_shares_its_line_with_its_meaning(texts):
    assert texts("Code,Meaning\n01,Fan locked\n02,Too hot", "a.csv")[1] == "Code / Meaning: 02 Too hot"


def test_articles_laid_out_in_a_table_are_clauses(sections):
    assert sections("第一条,适用全体员工。\n第二条,即日施行。", "a.csv") == ["第一条", "第二条"]


@pytest.mark.parametrize(
    ("name", "text", "above"),
    [
        ("a.md", "# 手册\n## 故障代码\n故障代码：E17\n原因：过热。\n\n故障代码：E18\n原因：缺纸。", "故障代码"),
        ("a.md", "# Faults\n## 4 Codes\nE17 Hot\n\nCause: Dust.\n\nE18 Cold\n\nCause: Ice.", "4 Codes"),
        ("a.md", "# Faults\n## Pumps\n|Code|Cause|Remedy|\n|-|-|-|\n|E17|Dust|Wipe|\n|E18|Ice|Wait|", "Pumps"),
        ("a.txt", "第一条 故障按下列方法处理。\n故障代码：E17\n原因：过热。\n故障代码：E18\n原因：缺纸。", "第一条"),
    ],
)
def test_an_entrys_section_is_its_code_and_it_stays_beneath_its_heading(parse, name, text, above):
    entries = parse(text, name, kind="fault").passages[-2:]
    assert [(entry.section, entry.headings) for entry in entries] == [("E17", (above,)), ("E18", (above,))]


def test_an_entry_with_a_number_to_itself_keeps_it(sections):
    text = "# Faults\n## 4.1 Hot\nFault code: E17\n\nCause: Dust.\n## 4.2 Cold\nFault code: E18\n\nCause: Ice."
    assert sections(text, "a.md") == ["4.1", "4.2"]
