"""Builds the smallest valid files of the formats that anydoc reads, each with some words that are not to be seen."""

import io
import struct
from itertools import accumulate
from zipfile import ZipFile

COMMENT = "<office:annotation><text:p>Too few?</text:p></office:annotation>"
SECTOR = 512
END, FREE, TABLE_SECTOR = -2, -1, -3


def zipped(parts):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def rtf():
    def escaped(text):
        return "".join(f"\\u{ord(character) - 65536 * (ord(character) > 32767)}?" for character in text)

    chapters = "".join(
        f"\\pard\\ls1{{\\listtext {escaped(label)}\\tab}}Leave{{\\v secret}}\\par " for label in ("第一章", "第二章")
    )
    return f"{{\\rtf1\\ansi {chapters}}}".encode()


def odf(kind, styles, body, parts=None):
    names = {name: name for name in ("office", "text", "style", "table", "presentation")} | {"draw": "drawing"}
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items())
    content = f"""<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>
        <office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"""
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content} | (parts or {}))


def odt():
    styles = """<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/>
        </style:style><text:list-style style:name="L"><text:list-level-style-number text:level="1"
        style:num-prefix="第" style:num-suffix="章" style:num-format="一, 二, 三, ..."/></text:list-style>"""
    hidden = f'<text:span text:style-name="H">secret</text:span>{COMMENT}'
    item = f"<text:list-item><text:p>Leave{hidden}</text:p></text:list-item>"
    body = f"""<text:list text:style-name="L">{item}</text:list>
        <text:section text:display="none"><text:p>Draft</text:p></text:section>
        <text:list text:style-name="L" text:continue-numbering="true"><text:list-item><text:list>
        <text:list-item><text:p/></text:list-item></text:list></text:list-item>{item}</text:list>"""
    return odf("text", styles, body)


def ods():
    def row(*texts):
        cell = '<table:table-cell office:value-type="string" office:string-value="{0}"><text:p>{0}</text:p>'
        return f"<table:table-row>{''.join(cell.format(t) + '</table:table-cell>' for t in texts)}</table:table-row>"

    styles = '<style:style style:name="H"><style:table-properties table:display="false"/></style:style>'
    body = f"""<table:table table:name="Staff"><table:table-column table:number-columns-repeated="2"/>
        <table:table-column table:visibility="collapse"/><table:table-column/>
        {row("Name", "Team", "Salary", "Desk")}{row("Li", "Sales", "9000", "12")}</table:table>
        <table:table table:name="Draft" table:style-name="H">{row("Bonus")}</table:table>"""
    return odf("spreadsheet", styles, body)


