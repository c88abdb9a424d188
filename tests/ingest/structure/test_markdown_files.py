import pytest

from citewell.errors import TooLargeError


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("See [the *portal*](https://example.com/x) or `claim_form`.", "See the portal or claim_form."),
        ("See [the portal][p].\n\n[p]: https://example.com", "See the portal."),
        ("Write to <hr@example.com> as <your name>.", "Write to hr@example.com as <your name>."),
        ("**原因：**电压过低。", "原因：电压过低。"),
        ("Tom &amp; Ann.<br>Pay 2 \\* 3.", "Tom & Ann.\nPay 2 * 3."),
        ("Up to 10<sup>3</sup> <del>or *so* </del><s>old </s>units<b hidden> or more</b>.", "Up to 10³ units."),
        ("Type <del> to clear it.", "Type <del> to clear it."),
        ("Claims are paid at the end of\nthe month.", "Claims are paid at the end of the month."),
        ("Bring:\n\n- a pen\n- a badge\n  - and its clip", "Bring:\n• a pen\n• a badge\n• and its clip"),
        ("Do this:\n\n1. Open it.\n1. Read it.\n1. Sign it.", "Do this:\n1. Open it.\n2. Read it.\n3. Sign it."),
        ("> Never share a password.", "Never share a password."),
        ("Run:\n\n```\n# not a heading\n1.1 not a clause\n```", "Run:\n# not a heading\n1.1 not a clause"),
        ("|Part|Fix|\n|-|-|\n|Fan|Stop<br/>Wait</br>Go|", "Part: Fan\nFix: Stop\nWait\nGo"),
        ("<table><tr><th>Part<th>Fix<tr><td>Fan<td>Wait</table>", "Part: Fan\nFix: Wait"),
    ],
)
def test_markup_is_dropped_and_words_are_kept(texts, source, text):
    assert texts(source, "a.md") == [text]


def test_what_a_reader_would_not_see_is_listed_as_removed(parse):
    source = "---\nowner: hr\n---\n<!-- draft\n\nonly -->\nThe limit is ~~500~~ 600<!-- ask Ann -->.![logo](a.png)"
    document = parse(source, "a.md")
    assert [p.text for p in document.passages] == ["The limit is 600."]
    assert [(removal.text, removal.reason) for removal in document.removed] == [
        ("owner: hr", "front matter"),
        ("draft\n\nonly", "a comment"),
        ("500", "struck out"),
        ("ask Ann", "a comment"),
        ("logo", "an image"),
    ]


def test_links_to_the_documents_own_headings_are_its_table_of_contents(parse):
    document = parse(
        "# Guide\n\n## Contents\n\n- [Parking](#parking)\n\n## Parking {#parking}\n\nUse level two.", "a.md"
    )
    assert [(p.headings, p.text) for p in document.passages] == [(("Parking",), "Use level two.")]


def test_chinese_habits_of_typing(parse):
    document = parse("#休假办法\n\n##第一章 总则\n\n    第一条 先申请。\n\n　　**第二条** 后休假。", "a.md")
    assert document.title == "休假办法"
    assert [(p.section, p.headings) for p in document.passages] == [(s, ("第一章 总则",)) for s in ("第一条", "第二条")]


def test_endless_nesting_is_refused(parse):
    with pytest.raises(TooLargeError, match="nested"):
        parse(">" * 500 + " deep", "a.md")
