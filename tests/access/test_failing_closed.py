"""Restricted text never opens by accident, and a fault never delays a removal or a tighter rule."""

import pytest

from citewell.ingest.access.rules import Rules
from tests.support import visible_text

CLOSING = "本制度由人力资源部负责解释，自发布之日起施行。"
BONUS = "总监级别的年度奖金上限为八十八万元，须经董事会薪酬委员会批准。"
SALARIES = f"# 薪酬标准\n\n第一条 {BONUS}\n\n第二条 工程师月薪为三万一千元，每年四月调整一次。\n\n第三条 {CLOSING}\n"
LEAVE = f"# 休假制度\n\n第一条 员工每年享有十天带薪年假。\n\n第二条 病假须提交医院证明。\n\n第三条 {CLOSING}\n"
HR_RULE = 'access:\n  - path: "hr/**"\n    roles: [hr]\n'
TAXI, HOTEL, MEALS = "市内交通费凭发票据实报销。", "普通员工住宿费每晚不超过四百元。", "出差期间餐费补助为每天一百元。"
JET = "副总裁及以上人员可以包用公务机，每年预算九百万元。"
SECTION_RULE = 'access:\n  - path: "expenses.md"\n    sections: ["第二条"]\n    roles: [finance]\n'


def policy(*clauses, title="费用制度"):
    return f"# {title}\n\n" + "\n\n".join(f"第{n}条 {text}" for n, text in zip("一二三四五六", clauses, strict=False))


def paths(notices):
    return [notice.document for notice in notices]


@pytest.fixture
def hr(kb, folder):
    folder.write("hr/salaries.md", SALARIES)
    folder.write("hr/reviews.md", "# 绩效\n\n绩效评级分为五档，结果仅限人力资源部查阅。")
    folder.write("leave.md", LEAVE)
    folder.rules(HR_RULE)
    assert not kb.ingest(folder.path).held
    assert "八十八万" in visible_text(kb, "HR")
    assert "八十八万" not in visible_text(kb, "admin", "auditor", "support")


@pytest.fixture
def expenses(kb, folder):
    folder.write("expenses.md", policy(TAXI, JET, HOTEL))
    folder.rules(SECTION_RULE)
    assert not kb.ingest(folder.path).held
    assert "公务机" in visible_text(kb, "finance")
    assert "公务机" not in visible_text(kb)


@pytest.mark.parametrize("moved", [False, True])
def test_a_copy_or_a_move_is_held_until_released(kb, folder, hr, moved):
    folder.write("public/pay.md", SALARIES + "\n第四条 销售提成比例为百分之七。")
    if moved:
        folder.remove("hr/salaries.md")
    for _ in range(2):
        assert paths(kb.ingest(folder.path).held) == ["public/pay.md"]
        assert "八十八万" not in visible_text(kb)
        assert "提成" not in visible_text(kb)
    assert not kb.ingest(folder.path, release=["public/pay.md"]).held
    assert not kb.ingest(folder.path).held
    assert "八十八万" in visible_text(kb)


def test_a_copy_is_held_on_the_first_ingest_too(kb, folder):
    folder.write("hr/salaries.md", SALARIES)
    folder.write("copy.md", SALARIES)
    folder.rules(HR_RULE)
    assert paths(kb.ingest(folder.path).held) == ["copy.md"]
    assert visible_text(kb) == ""


def test_a_copy_in_another_source_is_held(kb, tmp_path, hr):
    (other := tmp_path / "other").mkdir()
    (other / "pay.txt").write_text(SALARIES.replace("# ", ""), encoding="utf-8")
    assert paths(kb.ingest(other).held) == ["pay.txt"]
    assert "八十八万" not in visible_text(kb)


def test_a_pasted_sentence_holds_its_passage_alone(kb, folder, hr):
    folder.write("notes.md", f"# 纪要\n\n## 奖金\n\n会上宣读了规定。{BONUS}\n\n## 食堂\n\n食堂下月起供应早餐。")
    assert paths(kb.ingest(folder.path).held) == ["notes.md"]
    assert "八十八万" not in visible_text(kb)
    assert "早餐" in visible_text(kb)


