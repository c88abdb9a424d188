"""Runs the check of written answers over a file of labelled sentences."""

from datetime import date
from pathlib import Path

import yaml

from citewell.agents.llm.support import UnfaithfulError
from citewell.agents.llm.written import checked
from citewell.store.catalogue import Clause
from citewell.store.editions import Edition

UNFAITHFUL = ("figure", "negation", "citation", "invention")
SETS = sorted(file.stem for file in Path(__file__).with_name("sentences").glob("*.yaml"))


def clause(text, title="Handbook", key=1):
    edition = Edition(
        key, "docs", "a.md", title, "policy", "a", None, None, date(2026, 1, 1), None, False, False, False, frozenset()
    )
    return Clause(key, edition, 0, False, None, (), None, text)


def fault_in(reply, clauses, judge):
    try:
        checked(reply, clauses, judge)
    except UnfaithfulError as fault:
        return str(fault)
    return None


def verdicts(name, judge):
    """(label, sentence, fault or None) for each sentence."""
    cases = yaml.safe_load(Path(__file__).with_name("sentences").joinpath(f"{name}.yaml").read_text(encoding="utf-8"))
    for n, case in enumerate(cases):
        clauses = [clause(cases[k]["passage"], cases[k]["title"], k) for k in (n, n ^ 1)]
        for label in ("faithful", *UNFAITHFUL):
            mark = "[2]" if label == "citation" else "[1]"
            yield from ((label, each, fault_in(f"{each} {mark}", clauses, judge)) for each in case[label])
