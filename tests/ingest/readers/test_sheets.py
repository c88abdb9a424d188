from datetime import date, time

import pytest
import xlwt
from openpyxl import Workbook
from openpyxl.comments import Comment

from citewell.ingest.blocks import Table
from citewell.ingest.parse import parse_file
from citewell.ingest.readers import read
from tests.ingest.readers.views import passage_with, removed, rows, texts

RATES = [("类别", "城市", "上限"), ("一线城市", "北京", 800), (None, "上海", 750), (None, "深圳", 700)]


def workbook(*records):
    book = Workbook()
    for record in records:
        book.active.append(record)
    return book


@pytest.fixture
def saved(tmp_path):
    def save(book, name="file.xlsx"):
        book.save(tmp_path / name)
        return tmp_path / name

    return save


def test_a_merged_cell_is_in_each_of_its_rows(saved):
    book = workbook(*RATES)
    book.active.merge_cells("A2:A4")
    assert all("一线城市" in passage_with(saved(book), city).text for city in ("北京", "上海", "深圳"))


@pytest.mark.parametrize("name", ["file.xls", "file.xlsx", "FILE.XLS"])
def test_the_old_format_is_read_under_any_name(saved, name):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    sheet.write_merge(0, 1, 0, 0, "一线城市")
    for row, rate in enumerate((0.15, 0.2)):
        sheet.write(row, 1, rate, xlwt.easyxf(num_format_str="0%"))
    assert rows(read(saved(book, name))) == [("一线城市", "15%"), ("一线城市", "20%")]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (800.0, "General", "800"),
        (0.1 + 0.2, "General", "0.3"),
        (13800138000, "General", "13800138000"),
        (0.155, "0.0%", "15.5%"),
        (7, "000", "007"),
        (7, '"E"00', "E07"),
        (2.5, "0", "3"),
        (-1234.5, '"¥"#,##0.00;[Red]-"¥"#,##0.00', "-¥1,234.50"),
        (1234.5, "_-[$€-407]* #,##0.00_-", "€1,234.50"),
        (30, 'General"天"', "30天"),
        (1234567, '0.0,,"M"', "1.2M"),
        (1234567, '#,##0,"k"', "1,235k"),
        (12, '0" h; net"', "12 h; net"),
        (12345, "0.00E+00", "12345"),
        (date(2026, 3, 1), "dd/mm/yy", "2026-03-01"),
        (time(9, 30), "h:mm", "09:30"),
        (True, "General", "TRUE"),
    ],
)
def test_values_are_as_people_see_them(saved, value, number_format, shown):
    book = workbook(("name", value))
    book.active["B1"].number_format = number_format
    assert rows(read(saved(book))) == [("name", shown)]


def test_titles_empty_rows_and_an_offset_change_no_row(saved):
    records = [("Code", "Remedy"), ("E01", "Reset it"), ("E02", "Replace it")]
    clean = [passage.text for passage in parse_file(saved(workbook(*records))).passages]
    spaced = [row for record in records for row in ((), (None, *record))]
    assert [p.text for p in parse_file(saved(workbook((), (None, "Fault codes"), *spaced))).passages] == clean


def test_each_sheet_and_each_titled_table_keeps_its_own_header(saved):
    book = workbook(("Hotels",), ("City", "Limit"), ("Paris", 200), (), ("Meals",), ("Meal", "Limit"), ("Lunch", 20))
    book.active.title = "Travel"
    book.create_sheet("Contacts").append(("Desk", "8000"))
    reading = read(saved(book))
    assert texts(reading) == ["Travel", "Hotels", "Meals", "Contacts"]
    assert [block.rows[0].cells[0] for block in reading.blocks if isinstance(block, Table)] == ["City", "Meal", "Desk"]


def test_hidden_sheets_columns_and_comments_are_left_out_but_filtered_rows_are_not(saved):
    book = workbook(("Name", "Salary", "Desk"), ("Li", 9000, 12))
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[2].hidden = True
    book.active["A2"].comment = Comment("Leaving soon", "A")
    book.create_sheet("Draft").append(("Bonus",))
    book["Draft"].sheet_state = "hidden"
    reading = read(saved(book))
    assert rows(reading) == [("Name", "Desk"), ("Li", "12")]
    assert removed(reading) == {
        "Salary": "hidden column",
        "9000": "hidden column",
        "Leaving soon": "comment",
        "Bonus": "hidden sheet",
    }


@pytest.mark.parametrize("tab", ["Sheet1", "Sheet1 (2)", "Tabelle1", "A Test Sheet", "Data"])
@pytest.mark.parametrize(("above", "title"), [([], "rates"), ([("Hotel limits",)], "Hotel limits")])
def test_the_title_is_the_title_row_or_the_files_name_and_never_a_tabs(saved, tab, above, title):
    book = workbook(*above, *RATES)
    book.active.title = tab
    assert parse_file(saved(book, "rates.xlsx")).title == title
