"""Reads the day on which a document takes effect, and not the day of anything else that it mentions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile
from typing import Literal, NamedTuple

from citewell.ingest.editions.names import RULES_EN, RULES_ZH, VERSION, YEAR, stem, without_edition_words
from citewell.text.dates import find_dates
from citewell.text.folding import fold, squash

_EDGE_PASSAGES = 3  # A bare "Effective date:" speaks for the document only at its top or its foot.
_REACH = 160
_LONGEST_BACKDATING = timedelta(days=366)  # Rules passed in spring may apply from January.

_KINDS_EN = f"{RULES_EN}|document|manual|guide|edition|version|agreement|plan|code"
THIS_ZH = rf"本(?![条款章节项](?!例))\w{{0,8}}?(?:{RULES_ZH}|手册|通知|决定|方案|协议|文件|意见|指南|流程|计划|版本?)"
THIS_EN = rf"\b(?:this|these) (?:(?!the )[\w-]+ ){{0,4}}?(?:{_KINDS_EN})"
_APPLIES_ZH = r"\s*[起始]?(?:正式|开始|发布并)?(?:施行|实施|执行|生效|实行|试行)(?![的前后以])"
_APPLIES_EN = (
    r"(?:(?:shall|will) )?(?:(?:is|are|be|becomes?|became) (?:effective|in (?:force|effect))|(?:takes?|took) effect"
    r"|(?:comes?|came|enters?|go(?:es)?) into (?:force|effect)|appl(?:y|ies)(?= from))"
)
_FROM_EN = r"(?: (?:on|from|as (?:of|from)|starting|beginning|since|and after|in|the))*"
_FIELD_START = r"(?:^|[\n(|;,]|[.。] ?|\d | [-–—·] |  )[ *]*"
_FIELD_END = r"\s*(?:$|[\n.。;|)]|[-–—·] |,? ?(?:version|rev|supersed|replac|until|this (?!means)|\w+(?: \w+)?:))"

_PROMULGATED = "公布|发布|印发|颁布|颁发|下发|签发|公告"
_ON_PROMULGATION = re.compile(
    rf"[自于从](?:{_PROMULGATED}|通过|批准)之?日{_APPLIES_ZH}|{THIS_ZH}经[^。]{{0,60}}后[^。]{{0,4}}(?:施行|实施)"
    rf"|{THIS_EN} {_APPLIES_EN} "
    r"(?:immediately|(?:up)?on (?:the date of )?(?:its )?(?:publication|issue|approval|adoption))"
)


@dataclass(frozen=True, slots=True)
class Effective:
    day: date
    source: Literal["text", "file name", "title"]


class _Dated(NamedTuple):
    """A date with the folded words on either side of it."""

    before: str
    day: date
    after: str


class _Wording:
    """What must stand before and after a date for it to mean one thing."""

    def __init__(self, before: str, after: str = "") -> None:
        self._before, self._after = re.compile(rf"(?:{before})\s*\Z"), re.compile(after)

    def fits(self, dated: _Dated) -> bool:
        return bool(self._after.match(dated.after) and self._before.search(dated.before))


_COMMENCEMENTS = (
    _Wording(rf"{THIS_ZH}(?:[^。;《第\n]*,)?[并将]?[自于从]?", _APPLIES_ZH),
    _Wording(rf"{THIS_EN}(?:[^.;\n]* and)? {_APPLIES_EN}{_FROM_EN}"),
    _Wording(rf"effective date of {THIS_EN} (?:is|shall be|will be)"),
    _Wording(rf"(?:^|\n|\. )effective{_FROM_EN}", rf",? {THIS_EN}"),
)
_FIELDS = (
    _Wording(r"(?:生效|施行|实施|执行)(?:日期|时间|日)[\s:|*]*"),
    _Wording(r"(?:^|[\n(]|(?:公布|发布|通过|修订)[ ,]*)[自于]?", rf"{_APPLIES_ZH}{_FIELD_END}"),
    _Wording(r"(?<!original )(?<!previous )(?:effective date|date effective|commencement date)[\s:|*]*"),
    _Wording(rf"{_FIELD_START}(?:effective|in force|valid(?= from)){_FROM_EN}[:*]*", _FIELD_END),
)
_AMENDMENTS = (
    _Wording(r"(?:^|[\n( ])(?:根据|依据)?", r"[^。\n,;]{0,100}?(?:修[正订改]|通过)"),
    _Wording(rf"修订日期[\s:|*]*|{_FIELD_START}(?:last |as )?(?:revised|amended)(?: on)?[:*]*"),
)
_PROMULGATIONS = (
    _Wording(r"^|[\n( ]", rf"[^。\n]{{0,60}}?(?:{_PROMULGATED}|通过|核定)(?!的)"),
    _Wording(rf"(?:{_PROMULGATED})(?:日期|时间)[\s:|*]*"),
    _Wording(rf"{_FIELD_START}(?:issued|published|approved|adopted|(?:issue )?date)(?: on)?[:*]*"),
    _Wording(r"^|\n|(?:公司|部|室|会|局)", r"\s*(?:$|\n)"),
)


def stated_effective(title: str, file_name: str, texts: Sequence[str]) -> Effective | None:
    """What the text says, else the date in the file's name, else in its title. A month or year gives its first day."""
    if day := effective_in_text(title, texts):
        return Effective(day, "text")
    if day := _date_in_name(stem(file_name)):
        return Effective(day, "file name")
    if day := _date_in_name(title):
        return Effective(day, "title")
    return None


