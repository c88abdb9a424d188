"""Tickets, the review queue, the audit trail, sources and tokens."""

import yaml
from playwright.sync_api import expect

from tests.page.visitor import MARKUP

REPORT = "Please open a ticket: my laptop will not start, on the 3rd floor"


def tickets_of(visitor):
    return visitor.page.request.get(f"{visitor.site.url}/v1/tickets").json()["tickets"]


def source_card(admin, name):
    return admin.main.locator("section").filter(has=admin.page.get_by_role("heading", name=name))


def test_a_ticket_is_confirmed_worked_on_by_support_and_followed(visit):
    owner = visit("/")
    owner.ask(f"{REPORT} {MARKUP}")
    expect(owner.button("Confirm")).to_be_visible()
    assert tickets_of(owner) == []
    owner.button("Confirm").dblclick()
    owner.page.get_by_role("link", name="Follow").click()
    [ticket] = tickets_of(owner)

    support = visit("/support", "support")
    support.row(owner.name).get_by_role("link", name=MARKUP).click()
    support.field("Reply").fill(f"Try another charger. {MARKUP}")
    support.button("Send reply").click()
    expect(support.main.get_by_role("listitem")).to_contain_text(f"Try another charger. {MARKUP}")
    support.field("New status").select_option("resolved")
    support.button("Set").click()
    expect(support.main.get_by_role("listitem").last).to_contain_text("Resolved")
    support.finds_it_accessible()

    owner.link("My tickets").first.click()
    expect(owner.row(ticket["id"])).to_contain_text("Resolved")
    owner.row(ticket["id"]).get_by_role("link").click()
    owner.button("Close ticket").click()
    expect(owner.main.locator(".facts")).to_contain_text("Closed")


def test_a_confirmation_link_shows_the_write_to_its_proposer_alone_and_can_cancel_it(visit, site):
    owner = visit("/tickets")
    asked = owner.page.request.post(f"{site.url}/v1/ask", data={"question": REPORT}, headers={"Origin": site.url})
    link = f"/actions/{asked.json()['action']['id']}"

    other = visit(link, "support", "admin", "auditor")
    other.is_at("This does not exist, or you may not read it")
    other.was_refused(404)

    owner.go(link)
    expect(owner.main).to_contain_text("laptop will not start")
    owner.button("Cancel").click()
    expect(owner.main).to_contain_text("Nothing was changed")
    owner.page.reload()
    expect(owner.main).to_contain_text("Nothing was changed")
    assert tickets_of(owner) == []


def test_a_wrong_answer_is_reviewed_into_an_faq_entry_and_an_unanswered_one_into_a_case(visit):
    asker, question, unknown = visit("/"), "What are the core hours for remote staff?", "Who won the 1966 World Cup?"
    asker.ask(question)
    asker.button("This is wrong").click()
    asker.field("What is wrong?").fill(f"Which time zone? {MARKUP}")
    asker.button("Send for review").click()
    expect(asker.main).to_contain_text("It was sent for review")
    asker.link("Ask").click()
    expect(asker.page.locator(".answer")).to_have_count(0)
    expect(asker.ask(unknown)).to_contain_text("Not in the documents")

    reviewer = visit("/review", "support")
    reviewer.link(question).click()
    expect(reviewer.main).to_contain_text(f"The asker says: Which time zone? {MARKUP}")
    reviewer.page.get_by_role("checkbox", name="Core hours").check()
    reviewer.field("Answer, resting on").fill("From ten to four, Beijing time.")
    reviewer.finds_it_accessible()
    reviewer.button("Approve").click()
    expect(reviewer.row(question)).to_contain_text("In force")
    reviewer.finds_it_accessible()

    reviewer.link(unknown).click()
    reviewer.button("It should stay unanswered").click()
    with reviewer.page.expect_download() as saved:
        reviewer.button("Test cases").click()
    [case] = yaml.safe_load(saved.value.path().read_text())["cases"]
    assert (case["question"], case["refused"]) == (unknown, True)
    expect(asker.ask(question)).to_contain_text("From ten to four, Beijing time.")


