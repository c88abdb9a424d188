"""Reads which documents this one says it replaces as a whole. The repeal of a clause, or for some staff, is not one."""

import re
from collections.abc import Iterable

from citewell.ingest.editions.effective import THIS_EN, THIS_ZH
from citewell.ingest.editions.names import RULES_EN, RULES_ZH, without_marks
from citewell.text.folding import fold, squash

CUES = ("废", "廢", "失效", "代", "supersed", "replac")
"""A text that says so holds one of these."""

_TITLE = r"《[^《》]{2,60}》(?:\([^()]{0,60}\))?"
_TITLES = rf"(?P<names>{_TITLE}(?:[、,和及与]?{_TITLE}){{0,20}})"
_ENDS = (
    r"(?:同时|同日|即行|予以|自行|自动|一并|随即|自?本\w{2,4}(?:施行|实施|生效)之?日起)*(?:废止|作废|失效)(?![的后前])"
)
_SAYS_SO_ZH = (
    re.compile(rf"{_TITLES},?{_ENDS}"),
    re.compile(rf"(?:替代|取代|代替|废止)[了原]?{_TITLES}(?=[。;\n]|$)"),
    re.compile(rf"(?:^|[。,;\s])原有?(?P<names>\w{{2,30}}?){_ENDS}"),
)
_SPEAKS_OF_ITSELF = re.compile(rf"{THIS_ZH}|(?:^|[。,;\s])原")
_SAYS_SO_EN = re.compile(
    rf"(?:{THIS_EN}(?:[^.;\n]{{0,200}}(?:\. it| and))? |(?:^|\n|[.;,|] ))(?:supersedes|replaces)(?: and replaces)?:? "
    r"(?P<names>(?:[^.;\n]|\.(?=\d)){2,160})"
)
_FILLER_EN = re.compile(
    r"^\W*(?:(?:all|any|the|our|previous|prior|earlier|former) )*|(?: (?:dated|issued|of|from))*\W*$"
)
_ITSELF = re.compile(rf"(?:versions?|editions?|ofthis|{RULES_EN}|{RULES_ZH}|版本?|文件)*")


def replaced_families(family: str, texts: Iterable[str]) -> set[str]:
    """As `family_key` gives them. "The 2024 edition" and 原办法 name the document's own `family`."""
    names = (name for text in texts if any(cue in text.casefold() for cue in CUES) for name in _names(fold(text)))
    return {family if _ITSELF.fullmatch(key) else key for key in (squash(without_marks(name)) for name in names)}


def _names(text: str) -> list[str]:
    names = [_FILLER_EN.sub("", without_marks(found["names"])) for found in _SAYS_SO_EN.finditer(text)]
    for wording in _SAYS_SO_ZH if _SPEAKS_OF_ITSELF.search(text) else ():
        for found in wording.finditer(text):
            names += re.findall("《(.*?)》", found["names"]) or [found["names"]]
    return names
