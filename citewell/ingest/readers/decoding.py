"""Turns the bytes of a text file into text, in the encodings that Chinese and Western offices save."""

from charset_normalizer import from_bytes

from citewell.errors import UnreadableFileError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp950", "cp1252"]


def decode(data: bytes) -> str:
    """The text, with every line ending as a line feed."""
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise UnreadableFileError("The file is not text in any usual encoding.", "Save it again as UTF-8.")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")
