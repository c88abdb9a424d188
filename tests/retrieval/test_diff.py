import random
from datetime import date

import pytest

from citewell.domain import Passage
from citewell.retrieval.diff import compare

RECEIPTS = "Keep every receipt for three years after the claim is paid."
TRAINS = "Take the train when the journey lasts under four hours."
HOTELS = "A hotel room may cost up to $300 a night in any city."
GIFTS = "Gifts from suppliers must be handed to the office manager."


def passage(section, text):
    return Passage(
        id=text,
        document="a.md",
        title="A",
        section=section,
        headings=(),
        page=None,
        text=text,
        updated=date(2026, 1, 1),
    )


def numbered(*texts):
    return [passage(f"第{number}条", f"第{number}条 {text}") for number, text in enumerate(texts, 1)]


def prose(*texts):
    return [passage("Travel", text) for text in texts]


def summary(changes):
    return [(c.kind, c.old and c.old.section, c.new and c.new.section) for c in changes]


def marked(change):
    return [mark.of(change.old.text) for mark in change.old_marks], [m.of(change.new.text) for m in change.new_marks]


def test_each_kind_of_change_is_listed_in_reading_order():
    changes = compare(numbered(GIFTS, RECEIPTS, HOTELS), numbered(RECEIPTS, HOTELS.replace("300", "500"), TRAINS))
    assert summary(changes) == [
        ("removed", "第1条", None),
        ("renumbered", "第2条", "第1条"),
        ("changed", "第3条", "第2条"),
        ("added", None, "第3条"),
    ]
    assert marked(changes[2]) == (["$300"], ["$500"])


@pytest.mark.parametrize(
    ("old", "new", "figures"),
    [
        ("通讯费每月不超过300元。", "通讯费每月不超过500元。", ["300 → 500"]),
        ("每年可以报销两次体检费。", "每年可以报销一次体检费。", ["两 → 一"]),
        ("应当在三十日内付款。", "应当在六十日内付款。", ["三十 → 六十"]),
        ("Claim twice a year, up to 1,000.", "Claim once a year, up to 1,500.", ["twice → once", "1,000 → 1,500"]),
        ("Shares stop after 10 years.", "Shares stop after 6 years. On day 10 you get a gift.", ["10 → 6"]),
        ("Keep a gap of 1.5 mm.", "Keep a gap of 15 mm.", ["1.5 → 15"]),
        ("Store it at -5 degrees.", "Store it at 5 degrees.", ["-5 → 5"]),
        ("审批按照第九条执行。", "审批按照第十条执行。", []),
        ("Staff may fly business class.", "Staff may not fly business class.", []),
    ],
)
def test_changed_figures_are_called_out(old, new, figures):
    [change] = compare(numbered(old), numbered(new))
    assert (change.kind, [str(figure) for figure in change.figures]) == ("changed", figures)


def test_typography_is_no_change():
    assert compare(numbered("每月不超過１０００元，憑票報銷。"), numbered("每月不超过 1,000 元,\n凭票报销")) == []


def test_differently_packed_prose_is_no_change():
    assert (
        compare(prose(f"{RECEIPTS} {TRAINS}", f"{HOTELS} {GIFTS}"), prose(RECEIPTS, f"{TRAINS} {HOTELS}", GIFTS)) == []
    )


def test_short_and_repeated_sentences_move_with_their_neighbours():
    old = prose(f"{RECEIPTS} No exceptions.", f"{TRAINS} No exceptions. {GIFTS}")
    assert compare(old, prose(RECEIPTS, f"No exceptions. {TRAINS}", f"No exceptions. {GIFTS}")) == []


def test_a_clause_that_grew_threefold_is_changed():
    grown = (
        f"{RECEIPTS[:-1]}, whether on paper or as a scan, in the folder that Finance has set up for your department."
    )
    assert summary(compare(numbered(RECEIPTS), numbered(grown))) == [("changed", "第1条", "第1条")]


def test_an_edit_in_repacked_prose_marks_only_its_own_words():
    dearer = HOTELS.replace("300", "500")
    [change] = compare(prose(f"{RECEIPTS} {TRAINS}", f"{HOTELS} {GIFTS}"), prose(RECEIPTS, f"{TRAINS} {dearer}", GIFTS))
    assert marked(change) == (["$300"], ["$500"])


def test_a_split_or_merged_clause_is_neither_added_nor_removed():
    whole, parts = numbered(f"{RECEIPTS} {TRAINS} {GIFTS}"), numbered(f"{RECEIPTS} {TRAINS}", GIFTS)
    assert summary(compare(whole, parts)) == [("renumbered", "第1条", "第2条")]
    assert summary(compare(parts, whole)) == [("renumbered", "第2条", "第1条")]
    assert compare(whole, parts)[0].partial


