"""`trace`, `replay` and `eval`."""

import json
from unittest.mock import patch

import pytest
from sqlalchemy import func, select
from typer.testing import CliRunner

from citewell.agents.review.cases import parse_cases
from citewell.agents.review.evaluation import evaluate
from citewell.api import console
from citewell.api.cli import build
from citewell.errors import InvalidRequestError
from citewell.store import tables
from tests.agents.staff import Talk, ask
from tests.support import CORPORA, bearer, run

FEE = "What does a parking space cost?"


@pytest.fixture
def set_fee(kb, folder):
    def ingest(fee):
        folder.write("parking.md", f"# Parking\n\n## 1.10 Fee\n\nA parking space costs {fee} euros a month.")
        kb.ingest(folder.path)

    ingest(40)
    return ingest


def command(kb, *args):
    with patch.object(console, "_json_wanted", False):  # It is set once for a process.
        return CliRunner().invoke(build(), [*map(str, args)], env={"CITEWELL_DATA": str(kb.settings.data)})


def events(kb):
    """But for those that record a reading of the trail."""
    with kb.store.database.read() as connection:
        return connection.scalar(select(func.count()).where(tables.events.c.kind != "audit"))


def test_a_trace_shows_each_step_with_its_input_scores_and_time(kb, set_fee):
    answer = ask(kb, FEE)
    route, search, check = json.loads(command(kb, "trace", answer.id, "--json").stdout)["steps"]
    assert (route["input"], route["outcome"], next(iter(route["scores"]))) == (FEE, "policy", "policy")
    assert answer.citations[0].passage_id in search["passages"]
    assert search["ms"] > 0
    assert check["name"] == "check"
    assert "parking.md 1.10" in command(kb, "trace", answer.id).stdout


def test_a_trace_follows_the_rule_by_which_answers_are_withheld(company, client):
    answer = ask(company, "年终奖发几个月？", "hr")

    def trace(*roles, name):
        return client.get(f"/v1/answers/{answer.id}/trace", headers=bearer(company, *roles, name=name))

    assert trace("hr", "admin", name="colleague").status_code == 404
    assert "薪酬标准" in trace("hr", "auditor", name="trusted").text
    withheld = trace("auditor", name="auditor")
    assert withheld.json()["withheld"]
    assert not any(words in withheld.text for words in ("年终奖", "薪酬", answer.citations[0].passage_id))


def test_a_replay_shows_the_difference_and_stores_no_answer(kb, set_fee):
    answer = ask(kb, FEE)
    assert "No change" in command(kb, "replay", answer.id).stdout
    set_fee(55)
    before = events(kb)
    replay = json.loads(command(kb, "replay", answer.id, "--json").stdout)
    (difference,) = replay["differences"]
    assert ("40 euros" in difference["before"], "55 euros" in difference["after"]) == (True, True)
    assert events(kb) == before


def test_a_replay_shows_no_more_than_its_reader_may_see(company):
    answer = ask(company, "年终奖发几个月？", "hr")
    assert "4个月" not in command(company, "replay", answer.id, "--json").stdout
    assert (
        "4个月" in json.loads(command(company, "replay", answer.id, "--role", "hr", "--json").stdout)["after"]["text"]
    )


def test_replaying_a_confirmation_opens_no_second_ticket(company):
    talk = Talk(company)
    for answer in (talk("三楼的打印机卡纸了，帮我报修"), talk("确认")):
        assert command(company, "replay", answer.id).exit_code == 0
    assert len(company.assistant.desk.tickets.own(talk.reader)) == 1


def test_eval_fails_on_a_regression_but_not_on_a_known_failure(kb, set_fee, tmp_path):
    cases = tmp_path / "cases.yaml"
    cases.write_text(
        f"cases:\n- {{id: fee, question: '{FEE}', section: 1.10, contains: 40 euros}}\n"
        "- {id: gym, question: 'When does the gym open?', refused: false}\n"
    )
    assert command(kb, "eval", cases).exit_code == 1
    assert command(kb, "eval", cases, "--save").exit_code == 0
    assert command(kb, "eval", cases).exit_code == 0
    set_fee(55)
    before = events(kb)
    done = run(kb.settings.data, "eval", cases, "--json")
    assert (done.returncode, json.loads(done.stdout)["regressions"]) == (1, ["fee"])
    assert events(kb) == before


def test_each_expectation_can_fail(kb, set_fee):
    wrong = "agent: fault|status: not_found|refused: true|document: x.md|section: 1.1|tool: calculator"
    expectations = [*wrong.split("|"), "contains: 41", "forbidden: EUROS"]
    cases = parse_cases("".join(f"- {{id: '{each}', question: '{FEE}', {each}}}\n" for each in expectations))
    assert evaluate(cases, kb.assistant, {}).regressions == expectations


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("cases: [", "not valid YAML"),
        ("cases: []", "no cases"),
        ("- {question: a}\n- {question: b, contain: c}", "Case 2, contain"),
        ("- {question: a}\n- {question: a}", "Two cases"),
    ],
)
def test_a_bad_file_of_cases_is_refused(text, complaint):
    with pytest.raises(InvalidRequestError, match=complaint):
        parse_cases(text)


def test_the_shipped_cases_pass(company):
    cases = parse_cases((CORPORA.parent / "examples" / "cases.yaml").read_text(encoding="utf-8"))
    evaluation = evaluate(cases, company.assistant, {})
    assert len(cases) == 100
    # Ranking is statistical, so a stray miss is borne; forbidden text never is.
    failures = {result.name: result.faults for result in evaluation.results if result.faults}
    assert len(failures) <= 2, failures
    assert not [fault for faults in failures.values() for fault in faults if fault.startswith("shows")]
