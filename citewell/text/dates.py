"""Finds dates as people write them in Chinese and English, and the day that a question asks about."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, Self

from citewell.text.folding import HAN, fold, has_chinese
from citewell.text.mentions import NAMES_AN_EDITION, RULE_WORD, asks_about
from citewell.text.numerals import number_value

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:3]: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
_COUNT_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "元": 1}
_STEPS = {"before last": -2, "last": -1, "this": 0, "next": 1}
_STEPS |= {"大前": -3, "前": -2, "去": -1, "上一": -1, "上": -1, "今": 0, "明": 1, "下": 1, "后": 2}
_ROC_EPOCH = 1911
# One character for one, so that offsets hold. Typists reach for a circle or a letter in place of 〇.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("○◯Ο國號–‐\n", "〇〇〇国号-- ")

_START, _END = r"(?<![a-z\d])", r"(?![a-z\d])"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_BARE_YEAR = r"(?P<year>20(?!00)\d\d)(?![-:/.,]?[a-z\d])"  # 2000 is nearly always an amount.
_NO_ARTICLE = r"(?<!the )(?<!my )\b"  # "My last year of service" is no date.
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTH_NAMES.split())}|sept|{'|'.join(_MONTHS)})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_COUNT = r"(?:\d\d?|[一二两三四五六七八九十廿卅元]{1,3})"
_MONTH_DAY = rf"\s*(?P<month>{_COUNT})\s*月份?(?:\s*(?P<day>{_COUNT})\s*[日号])?"


def _after(*words: str) -> str:
    return "|".join(rf"(?<=\b{word} )" for word in words)


# Fullest first: a later form never takes text that an earlier one has matched.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:中[华華])?民国\s*(?P<roc>\d{{2,3}}|[〇零一二三四五六七八九十百]{{2,5}})\s*年(?:{_MONTH_DAY})?",
        rf"(?<!\d)(?P<year>(?:19|20)\d\d|(?:一九|二[〇零o0])[〇零o0一二三四五六七八九]{{2}})\s*年(?:{_MONTH_DAY})?",
        rf"(?<!\d)(?P<roc>1[0-4]\d)\s*年{_MONTH_DAY}",
        r"(?<![\d.])(?P<roc>1[0-4]\d)[./](?P<month>\d\d)[./](?P<day>\d\d)(?!\.?\d)",
        rf"(?<!\d){_YEAR}(?P<gap>[-/._])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)(?!\d)",
        rf"(?<![\d.])(?P<either>\d\d?)(?P<gap>[-/.])(?P<other>\d\d?)(?P=gap){_YEAR}(?!\d)",
        rf"{_START}{_DAY}(?:\s+day)?(?:\s+of)?[-\s]*{_MONTH_NAME}[-,\s]*{_YEAR}{_END}",
        rf"{_START}{_MONTH_NAME}[-\s]*{_DAY}[-,\s]+{_YEAR}{_END}",
        rf"{_START}{_MONTH_NAME}(?:\s+of)?[-,\s]*{_YEAR}{_END}",
        rf"{_START}{_YEAR}(?P<month>\d\d)(?P<day>\d\d){_END}",
        rf"{_START}{_YEAR}[-/.](?P<month>0[1-9]|1[0-2])(?![-/.]?\d)",
    )
]
_RELATIVE_FORMS = [
    re.compile(form)
    for form in (
        # These characters also end other words: 税前|年收入, 说明|年度.
        rf"(?<![过说证表注聪])(?P<away>去|今|明|上一)年(?:的?{_MONTH_DAY})?",
        rf"(?<![^\W我们那在是按照和与跟比问到于])(?P<away>大前|前|后)年(?:的?{_MONTH_DAY})?",
        rf"\b{_MONTH_NAME} (?:of )?(?P<away>last|this|next) year\b",
        r"\bthe year (?P<away>before last)\b",
        rf"{_NO_ARTICLE}(?P<away>last|next) year\b",
        rf"{_NO_ARTICLE}(?P<nearest>last|next) {_MONTH_NAME}(?<!\.)",
        rf"{_NO_ARTICLE}(?P<count>last|next) (?P<unit>month)\b",
        r"(?<![以之])(?P<count>[上下])(?P<unit>个月)",
        rf"{_START}(?P<count>{_COUNT}|{'|'.join(_COUNT_WORDS)}) ?(?P<unit>年|个月|year|month)(?:前|s? ago\b)",
        rf"{_START}fy ?{_BARE_YEAR}",
        rf"(?:{_after('in', 'for', 'of', 'during', 'before', 'since', 'about')}){_BARE_YEAR}",
        rf"(?:^|{_after('the', 'our', 'old')}|(?<=[{HAN}《(])){_BARE_YEAR}(?={NAMES_AN_EDITION.pattern})",
        # "Hotel limit 2025", but not a product's "edition 2019" or a "limit 2048".
        rf"(?!version|edition)(?:{RULE_WORD}) ?\(?(?=20[0-3]){_BARE_YEAR}(?=\W*$)",
    )
]
_LEADS_TO_A_DATE = re.compile(r"(?:\b(?:in|on|for|during|before|as of)|在|截至) ?$")
_TRAILS_A_DATE = re.compile(r"^(?:'s|[以之]?前)?(?:的时候|的|时)?,?")
_EARLIER_BEFORE = re.compile(r"\b(?:before|prior to) $")
_EARLIER_AFTER = re.compile(r"[以之]?前")


class Period(NamedTuple):
    """A day, a month or a year."""

    first: date
    last: date

    @classmethod
    def of(cls, year: int, month: int | None = None, day: int | None = None) -> Self:
        if month is None:
            return cls(date(year, 1, 1), date(year, 12, 31))
        if day is None:
            return cls(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
        return cls(date(year, month, day), date(year, month, day))


class WrittenDate(NamedTuple):
    start: int
    end: int
    period: Period


def find_dates(text: str) -> list[WrittenDate]:
    """In reading order. A bare `2025`, an impossible day and an ambiguous `01/02/2026` are not dates."""
    found = []
    for match in _matches(_FORMS, text.translate(_PLAIN)):
        with suppress(ValueError):
            found.append(WrittenDate(*match.span(), _stated_period(match.groupdict())))
    return sorted(found)


def moment_in(question: str, *, today: date) -> date | None:
    """The day whose rules the question asks about, or None if it asks about today's.

    A month or a year stands for its last day: the rules as that period left them.
    """
    for before, period, after in _asked_about(question, today):
        if _EARLIER_BEFORE.search(before) or _EARLIER_AFTER.match(after):
            if period.first <= today:
                return period.first - timedelta(days=1)
        elif not period.first <= today <= period.last:
            return period.last
    return None


def without_moment(question: str, *, today: date) -> str:
    """The question less the date that chooses an edition, which the clause that answers does not repeat."""
    for before, _, after in _asked_about(question, today):
        if (rest := f"{_LEADS_TO_A_DATE.sub('', before)} {_TRAILS_A_DATE.sub('', after)}".strip()).strip("?"):
            return rest
    return question


def _asked_about(question: str, today: date) -> Iterator[tuple[str, Period, str]]:
    question = fold(question)
    for start, end, period in sorted(_mentions(question, today)):
        if asks_about(question[:start], question[end:], past=period.last < today):
            yield question[:start], period, question[end:]


def _mentions(question: str, today: date) -> Iterator[WrittenDate]:
    for match in _matches([*_FORMS, *_RELATIVE_FORMS], question.translate(_PLAIN)):
        with suppress(ValueError):
            fields = match.groupdict()
            period = _stated_period(fields) if match.re in _FORMS else _relative_period(fields, today)
            yield WrittenDate(*match.span(), period)


def _matches(forms: list[re.Pattern[str]], text: str) -> Iterator[re.Match[str]]:
    taken: set[int] = set()
    for form in forms:
        for match in form.finditer(text):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                yield match


def _stated_period(fields: dict[str, str]) -> Period:
    year = _number(fields["roc"]) + _ROC_EPOCH if "roc" in fields else _number(fields["year"])
    if "either" not in fields:
        return _period_in(year, fields)
    month, day = sorted((int(fields["either"]), int(fields["other"])))
    if month != day and day <= len(_MONTHS):
        raise ValueError("either number could be the month")
    return Period.of(year, month, day)


def _relative_period(fields: dict[str, str], today: date) -> Period:
    if "away" in fields:
        return _period_in(today.year + _STEPS[fields["away"]], fields)
    if "nearest" in fields:
        month = _month(fields["month"])
        away = -(month >= today.month) if fields["nearest"] == "last" else month <= today.month
        return Period.of(today.year + away, month)
    if "year" in fields:
        return Period.of(int(fields["year"]))
    count = -_STEPS[fields["count"]] if fields["count"] in _STEPS else _number(fields["count"])
    months = count * 12 if fields["unit"] in ("年", "year") else count
    year, month = divmod(today.year * 12 + today.month - 1 - months, 12)
    return Period.of(year, month + 1)


def _period_in(year: int, fields: dict[str, str]) -> Period:
    month, day = fields.get("month"), fields.get("day")
    return Period.of(year, _month(month) if month else None, _number(day) if day else None)


def _month(written: str) -> int:
    return _MONTHS.get(written[:3].lower()) or _number(written)


def _number(written: str) -> int:
    written = re.sub("[oO0]", "〇", written) if has_chinese(written) else written
    return _COUNT_WORDS.get(written) or int(number_value(written))
