"""Who is calling. It comes from the credential alone: a bearer token, a bearer JWT or the page's session cookie."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer

from citewell.api import running
from citewell.api.browsers import PAGE_FILES, SESSION, require_our_own_page
from citewell.domain import Principal
from citewell.errors import UnauthenticatedError
from citewell.knowledge_base import KnowledgeBase
from citewell.signin.service import SignIn

_PUBLIC_PATHS = ("/", "/healthz", "/openapi.json", "/favicon.ico")
_PUBLIC_FOLDERS = ("/auth/", PAGE_FILES)

_bearer = HTTPBearer(auto_error=False, description="A token from `citewell token create`, or the company's JWT.")


async def _knowledge_base(request: Request) -> KnowledgeBase:
    kb: KnowledgeBase = request.app.state.kb
    return kb


async def _sign_in(request: Request) -> SignIn:
    sign_in: SignIn = request.app.state.sign_in
    return sign_in


async def caller_of(request: Request) -> Principal:
    """Worked out once for each request, so that middleware may ask too."""
    if not hasattr(request.state, "caller"):
        bearer = await _bearer(request)
        request.state.caller = await run_in_threadpool(_identify, request, bearer.credentials if bearer else None)
    caller: Principal = request.state.caller
    return caller


async def _caller(request: Request, _shown_in_the_schema: Annotated[object, Depends(_bearer)]) -> Principal:
    return await caller_of(request)


Kb = Annotated[KnowledgeBase, Depends(_knowledge_base)]
Doorman = Annotated[SignIn, Depends(_sign_in)]
Caller = Annotated[Principal, Depends(_caller)]


def is_public(path: str) -> bool:
    return path in _PUBLIC_PATHS or path.startswith(_PUBLIC_FOLDERS)


def _identify(request: Request, credential: str | None) -> Principal:
    sign_in: SignIn = request.app.state.sign_in
    if credential and credential.startswith(running.PREFIX):
        return Principal.operator(running.roles_in(credential, request.app.state.operator_secret))
    if credential:
        return sign_in.bearer_of(credential)
    if secret := SESSION.read(request):
        holder = sign_in.session_holder(secret)
        if request.method not in ("GET", "HEAD"):
            require_our_own_page(request)
        return holder
    raise UnauthenticatedError("No token was sent.", "Send the header `Authorization: Bearer TOKEN`, or sign in.")
