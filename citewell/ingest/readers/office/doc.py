"""The few structures of a binary Word file that need retouching or that anydoc passes over. Names are [MS-DOC]'s."""

import io
import re
import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise

import olefile  # type: ignore[import-untyped]

from citewell.errors import UnreadableFileError
from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import password_protected, removals
from citewell.ingest.readers.office.retouch import marked

_WORD_97, _SECOND_TABLE, _ENCRYPTED = 0xC0, 0x200, 0x100
# Where the file's header points to each structure.
_CCP_TEXT, _STSHF, _PLC_BTE_CHPX, _CLX, _PLF_LST, _PLF_LFO = 0x4C, 0xA2, 0xFA, 0x1A2, 0x2E2, 0x2EA
_LSTF_SIZE, _LFO_SIZE, _LVLF_SIZE, _FKP_SIZE = 28, 16, 28, 512
_HAS_OWN_FORMAT, _COMPRESSED = 0x20, 1 << 30
_DELETED, _HIDDEN, _STRUCK, _ITALIC, _ISS = 0x0800, 0x083C, 0x0837, 0x0836, 0x2A48
_ITALIC_SET, _SUPERSCRIPT = re.compile(rb"\x36\x08[\x00\x01\x80\x81]"), b"\x48\x2a\x01"
# By the top three bits of a property's code; None where the operand states its own size.
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
# The text is stored in stories: body, footnotes, headers, (unused), comments, endnotes, text boxes.
_STORIES_LEFT_OUT = {2: "running header or footer", 4: "comment", 6: "text box; save the file as DOCX to have it read"}
_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*")


def retouched_doc(data: bytes) -> tuple[bytes, list[Removal]]:
    copy = io.BytesIO(data)
    file = olefile.OleFileIO(copy, write_mode=True)
    main = bytearray(file.openstream("WordDocument").read())
    version, flags = struct.unpack_from("<2xH6xH", main)
    if flags & _ENCRYPTED:
        raise password_protected()
    if version < _WORD_97:
        raise UnreadableFileError("The file is from Word 95 or earlier.", "Open it in Word and save it as DOCX.")
    table_name = "1Table" if flags & _SECOND_TABLE else "0Table"
    table = bytearray(file.openstream(table_name).read())
    for offset, code in list(_list_starts(main, table)):
        struct.pack_into("<i", table, offset, marked(struct.unpack_from("<i", table, offset)[0], code))
    for offset in _character_properties(main, table):
        if _number(main, offset, 2) in (_DELETED, _HIDDEN) and main[offset + 2] in (0x01, 0x81):
            struct.pack_into("<HB", main, offset, _STRUCK, 1)
        elif _number(main, offset, 2) in (_ITALIC, _ISS):
            main[offset : offset + 3] = _raised_as_italic(main[offset : offset + 3])
    start, size = struct.unpack_from("<II", main, _STSHF)
    table[start : start + size] = _raised_as_italic(table[start : start + size])
    file.write_stream(table_name, bytes(table))
    file.write_stream("WordDocument", bytes(main))
    return copy.getvalue(), _stories_left_out(main, table)


def _raised_as_italic(properties: bytearray) -> bytes:
    """What was italic gets a property that anydoc passes over, so that it cannot undo a superscript."""
    return _ITALIC_SET.sub(b"\x38\x08\x00", properties).replace(_SUPERSCRIPT, struct.pack("<HB", _ITALIC, 1))


def _number(data: bytearray, offset: int, size: int = 4) -> int:
    return int.from_bytes(data[offset : offset + size], "little")


def _list_starts(main: bytearray, table: bytearray) -> Iterator[tuple[int, int]]:
    """Where each starting number is stored, and the code of its format."""
    if not (_number(main, _PLF_LST + 4) and _number(main, _PLF_LFO + 4)):
        return
    lists, overrides = _number(main, _PLF_LST), _number(main, _PLF_LFO)
    codes = {}
    place = lists + 2 + _LSTF_SIZE * _number(table, lists, 2)
    for list_id, flags in struct.iter_unpack("<i22xBx", table[lists + 2 : place]):
        for depth in range(1 if flags & 1 else 9):
            codes[list_id, depth] = table[place + 4]
            yield place, table[place + 4]
            place = _after_level(table, place)
    place = overrides + 4 + _LFO_SIZE * _number(table, overrides)
    for list_id, changed_levels in struct.iter_unpack("<i8xB3x", table[overrides + 4 : place]):
        place += 4
        for _ in range(changed_levels):
            flags, level = table[place + 4], place + 8
            if flags & _HAS_OWN_FORMAT:
                yield from ((place, table[level + 4]), (level, table[level + 4]))
                place = _after_level(table, level)
            else:
                yield place, codes.get((list_id, flags & 0xF), 0)
                place = level


def _after_level(table: bytearray, level: int) -> int:
    template = level + _LVLF_SIZE + table[level + 24] + table[level + 25]
    return template + 2 + 2 * _number(table, template, 2)


def _character_properties(main: bytearray, table: bytearray) -> Iterator[int]:
    """The offset of each property that is set directly on a run of text."""
    start, size = struct.unpack_from("<II", main, _PLC_BTE_CHPX)
    for page_number in {*struct.iter_unpack("<I", table[start + size // 2 + 2 : start + size])}:
        page = _FKP_SIZE * page_number[0]
        runs = main[page + _FKP_SIZE - 1]
        for group in {page + 2 * word for word in main[page + 4 * runs + 4 : page + 5 * runs + 4] if word}:
            offset = group + 1
            while offset + 1 < group + main[group]:
                yield offset
                offset += 2 + (_OPERAND_SIZES[main[offset + 1] >> 5] or 1 + main[offset + 2])


def _stories_left_out(main: bytearray, table: bytearray) -> list[Removal]:
    text = _whole_text(main, table)
    stories = [text[a:b] for a, b in pairwise([0, *accumulate(struct.unpack_from("<7I", main, _CCP_TEXT))])]
    lines = {reason: _FIELD_CODE.sub("", stories[index]).split("\r") for index, reason in _STORIES_LEFT_OUT.items()}
    return [removal for reason, texts in lines.items() for removal in removals(texts, reason)]


def _whole_text(main: bytearray, table: bytearray) -> str:
    place = _number(main, _CLX)
    while table[place] == 1:
        place += 3 + _number(table, place + 1, 2)
    count, place = (_number(table, place + 1) - 4) // 12, place + 5
    pieces = []
    for index, (first, last) in enumerate(pairwise(struct.unpack_from(f"<{count + 1}I", table, place))):
        stored = _number(table, place + 4 * (count + 1) + 8 * index + 2)
        start, width = ((stored - _COMPRESSED) // 2, 1) if stored & _COMPRESSED else (stored, 2)
        pieces.append(
            main[start : start + width * (last - first)].decode("utf-16-le" if width == 2 else "cp1252", "replace")
        )
    return "".join(pieces)
