"""Finds the figures, dates and codes of a folded text, each in one spelling, so that two texts can be compared."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from citewell.text.dates import find_dates
from citewell.text.numerals import IN_WORDS, number_value
from citewell.text.sentences import Span

Bound = Literal["most", "least"]

_MULTIPLES = {"once": "1", "twice": "2", "double": "2", "triple": "3", "half": "0.5", "半": "0.5", "双": "2"}
_SCALES = {"hundred": 100, "thousand": 1_000, "k": 1_000, "million": 10**6, "千": 1_000, "万": 10_000, "亿": 10**8}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_UNITS = {
    "working day": r"(?:working|business|work) ?days?|工作日",
    "day": r"days?|自然日|天|日",
    "week": r"weeks?|星期|周(?![年岁])",
    "month": r"months?|月",
    "year": r"years?|周?年|周?岁",
    "hour": r"hours?|hrs?|h|小时",
    "minute": r"minutes?|mins?|分钟",
    "second": r"seconds?|secs?|秒钟?",
    "percent": r"%|percent|per cent",
    "count": r"times|x|倍|次",
    "yuan": r"yuan|rmb|cny|元|块钱?",
    "dollar": r"dollars?|usd|美元",
    "euro": r"euros?|eur|欧元",
    "pound": r"pounds?|gbp|英镑",
    "mm": r"mm|millimet\w+|毫米",
    "cm": r"cm|centimet\w+|厘米",
    "km": r"km|kilomet\w+|公里|千米",
    "metre": r"m|met(?:re|er)s?|米",
    "kg": r"kg|kilo(?:gram)?s?|公斤|千克",
    "degree": r"°c?|degrees?|摄氏度|度",
}
_CURRENCIES = {"¥": "yuan", "rmb": "yuan", "cny": "yuan", "$": "dollar", "usd": "dollar", "€": "euro", "£": "pound"}
_UNIT = re.compile(
    r"[ -]?(?:个|(?:(?:an?|full|whole|more|extra|additional|calendar|consecutive|successive|paid|unpaid|unused|sick"
    r"|leave|annual|vacation|remote) ){1,2})?(?:"
    + "|".join(f"({spellings})" for spellings in _UNITS.values())
    + ")(?:(?<![a-z])|(?![a-z]))"
)
_MONTH = "|".join(_MONTHS)
_FIGURE = re.compile(
    rf"(?P<yearly>\b(?:{_MONTH}) \d\d?(?:st|nd|rd|th)?\b|\b\d\d?(?:st|nd|rd|th)? (?:of )?(?:{_MONTH})\b"
    r"|\d\d? ?月 ?\d\d? ?[日号])"
    r"|(?P<clock>\b\d\d?(?::\d\d)? ?[ap]\.?m\b|\b\d\d?:\d\d\b)"
    r"|(?P<code>\b(?!rmb|cny|usd)[a-z]+-?\d+(?:[-.]?[a-z0-9]+)*|\b\d+(?:\.\d+){2,})"
    r"|(?:(?P<currency>[¥$€£]|\b(?:rmb|cny|usd)) ?|(?P<percent>百分之))?"
    rf"(?:(?P<digits>\d+(?:,\d{{3}})*(?:\.\d+)?)(?:st|nd|rd|th)?|(?P<words>{IN_WORDS})"
    r"|(?P<han>[零一二两三四五六七八九十][零一二两三四五六七八九十百千万]*(?:点[零一二三四五六七八九]+)?)"
    r"|(?P<multiple>\b(?:twice|double|triple|half)\b|\bonce(?= (?:per|a (?:day|week|month|year))\b)|[半双]))"
    r"(?: ?(?P<scale>(?:hundred|thousand|million|k)\b|[万亿]|千(?![米克])))?",
    re.ASCII,
)
_COUNTED = re.compile(
    r"[个名位人家张份台件级类层楼条款章项页等线]"
    r"|(?<![一-鿿]) (?!(?:to|and|or|per|for|in|on|at|of|if|is|are|an?|each|when|with|after|before)\b)(?=[a-z])"
)
_GAP = r"(?: (?!(?:and|or|but|is|are)\b)[a-z']+){0,3} $|[一-鿿]{0,8} ?$"
_NOT = r"(?:\b(?:not|no|never|cannot)|n't)(?: [a-z]+){0,3}? "
_BOUND_BEFORE: dict[Bound, re.Pattern[str]] = {
    "most": re.compile(
        rf"{_NOT}(?:exceed|(?:more|later|longer|higher) than)(?={_GAP})|\b(?:under|below|up to|within) $"
        r"|(?:\b(?:at most|maximum|(?:cap|limit)(?:ped|ed)?|(?:less|fewer) than)"
        r"|不(?:得|能|可以?|应)?(?:超过|高于|多于|晚于|超出)|最[多高长迟晚](?:不超过)?|上限|[不未][满足到]|低于|少于)"
        rf"(?={_GAP})"
    ),
    "least": re.compile(
        rf"{_NOT}(?:(?:less|fewer) than)(?={_GAP})|(?:\b(?:over|above) |满 ?)$"
        r"|(?:\b(?:at least|minimum|(?:more|longer) than|exceed(?:s|ing)?)"
        rf"|不(?:得|能|可以?|应)?(?:少于|低于)|至少|最[少低]|超过|高于|超出)(?={_GAP})"
    ),
}
_BOUND_AFTER: dict[Bound, re.Pattern[str]] = {
    "most": re.compile(r" or (?:less|fewer|under)\b| at most\b|及?以[下内]|之?内"),
    "least": re.compile(r" or (?:more|longer|over|above)\b|及?以上"),
}
_RATES = ("day", "week", "month", "year", "count", None)
_REACH = 50
_LONGEST = 30


class Figure(NamedTuple):
    """`start` and `end` take in its unit. `cue` is where the words stand that make it a bound: "no more than"."""

    value: str
    unit: str | None
    bound: Bound | None
    start: int
    end: int
    cue: Span | None = None

    @property
    def is_a_rate(self) -> bool:
        """Whether it may only say "per", as in 一年十天 and "once a year"."""
        return self.value == "1" and self.bound is None and self.end - self.start <= len("once") and self.unit in _RATES

    def agrees_with(self, other: "Figure") -> bool:
        """What one of them leaves unsaid is no disagreement."""
        if other.unit == "date" == self.unit:
            return self.value in other.value
        said_by_both = ((self.unit, other.unit), (self.bound, other.bound))
        return self.value == other.value and all(None in pair or pair[0] == pair[1] for pair in said_by_both)


def figures_in(text: str) -> list[Figure]:
    """In reading order."""
    found = []
    for start, end, (first, last) in find_dates(text):
        spelling = first.isoformat()[: 10 if first == last else 7 if first.month == last.month else 4]
        found.append(Figure(spelling, "date" if len(spelling) > 4 else None, None, start, end))
        text = text[:start] + " " * (end - start) + text[end:]
    found += filter(None, (_figure(match, text) for match in _FIGURE.finditer(text)))
    return sorted(found, key=lambda figure: figure.start)


def _figure(match: re.Match[str], text: str) -> Figure | None:
    if match["code"] or len(match[0]) > _LONGEST:
        return Figure(match[0].replace("-", ""), "code", None, *match.span())
    if match["yearly"] or match["clock"]:
        value, kind = (_day_of_year(match[0]), "date") if match["yearly"] else (_time_of_day(match[0]), "time")
        return Figure(value, kind, None, *match.span())
    named = None if match["currency"] else _UNIT.match(text, match.end())
    end = named.end() if named else match.end()
    unit = list(_UNITS)[(named.lastindex or 1) - 1] if named else None
    unit = "percent" if match["percent"] else _CURRENCIES.get(match["currency"], unit)
    unit = unit or ("count" if _COUNTED.match(text, end) else None)
    if not named and _is_only_a_word(match, unit, text[end : end + 1]):
        return None
    amount = _amount(match) * _SCALES.get(match["scale"], 1)
    return _bounded(Figure(f"{amount.normalize():f}", unit, None, match.start(), end), text)


def _is_only_a_word(match: re.Match[str], unit: str | None, following: str) -> bool:
    """As in "one of them", 一个, 一般 and 双方; but 一级 is a grade."""
    if match[0] in ("one", "一", "半", "双"):
        return not (match[0] == "一" and following in tuple("等级类线楼层"))
    return match["han"] is not None and len(match[0]) == 1 and unit is None


def _amount(match: re.Match[str]) -> Decimal:
    if match["multiple"]:
        return Decimal(_MULTIPLES[match["multiple"]])
    try:
        return number_value(match["digits"] or match["words"] or match["han"])
    except ValueError:
        return Decimal("NaN")


def _bounded(figure: Figure, text: str) -> Figure:
    """The nearest phrase counts, and of two that end together the longer: "no more than" is not "more than"."""
    for bound, cue in _BOUND_AFTER.items():
        if after := cue.match(text, figure.end):
            return figure._replace(bound=bound, cue=Span(*after.span()))
    reach = max(0, figure.start - _REACH)
    before = [(at, bound) for bound, cue in _BOUND_BEFORE.items() for at in cue.finditer(text, reach, figure.start)]
    if not before:
        return figure
    at, bound = max(before, key=lambda found: (found[0].end(), -found[0].start()))
    return figure._replace(bound=bound, cue=Span(*at.span()))


def _day_of_year(written: str) -> str:
    numbers = [n for n, month in enumerate(_MONTHS, 1) if month in written] + re.findall(r"\d+", written)
    return f"-{int(numbers[0]):02}-{int(numbers[1]):02}"


def _time_of_day(written: str) -> str:
    hour, minute, *_ = [*map(int, re.findall(r"\d+", written)), 0]
    return f"{hour % 12 + 12 * ('p' in written) if 'm' in written else hour}:{minute:02}"