def test_an_auditor_finds_an_answer_and_sees_that_its_clause_has_since_changed(visit, site):
    asker = visit("/", "board")
    expect(asker.ask("How much is the deposit for a locker key?")).to_contain_text("50 yuan")
    asker.link("Ask").click()
    expect(asker.page.locator(".answer")).to_have_count(0)
    expect(asker.ask("When does the merger with Aurora close?")).to_contain_text("in May")
    site.folder.write("lockers.md", (site.folder.path / "lockers.md").read_text().replace("50", "80"))

    auditor = visit("/sources", "auditor", "admin")
    source_card(auditor, "notes").get_by_role("button", name="Sync now").click()
    expect(source_card(auditor, "notes").get_by_role("progressbar")).to_be_visible()
    expect(source_card(auditor, "notes").get_by_role("progressbar")).to_be_hidden()

    auditor.link("Audit trail").click()
    auditor.field("Person").fill(asker.name)
    auditor.field("Kind").select_option("answer")
    auditor.button("Show").click()
    expect(auditor.main.get_by_role("row")).to_have_count(3)
    expect(auditor.row("Withheld")).to_have_count(1)
    expect(auditor.main).not_to_contain_text("Aurora")
    auditor.button("Verify the trail").click()
    expect(auditor.page.get_by_role("status")).to_contain_text("intact")
    auditor.finds_it_accessible()
    with auditor.page.expect_download() as saved:
        auditor.link("Export CSV").click()
    assert "deposit for a locker key" in saved.value.path().read_text()

    auditor.row("locker key").get_by_role("link").click()
    auditor.button("Recheck the citations").click()
    verdict = auditor.main.locator("section").first
    expect(verdict.locator(".badge")).to_have_text(["Quote matches", "Corrected"])
    expect(verdict.locator(".prose")).to_contain_text(["50 yuan", "80 yuan"])
    auditor.finds_it_accessible()


def test_an_admin_sees_failures_and_readers_but_no_name_that_is_closed_to_them(visit):
    admin = visit("/sources", "admin")
    expect(source_card(admin, "notes").get_by_role("row").filter(has_text="broken.pdf")).to_contain_text("Failed")
    admin.finds_it_accessible()
    source_card(admin, "notes").get_by_role("link", name="Who reads what").click()
    expect(admin.row(f"{MARKUP}.txt")).to_contain_text("Everyone")
    expect(admin.row("board")).to_contain_text("name hidden")
    expect(admin.main).not_to_contain_text("merger")
    admin.finds_it_accessible()


def test_an_upload_is_previewed_first_and_then_answers_its_readers_alone(visit, site):
    admin = visit("/sources", "admin", "canteen")
    source_card(admin, "notes").get_by_role("link", name="Upload").click()
    text = "# 食堂管理办法\n\n第一条 午餐供应时间为11:30至13:00。\n\n第二条 访客用餐每位收费25元。\n"
    file = {"name": "食堂.md", "mimeType": "text/markdown", "buffer": text.encode()}
    admin.page.get_by_label("File", exact=True).set_input_files(file)
    admin.field("Whoever the folder's rules admit").check()
    admin.button("Preview the split").click()
    expect(admin.main.get_by_role("row")).to_contain_text(["Clause", "第一条", "第二条"])

    admin.page.get_by_role("checkbox", name="canteen").check()
    expect(admin.button("Publish")).to_be_hidden()
    admin.button("Preview the split").click()
    expect(admin.row("第二条")).to_contain_text("canteen")
    admin.finds_it_accessible()
    assert not (site.folder.path / "食堂.md").exists()
    admin.button("Publish").click()
    expect(admin.main.locator(".facts")).to_contain_text("Added1")

    admin.link("Ask").click()
    expect(admin.ask("访客用餐每位收费多少？")).to_contain_text("25元")
    expect(visit("/").ask("访客用餐每位收费多少？")).not_to_contain_text("25元")


def test_a_token_is_shown_once_and_works_until_it_is_revoked(visit, site):
    admin = visit("/tokens", "admin", "hr")
    admin.field("Name").fill("payroll-bot")
    admin.page.get_by_role("checkbox", name="hr").check()
    admin.button("Create token").click()
    headers = {"Authorization": f"Bearer {admin.field('Copy the token now').input_value()}"}
    assert admin.page.request.get(f"{site.url}/v1/me", headers=headers).json()["roles"] == ["hr"]
    admin.finds_it_accessible()

    admin.row("payroll-bot").get_by_role("button", name="Revoke").click()
    expect(admin.row("payroll-bot")).to_have_count(0)
    assert admin.page.request.get(f"{site.url}/v1/me", headers=headers).status == 401
