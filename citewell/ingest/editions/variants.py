"""Tells an edition that was saved under another name from a variant for another place, product or kind of staff."""

import re
from itertools import pairwise

from citewell.ingest.editions.names import stem, without_marks
from citewell.text.folding import HAN, fold, squash

_WORD = re.compile(rf"[{HAN}]+|[^\W\d_{HAN}]{{2,}}")
_SAYS_NOTHING = re.compile(
    r"(?<![a-z])(?:scan(?:ned)?|doc(?:ument)?|file|img|image|untitled|attachment|download|export|signed)(?![a-z])"
    r"|\b(?=\w*\d)[\da-f]{8,}\b|附件|扫描件?|新建|文档|文件|未命名|盖章"
)
_WHOSE = re.compile(
    r"北京|上海|天津|重庆|广[州东西]|深圳|杭州|南京|苏州|成都|武汉|西安|香港|澳门|台[湾北]|华[东南北中]|海外|国内|国际"
    r"|总部|[分子]公司|工厂|门店|实习|外包|兼职|高管|销售|研发"
    r"|\b(?:beijing|shanghai|tianjin|chongqing|guangzhou|shenzhen|hangzhou|nanjing|suzhou|chengdu|wuhan|hong ?kong"
    r"|china|taiwan|japan|tokyo|singapore|india|australia|canada|germany|berlin|france|paris|london|new york"
    r"|uk|usa|eu|europe|emea|apac|americas|north|south|east|west|domestic|international"
    r"|contractors?|interns?|executives?|managers|sales|engineering|factory|part-time)\b"
)
_SCOPE = re.compile(r"(?:适用于|适用范围:?|\bappl(?:y|ies) (?:only )?to |\bcovers )([^。.;\n]+)")


def names_say_they_differ(path: str, body: str, other_path: str, other_body: str) -> bool:
    """`body` is the folded text. `printers.md` and `scanners.md` differ if each word stands in its own text alone."""
    name, other = _name(path), _name(other_path)
    if set(_WHOSE.findall(name)) != set(_WHOSE.findall(other)):
        return True
    ours, theirs = _words(name), _words(other)
    return any((word in body) != (word in other_body) for word in ours ^ theirs)


def names_are_related(path: str, other_path: str) -> bool:
    """Names that share a word and still differ were made to tell two documents apart."""
    return not _words(_name(path)).isdisjoint(_words(_name(other_path)))


def have_one_scope(body: str, other_body: str) -> bool:
    """Whether both say the same of whom they apply to, and speak of the same places and kinds of staff."""
    return _scope(body) == _scope(other_body) and not _trade_places(body, other_body)


def _scope(body: str) -> str:
    return squash(found[1]) if (found := _SCOPE.search(body)) else ""


def _trade_places(body: str, other_body: str) -> bool:
    ours, theirs = set(_WHOSE.findall(body)), set(_WHOSE.findall(other_body))
    return bool(ours - theirs and theirs - ours)


def _name(path: str) -> str:
    return _SAYS_NOTHING.sub(" ", without_marks(fold(stem(path))))


def _words(name: str) -> set[str]:
    """Of Chinese, each two characters in a row."""
    runs = _WORD.findall(name)
    return {word for run in runs for word in (map("".join, pairwise(run)) if re.match(f"[{HAN}]", run) else [run])}
