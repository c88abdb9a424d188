"""Tells what kind of document this is from how it is built."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from citewell.ingest.parsed import Kind
from citewell.ingest.structure import cues
from citewell.ingest.structure.labels import DOTTED, STEP, Rank
from citewell.ingest.structure.lines import Line
from citewell.ingest.structure.tables import question_columns
from citewell.text.folding import fold

_TITLES: dict[Kind, re.Pattern[str]] = {
    "faq": re.compile(r"\bfaqs?\b|frequently asked|q ?& ?a|常见问题|问答"),
    "fault": re.compile(r"troubleshoot|(?:fault|error|alarm)[ _-]codes?|故障|错误码|错误代码"),
    "policy": re.compile(
        r"polic(?:y|ies)|regulation|\brules\b|bylaws|code of conduct|(?:employee|staff|hr)[ _-](?:handbook|manual)"
        r"|办法|制度|规定|条例|章程|细则|规则|须知|员工手册"
    ),
    "manual": re.compile(r"manual|user'?s?[ _-]guide|instructions|how to|说明书|手册|操作|使用说明|流程"),
}
_OBLIGATION = re.compile(r"\b(?:shall|must)\b|[应應]|不得|必[须須]")
_FEWEST = 2
_MOST_LINES_EACH = 15
_LONGEST_NOTE = 150


def detect_kind(lines: Sequence[Line], title: str) -> Kind:
    """Articles, pairs and entries speak first, then the title, then weaker signs."""
    named = next((kind for kind, pattern in _TITLES.items() if pattern.search(fold(title))), None)
    labels = [line.label for line in lines if line.label and line.opens and line.label.rank is Rank.ARTICLE]
    articles = sum(label.style != DOTTED for label in labels)
    sections = sum(not line.is_body for line in lines)
    counts: dict[Kind, int] = {"policy": articles, "faq": _pairs(lines), "fault": _entries(lines)}
    leader = max(counts, key=counts.__getitem__)
    if counts[leader] >= max(_FEWEST, sections / 3, len(lines) / _MOST_LINES_EACH):
        return leader
    if named:
        return named
    if counts["fault"] and len(lines) < _LONGEST_NOTE * counts["fault"]:
        return "fault"
    if articles or (labels and 10 * sum(bool(_OBLIGATION.search(line.text)) for line in lines) >= len(lines)):
        return "policy"
    steps = sum(
        line.label is not None and (line.label.style == STEP or cues.is_instruction(line.words)) for line in lines
    )
    return "manual" if steps >= max(_FEWEST, len(lines) / 10) else "general"


def _pairs(lines: Sequence[Line]) -> int:
    """Questions that are answered, unlike those of a checklist."""
    rows = sum(len(line.table.rows) for line in lines if line.table and question_columns(line.table))
    asked = [_is_asked(line) for line in lines]
    answered = (place for place, (this, following) in enumerate(pairwise(asked)) if this and not following)
    return rows + len({lines[place].text for place in answered})


def _is_asked(line: Line) -> bool:
    return cues.has_question_marker(line.words) or (
        line.text.endswith(("?", "？")) and not cues.has_answer_marker(line.text)
    )


def _entries(lines: Sequence[Line]) -> int:
    """An entry has at least two of the fields code, symptom, cause and remedy."""
    fields = Counter(field for line in lines if (field := cues.field_of(line.words)))
    rows = sum(len(line.table.rows) for line in lines if line.table and _is_fault_header(line.table.header or ()))
    return rows + (fields.most_common(2)[1][1] if len(fields) > 1 else 0)


def _is_fault_header(header: Sequence[str]) -> bool:
    fields = {cues.field_of(name) for name in header} - {None}
    return "code" in fields or len(fields) > 1
