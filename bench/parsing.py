"""Parses files of two sizes, ten times apart. Exits 1 if time or memory grows clearly faster than the file."""

import csv
import multiprocessing
import random
import resource
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

from citewell.ingest.parse import parse_file

GROWTH, MOST_GROWTH = 10, 14
LINES_PER_PAGE = 45
WORDS = ["staff", "claim", "the", "travel", "costs", "within", "thirty", "days", "and", "managers", "check", "receipts"]


def sentence(chance: random.Random) -> str:
    return " ".join(chance.choices(WORDS, k=chance.randint(8, 20))).capitalize() + "."


def policy_lines() -> Iterator[str]:
    chance = random.Random(0)
    for chapter in range(1, 1_000):
        yield f"Chapter {chapter} Expenses"
        for clause in range(1, 61):
            yield from textwrap.wrap(" ".join([f"{chapter}.{clause}", *(sentence(chance) for _ in range(4))]), 90)


def fault_rows(count: int) -> Iterator[list[str]]:
    chance = random.Random(0)
    yield ["Fault code", "Symptom", "Cause", "Remedy"]
    for number in range(count):
        yield [f"E{number}", sentence(chance), sentence(chance), sentence(chance)]


def write_pdf(path: Path, pages: int) -> None:
    canvas, lines = Canvas(str(path)), policy_lines()
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(60, 810, "Expense policy")
        canvas.drawString(280, 30, f"Page {page}")
        for row in range(LINES_PER_PAGE):
            canvas.drawString(60, 760 - 15 * row, next(lines))
        canvas.showPage()
    canvas.save()


def write_csv(path: Path, rows: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(fault_rows(rows))


def write_sheet(path: Path, rows: int) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in fault_rows(rows):
        sheet.append(row)
    book.save(path)


def write_unbroken(path: Path, characters: int) -> None:
    path.write_text("字" * characters, encoding="utf-8")


CASES: list[tuple[str, str, int, Callable[[Path, int], None]]] = [
    (".pdf", "pages", 200, write_pdf),
    (".csv", "rows", 10_000, write_csv),
    (".xlsx", "rows", 10_000, write_sheet),
    (".txt", "characters, no punctuation", 500_000, write_unbroken),
]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(warm_up: Path, path: Path) -> tuple[int, float, float]:
    """Passages, CPU seconds, and megabytes above what the loaded libraries take."""
    parse_file(warm_up)
    memory, start = peak_megabytes(), time.process_time()
    passages = len(parse_file(path).passages)
    return passages, time.process_time() - start, peak_megabytes() - memory


def run(folder: Path, suffix: str, unit: str, size: int, write: Callable[[Path, int], None]) -> tuple[float, float]:
    warm_up, path = folder / f"small{suffix}", folder / f"large{suffix}"
    # A fresh process for each job, so that no peak is inherited.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        pool.starmap(write, [(warm_up, 3), (path, size)])
        passages, seconds, megabytes = pool.apply(measure, (warm_up, path))
    print(f"{suffix:5} {size:>9,} {unit:26} {passages:>7,} passages {seconds:6.2f} s {megabytes:5.0f} MB")
    return seconds, megabytes


def main() -> int:
    too_steep = False
    with tempfile.TemporaryDirectory() as folder:
        for suffix, unit, size, write in CASES:
            small, large = (run(Path(folder), suffix, unit, count, write) for count in (size, GROWTH * size))
            seconds, megabytes = large[0] / small[0], large[1] / max(small[1], 5)
            print(f"      {GROWTH} times the size: {seconds:.1f} times the time, {megabytes:.1f} times the memory")
            too_steep |= max(seconds, megabytes) > MOST_GROWTH
    return int(too_steep)


if __name__ == "__main__":
    sys.exit(main())
