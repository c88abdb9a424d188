"""What a document's title, path and text say about which document it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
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
from citewell.ingest.editions.repeals import replaced_families
from citewell.text.dates import find_dates
from citewell.text.folding import fold, squash, units

_RUN = 3

_RULES_TITLE = re.compile(rf"(?:{RULES_ZH})(?<![方用算做语])(?<![方用算做语]法)\W*$|\b(?:{RULES_EN})\b")
_BARE_TITLE = re.compile(rf"(?:公司|管理|实施|company)*(?:{RULES_ZH}|{RULES_EN})?")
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


class Identity(NamedTuple):
    """All that the names say about which document this is. `name` holds the file name's words that the title lacks."""

    subject: str
    name: frozenset[str]
    products: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate:
    """`path` is relative to the ingested folder; `texts` are the passages' texts, in order."""

    path: str
    title: str
    texts: Sequence[str]
    effective: date | None = None

    @cached_property
    def family(self) -> str:
        return family_key(self.title, self.path)

    @cached_property
    def body(self) -> str:
        return fold("\n".join(self.texts))

    @cached_property
    def replaces(self) -> set[str]:
        return replaced_families(self.family, self.texts)

    @property
    def is_record(self) -> bool:
        """Minutes and reports follow one another, and replace nothing."""
        return bool(_RECORD.search(without_marks(self.title)))

    @property
    def has_telling_title(self) -> bool:
        return not _BARE_TITLE.fullmatch(self.family)

    @cached_property
    def is_body_of_rules(self) -> bool:
        return bool(
            _RULES_TITLE.search(without_marks(self.title))
            or _CALLS_ITSELF_RULES.search(self.body)
            or effective_in_text(self.title, self.texts)
        )

    @cached_property
    def identity(self) -> Identity:
        title, name = fold(self.title), fold(stem(self.path))
        if self.is_body_of_rules:
            subject, name_words = without_marks(title), without_marks(name)
        else:
            # "7.0" or "March" here more likely names a product or a period. Only a year on the file marks an edition.
            name_words = _without_years(name)
            subject = name_words if squash(title) == squash(name) else without_edition_words(title)
        extra_words = frozenset(units(name_words)) - frozenset(units(subject))
        return Identity(squash(subject), extra_words, _products(f"{title}\n{name}", self.body.replace(title, "")))

    @cached_property
    def shelf(self) -> tuple[str, ...]:
        """Its folders, less those that only tell editions apart."""
        subjects = (squash(_without_years(folder)) for folder in self._folders if not _ARCHIVE.fullmatch(folder))
        return tuple(filter(None, subjects))

    @property
    def is_archived(self) -> bool:
        return any(map(_ARCHIVE.fullmatch, self._folders))

    def overlap(self, other: "Candidate") -> float:
        return 2 * len(self._runs & other._runs) / (len(self._runs) + len(other._runs) or 1)

    @property
    def _folders(self) -> tuple[str, ...]:
        return PurePosixPath(fold(self.path)).parent.parts

    @cached_property
    def _runs(self) -> set[int]:
        words = units(self.body)
        return set(map(hash, zip(*(words[offset:] for offset in range(_RUN)), strict=False)))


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
