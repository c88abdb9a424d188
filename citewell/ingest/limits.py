"""How much one file may hold. Each limit is above what offices produce, and is checked before the costly work."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from citewell.errors import TooLargeError

_MEGABYTE = 2**20


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise TooLargeError(
                f"The file is over the limit of {self.most:,} {self.unit}.", "Split it into smaller files."
            )


FILE_MEGABYTES = Limit(500, "MB")
UNPACKED_MEGABYTES = Limit(1_000, "MB once unpacked")
ARCHIVE_PARTS = Limit(50_000, "parts in an archive")
PAGES = Limit(5_000, "pages")
SCANNED_PAGES = Limit(500, "scanned pages")
IMAGE_MEGAPIXELS = Limit(150, "megapixels")
ROWS = Limit(500_000, "rows")
CELLS = Limit(20_000_000, "cells")


def check_file(path: Path) -> None:
    FILE_MEGABYTES.check(path.stat().st_size / _MEGABYTE)


def check_archive(path: Path) -> None:
    """Office files are zip archives, whose directory states what each part unpacks to."""
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
    ARCHIVE_PARTS.check(len(parts))
    UNPACKED_MEGABYTES.check(sum(part.file_size for part in parts) / _MEGABYTE)
