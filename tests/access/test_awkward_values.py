"""Values that pass a type check and then trip a database or a date sum. Random generation seldom finds them."""

import json
from collections import defaultdict
from urllib.parse import quote

from tests.access.planted import INSIDER
from tests.access.walk import paths, requests_to_routes
from tests.support import bearer

HUGE = 10**30
AWKWARD = {"date": ["0001-01-01", "9999-12-31"], "integer": [HUGE], "string": ["a\x00%", "a\ud800", str(HUGE)]}


def awkward(schema):
    kinds = [each.get("format") or each.get("type") for each in schema.get("anyOf", [schema])]
    if "items" in schema:
        return [[value] for value in awkward(schema["items"])]
    return [value for kind in kinds for value in AWKWARD.get(kind, ())]


def variations(operation, request, schemas):
    """The walk's request, with one parameter or field at a time made awkward."""
    for parameter in operation.get("parameters", ()):
        for value in awkward(parameter["schema"]) if parameter["in"] == "query" else ():
            if "ud800" not in ascii(value):  # No URL can hold half a character.
                yield request | {"params": request.get("params", {}) | {parameter["name"]: value}}
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    name = body.get("anyOf", [body])[0].get("$ref", "").rpartition("/")[2]
    for field, schema in schemas.get(name, {}).get("properties", {}).items():
        for value in awkward(schema):
            content = json.dumps(request.get("json", {}) | {field: value})
            yield {"content": content, "headers": {"Content-Type": "application/json"}}


def test_no_awkward_value_crashes_a_route(api, planted):
    api.headers.update(bearer(api.app.state.kb, *INSIDER, name="insider"))
    described, crashed, sent = api.app.openapi(), [], 0
    odd_ids = defaultdict(lambda: [quote("a\x00%"), HUGE, "%ED%A0%80"])
    for route, (request, *_) in requests_to_routes(planted).items():
        method, template = route.split()
        operation = described["paths"].get(template, {}).get(method.lower(), {})
        real = paths(template, planted.ids)[0]
        tries = [(real, each) for each in variations(operation, request, described["components"]["schemas"])]
        for path, each in tries + [(path, request) for path in paths(template, odd_ids)]:
            reply = api.request(method, path, follow_redirects=False, **each)
            sent += 1
            if reply.is_server_error or "internal_error" in reply.text:
                crashed.append(f"{method} {path} {each!a}")
    assert crashed == []
    assert sent > 200