def test_a_header_repeated_by_splitting_a_table_is_no_change():
    header, rows = "City | Limit", ["Beijing and Shanghai | 600 a night", "Every other city | 350 a night"]
    assert compare(prose("\n".join([header, *rows])), prose(*(f"{header}\n{row}" for row in rows))) == []


def test_a_shared_stock_sentence_does_not_tie_unrelated_clauses():
    stock = "Breaches lead to a warning."
    old, new = (numbered(f"{RECEIPTS} {stock}", f"{text} {stock}") for text in (TRAINS, GIFTS))
    assert summary(compare(old, new[::-1])) == [("added", None, "第2条"), ("removed", "第2条", None)]


def test_figures_swapped_between_headings_are_changes():
    def notice(*days):
        return [passage(who, f"Give {n} days of notice.") for who, n in zip(["Staff", "Interns"], days, strict=True)]

    changes = compare(notice(30, 14), notice(14, 30))
    assert [(c.new.section, str(c.figures[0])) for c in changes] == [("Staff", "30 → 14"), ("Interns", "14 → 30")]


def test_figures_swapped_between_numbered_clauses_are_changes():
    def limits(*amounts):
        return numbered(
            *(f"{rule} The most you may claim is {n}." for rule, n in zip([TRAINS, GIFTS], amounts, strict=True))
        )

    assert [str(change.figures[0]) for change in compare(limits(30, 14), limits(14, 30))] == ["30 → 14", "14 → 30"]


def test_a_section_rewritten_under_its_heading_is_changed():
    assert summary(compare(prose(RECEIPTS), prose(GIFTS))) == [("changed", "Travel", "Travel")]


def test_an_empty_side():
    assert summary(compare([], numbered(GIFTS))) == [("added", None, "第1条")]
    assert summary(compare(numbered(GIFTS), [])) == [("removed", "第1条", None)]


class Drafter:
    """Writes and amends clauses from a small vocabulary in which, as in real rules, a few words are everywhere."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        chinese = seed % 2
        self.gap, self.stop = ("", "。") if chinese else (" ", ". ")
        self.vocabulary = [chr(0x6C34 + n) if chinese else f"W{n}x" for n in range(300)]

    def words(self, count):
        return self.chance.choices(self.vocabulary, [1 / (rank + 3) for rank in range(300)], k=count)

    def clause(self):
        return [self.words(self.chance.randint(8, 25)) for _ in range(self.chance.randint(1, 4))]

    def reworded(self, clause):
        *kept, last = clause
        at = self.chance.randrange(len(last))
        reworded = [*kept, [*last[:at], str(self.chance.randint(1, 999)), *self.words(1), *last[at + 2 :]]]
        return self.chance.choice([reworded, reworded, [*clause, self.words(10)], kept or reworded])

    def amended(self, clauses):
        """(old number or None, new wording) for each clause of the next edition."""
        edition = []
        for number, clause in enumerate(clauses, 1):
            fate = self.chance.random()
            if fate > 0.1:
                edition.append((number, self.reworded(clause) if fate < 0.35 else clause))
            if self.chance.random() < 0.1:
                edition.append((None, self.clause()))
        edition.insert(self.chance.randrange(len(edition)), edition.pop())
        return edition

    def passages(self, clauses):
        return numbered(*("".join(self.gap.join(sentence) + self.stop for sentence in clause) for clause in clauses))


def edits_made(old, edition):
    kept = {was for was, _ in edition}
    edits = {("removed", f"第{was}条", None) for was in range(1, len(old) + 1) if was not in kept}
    for now, (was, clause) in enumerate(edition, 1):
        if was is None:
            edits.add(("added", None, f"第{now}条"))
        elif clause != old[was - 1] or was != now:
            edits.add(("changed" if clause != old[was - 1] else "renumbered", f"第{was}条", f"第{now}条"))
    return edits


def test_random_edits_are_recovered():
    made, found = set(), set()
    for seed in range(40):
        drafter = Drafter(seed)
        old = [drafter.clause() for _ in range(40)]
        edition = drafter.amended(old)
        changes = compare(drafter.passages(old), drafter.passages(clause for _, clause in edition))
        made |= {(seed, *edit) for edit in edits_made(old, edition)}
        found |= {(seed, *change) for change in summary(changes)}
    for kind in ("added", "removed", "changed", "renumbered"):
        of_kind = {edit for edit in made if edit[1] == kind}
        assert len(of_kind & found) >= 0.98 * len(of_kind) > 0, kind
    assert len(found - made) <= 0.02 * len(made)
