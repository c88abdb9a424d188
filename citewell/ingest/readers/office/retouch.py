"""Retouches a file before anydoc reads it, where anydoc would otherwise show what Word does not.

anydoc counts lists correctly but prints 第七章 as 第7章, so a list level in such numerals is made to start from a huge
number that names its format, and is spelled afterwards. It also prints hidden and deleted text, so that is turned
into struck-out text, which it does report. Likewise a superscript, and nothing else, is made italic.
"""

import re

from citewell.ingest.readers.numerals import spell

# By their codes in [MS-OSHARED] 2.2.1.3.
_FORMATS = {
    5: "ordinal",
    6: "cardinalText",
    10: "ideographDigital",
    11: "japaneseCounting",
    18: "decimalEnclosedCircle",
    22: "decimalZero",
    26: "decimalEnclosedFullstop",
    27: "decimalEnclosedParen",
    28: "decimalEnclosedCircleChinese",
    29: "ideographEnclosedCircle",
    30: "ideographTraditional",
    31: "ideographZodiac",
    33: "taiwaneseCounting",
    34: "ideographLegalTraditional",
    35: "taiwaneseCountingThousand",
    36: "taiwaneseDigital",
    37: "chineseCounting",
    38: "chineseLegalSimplified",
    39: "chineseCountingThousand",
}
_MARKED = re.compile(rf"(?<!\d)2140({'|'.join(f'{code:02}' for code in _FORMATS)})(\d{{4}})(?!\d)")

# An escaped backslash is matched too, so that a path such as C:\\v is passed over.
_RTF_UNSEEN = re.compile(rb"(\\\\)|\\(?:v|deleted|striked)(?![a-z])")
_RTF_ITALIC = re.compile(rb"(\\\\)|\\i(?![a-z])\d* ?")
_RTF_RAISED = re.compile(rb"(\\\\)|\\(?:(super)|(?:nosupersub|sub)\d*)(?![a-z])")
_RTF_LISTS = re.compile(rb"(\\\\)|\\(?:listtext|pntext|ls\d+|pnlvl\w+) ?")


def marked(start: int, code: int) -> int:
    return int(f"2140{code:02}{start:04}") if code in _FORMATS and 0 <= start < 10_000 else start


def spelled(text: str) -> str:
    return _MARKED.sub(lambda found: spell(int(found[2]), _FORMATS[int(found[1])]), text)


def retouched_rtf(data: bytes) -> bytes:
    """RTF carries each list label ready printed, for readers that know nothing of lists."""
    data = _RTF_UNSEEN.sub(lambda found: found[1] or b"\\strike", data)
    data = _RTF_ITALIC.sub(lambda found: found[1] or b"\\outl0 ", data)  # A word that changes nothing.
    data = _RTF_RAISED.sub(lambda found: found[1] or (b"\\i" if found[2] else b"\\i0"), data)
    return _RTF_LISTS.sub(lambda found: found[1] or b"", data)
