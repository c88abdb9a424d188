"""Times the comparison of two long editions. Exits 1 if 1,000 clauses take 2 s or more."""

import random
import sys
import time
from datetime import date

from citewell.domain import Passage
from citewell.retrieval.diff import compare

TARGET_CLAUSES, TARGET_SECONDS = 1_000, 2.0
VOCABULARY = [chr(0x6C34 + rank) for rank in range(800)]
FREQUENCIES = [1 / (rank + 3) for rank in range(len(VOCABULARY))]


def sentence(chance: random.Random) -> str:
    return "".join(chance.choices(VOCABULARY, FREQUENCIES, k=chance.randint(20, 45))) + f"{chance.randint(1, 999)}元。"


def amended(clauses: list[list[str]], share: float, chance: random.Random) -> list[list[str]]:
    """Rewrites one sentence in that share of the clauses, and renumbers them all."""
    reworded = [[*clause[1:], sentence(chance)] if chance.random() < share else clause for clause in clauses]
    return [[sentence(chance)], *reworded[:-1]]


def edition(clauses: list[list[str]]) -> list[Passage]:
    common = {"document": "rules.md", "title": "Rules", "headings": (), "page": None, "updated": date(2026, 1, 1)}
    return [
        Passage.model_validate({"id": str(n), "section": f"第{n}条", "text": f"第{n}条 {''.join(clause)}", **common})
        for n, clause in enumerate(clauses, 1)
    ]


def seconds(count: int, share: float) -> float:
    chance = random.Random(count)
    clauses = [[sentence(chance) for _ in range(3)] for _ in range(count)]
    old, new = edition(clauses), edition(amended(clauses, share, chance))
    started = time.process_time()
    compare(old, new)
    return time.process_time() - started


def main() -> None:
    timings = {(count, share): seconds(count, share) for count in (TARGET_CLAUSES, 10_000) for share in (0.2, 1.0)}
    for (count, share), taken in timings.items():
        print(f"{count:>5} clauses, {share:4.0%} reworded: {taken:5.2f} s of CPU")
    sys.exit(any(taken >= TARGET_SECONDS for (count, _), taken in timings.items() if count == TARGET_CLAUSES))


if __name__ == "__main__":
    main()
