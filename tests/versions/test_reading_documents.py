"""Lists, passages in context, comparisons, files and pages show what the reader may see, and nothing of the rest."""

import json
from io import BytesIO

import pytest
from fastapi.testclient import TestClient
from PIL import Image, ImageChops
from reportlab.pdfgen.canvas import Canvas
from sqlalchemy import select

from citewell import KnowledgeBase
from citewell.api.app import create_app
from citewell.store import tables
from tests.support import bearer, person, run

OLD = "# Travel Policy\n\nEffective 1 March 2024.\n\n## Hotels\n\nThe limit is 300 a night.\n\n## Jets\n\n{}\n\n## Meals\n\nKeep every receipt for three years.\n"  # noqa: E501
NEW = OLD.replace("2024", "2025").replace("300", "500")
JETS = "access:\n  - path: travel-*\n    sections: [Jets]\n    roles: [board]\n"


@pytest.fixture
def http(kb):
    return TestClient(create_app(kb))


@pytest.fixture
def travel(kb, folder):
    folder.write("travel-2024.md", OLD.format("Directors may charter two flights a year."))
    folder.write("travel-2025.md", NEW.format("Directors may charter nine flights a year."))
    folder.rules(JETS)
    assert not kb.ingest(folder.path).held
    return kb.library.documents(reader=person())


def passage_with(kb, words, *roles):
    reader = person(*roles)
    for document in reversed(kb.library.documents(reader=reader)):
        for passage in kb.library.contents(document.id, reader=reader).passages:
            if words in passage.text:
                return passage
    raise AssertionError(words)


def test_the_list_gives_series_dates_owners_and_standing(client, company):
    listed = {
        each["document"]: each for each in client.get("/v1/documents", headers=bearer(company)).json()["documents"]
    }

    def facts(path):
        return [listed[path][name] for name in ("series", "effective_from", "owner", "in_force", "standing")]

    assert facts("finance/expenses-2025.docx") == ["expenses", "declaration", "财务部", False, "superseded"]
    assert facts("hr/remote-work-2026.md") == ["hr/remote-work-2024.md", "text", None, True, "in_force"]
    assert "hr/薪酬标准.docx" not in listed
    earlier = client.get("/v1/documents?as_of=2025-06-01", headers=bearer(company)).json()["documents"]
    assert [each["standing"] for each in earlier if each["series"] == "expenses"] == ["in_force", "upcoming"]


def test_the_list_is_the_same_as_if_hidden_documents_had_never_been_there(kb, folder, travel, tmp_path):
    folder.write("a-secret.md", "# Layoffs\n\nThe harbour office closes in March.")
    folder.write("2026/travel-2026.md", OLD.replace("2024", "2026").format("None."))
    folder.rules(JETS + "  - path: '{a-secret.md,2026}'\n    roles: [hr]\n")
    with KnowledgeBase(tmp_path / "other") as other:
        other.ingest(folder.path)
        assert len(other.library.documents(reader=person("hr"))) == 4
        assert other.library.documents(reader=person()) == travel


def test_hidden_and_absent_ids_get_the_same_reply(client, company):
    [hidden] = [each for each in company.library.documents(reader=person("hr")) if "薪酬" in each.document]
    passage = company.library.contents(hidden.id, reader=person("hr")).passages[0]
    headers, absent = bearer(company, "admin", "auditor"), "0123456789abcdef"
    routes = {
        hidden.id: ("/v1/documents/{}/passages", "/v1/documents/{}/file", "/v1/diff?new={}"),
        passage.id: ("/v1/passages/{}/context", "/v1/passages/{}/page"),
    }
    for real, paths in routes.items():
        for path in paths:
            one, other = (client.get(path.format(each), headers=headers) for each in (real, absent))
            assert (one.status_code, one.content) == (404, other.content)
    assert client.post(f"/v1/passages/{passage.id}/check", json={"quote": "的"}, headers=headers).status_code == 404


def test_a_hidden_neighbour_leaves_no_gap(kb, travel):
    context = kb.library.context(passage_with(kb, "500").id, reader=person(), radius=1)
    assert [passage.section for passage in context.after] == ["Meals"]
    assert kb.library.contents(travel[1].id, reader=person(), offset=1, limit=1).passages == [context.passage]


def test_a_comparison_holds_only_what_the_reader_may_see(kb, http, travel):
    def figures(*roles):
        reply = http.get("/v1/diff", params={"new": travel[1].id}, headers=bearer(kb, *roles)).json()
        return [(figure["old"], figure["new"]) for change in reply["changes"] for figure in change["figures"]]

    assert figures() == [("2024", "2025"), ("300", "500")]
    assert ("two", "nine") in figures("board")


