"""Pairs each old item with the new one that is most like it."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from citewell.retrieval.diff.clauses import Wording

_BLOCK = 32
_REACH = 100  # Items on either side.
_PHRASE = 3  # Words.
_RARE = 12  # Items that hold a phrase.
_ECHOES = 4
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
    shared = LCSseq.similarity(one.wording, other.wording)
    return float(shared / _length(len(one.wording), len(other.wording)))


def _length(one: ArrayLike, other: ArrayLike) -> NDArray[np.float64]:
    """What shared words are counted against. It leans to the shorter side, since amending a clause often doubles it."""
    return np.asarray(np.maximum(0.75 * np.minimum(one, other) + 0.25 * np.maximum(one, other), 1))


def _candidates(old: Sequence[Worded], new: Sequence[Worded], least: float) -> Iterator[tuple[float, int, int]]:
    """An item is compared with those near its place and those that share its rare phrases, so the work is linear."""
    letters: dict[str, str] = defaultdict(lambda: chr(len(letters)))  # rapidfuzz is fastest on strings.
    before, after = (["".join(map(letters.__getitem__, item.wording)) for item in side] for side in (old, new))
    holders = _rare_phrases(after) if len(new) > _REACH else {}
    for top in range(0, len(old) if new else 0, _BLOCK):
        rows, level = before[top : top + _BLOCK], top * len(new) // len(old)
        near = range(max(level - _REACH, 0), min(level + _BLOCK + _REACH, len(new)))
        places = np.array(sorted({*near, *(place for row in rows for place in _echoes(row, holders))}))
        columns = [after[place] for place in places]
        lengths = _length([[len(row)] for row in rows], list(map(len, columns)))
        for i, scores in enumerate(process.cdist(rows, columns, scorer=LCSseq.similarity) / lengths, top):
            alike = np.flatnonzero(scores >= least)
            # Clauses made from one template tie in their hundreds; the nearest are the likeliest.
            distances = np.abs(places[alike] - i * len(new) / len(old))
            best, nearest = np.lexsort((distances, -scores[alike])), np.argsort(distances)
            for column in sorted({*alike[best[:_CANDIDATES]], *alike[nearest[:_CANDIDATES]]}):
                yield float(scores[column]), i, int(places[column])


def _rare_phrases(texts: list[str]) -> dict[str, list[int]]:
    holders = defaultdict(list)
    for place, text in enumerate(texts):
        for phrase in _phrases(text):
            holders[phrase].append(place)
    return {phrase: places for phrase, places in holders.items() if len(places) <= _RARE}


def _echoes(text: str, holders: dict[str, list[int]]) -> list[int]:
    """The places that share most rare phrases with `text`."""
    shared = Counter(place for phrase in _phrases(text) for place in holders.get(phrase, ()))
    return [place for place, _ in shared.most_common(_ECHOES)]


def _phrases(text: str) -> dict[str, None]:
    """In order, so that ties fall the same way in every process."""
    return dict.fromkeys(text[at : at + _PHRASE] for at in range(len(text) - _PHRASE + 1))