def effective_in_text(title: str, texts: Sequence[str]) -> date | None:
    title = fold(title)
    folded = [_as_self_reference(title, fold(text)) for text in texts]
    edges = _dated([title, *folded[:_EDGE_PASSAGES], *folded[_EDGE_PASSAGES:][-_EDGE_PASSAGES:]])
    days = _days(_dated(folded), _COMMENCEMENTS) or _days(edges, _FIELDS)
    if not days and any(map(_ON_PROMULGATION.search, folded)):
        days = _days(edges, _PROMULGATIONS)
    if not days:
        return None
    # An amended law keeps its first commencement clause, yet this wording cannot predate the amendment.
    commenced, amendments = max(days), _days(_dated([title, *_preamble(folded)]), _AMENDMENTS)
    return max((day for day in amendments if day > commenced + _LONGEST_BACKDATING), default=commenced)


def _preamble(texts: list[str]) -> list[str]:
    """The top of the document, and as much more as goes on listing its history, one date to a line."""
    history = takewhile(lambda text: any(found.start <= 1 for found in find_dates(text)), texts[_EDGE_PASSAGES:])
    return [*texts[:_EDGE_PASSAGES], *history]


def _as_self_reference(title: str, text: str) -> str:
    """Some documents say "The Travel Policy takes effect" where most say "This policy takes effect"."""
    return text.replace(f"《{title}》", "本文件").replace(f"the {title} ", "this document ")


def _dated(texts: Iterable[str]) -> list[_Dated]:
    return [
        _Dated(text[max(start - _REACH, 0) : start], period.first, text[end : end + _REACH])
        for text in texts
        for start, end, period in find_dates(text)
    ]


def _days(dates: Iterable[_Dated], wordings: Sequence[_Wording]) -> list[date]:
    return [dated.day for dated in dates if any(wording.fits(dated) for wording in wordings)]


def _date_in_name(name: str) -> date | None:
    """A bare year counts only at either end of the name: in the middle it is more often a product's."""
    name = VERSION.sub(" ", without_edition_words(name))
    if dates := find_dates(name):
        return dates[-1].period.first
    years = [year for year in YEAR.finditer(name) if not _is_inside(name, year)]
    return date(int(years[-1]["year"]), 1, 1) if years else None


def _is_inside(name: str, year: re.Match[str]) -> bool:
    before, after = squash(name[: year.start()]), squash(name[year.end() :]).removesuffix("版")
    return bool(before and after) or before[-1:].isdigit()
