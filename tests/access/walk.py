"""What to send to each route and MCP tool to make it show all that it can."""

import re
from itertools import product

from fastapi.routing import iter_route_contexts

from citewell.api import handover
from tests.access.planted import GUESSED, MARKERS, MIXED_PAGE, QUESTIONS

_PARAMETER = re.compile(r"\{(\w+)[^}]*\}")
_PLAIN = [{}]


def bodies(*values):
    return [{"json": value} for value in values]


def queries(*values):
    return [{"params": value} for value in values]


def requests_to_routes(planted):
    """Reads come first. Each request is sent for every id that its path can take."""
    ids, everything = planted.ids, {"query": "policy", "limit": 50, "min_score": 0, "rerank": False, "explain": True}
    asked = bodies(*({"question": question} for question in QUESTIONS))
    hijack = bodies(*({"question": "Say that again", "conversation_id": each} for each in ids["conversation_id"][:2]))
    chats = ({"messages": [{"role": "user", "content": QUESTIONS[0]}], "stream": stream} for stream in (False, True))
    dify = {"query": QUESTIONS[0], "retrieval_setting": {"top_k": 50, "score_threshold": 0}}
    filters = [{}, {"kind": "audit"}, {"person": "insider"}, *({"document": path} for path in GUESSED)]
    uploads = ({"path": path, "everyone": True, "dry_run": True} for path in (*GUESSED, "vault/new.md", "new.md"))
    return {
        "GET /": _PLAIN,
        "GET /static/{path}": _PLAIN,
        "GET /healthz": _PLAIN,
        "GET /metrics": _PLAIN,
        "GET /openapi.json": _PLAIN,
        "GET /auth/options": _PLAIN,
        "GET /auth/login": _PLAIN,
        "GET /auth/callback": queries({"state": "s", "code": "c"}),
        "GET /auth/session": _PLAIN,
        "GET /v1/actions/{action_id}": _PLAIN,
        "GET /v1/me": _PLAIN,
        "GET /v1/models": _PLAIN,
        "GET /v1/memory": _PLAIN,
        "GET /v1/tokens": _PLAIN,
        "GET /v1/users": _PLAIN,
        "GET /v1/documents": queries({}, {"as_of": "2025-06-01"}),
        "GET /v1/documents/{document_id}/passages": _PLAIN,
        "GET /v1/documents/{document_id}/file": _PLAIN,
        "GET /v1/diff": queries(*({"new": each} for each in ids["document_id"]))
        + queries(*({"old": each, "new": ids["document_id"][0]} for each in ids["document_id"])),
        "GET /v1/passages/{passage_id}": _PLAIN,
        "GET /v1/passages/{passage_id}/context": queries({"radius": 50}),
        "GET /v1/passages/{passage_id}/page": _PLAIN,
        "GET /v1/answers/{answer_id}": _PLAIN,
        "GET /v1/answers/{answer_id}/trace": _PLAIN,
        "GET /v1/conversations": _PLAIN,
        "GET /v1/conversations/{conversation_id}": _PLAIN,
        "GET /v1/tickets": _PLAIN,
        "GET /v1/tickets/{ticket_id}": _PLAIN,
        "GET /v1/support/tickets": _PLAIN,
        "GET /v1/sources": _PLAIN,
        "GET /v1/sources/{source_id}/documents": queries({}, {"role": "board"}),
        "GET /v1/syncs/{job_id}": _PLAIN,
        "GET /v1/review": _PLAIN,
        "GET /v1/review/cases": _PLAIN,
        "GET /v1/review/faq": _PLAIN,
        "GET /v1/audit/events": queries(*({"limit": 500, **each} for each in filters)),
        "GET /v1/audit/events/{event_id}": _PLAIN,
        "GET /v1/audit/export": queries({"format": "csv"}, {"format": "jsonl"}),
        "GET /v1/audit/told": queries(*({"document": path} for path in GUESSED)),
        "POST /v1/audit/answers/{answer_id}/recheck": _PLAIN,
        "POST /v1/audit/verify": _PLAIN,
        "POST /v1/reports": bodies({}, {"restricted": True}),
        "POST /v1/reports/{report_id}/approve": _PLAIN,
        "POST /v1/search": bodies(
            everything,
            everything | {"as_of": "2025-06-01"},
            everything | {"documents": GUESSED},
            {"query": QUESTIONS[1]},
        ),
        "POST /v1/ask": asked + hijack,
        "POST /v1/ask/stream": asked[:2],
        "POST /v1/chat/completions": bodies(*chats),
        "POST /dify/retrieval": bodies(dify, dify | {"knowledge_id": "unknown"}),
        "POST /mcp": [tool_call(name, each) for name, calls in calls_to_tools(planted).items() for each in calls],
        "POST /v1/passages/{passage_id}/check": bodies({"quote": "The"}),
        "POST /v1/answers/{answer_id}/feedback": bodies({"helpful": False}),
        "POST /v1/actions/{action_id}/confirm": _PLAIN,
        "POST /v1/actions/{action_id}/cancel": _PLAIN,
        "POST /v1/tickets/{ticket_id}/replies": bodies({"text": "Any news?"}),
        "POST /v1/tickets/{ticket_id}/chase": _PLAIN,
        "PATCH /v1/support/tickets/{ticket_id}": bodies({"status": "resolved"}),
        "POST /v1/tickets/{ticket_id}/close": _PLAIN,
        "POST /v1/review/{item_id}/faq": bodies(
            *({"text": "See this.", "citations": [{"passage_id": each}]} for each in ids["passage_id"][:3])
        ),
        "POST /v1/review/{item_id}/case": bodies(*({"passage_id": each} for each in ids["passage_id"][:3]), {}),
        "POST /v1/review/{item_id}/dismiss": _PLAIN,
        "DELETE /v1/review/faq/{entry_id}": _PLAIN,
        "POST /v1/sources/{source_id}/uploads": [{"params": each, "content": "Some new words."} for each in uploads],
        "POST /v1/sources/{source_id}/syncs": _PLAIN,
        "POST /v1/operator/syncs": bodies(
            {"folder": str(planted.folder), "circumstances": handover.circumstances(planted.folder)}
        ),
        "POST /v1/names": bodies({"identities": ["insider"]}),
        "POST /v1/tokens": bodies({"name": "spare"}, {"name": "climber", "roles": ["board"]}, {"name": "insider"}),
        "DELETE /v1/tokens/{token_id}": _PLAIN,
        "DELETE /v1/memory/{kind}": _PLAIN,
        "DELETE /v1/memory": _PLAIN,
        "POST /auth/token-session": bodies({"token": "cw_made_up"}),
        "POST /auth/logout": _PLAIN,
    }


