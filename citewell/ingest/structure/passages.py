"""Turns the sections of an outline into passages."""

from collections.abc import Iterator, Sequence

from citewell.ingest.blocks import Removal, Table
from citewell.ingest.parsed import Kind, ParsedPassage
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.lines import Line
from citewell.ingest.structure.outline import Section
from citewell.ingest.structure.packing import Piece, beginning, ending, repeated
from citewell.ingest.structure.splitters import SPLITTERS, whole
from citewell.ingest.structure.tables import row_lines

_SHORTEST_STATEMENT = 8


def split_sections(sections: Sequence[Section], kind: Kind) -> tuple[list[ParsedPassage], list[Removal]]:
    passages, removed = [], []
    used: set[Section] = set()
    for section in sections:
        pieces = list(_pieces(section, kind))
        for piece, (name, headings) in zip(pieces, _places(pieces, section, kind), strict=True):
            text = "\n".join(line.text for line in piece)
            if any(map(str.isalnum, text)):
                passages.append(ParsedPassage(text, name, headings, _page(piece, section)))
                used.update(section.lineage)
            else:
                removed.append(Removal(text, "no words"))
    unused = (section.head for section in sections if section not in used)
    return passages, removed + [Removal(head.text, "a heading with no text beneath it") for head in unused if head]


def _places(pieces: Sequence[Piece], section: Section, kind: Kind) -> list[tuple[str | None, tuple[str, ...]]]:
    """An entry's code is its label, unless it has a number to itself. Rules that name the section still cover it."""
    if not pieces:
        return []
    own = section.name, section.headings
    codes = [_code(piece, section, kind) for piece in pieces]
    if section.label and len(set(codes) - {None}) < 2:
        return [own] * len(pieces)
    above = (*section.above, *filter(None, [section.heading or section.name]))
    return [(code, above) if code else own for code in codes]


def _code(piece: Piece, section: Section, kind: Kind) -> str | None:
    has_fields = any(cues.field_of(line.words) for line in piece)
    if kind != "fault" and not has_fields:
        return None
    named = {code for line in piece if (code := cues.named_code(line.words))}
    if has_fields and not named:
        heading = section.name or ""
        return cues.opening_code(piece[0].words) or cues.named_code(heading) or cues.opening_code(heading)
    return named.pop() if len(named) == 1 else None


def _page(piece: Piece, section: Section) -> int | None:
    return next((line.page for line in [*piece, *filter(None, [section.head])] if line.page is not None), None)


def _pieces(section: Section, kind: Kind) -> Iterator[Piece]:
    head = section.head
    if head is None:
        yield from _body_pieces(section.body, section, kind)
    elif not section.is_captioned:
        yield from (_under_label(piece, head) for piece in _body_pieces([head, *section.body], section, kind))
    elif section.body:
        shown = [head] if head.label or (kind == "faq" and cues.is_question(head.text)) else []
        for place, piece in enumerate(_body_pieces(section.body, section, kind)):
            yield [*(repeated(shown) if place else shown), *piece]
    elif not section.has_parts and _says_something(head):
        yield [head]


def _says_something(head: Line) -> bool:
    """Of a heading with nothing beneath it, which may be all there is of a short clause or a slide."""
    is_clause = head.label is not None and not head.label.is_division and bool(head.words)
    return is_clause or sizes.size(head.words) >= _SHORTEST_STATEMENT


def _under_label(piece: Piece, head: Line) -> Piece:
    label = head.label.printed if head.label else ""
    return piece if piece[0].text.startswith(label) else [Line(label), *piece]


def _body_pieces(lines: Sequence[Line], section: Section, kind: Kind) -> Iterator[Piece]:
    """Text goes to the kind's splitter. Each table row is a piece, with the table's lead-in and exception."""
    text: list[Line] = []
    in_rows: set[Line] = set()
    for place, line in enumerate(lines):
        if line.table is None:
            text.append(line)
            continue
        introduced = text and (cues.introduces_table(text[-1].text) or text[-1] is section.head)
        lead = ending(text[-1:], sizes.OPENING) if introduced else []
        notes = beginning(list(filter(_qualifies_table, lines[place + 1 : place + 2])), sizes.OPENING)
        in_rows.update(lead, notes)
        yield from _text_pieces([before for before in text if before not in in_rows], section, kind)
        yield from _row_pieces(line.table, lead, notes)
        text = []
    yield from _text_pieces([after for after in text if after not in in_rows], section, kind)


def _qualifies_table(line: Line) -> bool:
    return line.is_plain and cues.is_exception(line.text) and not (cues.is_lead_in(line.text) or line.text[0].islower())


def _text_pieces(lines: Sequence[Line], section: Section, kind: Kind) -> list[Piece]:
    return SPLITTERS[kind](lines, section) if lines else []


def _row_pieces(table: Table, lead: Piece, notes: Piece) -> Iterator[Piece]:
    lead, notes = repeated(lead), repeated(notes)
    for row in row_lines(table):
        for piece in whole(row):
            yield [*lead, *piece, *notes]
