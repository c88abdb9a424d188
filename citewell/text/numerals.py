"""Reads a number that is written in digits, in English words or in Chinese characters."""

import re
from decimal import Decimal

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_WORDS = {word: n for n, word in enumerate(SMALL)} | {word: 10 * n for n, word in enumerate(TENS, 2)}
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")

IN_WORDS = rf"\b(?:(?:{'|'.join(TENS)})(?:[ -](?:{'|'.join(SMALL[1:10])}))?|{'|'.join(SMALL)})\b"
"""A pattern for the English numbers below a hundred."""


def number_value(written: str) -> Decimal:
    """Raises `ValueError` for what is no number.

    >>> [int(number_value(each)) for each in ("1,200", "twenty-five", "一百零五", "二〇二五")]
    [1200, 25, 105, 2025]
    """
    if _DIGITS.fullmatch(written):
        return Decimal(written.replace(",", ""))
    try:
        if written.isascii():
            return Decimal(sum(_WORDS[word] for word in re.split("[ -]", written.lower())))
        import cn2an  # type: ignore[import-untyped]  # Slow to import, and most numbers are in digits.

        return Decimal(str(cn2an.cn2an(written.replace("卅", "三十"), "smart")))
    except KeyError as error:
        raise ValueError("not a number") from error