def odp():
    box = "<draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    styles = """<style:style style:name="H"><style:drawing-page-properties presentation:visibility="hidden"/>
        </style:style>"""
    body = f"""<draw:page>{box("Declare gifts.")}<presentation:notes>{box("Tell the story.")}</presentation:notes>
        </draw:page><draw:page draw:style-name="H">{box("Not agreed.")}</draw:page>"""
    return odf("presentation", styles, body)


def ppt():
    """[MS-PPT]: a hidden slide, a shown one and a notes page. Each slide has a title in the list, and a text box."""

    def record(kind, body, version=0):
        return struct.pack("<HHI", version, kind, len(body)) + body

    def text(words):
        return record(0x0F9F, struct.pack("<I", 4)) + record(0x0FA8, words)

    def slide(words, flags):
        return record(0x03EE, record(0x03F9, struct.pack("<10xH4x", flags)) + text(words), 0xF)

    def entry(number):
        return record(0x03F3, struct.pack("<I8xI4x", number, 256 + number))

    slides = record(0x0FF0, entry(2) + text(b"Layoffs") + entry(3) + text(b"Be open."), 0xF)
    document = record(0x03E8, slides + record(0x0FF0, entry(4), 0x2F), 0xF)
    notes = record(0x03F0, text(b"Tell the story."), 0xF)
    objects = [document, slide(b"Not agreed.", 5), slide(b"Declare gifts.", 1), notes]
    *places, end = accumulate(map(len, objects), initial=0)
    stream = b"".join(objects) + record(0x1772, struct.pack("<5I", 4 << 20 | 1, *places))
    edit = record(0x0FF5, struct.pack("<12xII8x", end, 1))
    return compound_file({"Current User": struct.pack("<16xI", len(stream)), "PowerPoint Document": stream + edit})


def xlsb():
    """[MS-XLSB]: one sheet, whose third column is hidden."""

    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    def row(number, *texts):
        cells = (record(6, struct.pack("<I4x", column) + wide(text)) for column, text in enumerate(texts))
        return record(0, struct.pack("<I13x", number)) + b"".join(cells)

    def link(kind, target):
        kind = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
        return f'<Relationships><Relationship Id="rId1" Type="{kind}" Target="{target}"/></Relationships>'

    columns = record(60, struct.pack("<II8xH", 0, 1, 2)) + record(60, struct.pack("<II8xH", 2, 2, 3))
    cells = row(0, "Name", "Team", "Salary", "Desk") + row(1, "Li", "Sales", "9000", "12")
    extent = record(148, struct.pack("<4I", 0, 1, 0, 3))
    sheet = record(129) + extent + record(390) + columns + record(391) + record(145) + cells + record(146) + record(130)
    book = record(131) + record(156, bytes(8) + wide("rId1") + wide("Staff")) + record(144) + record(132)
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": link("worksheet", "worksheets/sheet1.bin"),
            "xl/workbook.bin": book,
            "xl/worksheets/sheet1.bin": sheet,
        }
    )


def epub():
    container = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
    package = """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
        <item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>
        <spine><itemref idref="a"/></spine></package>"""
    page = """<html xmlns="http://www.w3.org/1999/xhtml"><head><link rel="stylesheet" href="a.css"/></head>
        <body><ul><li><a href="#one">First</a></li></ul><p hidden="">secret</p><p class="unseen">secret</p>
        <h1 id="one">第一章&nbsp;Leave</h1><h1>第二章 <i style="visibility:hidden">secret</i>Leave</h1></body></html>"""
    parts = {"book.opf": package, "a.xhtml": page, "a.css": ".unseen { visibility: hidden }"}
    return zipped({"mimetype": "application/epub+zip", "META-INF/container.xml": container, **parts})


def doc(marked="secret", properties=((0x083C, 1),)):
    """Laid out as in [MS-DOC]: header, text, a page of character properties and one of paragraph properties."""
    body, comment = f"Leave{marked:6}\r" * 2, "Too few?\r"
    start = 2 * SECTOR
    ends = [start + 2 * characters for characters in (0, 5, 11, 17, 23, 24)]
    main = bytearray(8 * SECTOR)
    struct.pack_into("<HH6xH", main, 0, 0xA5EC, 0xC1, 0x200)
    struct.pack_into("<H28xH12x7I", main, 0x20, 14, 22, len(body), 0, 0, 0, len(comment), 0, 0)
    struct.pack_into("<H", main, 0x98, 0x5D)
    struct.pack_into("80s", main, start, (body + comment).encode("utf-16-le"))
    group = bytes([3 * len(properties)]) + b"".join(struct.pack("<HB", *each) for each in properties)
    struct.pack_into("<6I5B227x255sB", main, 3 * SECTOR, *ends, 0, 128, 0, 128, 0, group, 5)
    listed = struct.pack("<BBHHH", 0, 3, 0, 0x460B, 1)
    struct.pack_into("<3IB12xB12x218x255sB", main, 4 * SECTOR, start, start + 24, ends[-1], 128, 128, listed, 2)
    level = struct.pack("<iBx9s13xH", 1, 39, b"\x02", 3) + "第\0章".encode("utf-16-le")
    structures = {
        0xFA: struct.pack("<3I", start, ends[-1], 3),
        0x102: struct.pack("<3I", start, ends[-1], 4),
        0x1A2: struct.pack("<BIIIHIH", 2, 16, 0, len(body + comment), 0, start, 0),
        0x2E2: struct.pack("<Hi4x18sBx", 1, 7, b"\xff\x0f" * 9, 1) + level,
        0x2EA: struct.pack("<Ii12xi", 1, 7, -1),
    }
    table = b""
    for pointer, structure in structures.items():
        struct.pack_into("<II", main, pointer, len(table), len(structure.removesuffix(level)))
        table += structure
    return compound_file({"1Table": table, "WordDocument": bytes(main)})


def compound_file(streams):
    """[MS-CFB], for two streams of eight sectors each."""

    def entry(name, kind, right, child, first, size):
        encoded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", encoded, len(encoded), kind, 1, FREE, right, child, first, size)

    (first, first_data), (second, second_data) = streams.items()
    size = 8 * SECTOR
    sectors_and_tables = (0x3E, 3, 0xFFFE, 9, 6, 1, 1, size, END, 0, END, 0, 0)
    header = struct.pack("<8s16x5H10xIi4xIiIiIi", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", *sectors_and_tables)
    chains = struct.pack("<18i", TABLE_SECTOR, END, *range(3, 10), END, *range(11, 18), END)
    directory = (
        entry("Root Entry", 5, FREE, 1, END, 0)
        + entry(first, 2, 2, FREE, 2, size)
        + entry(second, 2, FREE, FREE, 10, size)
    )
    sectors = [header.ljust(SECTOR, b"\xff"), chains.ljust(SECTOR, b"\xff"), directory.ljust(SECTOR, b"\0")]
    return b"".join([*sectors, first_data.ljust(size, b"\0"), second_data.ljust(size, b"\0")])
