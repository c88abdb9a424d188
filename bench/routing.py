"""Measures routing on `routing.yaml`, and on any question files given, whose questions should all be searched whole.

    python bench/routing.py [QUESTIONS.jsonl ...]

Each message is asked of an empty knowledge base, and its trace is read. Exits 1 if under 95% of the messages reach
their agent, or under 98% of a file's questions reach one search with all their words.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from citewell import KnowledgeBase, Principal, Question
from citewell.agents.routing.intents import examples
from citewell.agents.trace import TracedAnswer

TARGET_RIGHT, TARGET_SEARCHED = 0.95, 0.98


def asked(kb: KnowledgeBase, question: Question) -> TracedAnswer:
    return kb.assistant.rehearse(question, reader=Principal.operator()).answer


def agent_of(answer: TracedAnswer) -> str | None:
    """The router's choice, since with no documents a comparison falls back to a plain search."""
    return "chat" if answer.status == "small_talk" else answer.steps[0].outcome


def share_right(kb: KnowledgeBase) -> float:
    labelled = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    cases = [(text, agent) for agent, texts in labelled.items() for text in texts]
    if learnt := {text for text, _ in cases} & {text for text, _ in examples()}:
        sys.exit(f"These are among the router's examples: {sorted(learnt)}")
    wrong = 0
    for text, agent in cases:
        if (chosen := agent_of(asked(kb, Question(question=text)))) != agent:
            wrong += 1
            print(f"  {agent} went to {chosen}: {text}")
    print(f"{len(cases) - wrong} of {len(cases)} messages reached their agent")
    return 1 - wrong / len(cases)


def fate(answer: TracedAnswer) -> str:
    route, *steps = answer.steps
    if answer.agent not in ("policy", "fault"):
        return answer.agent
    return "searched" if [step.input for step in steps if step.name == "search"] == [route.input] else "split"


def share_searched(kb: KnowledgeBase, file: Path) -> float:
    questions = map(Question.model_validate, map(json.loads, file.read_bytes().splitlines()))
    answers = [asked(kb, question) for question in questions]
    fates = Counter(map(fate, answers))
    compared = sum(agent_of(answer) == "compare" for answer in answers)
    print(f"{file}: {dict(fates)}; {compared} of them by way of compare")
    return fates["searched"] / len(answers)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, KnowledgeBase(data) as kb:
        right = share_right(kb)
        searched = [share_searched(kb, Path(name)) for name in sys.argv[1:]]
    sys.exit(right < TARGET_RIGHT or any(share < TARGET_SEARCHED for share in searched))


if __name__ == "__main__":
    main()
