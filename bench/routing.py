"""Measures the router on `routing.yaml`, and on any question files given, whose questions should all be searched.

    python bench/routing.py [QUESTIONS.jsonl ...]

Exits 1 if under 95% of the messages reach their agent, or under 98% of a file's questions reach one whole search.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from citewell import KnowledgeBase
from citewell.agents.routing.intents import Intent, examples
from citewell.agents.routing.router import FOLLOW_UPS, SEARCHING, SMALL_TALK, Router

TARGET_RIGHT, TARGET_SEARCHED = 0.95, 0.98


def share_right(router: Router) -> float:
    labelled = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    cases = [(text, agent) for agent, texts in labelled.items() for text in texts]
    if learnt := {text for text, _ in cases} & {text for text, _ in examples()}:
        sys.exit(f"These are among the router's examples: {sorted(learnt)}")
    wrong = 0
    for text, agent in cases:
        agents = ["chat" if route.intent in SMALL_TALK else route.intent.value for route in router.routes(text)]
        if agents != [agent]:
            wrong += 1
            print(f"  {agent} went to {' and '.join(agents)}: {text}")
    print(f"{len(cases) - wrong} of {len(cases)} messages reached their agent")
    return 1 - wrong / len(cases)


def fate(router: Router, question: str, *, in_dialogue: bool) -> str:
    """A follow-up is searched with its history, and so is a comparison where there is nothing to compare."""
    first, *others = router.routes(question.strip(), in_dialogue=in_dialogue)
    if others:
        return "split"
    is_searched = first.intent in (*SEARCHING, Intent.COMPARE) or (in_dialogue and first.intent in FOLLOW_UPS)
    return "searched" if is_searched else first.intent.value


def share_searched(router: Router, file: Path) -> float:
    cases = [json.loads(line) for line in file.read_bytes().splitlines()]
    fates = Counter(fate(router, case["question"], in_dialogue=bool(case.get("history"))) for case in cases)
    print(f"{file}: {dict(fates)}")
    return fates["searched"] / len(cases)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, KnowledgeBase(data) as kb:
        router = Router(kb.settings, kb.store.catalogue, kb.retriever, kb.models)
        right = share_right(router)
        searched = [share_searched(router, Path(name)) for name in sys.argv[1:]]
    sys.exit(right < TARGET_RIGHT or any(share < TARGET_SEARCHED for share in searched))


if __name__ == "__main__":
    main()
