"""Reads what may be a label at the start of a line. Whether it is one depends on the lines around it."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum

from citewell.ingest.readers.numerals import spell
from citewell.text.folding import HAN

DOTTED, NUMBER, BULLET, STEP = "1.1", "1.", "•", "step"
PARENT_STYLES = (NUMBER, "A.", "I.", "一、")  # Items that may have dotted parts.


class Rank(IntEnum):
    """A lower rank holds a higher one. Articles and items nest among themselves in whatever order they come."""

    APPENDIX = 0
    BOOK = 1
    SUB_BOOK = 2
    CHAPTER = 3
    SUBCHAPTER = 4
    ARTICLE = 5
    ITEM = 6


@dataclass(frozen=True, slots=True)
class Label:
    """`style` is shared by the labels of one sequence, and `path` is the place in it: (4, 2) for 4.2."""

    printed: str
    style: str
    path: tuple[int | str, ...]
    rank: Rank

    @property
    def number(self) -> int:
        """The outermost number: 4 for 4.2."""
        return self.path[0] if self.path and isinstance(self.path[0], int) else 0

    @property
    def is_division(self) -> bool:
        return self.rank < Rank.ARTICLE

    @property
    def is_first(self) -> bool:
        return all(step in (0, 1) for step in self.path)

    def follows(self, earlier: "Label") -> bool:
        """Whether nothing is missing between the two: 4.2 is followed by 4.2.1, 4.3 and 5.1."""
        if self.style != earlier.style:
            return False
        shared = _shared_length(self.path, earlier.path)
        rest = self.path[shared:]
        if rest and shared < len(earlier.path):
            before = earlier.path[shared]
            return isinstance(before, int) and rest[0] == before + 1 and all(step in (0, 1) for step in rest[1:])
        return bool(rest) and all(step in (0, 1) for step in rest)

    def is_part_of(self, other: "Label") -> bool:
        """By number: 4.2 is part of 4, of Article IV and of 第四章."""
        extends = len(self.path) > len(other.path) and self.path[: len(other.path)] == other.path
        return extends and self.style == DOTTED and (other.rank < Rank.ITEM or other.style in PARENT_STYLES)


_RANKS = {
    word: rank
    for rank, words in {
        Rank.APPENDIX: "附件 附录 附表 appendix annex schedule exhibit attachment app",
        Rank.BOOK: "编 篇 部分 卷",
        Rank.SUB_BOOK: "分编",
        Rank.CHAPTER: "章 book title part chapter",
        Rank.SUBCHAPTER: "节 subpart subchapter division",
        Rank.ARTICLE: "条 点 article section clause rule regulation §",
        Rank.ITEM: "步 步骤 step",
    }.items()
    for word in words.split()
}
_SPELLINGS = {
    "條": "条",
    "節": "节",
    "編": "编",
    "分編": "分编",
    "點": "点",
    "附錄": "附录",
    "art.": "article",
    "sec.": "section",
}
_DIGITS = {
    digit: value
    for digits in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖", "○壹貳參肆伍陸柒捌玖")
    for value, digit in enumerate(digits)
}
_PLACES = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_ENGLISH = [spell(number, "cardinalText").lower() for number in range(1, 21)]

_HAN_NUMBER = f"[{''.join(_DIGITS)}{''.join(_PLACES)}]{{1,9}}"
_COUNT = rf"(?:{_HAN_NUMBER}|\d{{1,4}})"
_ENDS = rf"(?=$|[\s:：、)）\-–—{HAN}])"
_CASES = (str.title, str.upper)
_WORDS = "|".join(re.escape(case(word)) for word in [*_RANKS, *_SPELLINGS] if word.isascii() for case in _CASES)
_SPELLED = f"(?ai:{'|'.join(_ENGLISH)})"
_DOTTED_COUNT = r"\d{1,4}(?:\.\d{1,4}){0,5}"

_CHINESE = re.compile(
    rf"第 ?(?P<number>{_HAN_NUMBER}|{_DOTTED_COUNT}) ?(?:- ?(?P<dashed>\d{{1,2}}) ?)?"
    r"(?P<word>分[编編]|部分|[编編篇卷章节節条條点點步])"
    rf"(?: ?之 ?(?P<added>{_HAN_NUMBER}(?![{HAN}])|[一二三四五六七八九]|\d{{1,2}}))?"
)
_CHINESE_WORD = re.compile(rf"(?P<word>附[件录錄表]|步[骤驟]) ?(?P<number>{_COUNT}|[A-ZＡ-Ｚ])(?![\d.A-Za-z]\d){_ENDS}")
_ENGLISH_WORD = re.compile(
    rf"(?P<word>{_WORDS}|§) ?(?P<number>{_DOTTED_COUNT}|(?<= )(?:[IVXL]{{1,7}}|[A-Z]|{_SPELLED}))"
    rf"(?P<added>(?<=\d)[A-Z])?(?=\.?{_ENDS})"
)
# Rulebooks set a label off with a tab, and then it may hold words too: "3.2.Guidance.1.", "Part 4.9.(2)".
_TABBED = re.compile(
    r"(?:[A-Z][a-z]+ (?=\d))?(?P<number>(?:[A-Z]{0,8}\d{1,3}|[A-Z]{1,8})\.(?:[\d(]|[A-Za-z]+\b)[^\t]{0,90}?) *(?=\t)"
)
_DOTTED = re.compile(
    rf"(?P<number>(?:[A-Z]?\d{{1,3}}|[A-Z])(?:[.．]\d{{1,3}}){{1,6}})(?P<added>\(\w{{1,4}}\))?(?=[.．]?{_ENDS})"
)
_ITEM_NUMBER = rf"(?P<number>\d{{1,3}}|{_HAN_NUMBER}|[ivx]{{1,6}}|[IVX]{{1,6}}|[A-Za-z])"
_ITEM_DOT = rf"[.．](?=$|[\s{HAN}“《【]|(?<=\d.)[A-Z][a-z])|(?<=\D)．"
_ITEM = re.compile(rf"(?P<open>[(（] ?)?{_ITEM_NUMBER}(?P<close>(?(open) ?[)）]|(?:[)）、]|{_ITEM_DOT})))")
_BARE = re.compile(rf"\d{{1,2}}(?=\t|\s+[A-Z{HAN}])")
_BARE_IN_HEADING = re.compile(rf"\d{{1,2}}(?=\s+[^\W\d]|[{HAN}])")
_ENCLOSED = re.compile("[①-⒛㈠-㈩❶-❿]")
_BULLET = re.compile(r"[•●○◦▪■□◆◇▶►➢➤✓✔√※‣⁃\ue000-\uf8ff]|[-*+–—·]{1,2}(?=\s)|o(?=\t)")


def read_label(text: str, *, in_heading: bool = False) -> Label | None:
    if "\t" in text and (found := _TABBED.match(text)):
        return _dotted(found[0].rstrip(". "), found["number"])
    if found := _CHINESE.match(text) or _CHINESE_WORD.match(text) or _ENGLISH_WORD.match(text):
        return _worded(found)
    if found := _ITEM.match(text):
        return _item(found)
    if found := _DOTTED.match(text):
        return _dotted(found[0], found["number"], found["added"])
    if found := (_BARE_IN_HEADING if in_heading else _BARE).match(text):
        return Label(found[0], NUMBER, (int(found[0]),), Rank.ITEM)
    if found := _ENCLOSED.match(text):
        return Label(found[0], "①", (int(unicodedata.numeric(found[0])),), Rank.ITEM)
    found = _BULLET.match(text)
    return Label(found[0], BULLET, (), Rank.ITEM) if found else None


def as_letter(label: Label) -> Label:
    """The other reading of (i), (v) and (x)."""
    style = label.style.replace("i", "a").replace("I", "A")
    return Label(label.printed, style, (_letter(label.printed.strip("(（)）.．、 ")),), label.rank)


def _worded(found: re.Match[str]) -> Label:
    parts = found.groupdict()
    word = _SPELLINGS.get(parts["word"].lower(), parts["word"].lower()).replace("驟", "骤")
    if "." in parts["number"]:
        return _dotted(found[0], parts["number"], parts.get("added"))
    path = tuple(_value(number) for number in (parts["number"], parts.get("dashed") or parts.get("added")) if number)
    return Label(found[0], STEP if _RANKS[word] is Rank.ITEM else word, path, _RANKS[word])


def _dotted(printed: str, number: str, added: str | None = None) -> Label:
    steps = filter(None, [*re.split("[.．]", number), added])
    path = [_value(step) if step.isdecimal() or re.fullmatch("[A-Z]", step) else step for step in steps]
    if len(path) == 2 and path[1] == 0:  # "4.0" heads 4.1 and 4.2.
        return Label(printed, DOTTED, (path[0],), Rank.ARTICLE)
    return Label(printed, DOTTED, tuple(path), Rank.ARTICLE)


def _item(found: re.Match[str]) -> Label:
    number = found["number"]
    if number.isdecimal():
        sample = "1"
    elif not number.isascii():
        sample = "一" if number[0] in "一二三四五六七八九十" else "壹"
    else:
        sample = "i" if number[0].lower() in "ivx" else "a"
        sample = sample.upper() if number.isupper() else sample
    if found["open"] or found["close"] in ")）":
        style = f"({sample})" if found["open"] else f"{sample})"
    else:
        style = f"{sample}." if sample.isascii() else f"{sample}、"
    return Label(found[0].rstrip(".．") if sample == "1" else found[0], style, (_value(number),), Rank.ITEM)


def _value(number: str) -> int:
    lower = unicodedata.normalize("NFKC", number).lower()
    if number.isdecimal():
        return int(number)
    if not lower.isascii():
        return _chinese_value(number)
    if lower in _ENGLISH:
        return _ENGLISH.index(lower) + 1
    if len(lower) == 1 and lower not in "ivx":
        return _letter(lower)
    values = [_ROMAN[letter] for letter in lower]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _letter(letter: str) -> int:
    return ord(letter.lower()) - ord("a") + 1


def _chinese_value(number: str) -> int:
    """Both 一百零一 and 一〇一."""
    total = digits = 0
    for character in number:
        if character in _PLACES:
            total, digits = total + (digits or 1) * _PLACES[character], 0
        else:
            digits = digits * 10 + _DIGITS[character]
    return total + digits


def _shared_length(one: tuple[int | str, ...], other: tuple[int | str, ...]) -> int:
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)
