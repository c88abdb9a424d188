"""A reader gets what they would get had the hidden text never been ingested."""

import random

import pytest
import yaml

from citewell import KnowledgeBase, Query, Question
from citewell.settings import Settings
from tests.support import Folder, person

ROLES = ["hr", "finance", "legal"]
THINGS = ["laptop", "hotel", "bonus", "taxi", "badge", "年假", "发票", "奖金", "QX-11", "QX-12"]
FORMS = [
    "The {0} is approved within {2} days, unless the {1} is missing.",
    "Claim the {0} with the {1}. The limit is {2} a month.",
    "申请{0}应提前{2}天，并附上{1}。",
    "{0}的上限为{2}元。{1}另行审批。",
]
ASKED = ["What is the limit for the {0}?", "{0}要提前几天申请？", "{0} {1}", "Who approves the {0} and the {1}?"]


def invent(chance):
    """Files by name, each a list of (heading, text); and rules, each (file, heading or None, roles)."""

    def clause(number):
        return f"Topic {number}", chance.choice(FORMS).format(*chance.sample(THINGS, 2), number)

    numbers = iter(chance.sample(range(100, 999), 96))
    files = {
        f"{name}.md": [clause(next(numbers)) for _ in range(16)] for name in ("ash", "elm", "fir", "oak", "yew", "ivy")
    }
    rules = [(name, None, chance.sample(ROLES, 2)) for name in chance.sample(list(files), 2)]
    for name, clauses in files.items():
        rules += [
            (name, heading, chance.sample(ROLES, chance.randint(1, 2))) for heading, _ in chance.sample(clauses, 4)
        ]
    return files, rules


def ingested(path, files, rules):
    path.mkdir()
    folder = Folder(path / "docs")
    for name, clauses in files.items():
        folder.write(name, f"# The {name[:3]} book\n\n" + "\n\n".join(f"## {h}\n\n{text}" for h, text in clauses))
    access = [{"path": name, "roles": roles} | ({"sections": [h]} if h else {}) for name, h, roles in rules]
    folder.rules(yaml.safe_dump({"access": access}))
    kb = KnowledgeBase(Settings(data=path / "data", exact_search=True))
    report = kb.ingest(folder.path)
    assert not (report.failed or report.held)
    return kb


@pytest.mark.parametrize("seed", range(4))
def test_results_scores_and_answers_equal_those_of_an_index_without_it(tmp_path, seed):
    chance = random.Random(seed)
    files, rules = invent(chance)
    roles = chance.sample(ROLES, seed % 3)
    closed = {(name, heading) for name, heading, allowed in rules if not set(allowed) & set(roles)}
    assert closed
    visible = {
        name: [clause for clause in clauses if (name, clause[0]) not in closed]
        for name, clauses in files.items()
        if (name, None) not in closed
    }
    with ingested(tmp_path / "all", files, rules) as whole, ingested(tmp_path / "visible", visible, []) as part:
        for rerank in (True, False) * 4:
            text, earlier = (chance.choice(ASKED).format(*chance.sample(THINGS, 2)) for _ in range(2))
            history = [{"role": "user", "content": earlier}] * (chance.randint(0, 1) if rerank else 5)
            query = Query(query=text, history=history, limit=50, min_score=0, rerank=rerank)
            ours, theirs = (kb.search(query, reader=person(*roles)) for kb in (whole, part))
            assert [p.model_dump(exclude={"score"}) for p in ours] == [p.model_dump(exclude={"score"}) for p in theirs]
            assert [p.score for p in ours] == pytest.approx([p.score for p in theirs], abs=2e-4)
            ours, theirs = (
                kb.ask(Question(question=text, history=history), reader=person(*roles)) for kb in (whole, part)
            )
            assert (ours.status, ours.text, ours.citations) == (theirs.status, theirs.text, theirs.citations)
