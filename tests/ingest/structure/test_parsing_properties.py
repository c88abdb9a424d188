"""Seeded properties of the whole parser, on generated documents and on noise."""

import itertools
import random
import re
import textwrap
from typing import get_args

import pytest

from citewell.domain import Kind
from citewell.errors import CitewellError
from citewell.ingest.readers.numerals import spell
from citewell.text.folding import units

ENGLISH = units("staff claim the travel costs of each trip within thirty days and managers check every receipt")
CHINESE = "员工应当在出差结束后提交报销单据并由部门主管审核签字"
FRAGMENTS = [
    *("第一条 ", "第二条", "第三章 ", "第1节", "附件1 ", "一、", "二、", "（一）", "1. ", "2. ", "3 ", "1.1 ", "1.2\t"),
    *("1.1.1 ", "2.0 ", "(a) ", "(i) ", "(b) ", "① ", "Article IV ", "Part A ", "Step 1: ", "- ", "• ", "# ", "## "),
    *("> ", "Q: ", "A: ", "原因：", "处理：", "故障代码：", "Cause: ", "但", "However, ", "CAPITAL WORDS", "Contents"),
    *("目录", "......3", *"。.：:?，,;\t- ", "    ", "|", "|-|-|", "---", "===", "**", "`", *"\n" * 4, *["\n\n"] * 3),
    *("word " * 150, "字" * 300, "Some Words ", "and then ", "若干文字"),
]
HOSTILE = ['"', "```", "<!--", "-->", "<div>", "<table>", "[", "](", ")", "~~", *"\xad\u2028\x0c\u200b²٣⒈"]


def noise(rng, fragments):
    """Each serial word occurs once, so that it can be traced."""
    serials = (f" w{number}x " for number in itertools.count())
    return "".join(next(serials) if rng.random() < 0.25 else rng.choice(fragments) for _ in range(rng.randint(1, 150)))


def english_clauses(rng):
    def sentence():
        words = rng.choices(ENGLISH, k=rng.randint(6, 16))
        if rng.random() < 0.5:
            number = f"{rng.randint(1, 3)}.{rng.randint(1, 4)}"
            words.insert(
                rng.randint(2, 5), rng.choice([f"under clause {number}", f"{number} mm", "under Article 2 of it"])
            )
        return " ".join(words).capitalize() + "."

    labels = [f"{part}.{clause}" for part in range(1, 4) for clause in range(1, rng.randint(2, 5))]
    return {label: " ".join([label, *(sentence() for _ in range(rng.randint(1, 5)))]) for label in labels}


def chinese_clauses(rng):
    def article(number):
        return f"第{spell(number, 'chineseCounting')}条"

    def sentence():
        reference = rng.choice(["", f"依照{article(rng.randint(1, 12))}{rng.choice(['规定的', '执行', '、'])}"])
        return "".join(rng.choices(CHINESE, k=rng.randint(6, 30))) + reference + "有关事项。"

    labels = map(article, range(1, rng.randint(6, 12)))
    return {label: f"{label} " + "".join(sentence() for _ in range(rng.randint(1, 5))) for label in labels}


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(("write", "widths"), [(english_clauses, (40, 100)), (chinese_clauses, (18, 45))])
def test_splitting_ignores_line_wrapping(parse, write, widths, seed):
    rng = random.Random(seed)
    clauses = write(rng)
    width = rng.randint(*widths)
    wrapped = ["\n".join(cut(text, width)) for text in clauses.values()]
    for text in ("\n".join(clauses.values()), "\n".join(wrapped), "\n\n".join(wrapped)):
        assert [(p.section, p.text) for p in parse(text).passages] == list(clauses.items())


def cut(text, width):
    if text.isascii():
        return textwrap.wrap(text, width)
    return [text[start : start + width] for start in range(0, len(text), width)]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv"])
def test_no_line_vanishes(parse, name, seed):
    rng = random.Random(seed)
    for _ in range(15):
        text = "It starts here.\n\n" + noise(rng, FRAGMENTS)
        document = parse(text, name, rng.choice([None, *get_args(Kind)]))
        shown = [part for p in document.passages for part in (p.text, *p.headings)]
        kept = " ".join([document.title, *shown, *(removal.text for removal in document.removed)])
        assert set(re.findall(r"w\d+x", text)) <= set(re.findall(r"w\d+x", kept)), text


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv"])
def test_noise_gives_bounded_passages_or_a_clear_refusal(parse, name, seed):
    rng = random.Random(seed)
    for _ in range(15):
        try:
            passages = parse(noise(rng, FRAGMENTS + HOSTILE), name, rng.choice([None, *get_args(Kind)])).passages
        except CitewellError as error:
            assert error.__cause__ is None, "a reader crashed"
        else:
            assert all(p.text.strip() and len(units(p.text)) <= 600 and len(p.text) <= 4_000 for p in passages)


@pytest.mark.parametrize("seed", range(40))
def test_text_stands_beneath_exactly_the_clauses_that_hold_it(parse, seed):
    rng = random.Random(seed)
    owners = {}

    def write(path):
        label = ".".join(map(str, path))
        owners[f"w{len(owners)}x"] = {label[:end] for end in range(1, len(label) + 1, 2)}
        body = f"Staff must note w{len(owners) - 1}x in full."
        marks = rng.choice(["", "## ", "#" * (len(path) + 1) + " "])
        yield f"{marks}{label} Some Topic\n\n{body}" if len(path) == 1 or rng.random() < 0.5 else f"{label} {body}"
        yield rng.choice(
            ["", "", "It covers:\n\n1. rail fares;\n2. air fares.", "(a) By rail.\n\n(b) By air.", "WARNING"]
        )
        for part in range(1, rng.randint(1, 4) if len(path) < 3 else 0):
            yield from write((*path, part))

    passages = parse("\n\n".join(text for top in range(1, 5) for text in write((top,))), "a.md").passages
    for word, labels in owners.items():
        (passage,) = (passage for passage in passages if word in passage.text)
        assert {name.split()[0] for name in (passage.section, *passage.headings)} == labels
