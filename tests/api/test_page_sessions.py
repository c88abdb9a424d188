"""Signing in with a token, and what keeps the browser safe."""

from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import update

from citewell import Principal
from citewell.api.app import create_app
from citewell.store import tables
from citewell.store.sessions import sessions

OUR_PAGE = {"Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def browser(kb):
    return TestClient(create_app(kb), raise_server_exceptions=False)


def sign_in(browser, kb, **options):
    token = kb.store.tokens.create("ana", ["admin"], by=Principal.operator())
    return browser.post("/auth/token-session", json={"token": f" {token}\n"}, **options)


def test_a_pasted_token_opens_a_session_that_dies_with_it(browser, kb):
    assert browser.get("/auth/options").json() == {"oidc": False}
    assert browser.post("/auth/token-session", json={"token": "cw_made_up"}).status_code == 401
    sign_in(browser, kb)
    assert browser.get("/v1/me").json() == {"name": "ana", "display_name": "ana", "roles": ["admin"]}
    kb.store.tokens.revoke("ana", by=Principal.operator())
    assert browser.get("/v1/me").status_code == 401


@pytest.mark.parametrize("table", [sessions, tables.tokens], ids=str)
def test_a_session_ends_when_it_or_its_token_expires(browser, kb, table):
    assert sign_in(browser, kb).status_code == 200
    with kb.store.database.write() as connection:
        connection.execute(update(table).values(expires_at=datetime.now(UTC)))
    assert browser.get("/v1/me").status_code == 401


def test_signing_out_ends_the_session_and_not_just_the_cookie(browser, kb):
    sign_in(browser, kb)
    copy = TestClient(browser.app, cookies=dict(browser.cookies))
    assert copy.get("/v1/me").status_code == 200
    assert browser.post("/auth/logout", headers=OUR_PAGE).status_code == 204
    assert not browser.cookies
    assert copy.get("/v1/me").status_code == 401


def test_over_https_the_cookie_is_bound_to_the_host(kb):
    reply = sign_in(TestClient(create_app(kb), base_url="https://kb.example.com"), kb)
    cookie, *flags = reply.headers["set-cookie"].split("; ")
    assert cookie.startswith("__Host-")
    assert set(flags) == {"HttpOnly", "Path=/", "SameSite=strict", "Secure"}
    assert "max-age" in reply.headers["strict-transport-security"]


@pytest.mark.parametrize(
    ("scheme", "headers", "secure"),
    [
        ("http", {"Origin": "https://testserver"}, True),
        ("http", {"X-Forwarded-Proto": "https, http"}, True),
        ("http", {"Origin": "http://testserver", "X-Forwarded-Proto": "http"}, False),
        ("https", {"Origin": "http://testserver", "X-Forwarded-Proto": "http"}, True),
    ],
)
def test_behind_a_proxy_a_header_adds_secure_and_never_takes_it_away(kb, scheme, headers, secure):
    browser = TestClient(create_app(kb), base_url=f"{scheme}://testserver")
    cookie, *flags = sign_in(browser, kb, headers=headers).headers["set-cookie"].split("; ")
    assert ("Secure" in flags) == secure
    assert browser.get("/v1/me", headers={"Cookie": cookie}).status_code == 200


def test_a_write_with_the_cookie_must_come_from_our_own_page(browser, kb):
    sign_in(browser, kb)
    origins = [
        (OUR_PAGE, 201),
        ({"Origin": "http://testserver"}, 201),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://wiki.testserver"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "http://testserver"}, 403),
        ({"Origin": "http://testserver:81"}, 403),
        ({"Origin": "null"}, 403),
        ({}, 403),
    ]
    for headers, status in origins:
        assert browser.post("/v1/tokens", json={"name": "ana"}, headers=headers).status_code == status, headers


def test_another_site_can_sign_nobody_in_or_out(browser, kb):
    elsewhere = {"Origin": "https://elsewhere.example"}
    assert sign_in(browser, kb, headers=elsewhere).status_code == 403
    sign_in(browser, kb)
    assert browser.post("/auth/logout", headers=elsewhere).status_code == 403
    assert browser.get("/v1/me").status_code == 200


def test_a_bad_token_is_not_rescued_by_a_good_cookie(browser, kb):
    sign_in(browser, kb)
    assert browser.get("/v1/me", headers={"Authorization": "Bearer cw_made_up"}).status_code == 401


def test_a_route_that_forgets_its_caller_is_closed_and_every_reply_has_safe_headers(browser, kb):
    browser.app.get("/v1/careless")(lambda: 1 / 0)
    replies = [browser.get("/healthz"), browser.get("/v1/careless"), sign_in(browser, kb), browser.get("/v1/careless")]
    assert [reply.status_code for reply in replies] == [200, 401, 200, 500]
    for reply in replies:
        assert reply.headers["content-security-policy"].startswith("default-src 'self';")
        assert (reply.headers["cache-control"], reply.headers["x-content-type-options"]) == ("no-store", "nosniff")
