"""What a search and an answer must get right, on the invented company and on small folders."""

from datetime import date

import pytest

from citewell import KnowledgeBase, Query, Question
from citewell.retrieval.terms import sparse, terms
from tests.support import person

ANYONE = person()


@pytest.fixture(scope="module")
def firm(_company_template):
    """These tests change no document, so they share one knowledge base."""
    with KnowledgeBase(_company_template) as opened:
        yield opened


def find(kb, text, *earlier, reader=ANYONE):
    query = Query(query=text, history=[{"role": "user", "content": turn} for turn in earlier])
    return kb.retriever.find(query, kb.retriever.scope(query, reader=reader))


def quoted(kb, text, *earlier, reader=ANYONE):
    return "\n".join(quote.text for quote in find(kb, text, *earlier, reader=reader).quotes)


def test_the_keyword_stage_alone_finds_a_word_in_unspaced_text(firm):
    scope = firm.retriever.scope(Query(query="年假"), reader=ANYONE)
    with firm.follower.index(scope.snapshot) as index:
        keys = index.matching(sparse(dict.fromkeys(terms("年假"), 1.0)), scope, limit=3)
    assert {"第三条", "第四条", "第五条"} == {clause.section for clause in firm.store.catalogue.clauses(keys, scope)}


def test_a_rival_row_is_quoted_with_all_its_columns(firm):
    quotes = find(firm, "hotel limit 2025").quotes
    assert len(quotes) > 1
    assert [quote.text for quote in quotes] == [quote.clause.text for quote in quotes]


def test_a_companys_own_word_beats_its_pieces(kb, folder):
    folder.write("a.md", "# 园区通知\n\n星光大桥的维修计划已经批准，计划在桥头增设星级公厕。")
    folder.write("b.md", "# 人事通知\n\n入选星桥计划的员工将到其他部门工作半年。")
    kb.ingest(folder.path)
    assert kb.search(Query(query="星桥计划", min_score=0), reader=ANYONE)[0].document == "b.md"


@pytest.mark.parametrize("rerank", [True, False])
@pytest.mark.parametrize(
    "spelling", ["QX-2210", "qx2210", "ＱＸ－２２１０", "QX-2210怎么处理", "What does QX-2210 mean?"]
)
def test_a_code_finds_its_own_row_however_it_is_typed(firm, spelling, rerank):
    assert "QX-2210" in firm.search(Query(query=spelling, rerank=rerank), reader=ANYONE)[0].text


@pytest.mark.parametrize(
    "question", ["QX-2299", "How do I fix QX-2012?", "封箱机报 E18 怎么办", "故障代码E1", "error 4077"]
)
def test_an_unknown_code_is_not_found(firm, question):
    assert find(firm, question).quotes == []


def test_a_near_miss_offers_related_clauses_apart_from_citations(firm):
    answer = firm.ask("What does printer fault QX-2299 mean?", reader=ANYONE)
    assert (answer.status, answer.citations) == ("not_found", ())
    assert answer.related[0].document == "service/fault-codes.xlsx"


def test_only_the_edition_in_force_answers(firm):
    def documents(day):
        answer = firm.ask(Question(question="通讯费每月可以报销多少？", as_of=day), reader=ANYONE)
        return {citation.document for citation in answer.citations}

    assert documents(date(2026, 6, 1)) == {"finance/expenses-2026.docx"}
    assert documents(date(2025, 6, 1)) == {"finance/expenses-2025.docx"}


@pytest.mark.parametrize("question", ["What is the capital of Peru?", "怎样种植西红柿？", "Is there a company gym?"])
def test_a_topic_that_no_document_covers_is_not_found(firm, question):
    answer = firm.ask(question, reader=ANYONE)
    assert (answer.status, answer.citations) == ("not_found", ())
    assert "extension 8000" in answer.text


@pytest.mark.parametrize("question", ["婚假有几天", "How do I load labels?", "怎样种植西红柿？"])
def test_the_threshold_cuts_the_scores_that_the_caller_sees(firm, question):
    everything = firm.search(Query(query=question, min_score=0, limit=50), reader=ANYONE)
    passing = firm.search(Query(query=question, min_score=0.5, limit=50), reader=ANYONE)
    assert len(everything) == 50
    assert [p.score for p in everything] == sorted((p.score for p in everything), reverse=True)
    assert passing == [passage for passage in everything if passage.score >= 0.5]
    assert bool(passing) == ("西红柿" not in question)


def test_a_follow_up_takes_its_topic_from_the_history(firm):
    assert "14 days" in quoted(firm, "And for contractors?", "What is the notice period for employees?")
    assert "4月和10月" in quoted(firm, "什么时候报名？", "星桥计划是什么？")


@pytest.mark.parametrize(
    "earlier",
    ["How much notice must I give if I resign from my job here? " * 3, "辞职要提前多久通知？"],
    ids=["long", "translated"],
)
def test_a_search_without_the_reranker_follows_up_too(firm, earlier):
    query = Query(
        query="And for contractors?", history=[{"role": "user", "content": earlier}], rerank=False, min_score=0
    )
    assert any("14 days" in passage.text for passage in firm.search(query, reader=ANYONE)[:2])


