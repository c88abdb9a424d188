"""Spells a list counter as Office shows it. Formats go by their names in ECMA-376 (ST_NumberFormat)."""

from collections.abc import Callable
from functools import partial

from citewell.text.numerals import SMALL, TENS

_DIGITS = "零一二三四五六七八九"
_LARGEST = 9_999
_ROMAN = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]
_ROMAN_VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
# HTML and OpenDocument name a format by how it starts counting.
_STARTING_WITH = {
    "": "none",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "一": "chineseCounting",
    "壹": "chineseLegalSimplified",
    "甲": "ideographTraditional",
    "子": "ideographZodiac",
    "①": "decimalEnclosedCircle",
}


def spell(number: int, number_format: str) -> str:
    if number_format == "none":
        return ""
    return _FORMATS.get(number_format, str)(number) if 0 < number <= _LARGEST else str(number)


def spell_like(number: int, first: str) -> str:
    return spell(number, _STARTING_WITH.get(first[:1], "decimal"))


def _chinese(number: int, digits: str = _DIGITS, places: str = "十百千") -> str:
    text = ""
    for digit, place in zip(f"{number:04}", (*reversed(places), ""), strict=True):
        if digit != "0":
            text += digits[int(digit)] + place
        elif not text.endswith(digits[0]):
            text += digits[0]
    text = text.strip(digits[0])
    return text[1:] if text.startswith("一十") else text


def _digit_by_digit(number: int, digits: str) -> str:
    return "".join(digits[int(digit)] for digit in str(number))


def _roman(number: int) -> str:
    text = ""
    for letters, value in zip(_ROMAN, _ROMAN_VALUES, strict=True):
        times, number = divmod(number, value)
        text += letters * times
    return text


def _letters(number: int) -> str:
    """After Z come AA, BB and CC."""
    rounds, place = divmod(number - 1, 26)
    return chr(ord("A") + place) * (rounds + 1)


def _one_of(number: int, signs: str) -> str:
    return signs[number - 1] if number <= len(signs) else str(number)


def _twenty_from(first: str) -> Callable[[int], str]:
    return partial(_one_of, signs="".join(chr(ord(first) + step) for step in range(20)))


def _english(number: int) -> str:
    if number < len(SMALL):
        return SMALL[number].capitalize()
    if number >= 100:
        return str(number)
    tens, ones = divmod(number, 10)
    return TENS[tens - 2].capitalize() + (f"-{SMALL[ones]}" if ones else "")


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


_FORMATS: dict[str, Callable[[int], str]] = {
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": _letters,
    "lowerLetter": lambda number: _letters(number).lower(),
    "ordinal": _ordinal,
    "cardinalText": _english,
    "decimalZero": "{:02}".format,
    "decimalFullWidth": partial(_digit_by_digit, digits="０１２３４５６７８９"),
    "decimalEnclosedCircle": _twenty_from("①"),
    "decimalEnclosedCircleChinese": _twenty_from("①"),
    "decimalEnclosedParen": _twenty_from("⑴"),
    "decimalEnclosedFullstop": _twenty_from("⒈"),
    "ideographEnclosedCircle": partial(_one_of, signs="㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
    "ideographTraditional": partial(_one_of, signs="甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": partial(_one_of, signs="子丑寅卯辰巳午未申酉戌亥"),
    "ideographDigital": partial(_digit_by_digit, digits="〇一二三四五六七八九"),
    "taiwaneseDigital": partial(_digit_by_digit, digits="〇一二三四五六七八九"),
    "chineseCounting": _chinese,
    "chineseCountingThousand": _chinese,
    "japaneseCounting": _chinese,
    "taiwaneseCounting": _chinese,
    "taiwaneseCountingThousand": _chinese,
    "chineseLegalSimplified": partial(_chinese, digits="零壹贰叁肆伍陆柒捌玖", places="拾佰仟"),
    "ideographLegalTraditional": partial(_chinese, digits="零壹貳參肆伍陸柒捌玖", places="拾佰仟"),
}
