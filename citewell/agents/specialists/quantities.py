"""Reads counts, rates, periods and days out of Chinese and English text."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from citewell.agents.tools.calculator import Unit
from citewell.text.dates import find_dates
from citewell.text.numerals import IN_WORDS, number_value

_DIGITS = r"(?<![\d.,])\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,4})?"
_HAN_DIGIT = "[一二两三四五六七八九]"
# Never the tail of a longer number, and never a guess such as 两三天.
_NUMBER = (
    rf"(?P<number>{_DIGITS}|(?<!hundred )(?<!hundred and )(?<!thousand )(?<!thousand and )(?<!-){IN_WORDS}"
    rf"|(?<![零一二两三四五六七八九十百千万点])(?={_HAN_DIGIT}|十)"
    rf"(?:{_HAN_DIGIT}千零?)?(?:{_HAN_DIGIT}百零?)?(?:{_HAN_DIGIT}?十)?{_HAN_DIGIT}?)"
)
_MONEY = (
    rf"(?P<before>(?:CNY|RMB|USD|EUR|GBP|HKD) ?|[$€£¥])?(?P<amount>{_DIGITS})"
    r"(?(before)(?! ?[万km]\b)|(?P<after> ?(?:[美港欧]?元|块|yuan|dollars|euros|pounds)))"
)
_MEASURES = {
    "night": "nights?|晚|夜",
    "day": "days?|天|日",
    "hour": "hours?|个?小时",
    "week": "weeks?|周|个?星期",
    "month": "months?|个?月",
    "quarter": "quarters?|个?季度",
    "year": "years?|年",
    "km": "km|kilomet(?:re|er)s?|公里|千米",
    "mile": "miles?|英里",
    "person": "persons?|people|heads?|guests?|clients?|employees?|个?人|个(?:客户|员工|同事)|位|名",
    "time": "times?|trips?|次",
}
_MEASURE = "(?:" + "|".join(f"(?P<{name}>{forms})" for name, forms in _MEASURES.items()) + ")(?![a-z])"
_COUNT = re.compile(rf"(?<![第周期月]){_NUMBER}[ -]?{_MEASURE}", re.IGNORECASE)
_PER_BEFORE = re.compile(rf"每{_MEASURE}|(?P<each>人均)")
_PER_AFTER = re.compile(rf" ?(?:per |an? |each |/){_MEASURE}", re.IGNORECASE)
_MONEY_FORM = re.compile(_MONEY)
_PAUSE = re.compile(r"[;。\n]|[,.](?!\d)| and (?=(?:[A-Z]{3} ?)?[$€£¥]?\d)")
_UNITS: dict[Unit, str] = {
    "working days": "(?:working|business) days?|个?工作日",
    "days": "(?:calendar )?days?|[天日]",
    "weeks": "weeks?|周",
    "months": "months?|个月",
    "years": "years?|年",
}
_PERIOD = re.compile(
    rf"(?P<lead>within |提前)?{_NUMBER} ?(?P<unit>{'|'.join(_UNITS.values())})"
    r"(?P<tail>以?内| before| in advance| from| after|['’]? (?:\w+ )?notice)?",
    re.IGNORECASE,
)
_YEARLESS = re.compile(
    r"(?P<chinese>(?<![\d年])\d\d?月\d\d?[日号])"
    r"|\b(?:\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?)\b",
    re.IGNORECASE,
)
_NEAR_DAYS = {"today|今天": 0, "yesterday|昨天": -1, "tomorrow|明天": 1}


class Count(NamedTuple):
    number: Decimal
    measure: str
    written: str


class Money(NamedTuple):
    amount: Decimal
    before: str
    after: str

    def written(self, amount: str) -> str:
        return f"{self.before}{amount}{self.after}"


class Rate(NamedTuple):
    """`phrase` is the stretch of text that states it, with the words that say to whom it applies."""

    money: Money
    measures: tuple[str, ...]
    phrase: str


class Period(NamedTuple):
    """`is_notice`: it runs forward from the day notice is given, or back from the day it ends."""

    length: int
    unit: Unit
    written: str
    is_notice: bool


def counts_in(text: str) -> list[Count]:
    text = _without_dates(_plain(text))
    return [Count(number_value(found["number"]), _measure(found), found[0]) for found in _COUNT.finditer(text)]


def money_in(text: str) -> list[Money]:
    return [_money(found) for found in _MONEY_FORM.finditer(_plain(text))]


def rates_in(text: str) -> Iterator[Rate]:
    for phrase in _PAUSE.split(_plain(text)):
        for found in _MONEY_FORM.finditer(phrase):
            measures = [_measure(per) for per in _PER_BEFORE.finditer(phrase, 0, found.start())]
            end = found.end()
            while per := _PER_AFTER.match(phrase, end):
                measures, end = [*measures, _measure(per)], per.end()
            if measures:
                yield Rate(_money(found), tuple(dict.fromkeys(measures)), phrase.strip())


def periods_in(text: str) -> Iterator[Period]:
    """Time limits alone: "within 30 days" is one, and "30 days of leave" is not. A negative one runs back."""
    for found in _PERIOD.finditer(_without_dates(_plain(text))):
        marks = f"{found['lead'] or ''}{found['tail'] or ''}".lower()
        if marks and (number := number_value(found["number"])) % 1 == 0:
            unit = next(unit for unit, forms in _UNITS.items() if re.fullmatch(forms, found["unit"], re.IGNORECASE))
            sign = -1 if re.search("提前|before|advance", marks) else 1
            written = found.string[found.start("number") : found.end("unit")]
            yield Period(sign * int(number), unit, written, is_notice="notice" in marks)


def day_in(text: str, *, today: date) -> date | None:
    """The one day that a text names. One written without its year is taken in the year that puts it nearest."""
    text = _plain(text)
    days = {found.period.first for found in find_dates(text) if found.period.first == found.period.last}
    days = days or {day for found in _YEARLESS.finditer(text) if (day := _nearest(found, today))}
    days = days or {today + timedelta(away) for form, away in _NEAR_DAYS.items() if re.search(form, text.lower())}
    return days.pop() if len(days) == 1 else None


def _nearest(yearless: re.Match[str], today: date) -> date | None:
    years = range(today.year - 1, today.year + 2)
    spelled = (f"{year}年{yearless[0]}" if yearless["chinese"] else f"{yearless[0]} {year}" for year in years)
    days = [first for text in spelled for *_, (first, last) in find_dates(text) if first == last]
    return min(days, key=lambda day: abs(day - today), default=None)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _without_dates(text: str) -> str:
    for start, end, _ in reversed(find_dates(text)):
        text = f"{text[:start]} {text[end:]}"
    return re.sub(r"[\d一二三四五六七八九十]{1,3}月(?:\d\d?[日号])?", " ", text)


def _measure(found: re.Match[str]) -> str:
    return next((name for name in _MEASURES if found[name]), "person")


def _money(found: re.Match[str]) -> Money:
    return Money(number_value(found["amount"]), found["before"] or "", found["after"] or "")
