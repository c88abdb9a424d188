"""Lists a folder's documents."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from citewell.ingest.access.rules_file import RULES_FILE, is_rules_name
from citewell.ingest.access.upload_notes import NOTES, noted_roles
from citewell.ingest.readers import is_supported

_SYSTEM_PREFIXES = (".", "~$", "~wr")
_SYSTEM_SUFFIXES = (".tmp", ".lnk", ".crdownload", ".part", ".swp", ".bak", "~")
_SYSTEM_NAMES = {
    "thumbs.db",
    "desktop.ini",
    "__macosx",
    "$recycle.bin",
    "#recycle",
    "@eadir",
    "system volume information",
}


@dataclass(frozen=True, slots=True)
class File:
    path: str
    location: Path
    size: int
    modified: float
    stamp: str


@dataclass
class Listing:
    """`blocked` names what could not be looked into, whose documents are therefore not known to be gone."""

    files: dict[str, File] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    blocked: dict[str, str] = field(default_factory=dict)
    stray_rules: list[Path] = field(default_factory=list)
    upload_roles: dict[str, list[str]] = field(default_factory=dict)

    def has_lost(self, path: str) -> bool:
        return path not in self.files and not any(is_at_or_under(path, place) for place in self.blocked)


def is_at_or_under(path: str, place: str) -> bool:
    return place in (".", path) or path.startswith(f"{place}/")


def list_folder(root: Path) -> Listing:
    listing = Listing(stray_rules=[above / RULES_FILE for above in root.parents if os.path.exists(above / RULES_FILE)])  # noqa: PTH110  (Path.exists raises where we may not look)
    waiting = [(root, "")]
    while waiting:
        folder, prefix = waiting.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            listing.blocked[prefix.rstrip("/") or "."] = cannot_open(error)
            continue
        has_notes = any(entry.name == NOTES for entry in entries)
        for entry in entries:
            if is_system(entry.name):
                continue
            path, location = prefix + entry.name, folder / entry.name
            if not path.isprintable() and path != (shown := path.encode(errors="replace").decode()):
                listing.blocked[shown] = "Its name is not in UTF-8. Rename it."
            elif not entry.is_dir(follow_symlinks=False):
                _take(listing, entry, path, location, root)
                if has_notes and path in listing.files:
                    _take_note(listing, path, location)
            elif not is_data_folder(location):
                waiting.append((location, f"{path}/"))
    return listing


def _take(listing: Listing, entry: os.DirEntry[str], path: str, location: Path, root: Path) -> None:
    try:
        if is_rules_name(entry.name):
            listing.stray_rules += [] if path == RULES_FILE else [location]
        elif entry.is_symlink():
            inside = Path(os.path.realpath(location)).is_relative_to(root)
            listing.skipped[path] = (
                f"It is a link {'within' if inside else 'that leaves'} the folder; none is followed."
            )
        elif not entry.is_file() or not is_supported(location):
            listing.skipped[path] = f"Files of type '{location.suffix}' are not read."
        else:
            stat = entry.stat()
            listing.files[path] = File(path, location, stat.st_size, stat.st_mtime, stamp_of(stat))
    except OSError as error:
        listing.blocked[path] = cannot_open(error)


def _take_note(listing: Listing, path: str, location: Path) -> None:
    try:
        if (roles := noted_roles(location)) is not None:
            listing.upload_roles[path] = roles
    except (OSError, ValueError):
        del listing.files[path]
        listing.blocked[path] = f'The note of its roles in {NOTES} cannot be read. It must be a list such as ["hr"].'


def stamp_of(stat: os.stat_result) -> str:
    """The change time catches a copy that keeps the size and the modification time."""
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def is_system(name: str) -> bool:
    name = name.casefold()
    return name.startswith(_SYSTEM_PREFIXES) or name.endswith(_SYSTEM_SUFFIXES) or name in _SYSTEM_NAMES


def is_data_folder(folder: Path) -> bool:
    """One may lie among the documents, and nothing in it is one."""
    return os.path.exists(folder / "citewell.db")  # noqa: PTH110


def cannot_open(error: OSError) -> str:
    return f"It cannot be opened: {error.strerror}. Check its permissions."
