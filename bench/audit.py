"""Times `citewell audit verify` on long trails. Exits 1 unless its time is linear and its memory bounded."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from citewell import KnowledgeBase, Principal, Question
from citewell.domain import Answer, Citation
from citewell.store.catalogue import Clause, public_id
from citewell.store.trail import search_settings

SIZES = (0, 10_000, 100_000)
CLAUSES, CITED, CHANGED_EVERY = 200, 2, 5
SLOWEST_RATIO, MOST_GROWTH_MB = 1.5, 30


def rules(edition: int) -> str:
    limits = (100 + n + edition * (n % CHANGED_EVERY == 0) for n in range(CLAUSES))
    clauses = (f"第{n}条 第{n}类费用每次报销不得超过{limit}元，须在三十日内提交。" for n, limit in enumerate(limits, 1))
    return "# 报销办法\n\n" + "\n\n".join(clauses)


def citation(n: int, clause: Clause) -> Citation:
    return Citation(**dict(clause.passage()), n=n, passage_id=public_id(clause.key), quote=clause.text[4:], start=4)


def add_answers(kb: KnowledgeBase, clauses: list[Clause], numbers: range) -> None:
    """Through the trail's own writer, in one transaction, and without a model."""
    chance = random.Random(numbers.start)
    same = {
        "question": Question(question="报销上限是多少？").model_dump(),
        "made_with": search_settings(kb.settings, None),
    }
    with kb.store.database.write() as connection:
        for number in numbers:
            cited = chance.sample(clauses, CITED)
            citations = tuple(citation(n, clause) for n, clause in enumerate(cited, 1))
            text = " ".join(f"{each.quote} [{each.n}]" for each in citations)
            answer = Answer(
                id=f"{number:032x}",
                conversation_id="c",
                agent="policy",
                status="answered",
                text=text,
                citations=citations,
            )
            details = same | {"answer": answer.model_dump(mode="json")}
            asker, keys = Principal(name=f"person {number % 500}"), [clause.key for clause in cited]
            kb.store.trail.record("answer", asker, details, ref=answer.id, passage_keys=keys, connection=connection)


def verify(data: Path, answers: int) -> tuple[float, float]:
    """The real command's CPU seconds and peak megabytes."""
    # A small go-between starts it, because a child's peak counts that of the process which it was forked from.
    measuring = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-c", measuring, str(Path(sys.executable).with_name("citewell")), "audit", "verify"]
    environment = os.environ | {"CITEWELL_DATA": str(data)}
    done = subprocess.run([*command, "--json"], env=environment, check=True, stdout=subprocess.PIPE)
    found, used = done.stdout.splitlines()
    if json.loads(found)["citations"] != CITED * answers:
        sys.exit("Not every citation was checked.")
    seconds, kilobytes = map(float, used.split())
    return seconds, kilobytes / 1_024


def main() -> None:
    seconds, megabytes = {}, {}
    with TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "data")) as kb:
        (folder := Path(scratch, "documents")).mkdir()
        (folder / "rules.md").write_text(rules(0), encoding="utf-8")
        kb.ingest(folder)
        scope = kb.store.catalogue.snapshot().scope(Principal.operator())
        clauses = kb.store.catalogue.clauses_of(scope.editions()[0], scope)
        (folder / "rules.md").write_text(rules(1), encoding="utf-8")
        kb.ingest(folder)
        for have, size in zip((0, *SIZES), SIZES, strict=False):
            add_answers(kb, clauses, range(have, size))
            seconds[size], megabytes[size] = verify(kb.settings.data, size)
            print(f"{size:>7,} answers: {seconds[size]:5.2f} s of CPU, {megabytes[size]:4.0f} MB at most", flush=True)
    _, small, large = SIZES
    ratio = ((seconds[large] - seconds[0]) / large) / ((seconds[small] - seconds[0]) / small)
    print(f"An answer takes {ratio:.2f} times as long among {large:,} as among {small:,}.")
    sys.exit(ratio > SLOWEST_RATIO or megabytes[large] - megabytes[small] > MOST_GROWTH_MB)


if __name__ == "__main__":
    main()
