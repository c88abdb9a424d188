"""Builds the smallest valid DOC, RTF, ODT and EPUB files: two numbered chapters, and some hidden words."""

import io
import struct
from zipfile import ZipFile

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


def odt():
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style"))
    item = '<text:list-item><text:p>Leave<text:span text:style-name="H">secret</text:span></text:p></text:list-item>'
    content = f"""<office:document-content {names}><office:automatic-styles>
        <style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>
        <text:list-style style:name="L"><text:list-level-style-number text:level="1"
            style:num-prefix="第" style:num-suffix="章" style:num-format="一, 二, 三, ..."/></text:list-style>
        </office:automatic-styles><office:body><office:text><text:list text:style-name="L">{item}</text:list>
        <text:list text:style-name="L" text:continue-numbering="true">
        <text:list-item><text:list><text:list-item><text:p/>
        </text:list-item></text:list></text:list-item>{item}</text:list>
        </office:text></office:body></office:document-content>"""
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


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


def doc():
    """Laid out as in [MS-DOC]: header, text, a page of character properties and one of paragraph properties."""
    body, comment = "Leavesecret\r" * 2, "Too few?\r"
    start = 2 * SECTOR
    ends = [start + 2 * characters for characters in (0, 5, 11, 17, 23, 24)]
    main = bytearray(8 * SECTOR)
    struct.pack_into("<HH6xH", main, 0, 0xA5EC, 0xC1, 0x200)
    struct.pack_into("<H28xH12x7I", main, 0x20, 14, 22, len(body), 0, 0, 0, len(comment), 0, 0)
    struct.pack_into("<H", main, 0x98, 0x5D)
    struct.pack_into("80s", main, start, (body + comment).encode("utf-16-le"))
    hidden = struct.pack("<BHB", 3, 0x083C, 1)
    struct.pack_into("<6I5B227x255sB", main, 3 * SECTOR, *ends, 0, 128, 0, 128, 0, hidden, 5)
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
    header = struct.pack(
        "<8s16x5H10xIi4xIiIiIi",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        0x3E,
        3,
        0xFFFE,
        9,
        6,
        1,
        1,
        size,
        END,
        0,
        END,
        0,
        0,
    )
    chains = struct.pack("<18i", TABLE_SECTOR, END, *range(3, 10), END, *range(11, 18), END)
    directory = (
        entry("Root Entry", 5, FREE, 1, END, 0)
        + entry(first, 2, 2, FREE, 2, size)
        + entry(second, 2, FREE, FREE, 10, size)
    )
    sectors = [header.ljust(SECTOR, b"\xff"), chains.ljust(SECTOR, b"\xff"), directory.ljust(SECTOR, b"\0")]
    return b"".join([*sectors, first_data.ljust(size, b"\0"), second_data.ljust(size, b"\0")])
