"""OpenID Connect: the code flow for the page, and bearer JWTs for the API."""

import base64
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from joserfc import jwk, jwt
from pydantic import ValidationError
from sqlalchemy import update

from citewell import KnowledgeBase, Principal, Settings
from citewell.api.app import create_app
from citewell.errors import SettingsError
from citewell.signin.claims import groups_in
from citewell.store.sessions import sessions
from tests.api.oidc import CLIENT_ID, CLIENT_SECRET, running_provider
from tests.support import bearer

OPERATOR = Principal.operator()


@pytest.fixture(scope="session")
def provider(tmp_path_factory):
    with running_provider(tmp_path_factory.mktemp("provider")) as running:
        yield running


@pytest.fixture(scope="module")
def app(provider, tmp_path_factory):
    settings = Settings(
        data=tmp_path_factory.mktemp("sign-in"),
        oidc_issuer=provider.issuer,
        oidc_client_id=CLIENT_ID,
        oidc_client_secret=CLIENT_SECRET,
        oidc_roles={"People Team": ["HR"], "IT": "admin", "*": ["employee"]},
    )
    with KnowledgeBase(settings) as kb:
        yield create_app(kb)


@pytest.fixture
def browser(app):
    return TestClient(app, follow_redirects=False)


def authorize(browser, provider, subject, **params):
    return provider.authorize(browser.get("/auth/login", params=params).headers["location"], subject)


def sign_in(browser, provider, subject, **params):
    return browser.get(authorize(browser, provider, subject, **params))


def bring_rechecks_due(app):
    with app.state.kb.store.database.write() as connection:
        connection.execute(update(sessions).values(recheck_at=datetime.now(UTC)))


def me(browser, token):
    return browser.get("/v1/me", headers={"Authorization": f"Bearer {token}"})


def test_sign_in_maps_groups_to_roles_and_returns_to_the_place_asked_for(browser, provider):
    provider.enrol("u1", "People Team", "auditor", name="李娜", email="lina@example.com")
    assert browser.get("/auth/options").json() == {"oidc": True}
    assert sign_in(browser, provider, "u1", next="/#/passages/12ab").headers["location"] == "/#/passages/12ab"
    expected = {"name": f"{provider.issuer}#u1", "display_name": "李娜", "roles": ["employee", "hr"]}
    assert browser.get("/v1/me").json() == expected


@pytest.mark.parametrize("place", ["https://elsewhere.example/", "//elsewhere.example", "/\\elsewhere.example"])
def test_sign_in_never_returns_to_another_site(browser, provider, place):
    assert sign_in(browser, provider, "u2", next=place).headers["location"] == "/"


def test_a_callback_counts_once_and_only_in_the_browser_that_began_it(app, browser, provider):
    callback = authorize(browser, provider, "u3")
    other = TestClient(app, follow_redirects=False)
    assert other.get(callback).headers["location"] == "/?sign-in=expired"
    other.get("/auth/login")
    assert other.get(callback).headers["location"] == "/?sign-in=expired"
    replaying = TestClient(app, cookies=dict(browser.cookies), follow_redirects=False)
    assert browser.get(callback).headers["location"] == "/"
    assert replaying.get(callback).headers["location"] == "/?sign-in=refused"
    assert other.get("/v1/me").status_code == replaying.get("/v1/me").status_code == 401


def test_a_refusal_at_the_provider_opens_no_session(browser, provider, caplog):
    login_page = browser.get("/auth/login").headers["location"]
    refusal = browser.get(provider.authorize(login_page.replace("scope=openid", "scope=unheard-of"), "u3"))
    assert refusal.headers["location"] == "/?sign-in=refused"
    assert "invalid_scope" in caplog.text
    assert browser.get("/v1/me").status_code == 401


def test_an_outage_during_sign_in_leads_back_to_the_place_asked_for(browser, provider, monkeypatch):
    callback = authorize(browser, provider, "u3", next="/#/tickets")
    monkeypatch.setattr(provider, "is_down", True)
    assert browser.get(callback).headers["location"] == "/?sign-in=unavailable#/tickets"


def test_a_change_of_groups_holds_for_every_request_after_the_recheck(app, browser, provider):
    provider.enrol("mover", "People Team")
    sign_in(browser, provider, "mover")
    provider.enrol("mover", "IT")
    assert browser.get("/v1/me").json()["roles"] == ["employee", "hr"]
    bring_rechecks_due(app)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(browser.get, ["/v1/me"] * 4))
    assert [reply.json()["roles"] for reply in replies] == [["admin", "employee"]] * 4


