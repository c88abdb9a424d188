"""Asking, opening citations, and reading and comparing documents."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from citewell.errors import TooManyRequestsError, UnavailableError
from tests.page.visitor import MARKUP
from tests.support import CORPORA, person

BOX_OUTLINE = (217, 119, 6)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def last_citation_given(visitor):
    conversation = visitor.page.url.rpartition("/")[2]
    exchanges = visitor.page.request.get(f"{visitor.site.url}/v1/conversations/{conversation}").json()["exchanges"]
    return exchanges[-1]["answer"]["citations"][0]


def test_by_keyboard_alone_a_citation_opens_its_clause_and_its_printed_page(visit):
    reader = visit("/", "finance")
    expect(reader.field("Your question")).to_be_focused()
    reader.finds_it_accessible()
    answer = reader.ask("When is premium economy allowed on a flight?")
    expect(answer).to_contain_text("more than 8 hours")

    mark = answer.locator("button.mark").first
    for _ in range(12):
        reader.page.keyboard.press("Shift+Tab")
        if mark.evaluate("mark => mark === document.activeElement"):
            break
    reader.page.keyboard.press("Enter")
    expect(reader.source.locator("mark")).to_have_text(last_citation_given(reader)["quote"])
    expect(reader.source).to_contain_text("Take the high-speed train")
    picture = reader.source.get_by_role("img")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    png = reader.page.request.get(picture.evaluate("picture => picture.src")).body()
    assert BOX_OUTLINE in {colour for _, colour in Image.open(BytesIO(png)).getcolors(2**24)}
    reader.finds_it_accessible()

    reader.page.keyboard.press("Escape")
    expect(reader.source).to_be_hidden()
    expect(mark).to_be_focused()


def test_a_past_date_answers_from_the_old_edition_and_the_conversation_is_kept(visit):
    reader, question = visit("/"), "How many days a week may I work from home?"
    expect(reader.ask(question)).to_contain_text("up to 3 days")
    reader.field("As of").fill("2025-06-01")
    expect(reader.ask(question)).to_contain_text("up to 2 days")

    reader.link("Ask").click()
    expect(reader.page.locator(".answer")).to_have_count(0)
    reader.link(question).click()
    expect(reader.page.locator(".answer")).to_contain_text(["up to 3 days", "up to 2 days"])
    reader.page.locator(".answer").last.locator(".citation").first.click()
    expect(reader.source).to_contain_text("Superseded")


def test_in_chinese_on_a_phone(visit):
    reader = visit("/", locale="zh-CN", **PHONE)
    reader.field("您的问题").fill("nianjia")
    reader.field("您的问题").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(reader.field("您的问题")).to_have_value("nianjia")
    answer = reader.ask("没休完的年假可以结转几天？")
    answer.locator(".citation").first.tap()
    expect(reader.source.locator("mark")).to_contain_text("最多可以结转5天")
    reader.button("关闭").tap()
    reader.finds_it_accessible()

    expect(reader.link("文件")).to_be_hidden()
    reader.button("菜单").tap()
    reader.link("文件").tap()
    expect(reader.row("休假管理办法")).to_contain_text("现行")
    reader.finds_it_accessible()


def test_markup_in_a_question_a_file_name_and_a_document_stays_text(visit):
    reader = visit("/")
    expect(reader.ask(f"What is the door code of the bicycle shed? {MARKUP}")).to_contain_text(f"code is {MARKUP}")
    expect(reader.page.locator(".question")).to_contain_text(MARKUP)
    expect(reader.page.get_by_role("navigation")).to_contain_text(MARKUP)
    reader.page.locator(".citation").first.click()
    expect(reader.source).to_contain_text(f"{MARKUP}.txt")
    # The clause opens with characters that take two UTF-16 units each.
    expect(reader.source.locator("mark")).to_have_js_property("textContent", last_citation_given(reader)["quote"])
    reader.link("Read it all").click()
    expect(reader.main.locator("article .cited")).to_contain_text(f"code is {MARKUP}")
    reader.finds_it_accessible()


def test_a_refused_question_comes_back_to_the_box_with_the_reason_in_chinese(visit):
    reader = visit("/", locale="zh-CN")
    box, alert = reader.field("您的问题"), reader.page.get_by_role("alert")

    def is_told(question, reason):
        box.fill(question)
        reader.button("发送").click()
        expect(alert).to_have_text(reason)
        expect(box).to_have_value(question)

    is_told("𠮷" * 8_002, "内容过大问题过长，请删减 2 个字符。")
    flood, busy = TooManyRequestsError("Too many."), UnavailableError("Too busy.")
    for error, headline in ((flood, "请求过于频繁"), (busy, "服务繁忙")):
        reply = {"status": error.http_status, "json": error.as_json(), "headers": {"Retry-After": "42"}}
        reader.page.route("**/ask/stream", lambda route, _, reply=reply: route.fulfill(**reply), times=1)
        is_told("年假有几天？", f"{headline}请在 42 秒后重试。")
        reader.was_refused(error.http_status)

    reader.go("/passages/none")
    expect(reader.main.locator(".lead")).to_have_text("内容可能已更新。请检查链接，或重新检索。")
    reader.was_refused(404)


def test_documents_lead_to_their_comparison_and_their_original(visit):
    reader = visit("/documents")
    expect(reader.row("hr/remote-work-2024.md")).to_contain_text("Superseded")
    expect(reader.main).not_to_contain_text("薪酬标准")
    reader.row("hr/remote-work-2026.md").get_by_role("link", name="What changed").click()
    days = reader.page.locator(".change").filter(has_text="Days at home")
    expect(days.locator("del")).to_have_text("2")
    expect(days.locator("ins")).to_have_text("3")
    expect(reader.page.locator(".change.added")).to_contain_text("work from abroad")
    assert days.locator(".old").bounding_box()["y"] == days.locator(".new").bounding_box()["y"]
    reader.finds_it_accessible()

    reader.page.go_back()
    reader.link("休假管理办法").click()
    with reader.page.expect_download() as saved:
        reader.button("Download").click()
    assert saved.value.path().read_bytes() == (CORPORA / "hr/休假管理办法.md").read_bytes()


def test_an_answer_about_changes_leads_to_the_same_editions_side_by_side(visit):
    reader = visit("/")
    reader.ask("What changed in the remote work policy?")
    reader.button("See side by side").click()
    expect(reader.page.locator(".editions > div")).to_contain_text(["remote-work-2024.md", "remote-work-2026.md"])


def test_links_show_a_passage_a_page_and_an_original_only_to_those_who_may_read_them(visit, site):
    library, finance = site.kb.library, person("finance")
    policy = next(each for each in library.documents(reader=finance) if each.document.endswith("travel-policy.pdf"))
    passages = library.contents(policy.id, reader=finance).passages
    closed = next(each for each in passages if "Executive travel" in " ".join(each.headings))

    expect(visit(f"/passages/{closed.id}", "finance").main.locator(".cited")).to_have_text(closed.text)

    outsider = visit(f"/passages/{closed.id}")
    outsider.is_at("This does not exist, or you may not read it")
    outsider.was_refused(404)
    beside = next(each for each in passages if each.page == closed.page and each.headings != closed.headings)
    outsider.go(f"/passages/{beside.id}")
    expect(outsider.main).to_contain_text("No picture of this page is available.")
    outsider.was_refused(404)
    outsider.go(f"/documents/{policy.id}")
    outsider.button("Download").click()
    expect(outsider.page.get_by_role("alert")).to_contain_text("The original file is not available")
    outsider.was_refused(404)
    expect(outsider.main).not_to_contain_text("Executive travel")


def test_what_is_remembered_can_be_forgotten(visit):
    reader = visit("/")
    reader.ask("My grade is G3.")
    reader.link(reader.name).click()
    reader.row("G3").get_by_role("button", name="Forget").click()
    expect(reader.main.locator(".empty")).to_be_visible()
