"""Signing in to the web page and out again.

The session is a cookie, so the page's own `fetch` calls need no header. A 401 means: sign in again.
"""

import logging
import secrets
from contextlib import suppress
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import StringConstraints

from citewell.api.browsers import SESSION, Cookie, require_our_own_page, site_of
from citewell.api.identity import Caller, Doorman, Kb
from citewell.domain import Value
from citewell.errors import CitewellError, UnauthenticatedError, UnavailableError
from citewell.signin.service import SignIn

logger = logging.getLogger(__name__)
router = APIRouter(tags=["signing in"])

_ATTEMPT = Cookie("citewell_login", "lax")  # Lax, as it must come back with the provider's redirect.
_ATTEMPT_SECONDS = 600


class Options(Value):
    oidc: bool


class PastedToken(Value):
    token: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Me(Value):
    name: str
    display_name: str
    roles: list[str]


@router.get("/auth/options")
def options(kb: Kb) -> Options:
    """Whether company sign-in is set up. Signing in with a token always is."""
    return Options(oidc=kb.settings.oidc_issuer is not None)


@router.get("/auth/session")
def session(request: Request, kb: Kb, doorman: Doorman) -> Me | None:
    """Who is signed in to this browser, if anyone is."""
    with suppress(UnauthenticatedError):
        if secret := SESSION.read(request):
            return me(doorman.session_holder(secret), kb)
    return None


@router.post("/auth/token-session")
def sign_in_with_token(pasted: PastedToken, request: Request, response: Response, kb: Kb, doorman: Doorman) -> Me:
    """Opens a session that has the token's rights, and ends when the token does."""
    if "origin" in request.headers:
        require_our_own_page(request)
    secret = doorman.open_with_token(pasted.token)
    _replace_session(secret, request, response, doorman)
    return me(doorman.session_holder(secret), kb)


@router.get("/auth/login", status_code=303, response_class=RedirectResponse)
def login(
    request: Request,
    doorman: Doorman,
    place: Annotated[str, Query(alias="next", max_length=500, description="Where to return: `/#/passages/ID`.")] = "",
) -> Response:
    """Sends the browser to the company's provider."""
    fragment = place.partition("#")[2]
    try:
        attempt = doorman.provider.begin(_callback_url(request))
    except UnavailableError as failure:
        return _to_the_page_after(failure, fragment)
    response = RedirectResponse(attempt.pop("url"), 303)
    kept = urlencode({**attempt, "fragment": fragment})
    _ATTEMPT.write(request, response, kept, seconds=_ATTEMPT_SECONDS)
    return response


@router.get("/auth/callback", status_code=303, response_class=RedirectResponse)
def callback(request: Request, doorman: Doorman, state: str = "", code: str = "", error: str = "") -> Response:
    """Where the provider sends the browser back to. A failure leads to `/?sign-in=REASON`, which the page words."""
    attempt = dict(parse_qsl(_ATTEMPT.read(request) or ""))
    fragment = attempt.get("fragment", "")
    is_whole = attempt.keys() >= {"state", "nonce", "code_verifier"}
    if not (is_whole and secrets.compare_digest(attempt["state"].encode(), state.encode())):
        return _to_the_page(fragment, "?sign-in=expired")
    try:
        if not code:
            raise UnauthenticatedError(f"The provider refused it ({error}).")
        grant = doorman.provider.finish(
            code, _callback_url(request), nonce=attempt["nonce"], code_verifier=attempt["code_verifier"]
        )
        secret = doorman.open_with_grant(grant)
    except CitewellError as failure:
        return _to_the_page_after(failure, fragment)
    response = _to_the_page(fragment)
    _ATTEMPT.clear(request, response)
    _replace_session(secret, request, response, doorman)
    return response


@router.post("/auth/logout", status_code=204)
def logout(request: Request, response: Response, doorman: Doorman) -> None:
    if secret := SESSION.read(request):
        require_our_own_page(request)
        doorman.end(secret)
        SESSION.clear(request, response)


@router.get("/v1/me")
def me(caller: Caller, kb: Kb) -> Me:
    user = kb.store.users.get(caller.name)
    return Me(name=caller.name, display_name=user.known_as if user else caller.name, roles=sorted(caller.roles))


def _replace_session(secret: str, request: Request, response: Response, doorman: SignIn) -> None:
    if former := SESSION.read(request):
        doorman.end(former)
    SESSION.write(request, response, secret)


def _to_the_page(fragment: str, query: str = "") -> Response:
    return RedirectResponse(f"/{query}#{fragment}".removesuffix("#"), 303)


def _to_the_page_after(failure: CitewellError, fragment: str) -> Response:
    """The cause goes to the log. In the address, anyone could make the page say anything."""
    logger.warning("A company sign-in failed: %r", str(failure))
    return _to_the_page(fragment, f"?sign-in={'unavailable' if isinstance(failure, UnavailableError) else 'refused'}")


def _callback_url(request: Request) -> str:
    return f"{site_of(request)}/auth/callback"
