"""Turns bytes into text, in the encodings that Chinese and Western offices save."""

import re
from contextlib import suppress

import chardet

from citewell.errors import UnreadableFileError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs", "cp1252")
# Long stretches of ASCII say nothing about the encoding, and drown the few characters that do.
_ASCII_STRETCH = re.compile(rb"([\x01-\x7f]{8})(?:\x00?[\x01-\x7f]{8,})++")
_LIKE_ASCII = ("utf-7", "hz")  # A code or a key in plain text can pass for these.
_CERTAIN = 0.95  # chardet's confidence in a declaration that fits the bytes. A mere guess gets less.


def decode(data: bytes) -> str:
    """The text, with every line ending as a line feed."""
    found = chardet.detect(_ASCII_STRETCH.sub(rb"\1", data), include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise UnreadableFileError("The file does not hold text.", "Check its type, or save it again as UTF-8 text.")
    return _with_line_feeds(data.decode(found["encoding"], "replace"))


def decode_as_declared(data: bytes, charset: str | None = None) -> str:
    """In any encoding that `charset` or the markup names, unless the bytes belie it, as a page saved again may."""
    declared = (f'<meta charset="{charset}">'.encode(errors="replace") if charset else b"") + data
    found = chardet.detect(
        declared, max_bytes=len(declared) or 1, exclude_encodings=_LIKE_ASCII, compat_names=False, prefer_superset=True
    )
    if found["encoding"] and found["confidence"] >= _CERTAIN:
        with suppress(UnicodeError):
            return _with_line_feeds(data.decode(found["encoding"]))
    return decode(data)


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