def test_boilerplate_that_is_open_elsewhere_holds_nothing(kb, folder, hr):
    folder.write("parking.md", policy("访客车辆须在前台登记。", CLOSING, title="停车制度"))
    assert not kb.ingest(folder.path).held
    assert "访客车辆" in visible_text(kb)


def test_a_mended_rule_lifts_the_hold(kb, folder, hr):
    folder.write("public/pay.md", SALARIES)
    kb.ingest(folder.path)
    folder.rules(HR_RULE + "  - path: public/pay.md\n    roles: [executive]\n")
    assert not kb.ingest(folder.path).held
    assert "八十八万" in visible_text(kb, "executive")


@pytest.mark.parametrize("jet", [JET, JET.replace("九百万", "一千二百万").replace("可以", "经批准可")])
def test_a_renumbered_clause_stays_closed(kb, folder, expenses, jet):
    folder.write("expenses.md", policy(MEALS, TAXI, jet, HOTEL))
    assert paths(kb.ingest(folder.path).held) == ["expenses.md"]
    assert "公务机" not in visible_text(kb)
    assert "餐费" in visible_text(kb)
    assert "住宿费" in visible_text(kb)
    folder.rules(SECTION_RULE.replace("第二条", "第三条"))
    assert not kb.ingest(folder.path).held
    assert "公务机" not in visible_text(kb)
    assert "交通费" in visible_text(kb)


def test_renumbering_with_the_rule_mended_at_once_holds_nothing(kb, folder, expenses):
    folder.write("expenses.md", policy(MEALS, TAXI, JET, HOTEL))
    folder.rules(SECTION_RULE.replace("第二条", "第三条"))
    assert not kb.ingest(folder.path).held


def test_an_ordinary_edit_holds_nothing(kb, folder, expenses):
    folder.write("expenses.md", policy(TAXI, JET.replace("九", "八"), HOTEL.replace("四", "五"), MEALS))
    assert not kb.ingest(folder.path).held
    assert "五百元" in visible_text(kb)


def test_a_new_edition_keeps_a_wholly_rewritten_clause_closed(kb, folder, expenses):
    folder.write("expenses-2026.md", policy(TAXI, "高管专车由行政部安排，标准另行下发。", HOTEL))
    folder.rules(SECTION_RULE + "documents:\n  - path: expenses*.md\n    series: expenses\n")
    assert paths(kb.ingest(folder.path).held) == ["expenses-2026.md"]
    assert "专车" not in visible_text(kb)


def test_removing_a_rule_opens_its_text(kb, folder, hr):
    folder.rules("contact: IT desk\n")
    assert not kb.ingest(folder.path).held
    assert "八十八万" in visible_text(kb)


