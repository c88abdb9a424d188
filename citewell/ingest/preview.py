"""Shows how one file would be cleaned and split. Nothing is stored and no search model is loaded."""

from datetime import datetime
from pathlib import Path

from citewell.domain import Kind, Passage, Value
from citewell.errors import InvalidRequestError
from citewell.ingest.blocks import Removal
from citewell.ingest.editions import stated_effective
from citewell.ingest.parse import parse_file


class Preview(Value):
    title: str
    kind: Kind
    passages: tuple[Passage, ...]
    removed: tuple[Removal, ...]


def preview_file(path: Path) -> Preview:
    if not path.is_file():
        raise InvalidRequestError(f"{path} is not a file.", "Check the path.")
    parsed = parse_file(path)
    stated = stated_effective(parsed.title, path.name, [passage.text for passage in parsed.passages])
    updated = datetime.fromtimestamp(path.stat().st_mtime).astimezone().date()
    passages = tuple(
        Passage(
            id=str(number),
            document=path.name,
            title=parsed.title,
            section=passage.section,
            headings=passage.headings,
            page=passage.page,
            text=passage.text,
            effective=stated.day if stated else None,
            updated=updated,
        )
        for number, passage in enumerate(parsed.passages, 1)
    )
    return Preview(title=parsed.title, kind=parsed.kind, passages=passages, removed=parsed.removed)
