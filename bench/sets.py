"""Question sets: a folder with `docs/` and `questions.jsonl`, beside the scorer `score.py` that defines the figures."""

import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType


def scorer_beside(question_set: Path) -> ModuleType:
    sys.dont_write_bytecode = True  # The folder is not ours.
    sys.path.insert(0, str(question_set.resolve().parent))
    return import_module("score")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
