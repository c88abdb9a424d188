"""Turns bytes into text, in the encodings that Chinese and Western offices save."""

import re

import chardet

from citewell.errors import UnreadableFileError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs", "cp1252")
# Long stretches of ASCII say nothing about the encoding, and drown the few characters that do.
_ASCII_STRETCH = re.compile(rb"([\x01-\x7f]{8})(?:\x00?[\x01-\x7f]{8,})++")


def decode(data: bytes) -> str:
    """The text, with every line ending as a line feed."""
    found = chardet.detect(_ASCII_STRETCH.sub(rb"\1", data), include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise UnreadableFileError("The file does not hold text.", "Check its type, or save it again as UTF-8 text.")
    return data.decode(found["encoding"], "replace").replace("\r\n", "\n").replace("\r", "\n")
