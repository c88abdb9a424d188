"""Pairs each old item with the new one that is most like it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from citewell.retrieval.diff.clauses import Wording

_BLOCK = 500
_REACH = 2_000  # Reworded items are sought this far from where they would stand, which keeps the work linear.
_CANDIDATES = 8


class Worded(Protocol):
    @property
    def wording(self) -> Wording: ...


Item = TypeVar("Item", bound=Worded)


def pair_equal(old: Sequence[Item], new: Sequence[Item], key: Callable[[Item], Hashable]) -> dict[Item, Item]:
    """Items that share a key pair off in order."""
    waiting: defaultdict[Hashable, deque[Item]] = defaultdict(deque)
    for item in new:
        waiting[key(item)].append(item)
    return {item: queue.popleft() for item in old if (queue := waiting.get(key(item)))}


def pair_similar(
    old: Sequence[Item], new: Sequence[Item], *, least: float, bonus: Callable[[Item, Item], float]
) -> dict[Item, Item]:
    """The best pairs are made first. A pair must be `least` alike both with its `bonus` and without."""
    scored = [(score + bonus(old[i], new[j]), i, j) for score, i, j in _candidates(old, new, least)]
    pairs: dict[Item, Item] = {}
    taken: set[int] = set()
    for score, i, j in sorted(scored, key=lambda candidate: -candidate[0]):
        if score >= least and old[i] not in pairs and j not in taken:
            pairs[old[i]] = new[j]
            taken.add(j)
    return pairs


def likeness(one: Worded, other: Worded) -> float:
    return float(_likenesses([one], [other])[0, 0])


def _likenesses(old: Sequence[Worded], new: Sequence[Worded]) -> NDArray[np.float64]:
    """Shared words over a length that leans to the shorter side, since amending a clause often doubles it."""
    letters: dict[str, str] = defaultdict(lambda: chr(len(letters)))  # rapidfuzz is fastest on strings.
    rows, columns = (["".join(letters[word] for word in item.wording) for item in side] for side in (old, new))
    shared = process.cdist(rows, columns, scorer=LCSseq.similarity)
    lengths = [len(row) or 1 for row in rows], [len(column) for column in columns]
    return np.asarray(shared / (0.75 * np.minimum.outer(*lengths) + 0.25 * np.maximum.outer(*lengths)))


def _candidates(old: Sequence[Worded], new: Sequence[Worded], least: float) -> Iterator[tuple[float, int, int]]:
    for top in range(0, len(old) if new else 0, _BLOCK):
        level = top * len(new) // len(old)
        left = max(level - _REACH, 0)
        scores = _likenesses(old[top : top + _BLOCK], new[left : level + _BLOCK + _REACH])
        for i, row in enumerate(scores, top):
            columns = np.flatnonzero(row >= least)
            # Clauses made from one template tie in their hundreds; the nearest are the likeliest.
            distances = np.abs(columns + left - i * len(new) / len(old))
            best, nearest = np.lexsort((distances, -row[columns])), np.argsort(distances)
            for column in columns[np.union1d(best[:_CANDIDATES], nearest[:_CANDIDATES])]:
                yield float(row[column]), i, left + int(column)
