"""Turns a file of any supported format into cleaned blocks. A reader's libraries load only when it is used."""

from importlib import import_module
from pathlib import Path

from citewell.errors import CitewellError, UnreadableFileError
from citewell.ingest import limits
from citewell.ingest.blocks import Reading

_SUFFIXES = {
    "markdown": ".md .markdown",
    "plain": ".txt",
    "delimited": ".csv .tsv",
    "pdf": ".pdf",
    "word": ".docx .docm",
    "slides": ".pptx .pptm .ppsx",
    "sheets": ".xlsx .xlsm .xlsb .xls .ods",
    "office": ".doc .rtf .odt .epub .ppt .odp",
    "html": ".html .htm .xhtml",
    "mail": ".eml .mht .mhtml",
    "image": ".png .jpg .jpeg .tif .tiff .bmp .webp",
}
_READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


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
        reading: Reading = import_module(f"{__name__}.{_READERS[path.suffix.lower()]}").read(path)
    except (CitewellError, MemoryError):
        raise
    except Exception as error:
        raise UnreadableFileError(
            f"The file is damaged or is not a {path.suffix} file ({error}).",
            "Open it in the program that made it and save it again.",
        ) from error
    return reading
