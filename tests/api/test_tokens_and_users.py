"""Who may make which tokens, and shutting people out."""

import json

import pytest
from fastapi.testclient import TestClient

from citewell import Principal
from citewell.api.app import create_app
from citewell.errors import ConflictError, InvalidRequestError, NotFoundError, UnauthenticatedError
from tests.support import bearer, person, run

OPERATOR = Principal.operator()


@pytest.fixture
def admin(kb):
    return TestClient(create_app(kb), headers=bearer(kb, "admin", "finance", name="root"))


def test_an_admin_makes_lists_and_revokes_a_token(admin, kb):
    token = admin.post("/v1/tokens", json={"name": "dify", "roles": ["Finance"], "days": 7}).json()["token"]
    assert kb.store.tokens.holder(token) == person("finance", name="dify")
    listing = admin.get("/v1/tokens")
    assert token not in listing.text
    listed = next(each for each in listing.json()["tokens"] if each["name"] == "dify")
    assert admin.delete(f"/v1/tokens/{listed['id']}").json() == {"revoked": 1}
    with pytest.raises(UnauthenticatedError):
        kb.store.tokens.holder(token)


def test_only_an_admin_manages_tokens_and_grants_only_its_own_roles(admin, kb):
    assert admin.post("/v1/tokens", json={"name": "new", "roles": ["finance", "hr"]}).status_code == 403
    admin.headers.update(bearer(kb, "auditor", "support"))
    made = admin.post("/v1/tokens", json={"name": "new"})
    replies = [made, admin.get("/v1/tokens"), admin.delete("/v1/tokens/root"), admin.get("/v1/users")]
    assert [reply.status_code for reply in replies] == [403] * 4


def test_an_admin_cannot_take_another_persons_name(admin, kb):
    kb.store.tokens.create("ana", by=OPERATOR)
    kb.store.tokens.revoke("ana", by=OPERATOR)
    kb.store.trail.record("search", person(name="asked in Python"), {})
    names = {
        "ana": 409,
        " ana ": 409,
        "asked in Python": 409,
        "operator": 422,
        "https://sso.example#u1": 422,
        "root": 201,
    }
    assert {name: admin.post("/v1/tokens", json={"name": name}).status_code for name in names} == names


def test_an_admin_cannot_lie_in_wait_for_a_newcomer(admin, kb):
    for name in ("newcomer", "root"):
        admin.post("/v1/tokens", json={"name": name}).raise_for_status()
    kb.store.tokens.create("root", by=OPERATOR)
    with pytest.raises(ConflictError, match="made by root"):
        kb.store.tokens.create("newcomer", by=OPERATOR)
    kb.store.tokens.revoke("newcomer", by=OPERATOR)
    assert kb.store.tokens.holder(kb.store.tokens.create("newcomer", by=OPERATOR)).name == "newcomer"


@pytest.mark.parametrize("name", ["", " ", "Operator", "a\nb", "a\x00", "x" * 201])
def test_a_name_that_could_mislead_is_refused(kb, name):
    with pytest.raises(InvalidRequestError):
        kb.store.tokens.create(name, by=OPERATOR)


def test_a_leaver_keeps_no_way_in_through_tokens_that_they_made(kb):
    tokens, users = kb.store.tokens, kb.store.users
    own, colleagues = tokens.create("root", ["admin"], by=OPERATOR), tokens.create("ana", by=OPERATOR)
    spare = tokens.create("spare", ["admin"], by=tokens.holder(own))
    spare_of_spare = tokens.create("another", by=tokens.holder(spare))
    users.disable("root", by=OPERATOR)
    for token in (own, spare, spare_of_spare):
        with pytest.raises(UnauthenticatedError):
            tokens.holder(token)
    assert tokens.holder(colleagues).name == "ana"
    with pytest.raises(NotFoundError):
        users.disable("a typing slip", by=OPERATOR)


def test_the_commands_disable_list_and_enable(kb):
    token = kb.store.tokens.create("ana", ["hr"], by=OPERATOR)
    assert run(kb.settings.data, "user", "disable", "ana").stdout == "Disabled ana.\n"
    assert run(kb.settings.data, "user", "list").stdout == "ana · hr · disabled\n"
    assert json.loads(run(kb.settings.data, "user", "enable", "ana", "--json").stdout) == {"enabled": ["ana"]}
    assert " · ana · hr · until " in run(kb.settings.data, "token", "list").stdout
    assert kb.store.tokens.holder(token).name == "ana"