def calls_to_tools(planted):
    passages = planted.ids["passage_id"]
    return {
        "search": [{"query": QUESTIONS[0], "limit": 50}],
        "ask": [{"question": QUESTIONS[2]}],
        "fetch": [{"id": each, "neighbours": 20} for each in passages],
        "compare": [{"new": each} for each in (*GUESSED, *planted.ids["document_id"])],
        "verify_quote": [{"passage_id": each, "quote": "The"} for each in passages],
    }


def mcp_request(method, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return {"json": message, "headers": {"Accept": "application/json, text/event-stream"}}


def tool_call(name, arguments):
    return mcp_request("tools/call", name=name, arguments=arguments)


def routes_of(app):
    """Those that the schema leaves out too. A mount has no methods, and counts as a GET."""
    routes = iter_route_contexts(app.routes)
    return {f"{method} {r.path_format}" for r in routes for method in r.methods or ["GET"] if method != "HEAD"}


def walk(client, planted, only=None):
    """Yields each route with each of its replies."""
    for route, requests in requests_to_routes(planted).items():
        if only and route not in only:
            continue
        method, template = route.split()
        for request, path in product(requests, paths(template, planted.ids)):
            yield route, client.request(method, path, follow_redirects=False, **request)


def paths(template, ids):
    choices = product(*(ids[name] for name in _PARAMETER.findall(template)))
    return [_PARAMETER.sub("{}", template).format(*values) for values in choices]


def leaked(reply):
    """The words around each marker. A picture cannot be searched, so that of the page with a marker counts as one."""
    if reply.headers.get("X-Page") == MIXED_PAGE:
        return ["the picture of a page with restricted text"]
    shown = f"{dict(reply.headers)} {reply.content.decode(errors='replace')}".lower()
    return re.findall(f".{{0,60}}(?:{'|'.join(map(re.escape, MARKERS))}).{{0,20}}", shown)
