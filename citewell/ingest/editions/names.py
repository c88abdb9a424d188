"""Separates what a title or a file name says about its subject from what it says about its edition."""

import re
from pathlib import PurePosixPath

from citewell.text.dates import find_dates
from citewell.text.folding import fold, squash

# What a body of rules calls itself. Such documents replace their earlier editions; notes and reports do not.
RULES_ZH = "办法|规定|制度|条例|细则|规则|规程|章程|政策|解释|标准|规范|守则|准则|指引|要点|须知|规章|员工手册|法"
RULES_EN = (
    "polic(?:y|ies)|handbook|rules|rulebook|regulations?|procedures?|standards?|guidelines?|by-?laws|charter|act|terms"
    "|code of \\w+|(?:employee|staff|hr|personnel) manual"
)
DRAFT_ZH = "(?:修订|修正)?(?:草案|草稿|初稿|(?:公开)?征求意见稿|送审稿|讨论稿|审议稿|报批稿)"

YEAR = re.compile(r"(?<![a-z\d.:])(?:fy ?)?(?P<year>(?:19|20)\d\d)(?![a-z\d]|[-.]\d)(?:年度?)?")
VERSION = re.compile(r"(?:(?<![a-z])(?:v|ver|version)|版本)[ .]?\d+(?:\.\d+)*版?")
_EDITION_WORDS = re.compile(
    r"(?<![a-z])(?:(?:\d+(?:st|nd|rd|th)|first|second|third) edition|rev(?:ision)?[ .-]?(?:\d+(?:\.\d+)*|[a-z])"
    r"|edition|revised|amended|updated|effective|draft|final|copy|old|(?:new|current|latest)(?=\W*$))(?![a-z])"
    rf"|{DRAFT_ZH}|第?(?<!\d)[\d一二三四五六七八九十]{{1,2}}(?:版|次修[订正])|(?:修[订正改]|最新|最终|正式|[新旧])[版稿]"
    r"|修[订正](?!案)|[试暂]行|现行|副本|[终定]稿|(?<=[\W_])[新旧版](?=\W*$)"
)


def stem(file_name: str) -> str:
    return PurePosixPath(file_name).stem.replace("_", " ")


def family_key(title: str, file_name: str) -> str:
    """Editions of one document always share this key, so only documents that share it need their texts compared."""
    return squash(without_marks(title)) or squash(without_marks(stem(file_name)))


def without_marks(name: str) -> str:
    """The folded name less its dates, version numbers and words such as "revised"."""
    name = fold(name).replace("_", " ")
    for found in reversed(find_dates(name)):
        name = f"{name[: found.start]} {name[found.end :]}"
    return without_edition_words(YEAR.sub(" ", VERSION.sub(" ", name)))


def without_edition_words(name: str) -> str:
    return _EDITION_WORDS.sub(" ", fold(name).replace("_", " "))