def test_a_quote_is_checked_word_for_word(kb, travel):
    old = passage_with(kb, "300")
    check = kb.library.check_quote(old.id, "limit is 300", reader=person())
    assert (check.verbatim, old.text[check.start :][:5], check.in_force) == (True, "limit", False)
    assert not kb.library.check_quote(old.id, "limit is 500", reader=person()).verbatim


def test_a_file_is_served_whole_and_unchanged_or_not_at_all(kb, http, folder, travel):
    url, board = f"/v1/documents/{travel[1].id}/file", bearer(kb, "board")
    assert http.get(url, headers=bearer(kb)).status_code == 404
    assert http.get(url, headers=board).content == (folder.path / "travel-2025.md").read_bytes()
    folder.write("travel-2025.md", (folder.path / "travel-2025.md").read_text() + "\nNot yet under any rule.")
    assert http.get(url, headers=board).status_code == 404


def test_an_overwritten_edition_has_no_file(kb, http, folder):
    for text in (OLD, NEW):
        folder.write("travel.md", text)
        kb.ingest(folder.path)
    urls = [f"/v1/documents/{each.id}/file" for each in kb.library.documents(reader=person())]
    assert [http.get(url, headers=bearer(kb)).status_code for url in urls] == [404, 200]


def test_each_read_is_recorded(kb, travel):
    passage, reader = passage_with(kb, "500"), person("board", name="ana")
    kb.library.documents(reader=reader)
    kb.library.context(passage.id, reader=reader)
    kb.library.compare(None, travel[1].id, reader=reader)
    kb.library.original(travel[1].id, reader=reader)
    with kb.store.database.read() as connection:
        kinds = connection.scalars(select(tables.events.c.kind).where(tables.events.c.actor == "ana")).all()
    assert kinds == ["list", "fetch", "diff", "download"]


def write_pdf(path, pages):
    canvas = Canvas(str(path))
    for lines in pages:
        for row, line in enumerate(lines):
            canvas.setFont(*(("Helvetica-Bold", 15) if line[0].isdigit() else ("Helvetica", 11)))
            canvas.drawString(72, 760 - 30 * row, line)
        canvas.showPage()
    canvas.save()


def test_a_page_is_shown_only_to_a_reader_of_all_of_it(kb, http, folder):
    contents = ["Contents", "Trains ........ 1", "Hotels ........ 2", "Private aircraft ........ 3"]
    write_pdf(
        folder.path / "travel.pdf",
        [
            [*contents, "1 Trains", "Book second class on every journey."],
            ["2 Hotels", "The limit is 300 a night. Breakfast is included."],
            ["3 Taxis", "Share a cab where you can.", "4 Private aircraft", "Directors may charter a flight when the"],
            ["chair has agreed to it in writing.", "5 Meals", "Keep every receipt."],
            ["6 Visas", "Apply a month ahead."],
        ],
    )
    folder.rules("access:\n  - path: travel.pdf\n    sections: [Private aircraft]\n    roles: [board]\n")
    assert kb.ingest(folder.path).rules_are_sound

    def page(words, *roles, length=None):
        passage = passage_with(kb, words, *roles)
        start = passage.text.index(words)
        params = {"start": start, "end": start + (len(words) if length is None else length)}
        return http.get(f"/v1/passages/{passage.id}/page", params=params, headers=bearer(kb, *roles))

    quotes = ("second class", "300 a night", "Share a cab", "every receipt", "a month ahead")
    assert [page(words).status_code for words in quotes] == [404, 200, 404, 404, 200]
    assert [page(words, "board").headers["X-Page"] for words in quotes] == list("12345")
    assert page("agreed to it in writing", "board").headers["X-Page"] == "4"
    boxed, bare = (Image.open(BytesIO(page("300 a night", length=length).content)) for length in (None, 0))
    left, top, right, bottom = (edge * 842 / boxed.height for edge in ImageChops.difference(boxed, bare).getbbox())
    assert 120 < left < right < 190
    assert 95 < top < bottom < 120


def test_the_commands_list_documents_and_mark_changed_words(kb, folder, travel):
    listed = json.loads(run(kb.settings.data, "documents", "--json").stdout)["documents"]
    assert [each["document"] for each in listed] == ["travel-2024.md", "travel-2025.md"]
    files = (folder.path / "travel-2024.md", folder.path / "travel-2025.md")
    printed = run(kb.settings.data, "diff", *files, HF_HOME="/nonexistent", HF_HUB_OFFLINE="1").stdout
    assert "300 → 500" in printed
    assert "The limit is {+500+} a night." in printed
