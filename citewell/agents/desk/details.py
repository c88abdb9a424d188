"""Reads a ticket's details out of a person's words: category, device, place, urgency and who is affected."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import yaml

from citewell.agents.desk.intents import OPENING, assent_in
from citewell.agents.desk.records import Details
from citewell.agents.restricted import STRUCK
from citewell.text.folding import fold, has_chinese, units

_NEEDS_A_VISIT = ("printer", "facilities", "equipment")
_MODEL = re.compile(r"\b(?!(?:err|t)-?\d)[a-z]{2,5}-?\d{3,6}[a-z]?\b", re.ASCII)
_NUMERAL = "[0-9一二三四五六七八九十]{1,3}"
_PLACE = re.compile(
    r"\b(?:(?:meeting |conference )?room|floor|level|building|block|tower|desk"
    r"|line|bay|dock) #?(?:[a-z]?-?\d+[a-z]?|[b-h])\b"
    r"|\b(?-i:(?:building|block|tower|room) a)\b(?! [a-z])"
    r"|\b(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|ground|top)[ -]floor\b"
    r"|\b(?!(?:the|my|our|an?|in|at|to|of|whole|entire|microsoft|ms|open)\b)[a-z]+ (?:office"
    r"|branch|campus)\b(?! (?:365|\d{4}))"
    r"|\b(?:(?:meeting|conference|server|print|copy|break) room|lobby|reception"
    r"|warehouse|canteen|kitchen|at home|\d+f)\b"
    rf"|(?:[a-z]|{_NUMERAL}) ?(?:号楼|号线|号?车间|号?仓库|[栋座楼层区])(?:[东南西北][侧区边])?"
    r"|[a-z]?\d{2,4} ?(?:会议室|办公室|房间|工位|室)"
    r"|工位 ?[a-z]?-?\d+|(?:北京|上海|广州|深圳|杭州|成都|南京|武汉|苏州|西安|香港|台北)(?:办公室|分公司|总部|办事处)?"
    r"|会议室|前台|机房|仓库|车间|食堂|茶水间|大厅|打印室|总部",
    re.ASCII,
)
_URGENCY = {
    "low": r"\b(?:not (?:\w+ )?urgent|isn.t urgent|no (?:rush|hurry)|low(?: priority| urgency)|whenever)\b"
    r"|不太?着?急|不紧急|有空",
    "high": r"\b(?:urgent(?:ly)?|asap|emergency|critical|immediately|right away"
    r"|high(?: priority| urgency)|smok(?:e|ing)"
    r"|(?:can.?t|cannot|unable to) work)\b|紧急|加急|[很着]急|急用|尽快|马上|立刻"
    r"|[停冒][产线烟]|(?:无法|没法|不能)(?:工作|办公)",
}
_AFFECTED = {
    "everyone": r"\b(?:every(?:one|body)|no ?(?:one|body) can"
    r"|(?:whole|entire) (?:company|office|building|floor|site))\b"
    r"|所有人|全公司|全员|整个?(?:公司|办公室|楼|层|栋)|大家都",
    "team": r"\b(?:team|department|colleagues|(?:several|all|some|none) of us|\d+ (?:people|users))\b"
    r"|团队|部门|[小全们]组|同事们?都|我们都|\d+ ?个?人",
}
_TROUBLE = re.compile(
    r"\b(?:broken?|down|dead|fail\w*|crash\w*|jam\w*|stuck|frozen|freez\w+|leak\w*|error|fault\w*|slow|lost|stopped|fix"
    r"|repair|flicker\w*|drop\w*|not working|(?:won|can|doesn|isn).?t|cannot|(?:does|will) not)\b"
    r"|[坏卡漏修断慢丢]|故障|报错|异常|死机|[蓝黑花]屏|闪退|失灵|无法|没反应|不[了上开亮能出动制]"
)
_SAYS_NOTHING = re.compile(
    r"\b(?:please|pls|hi|hello|hey|can|could|would|you|i|d|ll|like|to|want"
    r"|need|help|me|for|about|on|with|this|that|it|an?"
    r"|the|is|s|have|there|problem|issue|thanks?|yes|ok|okay|then|just|so"
    r"|and|still|now|did|didn|not|t|work|support|my)\b"
    r"|你好|您好|[请帮给替为我你您想要需能可以吗吧呢啊的了一下个这那此就好是还有不行]|麻烦|问题|谢谢|直接",
    re.ASCII,
)


def details_in(text: str) -> Details:
    """The summary is empty if the words ask for a ticket and describe nothing."""
    return Details.model_validate({"summary": _without_the_request(text) if describes(text) else "", **stated_in(text)})


def verbatim_details(text: str) -> Details:
    return Details.model_validate({**stated_in(text), "summary": text})


def stated_in(text: str) -> dict[str, str]:
    """Only the fields that the words speak of."""
    written = unicodedata.normalize("NFKC", text)
    folded = fold(written)
    shown = written if len(written) == len(folded) else folded

    def as_written(matches: Iterable[re.Match[str] | None]) -> str:
        return " ".join(dict.fromkeys(shown[match.start() : match.end()] for match in matches if match))

    things = {category: match for category, pattern in _things().items() if (match := pattern.search(folded))}
    category = next(iter(things), "")
    stated = {
        "category": category,
        "device": as_written([_MODEL.search(folded), things.get(category)]),
        "place": as_written(_PLACE.finditer(folded)),
        "urgency": _first_that_fits(_URGENCY, folded),
        "affected": _first_that_fits(_AFFECTED, folded),
    }
    return {field: value for field, value in stated.items() if value}


def amended(details: Details, text: str) -> Details:
    """With what a further message adds or corrects. The person's words are all kept."""
    summary = "\n".join(filter(None, [details.summary, text]))
    return Details.model_validate({**details.model_dump(), **stated_in(text), "summary": summary})


def missing_from(details: Details) -> str | None:
    """The one thing to ask for, if support could not start without it."""
    if not details.summary:
        return "summary"
    if details.category in _NEEDS_A_VISIT and not details.place:
        return "place"
    is_vague = len(units(details.summary)) < (16 if has_chinese(details.summary) else 10)
    return "device" if is_vague and not details.device else None


def describes(text: str) -> bool:
    rest = OPENING.sub(" ", fold(text.replace(STRUCK, "")))
    return bool(units(_SAYS_NOTHING.sub(" ", rest)))


def reports_trouble(text: str) -> bool:
    return _TROUBLE.search(fold(text)) is not None


def _without_the_request(text: str) -> str:
    """Support needs the problem, and not the "Please open a ticket:" before or after it."""
    pieces = re.split(r"(?<=[，。：；\n])|(?<=[,.:;] )", text)
    kept = [each for each in pieces if not assent_in(each) and (describes(each) or not OPENING.search(fold(each)))]
    return "".join(kept).strip().rstrip(",:，：") if kept and kept != pieces else text


def _first_that_fits(patterns: Mapping[str, str], text: str) -> str:
    return next((value for value, pattern in patterns.items() if re.search(pattern, text, re.ASCII)), "")


@cache
def _things() -> dict[str, re.Pattern[str]]:
    listed = yaml.safe_load(Path(__file__).with_name("things.yaml").read_text(encoding="utf-8"))
    return {category: _any_of(names) for category, names in listed.items()}


def _any_of(names: list[str]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    forms = (name if has_chinese(name) else rf"\b{re.escape(name)}s?\b" for name in longest_first)
    return re.compile("|".join(forms), re.ASCII)