def test_a_change_of_topic_takes_nothing_from_it(firm):
    question = "How do I clean the print head?"
    assert find(firm, question, "What is the notice period for employees?") == find(firm, question)


def test_only_the_passage_that_answers_is_cited(firm):
    answer = firm.ask("婚假有几天？", reader=ANYONE)
    assert [citation.section for citation in answer.citations] == ["第九条"]


def test_an_item_comes_with_its_exception(firm):
    assert "但试用期员工除外" in quoted(firm, "搬家假有几天？")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How long is paternity leave?", "陪产假15天"),
        ("外包人员解约要提前多少天通知？", "14 days"),
        ("婚假應該在多久之內休完？", "一年内一次休完"),
        ("Starbridge", "星桥计划"),
    ],
)
def test_languages_scripts_and_glossary_terms_find_each_other(firm, question, words):
    assert words in quoted(firm, question)


@pytest.mark.parametrize(
    ("question", "document", "section"),
    [
        ("报销制度第五条", "finance/报销流程.txt", "第五条"),
        ("休假管理办法第9条说了什么", "hr/休假管理办法.md", "第九条"),
        ("section 2.2 of the travel policy", "finance/travel-policy.pdf", "2.2"),
    ],
)
def test_a_clause_is_found_by_its_label(firm, question, document, section):
    clause = find(firm, question).quotes[0].clause
    assert (clause.edition.document, clause.section) == (document, section)


def test_a_hidden_label_is_as_absent_as_one_that_never_was(firm):
    assert find(firm, "采购管理办法第六条").quotes == find(firm, "采购管理办法第六十条").quotes == []
    assert "82%" in quoted(firm, "采购管理办法第六条", reader=person("finance"))


def test_a_clause_brings_the_one_it_refers_to_if_the_reader_may_see_it(kb, folder):
    folder.write(
        "值班.md",
        "# 值班制度\n\n第一条 夜间值班的补贴按照本制度第三条执行，休息时间依照《劳动法》第二条。\n\n"
        "第二条 访客应在前台登记。\n\n第三条 标准为每次260元。",
    )
    folder.rules("access:\n  - {path: 值班.md, sections: [第三条], roles: [hr]}")
    kb.ingest(folder.path)
    question = "夜间值班的补贴按什么执行？"
    assert [quote.clause.section for quote in find(kb, question, reader=person("hr")).quotes] == ["第一条", "第三条"]
    assert [quote.clause.section for quote in find(kb, question).quotes] == ["第一条"]


def test_the_remedy_is_quoted_and_not_the_symptom_that_repeats_the_question(kb, folder):
    folder.write(
        "export.md",
        "# Nightly export stops with a lock timeout\n\n## Symptom\n\nThe nightly export stops and reports a lock "
        "timeout.\n\n## Resolving the problem\n\nRaise the wait limit to 600 seconds in the scheduler's settings, and "
        "start the job after the backup has finished, so that the two never hold the same table.",
    )
    folder.write("other.md", "# Changing your password\n\nOpen your profile and choose a new password.")
    kb.ingest(folder.path)
    assert "600 seconds" in quoted(kb, "Our nightly export stops with a lock timeout. How can we fix it?")


def test_text_that_two_files_share_is_shown_once(kb, folder):
    for name in ("Canteen", "Visitors"):
        folder.write(f"{name}.md", f"# {name}\n\nSmoking is forbidden everywhere on the site.")
    kb.ingest(folder.path)
    assert len(kb.search(Query(query="May I smoke?", min_score=0), reader=ANYONE)) == 1


def test_explain_names_what_lifted_a_passage(firm):
    first, *_, last = firm.search(Query(query="婚假有几天", min_score=0, explain=True), reader=ANYONE)
    assert first.explanation["words"] > 0 < first.explanation["meaning"]
    assert sum(first.explanation.values()) > sum(last.explanation.values())


def test_without_its_reranker_a_search_keeps_its_threshold(company_data, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("CITEWELL_RERANKER", str(tmp_path))
    with KnowledgeBase(company_data) as broken:
        assert "婚假10天" in quoted(broken, "婚假有几天？")
        assert quoted(broken, "怎样种植西红柿？") == ""
    assert "The reranker failed" in caplog.text


def test_an_empty_knowledge_base_finds_nothing(kb):
    assert find(kb, "And for contractors?", "What is the notice period?").quotes == []


@pytest.mark.parametrize(
    ("question", "document"),
    [("2025年的通讯费上限是多少？", "finance/expenses-2025.docx"), ("hotel limit 2025", "finance/travel-policy.pdf")],
)
def test_a_date_that_chooses_the_edition_is_not_looked_for_in_the_clause(firm, question, document):
    assert find(firm, question).quotes[0].clause.edition.document == document
