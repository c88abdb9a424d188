"""Events as lines of JSON, or as CSV whose cells a spreadsheet takes for text."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator

from citewell.audit.events import Event

_FORMULA_SIGNS = ("=", "+", "-", "@")
_COLUMNS = "id at kind person roles ref question status answer citations passages details withheld erased altered hash"


def as_jsonl(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        # Python's `splitlines`, among other readers, would end a line at any of these.
        line = event.model_dump_json().replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
        yield line.replace("\x85", r"\u0085") + "\n"


def as_csv(events: Iterable[Event]) -> Iterator[str]:
    yield "\N{ZERO WIDTH NO-BREAK SPACE}" + _line(_COLUMNS.split())  # Without it, Excel misreads Chinese.
    yield from (_line(_cells(event)) for event in events)


def _cells(event: Event) -> list[object]:
    answer = event.answer
    citations = [
        f"[{c.n}] {c.document} {c.section or ''} ({c.passage_id}, {c.start}-{c.start + len(c.quote)}): {c.quote}"
        for c in (answer.citations if answer else ())
    ]
    places = [f"{p.document} {p.section or ''} ({p.passage_id}, revision {p.revision})" for p in event.passages]
    return [
        *(event.id, event.at.isoformat(), event.kind, event.person, " ".join(event.roles), event.ref, event.question),
        *((answer.status, answer.text) if answer else (None, None)),
        *("\n".join(citations), "\n".join(places), json.dumps(event.details, ensure_ascii=False)),
        *(event.withheld, event.erased, event.altered, event.hash),
    ]


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_as_text("" if cell is None else str(cell)) for cell in cells)
    return line.getvalue()


def _as_text(cell: str) -> str:
    """Spreadsheets skip leading blanks, and Chinese ones take a full-width sign for a formula's."""
    first = next((sign for sign in cell if sign.isprintable() and not sign.isspace()), "")
    is_risky = unicodedata.normalize("NFKC", first).startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r", "\n"))
    return f"'{cell}" if is_risky else cell
