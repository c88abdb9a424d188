"""Folds away what must never decide a match. Folded text is for comparing; it is never shown."""

import re
import unicodedata
from functools import cache
from itertools import islice

import opencc

HAN = "\u3400-\u9fff"
_HAN = re.compile(f"[{HAN}]")
_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def fold(text: str) -> str:
    """Lower case, half width, simplified characters."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return str(_simplifier().convert(text)) if has_chinese(text) else text


def units(text: str) -> list[str]:
    """A unit is one Chinese character or one word, so that lengths compare across the two languages."""
    return _UNIT.findall(text)


def chinese_characters(text: str) -> frozenset[str]:
    return frozenset(_HAN.findall(fold(text))) if has_chinese(text) else frozenset()


def clip(text: str, most: int) -> str:
    """The text up to where its unit number `most` + 1 would begin."""
    beyond = next(islice(_UNIT.finditer(text), most, None), None)
    return text[: beyond.start()].rstrip() if beyond else text


def squash(text: str) -> str:
    """Folded letters and digits alone."""
    return "".join(units(fold(text)))


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
