import pytest

from citewell.ingest.blocks import Paragraph, Reading
from citewell.ingest.parse import parse_reading


def from_pages(*pages):
    blocks = [Paragraph(text, page, hard_wrapped=True) for page, text in enumerate(pages, 1)]
    return parse_reading(Reading(blocks), name="file").passages


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("reim-", "bursement", "reimbursement"),
        ("reim\xad", "bursement", "reimbursement"),
        ("self-", "service", "self-service"),
        ("on-", "site", "on-site"),
        ("QX-", "2210", "QX-2210"),
    ],
)
def test_hyphens_at_line_ends(end, start, joined):
    (passage,) = from_pages(f"Ask at the on-site desk about the {end}\n{start} form that you need.")
    assert passage.text == f"Ask at the on-site desk about the {joined} form that you need."


def test_a_sentence_is_joined_across_pages():
    first, second = from_pages(
        "第一条 员工出差期间的住宿费用按照所在城市\n的标准凭票报销，超出标准的部分由员工本人",
        "承担。\n第二条 市内交通费据实报销。",
    )
    assert first.text.endswith("按照所在城市的标准凭票报销，超出标准的部分由员工本人承担。")
    assert (first.page, second.page) == (1, 2)


def test_a_short_line_ends_its_paragraph():
    (passage,) = from_pages(
        "1.1 Hotels\nStaff book every room through the travel\nportal, and keep the invoice until it is\npaid.\n"
        "Suites are not allowed."
    )
    assert passage.text.split("\n") == [
        "1.1 Hotels",
        "Staff book every room through the travel portal, and keep the invoice until it is paid.",
        "Suites are not allowed.",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "cd /opt/app\nls -l\nrm old.log",
        "Owner: Finance team\nReview: every year\nStatus: approved",
        "笔记本电脑一台及配套电源\n门禁卡和办公室的全部钥匙\n公司配发的手机和电话卡",
    ],
)
def test_lines_that_were_never_wrapped_stay_apart(texts, lines):
    assert texts(f"Read this first.\n\n{lines}") == [f"Read this first.\n{lines}"]