@pytest.mark.parametrize("lose", [lambda folder: folder.remove("citewell.yaml"), lambda folder: folder.rules("")])
def test_missing_rules_keep_old_and_new_text_closed(kb, folder, hr, lose):
    lose(folder)
    folder.write("hr/layoffs.md", "# 裁员\n\n三月裁撤深圳办事处。")
    for _ in range(2):
        assert paths(kb.ingest(folder.path).held) == ["hr/layoffs.md", "hr/reviews.md", "hr/salaries.md"]
        assert visible_text(kb).count("第") == 3
        assert "深圳" not in visible_text(kb)
    assert paths(kb.ingest(folder.path, release=["hr/layoffs.md"]).held) == ["hr/reviews.md", "hr/salaries.md"]
    assert "深圳" in visible_text(kb)
    folder.rules(HR_RULE)
    assert not kb.ingest(folder.path).held
    assert "深圳" not in visible_text(kb)


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("access:\n  - path: [unclosed\n", 3),
        (HR_RULE.replace("access", "acess"), 1),
        (HR_RULE.replace("roles", "role"), 3),
        (HR_RULE.replace("[hr]", "[]"), 3),
        (HR_RULE.replace("hr/**", "hrr/**"), 2),
        (HR_RULE + "    sections: [第九十条]\n", 4),
        (HR_RULE + "access: []\n", 4),
        (HR_RULE + "  - series: nothing\n    roles: [hr]\n", 4),
        (HR_RULE + "documents:\n  - path: leave.md\n    effective: 01/02/2026\n", 6),
        (HR_RULE + "time_zone: Mars/Olympus\n", 4),
        ("- just\n- a list\n", 1),
    ],
)
def test_faulty_rules_name_the_line_expose_nothing_and_still_remove(kb, folder, hr, rules, line):
    folder.rules(rules)
    folder.write("new.md", "# 新规\n\n工牌丢失须当天挂失。")
    folder.write("leave.md", LEAVE.replace("第二条 病假须提交医院证明。", ""))
    folder.remove("hr/reviews.md")
    report = kb.ingest(folder.path)
    assert not report.rules_are_sound
    assert any(f"line {line}:" in notice.reason for notice in report.failed)
    assert "八十八万" not in visible_text(kb)
    assert "年假" in visible_text(kb)
    assert not any(word in visible_text(kb, "hr") for word in ("工牌", "病假", "绩效"))
    folder.rules(HR_RULE)
    assert not kb.ingest(folder.path).held
    assert "工牌" in visible_text(kb)


def test_a_tighter_rule_applies_beside_a_faulty_one(kb, folder, hr):
    folder.rules(HR_RULE + "  - path: leave.md\n    roles: [staff]\n  - path: x\n    rolez: [a]\n")
    assert not kb.ingest(folder.path).rules_are_sound
    assert visible_text(kb) == ""


@pytest.mark.parametrize("stray", ["hr/citewell.yaml", "../citewell.yaml", "citewell.yml"])
def test_a_second_rules_file_exposes_nothing(kb, folder, stray):
    folder.write("hr/salaries.md", SALARIES)
    folder.write(stray, HR_RULE)
    assert not kb.ingest(folder.path).rules_are_sound
    assert visible_text(kb, "hr") == ""


def test_an_unreadable_file_blocks_only_itself(kb, folder):
    folder.write("broken.docx", "not a Word file")
    folder.write("leave.md", LEAVE)
    folder.rules(SECTION_RULE.replace("expenses.md", "broken.docx"))
    report = kb.ingest(folder.path)
    assert (paths(report.failed), report.added) == (["broken.docx"], 1)


def test_a_suddenly_empty_folder_removes_nothing_until_released(kb, folder, hr):
    for name in ("hr/salaries.md", "hr/reviews.md", "leave.md", "citewell.yaml"):
        folder.remove(name)
    assert paths(kb.ingest(folder.path).held) == ["."]
    assert "年假" in visible_text(kb)
    assert kb.ingest(folder.path, release=["."]).removed == 3
    assert visible_text(kb, "hr") == ""


def test_a_reader_needs_every_rule_and_the_default_covers_the_rest(kb, folder):
    folder.write("hr/salaries.md", SALARIES)
    folder.write("leave.md", LEAVE)
    folder.rules(
        HR_RULE + "  - path: HR/*.MD\n    sections: 第一条\n    roles: Board, cfo\ndefault_roles: [employee]\n"
    )
    kb.ingest(folder.path)
    assert visible_text(kb, "board") == ""
    assert "八十八万" not in visible_text(kb, "hr", "employee")
    assert "年假" not in visible_text(kb, "hr")
    assert "八十八万" in visible_text(kb, "hr", "cfo")


@pytest.mark.parametrize(
    "pattern", ["HR", "./hr/", "hr\\pay [1]", "hr//*/*.md", "h?/**", "{hr/pay*,x}", "**/a.md", "hr/pay [1]/a.md"]
)
def test_every_way_to_write_a_path_finds_its_file(pattern):
    rules = Rules(access=[{"path": "it", "roles": "it"}, {"path": pattern, "roles": "hr"}])
    assert rules.covering("hr/Pay [1]/a.md", "") == [rules.access[1]]
