"""Getting in and out, and what the frame offers to whom."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from citewell import Principal


def test_a_token_signs_in_to_the_place_asked_for_and_signing_out_ends_it(visit, site):
    ana = visit("/tickets", signed_in=False)
    ana.field("Access token").fill("not a token")
    ana.button("Sign in").click()
    expect(ana.page.get_by_role("alert")).to_contain_text("You are not signed in")
    ana.was_refused(401)
    ana.finds_it_accessible()

    ana.field("Access token").fill(token := site.token("ana"))
    ana.page.keyboard.press("Enter")
    ana.is_at("My tickets")
    expect(ana.page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Ask", "Documents", "Compare", "My tickets"]
    )
    assert token not in str(ana.page.context.storage_state())

    ana.button("Sign out").click()
    ana.is_at("Sign in")
    assert ana.page.request.get(f"{site.url}/v1/me").status == 401


def test_the_company_account_brings_its_roles_and_name_and_returns_to_the_place_asked_for(visit, site):
    lina = visit("/documents?name=薪酬", signed_in=False, extra_http_headers={"X-Person": "lina"})
    lina.link("Use your company account").click()
    expect(lina.link("李娜")).to_be_visible()
    expect(lina.main.get_by_role("row")).to_have_count(2)
    expect(lina.row("hr/薪酬标准.docx")).to_be_visible()

    identity = f"{site.issuer}#lina"
    auditor = visit(f"/audit?kind=sign_in&person={quote(identity)}", "auditor")
    expect(auditor.row("Sign-in")).to_contain_text("李娜")
    asked = lina.page.request.post(
        f"{site.url}/v1/names", data={"identities": [identity]}, headers={"Origin": site.url}
    )
    assert asked.json()["message"] == "This needs the role 'support'."


def test_a_failed_company_sign_in_lands_on_the_page_and_says_why(visit, site):
    person = visit("/", signed_in=False)
    person.page.goto(f"{site.url}/auth/callback?state=stale&code=stale")
    expect(person.main).to_contain_text("That sign-in took too long")
    person.button("中文").click()
    expect(person.main).to_contain_text("登录已超时")
    assert person.page.url == f"{site.url}/"


def test_a_question_typed_as_the_session_ends_is_still_there_after_signing_in(visit, site):
    person = visit("/")
    person.field("Your question").fill("How long is my notice period?")
    site.kb.store.tokens.revoke(person.name, by=Principal.operator())
    person.button("Send").click()
    expect(person.main).to_contain_text("Your session has ended.")
    person.field("Access token").fill(site.token(person.name))
    person.was_refused(401)
    person.button("Sign in").click()
    expect(person.field("Your question")).to_have_value("How long is my notice period?")


def test_a_view_of_another_role_shows_the_refusal(visit):
    person = visit("/audit")
    person.is_at("You may not do that")
    person.was_refused(403)


def test_language_and_theme_are_kept(visit):
    person = visit("/tickets")
    person.button("Light or dark").click()
    person.button("中文").click()
    person.is_at("我的工单")
    person.page.reload()
    person.is_at("我的工单")
    assert person.page.evaluate("[document.documentElement.lang, document.documentElement.dataset.theme]") == [
        "zh-CN",
        "dark",
    ]


def test_the_accessibility_check_can_fail(visit):
    person = visit("/tickets")
    person.is_at("My tickets")
    person.main.get_by_role("heading").evaluate("heading => heading.style.color = '#333'")
    with pytest.raises(AssertionError, match="color-contrast"):
        person.finds_it_accessible()
