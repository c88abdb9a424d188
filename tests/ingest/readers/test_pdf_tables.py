import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from citewell.ingest.readers import read
from tests.ingest.readers.pdf_files import CHINESE, drawn, flowed, prose, write
from tests.ingest.readers.views import only_table, passage_with, removed, rows, texts

HEADER = ("Code", "Symptom", "Remedy")
FAULTS = [(f"E{number:02}", f"Sensor {number} is silent", f"Replace cable {number}") for number in range(1, 61)]
STYLES = {
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "inner lines": [("INNERGRID", (0, 0), (-1, -1), 0.5, "black")],
    "row lines": [("LINEABOVE", (0, 0), (-1, -1), 0.5, "black"), ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "column lines": [("BOX", (0, 0), (-1, -1), 0.5, "black"), ("LINEAFTER", (0, 0), (-1, -1), 0.5, "black")],
    "header line": [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black")],
    "no lines": [],
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.pdf"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("repeated", [0, 1])
def test_rows_on_the_second_page_carry_the_header_of_the_first(path, style, repeated):
    flowed(path, Table([HEADER, *FAULTS], colWidths=[60, 160, 160], style=STYLES[style], repeatRows=repeated))
    assert rows(read(path))[-60:] == FAULTS
    passage = passage_with(path, "E60")
    assert passage.page == 2
    assert all(name in passage.text for name in HEADER)


@pytest.mark.parametrize("style", ["grid", "row lines", "no lines"])
def test_wrapped_cells_are_joined(path, style):
    remedy = "switch the unit off and check every cable between the controller and the pump"
    body = [(code, "Stops", Paragraph(remedy)) for code in ("E01", "E02", "E03")]
    flowed(
        path,
        Table([HEADER, *body], colWidths=[60, 80, 150], style=[*STYLES[style], ("VALIGN", (0, 0), (-1, -1), "TOP")]),
    )
    assert rows(read(path))[1:] == [(code, "Stops", remedy) for code in ("E01", "E02", "E03")]


def test_a_merged_cell_is_in_each_of_its_rows(path):
    note = Paragraph("须事先取得部门负责人的书面同意", ParagraphStyle("zh", fontName=CHINESE, wordWrap="CJK"))
    cells = [("类别", "城市", "备注"), ("一线城市", "北京", note), ("", "上海", "无"), ("", "深圳", "无")]
    style = [*STYLES["grid"], ("SPAN", (0, 1), (0, 3)), ("FONT", (0, 0), (-1, -1), CHINESE)]
    assert rows(read(flowed(path, Table(cells, colWidths=[80, 60, 90], style=style))))[1:] == [
        ("一线城市", "北京", "须事先取得部门负责人的书面同意"),
        ("一线城市", "上海", "无"),
        ("一线城市", "深圳", "无"),
    ]


def table_at(canvas, cells, y):
    table = Table(cells, colWidths=[60, 160, 160], style=STYLES["grid"])
    table.drawOn(canvas, 72, y - table.wrapOn(canvas, 0, 0)[1])


@pytest.mark.parametrize(
    ("continuation", "expected"),
    [
        (("", "", "and restart"), [("E02", "Sensor 2 is silent", "Replace cable 2 and restart")]),
        (("", "Fan stops", "Clean it"), [FAULTS[1], ("E02", "Fan stops", "Clean it")]),
    ],
)
def test_a_page_break_cuts_neither_a_row_nor_a_merged_cell(path, continuation, expected):
    def second(canvas):
        write(canvas, ["Table 1 (continued)"], y=770)
        table_at(canvas, [continuation, FAULTS[2]], 760)

    reading = read(drawn(path, lambda canvas: table_at(canvas, [HEADER, *FAULTS[:2]], 150), second))
    assert rows(reading)[2:-1] == expected
    assert removed(reading) == {"Table 1 (continued)": "caption of a continued table"}


def test_a_boxed_running_header_is_removed(path):
    def header(canvas, number):
        table_at(canvas, [("Acme", "Travel Policy", "Issue 3"), ("HR-07", "Internal", f"Page {number} of 3")], 810)

    reading = read(drawn(path, *(prose(seed, 5) for seed in range(3)), on_each=header))
    assert texts(reading) == [" ".join(prose(seed, 5)) for seed in range(3)]
    assert len(reading.blocks) == len(reading.removed) == 3


def test_a_frame_round_the_page_is_no_table(path):
    def page(canvas):
        canvas.rect(40, 40, 515, 760)
        write(canvas, prose(1, 5))
        table_at(canvas, [HEADER, *FAULTS[:2]], 500)

    reading = read(drawn(path, page))
    assert texts(reading) == [" ".join(prose(1, 5))]
    assert len(only_table(reading).rows) == 3
