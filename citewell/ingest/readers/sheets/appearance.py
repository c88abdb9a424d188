"""What calamine does not tell about a sheet: its number formats, hidden columns and comments."""

import io
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import xlrd  # type: ignore[import-untyped]

from citewell.ingest import limits
from citewell.ingest.readers.common import password_protected
from citewell.ingest.readers.package import Part, words
from citewell.ingest.readers.sheets.formats import BUILT_IN

# A sheet's XML runs to hundreds of megabytes, and only its tags matter here, so no tree is built.
_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"(?:[^>]*? s="(\d+)")?[^>]*(?<!/)>')
_COLUMN = re.compile(rb'<(?:\w+:)?col (?=[^>]*hidden="(?:1|true)")(?=[^>]*min="(\d{1,5})")(?=[^>]*max="(\d{1,5})")')
# In [MS-XLSB], a record opens with its kind and its size, each written seven bits to a byte.
_RECORD = re.compile(rb"([\x80-\xff]?[\x00-\x7f])([\x80-\xff]{0,3}[\x00-\x7f])")
_COL_INFO, _BEGIN_SHEET_DATA, _BUNDLE_SH, _MOST_COLUMNS = 60, 145, 156, 16_384


@dataclass(slots=True)
class Appearance:
    formats: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_columns: set[int] = field(default_factory=set)
    comments: list[str] = field(default_factory=list)


def appearances(path: Path) -> dict[str, Appearance]:
    """By sheet name. Of an XLSB, only the hidden columns."""
    if not is_zipfile(path):
        return _of_xls(path)
    with ZipFile(path) as archive:
        for book in Part(archive).related("officeDocument"):
            return _of_xlsx(book) if book.name.endswith(".xml") else dict(_of_xlsb(book))
    return {}


def _of_xlsx(book: Part) -> dict[str, Appearance]:
    formats = {}
    for styles in (part.xml() for part in book.related("styles")):
        codes = BUILT_IN | {int(f.get("numFmtId", 0)): f.get("formatCode", "") for f in styles.iter("{*}numFmt")}
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            formats[b"%d" % index] = codes.get(int(style.get("numFmtId", 0)), "")
    return {sheet.get("name", ""): _of_sheet(book.linked(sheet), formats) for sheet in book.xml().iter("{*}sheet")}


def _of_sheet(sheet: Part, formats: dict[bytes, str]) -> Appearance:
    found, xml = Appearance(), sheet.archive.read(sheet.name)
    columns: dict[bytes, int] = {}
    last_row = 0
    for cell in _CELL.finditer(xml):
        letters, last_row = cell[1], max(last_row, int(cell[2]))
        if letters not in columns:
            columns[letters] = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
        if code := formats.get(cell[3]):
            found.formats[int(cell[2]) - 1, columns[letters]] = code
    # Calamine sets aside the whole rectangle, however little of it is filled.
    limits.ROWS.check(last_row)
    limits.CELLS.check(last_row * max(columns.values(), default=0))
    found.hidden_columns = {i for first, last in _COLUMN.findall(xml) for i in range(int(first) - 1, int(last))}
    found.comments = [words(note) for part in sheet.related("comments") for note in part.xml().iter("{*}comment")]
    return found


def _of_xlsb(book: Part) -> Iterator[tuple[str, Appearance]]:
    for sheet in _records(book, _BUNDLE_SH):
        name_at = 12 + 2 * int.from_bytes(sheet[8:12], "little")
        link, name = sheet[12:name_at].decode("utf-16-le"), sheet[name_at + 4 :].decode("utf-16-le")
        columns = (struct.unpack_from("<II8xH", info) for info in _records(book.by_id(link), _COL_INFO))
        hidden = {i for first, last, flags in columns if flags & 1 for i in range(first, min(last + 1, _MOST_COLUMNS))}
        yield name, Appearance(hidden_columns=hidden)


def _records(part: Part, wanted: int) -> Iterator[bytes]:
    """Those of one kind that come before any cell."""
    data, end = part.archive.read(part.name), 0
    while header := _RECORD.match(data, end):
        kind, size = (sum((byte & 0x7F) << 7 * i for i, byte in enumerate(number)) for number in header.groups())
        end = header.end() + size
        if kind == _BEGIN_SHEET_DATA:
            return
        if kind == wanted:
            yield data[header.end() : end]


def _of_xls(path: Path) -> dict[str, Appearance]:
    try:
        book = xlrd.open_workbook(
            path, formatting_info=True, ragged_rows=True, ignore_workbook_corruption=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise password_protected() from error
        raise
    codes = [book.format_map[xf.format_key].format_str if xf.format_key else "" for xf in book.xf_list]
    return {
        sheet.name: Appearance(
            {
                (row, column): code
                for row in range(sheet.nrows)
                for column, cell in enumerate(sheet.row(row))
                if cell.ctype == xlrd.XL_CELL_NUMBER and (code := codes[cell.xf_index])
            },
            {column for column, info in sheet.colinfo_map.items() if info.hidden},
            [note.text for note in sheet.cell_note_map.values()],
        )
        for sheet in book.sheets()
    }
