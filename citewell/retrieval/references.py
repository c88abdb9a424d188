"""References to a clause by its label, in a question or in another clause."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from citewell.store.catalogue import Catalogue, Clause
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope
from citewell.text.folding import fold
from citewell.text.numerals import number_value

_CHINESE = r"第 ?(?P<chinese>[\d零〇一二两三四五六七八九十百千.]+) ?[条节](?P<inserted>之[一二三四五六七八九十]+)?"
_ARABIC = r"(?P<arabic>\d+(?:\.\d+)*[a-z]?)(?![a-z\d])"
_NOUN = r"(?:\b(?:section|clause|article|rule|paragraph|para\.?|sec\.|art\.)|§) ?"
_REFERENCE = re.compile(rf"{_CHINESE}|{_NOUN}{_ARABIC}")
_LABEL = re.compile(rf"{_CHINESE}|(?:{_NOUN})?{_ARABIC}\.?")
_ELSEWHERE_BEFORE = re.compile(r"(?:》|(?<![本办])法典?|(?<!本)(?:办法|条例|制度|规定|规则))的?$")
_ELSEWHERE_AFTER = re.compile(r"(?: ?\(\w+\))* (?:of|in) (?!th(?:is|ese)\b)")


class Reference(NamedTuple):
    """`elsewhere`: the words around it name a document."""

    number: str
    elsewhere: bool


def references_in(text: str) -> Iterator[Reference]:
    folded, elsewhere, last_end = fold(text), False, 0
    for found in _REFERENCE.finditer(folded):
        before = folded[last_end : found.start()]
        is_listed = last_end > 0 and re.fullmatch(r"(?:第.{1,3}[款项])*[、和及至或]", before)
        elsewhere = elsewhere if is_listed else bool(_ELSEWHERE_BEFORE.search(before[-8:]))
        last_end = found.end()
        yield Reference(_number(found), elsewhere or bool(_ELSEWHERE_AFTER.match(folded, last_end)))


def labelled(numbers: set[str], edition: Edition, catalogue: Catalogue, scope: Scope) -> list[Clause]:
    sections = [section for section in catalogue.sections_of(edition, scope) if number_of(section) in numbers]
    return catalogue.clauses_of(edition, scope, sections=sections) if sections else []


def number_of(section: str | None) -> str | None:
    found = _LABEL.fullmatch(fold(section or ""))
    return _number(found) if found else None


def _number(found: re.Match[str]) -> str:
    number = found["arabic"] or found["chinese"]
    if not number.isascii():
        with suppress(ValueError):
            number = str(int(number_value(number)))
    return str(number + (found["inserted"] or ""))
