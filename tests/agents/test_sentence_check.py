"""The check of written answers, on model-labelled sentences and on the shapes that replies take."""

import pytest

from citewell.agents.llm.support import Judge
from citewell.agents.llm.written import checked
from citewell.retrieval.models import Models
from citewell.settings import Settings
from tests.agents.labelled_sentences import SETS, clause, fault_in, verdicts


@pytest.fixture(scope="module")
def judge():
    return Judge(Models(Settings()), Settings().embedder)


@pytest.mark.parametrize("name", SETS)
def test_unfaithful_sentences_are_stopped_and_paraphrases_pass(judge, name):
    judged = list(verdicts(name, judge))
    refused = [(sentence, fault) for label, sentence, fault in judged if label == "faithful" and fault]
    missed = [sentence for label, sentence, fault in judged if label != "faithful" and not fault]
    assert sum(label == "faithful" for label, *_ in judged) == 100 == len(judged) / 2
    assert len(missed) <= 5, missed
    assert len(refused) <= 10, refused


@pytest.mark.parametrize(
    "reply",
    [
        "A permit costs £30 a month [2].",
        "A permit costs £30 a month.[2]",
        "Yes, a permit costs **£30** a month【2】.",
        "According to [2], a permit costs £30 a month.",
    ],
)
def test_marks_are_read_in_any_usual_form_and_numbered_afresh(judge, reply):
    clauses = [clause("Visitors sign in.", key=1), clause("Ask at the gate. A permit costs £30 a month.", key=2)]
    written = checked(reply, clauses, judge)
    assert written.text == "A permit costs £30 a month [1]."
    assert [quote.text for quote in written.quotes] == ["A permit costs £30 a month."]


def test_a_reply_without_marks_is_held_to_the_best_passage(judge):
    clauses = [clause("A permit costs £30 a month.", key=1), clause("Visitors sign in.", key=2)]
    assert checked("Permits cost £30 a month.", clauses, judge).text == "Permits cost £30 a month [1]."
    assert fault_in("Visitors sign in.", clauses, judge)


def test_an_exception_that_the_model_left_out_is_put_back(judge):
    written = checked("员工每年有1天生日假[1]。", [clause("员工享有生日假，每年1天。但试用期员工除外。")], judge)
    assert written.text.endswith("但试用期员工除外[1]。")


@pytest.mark.parametrize(
    ("passage", "reply"),
    [
        ("A permit costs £30 a month.", "A permit costs £30 a week."),
        ("A permit costs £30 a month.", "A permit costs $30 a month."),
        ("Permits cost £30 a month.", "Permits cost £30 a month and include insurance."),
        ("Weekdays are paid at 150% and weekends at 200%.", "Weekdays are paid at 200%."),
        ("Give 30 days' notice. During probation the notice period is 3 days.", "The notice period is 3 days."),
        ("An employee who resigns must give written notice to HR.", "An employee who resigns may give notice."),
        ("结转的年假应在3月31日前休完。", "结转的年假应在3月31日后休完。"),
    ],
)
def test_a_small_change_of_meaning_is_stopped(judge, passage, reply):
    assert fault_in(f"{reply} [1]", [clause(passage)], judge)
