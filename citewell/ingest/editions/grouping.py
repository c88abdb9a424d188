"""Groups the editions of one document. A wrong merge silences a rule that is in force, so doubt keeps them apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from citewell.ingest.editions.effective import effective_in_text
from citewell.ingest.editions.names import (
    RULES_EN,
    RULES_ZH,
    VERSION,
    YEAR,
    family_key,
    stem,
    without_edition_words,
    without_marks,
)
from citewell.text.dates import find_dates
from citewell.text.folding import fold, squash, units

_LEAST_OVERLAP = 0.35
_RUN = 3
_RECENT_GROUPS = 8  # How far back a document looks among its namesakes; keeps the work linear.

_RULES_TITLE = re.compile(rf"(?:{RULES_ZH})(?<![方用算做语])(?<![方用算做语]法)\W*$|\b(?:{RULES_EN})\b")
_CALLS_ITSELF_RULES = re.compile(rf"本(?:{RULES_ZH})|\bthis (?:policy|handbook)\b")
_RECORD = re.compile(
    r"(?:\b(?:minutes|reports?|agenda|newsletter|bulletin|notes|meeting|update|review|summary|log|invoice|contract"
    r"|agreement)|纪要|记录|[日周月季年简通]报|报告|报表|总结|通知|公告|合同|协议)\W*$|^\W*(?:minutes|report|agenda)\b"
)
_ARCHIVE = re.compile(
    r"archived?|old|previous|superseded|history|obsolete|drafts?|归档|存档|历史(?:版本)?|旧版本?|已?[废作][止废]"
)
_NUMBERED_THING = re.compile(rf"(?P<thing>[a-z]+)[ -]?(?:{VERSION.pattern}|{YEAR.pattern})")
_NOT_A_THING = re.compile(rf"{RULES_EN}|in|of|for|from|effective|revised|edition|fy")


@dataclass(frozen=True, slots=True)
class Candidate:
    """`path` is relative to the ingested folder; `texts` are the passages' texts, in order."""

    path: str
    title: str
    texts: Sequence[str]


class _Identity(NamedTuple):
    """All that the names say about which document this is. Editions agree on every field."""

    subject: str
    name: frozenset[str]
    products: frozenset[str]


def group_editions(documents: Iterable[Candidate]) -> list[list[Candidate]]:
    """Each group holds two or more editions of one document, drafts included, ordered by path."""
    families: defaultdict[str, list[Candidate]] = defaultdict(list)
    for document in sorted(documents, key=lambda document: document.path):
        if not _RECORD.search(without_marks(document.title)):
            families[family_key(document.title, document.path)].append(document)
    return [group for family in families.values() if len(family) > 1 for group in _editions_in(family)]


def _editions_in(family: list[Candidate]) -> list[list[Candidate]]:
    namesakes: defaultdict[_Identity, list[Candidate]] = defaultdict(list)
    for document in family:
        namesakes[_identity(document)].append(document)
    neighbours = [shelf for alike in namesakes.values() for shelf in _by_folder(alike) if len(shelf) > 1]
    return [group for shelf in neighbours for group in _by_overlap(shelf) if len(group) > 1]


def _identity(document: Candidate) -> _Identity:
    title, name, body = fold(document.title), fold(stem(document.path)), fold("\n".join(document.texts))
    if _is_body_of_rules(document, body):
        subject, name_words = without_marks(title), without_marks(name)
    else:
        # "7.0" or "March" here more likely names a product or a period. Only a year on the file marks an edition.
        name_words = _without_years(name)
        subject = name_words if squash(title) == squash(name) else without_edition_words(title)
    extra_words = frozenset(units(name_words)) - frozenset(units(subject))
    return _Identity(squash(subject), extra_words, _products(f"{title}\n{name}", body.replace(title, "")))


def _is_body_of_rules(document: Candidate, body: str) -> bool:
    return bool(
        _RULES_TITLE.search(without_marks(document.title))
        or _CALLS_ITSELF_RULES.search(body)
        or effective_in_text(document.title, document.texts)
    )


def _without_years(name: str) -> str:
    name = without_edition_words(name)
    names_a_month = any(period.first.month == period.last.month for *_, period in find_dates(name))
    return name if names_a_month else without_edition_words(YEAR.sub(" ", name))


def _products(names: str, body: str) -> frozenset[str]:
    """A number that the text repeats with the word before it ("Windows 2019") is part of the subject."""
    named = {
        squash(found[0]) for found in _NUMBERED_THING.finditer(names) if not _NOT_A_THING.fullmatch(found["thing"])
    }
    return frozenset(named and named & {squash(found[0]) for found in _NUMBERED_THING.finditer(body)})


def _by_folder(documents: list[Candidate]) -> list[list[Candidate]]:
    """`beijing/` and `shanghai/` hold different documents; `2025/` and `archive/` hold editions."""
    shelves: defaultdict[tuple[str, ...], list[Candidate]] = defaultdict(list)
    for document in documents:
        shelves[tuple(filter(None, map(_folder_subject, _folders(document))))].append(document)
    is_shared_archive = () in shelves and all(any(map(_ARCHIVE.fullmatch, _folders(old))) for old in shelves[()])
    return [documents] if is_shared_archive and len(shelves) == 2 else list(shelves.values())


def _folders(document: Candidate) -> tuple[str, ...]:
    return PurePosixPath(fold(document.path)).parent.parts


def _folder_subject(folder: str) -> str:
    return "" if _ARCHIVE.fullmatch(folder) else squash(_without_years(folder))


def _by_overlap(documents: list[Candidate]) -> list[list[Candidate]]:
    groups: list[list[Candidate]] = []
    latest: dict[int, set[tuple[str, ...]]] = {}
    for document in documents:
        runs = _runs(document)
        place = next((place for place, other in latest.items() if _overlap(runs, other) >= _LEAST_OVERLAP), len(groups))
        if place == len(groups):
            groups.append([])
            latest.pop(place - _RECENT_GROUPS, None)
        groups[place].append(document)
        latest[place] = runs
    return groups


def _runs(document: Candidate) -> set[tuple[str, ...]]:
    words = units(fold("\n".join(document.texts)))
    return set(zip(*(words[offset:] for offset in range(_RUN)), strict=False))


def _overlap(one: set[tuple[str, ...]], other: set[tuple[str, ...]]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
