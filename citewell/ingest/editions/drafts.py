"""Tells a draft, which supersedes nothing, from a document that only speaks of drafts."""

import re
from collections.abc import Sequence

from citewell.ingest.editions.names import DRAFT_ZH, RULES_EN, stem
from citewell.text.folding import fold, units

_OPENING_PASSAGES = 3
_NUMBERING = r"(?:[\W\d]|\bv(?=\d))*"
_PURPOSE = r"(?: (?:for (?:public )?(?:comments?|review|discussion|consultation|approval)|only|version))?"
_NAMED_DRAFT = re.compile(
    rf"{DRAFT_ZH}(?:{_NUMBERING}$|[)\]】〕])|^\W*{DRAFT_ZH}\W"
    rf"|(?<![a-z])(?<!\bbank\W)(?<!\bdemand\W)(?<!\ba\W)(?<!\bto\W)(?<!\bthe\W)draft{_PURPOSE}{_NUMBERING}(?:$|(?<=[)\]]))"
    rf"|^[\W\d]*draft(?: ?[:\]]| [-–—] |\W.*\b(?:{RULES_EN}){_NUMBERING}$)"
)
_SAYS_DRAFT = re.compile(
    rf"^\W*(?:{DRAFT_ZH}|(?:(?:working|consultation|discussion) )?draft{_PURPOSE})(?:{_NUMBERING}$| ?[-–—,:(] ?"
    r"(?:not |do not |for |请勿|仅供|尚未))"
    rf"|(?:\bstatus|\bversion|状态|版本)\W+(?:draft\b|{DRAFT_ZH})"
    rf"|\bthis (?:\w+ )?is (?:only |still )?a draft\b|本\w{{1,4}}[为是系]{DRAFT_ZH}",
    re.MULTILINE,
)


def is_draft(title: str, file_name: str, texts: Sequence[str]) -> bool:
    title, name = fold(title), fold(stem(file_name))
    if _NAMED_DRAFT.search(title) or _NAMED_DRAFT.search(name):
        return True
    if units(name)[:1] == ["draft"] and "draft" not in title:
        return True
    return any(_SAYS_DRAFT.search(fold(text)) for text in texts[:_OPENING_PASSAGES])
