import random
from collections import Counter

import pytest

from citewell.errors import UnreadableFileError
from citewell.ingest.parse import parse_file
from citewell.ingest.readers import read
from citewell.ingest.readers.common import plain_text
from tests.ingest.readers.pdf_files import drawn, prose, write
from tests.ingest.readers.views import headings, passage_with, removed, texts


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.pdf"


def turned(canvas, angle, x, y, text, size):
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(angle)
    write(canvas, [text], x=0, y=0, size=size)
    canvas.restoreState()


@pytest.mark.parametrize("label", ["{}", "- {} -", "Page {} of 3", "第 {} 页 共 3 页", "{}/3"])
def test_running_headers_and_page_numbers_are_removed_and_listed(path, label):
    def furnish(canvas, number):
        write(canvas, ["Acme Travel Policy 2026"], y=800, size=9)
        write(canvas, [label.format(number)], x=280, y=40, size=9)

    pages = [prose(seed, 8) for seed in range(3)]
    reading = read(drawn(path, *pages, on_each=furnish))
    assert [(block.page, block.text.split("\n")) for block in reading.blocks] == list(enumerate(pages, start=1))
    assert removed(reading) == {"Acme Travel Policy 2026": "running header"} | {
        label.format(number): "page number" for number in (1, 2, 3)
    }


@pytest.mark.parametrize("lines_above", [2, 12])
def test_a_lone_number_inside_a_clause_is_no_page_number(path, lines_above):
    first = [
        "第一条 员工出差住宿应当选择协议酒店。",
        *["费用含早餐，不含洗衣费，其上限为每晚"] * (lines_above - 1),
        "800",
    ]
    drawn(
        path,
        lambda c: write(c, first, y=60 + 14.3 * lines_above),
        ["元，超出部分自理。", "第二条 餐费据实报销。"],
        on_each=lambda c, n: write(c, [str(n)], x=290, y=25),
    )
    assert passage_with(path, "800").section == "第一条"


@pytest.mark.parametrize("size", [11, 16])
def test_a_heading_at_the_top_of_every_page_is_no_running_header(path, size):
    def page(number):
        return lambda c: (write(c, [f"Article {number}"], y=760, size=size), write(c, prose(number, 6), y=725))

    reading = read(drawn(path, *map(page, (1, 2, 3, 4))))
    assert reading.removed == []


def test_a_diagonal_watermark_is_in_no_passage_and_breaks_no_sentence(path):
    def page(number):
        def draw(canvas):
            write(canvas, [f"第{number}条 员工出差返回后应当在十个工作日内，向财务部门提交全部报"], y=500)
            turned(canvas, 45, 150, 420, "内部资料", 60)
            write(canvas, [f"销单据，逾期{number}次不予受理。"], y=486)

        return draw

    document = parse_file(drawn(path, page(1), page(2)))
    assert ["提交全部报销单据" in passage.text for passage in document.passages] == [True, True]
    assert not any(set("资料") & set(passage.text) for passage in document.passages)
    assert removed(document) == {"内部资料": "watermark"}


def test_rotated_margin_text_is_removed(path):
    reading = read(drawn(path, prose(1, 9), on_each=lambda c, _: turned(c, 90, 25, 650, "printed by terminal 7", 7)))
    assert texts(reading) == [" ".join(prose(1, 9))]
    assert removed(reading) == {"printed by terminal 7": "rotated margin text"}


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_lies_on_its_side_is_read_in_order(path, angle):
    def page(canvas):
        canvas.translate(300, 420)
        canvas.rotate(angle)
        write(canvas, prose(1, 5), x=-200, y=100)

    assert texts(read(drawn(path, page))) == [" ".join(prose(1, 5))]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_read_one_after_the_other(path, count, row_by_row):
    columns = [prose(seed, 14, words=5) for seed in range(count)]
    places = [(column, row) for column in range(count) for row in range(14)]

    def page(canvas):
        write(canvas, ["Travel and Expenses Policy for All Staff in Every Office"], x=40, y=760, size=18)
        for column, row in sorted(places, key=lambda place: place[::-1] if row_by_row else place):
            write(canvas, [columns[column][row]], x=40 + 180 * column, y=720 - 11 * row, size=9)

    title, *body = texts(read(drawn(path, page)))
    assert title.startswith("Travel")
    assert " ".join(body) == " ".join(line for column in columns for line in column)


def test_labels_that_hang_in_the_margin_stay_with_their_text(path):
    def page(canvas):
        write(canvas, [f"4.{number}" if row == 0 else "" for number in (1, 2, 3) for row in range(3)])
        write(
            canvas,
            [f"Claim {n}: {line}." if i == 0 else line for n in "abc" for i, line in enumerate(prose(n, 3))],
            x=130,
        )

    assert passage_with(drawn(path, page), "Claim b").section == "4.2"


def test_a_footnote_follows_the_sentence_that_runs_past_it(path):
    def first(canvas):
        write(canvas, [*prose(1, 6), "The limit is 30"], y=300)
        write(canvas, ["1"], x=72 + canvas.stringWidth("The limit is 30"), y=300 - 6 * 14.3 + 4, size=7)
        write(canvas, ["days unless the head of the department agrees in writing to a"], y=300 - 7 * 14.3)
        write(canvas, ["1 Public holidays do not count."], y=90, size=8)

    before, after, note, following = [*texts(read(drawn(path, first, ["longer time.", *prose(2, 3)])))]
    assert "30¹ days" in before
    assert (after, note, following) == ("longer time.", "1 Public holidays do not count.", " ".join(prose(2, 3)))


def test_fonts_give_headings_their_levels(path):
    def page(canvas):
        write(canvas, ["Staff Handbook"], y=780, size=22)
        write(canvas, ["Leave"], y=740, size=15)
        write(canvas, ["Annual leave"], y=715, font="Helvetica-Bold")
        write(canvas, prose(1, 6), y=700)
        write(canvas, ["Never book leave before it has been approved."], y=600, font="Helvetica-Bold")

    reading = read(drawn(path, page))
    (title, leave, annual) = headings(reading)
    assert (title[0], leave[0], annual[0]) == ("Staff Handbook", "Leave", "Annual leave")
    assert title[1] < leave[1] < annual[1]
    assert reading.title == "Staff Handbook"


def test_a_password_is_named_as_the_cause(path):
    with pytest.raises(UnreadableFileError, match="password-protected"):
        read(drawn(path, ["Secret."], encrypt="open sesame"))


@pytest.mark.parametrize("seed", range(25))
def test_no_word_vanishes_however_a_page_is_laid_out(path, seed):
    chooser = random.Random(seed)
    written = []

    def page(canvas):
        for y in range(820, 20, -chooser.choice([14, 30, 60])):
            for x in chooser.sample([30, 170, 310, 450], chooser.randint(0, 4)):
                words = [f"w{len(written) + index}x" for index in range(chooser.randint(1, 3))]
                written.extend(words)
                write(canvas, [" ".join(words)], x=x, y=y, size=chooser.choice([7, 10, 10, 10, 12]))
            if chooser.random() < 0.4:
                canvas.line(25, y - 3, 590, y - 3)
        for x in chooser.sample([25, 165, 305, 445, 590], chooser.randint(0, 5)):
            canvas.line(x, chooser.randint(0, 400), x, chooser.randint(400, 840))

    reading = read(drawn(path, page, page, page))
    found = " ".join([plain_text(reading.blocks), *removed(reading)])
    assert not Counter(written) - Counter(found.split())
