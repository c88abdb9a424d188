"""Keeps a document's restricted sections from deciding its title and its kind, which all of its readers see."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from citewell.ingest.access.sections import SectionRules, covers, dividing_names, is_beneath
from citewell.ingest.parsed import Kind
from citewell.ingest.structure import headings, lists
from citewell.ingest.structure.kinds import detect_kind
from citewell.ingest.structure.lines import Line
from citewell.ingest.structure.outline import build_outline
from citewell.ingest.structure.passages import split_sections
from citewell.text.folding import squash


class _Restricted(NamedTuple):
    """The lines that some readers may not see, and the names in the rules that found a passage."""

    lines: set[Line]
    names: set[str]


def title_and_kind(
    lines: Sequence[Line], title: str, file_name: str, declared: Kind | None, rules: SectionRules
) -> tuple[str, Kind]:
    kind = declared or detect_kind(lines, title)
    if not rules:
        return title, kind
    restricted = _restricted(lines, kind, rules)
    if squash(title) in {squash(line.text) for line in restricted.lines}:  # As the first slide's is.
        title = file_name
    open_kind = declared or detect_kind([line for line in lines if line not in restricted.lines], title)
    if open_kind == kind:
        return title, kind
    # The kind decides where sections begin, and no text may come out from under its rule for the sake of it.
    then = _restricted(lines, open_kind, rules)
    return title, open_kind if restricted.lines <= then.lines and restricted.names <= then.names else kind


def _restricted(lines: Sequence[Line], kind: Kind, rules: SectionRules) -> _Restricted:
    """Splits copies of the lines, because splitting marks them."""
    originals = {copy(line): line for line in lines}
    copies = list(originals)
    lists.open_numbered_sections(copies, kind)
    headings.settle_levels(copies)
    sections = build_outline(copies)
    passages, _ = split_sections(sections, kind)
    names = dividing_names(passages, rules)
    closed = (each for each in sections if any(is_beneath(name, each.name, each.headings) for name in names))
    return _Restricted(
        {originals[line] for section in closed for line in (section.head, *section.body) if line in originals},
        {name for name in names if any(covers([name], passage) for passage in passages)},
    )
