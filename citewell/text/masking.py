"""Hides phone numbers, ID numbers, bank cards and e-mail addresses in text that is logged or sent out."""

import re
from collections.abc import Callable

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "\u3000\xa0"), 0x20)
_HALF_WIDTH |= dict.fromkeys(map(ord, "‐‑‒–"), ord("-"))
_BIRTHDAY = r"(?:0[1-9]|1[0-2])[0-3]\d"
# A number stands alone: it is no part of a code, a digest or a decimal.
_ALONE = r"(?<![0-9A-Za-z])(?<!\d\.)(?:{})(?![0-9A-Za-z]|\.\d)"
_FORMS = {
    "email": r"(?<![\w.+%-])[\w.+%-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,8}\.[a-z]{2,24}",
    "id": _ALONE.format(
        rf"[1-8]\d{{5}}[ -]?(?:19|20)\d\d{_BIRTHDAY}[ -]?\d{{3}}[\dx]"  # Mainland China
        r"|\d{3}-\d\d-\d{4}"  # United States
        r"|[a-z][12]\d{8}|[a-z]{1,2}\d{6}\([\da]\)"  # Taiwan, Hong Kong
        r"|(?-i:[EG]\d{8}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D])"  # Chinese passports, United Kingdom
    ),
    "card": _ALONE.format(
        r"[1-6]\d{3}(?:[ -]\d{4}){3}(?:[ -]?\d{1,3})?|3\d{3}[ -]\d{6}[ -]\d{4,5}|[1-69]\d{14,18}"
        r"|(?-i:[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?)"  # IBAN
    ),
    "phone": _ALONE.format(
        r"(?:(?:\+|00)?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}"
        r"|\+\d(?:[ .()-]{0,2}\d){7,14}"
        r"|(?:\(0\d{1,4}\) ?|0\d{1,4}[ -]?)\d{3,4}[ -]?\d{4}(?<=[\d )-]{10})"
        r"|(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])\d{3}[ .-]\d{4}|[2-9]\d\d \d{3} \d{4}"
    ),
}
_PERSONAL = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _FORMS.items()), re.ASCII | re.IGNORECASE)
_STAND_IN = re.compile(rf"<(?:{'|'.join(_FORMS)})-\d+>")


def mask(text: str) -> str:
    """
    >>> mask("Call 138 0013 8000")
    'Call <phone>'
    """
    return _replace(text, lambda kind, _: f"<{kind}>")


class Masks:
    """Masking that can be undone, so that a reply which repeats a stand-in reads right to the person who asked."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}

    def hide(self, text: str) -> str:
        return _replace(
            text, lambda kind, value: self._stand_ins.setdefault(value, f"<{kind}-{len(self._stand_ins) + 1}>")
        )

    def restore(self, text: str) -> str:
        values = {stand_in: value for value, stand_in in self._stand_ins.items()}
        return _STAND_IN.sub(lambda found: values.get(found[0], found[0]), text)


def _replace(text: str, stand_in: Callable[[str, str], str]) -> str:
    pieces, done = [], 0
    for found in _PERSONAL.finditer(text.translate(_HALF_WIDTH)):
        pieces += [text[done : found.start()], stand_in(str(found.lastgroup), text[found.start() : found.end()])]
        done = found.end()
    return "".join([*pieces, text[done:]])
