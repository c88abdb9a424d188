"""Drops from a passage what costs a model many tokens and means nothing to it. The keyword index keeps it all."""

import re

_LONG_ADDRESS = r"\[?https?://[^/\s]+[!-~]{20,}"
_LABEL = (
    r"第[\d零一二三四五六七八九十百千]+分?[编章节条]\s"
    r"|(?:[A-Z]\.?)?\d+(?:\.\d+)+[.()a-z\d]{0,9}\s(?=[A-Z])"  # "3.5 days" is no label.
    r"|\d{1,3}[.)] "
    r"|\((?:\d{1,2}|[a-z]|[ivx]{2,4})\)\s"
    r"|（[一二三四五六七八九十]{1,3}）"
)
_NOISE = re.compile(rf"{_LONG_ADDRESS}|^[ \t]*(?:{_LABEL})(?=\s*\S)", re.MULTILINE)
_IN_CAPITALS = re.compile(r"^[A-Z][A-Z ,&/()'’-]{6,}\.?$", re.MULTILINE)  # It is cut into twice the tokens.


def trimmed(passage: str) -> str:
    return _IN_CAPITALS.sub(lambda line: line[0].title(), _NOISE.sub("", passage)) or passage
