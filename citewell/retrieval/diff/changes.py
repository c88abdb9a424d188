"""Turns aligned clauses into changes, with the changed words marked and the changed figures named."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from citewell.domain import Passage, Value
from citewell.retrieval.diff.alignment import Link, align
from citewell.retrieval.diff.clauses import Clause, Piece, Word, clause_of
from citewell.text.folding import has_chinese
from citewell.text.sentences import Span

_ORDINAL = "第"


class Figure(Value):
    """A number that took another's place, as each edition writes it."""

    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.old} → {self.new}"


class Change(Value):
    """`old_marks` and `new_marks` are the changed words, as character offsets into each side's `text`.

    A `partial` change concerns only part of a passage, because a clause was split or merged.
    """

    kind: Literal["added", "removed", "changed", "renumbered"]
    old: Passage | None
    new: Passage | None
    old_marks: tuple[Span, ...] = ()
    new_marks: tuple[Span, ...] = ()
    figures: tuple[Figure, ...] = ()
    partial: bool = False


class _Edit(NamedTuple):
    old: list[Word]
    new: list[Word]


def compare(old: Sequence[Passage], new: Sequence[Passage]) -> list[Change]:
    """In the order of the new edition, each removal where it stood. Spacing, case and punctuation are no change."""
    before = [clause_of(passage, place) for place, passage in enumerate(old)]
    after = [clause_of(passage, place) for place, passage in enumerate(new)]
    links = align(before, after)
    degree = Counter(clause for link in links for clause in (link.old, link.new))
    changes = [((c.place, len(old)), Change(kind="added", old=None, new=c.passage)) for c in after if not degree[c]]
    changes += _removals(before, links)
    for link in links:
        if change := _change(link, partial=degree[link.old] > 1 or degree[link.new] > 1):
            changes.append(((link.new.place, link.old.place), change))
    return [change for _, change in sorted(changes, key=lambda placed: placed[0])]


def _removals(old: list[Clause], links: list[Link]) -> Iterator[tuple[tuple[int, int], Change]]:
    heirs, next_place = {link.old: link.new for link in links}, 0
    for clause in old:
        if clause in heirs:
            next_place = heirs[clause].place + 1
        else:
            yield (next_place, clause.place), Change(kind="removed", old=clause.passage, new=None)


def _change(link: Link, *, partial: bool) -> Change | None:
    old, new = link.old, link.new
    edits = _edits(link.old_pieces, link.new_pieces)
    is_retitled = old.topic and new.topic and old.topic != new.topic
    if not edits and not is_retitled and old.label == new.label:
        return None
    return Change(
        kind="changed" if edits or is_retitled else "renumbered",
        old=old.passage,
        new=new.passage,
        old_marks=_marks([word for edit in edits for word in edit.old], old),
        new_marks=_marks([word for edit in edits for word in edit.new], new),
        figures=tuple(figure for edit in edits for figure in _figures(edit, old.passage.text, new.passage.text)),
        partial=partial,
    )


def _edits(old_pieces: list[Piece], new_pieces: list[Piece]) -> list[_Edit]:
    """difflib keeps the longest shared stretches whole, as a reader would; a shortest edit script scatters them."""
    old, new = ([word for piece in pieces for word in piece.words] for pieces in (old_pieces, new_pieces))
    if [word.folded for word in old] == [word.folded for word in new]:
        return []
    steps = SequenceMatcher(None, _with_units(old_pieces), _with_units(new_pieces), autojunk=False).get_opcodes()
    return [_Edit(old[i:i_end], new[j:j_end]) for step, i, i_end, j, j_end in steps if step != "equal"]


def _with_units(pieces: list[Piece]) -> list[str]:
    """A figure matches only together with the word after it, so "10 years" never finds itself in "10 days"."""
    return [
        " ".join(piece.wording[at : at + 2]) if word.is_figure else word.folded
        for piece in pieces
        for at, word in enumerate(piece.words)
    ]


def _marks(changed: list[Word], clause: Clause) -> tuple[Span, ...]:
    """Changed words with nothing of substance between them make one mark."""
    marked, marks = set(changed), list[Span]()
    unmarked: list[str] = []
    last = None
    for word in (word for piece in clause.pieces for word in piece.words):
        if word not in marked:
            unmarked.append(word.folded)
            continue
        runs_on = last and (not unmarked or _is_chance_match(last, unmarked))
        marks.append(Span(marks.pop().start if runs_on else word.start, word.end))
        last, unmarked = word, []
    return tuple(marks)


def _is_chance_match(last: Word, unmarked: list[str]) -> bool:
    """Two Chinese wordings share single characters by chance; the one after a figure is its unit."""
    return len(unmarked) == 1 and has_chinese(unmarked[0]) and not last.is_figure


def _figures(edit: _Edit, old_text: str, new_text: str) -> list[Figure]:
    """Figures pair up only where both sides have as many; the number in 第九条 is a reference, not a figure."""
    old, new = _amounts(edit.old, old_text), _amounts(edit.new, new_text)
    if len(old) != len(new):
        return []
    return [Figure(old=was, new=now) for was, now in zip(old, new, strict=True) if was != now]


def _amounts(words: list[Word], text: str) -> list[str]:
    return [text[w.start : w.end] for w in words if w.is_figure and not text.endswith(_ORDINAL, 0, w.start)]
