"""Walks every route and MCP tool in search of the markers that are planted in restricted text, titles and names."""

import pytest

from citewell.api.identity import is_public
from citewell.ingest.admin.veil import Veil
from citewell.store.audience import Audience
from tests.access.planted import INSIDER
from tests.access.walk import calls_to_tools, leaked, mcp_request, requests_to_routes, routes_of, walk
from tests.support import bearer

# What even the insider is refused: no provider or webhook is set up, the token is made up, the action is done.
REFUSED = {
    "GET /auth/login",
    "GET /auth/callback",
    "POST /auth/token-session",
    "POST /v1/operator/syncs",
    "POST /v1/reports/{report_id}/approve",
    "POST /v1/actions/{action_id}/cancel",
}


def sign_in(api, *roles, name="outsider"):
    api.headers.update(bearer(api.app.state.kb, *roles, name=name))


def leaks(replies):
    return {route: found for route, reply in replies if (found := leaked(reply))}


@pytest.mark.parametrize("roles", ["", "admin", "auditor", "support"])
def test_no_reserved_role_is_shown_a_marker(api, planted, roles):
    sign_in(api, *roles.split())
    replies = list(walk(api, planted))
    assert leaks(replies) == {}
    assert {route for route, reply in replies if reply.status_code in (429, 500, 503)} == set()


def test_a_stranger_is_shown_no_marker_and_turned_away_from_all_but_the_public_routes(api, planted):
    replies = list(walk(api, planted))
    assert leaks(replies) == {}
    assert {reply.status_code for route, reply in replies if not is_public(route.split()[1])} == {401}


def test_the_same_walk_shows_an_insider_the_markers_so_its_requests_are_real(api, planted):
    sign_in(api, *INSIDER, name="insider")
    replies = list(walk(api, planted))
    assert {route for route, reply in replies if reply.is_success} == routes_of(api.app) - REFUSED
    shown = [reply for _, reply in replies if leaked(reply)]
    assert len({route for route, reply in replies if reply in shown}) >= 25
    for tool in calls_to_tools(planted):
        assert any(f'"name":"{tool}"'.encode() in reply.request.content for reply in shown), tool


def test_the_walk_covers_every_route_and_tool_and_notices_a_new_one(api, planted):
    sign_in(api)
    tools = api.post("/mcp", **mcp_request("tools/list")).json()["result"]["tools"]
    assert {tool["name"] for tool in tools} == set(calls_to_tools(planted))
    walked = set(requests_to_routes(planted))
    assert routes_of(api.app) == walked, "Add the new route to tests/access/walk.py."
    api.app.get("/v1/new", include_in_schema=False)(lambda: None)
    assert routes_of(api.app) - walked == {"GET /v1/new"}


@pytest.mark.parametrize(
    ("guard", "routes"),
    [
        ((Veil, "may_name"), {"GET /v1/sources", "GET /v1/sources/{source_id}/documents"}),
        ((Audience, "admits"), {"GET /v1/passages/{passage_id}/page", "GET /v1/audit/export", "POST /v1/search"}),
    ],
)
def test_the_walk_finds_markers_when_a_guard_is_broken(api, planted, monkeypatch, guard, routes):
    monkeypatch.setattr(*guard, lambda *_: True)
    sign_in(api, "admin", "auditor")
    assert set(leaks(walk(api, planted, only=routes))) == routes
