"""What answers say about other editions: what changed, what is coming, and what is in doubt."""

from datetime import date

from tests.agents.staff import Talk, ask, cited

OLD, NEW = "finance/expenses-2025.docx", "finance/expenses-2026.docx"
COMING = date(2099, 3, 1)
PARKING = "What does a parking space cost?"


def parking(fee, *, effective=None, more=""):
    dated = f"Effective {effective:%d %B %Y}.\n\n" if effective else ""
    return (
        f"# Parking Policy\n\n{dated}## 1. Fee\n\nA parking space costs {fee} euros a month.\n\n"
        "## 2. Visitors\n\nVisitors park free of charge for up to four hours.\n\n"
        f"## 3. Bicycles\n\nBicycles are kept in the covered rack behind the canteen.\n\n{more}"
    )


def declare(folder, closed=None, **editions):
    entries = "".join(f"  - {{path: {name}.md, series: parking, effective: {day}}}\n" for name, day in editions.items())
    folder.rules(f"documents:\n{entries}" + (f"access:\n  - {closed}\n" if closed else ""))


def test_old_and_new_wording_stand_side_by_side(company):
    answer = ask(company, "通讯费标准和以前比有什么变化？")
    assert (answer.agent, cited(answer)) == ("compare", [(OLD, "第三条"), (NEW, "第三条")])
    assert "300 → 500" in answer.text
    assert [each.effective for each in answer.citations] == [date(2025, 1, 1), date(2026, 1, 1)]


def test_a_reason_is_given_only_when_a_document_states_one(company):
    stated = ask(company, "培训费限额为什么提高了？")
    assert "职业资格考试普遍涨价" in stated.citations[-1].quote
    assert "没有说明原因" not in stated.text

    unstated = ask(company, "以前体检能报两次，为什么现在不行了？")
    assert cited(unstated) == [(OLD, "第四条"), (NEW, "第四条")]
    assert "没有说明原因" in unstated.text
    assert "涨价" not in unstated.text


def test_a_change_is_found_across_languages_but_not_where_there_is_none(company):
    answer = ask(company, "Last year I could claim two check-ups; why only one now?")
    assert cited(answer) == [(OLD, "第四条"), (NEW, "第四条")]
    assert ask(company, "What changed in the dress code?").status == "not_found"


def test_a_bare_why_is_about_the_last_topic(company):
    talk = Talk(company)
    talk("How many days a week can I work from home?")
    answer = talk("Why was it different last year?")
    assert cited(answer) == [("hr/remote-work-2024.md", "2"), ("hr/remote-work-2026.md", "2")]
    assert "no reason" in answer.text


def test_what_changed_asks_which_document_and_then_lists_its_changes(company):
    talk = Talk(company)
    assert talk("What changed?").status == "needs_input"
    text = talk("the remote work policy").text
    assert all(words in text for words in ("2 → 3", "1,000 → 1,500", "from abroad"))
    assert "company VPN" not in text  # It was only renumbered.


def test_an_amount_is_not_taken_for_the_year_of_an_edition(kb, folder):
    for name, fee in (("first", 1500), ("second", 1950), ("third", 2400)):
        folder.write(f"{name}.md", parking(fee))
    declare(folder, first="2022-01-01", second="2023-01-01", third="2024-01-01")
    kb.ingest(folder.path)
    answer = ask(kb, "Why did the parking fee change from 1950 euros?")
    assert [each.document for each in answer.citations] == ["second.md", "third.md"]


def test_a_policy_with_one_edition_has_nothing_to_compare(company):
    answer = ask(company, "What changed in the travel policy?")
    assert (answer.status, answer.citations) == ("not_found", ())
    assert "only one edition" in answer.text


def test_a_coming_edition_is_mentioned_but_does_not_answer(kb, folder):
    charging = "## 4. Charging\n\nElectric cars may be charged at the six sockets on level two.\n"
    folder.write("now.md", parking(40, effective=date(2024, 1, 1)))
    folder.write("next.md", parking(55, effective=COMING, more=charging))
    kb.ingest(folder.path)

    answer = ask(kb, PARKING)
    assert {each.document for each in answer.citations} == {"now.md"}
    assert f"next.md takes effect on {COMING}" in answer.text
    assert "55" not in answer.text
    assert "next.md" not in ask(kb, "Where are bicycles kept?").text
    assert "55 euros" in ask(kb, PARKING, as_of=COMING).text

    answer = ask(kb, "Where can electric cars be charged?")
    assert "sockets" not in answer.text
    assert f"only from {COMING}" in answer.text


def test_editions_in_doubt_are_both_named(kb, folder):
    folder.write("parking.md", parking(40))
    folder.write("parking-final.md", parking(55, effective=date(2025, 1, 1)))
    assert kb.ingest(folder.path).doubts
    text = ask(kb, PARKING).text
    assert ("40 euros" in text, "55 euros" in text) == (True, True)
    (notice,) = [line for line in text.splitlines() if "not certain" in line]
    assert "parking.md" in notice
    assert "parking-final.md" in notice


def test_a_hidden_edition_is_as_if_it_were_not_there(kb, folder):
    def answers():
        questions = PARKING, "What changed in the parking policy?", "Has the parking fee changed?", "What changed?"
        return [ask(kb, each).model_dump(exclude={"id", "conversation_id"}) for each in questions]

    folder.write("now.md", parking(40))
    declare(folder, now="2024-01-01")
    kb.ingest(folder.path)
    alone = answers()

    folder.write("next.md", parking(55))
    declare(folder, "{path: next.md, roles: [board]}", now="2024-01-01", next=COMING)
    kb.ingest(folder.path)
    assert answers() == alone
    assert "next.md" in ask(kb, PARKING, "board").text


def test_a_comparison_leaves_out_clauses_that_the_reader_may_not_see(kb, folder):
    folder.write("old.md", parking(40, more="## 4. Directors\n\nDirectors get a valet for 777 euros.\n"))
    folder.write("new.md", parking(55, more="## 4. Directors\n\nDirectors get a valet for 888 euros.\n"))
    declare(folder, "{series: parking, sections: [Directors], roles: [board]}", old="2024-01-01", new="2025-01-01")
    kb.ingest(folder.path)
    question = "What changed in the parking policy?"
    assert "777 → 888" in ask(kb, question, "board").text
    answer = ask(kb, question)
    assert "40 → 55" in answer.text
    assert "valet" not in answer.model_dump_json()


def test_an_answer_that_named_an_edition_is_withheld_once_that_is_closed(kb, folder):
    folder.write("now.md", parking(40))
    folder.write("next.md", parking(55))
    declare(folder, now="2024-01-01", next=COMING)
    kb.ingest(folder.path)
    talk = Talk(kb)
    answer = talk(PARKING)
    assert "next.md" in answer.text

    declare(folder, "{path: next.md, roles: [board]}", now="2024-01-01", next=COMING)
    kb.ingest(folder.path)
    assert "next.md" not in kb.store.answers.get(answer.id, reader=talk.reader).model_dump_json()
