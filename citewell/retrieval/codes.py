"""Fault codes, part numbers and the like. One character makes another code, which no model notices."""

import re
from collections.abc import Iterable

from citewell.text.folding import fold

_WORD = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")
_PART = re.compile(r"[a-z0-9]+")
_STEM = re.compile(r"(?<![a-z])[a-z]+[- ]?\d+")  # QX 2210 is QX-2210, and an F-16C is an F-16.
_CODE = re.compile(r"(?!v\d+$)\d*[a-z]+\d")  # v8 is a version.
_INTRODUCED = re.compile(
    r"(?:\b(?:code|error|fault|alarm)|代码|错误码?|故障码?|报警|报错)(?: is|[是为])?[ :#]*([a-z]{0,4}[- ]?\d[a-z0-9-]+)"
)
_SEPARATORS = str.maketrans("", "", "-_ ")
_SHAPE = str.maketrans("abcdefghijklmnopqrstuvwxyz0123456789", "a" * 26 + "9" * 10)


def codes_in(text: str) -> frozenset[str]:
    """Without separators, so that QX-2210 and qx2210 are one."""
    words = (word.translate(_SEPARATORS) for word in _WORD.findall(fold(text)))
    return frozenset(filter(_CODE.match, words)) | introduced_codes(text)


def introduced_codes(text: str) -> frozenset[str]:
    """Those that the text calls a code, which may be bare numbers."""
    return frozenset(code.translate(_SEPARATORS) for code in _INTRODUCED.findall(fold(text)))


def spellings_in(text: str) -> frozenset[str]:
    """All that could be a code in a passage, where a table's cell may hold a bare number."""
    folded = fold(text)
    words = [*_WORD.findall(folded), *_PART.findall(folded), *_STEM.findall(folded)]
    return frozenset(word.translate(_SEPARATORS) for word in words if not word.isalpha()) | introduced_codes(text)


def has_sibling(code: str, others: Iterable[str]) -> bool:
    """Whether another code belongs to the same scheme."""
    prefix, shape = _prefix(code), code.translate(_SHAPE)
    return bool(prefix) and any(_prefix(other) == prefix or other.translate(_SHAPE) == shape for other in others)


def _prefix(code: str) -> str:
    return code[: len(code) - len(code.lstrip("abcdefghijklmnopqrstuvwxyz"))]