def test_a_session_outlasts_an_outage_but_is_not_served_during_it(app, browser, provider, monkeypatch):
    sign_in(browser, provider, "u4")
    bring_rechecks_due(app)
    with monkeypatch.context() as patch:
        patch.setattr(provider, "is_down", True)
        assert browser.get("/v1/me").status_code == 503
    assert browser.get("/v1/me").status_code == 200


def test_a_session_ends_when_the_provider_no_longer_vouches_for_it(app, browser, provider):
    assert sign_in(browser, provider, "u5").headers["location"] == "/"
    provider.dismiss("u5")
    bring_rechecks_due(app)
    assert browser.get("/v1/me").status_code == 401


def test_disabling_a_leaver_shuts_every_door_at_once(app, browser, provider):
    login, users = "leaver@example.com", app.state.kb.store.users
    provider.enrol("leaver", email=login)
    sign_in(browser, provider, "leaver")
    token, company_token = bearer(app.state.kb, name=login), provider.jwt("leaver", email=login)
    users.disable("Leaver@Example.com", by=OPERATOR)
    assert browser.get("/v1/me").status_code == 401
    assert browser.get("/v1/me", headers=token).status_code == 401
    assert me(browser, company_token).status_code == 401
    assert sign_in(browser, provider, "leaver").headers["location"] == "/?sign-in=refused"
    users.enable(login, by=OPERATOR)
    assert me(browser, company_token).status_code == 200


def test_a_bearer_jwt_is_its_issuer_and_subject_whatever_it_calls_itself(browser, provider):
    found = me(browser, provider.jwt("operator", "IT", preferred_username="operator", aud=["other", CLIENT_ID])).json()
    assert (found["name"], found["roles"]) == (f"{provider.issuer}#operator", ["admin", "employee"])


def test_a_jwt_without_the_providers_word_for_us_today_is_refused(browser, provider):
    now, good = int(time.time()), provider.jwt("u6")
    header, payload, signature = good.split(".")
    unsigned = base64.urlsafe_b64encode(b'{"alg":"none"}').decode().rstrip("=")
    public_key = jwk.OctKey.import_key(provider.key.as_dict()["n"])
    bad = {
        "expired": provider.jwt("u6", exp=now - 60),
        "never expiring": provider.jwt("u6", exp=None),
        "not valid yet": provider.jwt("u6", nbf=now + 600),
        "older than the stated time": provider.jwt("u6", iat=now - 91 * 60),
        "wrong audience": provider.jwt("u6", aud="another-app"),
        "no audience": provider.jwt("u6", aud=None),
        "wrong issuer": provider.jwt("u6", iss="https://elsewhere.example"),
        "no subject": provider.jwt(None),
        "unsigned": f"{unsigned}.{payload}.",
        "another key": provider.jwt("u6", key=jwk.RSAKey.generate_key(2048)),
        "the public key as a secret": jwt.encode({"alg": "HS256", "kid": provider.key.kid}, {"sub": "u6"}, public_key),
        "altered": f"{header}.{provider.jwt('u6', 'IT').split('.')[1]}.{signature}",
        "a header that is no object": f"W10.{payload}.{signature}",
        "noise": "a.b.c",
        "only dots": "..",
    }
    assert me(browser, good).status_code == 200
    assert {flaw: me(browser, token).status_code for flaw, token in bad.items()} == dict.fromkeys(bad, 401)


@pytest.mark.parametrize(
    ("claims", "claim", "groups"),
    [
        ({"realm_access": {"roles": ["hr"]}}, "realm_access.roles", ["hr"]),
        ({"https://example.com/groups": ["hr"]}, "https://example.com/groups", ["hr"]),
        ({"groups": "People Team"}, "groups", ["People Team"]),
        ({"realm_access": "hr"}, "realm_access.roles", None),
    ],
)
def test_groups_are_read_as_providers_spell_them(claims, claim, groups):
    assert groups_in(claims, claim) == groups


def test_unsafe_or_partial_settings_are_refused():
    with pytest.raises(ValidationError, match="https://"):
        Settings(oidc_issuer="http://sso.example.com", oidc_client_id=CLIENT_ID)
    with pytest.raises(SettingsError, match="OIDC_CLIENT_ID"):
        Settings(oidc_issuer="https://sso.example.com")
