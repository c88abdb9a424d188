"""Takes the text out of a binary PowerPoint file's hidden slides, which anydoc would print. Names are [MS-PPT]'s."""

import io
import struct
from collections.abc import Iterator

import olefile  # type: ignore[import-untyped]

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import removals

_STREAM = "PowerPoint Document"
_SLIDE, _SLIDE_PERSIST, _SLIDE_SHOW_INFO, _SLIDE_LIST, _PERSIST_DIRECTORY = 0x03EE, 0x03F3, 0x03F9, 0x0FF0, 0x1772
_TEXT_ENCODINGS = {0x0FA0: "utf-16-le", 0x0FA8: "latin-1"}
_HEADER_SIZE, _CONTAINER, _HIDDEN = 8, 0xF, 0x4


def retouched_ppt(data: bytes) -> tuple[bytes, list[Removal]]:
    copy = io.BytesIO(data)
    file = olefile.OleFileIO(copy, write_mode=True)
    stream = bytearray(file.openstream(_STREAM).read())
    texts = []
    for kind, start, end in list(_hidden_texts(stream)):
        texts.append(stream[start + _HEADER_SIZE : end].decode(_TEXT_ENCODINGS[kind], "replace").replace("\r", "\n"))
        struct.pack_into("<H", stream, start + 2, 0)  # No kind of record, so it is passed over.
    if texts:
        file.write_stream(_STREAM, bytes(stream))
    return copy.getvalue(), removals(texts, "hidden slide")


def _hidden_texts(stream: bytearray) -> Iterator[tuple[int, int, int]]:
    """A slide's text boxes lie within it, but its title and outline follow its entry in the list of slides."""
    records = list(_records(stream, 0, len(stream)))
    hidden = {start for kind, start, end in records if kind == _SLIDE and _is_hidden(stream, start, end)}
    places: dict[int, int] = {}
    for kind, start, end in records:
        if kind == _PERSIST_DIRECTORY:
            places.update(_places(stream[start + _HEADER_SIZE : end]))
    list_end = hidden_until = 0
    for kind, start, end in records:
        if start in hidden:
            hidden_until = end
        elif kind == _SLIDE_LIST:
            list_end = end
        elif kind == _SLIDE_PERSIST:
            (slide,) = struct.unpack_from("<I", stream, start + _HEADER_SIZE)
            hidden_until = list_end if places.get(slide) in hidden else 0
        elif kind in _TEXT_ENCODINGS and start < hidden_until:
            yield kind, start, end


def _is_hidden(stream: bytearray, start: int, end: int) -> bool:
    shows = (place for kind, place, _ in _records(stream, start, end) if kind == _SLIDE_SHOW_INFO)
    return any(stream[place + _HEADER_SIZE + 10] & _HIDDEN for place in shows)


def _places(directory: bytearray) -> Iterator[tuple[int, int]]:
    """Each object's id, and where it starts."""
    numbers = iter(struct.unpack_from(f"<{len(directory) // 4}I", directory))
    for entry in numbers:
        count, first = divmod(entry, 2**20)
        yield from zip(range(first, first + count), numbers, strict=False)


def _records(stream: bytearray, start: int, stop: int) -> Iterator[tuple[int, int, int]]:
    """The kind, start and end of each record, at any depth."""
    while start + _HEADER_SIZE <= stop:
        version, kind, size = struct.unpack_from("<HHI", stream, start)
        end = min(start + _HEADER_SIZE + size, stop)
        yield kind, start, end
        if version & _CONTAINER == _CONTAINER:
            yield from _records(stream, start + _HEADER_SIZE, end)
        start = end
