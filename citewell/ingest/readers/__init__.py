"""Turns a file of any supported format into cleaned blocks. A reader's libraries load only when it is used."""

import re
from importlib import import_module
from pathlib import Path

from citewell.errors import CitewellError, UnreadableFileError
from citewell.ingest import limits
from citewell.ingest.blocks import Reading
from citewell.ingest.readers.common import password_protected

_SUFFIXES = {
    "markdown": ".md .markdown",
    "plain": ".txt",
    "delimited": ".csv .tsv",
    "pdf": ".pdf",
    "word": ".docx .docm",
    "slides": ".pptx .pptm .ppsx",
    "sheets": ".xlsx .xlsm .xlsb .xls",
    "office": ".doc .rtf .odt .epub .ppt .odp .ods",
    "html": ".html .htm .xhtml",
    "mail": ".eml .mht .mhtml",
    "image": ".png .jpg .jpeg .tif .tiff .bmp .webp",
}
_READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_SIGNATURE_BYTES = 1024
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MIME = re.compile(rb"^MIME-Version:", re.IGNORECASE | re.MULTILINE)
_MARKUP = re.compile(rb"<(?:!doctype html|html|meta|table[^>]*>\s*<t)", re.IGNORECASE)


def is_supported(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def read(path: Path) -> Reading:
    """Raises `UnreadableFileError` or `TooLargeError`, whatever the libraries beneath raise."""
    if not is_supported(path):
        raise UnreadableFileError(
            f"Files of type '{path.suffix}' cannot be read.", f"Save it as one of: {' '.join(sorted(_READERS))}."
        )
    try:
        limits.check_file(path)
        reading: Reading = import_module(f"{__name__}.{_reader_for(path)}").read(path)
    except (CitewellError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except OSError as error:
        if error.filename is None:
            raise _damaged(path, error) from error
        raise UnreadableFileError(
            f"The file cannot be opened: {error.strerror}.", "Check that it is there and that you may read it."
        ) from error
    except BaseException as error:  # A panic in a library written in Rust is no `Exception`.
        raise _damaged(path, error) from error
    return reading


def _reader_for(path: Path) -> str:
    """Office files are often misnamed: systems export web pages as .doc and .xls, and people rename .xls to .xlsx."""
    named = _READERS[path.suffix.lower()]
    with path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
    if not start:
        raise UnreadableFileError("The file is empty.", "Check that it was saved or copied completely.")
    if start.startswith((_ZIP, _COMPOUND_FILE, b"%PDF-", b"{\\rtf")):
        return _by_content(path, start) or named
    if named not in ("word", "sheets", "office"):
        return named
    if _MIME.search(start):
        return "mail"
    if _MARKUP.search(start):
        return "html"
    return "delimited" if path.suffix.lower() == ".xls" and b"\t" in start and b"\0\0" not in start else named


def _by_content(path: Path, start: bytes) -> str | None:
    import anydoc

    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(_ZIP):
        limits.check_archive(path)
    data = path.read_bytes()
    if start.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise password_protected()
    return _READERS.get(f".{anydoc.format_from_bytes(data)}")


def _damaged(path: Path, error: BaseException) -> UnreadableFileError:
    return UnreadableFileError(
        f"The file is damaged or is not a {path.suffix} file ({error}).",
        "Open it in the program that made it and save it again.",
    )
